//! The activity monitor, which audits requests and tracks background `tasks`.
//!
//! A finished `activity` becomes one `entry`, and a second if it ended in a problem. They wait in the `journal` until
//! a batch takes them to the database, where `retention` bounds them and `reports` and `groups` read them. The
//! `log`, the `metrics` and the `status` show the same to those who watch the node.

mod activity;
mod class;
mod entry;
mod groups;
mod journal;
mod log;
mod metrics;
mod reports;
mod retention;
mod status;
mod tasks;

use std::sync::Arc;
use std::time::Duration;

pub use activity::{Activity, Ending, RequestFacts};
pub use reports::{Report, ReportQuery};
pub use status::{Interval, STATUS_INTERVAL, Status};
pub use tasks::shutting_down;

use self::journal::Journal;
use self::log::Log;
use self::metrics::Metrics;
use self::tasks::Tasks;
use crate::access::NO_TENANT;

/// Stands for the tenant in the records of the operator's dealings with tenants. Like those of [`NO_TENANT`], whose
/// caller is not known, only the operator reads them. They stand apart so that no stranger's requests push them out.
const ALL_TENANTS: &str = "*";

/// What an operator sets.
#[derive(Clone, Copy, Debug)]
pub struct MonitorOptions {
    /// How long activities are kept.
    pub activity_retention: Duration,
    /// How long exception records are kept.
    pub exception_retention: Duration,
    /// How many activities that succeeded are kept for each tenant.
    pub activities_max_count: usize,
    /// How many records of each other class are kept for each tenant.
    pub exceptions_max_count: usize,
}

impl Default for MonitorOptions {
    fn default() -> Self {
        Self {
            activity_retention: Duration::from_hours(30 * 24),
            exception_retention: Duration::from_hours(90 * 24),
            activities_max_count: 1_000_000,
            exceptions_max_count: 10_000,
        }
    }
}

/// One node's activity monitor.
pub struct Monitor {
    options: MonitorOptions,
    pub(crate) host: String,
    journal: Journal,
    log: Log,
    tasks: Tasks,
    pub(crate) metrics: Metrics,
}

impl Monitor {
    /// It needs no database yet: records wait until a service takes them.
    pub fn start(options: MonitorOptions) -> Arc<Self> {
        let (host, metrics) = (gethostname::gethostname().to_string_lossy().into_owned(), Metrics::new());
        let log = Log::new(metrics.log_lines_dropped.clone());
        Arc::new(Self { options, host, journal: Journal::default(), log, tasks: Tasks::default(), metrics })
    }
}
