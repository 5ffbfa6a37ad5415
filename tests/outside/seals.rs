//! Seals before other people's validators, and keys as OpenSSL writes them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crms_seal::{Draft, Form, Identity, PrivateKey, Root, Signer};
use serde_json::{Value, json};

use crate::client::{base64, merged};
use crate::node::Node;
use crate::sealed::{KEYS, chain, issue, rotate, verdict};
use crate::validators::{Bench, CRMS, OPENSSL, PDFSIG, PYHANKO};

const P256: &str = "ec -pkeyopt ec_paramgen_curve:P-256";
const FOR_SEALS: &str = "-addext basicConstraints=CA:FALSE -addext keyUsage=critical,digitalSignature,nonRepudiation";

/// The PDFs, each followed by a sealed copy beside it.
pub fn and_sealed(pdfs: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    let now = SystemTime::now();
    let Identity { pkcs8, chain } = Root::generate(now).unwrap().issue("acme", now).unwrap();
    let (key, signer) = (PrivateKey::new(&pkcs8, &chain).unwrap(), Arc::new(Signer::new(chain)));
    let with_copy = |pdf: &Path| {
        let (form, copy) = (Form::Pdf { token_room: 0 }, pdf.with_extension("sealed.pdf"));
        let draft = Draft::new(Arc::clone(&signer), fs::read(pdf).unwrap().into(), form, now).unwrap();
        let signature = key.sign(draft.to_be_signed()).unwrap();
        fs::write(&copy, draft.finish(&signature, None).unwrap().bytes).unwrap();
        [pdf.to_owned(), copy]
    };
    pdfs.iter().flat_map(|pdf| with_copy(pdf.as_ref())).collect()
}

/// Makes `NAME.key` and `NAME.pem`.
fn certify(bench: &Bench, name: &str, key: &str, more: &str) {
    let files = format!("-keyout {name}.key -out {name}.pem");
    bench.succeeds(&format!("openssl req -x509 -noenc -utf8 -newkey {key} -subj /O=Müller/CN={name} {files} {more}"));
}

/// With `root.pem`, `issuer.pem` below it, and both in `issuers.pem`, in the wrong order.
fn bench_with_authorities() -> Bench {
    let (bench, usage) = (Bench::new(), "-addext keyUsage=critical,keyCertSign,cRLSign");
    certify(&bench, "root", "rsa:2048", usage);
    certify(&bench, "issuer", P256, &format!("{usage} -CA root.pem -CAkey root.key"));
    bench.put("issuers.pem", bench.text("root.pem") + &bench.text("issuer.pem"));
    bench
}

fn certify_for_seals(bench: &Bench, key: &str) {
    certify(bench, "seal", key, &format!("{FOR_SEALS} -CA issuer.pem -CAkey issuer.key"));
}

fn pkcs12(bench: &Bench, password: &str, options: &str) -> Value {
    let parts = "-inkey seal.key -in seal.pem -certfile issuers.pem";
    bench.succeeds(&format!("openssl pkcs12 -export {parts} -out seal.p12 -passout pass:{password} {options}"));
    json!({"pkcs12": base64(bench.read("seal.p12")), "password": password})
}

fn pem_pair(bench: &Bench, options: &str) -> Value {
    let key = bench.succeeds(&format!("openssl pkey -in seal.key {options}"));
    json!({"privateKey": key, "certificate": bench.text("issuers.pem") + &bench.text("seal.pem")})
}

#[test]
fn every_validator_accepts_a_generated_seal_and_rejects_a_changed_byte() {
    let (node, bench) = (Node::start(""), Bench::new());
    assert!(bench.accepts_seals_of(&node, "").contains("Signer: CN=default\n"));
    for name in ["pdf", "html"] {
        let mut changed = bench.read(&format!("sealed.{name}"));
        let index = changed.windows(4).position(|word| word == b"Note").unwrap();
        changed[index] = b'V';
        bench.put(&format!("changed.{name}"), changed);
    }
    bench.fails(&format!("{PYHANKO} changed.pdf"), "INVALID");
    assert!(bench.run(&format!("{PDFSIG} changed.pdf")).1.contains("Digest Mismatch"));
    bench.fails(&format!("{OPENSSL} changed.html"), "content verify error");
    bench.fails(&format!("{CRMS} changed.pdf"), "the content is not the one that was sealed");
    bench.fails(&format!("{CRMS} changed.html --signature sealed.p7s"), "the content is not the one that was sealed");
}

#[test]
fn every_validator_accepts_the_seals_of_each_kind_of_imported_key() {
    let (node, bench) = (Node::start(""), bench_with_authorities());
    for (key, name) in
        [(P256, "ECDSA P-256"), ("ec -pkeyopt ec_paramgen_curve:P-384", "ECDSA P-384"), ("rsa:3072", "RSA 3072")]
    {
        certify_for_seals(&bench, key);
        assert_eq!(rotate(&node, pkcs12(&bench, "secret", ""))["algorithm"], name);
        assert_eq!(chain(&node), ["seal.pem", "issuer.pem", "root.pem"].map(|name| bench.text(name)).concat());
        assert!(bench.accepts_seals_of(&node, "").contains("Signer: O=Müller, CN=seal\n"));
    }
}

