//! Activities and exception records.

use axum::extract::{Request, State};
use axum::http::{StatusCode, Uri};
use crms_base::Result;
use crms_service::{Paging, Report, ReportQuery, may};
use serde::Deserialize;

use super::Shared;
use crate::access::Allowed;
use crate::extract::{Segments, filtered, moment};
use crate::json;
use crate::problem::Reply;
use crate::transport::{SMALL, receive};

pub const ACTIVITY_FILTERS: &[&str] = &["outcome", "key", "user", "since", "until", "tenant"];
pub const EXCEPTION_FILTERS: &[&str] = &["type", "resolved", "key", "user", "since", "until", "tenant"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExceptionChange {
    pub resolved: bool,
}

/// The activities, the newest first.
pub async fn list_activities(State(app): Shared, Allowed(caller): Allowed<may::ReadActivities>, uri: Uri) -> Reply {
    let (query, paging) = read_query(&uri, ACTIVITY_FILTERS)?;
    Ok(json::list(&app.service.activities(&caller, query, &paging).await?, Report::clone))
}

/// One activity.
pub async fn activity(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadActivities>,
    Segments(id): Segments<String>,
) -> Reply {
    Ok(json::answer(StatusCode::OK, &app.service.activity(&caller, &id).await?))
}

/// The exception records, the newest first.
pub async fn list_exceptions(State(app): Shared, Allowed(caller): Allowed<may::ManageExceptions>, uri: Uri) -> Reply {
    let (query, paging) = read_query(&uri, EXCEPTION_FILTERS)?;
    Ok(json::list(&app.service.exceptions(&caller, query, &paging).await?, Report::clone))
}

/// One exception record.
pub async fn exception(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageExceptions>,
    Segments(id): Segments<String>,
) -> Reply {
    Ok(json::answer(StatusCode::OK, &app.service.exception(&caller, &id).await?))
}

/// Marks an exception record as resolved or unresolved.
pub async fn mark_exception(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageExceptions>,
    Segments(id): Segments<String>,
    request: Request,
) -> Reply {
    let ExceptionChange { resolved } = json::parse(&receive(&app, &caller, request, SMALL).await?.bytes)?;
    Ok(json::answer(StatusCode::OK, &app.service.mark_exception(&caller, &id, resolved).await?))
}

fn read_query(uri: &Uri, filters: &[&str]) -> Result<(ReportQuery, Paging<String>)> {
    filtered(uri, filters, set_filter)
}

pub(super) fn set_filter(query: &mut ReportQuery, name: &str, text: String) -> Option<()> {
    match name {
        "outcome" | "type" => query.class = Some(text),
        "key" => query.key = Some(text),
        "user" => query.user = Some(text),
        "tenant" => query.tenant = Some(text),
        "resolved" => query.resolved = Some(text.parse().ok()?),
        "since" => query.period.since = Some(moment(&text)?),
        "until" => query.period.until = Some(moment(&text)?),
        _ => return None,
    }
    Some(())
}
