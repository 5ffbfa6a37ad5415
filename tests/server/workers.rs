//! The process boundary and the shutdown, as Linux shows them under `/proc`.

use std::fs;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::node::{Node, TOKEN, eventually};

pub fn signal(process: u32, signal: Signal) {
    kill_process(Pid::from_raw(process.cast_signed()).unwrap(), signal).unwrap();
}

/// A field of a process's or thread's status, while it exists.
fn status(process: impl std::fmt::Display, field: &str) -> Option<String> {
    let all = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    all.lines().find_map(|line| Some(line.strip_prefix(field)?.strip_prefix(':')?.trim().to_owned()))
}

/// The first thread is a zombie before the others have ended and the parent can tell.
fn has_ended(process: u32) -> bool {
    let is_zombie =
        |state: String| state.starts_with('Z') && status(process, "Threads").is_none_or(|count| count == "1");
    status(process, "State").is_none_or(is_zombie)
}

/// A signal only starts the stop: on a busy machine another thread could still finish a job.
pub fn freeze(process: u32) {
    signal(process, Signal::STOP);
    let is_stopped =
        |thread| status(format!("{process}/task/{thread}"), "State").is_some_and(|state| state.starts_with('T'));
    eventually("the process has stopped", || numbered(&format!("/proc/{process}/task")).into_iter().all(is_stopped));
}

pub fn ends_well(node: &mut Node) -> bool {
    eventually("the server has ended", || node.process.try_wait().unwrap().is_some());
    node.process.wait().unwrap().success()
}

fn numbered(folder: &str) -> Vec<u32> {
    fs::read_dir(folder).unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect()
}

/// The one worker of a node.
pub fn worker(node: &Node) -> u32 {
    let is_worker =
        |&process: &u32| status(process, "PPid") == Some(node.process.id().to_string()) && !has_ended(process);
    let mut workers = Vec::new();
    eventually("there is one worker", || {
        workers = numbered("/proc").into_iter().filter(is_worker).collect();
        workers.len() == 1
    });
    workers[0]
}

#[test]
fn a_worker_has_a_filter_and_inherits_no_secret_or_descriptor() {
    // The shell leaves the server a descriptor that does not close on `exec`.
    let mut command = Command::new("sh");
    command.args(["-c", "exec \"$0\" serve --listen 127.0.0.1:0 7</dev/null", env!("CARGO_BIN_EXE_crms")]);
    let node = Node::launch(command.env("CODAMAI_CRMS_ADMIN_TOKEN", TOKEN).env("CODAMAI_CRMS_RENDER_THREADS", "1"));
    assert!(numbered(&format!("/proc/{}/fd", node.process.id())).contains(&7));
    let worker = worker(&node);

    for thread in numbered(&format!("/proc/{worker}/task")) {
        let filters = |of: String| status(of, "Seccomp_filters").unwrap().parse::<u32>().unwrap();
        assert_eq!(filters(format!("{worker}/task/{thread}")), filters(node.process.id().to_string()) + 1);
    }
    let environment = fs::read_to_string(format!("/proc/{worker}/environ")).unwrap();
    assert!(environment.split_terminator('\0').all(|variable| variable.starts_with("CRMS_WORKER_")), "{environment}");
    assert_eq!(numbered(&format!("/proc/{worker}/fd")), [0, 1, 2]);
    for (descriptor, kind) in ["socket:", "socket:", "pipe:"].into_iter().enumerate() {
        assert!(fs::read_link(format!("/proc/{worker}/fd/{descriptor}")).unwrap().to_string_lossy().starts_with(kind));
    }
}

#[test]
fn a_crash_costs_one_job_and_its_details_stay_in_the_log() {
    let node = Node::start("");
    node.publish("quick", "done");
    let mut doomed = node.occupy(&node);
    let mut next = node.start_render("quick", json!({}));
    node.await_load(1, 1);
    signal(worker(&node), Signal::KILL);

    let problem = doomed.reply().refused(500, "render-failed");
    assert!(!problem.to_string().contains("SIGKILL"));
    assert_eq!(next.reply().text(), "done");
    let id = problem["instance"].as_str().unwrap().trim_start_matches("urn:uuid:");
    assert!(node.log().lines().any(|line| line.contains(id) && line.contains("SIGKILL")), "{}", node.log());

    let record = node.exception(&problem);
    let activity = format!("/crms/activities/{}", record["activityId"].as_str().unwrap());
    assert_eq!(record["type"], "internal");
    assert!(node.get(&activity)["origin"].as_str().unwrap().contains("SIGKILL"));
    assert!(!(record.to_string() + &node.key("default", "admin").get(&activity).to_string()).contains("SIGKILL"));
}

