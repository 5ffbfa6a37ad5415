//! The archive of FINAL documents, and the tenant's retention.

use axum::extract::{Request, State};
use axum::http::header::CONTENT_DISPOSITION;
use axum::http::{Extensions, HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{ArchivedDocument, DocumentQuery, Origin, internal_error, may};
use serde::{Deserialize, Serialize};

use crate::access::Allowed;
use crate::extract::{Segments, filtered, moment};
use crate::json;
use crate::problem::Reply;
use crate::response::sandboxed;
use crate::routes::{DELETE, GET, PATCH, PUT, Shared, Table};
use crate::transport::receive_small;
use crate::visit::Visit;

const FILTERS: &[&str] = &["template", "reference", "label", "caller", "since", "until"];

const SIGNATURE_TYPE: &str = "application/pkcs7-signature";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct DocumentChange {
    legal_hold: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Retention {
    /// It must be there, even as `null`.
    #[serde(deserialize_with = "Option::deserialize")]
    years: Option<u8>,
}

pub(super) fn add_to(table: &mut Table) {
    let any = || serde_json::json!({});
    table.api(GET, "/crms/documents", search).is("listDocuments", "Searches the archive").lists("Archived", FILTERS);
    let path = "/crms/documents/{id}";
    table.api(GET, path, describe).is("document", "What is known of a document").gives(200, "Archived");
    table.api(PATCH, path, hold).is("holdDocument", "Sets or lifts a legal hold").takes("Hold").gives(200, "Archived");
    table.api(DELETE, path, delete).is("deleteDocument", "Deletes it after its retention").gives_nothing();
    let path = "/crms/documents/{id}/content";
    table.api(GET, path, content).is("documentContent", "Its bytes").gives_content(200, "*/*", any());
    let path = "/crms/documents/{id}/signature";
    table.api(GET, path, signature).is("documentSeal", "Its detached seal").gives_content(200, SIGNATURE_TYPE, any());
    let path = "/crms/documents/{id}/payload";
    table.api(GET, path, payload).is("documentPayload", "Its kept payload").gives_content(200, "*/*", any());
    table.api(DELETE, path, erase_payload).is("erasePayload", "Erases its payload").gives_nothing();
    let path = "/crms/tenants/{name}/retention";
    table.api(GET, path, retention).is("retention", "How long a tenant keeps documents").gives(200, "Retention");
    table.api(PUT, path, set_retention).is("setRetention", "Sets it").takes("Retention").gives(200, "Retention");
}

async fn search(State(app): Shared, Allowed(caller): Allowed<may::ReadDocuments>, uri: Uri) -> Reply {
    let (query, paging) = filtered(&uri, FILTERS, |query: &mut DocumentQuery, name, value| {
        match name {
            "template" => query.template = Some(value),
            "reference" => query.reference = Some(value),
            "label" => query.labels.push(value),
            "caller" => query.caller = Some(value),
            "since" => query.period.since = Some(moment(&value)?),
            "until" => query.period.until = Some(moment(&value)?),
            _ => return None,
        }
        Some(())
    })?;
    Ok(json::list(&app.service.documents(&caller, query, &paging).await?, ArchivedDocument::clone))
}

async fn describe(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadDocuments>,
    Segments(id): Segments<String>,
) -> Reply {
    Ok(json::answer(StatusCode::OK, &app.service.document(&caller, &id).await?))
}

async fn content(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadDocuments>,
    Segments(id): Segments<String>,
) -> Reply {
    let reserve = |size| app.answers.reserve(&caller.tenant, size);
    let (document, reservation) = app.service.document_content(&caller, &id, reserve).await?;
    let name = format!("{}.{}", document.id.unwrap_or_default(), document.format.ending());
    Ok(download(&name, document.format.media_type(), reservation.attach(document.bytes))?)
}

async fn signature(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadDocuments>,
    Segments(id): Segments<String>,
) -> Reply {
    let reserve = |size| app.answers.reserve(&caller.tenant, size);
    let (document, _) = app.service.document_content(&caller, &id, reserve).await?;
    let signature = document.signature.ok_or_else(|| {
        Problem::new(ProblemKind::NotFound, "a PDF has no detached seal: its seal is inside it")
            .with_hint("Check the content itself, with crms verify or a PDF reader")
    })?;
    let name = format!("{}.{}.p7s", document.id.unwrap_or_default(), document.format.ending());
    Ok(download(&name, SIGNATURE_TYPE, signature)?)
}

async fn payload(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageDocuments>,
    Segments(id): Segments<String>,
) -> Reply {
    let payload = app.service.document_payload(&caller, &id).await?;
    Ok(json::encoded(app.answers.try_hold(&caller.tenant, payload.into())?))
}

async fn hold(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageDocuments>,
    Segments(id): Segments<String>,
    request: Request,
) -> Reply {
    let origin = origin(request.extensions())?;
    let DocumentChange { legal_hold } = receive_small(&app, &caller, request).await?;
    Ok(json::answer(StatusCode::OK, &app.service.hold_document(&caller, &id, legal_hold, origin).await?))
}

async fn erase_payload(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageDocuments>,
    Segments(id): Segments<String>,
    extensions: Extensions,
) -> Reply {
    app.service.erase_payload(&caller, &id, origin(&extensions)?).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

async fn delete(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageDocuments>,
    Segments(id): Segments<String>,
    extensions: Extensions,
) -> Reply {
    app.service.delete_document(&caller, &id, origin(&extensions)?).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

async fn retention(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageTenant>,
    Segments(tenant): Segments<String>,
) -> Reply {
    Ok(json::answer(StatusCode::OK, &Retention { years: app.service.retention(&caller, &tenant).await? }))
}

async fn set_retention(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageTenant>,
    Segments(tenant): Segments<String>,
    request: Request,
) -> Reply {
    let retention: Retention = receive_small(&app, &caller, request).await?;
    app.service.set_retention(&caller, &tenant, retention.years).await?;
    Ok(json::answer(StatusCode::OK, &retention))
}

fn origin(extensions: &Extensions) -> Result<Origin> {
    Visit::of(extensions).map(|visit| visit.origin())
}

/// `name` is ours, and needs no quoting.
fn download(name: &str, media_type: &'static str, bytes: Bytes) -> Result<Response> {
    let disposition = HeaderValue::try_from(format!("inline; filename=\"{name}\"")).map_err(internal_error)?;
    let mut response = sandboxed(media_type, bytes);
    response.headers_mut().insert(CONTENT_DISPOSITION, disposition);
    Ok(response)
}
