//! The ways in which items come, and what is refused.

use std::thread;

use serde_json::{Value, json};

use super::client::{Batch, LINES, numbered};
use crate::client::{Client, Reply, base64, merged};
use crate::node::{Node, eventually};

const ROUTE: &str = "POST /crms/batches?template=note&format=markup";

fn lines(items: &[Value]) -> String {
    items.iter().map(|item| format!("{item}\n")).collect()
}

fn detail(reply: Reply, status: u16, key: &str) -> String {
    reply.refused(status, key)["detail"].as_str().unwrap().to_owned()
}

#[test]
fn each_item_has_its_own_outcome() {
    let node = Node::start("");
    node.publish("note", "${n} ${.time_zone}<#if file??><img src='attachment:${file}'></#if>");
    let attached = |data| json!({"payload": {"n": 1, "file": "a"}, "attachments": [{"name": "a", "data": data}]});
    let items = vec![
        json!({"payload": {"n": 1234.5}, "reference": "../R 1/ü"}),
        json!({"payload": {}, "reference": "lacks n"}),
        json!({"payload": {"n": 1234.5}, "language": "en-US", "timeZone": "Asia/Tokyo"}),
        json!({"payload": [1]}),
        json!({"payload": {"n": 1}, "language": "no such"}),
        json!({"payload": {"n": 1}, "reference": "a\u{0}b"}),
        attached("?".into()),
        attached(base64("text")),
    ];
    let batch = Batch::start(&node, "note", items, json!({"language": "de-DE", "timeZone": "Europe/Berlin"}));
    batch.finishes_with(3, 5);
    let names = Vec::from_iter(batch.files("/result").into_iter().map(|(name, _)| name));
    assert_eq!(names, ["1-.._R 1_ü.txt", "3.txt", "8.txt"]);
    assert_eq!(batch.texts()[..2], ["1.234,5 Europe/Berlin", "1,234.5 Asia/Tokyo"]);

    let failed = batch.items("&state=failed");
    let keys = Vec::from_iter(
        failed.iter().map(|item| format!("{} {}", item["number"], item["problem"]["key"].as_str().unwrap())),
    );
    let expected =
        "2 template-render-failed|1|3, 4 payload-rejected, 5 language-invalid, 6 request-invalid, 7 payload-rejected";
    assert_eq!((keys.join(", "), &failed[0]["reference"]), (expected.into(), &json!("lacks n")));
    eventually("the failures are recorded", || node.get("/crms/exceptions")["items"].as_array().unwrap().len() == 5);
    assert_eq!(node.exception(&failed[0]["problem"])["task"], "batch-item");
    assert_eq!((batch.items("").len(), batch.items("&state=pending").len()), (8, 0));
}

#[test]
fn lines_give_the_same_however_they_are_saved_and_sent() {
    let node = Node::start("");
    node.publish("note", "${n}");
    // Long enough for several pieces, and with one line that is longer than a piece.
    let padding = |n: usize| "x".repeat(if n == 70 { 2_500_000 } else { n * 100 });
    let line = |n| format!("\u{feff} {}\r\n\r\n", json!({"payload": {"n": n, "padding": padding(n)}}));
    let body = String::from_iter((1..=250).map(line));
    let (mut rest, mut sizes) = (body.trim_end().as_bytes(), [1, 70_001, 2, 999_983].into_iter().cycle());
    let mut call =
        node.begin(ROUTE, &["Content-Type: Application/X-NDJSON; charset=utf-8", "Transfer-Encoding: chunked"]);
    while let Some(chunk) = rest.split_off(..rest.len().min(sizes.next().unwrap())).filter(|chunk| !chunk.is_empty()) {
        call = call.write(format!("{:x}\r\n", chunk.len())).write(chunk).write("\r\n");
    }
    let batch = Batch::accepted(&node, call.write("0\r\n\r\n").reply());
    batch.finishes_with(250, 0);
    assert_eq!(batch.texts(), Vec::from_iter((1..=250).map(|n| n.to_string())));
    assert_eq!(batch.items("")[249]["row"], 499);
}

