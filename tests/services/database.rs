//! PostgreSQL going away, coming back and holding nonsense. It is one test, since it stops the server.

use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::node::{Node, eventually, refusal, serve};
use crate::postgres::{database_for, output, sql};

fn postgres(action: &str) {
    output(Command::new(".ci/services").args(["postgres", action]));
}

#[test]
fn the_server_rides_out_a_restart_but_does_not_launch_without_its_database() {
    let url = database_for(TempDir::new().unwrap().path());
    let mut node = Node::start(&format!("DATABASE_URL={url}"));
    let acme = node.tenant("acme");
    acme.publish("word", "done");

    postgres("stop");
    let during = node.call("GET /crms/tenants").refused(503, "database-unavailable");
    assert!(!during.to_string().contains("127.0.0.1"));
    node.get("/health/live");
    let id = during["instance"].as_str().unwrap().trim_start_matches("urn:uuid:");
    let is_record = |line: &str| line.contains(id) && line.contains("cannot be saved") && line.contains("external");
    eventually("the record is in the log", || node.log().lines().any(is_record));
    let message = refusal(&mut serve(&format!("DATABASE_URL={}", url.replace('@', ":hush@"))));
    assert!(message.contains("database-unavailable") && !message.contains("hush"), "{message}");

    postgres("start");
    eventually("renders work again", || acme.render("word", json!({})).status == 200);
    assert_eq!(node.exception(&during)["type"], "external");
    assert!(node.process.try_wait().unwrap().is_none());

    sql(&url, "UPDATE revisions SET definition = 'damaged'");
    let problem = acme.call("GET /crms/templates/word/revisions/1").refused(500, "internal-error");
    let activity = format!("/crms/activities/{}", acme.exception(&problem)["activityId"].as_str().unwrap());
    assert!(node.get(&activity)["stackTrace"].as_str().unwrap().contains("definition::decode"));
    assert!(!(problem.to_string() + &acme.get(&activity).to_string()).contains("definition::decode"));

    sql(&url, "UPDATE _sqlx_migrations SET version = version + 1000");
    assert!(refusal(&mut serve(&format!("DATABASE_URL={url}"))).contains("written by a newer version"));

    let (server, _) = url.rsplit_once('/').unwrap();
    sql(&url, "CREATE DATABASE western ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
    let message = refusal(&mut serve(&format!("DATABASE_URL={server}/western")));
    assert!(message.contains("the encoding LATIN1") && message.contains("createdb -E UTF8"), "{message}");

    let (_, place) = url.split_once('@').unwrap();
    sql(&format!("postgres://postgres@{place}"), "CREATE ROLE guest LOGIN");
    let message = refusal(&mut serve(&format!("DATABASE_URL=postgres://guest@{place}")));
    assert!(message.contains("permission denied") && message.contains("OWNER TO"), "{message}");
    assert!(!message.contains(" at line ") && !message.contains(".rs:"), "{message}");
}