#[test]
fn a_key_is_imported_however_it_was_exported() {
    let (node, bench) = (Node::start(""), bench_with_authorities());
    for key in [P256, "rsa:2048"] {
        certify_for_seals(&bench, key);
        let from_notepad = |text: &Value| format!("\u{feff}{}", text.as_str().unwrap().replace('\n', "\r\n"));
        let plain = pem_pair(&bench, "");
        let mut bodies = vec![
            json!({"privateKey": from_notepad(&plain["privateKey"]), "certificate": from_notepad(&plain["certificate"])}),
            pem_pair(&bench, "-traditional"),
            merged(pem_pair(&bench, "-aes256 -passout pass:Größe"), json!({"password": "Größe"})),
            merged(pem_pair(&bench, "-des3 -passout pass:secret"), json!({"password": "secret"})),
            // OpenSSL 1 and Java 8, Windows, and without a password.
            pkcs12(&bench, "Größe", "-legacy"),
            pkcs12(
                &bench,
                "secret",
                "-keypbe PBE-SHA1-3DES -certpbe PBE-SHA1-3DES -macalg sha1 -keysig -LMK -CSP Base",
            ),
            pkcs12(&bench, "", ""),
        ];
        bodies.push(json!({"privateKey": bench.succeeds("openssl pkcs12 -in seal.p12 -passin pass: -noenc")}));
        if key == P256 {
            bench.succeeds("openssl ec -in seal.key -no_public -out bare.key");
            bodies.push(merged(plain, json!({"privateKey": bench.text("bare.key")})));
        }
        for body in bodies {
            let chain = rotate(&node, body)["chain"].take();
            assert_eq!(chain, ["seal.pem", "issuer.pem", "root.pem"].map(|name| bench.text(name)).concat());
            assert_eq!(verdict(&node, &issue(&node, "HTML"))["valid"], true);
        }
    }
}

#[test]
fn the_refusal_of_a_key_names_its_cause() {
    let (node, bench) = (Node::start(""), bench_with_authorities());
    let refused = |body: Value, cause: &str| {
        let problem = node.post(KEYS, body).refused(422, "seal-key-invalid");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    };
    certify_for_seals(&bench, P256);
    for body in [pkcs12(&bench, "a", ""), pkcs12(&bench, "a", "-legacy"), pem_pair(&bench, "-aes256 -passout pass:a")] {
        refused(merged(body, json!({"password": "b"})), "the password does not open the key");
    }
    refused(pem_pair(&bench, "-traditional -aes256 -passout pass:secret"), "OpenSSL's old way");
    refused(pkcs12(&bench, "a", "-nokeys"), "there is no private key");
    refused(pkcs12(&bench, "a", "-iter 1000001"), "too long to check");
    refused(json!({"privateKey": bench.text("root.key") + &bench.text("root.pem")}), "not meant for signing");
    for key in ["rsa:1024", "ed25519", "ec -pkeyopt ec_paramgen_curve:brainpoolP256r1"] {
        certify_for_seals(&bench, key);
        refused(pem_pair(&bench, ""), "of a kind that cannot seal");
    }
}

#[test]
fn crms_verify_judges_other_programs_signatures_and_what_they_add() {
    let (node, bench) = (Node::start(""), Bench::new());
    certify(&bench, "reader", P256, "");
    bench.put("sealed.pdf", issue(&node, "PDF").bytes);
    bench.put("trust.pem", chain(&node));
    let key = "--key reader.key --cert reader.pem --no-pass";
    bench.succeeds(&format!("pyhanko sign addsig --field Reader --use-pades pemder {key} sealed.pdf signed.pdf"));
    bench.fails(&format!("{CRMS} signed.pdf"), "bytes were added after the seal");
    assert!(bench.succeeds("crms verify --trust reader.pem signed.pdf").contains("CN=reader"));

    let key = "-signer reader.pem -inkey reader.key";
    bench.succeeds(&format!("openssl cms -sign -cades -binary -md sha384 -in sealed.pdf {key} -outform PEM -out seal"));
    bench.succeeds("crms verify --trust reader.pem sealed.pdf --signature seal");
    bench.fails(&format!("{CRMS} sealed.pdf --signature seal"), "is not trusted");
}

#[test]
fn crms_verify_follows_a_chain_on_each_usual_curve() {
    let bench = Bench::new();
    bench.put("letter", "Dear Ada");
    for curve in ["P-384", "P-521", "brainpoolP256r1", "brainpoolP384r1"] {
        let key = format!("ec -pkeyopt ec_paramgen_curve:{curve}");
        for digest in ["sha256", "sha384", "sha512"] {
            certify(&bench, "root", &key, "");
            certify(&bench, "seal", P256, &format!("{FOR_SEALS} -{digest} -CA root.pem -CAkey root.key"));
            bench.succeeds(
                "openssl cms -sign -cades -binary -in letter -signer seal.pem -inkey seal.key -outform DER -out seal",
            );
            bench.succeeds("crms verify --trust root.pem letter --signature seal");
            // Another key under the same name.
            certify(&bench, "root", &key, "");
            bench.fails("crms verify --trust root.pem letter --signature seal", "InvalidSignatureForPublicKey");
        }
    }
}
