//! Batches: the ways to `submit` one, also from a `file`, its progress and steering, and the `download` of its result.

mod download;
mod file;
mod submit;

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::IntoResponse;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{Batch, ItemReport, ItemState, may};
use serde_json::{Value, json};

use crate::access::Allowed;
use crate::extract::{Listing, Segments, filtered};
use crate::json;
use crate::problem::{ProblemJson, Reply};
use crate::routes::{DELETE, GET, POST, Shared, Table};

const ITEM_FILTERS: &[&str] = &["state"];

pub(super) fn add_to(table: &mut Table) {
    let any = || json!({});
    table.api(GET, "/crms/batches", list).is("listBatches", "The batches, the newest first").lists("Batch", &[]);
    table
        .api(POST, "/crms/batches", submit::items)
        .is("startBatch", "Starts a batch; with JSON Lines as the body, the other fields go into the query")
        .takes("BatchOrder")
        .takes_file(submit::LINES_TYPES[0])
        .gives(202, "Batch");
    table
        .api(POST, "/crms/batches/from-file", file::submit)
        .is("startBatchFromFile", "Starts a batch from a body that is a CSV, XLSX or JSON Lines file of payloads")
        .asks(file::PARAMETERS)
        .takes_file("application/octet-stream")
        .gives(202, "Batch");
    let path = "/crms/batches/{id}";
    table.api(GET, path, describe).is("batch", "A batch and its progress").gives(200, "Batch");
    let path = "/crms/batches/{id}/items";
    table.api(GET, path, items).is("listBatchItems", "What became of its items").lists("BatchItemState", ITEM_FILTERS);
    let path = "/crms/batches/{id}/cancel";
    table.api(POST, path, cancel).is("cancelBatch", "Stops it").gives(200, "Batch");
    let path = "/crms/batches/{id}/retry";
    table.api(POST, path, retry).is("retryBatch", "Runs its items that are not done again").gives(202, "Batch");
    let path = "/crms/batches/{id}/result";
    table.api(GET, path, download::files).is("batchResult", "Its documents").gives_content(200, download::ZIP, any());
    table.api(DELETE, path, delete_result).is("deleteBatchResult", "Lets it expire now").gives_nothing();
    table
        .api(GET, "/crms/batches/{id}/volumes", download::volumes)
        .is("batchVolumes", "Its previews, joined into volumes for printing")
        .asks(&["duplex"])
        .gives_content(200, download::ZIP, any());
}

async fn list(State(app): Shared, Allowed(caller): Allowed<may::Render>, Listing(paging): Listing<String>) -> Reply {
    Ok(json::list(&app.service.batches(&caller, &paging).await?, Batch::clone))
}

async fn describe(State(app): Shared, Allowed(caller): Allowed<may::Render>, Segments(id): Segments<String>) -> Reply {
    Ok(json::answer(StatusCode::OK, &app.service.batch(&caller, &id).await?))
}

async fn items(
    State(app): Shared,
    Allowed(caller): Allowed<may::Render>,
    Segments(id): Segments<String>,
    uri: Uri,
) -> Reply {
    let (name, paging) = filtered(&uri, ITEM_FILTERS, |name: &mut Option<String>, _, value| {
        *name = Some(value);
        Some(())
    })?;
    let state = name.as_deref().map(state_named).transpose()?;
    Ok(json::list(&app.service.batch_items(&caller, &id, state, &paging).await?, present))
}

fn state_named(name: &str) -> Result<ItemState> {
    ItemState::ALL.into_iter().find(|state| state.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        Problem::new(ProblemKind::RequestInvalid, "an item has no such state").with_hint("Use pending, done or failed")
    })
}

fn present(ItemReport { number, state, row, reference, document, problem }: &ItemReport) -> Value {
    let mut item =
        json!({"number": number, "state": state, "row": row, "reference": reference, "documentId": document});
    if let Some((problem, id)) = problem {
        item["problem"] = json!(ProblemJson::new(problem, *id));
    }
    item
}

async fn cancel(State(app): Shared, Allowed(caller): Allowed<may::Render>, Segments(id): Segments<String>) -> Reply {
    Ok(json::answer(StatusCode::OK, &app.service.cancel_batch(&caller, &id).await?))
}

async fn retry(State(app): Shared, Allowed(caller): Allowed<may::Render>, Segments(id): Segments<String>) -> Reply {
    Ok(json::answer(StatusCode::ACCEPTED, &app.service.retry_batch(&caller, &id).await?))
}

async fn delete_result(
    State(app): Shared,
    Allowed(caller): Allowed<may::Render>,
    Segments(id): Segments<String>,
) -> Reply {
    app.service.delete_batch_result(&caller, &id).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
