//! Comparing, exporting and importing a template's revisions.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_DISPOSITION;
use axum::response::IntoResponse;
use crms_service::{Comparison, FileChange, Imported, may};
use serde::Deserialize;
use serde_json::{Value, json};

use super::scoped::Scoped;
use crate::access::Allowed;
use crate::extract::Segments;
use crate::json::{self, export};
use crate::problem::Reply;
use crate::routes::{GET, POST, Shared, Table};
use crate::transport::receive;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ImportQuery {
    publish: Option<bool>,
}

pub(super) fn add_to(table: &mut Table) {
    let path = "/crms/templates/{name}";
    table
        .api(GET, &format!("{path}/compare"), compare)
        .is("compareRevisions", "What changed between two revisions")
        .asks(&["scope", "from", "to"])
        .gives(200, "Comparison");
    table
        .api(GET, &format!("{path}/export"), export)
        .is("exportTemplate", "A template's revisions as one file")
        .asks(&["scope", "from", "to"])
        .gives(200, "Export");
    table
        .api(POST, &format!("{path}/import"), import)
        .is("importTemplate", "Adds the revisions of such a file that the template lacks")
        .asks(&["scope", "publish"])
        .takes("Export")
        .gives(200, "Import");
}

/// What changed between two revisions.
async fn compare(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments(template): Segments<String>,
    query: Scoped,
) -> Reply {
    let (scope, ends) = query.with_ends()?;
    let Comparison { scope, from, to, changes } = app.service.compare(&caller, &template, scope, ends).await?;
    let size = changes.iter().filter_map(|change| change.diff.as_ref()).map(String::len).sum();
    let encode = move || {
        let changes: Vec<_> = changes.into_iter().map(change_json).collect();
        Ok(json::encode(&json!({"scope": scope.name(), "from": from, "to": to, "changes": changes}), size))
    };
    let answer = app.service.crunch(&caller, size, encode).await?;
    Ok(json::encoded(app.answers.try_hold(&caller.tenant, answer)?))
}

/// A template's revisions as one file.
async fn export(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments(template): Segments<String>,
    query: Scoped,
) -> Reply {
    let ((scope, ends), max_bytes) = (query.with_ends()?, app.request_max_bytes());
    let (shared, tenant, name) = (Arc::clone(&app), Arc::clone(&caller.tenant), template.clone());
    let present = move |history| {
        let file = export::write(&name, &history, max_bytes)?;
        shared.answers.try_hold(&tenant, file)
    };
    let file = app.service.export(&caller, &template, scope, ends, max_bytes, present).await?;
    // The template exists, so its name needs no escaping.
    let disposition = format!("attachment; filename=\"{template}.crms.json\"");
    Ok(([(CONTENT_DISPOSITION, disposition)], json::encoded(file)).into_response())
}

/// Adds the revisions of such a file that the template lacks.
async fn import(
    State(app): Shared,
    Allowed(caller): Allowed<may::WriteTemplates>,
    Segments(template): Segments<String>,
    query: Scoped,
    request: Request,
) -> Reply {
    let (scope, ImportQuery { publish }) = query.with("Use scope, and publish as true or false")?;
    let (scope, max_bytes) = (scope.unwrap_or_default(), app.request_max_bytes());
    let (history, _reservation) = receive(&app, &caller, request, max_bytes, |body| export::read(body)).await?;
    let Imported { added, latest, published } =
        app.service.import(&caller, &template, scope, history, publish, max_bytes).await?;
    let answer = json!({"scope": scope.name(), "added": added, "latest": latest, "published": published});
    Ok(json::answer(StatusCode::OK, &answer))
}

fn change_json(FileChange { path, old_size, new_size, diff }: FileChange) -> Value {
    let change = match (old_size, new_size) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    };
    json!({"path": path, "change": change, "oldSize": old_size, "newSize": new_size, "diff": diff})
}
