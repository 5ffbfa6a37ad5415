//! Reading a request's body, within its limit of size, the allowance and the client's pace.

use std::mem::MaybeUninit;
use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{Caller, internal_error};
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use tokio::task::spawn_blocking;
use tokio::time::timeout_at;

use super::allowance::{Allowance, Reservation, SMALL};
use super::pace::Pace;
use crate::app::App;
use crate::headers::has_media_type;
use crate::json;

const MAX_FORM: usize = 16 << 10;

/// Up to this size, the allocator mostly has memory that was used before.
const FAULT_IN_ABOVE: usize = 8 << 20;
const PAGE: usize = 4096;

/// A whole body.
struct Received {
    bytes: Vec<u8>,
    reservation: Reservation,
}

/// Reads a JSON body of at most `limit` bytes, and has `read` make something of it without holding up other requests.
/// The reservation is to be kept as long as that.
pub(crate) async fn receive<T: Send + 'static>(
    app: &App,
    caller: &Caller,
    request: Request,
    limit: usize,
    read: impl FnOnce(&Bytes) -> Result<T> + Send + 'static,
) -> Result<(T, Reservation)> {
    let Received { bytes, reservation } =
        receive_checked(app, &caller.tenant, request, limit, check_media_type).await?;
    Ok((app.service.crunch(caller, bytes.len(), move || read(&bytes.into())).await?, reservation))
}

/// Reads a JSON body that holds no files.
pub(crate) async fn receive_small<T: DeserializeOwned>(app: &App, caller: &Caller, request: Request) -> Result<T> {
    json::parse(&receive_checked(app, &caller.tenant, request, SMALL, check_media_type).await?.bytes)
}

/// Reads a file of any type, of at most `limit` bytes.
pub(crate) async fn receive_file(
    app: &App,
    caller: &Caller,
    request: Request,
    limit: usize,
) -> Result<(Bytes, Reservation)> {
    let Received { bytes, reservation } = receive_checked(app, &caller.tenant, request, limit, check_bare_file).await?;
    Ok((bytes.into(), reservation))
}

/// Reads a form's body. It is small, so strangers can take nothing from the allowance.
pub(crate) async fn receive_form(app: &App, request: Request) -> Result<Vec<u8>> {
    Ok(receive_checked(app, &"".into(), request, MAX_FORM, |_| Ok(())).await?.bytes)
}

async fn receive_checked(
    app: &App,
    tenant: &Arc<str>,
    request: Request,
    limit: usize,
    check: fn(&HeaderMap) -> Result<()>,
) -> Result<Received> {
    let (mut head, mut body) = request.into_parts();
    let pace: Arc<Pace> = head.extensions.remove().ok_or_else(|| internal_error("a request has no connection"))?;
    let declared = body.size_hint().exact();
    if declared.is_some_and(|length| length > limit as u64) {
        return Err(too_large(limit));
    }
    check(&head.headers)?;

    pace.wait_for_client();
    let mut reader =
        Reader { app, tenant, pace: &pace, bytes: Vec::new(), reservation: Reservation::default(), room: 0 };
    reader.make_room(declared.map_or(SMALL.min(limit), |length| length as usize)).await?;
    if reader.room > FAULT_IN_ABOVE {
        reader.bytes = faulted_in(reader.bytes).await?;
    }
    reader.read(&mut body, limit).await?;
    pace.set_body_unread(false);
    pace.work();

    let Reader { bytes, mut reservation, .. } = reader;
    reservation.shrink_to(bytes.len());
    Ok(Received { bytes, reservation })
}

struct Reader<'a> {
    app: &'a App,
    tenant: &'a Arc<str>,
    pace: &'a Pace,
    bytes: Vec<u8>,
    reservation: Reservation,
    /// How many bytes are provided for.
    room: usize,
}

