//! What a batch gives, to whom, and for how long.

use serde_json::json;

use super::client::{Batch, numbered};
use crate::browser::Browser;
use crate::node::{Node, eventually};

#[test]
fn final_items_are_in_the_archive_and_in_the_result_with_their_seals() {
    let node = Node::start("");
    node.publish("note", "<p>${n} ${crms.documentId}</p>");
    let item = |n| json!({"payload": {"n": n, "unprinted": "confidential"}, "labels": {"run": "march"}});
    let batch = Batch::start(&node, "note", (1..=12).map(item).collect(), json!({"mode": "FINAL", "format": "HTML"}));
    let id = batch.finishes_with(12, 0)["id"].clone();
    assert_eq!(node.get("/crms/documents?label=run=march")["items"].as_array().unwrap().len(), 12);
    assert_eq!(node.sql("SELECT batch FROM batch_items WHERE content IS NOT NULL"), 0);

    let paths = Vec::from_iter(
        batch.items("").iter().map(|item| format!("/crms/documents/{}", item["documentId"].as_str().unwrap())),
    );
    let archived = paths.iter().zip(1..).flat_map(|(path, n)| {
        let part = |part| node.call(&format!("GET {path}/{part}")).expect(200).body;
        [(format!("{n:02}.html"), part("content")), (format!("{n:02}.html.p7s"), part("signature"))]
    });
    let files = batch.files("/result");
    assert_eq!(files, Vec::from_iter(archived));
    assert!(String::from_utf8_lossy(&files[22].1).contains(&format!("12 {}", paths[11].rsplit('/').next().unwrap())));
    assert_eq!(node.get(&paths[0])["audit"]["batchId"], id);
    batch.call("GET", "/volumes").refused(422, "format-unsupported");

    batch.call("DELETE", "/result").expect(204);
    assert_eq!((batch.files("/result"), batch.items("").len()), (files, 12));

    // A part must not pass for the whole.
    node.sql(&format!("UPDATE documents SET content = NULL WHERE id = '{}'", paths[11].rsplit('/').next().unwrap()));
    assert_eq!(batch.download("/result"), None);
    assert_eq!(node.get("/crms/exceptions?key=archive-damaged")["items"][0]["task"], "batch-result");
}

#[test]
fn letters_are_joined_into_volumes_within_the_limit_of_output() {
    let node = Node::start("RENDER_MAX_OUTPUT=60KB");
    node.publish("letter", "<p>Letter ${n}</p>");
    let batch = Batch::start(&node, "letter", numbered(30), json!({"format": "PDF"}));
    batch.finishes_with(30, 0);
    for (query, pages) in [("", 30), ("?duplex=true", 60)] {
        let volumes = batch.files(&format!("/volumes{query}"));
        assert!((2..15).contains(&volumes.len()) && volumes[0].0 == "volume-01.pdf", "{}", volumes.len());
        assert!(volumes.iter().all(|(_, volume)| volume.len() <= 60_000));
        let pages_of = |(_, volume): &(String, Vec<u8>)| lopdf::Document::load_mem(volume).unwrap().get_pages().len();
        assert_eq!(volumes.iter().map(pages_of).sum::<usize>(), pages);
    }
}

#[test]
fn previews_count_against_the_tenants_room_until_they_are_deleted() {
    let node = Node::start("BATCH_MAX_BYTES=150KB");
    node.publish("page", "${''?right_pad(1000)}");
    let first = Batch::start(&node, "page", numbered(100), json!({}));
    first.finishes_with(100, 0);
    let second = Batch::start(&node, "page", numbered(1000), json!({}));
    eventually("the batch has finished", || second.state()["state"] == "finished");
    assert!((1..500).contains(&second.done()), "{}", second.state());
    assert_eq!(second.items("&state=failed")[0]["problem"]["key"], "render-output-too-large");
    node.post("/crms/batches", json!({"template": "page", "items": [{}]})).refused(413, "request-too-large");

    second.call("DELETE", "/result").expect(204);
    second.call("GET", "/result").refused(410, "gone");
    Batch::start(&node, "page", numbered(1), json!({})).finishes_with(1, 0);
    assert_eq!(first.texts().len(), 100);
}

