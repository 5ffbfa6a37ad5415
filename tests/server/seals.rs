//! Seal keys, the master key, and the route that verifies.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use crms_seal::{Identity, Root};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Client, base64};
use crate::node::{Node, embedded, eventually, refusal};
use crate::sealed::{KEYS, chain, issue, rotate, verdict};

fn pem_pair(name: &str, issued: SystemTime) -> (Value, Vec<u8>) {
    let Identity { pkcs8, chain } = Root::generate(issued).unwrap().issue(name, issued).unwrap();
    let key = format!("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----\n", base64(&pkcs8));
    (json!({"privateKey": key, "certificate": chain.to_pem()}), pkcs8)
}

fn signer_of_next(client: &Client) -> Value {
    verdict(client, &issue(client, "HTML"))["signer"].take()
}

#[test]
fn each_format_is_sealed_and_a_change_is_found() {
    let node = Node::start("");
    for format in ["PDF", "HTML"] {
        let mut document = issue(&node, format);
        let found = verdict(&node, &document);
        assert_eq!((&found["valid"], &found["signer"]["subject"]), (&json!(true), &json!("CN=default")), "{found}");
        document.bytes.push(b'\n');
        assert_eq!(verdict(&node, &document)["fault"], if format == "PDF" { "extended" } else { "changed" });
        document.bytes[20] ^= 1;
        let found = verdict(&node, &document);
        assert_eq!((&found["valid"], &found["fault"], found.get("signer")), (&json!(false), &json!("changed"), None));
    }
    let preview = node.render("note", json!({"format": "PDF"})).expect(200).body;
    assert_eq!(node.post("/crms/seal/verify", json!({"data": base64(preview)})).json()["fault"], "unsealed");
    node.post("/crms/seal/verify", json!({"data": "%PDF"})).refused(400, "request-invalid");
}

#[test]
fn a_pdf_can_be_sent_as_it_is() {
    let node = Node::start("");
    let verify = |pdf: &[u8]| node.send("POST /crms/seal/verify", &["Content-Type: application/pdf"], pdf).reply();
    let mut pdf = issue(&node, "PDF").bytes;
    assert_eq!(verify(&pdf).expect(200).json()["valid"], true);
    pdf[20] ^= 1;
    assert_eq!(verify(&pdf).expect(200).json()["fault"], "changed");
}

#[test]
fn another_tenants_seal_is_as_foreign_as_another_installations() {
    let (node, elsewhere) = (Node::start(""), Node::start(""));
    let (acme, beta) = (node.tenant("acme"), node.tenant("beta"));
    let [near, far] = [&beta, &elsewhere.tenant("beta")].map(|sender| verdict(&acme, &issue(sender, "PDF")));
    assert_eq!((&near["fault"], &near["detail"]), (&json!("untrusted"), &far["detail"]));
    assert_eq!(acme.get(KEYS)["items"], json!([]));

    let [own, other] = [&acme, &beta].map(chain);
    let [own, other] = [&own, &other].map(|chain| chain.split_once("-----END CERTIFICATE-----").unwrap());
    assert!(own.0 != other.0 && own.1 == other.1 && own.1.contains("BEGIN"));
    node.key("acme", "renderer").post(KEYS, json!({})).refused(403, "permission-denied");
}

#[test]
fn nodes_that_race_agree_on_a_key_and_follow_a_rotation() {
    let first = Node::start("");
    let second = Node::start_on(&first.folder.path().join("crms-data"));
    let all_at_once = |act: fn(&Client) -> String| -> HashSet<String> {
        let nodes: [&Client; 2] = [&first, &second];
        thread::scope(|scope| {
            let calls: Vec<_> = nodes.repeat(4).into_iter().map(|node| scope.spawn(move || act(node))).collect();
            calls.into_iter().map(|call| call.join().unwrap()).collect()
        })
    };
    assert_eq!(all_at_once(chain).len(), 1);
    let old = issue(&second, "PDF");

    assert_eq!(all_at_once(|node| rotate(node, json!({}))["id"].to_string()).len(), 8);
    let new = rotate(&first, json!({}));
    assert_eq!(signer_of_next(&first), new["certificate"]);
    eventually("the other node has the new key", || new["chain"] == chain(&second));
    assert_eq!(verdict(&first, &old)["valid"], true);
    let keys = second.get(KEYS)["items"].take();
    let current: Vec<_> = keys.as_array().unwrap().iter().filter(|key| key["retiredAt"].is_null()).collect();
    assert_eq!((keys.as_array().unwrap().len(), current), (10, vec![&new]));
}

