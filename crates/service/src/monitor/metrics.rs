//! What this node counts for Prometheus. No label holds a tenant or anything else that callers can multiply.

use std::time::Duration;

use crms_base::{ProblemKind, Result};
use crms_pool::Stage;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::status::Intervals;
use crate::{Permit, Service, internal_error, may};

type Label<Value> = [(&'static str, Value); 1];

pub(crate) struct Metrics {
    registry: Registry,
    pub(super) intervals: Intervals,
    requests: Family<Label<u16>, Counter>,
    request_seconds: Histogram,
    problems: Family<Label<&'static str>, Counter>,
    stage_seconds: Family<Label<&'static str>, Histogram, fn() -> Histogram>,
    jobs_running: Gauge,
    jobs_waiting: Gauge,
    pub background_tasks: Gauge,
    pub audit_records_lost: Counter,
    pub log_lines_dropped: Counter,
}

/// From a tenth of a millisecond to about a minute.
fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.0001, 2.0, 20))
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("crms");
        macro_rules! registered {
            ($($name:ident = $metric:expr, $help:literal;)*) => {{
                $(
                    let $name = $metric;
                    registry.register(stringify!($name), $help, $name.clone());
                )*
                Self { registry, intervals: Intervals::new(), $($name),* }
            }};
        }
        registered! {
            requests = Family::<Label<u16>, Counter>::default(), "Audited requests by status";
            request_seconds = seconds(), "The time from a request's head to its answer";
            problems = Family::<Label<&'static str>, Counter>::default(), "Refusals and failures by key";
            stage_seconds = Family::<Label<&'static str>, _, _>::new_with_constructor(seconds as fn() -> Histogram),
                "The time of each stage of a render";
            jobs_running = <Gauge>::default(), "Jobs that have a render thread";
            jobs_waiting = <Gauge>::default(), "Jobs in the queue";
            background_tasks = <Gauge>::default(), "Background tasks that are running";
            audit_records_lost = <Counter>::default(), "Audit records that were left out in a flood or an outage";
            log_lines_dropped = <Counter>::default(), "Log lines that were left out during a flood";
        }
    }

    pub fn request(&self, status: u16, time: Duration) {
        self.requests.get_or_create(&[("status", status)]).inc();
        self.request_seconds.observe(time.as_secs_f64());
    }

    pub fn problem(&self, kind: ProblemKind) {
        self.problems.get_or_create(&[("key", kind.key())]).inc();
    }

    pub fn pool_stage(&self, stage: Stage, time: Duration) {
        self.stage(if stage == Stage::Queue { "queue" } else { "worker" }, time);
        self.intervals.note(stage, time);
    }

    pub fn stage(&self, stage: &'static str, time: Duration) {
        self.stage_seconds.get_or_create(&[("stage", stage)]).observe(time.as_secs_f64());
    }
}

impl Service {
    /// This node's metrics in the OpenMetrics text format.
    pub fn metrics(&self, _: &Permit<may::ReadMetrics>) -> Result<String> {
        let (metrics, load, mut text) = (&self.monitor.metrics, self.pool.load(), String::new());
        metrics.jobs_running.set(load.running as i64);
        metrics.jobs_waiting.set(load.waiting as i64);
        encode(&mut text, &metrics.registry).map_err(internal_error)?;
        Ok(text)
    }
}
