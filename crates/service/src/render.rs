//! Rendering: resolve and admit in the caller's task, and only then take a place in the pool.

use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use crms_base::{Result, Warning};
use crms_render::{Format, Mode, Rendered, Request, Submission};

use crate::templates::{Ready, VersionedProfile};
use crate::{Caller, Filing, Origin, Permit, Scope, Service, may};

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
}