#[test]
fn a_worker_that_dies_while_idle_costs_no_job() {
    let node = Node::start("");
    node.publish("quick", "done");
    let first = worker(&node);
    signal(first, Signal::KILL);
    eventually("the worker is dead", || has_ended(first));
    assert_eq!(node.render("quick", json!({})).text(), "done");
}

#[test]
fn a_worker_lives_on_through_refusals_but_not_a_job_for_nobody() {
    let node = Node::start("");
    let first = worker(&node);
    node.publish("missing", "${missing}");
    node.render("missing", json!({})).expect(422);
    let busy = node.occupy(&node);
    assert_eq!(worker(&node), first);
    drop(busy);
    eventually("the worker is killed and collected", || status(first, "State").is_none());
}

#[test]
fn a_worker_that_hangs_is_killed_at_the_time_limit() {
    let node = Node::start("RENDER_TIMEOUT=3");
    let frozen = worker(&node);
    freeze(frozen);
    node.render("invoice", json!({})).refused(504, "render-timeout");
    eventually("the worker is killed", || has_ended(frozen));
}

#[test]
fn a_busy_worker_ends_with_its_parent() {
    let mut node = Node::start("");
    let _busy = node.occupy(&node);
    let worker = worker(&node);
    node.process.kill().unwrap();
    eventually("the worker has ended", || has_ended(worker));
}

#[test]
fn a_worker_gives_memory_back_after_a_huge_job() {
    let node = Node::start("");
    let worker = worker(&node);
    let mebibytes = |field| status(worker, field).unwrap().trim_end_matches(" kB").parse::<usize>().unwrap() >> 10;
    node.publish("hoard", "${[1]?chunk(10000000, 1)?first?size?c}");
    assert_eq!(node.render("hoard", json!({})).text(), "10000000");
    assert!(mebibytes("VmHWM") >= 128);
    eventually("the memory is back", || mebibytes("RssAnon") < 64);
}

#[test]
fn a_shutdown_lets_running_jobs_finish_and_refuses_new_ones() {
    for stop in [Signal::TERM, Signal::INT] {
        let mut node = Node::start("SHUTDOWN_GRACE=1h");
        node.publish("quick", "done");
        let worker = worker(&node);
        let _idle = node.connect();
        // A frozen worker holds its job for as long as the test wants.
        freeze(worker);
        let mut running = node.start_render("quick", json!({}));
        node.await_load(1, 0);

        // As a terminal or a service manager does, which signal the whole group.
        signal(node.process.id(), stop);
        signal(worker, stop);
        eventually("the node is not ready", || node.call("GET /health/ready").status == 503);
        node.get("/health/live");
        node.render("quick", json!({})).refused(503, "shutting-down");
        signal(worker, Signal::CONT);
        assert_eq!(running.reply().text(), "done");
        assert!(ends_well(&mut node) && has_ended(worker));
    }
}

#[test]
fn the_end_of_the_grace_period_or_a_second_signal_interrupts_jobs() {
    for (grace, signals) in [("50ms", &[Signal::TERM][..]), ("1h", &[Signal::TERM, Signal::INT])] {
        let mut node = Node::start(&format!("SHUTDOWN_GRACE={grace}"));
        let mut busy = node.occupy(&node);
        for &stop in signals {
            signal(node.process.id(), stop);
        }
        busy.reply().refused(503, "render-interrupted");
        assert!(ends_well(&mut node));
    }
}

#[test]
fn a_shutdown_saves_the_last_records() {
    let mut node = Node::start("SHUTDOWN_GRACE=0");
    let mut busy = node.occupy(&node);
    signal(node.process.id(), Signal::TERM);
    let problem = busy.reply().refused(503, "render-interrupted");
    assert!(ends_well(&mut node));
    assert_eq!(Node::start_on(&node.folder.path().join("crms-data")).exception(&problem)["key"], "render-interrupted");
}
