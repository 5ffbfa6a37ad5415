//! Reading a body of any length as pieces of whole lines, within the allowance and the client's pace.

use std::mem;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{Caller, internal_error};

use super::allowance::Reservation;
use super::body::{check_encoding, next_data, reserve_for_body};
use super::pace::Pace;
use crate::app::App;

/// A piece ends with the first line break after this many bytes.
const PIECE: usize = 1 << 20;

/// The rest of a body.
pub(crate) struct Lines<'a> {
    app: &'a App,
    tenant: &'a Arc<str>,
    pace: Arc<Pace>,
    body: Option<Body>,
    /// What came after the last piece.
    rest: Bytes,
    reservation: Reservation,
}

impl<'a> Lines<'a> {
    pub fn new(app: &'a App, caller: &'a Caller, request: Request) -> Result<Self> {
        let (mut head, body) = request.into_parts();
        let pace = head.extensions.remove().ok_or_else(|| internal_error("a request has no connection"))?;
        check_encoding(&head.headers)?;
        let (rest, reservation) = (Bytes::new(), Reservation::default());
        Ok(Self { app, tenant: &caller.tenant, pace, body: Some(body), rest, reservation })
    }

    /// The next piece. The one before must have been dropped.
    pub async fn next(&mut self) -> Result<Option<Bytes>> {
        let (mut piece, mut room, limit) = (Vec::new(), 2 * PIECE, PIECE + self.app.request_max_bytes());
        self.make_room(room).await?;
        while let Some(mut data) = self.next_data().await? {
            let from = PIECE.saturating_sub(piece.len()).min(data.len());
            let end = data[from..].iter().position(|&byte| byte == b'\n').map(|index| from + index + 1);
            self.rest = data.split_off(end.unwrap_or(data.len()));
            if piece.len() + data.len() > limit {
                return Err(too_long(self.app.request_max_bytes()));
            }
            if piece.len() + data.len() > room {
                room = limit;
                self.make_room(room).await?;
            }
            piece.extend_from_slice(&data);
            if end.is_some() {
                break;
            }
        }
        self.reservation.shrink_to(piece.len());
        self.pace.work();
        Ok((!piece.is_empty()).then(|| piece.into()))
    }

    async fn next_data(&mut self) -> Result<Option<Bytes>> {
        if !self.rest.is_empty() {
            return Ok(Some(mem::take(&mut self.rest)));
        }
        let Some(body) = &mut self.body else { return Ok(None) };
        let data = next_data(body, &self.pace).await?;
        if data.is_none() {
            self.body = None;
            self.pace.set_body_unread(false);
        }
        Ok(data)
    }

    async fn make_room(&mut self, room: usize) -> Result<()> {
        // Given back first, so that bodies which are half read never wait for each other.
        self.reservation = Reservation::default();
        self.reservation = reserve_for_body(self.app, self.tenant, &self.pace, room).await?;
        Ok(())
    }
}

fn too_long(limit: usize) -> Problem {
    Problem::new(ProblemKind::RequestTooLarge, format!("a line is longer than the limit of {limit} bytes"))
        .with_hint("Write one item in each line; GET /crms/capabilities shows the limits")
}
