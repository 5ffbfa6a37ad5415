//! The way of a FINAL document: render, seal, put into the bucket, and only then write in the caller's transaction.

use crms_base::{Problem, ProblemKind, Result};
use crms_render::{Mode, Rendered, Request};
use crms_store::{DocumentBody, DocumentEntry, Idempotency, NewDocument, Transaction};
use tokio::time::{Instant, timeout_at};

use super::facts::{Facts, SealFacts};
use super::filing::Term;
use super::{Filing, Origin, check_same_request};
use crate::templates::{Ready, VersionedProfile};
use crate::{Caller, Document, Permit, RenderOrder, Service, internal_error, may, timestamp};

/// What is known of a FINAL document before it is rendered.
pub(crate) struct Draft {
    id: String,
    facts: Facts,
    /// The template's own retention.
    years: Option<u8>,
    payload: Option<String>,
    idempotency: Option<Idempotency>,
}

/// A document that is sealed, and that does not exist until a transaction has archived it.
pub(crate) struct SealedDocument {
    row: NewDocument,
    pub document: Document,
}

impl Service {
    /// Begins a transaction on the service's own connections, for [`Self::render_final_in`] and the caller's writes.
    pub async fn begin(&self, caller: &Permit<may::RenderFinal>) -> Result<Transaction> {
        // A tenant's first key is made at first need, and on SQLite that would wait for this very transaction.
        self.prepare_to_seal(caller).await?;
        self.store.begin().await
    }

    /// Makes a FINAL document, whatever mode the order names, and archives it in a transaction. The document exists
    /// once that is committed, and its bytes must not be passed on before.
    pub async fn render_final_in(
        &self,
        transaction: &mut Transaction,
        caller: &Permit<may::RenderFinal>,
        order: RenderOrder,
    ) -> Result<Document> {
        let (order, idempotency) = self.identify(caller, order).await?;
        if let Some(document) = self.repeat_in(transaction, caller, idempotency.as_ref()).await? {
            return Ok(document);
        }
        let mut sealed = self.render_and_seal(caller, order, idempotency).await?;
        // An object is announced by a commit of its own, for which an exclusive transaction leaves no room.
        if !transaction.is_exclusive() {
            self.put_into_bucket(&mut sealed).await?;
        }
        self.archive_once(transaction, caller, sealed).await
    }

    /// The same in a transaction of its own, which holds a connection only while it writes.
    pub(crate) async fn render_final(&self, caller: &Permit<may::RenderFinal>, order: RenderOrder) -> Result<Document> {
        let (order, idempotency) = self.identify(caller, order).await?;
        if let Some(idempotency) = &idempotency
            && let Some((entry, hash)) = self.store.document_by_key(&caller.tenant, &idempotency.key).await?
        {
            check_same_request(idempotency, &hash, "document")?;
            return self.open(caller, &entry, self.store.document_body(&entry).await?).await;
        }
        let mut sealed = self.render_and_seal(caller, order, idempotency).await?;
        let started = Instant::now();
        self.put_into_bucket(&mut sealed).await?;
        let mut transaction = self.store.begin_brief().await?;
        let document = self.archive_once(&mut transaction, caller, sealed).await?;
        transaction.commit().await?;
        self.monitor.metrics.stage("archive", started.elapsed());
        Ok(document)
    }

    /// Notes what the archive needs of an admitted FINAL request, before the pool takes it.
    pub(crate) fn draft(
        &self,
        caller: &Caller,
        (ready, profile): (&Ready, &VersionedProfile),
        request: &Request,
        Filing { reference, labels }: Filing,
        origin: Origin,
    ) -> Result<Draft> {
        let facts = Facts {
            created_at: timestamp(request.time),
            caller: caller.user.to_string(),
            reference,
            labels,
            template: ready.template.to_string(),
            scope: ready.scope.name().to_owned(),
            revision: ready.number,
            profile_version: profile.version,
            engine_version: env!("CARGO_PKG_VERSION").to_owned(),
            format: request.format.name().to_owned(),
            language: request.language.clone(),
            time_zone: request.time_zone.clone(),
            size: 0,
            seal: SealFacts::default(),
            audit: self.audit(caller, origin),
        };
        Ok(Draft {
            id: request.document_id.clone().ok_or_else(|| internal_error("a preview cannot be archived"))?,
            facts,
            years: ready.settings.retention,
            payload: ready.settings.keep_payload.then(|| request.payload.clone()),
            idempotency: None,
        })
    }