#[test]
fn what_is_no_batch_is_refused_whole_and_leaves_nothing() {
    let node = Node::start("BATCH_MAX_ITEMS=30 BATCH_MAX_BYTES=3MB");
    node.publish("note", "${n}");
    let send = |body: &str| node.send(ROUTE, &[LINES], body).reply();
    let long = lines(&vec![json!({"payload": {"text": "x".repeat(100_000)}}); 20]);
    assert!(detail(send(&format!("{long}\n{{\"payload\": {{")), 400, "request-invalid").starts_with("line 22: "));
    assert!(detail(send(r#"{"n": 1}"#), 400, "request-invalid").starts_with("line 1: n: unknown field `n`"));
    assert_eq!(detail(send("\r\n"), 400, "request-invalid"), "the batch has no items");
    assert!(detail(send(&lines(&numbered(31))), 413, "request-too-large").contains("30 items"));
    let heavy = lines(&[json!({"payload": {"text": "x".repeat(3_000_000)}})]);
    assert!(detail(send(&heavy), 413, "request-too-large").contains("3000000 bytes"));
    drop(node.begin(ROUTE, &[LINES, "Content-Length: 9999999"]).write(&long));
    node.send("POST /crms/batches?mode=FINAL", &[LINES], "{}").reply().refused(400, "request-invalid");
    node.send(ROUTE, &[], r#"{"template": "note", "items": [{}]}"#).reply().refused(400, "request-invalid");

    let post = |more| node.post("/crms/batches", merged(json!({"template": "note", "items": [{}]}), more));
    assert_eq!(detail(post(json!({"items": [{}, 7]})), 400, "request-invalid"), "item 2: it is not a JSON object");
    assert_eq!(detail(post(json!({"items": {}})), 400, "request-invalid"), "items is not a list");
    post(json!({"items": numbered(99)})).refused(413, "request-too-large");
    post(json!({"template": "none"})).refused(404, "template-not-found");
    post(json!({"format": "XLSX"})).refused(422, "format-unsupported");
    post(json!({"timeZone": "Mars"})).refused(422, "time-zone-invalid");

    assert_eq!(node.get("/crms/batches")["items"], json!([]));
    let rows = || node.sql("SELECT id FROM batches UNION ALL SELECT batch FROM batch_items");
    eventually("nothing is left", || rows() == 0);
}

#[test]
fn an_idempotency_key_gives_one_batch_also_in_a_race() {
    let node = Node::start("");
    node.publish("note", "<p>${n}");
    let send = |client: &Client, template: &str, count| {
        let order = json!({"template": template, "mode": "FINAL", "format": "HTML", "items": numbered(count)});
        client.send("POST /crms/batches", &["Idempotency-Key: march"], order.to_string()).reply()
    };
    send(&node, "none", 3).refused(404, "template-not-found");
    let racers = thread::scope(|scope| {
        let racers = [(); 4].map(|()| scope.spawn(|| Batch::accepted(&node, send(&node, "note", 3))));
        racers.map(|racer| racer.join().unwrap())
    });
    assert!(racers.iter().all(|batch| batch.path == racers[0].path));
    racers[0].finishes_with(3, 0);

    node.publish("note", "<p>Newer");
    racers[0].call("DELETE", "/result").expect(204);
    assert_eq!(Batch::accepted(&node, send(&node, "note", 3)).path, racers[0].path);
    send(&node, "note", 4).refused(422, "idempotency-key-reused");
    assert_eq!(node.sql("SELECT id FROM documents"), 3);

    let acme = node.tenant("acme");
    acme.publish("note", "<p>${n}");
    assert_ne!(Batch::accepted(&acme, send(&acme, "note", 3)).path, racers[0].path);
}

#[test]
fn a_spreadsheet_gives_an_item_for_each_row() {
    let node = Node::start("");
    let revision = json!({"source": "${name} ${due}", "sample": {"name": "A", "due": 1.5}, "publish": true});
    node.add_revision("note", revision).expect(201);
    let send = |query: &str, file: &str| {
        let route = format!("POST /crms/batches/from-file?template=note&format=markup{query}");
        node.send(&route, &["Content-Type: text/csv", "Idempotency-Key: k"], file).reply()
    };
    let file = "\u{feff}Reminders\r\n\r\nName;Due\r\nAnn;1.234,50\r\nBob;soon\r\n\"C \"\"x\"\"\";7,25\r\n";
    send("&decimal=dot", file).refused(400, "request-invalid");
    send("", "").refused(422, "records-invalid");
    let (route, form) =
        ("POST /crms/batches/from-file?template=note", ["Content-Type: multipart/form-data; boundary=b"]);
    node.send(route, &form, "--b\r\n\r\nName\nAnn\n\r\n--b--").reply().refused(415, "media-type-unsupported");
    let unsettled = send("", "Name;Due\nAnn;1.234").expect(422).json().to_string();
    assert!(unsettled.contains("decimal=comma"), "{unsettled}");
    let batch = Batch::accepted(&node, send("&referenceFrom=Name", file));
    batch.finishes_with(2, 1);
    assert_eq!(batch.texts(), ["Ann 1,234.5", "C &quot;x&quot; 7.25"]);
    let items = batch.items("");
    assert_eq!(json!([items[0]["reference"], items[1]["row"]]), json!(["Ann", 5]));
    assert!(items[1]["problem"].to_string().contains("soon"), "{}", items[1]);

    assert_eq!(Batch::accepted(&node, send("&referenceFrom=Name", file)).path, batch.path);
    send("", file).refused(422, "idempotency-key-reused");
}
