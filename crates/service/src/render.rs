//! Rendering: resolve and admit in the caller's task, and only then take a place in the pool.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use bytes::Bytes;
use crms_base::{Problem, Result, Violation, Warning};
use crms_render::{Format, Mode, Rendered, Request, Submission};
use crms_store::time_of;
use uuid::Uuid;

use crate::profiles::VersionedProfile;
use crate::revisions::Ready;
use crate::{Caller, Filing, Origin, Permit, Scope, Service, may};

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

/// A caller's wish for a document.
#[derive(Debug, Default)]
pub struct RenderOrder {
    /// The template's name.
    pub template: String,
    /// Without it, the narrowest scope that has the name.
    pub scope: Option<Scope>,
    /// Without it, the published revision.
    pub revision: Option<i64>,
    /// What to make of it. In a preview, an empty payload stands for the revision's sample.
    pub submission: Submission,
    /// What a FINAL document can be found by.
    pub filing: Filing,
    /// Makes a repeated order give the same FINAL document.
    pub idempotency_key: Option<String>,
    /// For a FINAL document's audit record.
    pub origin: Origin,
}

/// What a render gave.
#[derive(Debug)]
pub struct Document {
    /// Its id in the archive, if it is FINAL.
    pub id: Option<String>,
    /// The scope of the template that was used.
    pub scope: Scope,
    /// The number of its revision.
    pub revision: i64,
    /// The format of the bytes.
    pub format: Format,
    /// The content.
    pub bytes: Bytes,
    /// The detached seal of a FINAL document that is not a PDF.
    pub signature: Option<Bytes>,
    /// What may not be as its author meant.
    pub warnings: Vec<Warning>,
}

/// An admitted request with all that the pool needs for it.
pub(crate) struct Job {
    pub ready: Arc<Ready>,
    pub profile: Arc<VersionedProfile>,
    pub request: Request,
}

impl Service {
    /// Makes a document, and archives it first if it is FINAL. Dropping the future stops the job.
    pub async fn render(&self, caller: &Permit<may::Render>, order: RenderOrder) -> Result<Document> {
        if order.submission.mode()? == Mode::Final {
            // Boxed, so that a preview's future stays small.
            return Box::pin(self.render_final(&Caller::clone(caller).permit()?, order)).await;
        }
        let (job, ..) = self.prepare_job(caller, order, Mode::Preview).await?;
        let (scope, revision, format) = (job.ready.scope, job.ready.number, job.request.format);
        let Rendered { bytes, warnings } = self.run_job(caller, job).await?;
        Ok(Document { id: None, scope, revision, format, bytes, signature: None, warnings })
    }

    pub(crate) async fn prepare_job(
        &self,
        caller: &Caller,
        order: RenderOrder,
        mode: Mode,
    ) -> Result<(Job, Filing, Origin)> {
        let RenderOrder { template, scope, revision, mut submission, filing, origin, idempotency_key: _ } = order;
        filing.check()?;
        if mode == Mode::Final {
            submission.mode = Some(mode.name().to_owned());
        }
        let (metrics, started) = (&self.monitor.metrics, Instant::now());
        let ready = self.resolve(caller, &template, scope, revision, mode).await?;
        let profile = self.current_profile(&caller.tenant).await?;
        let resolved = Instant::now();
        metrics.stage("resolve", resolved - started);
        let request = self.admit(caller, Arc::clone(&ready), submission).await?;
        metrics.stage("admit", resolved.elapsed());
        Ok((Job { ready, profile, request }, filing, origin))
    }

    pub(crate) async fn run_job(&self, caller: &Caller, Job { ready, profile, request }: Job) -> Result<Rendered> {
        self.pool.render(&caller.tenant, &ready.packed, request, profile.profile.clone()).await
    }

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
