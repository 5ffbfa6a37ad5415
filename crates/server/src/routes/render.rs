//! `POST /crms/render`.

use axum::extract::{Request, State};
use axum::http::header::LOCATION;
use axum::http::{HeaderName, HeaderValue};
use bytes::Bytes;
use crms_base::{Position, Result, Warning};
use crms_render::Submission;
use crms_service::{Document, Filing, Identifier, Labels, RenderOrder, internal_error, may, not_base64};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use crate::access::Allowed;
use crate::headers::{idempotency_key, prefers_json};
use crate::json::{self, Base64, Capped, FileBody};
use crate::problem::Reply;
use crate::response::sandboxed;
use crate::routes::{POST, Shared, Table};
use crate::transport::receive;
use crate::visit::Visit;

const REVISION: HeaderName = HeaderName::from_static("crms-revision");
const SCOPE: HeaderName = HeaderName::from_static("crms-scope");
const WARNINGS: HeaderName = HeaderName::from_static("crms-warnings");

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct RenderBody<'a> {
    template: String,
    scope: Option<String>,
    revision: Option<i64>,
    format: Option<String>,
    mode: Option<String>,
    language: Option<String>,
    time_zone: Option<String>,
    /// Stays text, so that numbers stay exact and the server never builds a tree of it.
    #[serde(borrow)]
    payload: Option<&'a RawValue>,
    attachments: Option<Capped<FileBody>>,
    allow_clipped: Option<bool>,
    reference: Option<Identifier>,
    labels: Option<Labels>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DocumentJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    scope: &'a str,
    revision: i64,
    format: &'a str,
    content_type: &'a str,
    warnings: Vec<WarningJson<'a>>,
    data: Base64<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<Base64<'a>>,
}

#[derive(Serialize)]
pub(super) struct WarningJson<'a> {
    key: &'a str,
    detail: &'a str,
    #[serde(flatten)]
    position: Option<Position>,
}

impl<'a> WarningJson<'a> {
    pub fn of(Warning { key, detail, position }: &'a Warning) -> Self {
        Self { key, detail, position: *position }
    }
}

pub(super) fn add_to(table: &mut Table) {
    table
        .api(POST, "/crms/render", render)
        .is("render", "Makes a document; its bytes, or JSON if nothing else is accepted")
        .takes("RenderOrder")
        .gives(200, "Document")
        .gives_content(200, "*/*", json!({}));
}

/// Makes a document, and answers with its bytes or, if asked, with JSON that holds them and the warnings.
async fn render(State(app): Shared, Allowed(caller): Allowed<may::Render>, request: Request) -> Reply {
    let (as_json, visit) = (prefers_json(request.headers()), Visit::of(request.extensions())?.clone());
    let idempotency_key = idempotency_key(request.headers());
    let (order, reservation) = receive(&app, &caller, request, app.request_max_bytes(), read_order).await?;
    visit.note_template(&order.template);
    let document =
        app.service.render(&caller, RenderOrder { idempotency_key, origin: visit.origin(), ..order }).await?;
    drop(reservation);

    let (scope, revision, warnings) = (document.scope, document.revision, document.warnings.len());
    let location = document.id.as_ref().map(|id| HeaderValue::try_from(format!("/crms/documents/{id}")));
    let size = document.bytes.len();
    let answer_size = if as_json { size / 3 * 4 } else { size };
    // A refusal would tell the caller that a document which is archived does not exist.
    let reservation = match location {
        Some(_) => app.answers.reserve(&caller.tenant, answer_size).await?,
        None => app.answers.try_reserve(&caller.tenant, answer_size)?,
    };
    let mut response = if as_json {
        let answer = app.service.crunch(&caller, size, move || Ok(to_json(&document))).await?;
        sandboxed(json::MEDIA_TYPE, reservation.attach(answer))
    } else {
        sandboxed(document.format.media_type(), reservation.attach(document.bytes))
    };
    let headers = response.headers_mut();
    headers.extend(location.transpose().map_err(internal_error)?.map(|location| (LOCATION, location)));
    headers.insert(SCOPE, HeaderValue::from_static(scope.name()));
    headers.insert(REVISION, revision.into());
    headers.insert(WARNINGS, warnings.into());
    Ok(response)
}

fn read_order(body: &Bytes) -> Result<RenderOrder> {
    let body: RenderBody = json::parse(body)?;
    let attachments = body.attachments.unwrap_or_default().0.into_iter().enumerate().map(decoded);
    let submission = Submission {
        format: body.format,
        mode: body.mode,
        language: body.language,
        time_zone: body.time_zone,
        payload: body.payload.map(RawValue::get).unwrap_or_default().to_owned(),
        attachments: attachments.collect::<Result<_>>()?,
        allow_clipped: body.allow_clipped.unwrap_or_default(),
    };
    Ok(RenderOrder {
        template: body.template,
        scope: body.scope.as_deref().map(str::parse).transpose()?,
        revision: body.revision,
        submission,
        filing: Filing { reference: body.reference.map(String::from), labels: body.labels.unwrap_or_default() },
        ..RenderOrder::default()
    })
}

fn decoded((index, attachment): (usize, FileBody)) -> Result<(String, Bytes)> {
    let content = attachment.data.0.ok_or_else(|| not_base64(index, &attachment.name))?;
    Ok((attachment.name, content))
}

fn to_json(document: &Document) -> Bytes {
    let warnings = document.warnings.iter();
    let answer = DocumentJson {
        id: document.id.as_deref(),
        scope: document.scope.name(),
        revision: document.revision,
        format: document.format.name(),
        content_type: document.format.media_type(),
        warnings: warnings.map(WarningJson::of).collect(),
        data: Base64(&document.bytes),
        signature: document.signature.as_deref().map(Base64),
    };
    json::encode(&answer, document.bytes.len() / 3 * 4)
}