    /// The last step of a job, within the time limit that began at `entered`.
    pub(crate) async fn seal_draft(
        &self,
        caller: &Caller,
        draft: Draft,
        Rendered { bytes, warnings }: Rendered,
        entered: Instant,
    ) -> Result<SealedDocument> {
        let Draft { id, mut facts, years, payload, idempotency } = draft;
        let (format, started) = (facts.format()?, Instant::now());
        let sealed = self.within_time_limit(entered, self.seal(caller, format, bytes)).await?;
        self.monitor.metrics.stage("seal", started.elapsed());
        facts.size = sealed.bytes.len();
        facts.seal = SealFacts {
            key_id: sealed.key_id.to_string(),
            detached: sealed.signature.is_some(),
            time_stamped: sealed.time_stamped,
        };

        let years = years.or(self.tenant_retention(&caller.tenant).await?);
        let entry = DocumentEntry {
            tenant: caller.tenant.to_string(),
            id: id.clone(),
            sha256: sealed.sha256.into(),
            retained_until: years.map(|years| facts.end_of_retention(years)).transpose()?,
            held: false,
            deleted: false,
            has_payload: payload.is_some(),
            object: None,
            facts: serde_json::to_string(&facts).map_err(internal_error)?,
        };
        let body = DocumentBody {
            warnings: Some(serde_json::to_string(&warnings).map_err(internal_error)?),
            signature: sealed.signature.clone(),
            content: Some(sealed.bytes.clone()),
        };
        let own_terms = [Term::Template(&facts.template).text(), Term::Caller(&facts.caller).text()];
        let terms = own_terms.into_iter().chain(facts.filing().terms()).collect();
        let document = Document {
            id: Some(id),
            scope: facts.scope.parse()?,
            revision: facts.revision,
            format,
            bytes: sealed.bytes,
            signature: sealed.signature,
            warnings,
        };
        Ok(SealedDocument { row: NewDocument { entry, body, payload, idempotency, terms }, document })
    }

    /// Writes the bytes to the bucket, if there is one. Call it before the transaction begins.
    pub(crate) async fn put_into_bucket(&self, SealedDocument { row, document }: &mut SealedDocument) -> Result<()> {
        let Some(bucket) = &self.archive.bucket else { return Ok(()) };
        let name = bucket.name_for(&format!("{}/{}.{}", row.entry.tenant, row.entry.id, document.format.ending()));
        self.store.announce_object(&name).await?;
        let put = bucket.put(name, document.bytes.clone(), &row.entry.sha256, document.format.media_type());
        (row.entry.object, row.body.content) = (Some(put.await?), None);
        Ok(())
    }

    /// Writes a document in a transaction, unless its idempotency key is taken (`false`).
    pub(crate) async fn archive(&self, transaction: &mut Transaction, sealed: &SealedDocument) -> Result<bool> {
        let object = sealed.row.entry.object.as_ref();
        // First, so that a caller who commits in spite of this error still has no document without bytes.
        if let Some(object) = object
            && !transaction.claim_object(&object.name).await?
        {
            return Err(Problem::new(ProblemKind::ServiceUnavailable, "the document waited too long to be archived")
                .with_hint("Send the request again"));
        }
        let is_added = transaction.add_document(&sealed.row).await?;
        if let (false, Some(object)) = (is_added, object) {
            transaction.let_go_of(object).await?;
        }
        Ok(is_added)
    }

    async fn render_and_seal(
        &self,
        caller: &Caller,
        order: RenderOrder,
        idempotency: Option<Idempotency>,
    ) -> Result<SealedDocument> {
        let (job, filing, origin) = self.prepare_job(caller, order, Mode::Final).await?;
        let draft = self.draft(caller, (&job.ready, &job.profile), &job.request, filing, origin)?;
        let entered = Instant::now();
        let rendered = self.run_job(caller, job).await?;
        self.seal_draft(caller, Draft { idempotency, ..draft }, rendered, entered).await
    }

    /// In a race for one key, the loser's document is dropped and the winner's is given.
    async fn archive_once(
        &self,
        transaction: &mut Transaction,
        caller: &Caller,
        sealed: SealedDocument,
    ) -> Result<Document> {
        if self.archive(transaction, &sealed).await? {
            return Ok(sealed.document);
        }
        let winner = self.repeat_in(transaction, caller, sealed.row.idempotency.as_ref()).await?;
        winner.ok_or_else(|| internal_error("an idempotency key is taken, but has no document"))
    }

    async fn repeat_in(
        &self,
        transaction: &mut Transaction,
        caller: &Caller,
        idempotency: Option<&Idempotency>,
    ) -> Result<Option<Document>> {
        let Some(idempotency) = idempotency else { return Ok(None) };
        let Some((entry, hash)) = transaction.document_by_key(&caller.tenant, &idempotency.key).await? else {
            return Ok(None);
        };
        check_same_request(idempotency, &hash, "document")?;
        let body = transaction.document_body(&entry).await?;
        self.open(caller, &entry, body).await.map(Some)
    }

    async fn within_time_limit<T>(&self, entered: Instant, step: impl Future<Output = Result<T>>) -> Result<T> {
        let limit = self.pool.options().limits.timeout;
        timeout_at(entered + limit, step).await.unwrap_or_else(|_| {
            Err(Problem::timeout(limit).with_hint("The time ran out while the document was sealed; send it again"))
        })
    }
}
