//! Templates and their revisions, with their `history` and `previews`. Each route's query is `scoped`.

mod history;
mod previews;
mod scoped;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use crms_render::Revision;
use crms_service::{RevisionEntry, Scope, TemplateEntry, may};
use serde::Deserialize;
use serde_json::{Value, json};

use self::scoped::Scoped;
use crate::access::Allowed;
use crate::extract::Segments;
use crate::json;
use crate::json::revision::{RevisionJson, files_json, read_new_revision};
use crate::problem::Reply;
use crate::routes::{DELETE, GET, POST, Shared, Table};
use crate::transport::{SMALL, receive};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct RollBackBody {
    from: Option<i64>,
}

pub(super) fn add_to(table: &mut Table) {
    let scope = &["scope"];
    table.api(GET, "/crms/templates", list).is("listTemplates", "The templates").lists("Template", scope);
    let path = "/crms/templates/{name}";
    table.api(GET, path, read).is("readTemplate", "One template").asks(scope).gives(200, "Template");
    table
        .api(POST, &format!("{path}/rollback"), roll_back)
        .is("rollBack", "Goes back to the revision that was published before")
        .asks(scope)
        .takes("RollBack")
        .gives(200, "RevisionState");
    table
        .api(DELETE, &format!("{path}/published"), withdraw)
        .is("withdraw", "Leaves a template without a published revision")
        .asks(scope)
        .gives_nothing();
    let path = "/crms/templates/{name}/revisions";
    table.api(GET, path, list_revisions).is("listRevisions", "A template's revisions").lists("RevisionEntry", scope);
    table
        .api(POST, path, add_revision)
        .is("addRevision", "Adds a revision, and the template if it is new")
        .asks(scope)
        .takes("Revision")
        .gives(201, "RevisionState");
    let path = "/crms/templates/{name}/revisions/{number}";
    table.api(GET, path, read_revision).is("readRevision", "All of one revision").asks(scope).gives(200, "Revision");
    table
        .api(POST, &format!("{path}/publish"), publish)
        .is("publish", "Makes a revision the one that renders use")
        .asks(scope)
        .gives(200, "RevisionState");
    history::add_to(table);
    previews::add_to(table);
}

/// The templates that the caller sees, by name.
async fn list(State(app): Shared, Allowed(caller): Allowed<may::ReadTemplates>, query: Scoped) -> Reply {
    let (scope, paging) = query.with_paging()?;
    Ok(json::list(&app.service.templates(&caller, scope, &paging).await?, template_json))
}

/// One template.
async fn read(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments(template): Segments<String>,
    query: Scoped,
) -> Reply {
    let entry = app.service.template(&caller, &template, query.alone()?).await?;
    Ok(json::answer(StatusCode::OK, &template_json(&entry)))
}

/// A template's revisions, the newest first.
async fn list_revisions(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments(template): Segments<String>,
    query: Scoped,
) -> Reply {
    let (scope, paging) = query.with_paging()?;
    Ok(json::list(&app.service.revisions(&caller, &template, scope, &paging).await?, entry_json))
}

/// Adds a revision, and the template if it is new.
async fn add_revision(
    State(app): Shared,
    Allowed(caller): Allowed<may::WriteTemplates>,
    Segments(template): Segments<String>,
    query: Scoped,
    request: Request,
) -> Reply {
    let (revisions, scope) = (format!("/crms/templates/{template}/revisions"), query.alone()?);
    let read = move |body: &Bytes| read_new_revision(template, scope, body);
    let (new, _reservation) = receive(&app, &caller, request, app.request_max_bytes(), read).await?;
    let (scope, published) = (new.scope, new.publish);
    let number = app.service.add_revision(&caller, new).await?;
    let location = format!("{revisions}/{number}?scope={scope}");
    Ok(([(LOCATION, location)], state(StatusCode::CREATED, scope, number, published)).into_response())
}

/// All of one revision.
async fn read_revision(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments((template, number)): Segments<(String, i64)>,
    query: Scoped,
) -> Reply {
    let (shared, tenant) = (Arc::clone(&app), Arc::clone(&caller.tenant));
    let present = move |revision: Revision| {
        let answer = json::encode(&RevisionJson::new(&revision, files_json)?, 0);
        shared.answers.try_hold(&tenant, answer)
    };
    let answer = app.service.read_revision(&caller, &template, query.alone()?, number, present).await?;
    Ok(json::encoded(answer))
}

/// Makes a revision the one that renders use.
async fn publish(
    State(app): Shared,
    Allowed(caller): Allowed<may::WriteTemplates>,
    Segments((template, number)): Segments<(String, i64)>,
    query: Scoped,
) -> Reply {
    let scope = app.service.publish(&caller, &template, query.alone()?, number).await?;
    Ok(state(StatusCode::OK, scope, number, true))
}

/// Goes back to the revision that was published before. The body may be empty.
async fn roll_back(
    State(app): Shared,
    Allowed(caller): Allowed<may::WriteTemplates>,
    Segments(template): Segments<String>,
    query: Scoped,
    request: Request,
) -> Reply {
    let read = |body: &Bytes| if body.is_empty() { Ok(RollBackBody::default()) } else { json::parse(body) };
    let (RollBackBody { from }, _) = receive(&app, &caller, request, SMALL, read).await?;
    let (scope, number) = app.service.roll_back(&caller, &template, query.alone()?, from).await?;
    Ok(state(StatusCode::OK, scope, number, true))
}

/// Leaves a template without a published revision.
async fn withdraw(
    State(app): Shared,
    Allowed(caller): Allowed<may::WriteTemplates>,
    Segments(template): Segments<String>,
    query: Scoped,
) -> Reply {
    app.service.withdraw(&caller, &template, query.alone()?).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

fn state(status: StatusCode, scope: Scope, number: i64, published: bool) -> Response {
    json::answer(status, &json!({"revision": number, "scope": scope.name(), "published": published}))
}

fn template_json(entry: &TemplateEntry) -> Value {
    json!({
        "name": entry.name,
        "scope": entry.scope.name(),
        "kind": entry.kind,
        "latest": entry.latest,
        "published": entry.published,
        "updatedAt": json::timestamp(entry.updated_at),
    })
}

fn entry_json(RevisionEntry { number, published, provenance }: &RevisionEntry) -> Value {
    json!({
        "revision": number,
        "author": provenance.author,
        "note": provenance.note,
        "createdAt": json::timestamp(provenance.created_at),
        "published": published,
        "publishedAt": provenance.published_at.map(json::timestamp),
        "importedBy": provenance.imported_by,
    })
}
