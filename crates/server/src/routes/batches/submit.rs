//! `POST /crms/batches`, with a JSON list or with JSON Lines.
//!
//! What is not an item at all refuses the whole request, since it shows a fault in the sender. What is wrong inside an
//! item is that item's problem.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::LOCATION;
use axum::http::{HeaderValue, StatusCode};
use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{BatchItem, BatchOrder, Intake, NewItem, Permit, internal_error, may};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::access::Allowed;
use crate::app::App;
use crate::headers::{has_media_type, idempotency_key};
use crate::json::{self, FirstItems};
use crate::problem::Reply;
use crate::routes::Shared;
use crate::transport::{Lines, receive};
use crate::visit::Visit;

/// JSON Lines has no registered type, and all of these are in use.
pub const LINES_TYPES: [&str; 5] = [
    "application/jsonl",
    "application/x-ndjson",
    "application/ndjson",
    "application/jsonlines",
    "application/x-jsonlines",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct BatchBody<'a> {
    template: String,
    scope: Option<String>,
    revision: Option<i64>,
    format: Option<String>,
    mode: Option<String>,
    language: Option<String>,
    time_zone: Option<String>,
    allow_clipped: Option<bool>,
    #[serde(borrow)]
    items: &'a RawValue,
}

/// What a request's head says of its batch.
pub(super) struct Head {
    key: Option<String>,
    visit: Arc<Visit>,
}

impl Head {
    pub fn of(request: &Request) -> Result<Self> {
        Ok(Self { key: idempotency_key(request.headers()), visit: Visit::of(request.extensions())?.clone() })
    }

    pub async fn open(self, app: &App, caller: &Permit<may::Render>, order: BatchOrder) -> Result<Intake> {
        self.visit.note_template(&order.template);
        app.service.receive_batch(caller, order, self.key, self.visit.origin()).await
    }
}

pub async fn items(State(app): Shared, Allowed(caller): Allowed<may::Render>, request: Request) -> Reply {
    let is_lines = has_media_type(request.headers(), &LINES_TYPES);
    let intake =
        if is_lines { from_lines(&app, &caller, request).await? } else { from_list(&app, &caller, request).await? };
    let batch = intake.finish().await?;
    accepted(&batch.id, &batch)
}

pub(super) fn accepted(id: &str, answer: &impl Serialize) -> Reply {
    let mut response = json::answer(StatusCode::ACCEPTED, answer);
    let location = HeaderValue::try_from(format!("/crms/batches/{id}")).map_err(internal_error)?;
    response.headers_mut().insert(LOCATION, location);
    Ok(response)
}

async fn from_list(app: &App, caller: &Permit<may::Render>, request: Request) -> Result<Intake> {
    if request.uri().query().is_some_and(|query| !query.is_empty()) {
        return Err(Problem::new(ProblemKind::RequestInvalid, "a batch in JSON takes no query")
            .with_hint("Put these fields into the body, or send JSON Lines with Content-Type: application/jsonl"));
    }
    let (head, max_items) = (Head::of(&request)?, app.service.batch_limits().max_items);
    let received = receive(app, caller, request, app.request_max_bytes(), move |body| read_list(body, max_items)).await;
    let ((order, items), _reservation) = received.map_err(|problem| match problem.kind {
        ProblemKind::RequestTooLarge => problem.with_hint("Send the items as JSON Lines, which may be of any length"),
        _ => problem,
    })?;
    let mut intake = head.open(app, caller, order).await?;
    intake.add(items).await?;
    Ok(intake)
}

async fn from_lines(app: &App, caller: &Permit<may::Render>, request: Request) -> Result<Intake> {
    let order = read_query(request.uri().query().unwrap_or_default())?;
    let mut intake = Head::of(&request)?.open(app, caller, order).await?;
    let (mut lines, mut lines_before) = (Lines::new(app, caller, request)?, 0);
    while let Some(piece) = lines.next().await? {
        let items;
        (items, lines_before) =
            app.service.crunch(caller, piece.len(), move || read_lines(&piece, lines_before)).await?;
        intake.add(items).await?;
    }
    Ok(intake)
}

pub(super) fn read_query(query: &str) -> Result<BatchOrder> {
    serde_urlencoded::from_str(query).map_err(|error| {
        Problem::new(ProblemKind::RequestInvalid, format!("the query is not valid: {:.400}", error.to_string()))
            .with_hint("Name the template and what else the items share, as in ?template=invoice&mode=FINAL")
    })
}

fn read_list(body: &Bytes, max_items: usize) -> Result<(BatchOrder, Vec<NewItem>)> {
    let BatchBody { template, scope, revision, format, mode, language, time_zone, allow_clipped, items } =
        json::parse(body)?;
    let texts = serde_json::Deserializer::from_str(items.get()).deserialize_seq(FirstItems::allowing(max_items));
    let texts = texts.map_err(|_| {
        Problem::new(ProblemKind::RequestInvalid, "items is not a list")
            .with_hint(r#"Write "items": [{"payload": {}}]"#)
    })?;
    let read = |(text, number): (&RawValue, usize)| read_item(body.slice_ref(text.get().as_bytes()), "item", number);
    let items = texts.into_iter().zip(1..).map(read).collect::<Result<_>>()?;
    Ok((BatchOrder { template, scope, revision, format, mode, language, time_zone, allow_clipped }, items))
}

/// Gives the items of whole lines, and the number of lines up to their end. Empty lines are passed over.
fn read_lines(piece: &Bytes, mut number: usize) -> Result<(Vec<NewItem>, usize)> {
    let mut items = Vec::new();
    for line in piece.split_inclusive(|&byte| byte == b'\n') {
        number += 1;
        // Files that were joined have a byte order mark at the start of each.
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        if !text.is_empty() {
            items.push(NewItem { row: Some(number as i64), ..read_item(piece.slice_ref(text), "line", number)? });
        }
    }
    Ok((items, number))
}

fn read_item(content: Bytes, place: &str, number: usize) -> Result<NewItem> {
    let item: BatchItem = json::parse(&content).map_err(|mut problem| {
        // The parser has seen this one item alone.
        let detail = problem.detail.replace("the body is", "it is").replace(" at line 1 column", " at column");
        problem.detail = format!("{place} {number}: {detail}");
        problem.with_hint(r#"Write each item as one object in UTF-8, such as {"payload": {"name": "Ann"}}"#)
    })?;
    Ok(NewItem { row: None, reference: item.reference(), content })
}
