//! Checking a request against its revision, before it takes a place in the pool.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use crms_base::{Problem, Result, Violation};
use crms_render::{Mode, Request, Submission};
use crms_store::time_of;
use uuid::Uuid;

use crate::templates::Ready;
use crate::{Caller, Service};

/// An admission that takes longer makes the next [`WARY_FOR`] of its revision leave the async threads.
const SLOW_ADMISSION: Duration = Duration::from_millis(5);
const WARY_FOR: u32 = 500;

/// Remembers that a revision's schema can make even a small payload slow to check, which its size does not show.
#[derive(Default)]
pub(crate) struct Wariness(AtomicU32);

impl Wariness {
    fn is_wary(&self) -> bool {
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_ok()
    }

    fn note(&self, took: Duration) {
        if took > SLOW_ADMISSION {
            self.0.store(WARY_FOR, Ordering::Relaxed);
        }
    }
}

impl Service {
    /// Checks a request against a revision. A FINAL one gets its document's id.
    pub(crate) async fn admit(&self, caller: &Caller, ready: Arc<Ready>, submission: Submission) -> Result<Request> {
        let payload = if submission.payload.is_empty() { ready.sample.as_ref() } else { Some(&submission.payload) };
        let (size, limits) = (payload.map_or(0, String::len), self.request_limits);
        let wary = ready.wariness.as_ref().is_some_and(Wariness::is_wary);
        let admit = move || {
            let start = Instant::now();
            let admitted = ready.admission.admit(or_sample(submission, &ready)?, &limits);
            if let Some(wariness) = &ready.wariness {
                wariness.note(start.elapsed());
            }
            admitted.map(with_document_id)
        };
        if wary { self.offload(caller, admit).await } else { self.crunch(caller, size, admit).await }
    }
}

fn or_sample(mut submission: Submission, ready: &Ready) -> Result<Submission> {
    if !submission.payload.is_empty() {
        return Ok(submission);
    }
    // A forgotten payload must not turn made-up data into a record that nobody can delete.
    if ready.sample.is_some() && submission.mode()? == Mode::Final {
        return Err(Problem::payload_rejected(vec![Violation {
            key: "payload-missing".to_owned(),
            path: String::new(),
            detail: "a FINAL document needs a payload; only a preview uses the sample".to_owned(),
        }]));
    }
    submission.payload = ready.sample.clone().unwrap_or_else(|| "{}".to_owned());
    if submission.attachments.is_empty() {
        submission.attachments = ready.sample_attachments.clone().into_iter().collect();
    }
    Ok(submission)
}

/// Searches by time go by the id, so the document's time is the one in its id.
fn with_document_id(mut request: Request) -> Request {
    if request.mode == Mode::Final {
        let id = Uuid::now_v7();
        (request.time, request.document_id) = (time_of(id), Some(id.to_string()));
    }
    request
}
