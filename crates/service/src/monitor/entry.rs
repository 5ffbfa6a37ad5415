//! What activities and exception records say, and what they leave out.

use std::time::Duration;

use crms_base::{Position, Problem, ProblemKind};
use crms_store::AuditRecord;
use serde::Serialize;
use uuid::Uuid;

use super::class::{outcome_of, type_of};
use super::{ALL_TENANTS, Activity, Ending, NO_TENANT, RequestFacts};
use crate::unexpected::TRACE_HEADING;
use crate::{Permissions, hint_of, timestamp};

const COMPONENT: &str = "crms";

const MAX_TEXT: usize = 2000;
const MAX_TRACE: usize = 16 << 10;

/// The fields of an activity that only the operator reads.
pub(super) const OPERATORS_FIELDS: [&str; 2] = ["origin", "stackTrace"];

/// What both kinds of entry say.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Context<'a> {
    timestamp: String,
    #[serde(flatten)]
    request: Option<&'a RequestFacts<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<&'a str>,
    status: Option<u16>,
    tenant: Option<&'a str>,
    user: Option<&'a str>,
    session_id: Option<&'a str>,
    key_id: Option<&'a str>,
    component: &'a str,
    host: &'a str,
    #[serde(skip)]
    permissions: Permissions,
    #[serde(skip)]
    shelf: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ActivityEntry<'a> {
    #[serde(flatten)]
    context: &'a Context<'a>,
    outcome: &'a str,
    duration_ms: f64,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Failure<'a> {
    key: String,
    exception_id: String,
    origin: Option<&'a str>,
    stack_trace: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ExceptionEntry<'a> {
    #[serde(flatten)]
    context: &'a Context<'a>,
    activity_id: String,
    permissions: Vec<&'a str>,
    r#type: &'a str,
    key: String,
    message: &'a str,
    details: &'a str,
    hint: &'a str,
}

impl<'a> Ending<'a> {
    /// The tenant whose admins read the records.
    pub(super) fn shelf(&self) -> &'a str {
        let may_name_tenants = self.request.as_ref().is_some_and(|(facts, _)| facts.may_name_tenants);
        match self.caller {
            None => NO_TENANT,
            Some(caller) if may_name_tenants && caller.is_operator() => ALL_TENANTS,
            Some(caller) => &caller.tenant,
        }
    }
}

impl<'a> Context<'a> {
    pub fn new(activity: &Activity, ending: &'a Ending<'a>, host: &'a str) -> Self {
        let caller = ending.caller;
        Self {
            timestamp: timestamp(activity.opened_at),
            request: ending.request.as_ref().map(|(facts, _)| facts),
            task: ending.task,
            status: ending.request.as_ref().map(|&(_, status)| status),
            tenant: caller.map(|caller| &*caller.tenant),
            user: caller.map(|caller| &*caller.user),
            session_id: caller.and_then(|caller| caller.session_id.as_deref()),
            key_id: caller.and_then(|caller| caller.key_id.as_deref()),
            component: COMPONENT,
            shelf: ending.shelf(),
            host,
            permissions: caller.map(|caller| caller.permissions).unwrap_or_default(),
        }
    }

    fn record(&self, id: Uuid, class: &str, kind: Option<ProblemKind>, entry: &impl Serialize) -> AuditRecord {
        let mut json = Vec::with_capacity(512);
        // Writing to memory fails only for a map whose keys are not text, and no entry has one.
        drop(serde_json::to_writer(&mut json, entry));
        AuditRecord {
            id: id.to_string(),
            tenant: self.shelf.to_owned(),
            class: class.to_owned(),
            user: self.user.unwrap_or_default().to_owned(),
            problem_key: kind.map(ProblemKind::key).unwrap_or_default().to_owned(),
            resolved: false,
            entry: String::from_utf8(json).unwrap_or_default(),
        }
    }
}

pub(super) fn activity_record(
    context: &Context<'_>,
    activity: &Activity,
    ending: &Ending<'_>,
    duration: Duration,
) -> AuditRecord {
    let kind = ending.problem.map(|(problem, _)| problem.kind);
    let failure = ending.problem.map(|(problem, id)| {
        let mut cause = problem.cause.iter().flat_map(|cause| cause.splitn(2, TRACE_HEADING));
        let mut part = || cause.next().map(|part| cut(part, MAX_TRACE));
        Failure { key: problem.key(), exception_id: id.to_string(), origin: part(), stack_trace: part() }
    });
    let (outcome, duration_ms) = (outcome_of(kind), duration.as_micros() as f64 / 1000.0);
    context.record(activity.id, outcome, kind, &ActivityEntry { context, outcome, duration_ms, failure })
}

pub(super) fn exception_record(context: &Context<'_>, activity: &Activity, problem: &Problem, id: Uuid) -> AuditRecord {
    let (details, hint) = if may_quote_payload(problem.kind) {
        (places(problem), without_quotation(hint_of(problem)))
    } else {
        (problem.detail.clone(), hint_of(problem).to_owned())
    };
    let entry = ExceptionEntry {
        context,
        activity_id: activity.id.to_string(),
        permissions: context.permissions.names().collect(),
        r#type: type_of(problem.kind),
        key: problem.key(),
        message: problem.kind.title(),
        details: cut(&details, MAX_TEXT),
        hint: cut(&hint, MAX_TEXT),
    };
    context.record(id, entry.r#type, Some(problem.kind), &entry)
}

/// A refusal of content quotes it, to help its sender. A new kind counts as one of those until it is named here.
fn may_quote_payload(kind: ProblemKind) -> bool {
    use ProblemKind::*;
    let never_quotes = matches!(
        kind,
        TemplateSyntaxError | FormatUnsupported | ModeUnsupported | RenderOutputTooLarge | RenderMemoryExceeded
    );
    matches!(kind.status(), 400 | 422) && !never_quotes
}

/// Where the fault lies, without the values there.
fn places(problem: &Problem) -> String {
    let source = problem.position.map(|Position { line, column }| {
        format!("line {line}, column {column}: {}", problem.source_line.as_deref().unwrap_or_default().trim())
    });
    let violations = problem.violations.iter().map(|violation| format!("{} at \"{}\"", violation.key, violation.path));
    let places: Vec<String> = source.into_iter().chain(violations).collect();
    if places.is_empty() {
        "only the caller was told, since it may quote the payload".into()
    } else {
        places.join("\n")
    }
}

fn without_quotation(text: &str) -> String {
    match text.find('"').zip(text.rfind('"')) {
        Some((first, last)) if last > first + 1 => format!("{}…{}", &text[..=first], &text[last..]),
        _ => text.to_owned(),
    }
}

fn cut(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
