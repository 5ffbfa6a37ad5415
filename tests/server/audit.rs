//! Activities, exception records, the log and metrics.

use serde_json::{Value, json};

use crate::client::Client;
use crate::node::{Node, eventually};

fn count(client: &Client, list: &str) -> usize {
    client.get(&format!("/crms/{list}"))["items"].as_array().unwrap().len()
}

#[test]
fn a_problem_is_recorded_with_its_request_and_caller() {
    let node = Node::start("");
    let acme = node.tenant("acme");
    acme.publish("letter", "Dear ${name}");
    let headers = ["User-Agent: shop/1.0", "X-Request-Id: order-7", "X-Forwarded-For: 192.0.2.1"];
    let reply = acme.send("POST /crms/render?trace=on&api_key=hush", &headers, r#"{"template": "letter"}"#).reply();
    assert_eq!(reply.header("x-request-id"), Some("order-7"));
    let problem = reply.refused(422, "template-render-failed|1|8");

    let record = acme.exception(&problem);
    let expected = json!({
        "requestId": "order-7", "method": "POST", "path": "/crms/render", "status": 422,
        "parameters": {"trace": "on", "api_key": "…", "template": "letter"},
        "tenant": "acme", "user": "test", "permissions": acme.get("/crms/session")["permissions"],
        "clientAddress": "127.0.0.1", "userAgent": "shop/1.0", "component": "crms", "type": "client",
        "key": problem["key"], "message": "The template failed", "details": "line 1, column 8: Dear ${name}",
        "resolved": false,
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&record[field], value, "{field}");
    }
    let activity = acme.get(&format!("/crms/activities/{}", record["activityId"].as_str().unwrap()));
    assert_eq!((&activity["exceptionId"], &activity["outcome"]), (&record["id"], &json!("refused")));

    let lines = node.log();
    let mut lines = lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    assert!(lines.any(|line| line["id"] == record["id"] && line["request_id"] == "order-7"));
}

#[test]
fn no_payload_reaches_a_record_or_the_log() {
    let node = Node::start("LOG_LEVEL=trace");
    let schema = json!({"properties": {"a": {"type": "integer"}}});
    node.add_revision("typed", json!({"source": "", "schema": schema, "publish": true})).expect(201);
    node.publish("number", "${a?number}");
    node.publish("stop", "<#stop a>");
    node.publish("picture", "<img src='${a}'>");
    for template in ["typed", "number", "stop", "picture"] {
        node.render(template, json!({"format": "PDF", "payload": {"a": "confidential"}})).expect(422);
    }
    node.render("stop", json!({"revision": "confidential"})).expect(400);
    assert_eq!(count(&node, "exceptions"), 5);
    assert!(!(node.stored() + &node.log()).contains("confidential"));
}

#[test]
fn records_are_filtered_marked_paged_and_kept_from_other_tenants() {
    let node = Node::start("");
    let (acme, bolt) = (node.tenant("acme"), node.tenant("bolt"));
    let first = acme.exception(&acme.render("none", json!({})).expect(404).json());
    acme.call("GET /crms/load").expect(403);
    node.with_token("").call("GET /crms/session").expect(401);

    let path = format!("/crms/exceptions/{}", first["id"].as_str().unwrap());
    let mark = |client: &Client, resolved: bool| {
        client.send(&format!("PATCH {path}"), &[], json!({"resolved": resolved}).to_string()).reply()
    };
    assert_eq!(mark(&acme, true).expect(200).json()["resolved"], true);
    let (past, future) = ("2020-01-01T00:00:00Z", "2999-01-01T00:00:00Z");
    for (filter, expected) in [
        ("resolved=true", 1),
        ("resolved=false&key=permission-denied&user=test&type=client", 1),
        ("type=internal", 0),
        ("user=other", 0),
        (&format!("since={past}&until={future}"), 2),
        (&format!("since={future}"), 0),
        (&format!("until={past}"), 0),
    ] {
        assert_eq!(count(&acme, &format!("exceptions?{filter}")), expected, "{filter}");
    }
    assert_eq!(mark(&acme, false).expect(200).json(), first);
    let next = acme.get("/crms/exceptions?limit=1")["next"].take();
    assert_eq!(
        acme.get(&format!("/crms/exceptions?cursor={}", next.as_str().unwrap())),
        json!({"items": [first], "next": null})
    );

    assert_eq!([count(&bolt, "activities"), count(&bolt, "exceptions")], [0, 0]);
    assert_eq!([count(&node, "exceptions"), count(&node, "exceptions?tenant=acme")], [1, 2]);
    assert_eq!(count(&node.key("default", "admin"), "exceptions"), 0);
    for reply in [mark(&bolt, true), bolt.call(&format!("GET {path}")), bolt.call("GET /crms/activities?tenant=acme")] {
        reply.refused(404, "not-found");
    }
    for filter in ["type=mine", "since=today", "user=%00", "outcome=failed"] {
        acme.call(&format!("GET /crms/exceptions?{filter}")).refused(400, "request-invalid");
    }
}

#[test]
fn a_flood_pushes_out_only_records_of_its_own_kind() {
    let node = Node::start("EXCEPTIONS_MAX_COUNT=10");
    let acme = node.tenant("acme");
    acme.render("none", json!({})).expect(404);
    for _ in 0..100 {
        node.call("GET /crms/nothing").expect(404);
    }
    eventually("the flood is trimmed", || {
        count(&node, "exceptions") <= 11 && count(&node, "activities?outcome=refused") <= 11
    });
    assert_eq!((count(&acme, "exceptions"), count(&node, "exceptions").min(10)), (1, 10));

    eventually("a fast flood is thinned out", || {
        let mut call = node.connect().write("GET /nothing HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100));
        (0..100).for_each(|_| drop(call.reply()));
        !node.call("GET /metrics").text().contains("crms_audit_records_lost_total 0")
    });
    acme.exception(&acme.render("none", json!({})).json());
}

#[test]
fn strangers_cannot_push_out_what_the_operator_did() {
    let node = Node::start("EXCEPTIONS_MAX_COUNT=10");
    node.tenant("acme");
    for _ in 0..40 {
        node.with_token("").call("GET /signed-out").expect(200);
    }
    let visits = || node.sql("SELECT id FROM audit_records WHERE entry LIKE '%/signed-out%'");
    node.get("/crms/activities");
    eventually("the flood is trimmed", || visits() <= 11);
    assert!(node.get("/crms/activities?user=operator").to_string().contains("/crms/tenants/acme/keys"));
}

#[test]
fn a_flood_does_not_fill_the_log() {
    let node = Node::start("");
    let mut call = node.connect();
    for _ in 0..3000 {
        call = call.write("GET /nothing HTTP/1.1\r\nHost: localhost\r\n\r\n");
        call.reply().expect(404);
    }
    assert!(node.log().lines().count() < 2000 && node.log().contains("too many errors to log them all"));
}

#[test]
fn the_admin_of_the_operators_tenant_learns_nothing_of_other_tenants() {
    let node = Node::start("");
    node.tenant("acme");
    node.post("/crms/tenants", json!({"name": "acme"})).refused(409, "already-exists");
    node.get("/crms/exceptions?tenant=acme");
    node.render("none", json!({})).expect(404);
    let admin = node.key("default", "admin");
    for list in ["/crms/activities", "/crms/exceptions"] {
        let seen = admin.get(list).to_string();
        assert!(seen.contains("/crms/render") && !seen.contains("acme"), "{seen}");
        assert!(node.get(list).to_string().contains("acme"));
    }
}

#[test]
fn old_records_are_swept_by_an_audited_task() {
    let node = Node::start("EXCEPTION_RETENTION=1s");
    node.render("none", json!({})).expect(404);
    eventually("the exception record is gone", || count(&node, "exceptions") == 0);
    assert_eq!(count(&node, "activities?outcome=refused"), 1);
    eventually("a sweep is listed", || node.get("/crms/activities").to_string().contains(r#""task":"sweep""#));
}

#[test]
fn metrics_count_the_queue_stages_and_refusals() {
    let node = Node::start("RENDER_QUEUE=0");
    let monitor = node.key("default", "monitor");
    let rendered = node.render("invoice", json!({})).expect(200);
    let activity = node.get(&format!("/crms/activities/{}", rendered.header("x-request-id").unwrap()));
    assert_eq!(activity["parameters"], json!({"template": "invoice"}));
    let _busy = node.occupy(&node);
    node.render("invoice", json!({})).expect(503);

    let metrics = monitor.call("GET /metrics").text();
    for line in [
        "crms_jobs_running 1",
        r#"crms_problems_total{key="render-capacity-exhausted"} 1"#,
        r#"crms_requests_total{status="503"} 1"#,
        r#"crms_stage_seconds_count{stage="admit"} 3"#,
    ] {
        assert!(metrics.lines().any(|known| known == line), "{line} in {metrics}");
    }
    assert!(metrics.contains(r#"stage="queue""#) && metrics.contains(r#"stage="worker""#));
    monitor.render("invoice", json!({})).refused(403, "permission-denied");
    node.key("default", "admin").call("GET /metrics").refused(403, "permission-denied");
}
