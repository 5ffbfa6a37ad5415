//! A batch's result as a ZIP archive, made while it is sent.

use std::iter::once;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_DISPOSITION;
use axum::http::{HeaderValue, StatusCode, Uri};
use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_office::ZipStream;
use crms_service::{Delivery, Permit, ResultFile, Results, internal_error, may};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;

use crate::access::Allowed;
use crate::app::App;
use crate::extract::Segments;
use crate::problem::Reply;
use crate::response::respond;
use crate::routes::Shared;

pub(super) const ZIP: &str = "application/zip";

/// About what a download of single files holds at a time.
const FILES_MEMORY: usize = 8 << 20;

type Pieces = Box<dyn Iterator<Item = Bytes> + Send>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VolumesQuery {
    #[serde(default)]
    duplex: bool,
}

pub async fn files(State(app): Shared, Allowed(caller): Allowed<may::Render>, Segments(id): Segments<String>) -> Reply {
    download(&app, &caller, &id, Delivery::Files, FILES_MEMORY).await
}

pub async fn volumes(
    State(app): Shared,
    Allowed(caller): Allowed<may::Render>,
    Segments(id): Segments<String>,
    uri: Uri,
) -> Reply {
    let VolumesQuery { duplex } = serde_urlencoded::from_str(uri.query().unwrap_or_default()).map_err(|_| {
        Problem::new(ProblemKind::RequestInvalid, "the query is not valid for volumes")
            .with_hint("Use duplex=true to start each letter on a new sheet, or no query")
    })?;
    // A volume, and the letters that it is made of.
    let memory = app.service.pool_options().limits.max_output.saturating_mul(3);
    download(&app, &caller, &id, Delivery::Volumes { duplex }, memory).await
}

async fn download(app: &Arc<App>, caller: &Permit<may::Render>, id: &str, delivery: Delivery, memory: usize) -> Reply {
    let mut results = app.service.batch_results(caller, id, delivery).await?;
    let reservation = app.answers.try_reserve(&caller.tenant, memory)?;
    let name = format!("attachment; filename=\"batch-{}.zip\"", results.batch_id());
    // Before the answer begins, which could no longer carry a problem.
    let mut zip = ZipStream::default();
    let first = entries(&mut zip, results.next().await?)?;
    let rest = stream::try_unfold(Some((results, zip, reservation)), async |state| {
        let Some((mut results, zip, reservation)) = state else { return Ok(None) };
        let (pieces, zip) = next_pieces(&mut results, zip).await.inspect_err(|problem| results.record(problem))?;
        Ok::<_, Problem>(Some((stream::iter(pieces.map(Ok::<_, Problem>)), zip.map(|zip| (results, zip, reservation)))))
    });
    let mut response = respond(StatusCode::OK, ZIP, Bytes::new());
    // An error ends the connection before the last chunk, so that no client takes a part for the whole.
    *response.body_mut() = Body::from_stream(stream::iter(first.map(Ok)).chain(rest.try_flatten()));
    response.headers_mut().insert(CONTENT_DISPOSITION, HeaderValue::try_from(name).map_err(internal_error)?);
    Ok(response)
}

/// Gives the archive back unless these pieces end it.
async fn next_pieces(results: &mut Results, mut zip: ZipStream) -> Result<(Pieces, Option<ZipStream>)> {
    let files = results.next().await?;
    if files.is_empty() {
        return Ok((Box::new(zip.finish().map(Bytes::from)), None));
    }
    Ok((entries(&mut zip, files)?, Some(zip)))
}

fn entries(zip: &mut ZipStream, files: Vec<ResultFile>) -> Result<Pieces> {
    let entry = |ResultFile { name, bytes }| Ok(once(zip.header(&name, &bytes)?.into()).chain(once(bytes)));
    Ok(Box::new(files.into_iter().map(entry).collect::<Result<Vec<_>>>()?.into_iter().flatten()))
}
