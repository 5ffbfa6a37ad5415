//! FINAL documents: archived, found, given again, and kept.

use std::collections::HashSet;
use std::thread;

use serde_json::{Value, json};

use crate::client::{Client, Reply, merged};
use crate::node::Node;

const SOURCE: &str = "<p>${crms.mode} ${crms.documentId} ${n}</p>";

fn order(more: Value) -> Value {
    merged(json!({"template": "note", "mode": "FINAL", "format": "HTML", "payload": {"n": 1}}), more)
}

/// The new document's path.
fn issue(client: &Client, more: Value) -> String {
    client.post("/crms/render", order(more)).expect(200).header("location").unwrap().to_owned()
}

fn with_key(client: &Client, key: &str, more: Value) -> Reply {
    client.send("POST /crms/render", &[&format!("Idempotency-Key: {key}")], order(more).to_string()).reply()
}

fn change(client: &Client, route: &str, body: Value) -> Reply {
    client.send(route, &[], body.to_string()).reply()
}

fn found(client: &Client, query: &str) -> Vec<String> {
    let page = client.get(&format!("/crms/documents?{query}"));
    page["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| format!("/crms/documents/{}", item["id"].as_str().unwrap()))
        .collect()
}

fn publish_with(client: &Client, settings: Value) {
    client.add_revision("note", json!({"source": SOURCE, "settings": settings, "publish": true})).expect(201);
}

#[test]
fn a_final_document_is_archived_with_all_that_is_known_of_it() {
    let node = Node::start("");
    node.publish("note", SOURCE);
    let renderer = node.key("default", "renderer");
    let reply = renderer.post("/crms/render", order(json!({"reference": "R-1", "labels": {"customer": "4711"}})));
    let (path, request_id) =
        (reply.header("location").unwrap().to_owned(), reply.header("x-request-id").unwrap().to_owned());
    let (text, record) = (reply.text(), renderer.get(&path));

    assert!(text.contains(&format!("FINAL {} 1", record["id"].as_str().unwrap())), "{text}");
    let content = renderer.call(&format!("GET {path}/content"));
    assert_eq!(content.header("content-security-policy"), Some("sandbox"));
    assert_eq!(content.text(), text);
    assert_eq!(renderer.call(&format!("GET {path}/signature")).expect(200).body[0], 0x30);
    let expected = json!({"template": "note", "scope": "tenant", "revision": 1, "profileVersion": 0, "format": "HTML",
        "engineVersion": env!("CARGO_PKG_VERSION"), "caller": "test", "reference": "R-1", "size": text.len(),
        "labels": {"customer": "4711"}, "retainedUntil": null, "hasPayload": false, "deleted": false, "events": []});
    assert_eq!(merged(record.clone(), expected), record);
    assert_eq!(record["audit"]["requestId"], request_id);
    assert_eq!(
        node.get(&format!("/crms/activities/{}", record["audit"]["activityId"].as_str().unwrap()))["user"],
        "test"
    );
    node.call(&format!("GET {path}/payload")).refused(404, "not-found");

    let pdf = issue(&renderer, json!({"format": "PDF"}));
    renderer.call(&format!("GET {pdf}/signature")).refused(404, "not-found");
    assert!(renderer.render("note", json!({"payload": {"n": 1}})).header("location").is_none());
    assert_eq!(found(&renderer, ""), [pdf, path]);
}

#[test]
fn what_is_not_fit_to_be_a_record_is_refused_and_leaves_nothing() {
    let node = Node::start("");
    node.publish("note", SOURCE);
    node.add_revision("note", json!({"source": "draft"})).expect(201);
    node.publish("wide", "<p style='white-space: nowrap'><#list 1..200 as i>word </#list>");
    let render = |more| node.post("/crms/render", order(more));

    node.key("default", "author").post("/crms/render", order(json!({}))).refused(403, "permission-denied");
    render(json!({"revision": 2})).refused(422, "revision-not-final");
    render(json!({"format": "markup"})).refused(422, "format-unsupported");
    render(json!({"template": "invoice", "payload": null})).rejected("payload-missing");
    render(json!({"template": "wide", "format": "PDF", "allowClipped": true})).refused(422, "render-content-clipped");
    let many: Vec<_> = (0..33).map(|number| number.to_string()).collect();
    for labels in [
        json!({"a": [1]}),
        json!({"a": null}),
        json!({"a=b": "c"}),
        json!({"a": "\0"}),
        json!(["a=1", "a=2"]),
        json!(many),
    ] {
        render(json!({"labels": labels})).refused(400, "request-invalid");
    }
    for reference in [json!("x".repeat(256)), json!(false), json!({})] {
        render(json!({"reference": reference})).refused(400, "request-invalid");
    }
    assert_eq!(found(&node, ""), [""; 0]);
}

#[test]
fn a_key_gives_one_document_whatever_is_repeated_or_published() {
    let node = Node::start("RENDER_THREADS=2");
    node.publish("note", SOURCE);
    with_key(&node, "a", json!({"payload": {}})).expect(422);

    let race = |_| {
        thread::scope(|scope| {
            let racers: Vec<_> = (0..8).map(|_| scope.spawn(|| with_key(&node, "a", json!({})).expect(200))).collect();
            let replies = racers.into_iter().map(|racer| racer.join().unwrap());
            replies.map(|reply| (reply.header("location").unwrap().to_owned(), reply.body)).collect::<Vec<_>>()
        })
    };
    let answers: HashSet<_> = (0..2).flat_map(race).collect();
    let [(path, body)] = Vec::from_iter(answers).try_into().unwrap();
    assert_eq!(found(&node, ""), [path.as_str()]);

    node.publish("note", "${missing}");
    let again = with_key(&node, "a", json!({})).expect(200);
    assert_eq!((again.header("crms-revision"), &again.body), (Some("1"), &body));
    for other in [json!({"payload": {"n": 2}}), json!({"reference": "R"}), json!({"language": "de"})] {
        with_key(&node, "a", other).refused(422, "idempotency-key-reused");
    }
    with_key(&node, "", json!({})).refused(400, "request-invalid");

    let acme = node.tenant("acme");
    acme.publish("note", SOURCE);
    assert_ne!(with_key(&acme, "a", json!({})).expect(200).header("location"), Some(&*path));
}

#[test]
fn a_search_finds_by_every_filter_and_pages() {
    let node = Node::start("");
    node.publish("note", SOURCE);
    node.publish("other", SOURCE);
    let first = issue(&node, json!({"reference": "R 1%", "labels": {"customer": "1", "paid": ""}}));
    let second =
        issue(&node.key("default", "renderer"), json!({"template": "other", "labels": ["customer=2", "paid"]}));
    let third = issue(&node, json!({"reference": "R 1%", "labels": {"customer": "2"}}));
    let [first, second, third] = [&*first, &*second, &*third];

    assert_eq!(found(&node, "template=note"), [third, first]);
    assert_eq!(found(&node, "reference=R+1%25"), [third, first]);
    assert_eq!(found(&node, "reference=R"), [""; 0]);
    assert_eq!(found(&node, "label=customer=2"), [third, second]);
    assert_eq!(found(&node, "label=paid"), [second, first]);
    assert_eq!(found(&node, "label=paid&label=customer=2&caller=test"), [second]);
    assert_eq!(found(&node, "template=note&caller=test"), [""; 0]);
    assert_eq!(found(&node, "since=2000-01-01&until=2999-01-01T00:00:00+01:00"), [third, second, first]);
    assert_eq!(found(&node, "since=1900-01-01&until=9999-12-31"), [third, second, first]);
    let time = node.get(second)["createdAt"].as_str().unwrap().to_owned();
    assert!(found(&node, &format!("since={time}")).contains(&second.to_owned()));
    assert!(!found(&node, &format!("until={time}&label=paid")).contains(&second.to_owned()));

    for (query, rest) in [("limit=2", first), ("limit=1&template=note&label=customer", first)] {
        let next = node.get(&format!("/crms/documents?{query}"))["next"].as_str().unwrap().to_owned();
        assert_eq!(found(&node, &format!("{query}&cursor={next}")), [rest]);
    }
    for query in ["since=yesterday", "colour=red", "reference=%00"] {
        node.call(&format!("GET /crms/documents?{query}")).refused(400, "request-invalid");
    }
}

#[test]
fn a_number_is_filed_as_it_is_written() {
    let node = Node::start("");
    node.publish("note", "<p>Text");
    let body =
        r#"{"template": "note", "mode": "FINAL", "reference": 20270000000000000000001, "labels": {"fee": -1.10}}"#;
    let reply = node.send("POST /crms/render", &[], body).reply().expect(200);
    let path = reply.header("location").unwrap();
    assert_eq!(node.get(path)["labels"], json!({"fee": "-1.10"}));
    assert_eq!(found(&node, "reference=20270000000000000000001&label=fee=-1.10"), [path]);
}

#[test]
fn another_tenant_sees_nothing_of_a_document() {
    let node = Node::start("");
    let (acme, other) = (node.tenant("acme"), node.tenant("other"));
    publish_with(&acme, json!({"keepPayload": true}));
    let path = issue(&acme, json!({"reference": "R-1"}));
    for stranger in [&other, &node] {
        for route in
            ["GET {}", "GET {}/content", "GET {}/signature", "GET {}/payload", "DELETE {}", "DELETE {}/payload"]
        {
            stranger.call(&route.replace("{}", &path)).refused(404, "not-found");
        }
        change(stranger, &format!("PATCH {path}"), json!({"legalHold": true})).refused(404, "not-found");
        assert_eq!([found(stranger, ""), found(stranger, "reference=R-1")].concat(), [""; 0]);
    }
    other.call("GET /crms/tenants/acme/retention").refused(404, "not-found");
}

#[test]
fn a_document_stays_until_its_retention_and_any_hold_have_ended() {
    let node = Node::start("");
    let set_retention =
        |years: Value| change(&node, "PUT /crms/tenants/default/retention", json!({"years": years})).expect(200);
    let years_kept = |path: &str| {
        let record = node.get(path);
        let year = |field: &str| record[field].as_str().map(|time| time[..4].parse::<i32>().unwrap());
        year("retainedUntil").map(|end| end - year("createdAt").unwrap() - 1)
    };
    node.publish("note", SOURCE);
    let without = issue(&node, json!({}));
    assert_eq!(years_kept(&without), None);
    node.call(&format!("DELETE {without}")).refused(409, "document-retained");

    set_retention(json!(10));
    let by_tenant = issue(&node, json!({}));
    publish_with(&node, json!({"retention": 6}));
    let path = with_key(&node, "a", json!({"payload": {"n": "Confidential"}})).header("location").unwrap().to_owned();
    set_retention(json!(1));
    assert_eq!([&without, &by_tenant, &path].map(|path| years_kept(path)), [Some(1), Some(10), Some(6)]);
    let delete = || node.call(&format!("DELETE {path}"));
    delete().refused(409, "document-retained");

    node.sql("UPDATE documents SET retained_until = 1 WHERE idempotency_key = 'a'");
    let hold = |is_held| change(&node, &format!("PATCH {path}"), json!({"legalHold": is_held}));
    assert_eq!(hold(true).expect(200).json()["legalHold"], true);
    delete().refused(409, "document-retained");
    hold(false).expect(200);
    node.key("default", "renderer").call(&format!("DELETE {path}")).refused(403, "permission-denied");
    delete().expect(204);
    delete().expect(204);

    let tombstone = node.get(&path);
    let events = tombstone["events"].as_array().unwrap();
    assert_eq!(events.iter().map(|event| &event["action"]).collect::<Vec<_>>(), ["held", "released", "deleted"]);
    assert_eq!((&tombstone["deleted"], &events[2]["user"]), (&json!(true), &json!("operator")));
    node.call(&format!("GET {path}/content")).refused(410, "gone");
    hold(true).refused(410, "gone");
    with_key(&node, "a", json!({"payload": {"n": "Confidential"}})).refused(410, "gone");
    assert!(!node.stored().contains("Confidential"));
}

#[test]
fn a_payload_is_kept_only_on_request_and_can_be_erased_alone() {
    let node = Node::start("");
    node.publish("note", SOURCE);
    issue(&node, json!({"payload": {"n": 1, "unprinted": "Never kept"}}));
    publish_with(&node, json!({"keepPayload": true}));
    let path = issue(&node, json!({"payload": {"n": 1, "unprinted": "Kept at first"}}));
    assert_eq!(node.get(&format!("{path}/payload")), json!({"n": 1, "unprinted": "Kept at first"}));
    node.key("default", "renderer").call(&format!("GET {path}/payload")).refused(403, "permission-denied");
    assert!(node.stored().contains("Kept at first") && !node.stored().contains("Never kept"));

    change(&node, &format!("PATCH {path}"), json!({"legalHold": true})).expect(200);
    node.call(&format!("DELETE {path}/payload")).refused(409, "document-retained");
    change(&node, &format!("PATCH {path}"), json!({"legalHold": false})).expect(200);
    node.call(&format!("DELETE {path}/payload")).expect(204);
    node.call(&format!("GET {path}/payload")).refused(404, "not-found");
    node.call(&format!("GET {path}/content")).expect(200);
    assert!(!node.stored().contains("Kept at first"));
}

#[test]
fn damaged_bytes_are_never_served() {
    let node = Node::start("");
    node.publish("note", SOURCE);
    let path = with_key(&node, "a", json!({})).header("location").unwrap().to_owned();
    node.sql("UPDATE documents SET content = signature");
    node.call(&format!("GET {path}/content")).refused(500, "archive-damaged");
    with_key(&node, "a", json!({})).refused(500, "archive-damaged");
}
