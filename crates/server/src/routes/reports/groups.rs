//! Many activities or exception records at once.

use axum::extract::{Request, State};
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{AuditGroup, Grouping, Page, ReportQuery, may};
use serde_json::{Value, json};
use url::form_urlencoded;

use super::{ACTIVITY_FILTERS, EXCEPTION_FILTERS, ExceptionChange, set_filter};
use crate::access::Allowed;
use crate::extract::filtered;
use crate::json;
use crate::problem::Reply;
use crate::routes::{GET, PATCH, Shared, Table};
use crate::transport::receive_small;

const BY: &str = "by";

pub(super) fn add_to(table: &mut Table) {
    table
        .api(GET, "/crms/activities/groups", activity_groups)
        .is("countActivities", "How many activities share a key or a user")
        .asks(ACTIVITY_FILTERS)
        .asks(&[BY])
        .gives(200, "Groups");
    table
        .api(GET, "/crms/exceptions/groups", exception_groups)
        .is("countExceptions", "How many exception records share a key or a user")
        .asks(EXCEPTION_FILTERS)
        .asks(&[BY])
        .gives(200, "Groups");
    table
        .api(PATCH, "/crms/exceptions", mark_all)
        .is("markExceptions", "Marks all exception records that pass the filters")
        .asks(EXCEPTION_FILTERS)
        .takes("ExceptionChange")
        .gives(200, "Changed");
}

async fn activity_groups(State(app): Shared, Allowed(caller): Allowed<may::ReadActivities>, uri: Uri) -> Reply {
    let (query, grouping) = read_grouping(&uri, ACTIVITY_FILTERS)?;
    Ok(list(app.service.activity_groups(&caller, query, grouping).await?))
}

async fn exception_groups(State(app): Shared, Allowed(caller): Allowed<may::ManageExceptions>, uri: Uri) -> Reply {
    let (query, grouping) = read_grouping(&uri, EXCEPTION_FILTERS)?;
    Ok(list(app.service.exception_groups(&caller, query, grouping).await?))
}

async fn mark_all(State(app): Shared, Allowed(caller): Allowed<may::ManageExceptions>, request: Request) -> Reply {
    let query = unpaged(request.uri(), EXCEPTION_FILTERS, set_filter)?;
    let ExceptionChange { resolved } = receive_small(&app, &caller, request).await?;
    Ok(json::answer(StatusCode::OK, &json!({"changed": app.service.mark_exceptions(&caller, query, resolved).await?})))
}

fn read_grouping(uri: &Uri, filters: &[&str]) -> Result<(ReportQuery, Grouping)> {
    let set = |(query, by): &mut (ReportQuery, Option<String>), name: &str, value| match name {
        BY => {
            *by = Some(value);
            Some(())
        }
        _ => set_filter(query, name, value),
    };
    let (query, by) = unpaged(uri, &[filters, &[BY]].concat(), set)?;
    match by.as_deref() {
        None | Some("key") => Ok((query, Grouping::Key)),
        Some("user") => Ok((query, Grouping::User)),
        Some(_) => Err(Problem::new(ProblemKind::RequestInvalid, "records cannot be grouped by this")
            .with_hint("Use by=key or by=user")),
    }
}

/// Whoever sends `limit` expects it to hold, so it must not be passed over.
fn unpaged<Query: Default>(
    uri: &Uri,
    filters: &[&str],
    set: impl Fn(&mut Query, &str, String) -> Option<()>,
) -> Result<Query> {
    if form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).any(|(name, _)| !filters.contains(&&*name)) {
        return Err(Problem::new(ProblemKind::RequestInvalid, "the query is not valid for this route")
            .with_hint(format!("Use {}", filters.join(", "))));
    }
    filtered::<_, String>(uri, filters, set).map(|(query, _)| query)
}

fn list(groups: Vec<AuditGroup>) -> Response {
    json::list(&Page { items: groups, next: None }, group_json)
}

fn group_json(AuditGroup { name, count, last_at }: &AuditGroup) -> Value {
    json!({"name": name, "count": count, "lastAt": json::timestamp(*last_at)})
}
