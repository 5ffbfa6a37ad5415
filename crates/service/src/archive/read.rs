//! Finding and reading archived documents. No bytes leave here without their hash having been checked.

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_store::{DocumentBody, DocumentEntry, Page, Paging, Period};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::ArchivedDocument;
use super::facts::Facts;
use super::filing::Term;
use crate::{Caller, Document, Permit, Service, internal_error, may};

const MAX_LABEL_FILTERS: usize = 8;

/// Which documents are wanted. Each part that is set must match exactly.
#[derive(Debug, Default)]
pub struct DocumentQuery {
    /// The template's name.
    pub template: Option<String>,
    /// The caller's reference.
    pub reference: Option<String>,
    /// Each is `name=value`, or a `name` with any value.
    pub labels: Vec<String>,
    /// The name of the person or key that asked for it.
    pub caller: Option<String>,
    /// When it was made.
    pub period: Period,
}

impl Service {
    /// Searches the caller's archive, the newest first.
    pub async fn documents(
        &self,
        caller: &Permit<may::ReadDocuments>,
        query: DocumentQuery,
        paging: &Paging<String>,
    ) -> Result<Page<ArchivedDocument>> {
        if query.labels.len() > MAX_LABEL_FILTERS {
            return Err(Problem::new(ProblemKind::RequestInvalid, "the search has too many labels")
                .with_hint(format!("Use up to {MAX_LABEL_FILTERS}")));
        }
        let terms = (query.reference.as_deref().map(Term::Reference).into_iter())
            .chain(query.labels.iter().map(|label| Term::Label(label)))
            .chain(query.template.as_deref().map(Term::Template))
            .chain(query.caller.as_deref().map(Term::Caller));
        let terms = terms.map(Term::text).collect();
        let Page { items, next } = self.store.documents(&caller.tenant, terms, query.period, paging).await?;
        let years = self.tenant_retention(&caller.tenant).await?;
        Ok(Page { items: items.iter().map(|entry| ArchivedDocument::new(entry, years)).collect::<Result<_>>()?, next })
    }

    /// All that is known of one document, also after its deletion.
    pub async fn document(&self, caller: &Permit<may::ReadDocuments>, id: &str) -> Result<ArchivedDocument> {
        self.describe(caller, id).await
    }

    /// A document's bytes. `reserve` is told their size before they are read, and may wait for memory.
    pub async fn document_content<R>(
        &self,
        caller: &Permit<may::ReadDocuments>,
        id: &str,
        reserve: impl AsyncFnOnce(usize) -> Result<R>,
    ) -> Result<(Document, R)> {
        let entry = self.entry(caller, id).await?;
        let reservation = reserve(Facts::of(&entry)?.size).await?;
        Ok((self.read_entry(caller, &entry).await?, reservation))
    }

    /// The payload that a document was made from, as it was sent.
    pub async fn document_payload(&self, caller: &Permit<may::ManageDocuments>, id: &str) -> Result<String> {
        let entry = self.entry(caller, id).await?;
        self.store.document_payload(&entry).await?.ok_or_else(|| {
            Problem::new(ProblemKind::NotFound, "the document's payload was not kept, or has been erased")
                .with_hint("A template keeps payloads with the setting keep_payload")
        })
    }

    /// A document's bytes, for a use case that has checked its own permission.
    pub(crate) async fn read_document(&self, caller: &Caller, id: &str) -> Result<Document> {
        self.read_entry(caller, &self.entry(caller, id).await?).await
    }

    pub(super) async fn read_entry(&self, caller: &Caller, entry: &DocumentEntry) -> Result<Document> {
        self.open(caller, entry, self.store.document_body(entry).await?).await
    }

    pub(super) async fn describe(&self, caller: &Caller, id: &str) -> Result<ArchivedDocument> {
        let entry = self.entry(caller, id).await?;
        let mut document = ArchivedDocument::new(&entry, self.tenant_retention(&caller.tenant).await?)?;
        let events = self.store.document_events(&entry).await?;
        let events = events.iter().map(|event| serde_json::from_str(event).map_err(internal_error));
        document.events = Some(events.collect::<Result<_>>()?);
        Ok(document)
    }

    /// Another tenant's document gets the same answer as one that does not exist.
    pub(super) async fn entry(&self, caller: &Caller, id: &str) -> Result<DocumentEntry> {
        let missing = || {
            Problem::new(ProblemKind::NotFound, format!("there is no document {}", abridged(id)))
                .with_hint("Use the id from the Location of a FINAL render, or search with GET /crms/documents")
        };
        let id = Uuid::parse_str(id).map_err(|_| missing())?;
        self.store.document(&caller.tenant, &id.to_string()).await?.ok_or_else(missing)
    }

    pub(super) async fn open(&self, caller: &Caller, entry: &DocumentEntry, body: DocumentBody) -> Result<Document> {
        // The body is read after the entry, so it alone knows of a deletion in between.
        let DocumentBody { warnings: Some(warnings), signature, content } = body else {
            return Err(Problem::new(ProblemKind::Gone, format!("the document {} has been deleted", entry.id))
                .with_hint("Its record still says when, and by whom"));
        };
        let facts = Facts::of(entry)?;
        let content = match (&entry.object, &self.archive.bucket) {
            (None, _) => content,
            (Some(object), Some(bucket)) => bucket.get(object, facts.size).await?,
            (Some(_), None) => return Err(no_bucket()),
        };
        let bytes = content.ok_or_else(|| damaged(entry, "its bytes are missing"))?;
        let hashed = bytes.clone();
        if *self.crunch(caller, bytes.len(), move || Ok(Sha256::digest(hashed))).await? != *entry.sha256 {
            return Err(damaged(entry, "its bytes do not have the recorded SHA-256"));
        }
        Ok(Document {
            id: Some(entry.id.clone()),
            scope: facts.scope.parse()?,
            revision: facts.revision,
            format: facts.format()?,
            bytes,
            signature,
            warnings: serde_json::from_str(&warnings).map_err(internal_error)?,
        })
    }
}

pub(super) fn no_bucket() -> Problem {
    Problem::new(ProblemKind::ServiceUnavailable, "the document's bytes are in a bucket, but none is set")
        .with_hint("Ask the operator to set ARCHIVE_URL again")
}

fn damaged(entry: &DocumentEntry, how: &str) -> Problem {
    Problem::new(ProblemKind::ArchiveDamaged, format!("the document {} is damaged: {how}", entry.id))
        .with_hint("Ask the operator to run crms archive check, and to restore the document from a backup")
}