impl Reader<'_> {
    async fn make_room(&mut self, room: usize) -> Result<()> {
        self.reservation = reserve_for_body(self.app, self.tenant, self.pace, room).await?;
        self.bytes.try_reserve_exact(room - self.bytes.len()).map_err(|_| Allowance::exhausted())?;
        self.room = room;
        Ok(())
    }

    async fn read(&mut self, body: &mut Body, limit: usize) -> Result<()> {
        while let Some(data) = next_data(body, self.pace).await? {
            let length = self.bytes.len() + data.len();
            if length > limit {
                return Err(too_large(limit));
            }
            if length > self.room {
                // A chunked body that is not small may grow up to the limit.
                self.make_room(limit).await?;
            }
            self.bytes.extend_from_slice(&data);
        }
        Ok(())
    }
}

/// The system clears fresh memory when it is first written. For a large body that is a third of the work of reading
/// it, and would otherwise happen on the thread that also answers health checks.
async fn faulted_in(mut buffer: Vec<u8>) -> Result<Vec<u8>> {
    let touch = move || {
        buffer.spare_capacity_mut().iter_mut().step_by(PAGE).for_each(|byte| *byte = MaybeUninit::new(0));
        buffer
    };
    spawn_blocking(touch).await.map_err(internal_error)
}

/// Waits for memory as long as it would for the client.
pub(super) async fn reserve_for_body(app: &App, tenant: &Arc<str>, pace: &Pace, bytes: usize) -> Result<Reservation> {
    let reserved = timeout_at(pace.deadline(), app.bodies.reserve(tenant, bytes)).await;
    let reservation = reserved.map_err(|_| Allowance::exhausted())??;
    // That wait was not the client's fault.
    pace.wait_for_client();
    Ok(reservation)
}

pub(super) async fn next_data(body: &mut Body, pace: &Pace) -> Result<Option<Bytes>> {
    while !body.is_end_stream()
        && let Some(frame) = timeout_at(pace.deadline(), body.frame()).await.map_err(|_| too_slow())?
    {
        if let Ok(data) = frame.map_err(|_| broken())?.into_data() {
            pace.advance(data.len());
            return Ok(Some(data));
        }
    }
    Ok(None)
}

fn check_media_type(headers: &HeaderMap) -> Result<()> {
    if headers.contains_key(CONTENT_TYPE) && !has_media_type(headers, &[json::MEDIA_TYPE]) {
        return Err(Problem::new(ProblemKind::MediaTypeUnsupported, "the Content-Type is not application/json")
            .with_hint("Send the header Content-Type: application/json"));
    }
    check_encoding(headers)
}

/// The frame around a form's file would be read as a part of it, and its last line as one more row.
fn check_bare_file(headers: &HeaderMap) -> Result<()> {
    if has_media_type(headers, &["multipart/form-data"]) {
        return Err(Problem::new(ProblemKind::MediaTypeUnsupported, "the body is a form, not a file")
            .with_hint("Send the file itself as the body, as curl --data-binary @FILE does"));
    }
    check_encoding(headers)
}

pub(super) fn check_encoding(headers: &HeaderMap) -> Result<()> {
    if headers.get(CONTENT_ENCODING).is_some_and(|value| value != "identity") {
        return Err(Problem::new(ProblemKind::MediaTypeUnsupported, "the body has a Content-Encoding")
            .with_hint("Send the body without compression"));
    }
    Ok(())
}

fn too_large(limit: usize) -> Problem {
    Problem::new(ProblemKind::RequestTooLarge, format!("the body is larger than the limit of {limit} bytes"))
        .with_hint("Send less; GET /crms/capabilities shows the limits")
}

fn too_slow() -> Problem {
    Problem::new(ProblemKind::RequestTimeout, "the body stopped arriving, or arrives too slowly")
        .with_hint("Send the body without pauses, or ask the operator to raise CLIENT_TIMEOUT")
}

fn broken() -> Problem {
    Problem::new(ProblemKind::RequestInvalid, "the body broke off, or its chunks are malformed")
        .with_hint("Send the request again")
}
