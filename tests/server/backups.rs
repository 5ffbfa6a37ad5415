//! An embedded installation as a whole: killed, checked, backed up and restored.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::crashes;
use crate::node::{Node, SERVE, crms, embedded, refusal};

fn on(data_dir: &Path, arguments: &[&str]) -> Command {
    let mut command = crms(arguments, "");
    embedded(&mut command).arg("--data-dir").arg(data_dir);
    command
}

fn serve(data_dir: &Path) -> Node {
    Node::launch(&mut on(data_dir, &SERVE))
}

/// The exit status and all that was printed.
fn run(data_dir: &Path, arguments: &[&str]) -> (i32, String) {
    let output = on(data_dir, arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn issue(node: &Node, format: &str) -> (String, Vec<u8>) {
    let reply = node.render("note", json!({"mode": "FINAL", "format": format})).expect(200);
    (reply.header("location").unwrap().to_owned(), reply.body)
}

#[test]
fn killing_a_node_loses_no_acknowledged_document() {
    let folder = TempDir::new().unwrap();
    crashes::survives_kills(|arguments| on(folder.path(), arguments));
}

#[test]
fn a_backup_of_a_running_node_restores_its_documents_and_its_key() {
    let folder = tempfile::Builder::new().prefix("100% ünusual?").tempdir().unwrap();
    let [data, backup, restored] = ["data", "backup", "restored"].map(|name| folder.path().join(name));
    let (node, backup_name) = (serve(&data), backup.to_str().unwrap());
    node.publish("note", "<p>${crms.documentId}</p>");
    let (path, content) = issue(&node, "PDF");

    assert_eq!(run(&data, &["backup", backup_name]).0, 0);
    let (later, _) = issue(&node, "PDF");
    for command in ["backup", "restore"] {
        let (status, message) = run(&data, &[command, backup_name]);
        assert!(status == 2 && message.contains("never replaced"), "{message}");
    }
    node.call(&format!("GET {later}/content")).expect(200);

    assert_eq!(run(&restored, &["restore", backup_name]).0, 0);
    let twin = serve(&restored);
    assert!(twin.call(&format!("GET {path}/content")).expect(200).body == content);
    twin.call(&format!("GET {later}")).refused(404, "not-found");
    issue(&twin, "PDF");
    assert_eq!(twin.call("GET /crms/seal/certificate").text(), node.call("GET /crms/seal/certificate").text());

    let database = fs::read(backup.join("crms.db")).unwrap();
    fs::write(backup.join("crms.db"), &database[..database.len() / 2]).unwrap();
    let spoilt = folder.path().join("spoilt");
    assert!(refusal(&mut on(&spoilt, &["restore", backup_name])).contains("undamaged"));
    assert_eq!(fs::read_dir(spoilt).unwrap().count(), 0);
}

#[test]
fn a_check_finds_changed_bytes_and_foreign_seals() {
    let folder = TempDir::new().unwrap();
    assert_eq!(run(folder.path(), &["archive", "check"]).0, 2);
    let node = serve(folder.path());
    node.publish("note", "<p>${crms.documentId}</p>");
    let ids = ["PDF", "PDF", "HTML", "HTML"].map(|format| issue(&node, format).0.replace("/crms/documents/", ""));
    let [_, changed, resealed, intact] = &ids;
    assert_eq!(
        run(folder.path(), &["archive", "check"]),
        (0, "4 documents are intact, 0 damaged and 0 deleted.\n".into())
    );

    let copy = |column, to| {
        format!(
            "UPDATE documents SET {column} = (SELECT {column} FROM documents WHERE id = '{intact}') WHERE id = '{to}'"
        )
    };
    node.sql(&copy("content", changed));
    node.sql(&copy("signature", resealed));
    let (status, report) = run(folder.path(), &["archive", "check"]);
    assert_eq!((status, ids.each_ref().map(|id| report.contains(id))), (1, [false, true, true, false]), "{report}");
    node.sql("UPDATE documents SET content = NULL WHERE signature IS NULL");
    assert!(run(folder.path(), &["archive", "check"]).1.contains("1 document is intact, 3 damaged and 0 deleted."));
}
