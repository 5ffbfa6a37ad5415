//! The first start, settings, and launches that fail.

use std::fs;
use std::net::TcpListener;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::node::{Node, embedded, refusal, serve};

#[test]
fn the_first_start_prints_a_key_and_a_request_that_renders_the_example() {
    let first = Node::launch(&mut serve(""));
    let log = first.log();
    let between = |start: &str, end: char| log.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let (token, body) = (between("Authorization: Bearer ", '"'), between("-d '", '\''));
    assert_eq!(between("curl ", ' '), format!("http://{}/crms/render", first.address));
    assert!(log.contains(&format!("export CRMS_URL=http://{} CRMS_API_KEY={token}\n", first.address)), "{log}");
    let pdf = first.with_token(token).send("POST /crms/render", &[], body).reply().expect(200);
    assert!(pdf.body.starts_with(b"%PDF-"));

    let second = Node::launch(serve("").arg("--data-dir").arg(first.folder.path().join("crms-data")));
    assert_eq!(second.log(), format!("Listening on http://{}\n", second.address));
    assert_eq!(second.with_token(token).get("/crms/templates")["items"][0]["latest"], 1);
}

#[test]
fn the_built_in_example_has_every_file_of_its_folder() {
    let revision = Node::start("").get("/crms/templates/invoice/revisions/1");
    let count = |folder: &str| fs::read_dir(format!("examples/invoice/{folder}")).map_or(0, Iterator::count);
    assert_eq!(revision["assets"].as_array().unwrap().len(), count("assets"));
    assert_eq!(revision["messages"].as_object().unwrap().len(), count("messages"));
    assert_eq!(revision["sampleAttachments"].as_array().unwrap().len(), count("sample"));
}

#[test]
fn with_an_admin_token_no_key_is_made() {
    assert_eq!(Node::start("").get("/crms/tenants/default/keys")["items"], json!([]));
}

#[test]
fn variables_override_the_file_and_flags_the_variables() {
    let folder = TempDir::new().unwrap();
    let config = folder.path().join("crms.toml");
    fs::write(&config, "render_queue = 7\nrender_max_output = '2MiB'\ndata_dir = 'from-file'\n").unwrap();
    let mut command = Node::command("RENDER_QUEUE=9 RENDER_MAX_OUTPUT= DATA_DIR=from-variable");
    let node = Node::launch(embedded(&mut command).args(["--data-dir", "from-flag", "--config"]).arg(config));
    let limits = &node.get("/crms/capabilities")["limits"];
    assert_eq!((&limits["renderQueue"], &limits["renderMaxOutputBytes"]), (&json!(9), &json!(2 << 20)));
    assert!(node.folder.path().join("from-flag/crms.db").exists());
}

#[test]
fn a_launch_that_fails_names_the_cause() {
    assert!(refusal(&mut serve("RENDER_QEUE=1")).contains("CODAMAI_CRMS_RENDER_QEUE is not a setting"));
    assert!(refusal(&mut serve("RENDER_TIMEOUT=soon")).contains("CODAMAI_CRMS_RENDER_TIMEOUT must be a time"));
    assert!(refusal(serve("").args(["--config", "missing.toml"])).contains("missing.toml cannot be read"));
    assert!(refusal(serve("").args(["--data-dir", env!("CARGO_BIN_EXE_crms")])).contains("the data directory"));

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let message = refusal(Command::new(env!("CARGO_BIN_EXE_crms")).args(["serve", "--listen", &address]));
    assert!(message.contains(&format!("{address} cannot be listened on")), "{message}");
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_data() {
    use std::os::unix::fs::PermissionsExt;

    let node = Node::launch(embedded(&mut Node::command("")));
    let data = node.folder.path().join("crms-data");
    for path in fs::read_dir(&data).unwrap().map(|entry| entry.unwrap().path()).chain([data.clone()]) {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    fs::set_permissions(&data, fs::Permissions::from_mode(0o777)).unwrap();
    assert!(refusal(serve("").arg("--data-dir").arg(data)).contains("every user may write to it"));
}

#[test]
fn a_service_that_never_answers_ends_the_launch() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    std::thread::scope(|scope| {
        for (settings, cause) in [
            (format!("DATABASE_URL=postgres://crms:hush@{address}/crms"), "Check DATABASE_URL"),
            (format!("VAULT_ADDR=http://{address} VAULT_TOKEN=hush VAULT_PATH=secret/crms"), "Check VAULT_ADDR"),
            (format!("OIDC_ISSUER=http://{address} OIDC_CLIENT_ID=a PUBLIC_URL=http://crms.test"), "Check OIDC_ISSUER"),
        ] {
            scope.spawn(move || {
                let message = refusal(&mut serve(&settings));
                assert!(message.contains(cause) && !message.contains("hush"), "{message}");
            });
        }
    });
}
