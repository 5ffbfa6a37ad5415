//! `crms verify`.

use std::sync::Arc;
use std::time::SystemTime;

use crms_seal::{Draft, Form, Identity, PrivateKey, Root, Seal, Signer};

use crate::{Desk, text};

/// With `sealed.pdf`, `note.html` and its `note.p7s`, their `chain.pem`, and `other.pem` of another installation.
fn desk() -> Desk {
    let (desk, now) = (Desk::with(&[("note.html", "<p>Total: 119.00")]), SystemTime::now());
    desk.succeeds("render note.html -o plain.pdf");
    let [Identity { pkcs8, chain }, other] = [(); 2].map(|()| Root::generate(now).unwrap().issue("acme", now).unwrap());
    let seal = |name, form| -> Seal {
        let file = std::fs::read(desk.path(name)).unwrap();
        let draft = Draft::new(Arc::new(Signer::new(chain.clone())), file.into(), form, now).unwrap();
        let signature = PrivateKey::new(&pkcs8, &chain).unwrap().sign(draft.to_be_signed()).unwrap();
        draft.finish(&signature, None).unwrap()
    };
    desk.put("sealed.pdf", &seal("plain.pdf", Form::Pdf { token_room: 0 }).bytes);
    desk.put("note.p7s", &seal("note.html", Form::Detached).detached.unwrap());
    desk.put("chain.pem", chain.to_pem().as_bytes());
    desk.put("other.pem", other.chain.to_pem().as_bytes());
    desk
}

#[test]
fn only_an_unchanged_file_from_a_trusted_signer_passes() {
    let desk = desk();
    let pem = std::fs::read_to_string(desk.path("chain.pem")).unwrap();
    desk.put("notepad.pem", format!("\u{feff}{}", pem.replace('\n', "\r\n")).as_bytes());
    desk.put("shell.pem", &Vec::from_iter(format!("\u{feff}{pem}").encode_utf16().flat_map(u16::to_le_bytes)));
    desk.put("pasted.pem", format!("Our certificates:\n\n  {}", pem.replace('\n', " \n  ")).as_bytes());
    for arguments in [
        "sealed.pdf --trust chain.pem",
        "sealed.pdf --trust shell.pem",
        "sealed.pdf --trust pasted.pem",
        "sealed.pdf --trust other.pem --trust notepad.pem",
        "note.html --signature note.p7s --trust chain.pem",
    ] {
        let report = desk.succeeds(&format!("verify {arguments}"));
        assert!(report.starts_with("Signer: CN=acme\n") && report.ends_with("its signer is trusted.\n"), "{report}");
    }

    desk.put("longer.pdf", &[std::fs::read(desk.path("sealed.pdf")).unwrap(), b"%%EOF\n".into()].concat());
    for (arguments, status, cause) in [
        ("sealed.pdf", 1, "its signer CN=acme is not trusted"),
        ("sealed.pdf --trust other.pem", 1, "its signer CN=acme is not trusted"),
        ("longer.pdf --trust chain.pem", 1, "6 bytes were added after the seal"),
        ("plain.pdf --trust chain.pem", 1, "the file has no seal"),
        ("note.html --trust chain.pem", 1, "needs --signature"),
        ("plain.pdf --signature note.p7s --trust chain.pem", 1, "the content is not the one that was sealed"),
        ("note.html --signature chain.pem --trust chain.pem", 1, "not a CMS signature"),
        ("missing.pdf", 2, "cannot read missing.pdf"),
        ("sealed.pdf --trust note.html", 2, "note.html: the certificates cannot be read"),
    ] {
        let output = desk.command(&format!("verify {arguments}")).output().unwrap();
        let message = text(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(cause), "{arguments}: {message}");
        assert_eq!(message.starts_with("error: seal-invalid\n"), status == 1, "{message}");
        assert!(!text(&output.stdout).contains("unchanged"));
    }
}
