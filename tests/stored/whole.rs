//! What it means that an installation which `make.py` filled is whole.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::batch::Batch;
use crate::browser::Browser;
use crate::client::{Client, base64};
use crate::node::{Node, SERVE};
use crate::postgres::output;

/// A release's `answers.json`.
#[derive(Deserialize)]
pub struct Stored {
    access: Access,
    answers: Vec<Answer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Access {
    keys: BTreeMap<String, String>,
    password: String,
    master_key: Option<String>,
}

/// A request, and what the release answered: JSON, or else bytes with this hash.
#[derive(Deserialize)]
struct Answer {
    key: String,
    route: String,
    headers: BTreeMap<String, String>,
    /// As it was sent, since a retry must repeat its payload to the letter.
    body: String,
    json: Option<Value>,
    sha256: Option<String>,
}

impl Stored {
    pub fn read(folder: &Path) -> Self {
        serde_json::from_slice(&fs::read(folder.join("answers.json")).unwrap()).unwrap()
    }

    pub fn master_key(&self) -> &str {
        self.access.master_key.as_deref().unwrap()
    }

    /// `command` gives a command on the installation, from its arguments and settings.
    pub fn assert_whole(&self, command: impl Fn(&[&str], &str) -> Command) {
        let node = Node::launch(&mut command(&SERVE, "ACTIVITY_RETENTION=100years EXCEPTION_RETENTION=100years"));
        self.answers_as_before(&node);
        self.admits_whom_it_did(&node);
        let documents = self.seals_hold(&node) + self.goes_on_working(&node);
        let report = output(&mut command(&["archive", "check"], ""));
        assert!(report.starts_with(&format!("{documents} documents are intact, 0 damaged")), "{report}");
    }

    fn holder(&self, node: &Node, key: &str) -> Client {
        node.with_token(&self.access.keys[key])
    }

    fn answers_as_before(&self, node: &Node) {
        assert!(self.answers.len() > 50);
        for Answer { key, route, headers, body, json, sha256 } in &self.answers {
            let headers: Vec<_> = headers.iter().map(|(name, value)| format!("{name}: {value}")).collect();
            let headers: Vec<_> = headers.iter().map(String::as_str).collect();
            let reply = self.holder(node, key).send(route, &headers, body).reply();
            assert_eq!(reply.status, 200, "{route}: {}", String::from_utf8_lossy(&reply.body));
            match json {
                Some(then) => assert_holds(&reply.json(), then, route),
                None => {
                    let hash: String = Sha256::digest(&reply.body).iter().map(|byte| format!("{byte:02x}")).collect();
                    assert_eq!(Some(&hash), sha256.as_ref(), "{route} {body}");
                }
            }
        }
    }

    fn admits_whom_it_did(&self, node: &Node) {
        self.holder(node, "revoked").call("GET /crms/session").expect(401);
        self.holder(node, "author").call("GET /crms/documents").expect(403);
        let mut browser = Browser::at(node);
        browser.sign_in("acme", "ann", &self.access.password).expect(303);
        let session = browser.fetch("GET /crms/session").expect(200).json();
        assert_holds(&session, &json!({"user": "ann", "tenant": "acme", "role": "author"}), "the session");
    }

    /// Gives the number of documents.
    fn seals_hold(&self, node: &Node) -> usize {
        let acme = self.holder(node, "acme");
        let documents = acme.get("/crms/documents")["items"].as_array().unwrap().clone();
        for document in &documents {
            let part = |name| acme.call(&format!("GET /crms/documents/{}/{name}", document["id"].as_str().unwrap()));
            let mut evidence = json!({"data": base64(part("content").expect(200).body)});
            if document["seal"]["detached"] == true {
                evidence["signature"] = base64(part("signature").expect(200).body).into();
            }
            let verdict = acme.post("/crms/seal/verify", evidence).expect(200).json();
            assert_eq!(verdict["valid"], true, "{verdict}");
        }
        documents.len()
    }

    /// Gives the number of documents that this adds.
    fn goes_on_working(&self, node: &Node) -> usize {
        let acme = self.holder(node, "acme");
        let order = json!({"template": "letter", "mode": "FINAL", "payload": {"name": "Ann", "total": 1}});
        acme.post("/crms/render", order).expect(200);
        acme.post("/crms/render", json!({"template": "table"})).expect(200);
        acme.post("/crms/render", json!({"template": "contract"})).expect(200);
        node.post("/crms/render", json!({"template": "invoice"})).expect(200);

        for batch in batches(&acme) {
            assert_eq!(batch.files("/result").iter().filter(|(_, content)| content.ends_with(b"<p>0.5")).count(), 1);
        }

        let export = self.answers.iter().find(|answer| answer.route.ends_with("/export")).unwrap();
        let imported = acme.post("/crms/templates/copy/import", export.json.clone().unwrap()).expect(200).json();
        assert_holds(&imported, &json!({"added": 3, "published": 2}), "the import");

        // The release was stopped before it could begin this tenant's batch.
        batches(&self.holder(node, "globex"))[0].finishes_with(2, 0);
        1 + 2
    }
}

fn batches(client: &Client) -> Vec<Batch> {
    let batch = |item: &Value| Batch {
        client: client.clone(),
        path: format!("/crms/batches/{}", item["id"].as_str().unwrap()),
    };
    client.get("/crms/batches")["items"].as_array().unwrap().iter().map(batch).collect()
}

/// A later version may add fields to an object. All else must be as it was.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (name, value) in then {
                let place = format!("{place} .{name}");
                assert_holds(now.get(name).unwrap_or_else(|| panic!("{place} is gone")), value, &place);
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{place} [{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}
