//! One request or background task, from its start to its records.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Instant, SystemTime};

use crms_base::Problem;
use serde::Serialize;
use uuid::Uuid;

use super::Monitor;
use super::class::{CLIENT, type_of};
use super::entry::{Context, activity_record, exception_record};
use crate::Caller;

/// Something that is under way.
pub struct Activity {
    /// The id of its record.
    pub id: Uuid,
    pub(super) opened_at: SystemTime,
    pub(super) opened: Instant,
}

/// What is recorded of a request. It must be short, and hold no credentials.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct RequestFacts<'a> {
    pub request_id: &'a str,
    pub method: &'a str,
    pub path: &'a str,
    pub parameters: BTreeMap<String, String>,
    pub client_address: IpAddr,
    pub user_agent: Option<&'a str>,
    /// If the operator sends it, it may name other tenants, of which the admins of its home must learn nothing.
    #[serde(skip)]
    pub may_name_tenants: bool,
}

/// How an activity went.
#[derive(Default)]
pub struct Ending<'a> {
    /// The request and the status of its answer.
    pub request: Option<(RequestFacts<'a>, u16)>,
    /// The name of the background task.
    pub task: Option<&'a str>,
    /// For whom it was done, if that became known.
    pub caller: Option<&'a Caller>,
    /// What ended it, and the id for that exception record.
    pub problem: Option<(&'a Problem, Uuid)>,
}

impl Activity {
    /// Starts the clock.
    pub fn open() -> Self {
        Self { id: Uuid::now_v7(), opened_at: SystemTime::now(), opened: Instant::now() }
    }
}

impl Monitor {
    /// Counts, logs and records an activity. It never waits for the database.
    pub fn finalise(&self, activity: &Activity, ending: &Ending<'_>) {
        let duration = activity.opened.elapsed();
        if let Some((_, status)) = ending.request {
            self.metrics.request(status, duration);
        }
        if let Some((problem, id)) = ending.problem {
            self.metrics.problem(problem.kind);
            self.log.problem(problem, id, ending);
            if type_of(problem.kind) == CLIENT && !self.admits_refusal(ending.shelf().into()) {
                // The activity and the exception record.
                self.metrics.audit_records_lost.inc_by(2);
                return;
            }
        }
        let context = Context::new(activity, ending, &self.host);
        self.enter(activity_record(&context, activity, ending, duration));
        if let Some((problem, id)) = ending.problem {
            self.enter(exception_record(&context, activity, problem, id));
        }
    }
}