#[test]
fn only_its_owner_or_an_admin_steers_a_batch() {
    let node = Node::start("");
    node.publish("note", "<p>${n}");
    let [owner, other, admin] = ["renderer", "renderer", "admin"].map(|role| node.key("default", role));
    for (starter, steerer) in [(&admin, &admin), (&owner, &owner), (&owner, &admin)] {
        let batch = Batch::start(starter, "note", numbered(1), json!({}));
        batch.finishes_with(1, 0);
        for (method, part) in [("POST", "/cancel"), ("POST", "/retry"), ("DELETE", "/result")] {
            batch.seen_by(&other).call(method, part).refused(403, "permission-denied");
        }
        assert_eq!([&other, steerer].map(|client| batch.seen_by(client).state()["steerable"].take()), [false, true]);
        assert_eq!(batch.seen_by(&other).texts(), ["<p>1"]);
        batch.seen_by(steerer).call("DELETE", "/result").expect(204);
    }
}

#[test]
fn a_sender_who_has_lost_the_role_no_longer_gets_the_final_documents() {
    let node = Node::start("");
    node.publish("note", "<p>${n}");
    let mut ann = Browser::invited(&node, "default", "ann", "renderer");
    let order = json!({"template": "note", "mode": "FINAL", "items": [{"payload": {"n": 1}, "reference": 4711}]});
    let batch = Batch::accepted(&node, ann.send("POST /crms/batches", &[], &order.to_string()));
    batch.finishes_with(1, 0);
    assert_eq!(batch.files("/result")[0].0, "1-4711.pdf");

    let result = format!("GET {}/result", batch.path);
    ann.fetch(&result).expect(200);
    node.send("PATCH /crms/tenants/default/users/ann", &[], r#"{"role": "author"}"#).reply().expect(200);
    ann.fetch(&result).refused(403, "permission-denied");
}

#[test]
fn names_keep_the_letters_of_a_reference() {
    let node = Node::start("");
    node.publish("note", "<p>${n}");
    let items =
        ["Müller/Jörg", "Иванов", "a\\b: c."].map(|reference| json!({"payload": {"n": 1}, "reference": reference}));
    let batch = Batch::start(&node, "note", items.into(), json!({}));
    batch.finishes_with(3, 0);
    let names = Vec::from_iter(batch.files("/result").into_iter().map(|(name, _)| name));
    assert_eq!(names, ["1-Müller_Jörg.txt", "2-Иванов.txt", "3-a_b_ c.txt"]);
}

#[test]
fn previews_and_failed_items_expire() {
    let node = Node::start("BATCH_RETENTION=1s");
    node.publish("note", "<p>${n}");
    let items = || [numbered(2), vec![json!({"payload": {}})]].concat();
    let preview = Batch::start(&node, "note", items(), json!({}));
    let sealed = Batch::start(&node, "note", items(), json!({"mode": "FINAL", "format": "HTML"}));
    eventually("both are cleared", || node.sql("SELECT id FROM batches WHERE cleared = 1") == 2);
    assert_eq!(node.sql("SELECT batch FROM batch_items"), 3);
    assert_eq!(node.sql("SELECT batch FROM batch_items WHERE content IS NOT NULL OR problem IS NOT NULL"), 0);
    assert_eq!(preview.finishes_with(2, 1)["expired"], true);
    for part in ["/result", "/items"] {
        preview.call("GET", part).refused(410, "gone");
    }
    sealed.call("POST", "/retry").refused(410, "gone");
    assert_eq!(sealed.files("/result").len(), 4);
}

#[test]
fn a_batch_is_hidden_from_other_tenants_and_from_those_who_may_not_read_the_archive() {
    let node = Node::start("");
    node.publish("note", "<p>${n}");
    let (renderer, author) = (node.key("default", "renderer"), node.key("default", "author"));
    let (billing, draft) = (
        Batch::start(&renderer, "note", numbered(1), json!({})),
        Batch::start(&author, "note", numbered(1), json!({})),
    );
    let listed = |client: &crate::client::Client| client.get("/crms/batches")["items"].as_array().unwrap().len();
    let stranger = node.tenant("acme");
    assert_eq!([&*node, &renderer, &author, &stranger].map(listed), [2, 2, 1, 0]);
    let routes = ["GET ", "GET /items", "GET /result", "GET /volumes", "POST /cancel", "POST /retry", "DELETE /result"];
    for (method, part) in routes.map(|route| route.split_once(' ').unwrap()) {
        for outsider in [&author, &stranger] {
            billing.seen_by(outsider).call(method, part).refused(404, "not-found");
        }
    }
    billing.finishes_with(1, 0);
    draft.finishes_with(1, 0);
    assert_eq!(draft.seen_by(&renderer).texts(), ["<p>1"]);
    author
        .post("/crms/batches", json!({"template": "note", "mode": "FINAL", "items": [{}]}))
        .refused(403, "permission-denied");
}