#[test]
fn an_imported_key_seals_and_is_stored_nowhere_in_the_clear() {
    let (node, (pair, pkcs8)) = (Node::start(""), pem_pair("Acme GmbH", SystemTime::now()));
    let key = rotate(&node, pair.clone());
    assert_eq!([&key["source"], &key["algorithm"]], ["imported", "ECDSA P-256"]);
    assert_eq!(pair["certificate"], chain(&node));
    assert_eq!(signer_of_next(&node)["subject"], "CN=Acme GmbH");

    let in_hex: String = pkcs8[..68].iter().map(|byte| format!("{byte:02x}")).collect();
    let stored = node.stored() + &node.log();
    for spelling in [String::from_utf8_lossy(&pkcs8[..32]).into_owned(), in_hex, base64(&pkcs8[..66])] {
        assert!(!stored.contains(&spelling));
    }
}

#[test]
fn a_key_that_cannot_seal_is_refused_and_the_old_one_stays() {
    let (node, now) = (Node::start(""), SystemTime::now());
    let (before, year) = (chain(&node), Duration::from_hours(8766));
    let ((pair, _), (other, _)) = (pem_pair("a", now), pem_pair("b", now));
    for (body, cause) in [
        (pem_pair("old", now - 31 * year).0, "the certificate of CN=old expired at"),
        (pem_pair("early", now + year).0, "the certificate of CN=early is not valid before"),
        (json!({"privateKey": pair["privateKey"], "certificate": other["certificate"]}), "no certificate belongs"),
        (json!({"privateKey": pair["certificate"]}), "there is no private key"),
        (json!({"privateKey": pair["privateKey"]}), "the certificates cannot be read"),
        (json!({"pkcs12": base64("no archive")}), "the file cannot be read as PKCS#12"),
        (json!({"transit": true}), "this server is not set up for keys in Vault"),
    ] {
        let problem = node.post(KEYS, body).refused(422, "seal-key-invalid");
        assert!(problem["detail"].as_str().unwrap().starts_with(cause), "{problem}");
    }
    node.post(KEYS, json!({"certificate": pair["certificate"]})).refused(400, "request-invalid");
    assert_eq!(chain(&node), before);
}

#[test]
fn a_node_starts_only_with_the_master_key_of_its_database() {
    let data_dir = TempDir::new().unwrap();
    let command = |settings| {
        let mut command = Node::command(settings);
        embedded(&mut command).arg("--data-dir").arg(data_dir.path());
        command
    };
    let (before, file) = (chain(&Node::launch(&mut command(""))), data_dir.path().join("master.key"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&file.metadata().unwrap().permissions()) & 0o777, 0o600);
    assert!(refusal(&mut command("MASTER_KEY=not-the-master-key")).contains("the master key is not the one"));

    let secret = fs::read_to_string(&file).unwrap();
    fs::remove_file(&file).unwrap();
    assert!(refusal(&mut command("")).contains("master.key cannot be used") && !file.exists());
    fs::write(&file, "").unwrap();
    assert!(refusal(&mut command("")).contains("it must hold at least 16 characters"));
    let by_setting = format!("MASTER_KEY={secret}");
    assert_eq!(chain(&Node::launch(&mut command(&by_setting))), before);
    fs::write(&file, format!("\u{feff}{}\r\n", secret.trim())).unwrap();
    assert_eq!(chain(&Node::launch(&mut command(""))), before);
}
