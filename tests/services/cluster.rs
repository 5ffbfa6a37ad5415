//! Several nodes on one PostgreSQL and one bucket.

use std::collections::BTreeSet;
use std::process::Command;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::batch::{Batch, LINES};
use crate::browser::Browser;
use crate::bucket::Installation;
use crate::node::{Node, eventually};
use crate::postgres::output;

fn start_together<const COUNT: usize>(command: impl Fn() -> Command + Sync) -> [Node; COUNT] {
    scope(|scope| [(); COUNT].map(|()| scope.spawn(|| Node::launch(&mut command()))).map(|node| node.join().unwrap()))
}

#[test]
fn nodes_that_start_together_migrate_and_set_up_once() {
    let installation = Installation::new(false);
    let nodes: [Node; 4] = start_together(|| {
        let mut command = installation.serve();
        command.env_remove("CODAMAI_CRMS_ADMIN_TOKEN");
        command
    });
    let printed = String::from_iter(nodes.iter().map(Node::log));
    for once in ["CRMS_API_KEY=", "/invitation?", "Render the example"] {
        assert_eq!(printed.matches(once).count(), 1, "{printed}");
    }
    for once in [
        "SELECT id FROM api_keys",
        "SELECT id FROM users",
        "SELECT number FROM revisions WHERE number = 1 AND template = 'invoice'",
    ] {
        assert_eq!(nodes[0].sql(once), 1, "{once}");
    }
    assert_eq!(nodes[0].sql("SELECT number FROM revisions WHERE number > 1"), 0);

    let token = printed.split_whitespace().find_map(|word| word.strip_prefix("CRMS_API_KEY=")).unwrap();
    let chain = |node: &Node| node.with_token(token).call("GET /crms/seal/certificate").text();
    let chains =
        scope(|scope| nodes.each_ref().map(|node| scope.spawn(move || chain(node))).map(|chain| chain.join().unwrap()));
    assert_eq!(BTreeSet::from(chains).len(), 1);
}

#[test]
fn what_changes_on_one_node_holds_on_the_other_a_second_later() {
    let installation = Installation::new(false);
    let [one, other] = start_together(|| installation.serve());
    let key = one.post("/crms/tenants/default/keys", json!({"name": "shop", "role": "renderer"})).expect(201).json();
    let shop = other.with_token(key["token"].as_str().unwrap());
    let mut here = Browser::invited(&one, "default", "ann", "author");
    let mut there = Browser::at(&other);
    there.cookies = here.cookies.clone();
    one.publish("note", "first");
    // What is new works at once, and the other node now remembers all three.
    assert_eq!(shop.render("note", json!({})).text(), "first");
    there.fetch("GET /crms/session").expect(200);

    one.publish("note", "second");
    one.call(&format!("DELETE /crms/tenants/default/keys/{}", key["id"].as_str().unwrap())).expect(204);
    here.fill("/", &[], &[]).expect(303);
    // The stated time. A slow machine can only make the wait longer, so this cannot fail by chance.
    sleep(Duration::from_secs(1));
    assert_eq!(other.render("note", json!({})).text(), "second");
    shop.render("note", json!({})).refused(401, "unauthenticated");
    there.fetch("GET /crms/session").refused(401, "unauthenticated");
}

fn signal(node: &Node, signal: Signal) {
    kill_process(Pid::from_child(&node.process), signal).unwrap();
}

/// `CRMS_TEST_ITEMS` sets the size of the run, and `CRMS_TEST_BINARY` can name a release build.
#[test]
fn three_nodes_archive_each_invoice_once_through_kills_freezes_and_restarts_of_the_database() {
    let count = std::env::var("CRMS_TEST_ITEMS").map_or(500, |count| count.parse().unwrap());
    let installation = Installation::new(true);
    let mut nodes: [Node; 3] = start_together(|| installation.serve());
    let sample: Value = serde_json::from_str(include_str!("../../examples/invoice/sample.json")).unwrap();
    let lines = String::from_iter(
        (1..=count).map(|n: usize| format!("{}\n", json!({"payload": sample, "reference": n.to_string()}))),
    );
    let started = Instant::now();
    let batch = Batch::accepted(
        &nodes[0],
        nodes[0].send("POST /crms/batches?template=invoice&mode=FINAL", &[LINES], lines).reply(),
    );

    let await_done = |node: &Node, done: usize| {
        eventually(&format!("{done} items have ended"), || {
            sleep(Duration::from_millis(50));
            node.sql(&format!("SELECT id FROM batches WHERE done + failed >= {done}")) == 1
        });
    };
    let blows = (count / 1000).max(3);
    for blow in 0..blows {
        await_done(&nodes[0], 1 + blow * count / (blows + 1));
        let (victim, what) =
            ((blow + blow / 3) % 3, ["a node is killed", "PostgreSQL restarts", "a node freezes"][blow % 3]);
        println!("{:5.1?}, {} documents: {what}", started.elapsed(), nodes[0].sql("SELECT 1 FROM documents"));
        match blow % 3 {
            0 => {
                nodes[victim].process.kill().unwrap();
                nodes[victim] = Node::launch(&mut installation.serve());
            }
            1 => drop(output(Command::new(".ci/services").args(["postgres", "restart"]))),
            _ => {
                // Until the others have been given its jobs, which it then commits as well.
                signal(&nodes[victim], Signal::STOP);
                let orphans = "SELECT 1 FROM apalis.jobs j JOIN apalis.workers w ON w.id = j.lock_by
                               WHERE w.last_seen < now() - interval '3 s'";
                sleep(Duration::from_secs(4));
                eventually("its jobs are taken from it", || nodes[victim].sql(orphans) == 0);
                signal(&nodes[victim], Signal::CONT);
            }
        }
    }
    (1..=blows + 1).for_each(|step| await_done(&nodes[0], step * count / (blows + 1)));
    println!("{:5.1?}: finished", started.elapsed());

    let batch = batch.seen_by(&nodes[1]);
    batch.finishes_with(count, 0);
    for each_once in [
        "SELECT id FROM documents",
        "SELECT DISTINCT term FROM document_terms WHERE term LIKE 'reference=%'",
        "SELECT 1 FROM batch_items i JOIN document_terms t ON t.document = i.document AND t.term = 'reference=' || i.number",
    ] {
        assert_eq!(nodes[2].sql(each_once), count, "{each_once}");
    }
    assert_eq!(nodes[2].sql("SELECT id FROM apalis.jobs"), 0);
    let files = batch.files("/result");
    assert_eq!(
        BTreeSet::from_iter(files.iter().map(|(_, pdf)| pdf).filter(|pdf| pdf.starts_with(b"%PDF"))).len(),
        count
    );
    let check = installation.command(&["archive", "check"]).output().unwrap();
    let report = String::from_utf8_lossy(&check.stdout);
    assert!(check.status.success() && report.starts_with(&format!("{count} documents")), "{check:?}");
    println!("{report}{} objects await the sweep", nodes[2].sql("SELECT object FROM loose_objects"));
}
