//! Activities and exception records.

mod groups;

use axum::extract::{Request, State};
use axum::http::{StatusCode, Uri};
use crms_service::{Report, ReportQuery, may};
use serde::Deserialize;

use crate::access::Allowed;
use crate::extract::{Segments, filtered, moment};
use crate::json;
use crate::problem::Reply;
use crate::routes::{GET, PATCH, Shared, Table};
use crate::transport::receive_small;

const ACTIVITY_FILTERS: &[&str] = &["outcome", "key", "user", "since", "until", "tenant"];
const EXCEPTION_FILTERS: &[&str] = &["type", "resolved", "key", "user", "since", "until", "tenant"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExceptionChange {
    resolved: bool,
}

pub(super) fn add_to(table: &mut Table) {
    table
        .api(GET, "/crms/activities", list_activities)
        .is("listActivities", "The activities, the newest first")
        .lists("Activity", ACTIVITY_FILTERS);
    table.api(GET, "/crms/activities/{id}", activity).is("activity", "One activity").gives(200, "Activity");
    table
        .api(GET, "/crms/exceptions", list_exceptions)
        .is("listExceptions", "The exception records, the newest first")
        .lists("Exception", EXCEPTION_FILTERS);
    let path = "/crms/exceptions/{id}";
    table.api(GET, path, exception).is("exception", "One exception record").gives(200, "Exception");
    table
        .api(PATCH, path, mark_exception)
        .is("markException", "Marks it as resolved or unresolved")
        .takes("ExceptionChange")
        .gives(200, "Exception");
    groups::add_to(table);
}

/// The activities, the newest first.
async fn list_activities(State(app): Shared, Allowed(caller): Allowed<may::ReadActivities>, uri: Uri) -> Reply {
    let (query, paging) = filtered(&uri, ACTIVITY_FILTERS, set_filter)?;
    Ok(json::list(&app.service.activities(&caller, query, &paging).await?, Report::clone))
}

/// One activity.
async fn activity(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadActivities>,
    Segments(id): Segments<String>,
) -> Reply {
    Ok(json::answer(StatusCode::OK, &app.service.activity(&caller, &id).await?))
}

/// The exception records, the newest first.
async fn list_exceptions(State(app): Shared, Allowed(caller): Allowed<may::ManageExceptions>, uri: Uri) -> Reply {
    let (query, paging) = filtered(&uri, EXCEPTION_FILTERS, set_filter)?;
    Ok(json::list(&app.service.exceptions(&caller, query, &paging).await?, Report::clone))
}

/// One exception record.
async fn exception(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageExceptions>,
    Segments(id): Segments<String>,
) -> Reply {
    Ok(json::answer(StatusCode::OK, &app.service.exception(&caller, &id).await?))
}

/// Marks an exception record as resolved or unresolved.
async fn mark_exception(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageExceptions>,
    Segments(id): Segments<String>,
    request: Request,
) -> Reply {
    let ExceptionChange { resolved } = receive_small(&app, &caller, request).await?;
    Ok(json::answer(StatusCode::OK, &app.service.mark_exception(&caller, &id, resolved).await?))
}

fn set_filter(query: &mut ReportQuery, name: &str, text: String) -> Option<()> {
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
