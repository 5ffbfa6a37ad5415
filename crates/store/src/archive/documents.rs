//! Adding and reading FINAL documents.

use std::time::SystemTime;

use bytes::Bytes;
use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{AnyExecutor, Row, query, query_scalar};

use super::Object;
use crate::failure::OrUnavailable;
use crate::sql::{flag, millis, optional_time};
use crate::{Store, Transaction};

/// The columns that [`read`] reads, of the table `documents d`.
macro_rules! columns {
    () => {
        "d.tenant, d.id, d.sha256, d.retained_until, d.held, d.deleted, d.has_payload, d.object, d.object_version, \
         d.facts"
    };
}
pub(super) use columns;

/// A document without its bytes.
#[derive(Clone, Debug)]
pub struct DocumentEntry {
    /// Whose it is.
    pub tenant: String,
    /// A UUID of version 7.
    pub id: String,
    /// The SHA-256 of its bytes.
    pub sha256: Vec<u8>,
    /// The end of the retention that applied when it was archived.
    pub retained_until: Option<SystemTime>,
    /// It is under a legal hold.
    pub held: bool,
    /// Only this tombstone is left.
    pub deleted: bool,
    /// Its payload is kept.
    pub has_payload: bool,
    /// Where its bytes are, unless in the database.
    pub object: Option<Object>,
    /// All else as JSON. The store does not look inside.
    pub facts: String,
}

/// What a deletion removes, apart from the payload.
#[derive(Clone, Debug, Default)]
pub struct DocumentBody {
    /// The render's warnings as JSON.
    pub warnings: Option<String>,
    /// The detached seal.
    pub signature: Option<Bytes>,
    /// The bytes, unless they are in the bucket.
    pub content: Option<Bytes>,
}

/// What makes a retry known.
#[derive(Clone, Debug)]
pub struct Idempotency {
    /// The caller's name for the request, unique within its tenant.
    pub key: String,
    /// Tells a retry from another request with the same key.
    pub request_hash: Vec<u8>,
}

/// All of a document.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct NewDocument {
    pub entry: DocumentEntry,
    pub body: DocumentBody,
    pub payload: Option<String>,
    pub idempotency: Option<Idempotency>,
    /// What it can be found by. Each is there once.
    pub terms: Vec<String>,
}

pub(super) fn read(row: &AnyRow) -> sqlx::Result<DocumentEntry> {
    let version = row.try_get("object_version")?;
    Ok(DocumentEntry {
        tenant: row.try_get("tenant")?,
        id: row.try_get("id")?,
        sha256: row.try_get("sha256")?,
        retained_until: optional_time(row, "retained_until")?,
        held: flag(row, "held")?,
        deleted: flag(row, "deleted")?,
        has_payload: flag(row, "has_payload")?,
        object: row.try_get::<Option<String>, _>("object")?.map(|name| Object { name, version }),
        facts: row.try_get("facts")?,
    })
}

impl Transaction {
    /// Adds a document, unless its idempotency key is taken (`false`). If a transaction that is still open has taken
    /// the key, this waits for its end.
    pub async fn add_document(&mut self, document: &NewDocument) -> Result<bool> {
        let NewDocument { entry, body, payload, idempotency, terms } = document;
        let insert = query(
            "INSERT INTO documents (tenant, id, sha256, retained_until, has_payload, idempotency_key, request_hash,
                 object, object_version, facts, warnings, signature, payload, content)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
             ON CONFLICT (tenant, idempotency_key) WHERE idempotency_key IS NOT NULL DO NOTHING",
        )
        .bind(&entry.tenant)
        .bind(&entry.id)
        .bind(&entry.sha256)
        .bind(entry.retained_until.map(millis))
        .bind(i64::from(payload.is_some()))
        .bind(idempotency.as_ref().map(|idempotency| &*idempotency.key))
        .bind(idempotency.as_ref().map(|idempotency| &*idempotency.request_hash))
        .bind(entry.object.as_ref().map(|object| &*object.name))
        .bind(entry.object.as_ref().and_then(|object| object.version.as_deref()))
        .bind(&entry.facts)
        .bind(body.warnings.as_deref())
        .bind(body.signature.as_deref())
        .bind(payload.as_deref())
        .bind(body.content.as_deref());
        if insert.execute(self.connection()).await.or_unavailable()?.rows_affected() == 0 {
            return Ok(false);
        }
        self.add_terms(entry, terms).await.map(|()| true)
    }

    /// The document of an idempotency key, and its request's hash.
    pub async fn document_by_key(&mut self, tenant: &str, key: &str) -> Result<Option<(DocumentEntry, Vec<u8>)>> {
        by_key(self.connection(), tenant, key).await
    }

    /// The body of a document that this transaction may have added.
    pub async fn document_body(&mut self, entry: &DocumentEntry) -> Result<DocumentBody> {
        body(self.connection(), entry).await
    }
}

impl Store {
    /// One document.
    pub async fn document(&self, tenant: &str, id: &str) -> Result<Option<DocumentEntry>> {
        let select = query(concat!("SELECT ", columns!(), " FROM documents d WHERE tenant = $1 AND id = $2"));
        select.bind(tenant).bind(id).try_map(|row| read(&row)).fetch_optional(&self.pool).await.or_unavailable()
    }

    /// The document of an idempotency key, and its request's hash.
    pub async fn document_by_key(&self, tenant: &str, key: &str) -> Result<Option<(DocumentEntry, Vec<u8>)>> {
        by_key(&self.pool, tenant, key).await
    }

    /// The body of a document.
    pub async fn document_body(&self, entry: &DocumentEntry) -> Result<DocumentBody> {
        body(&self.pool, entry).await
    }

    /// The payload of a document, if it is kept.
    pub async fn document_payload(&self, entry: &DocumentEntry) -> Result<Option<String>> {
        let select = query_scalar("SELECT payload FROM documents WHERE tenant = $1 AND id = $2");
        select.bind(&entry.tenant).bind(&entry.id).fetch_one(&self.pool).await.or_unavailable()
    }
}

async fn by_key(database: impl AnyExecutor<'_>, tenant: &str, key: &str) -> Result<Option<(DocumentEntry, Vec<u8>)>> {
    let select = query(concat!(
        "SELECT ",
        columns!(),
        ", request_hash FROM documents d WHERE tenant = $1 AND idempotency_key = $2"
    ));
    let select = select.bind(tenant).bind(key).try_map(|row: AnyRow| Ok((read(&row)?, row.try_get("request_hash")?)));
    select.fetch_optional(database).await.or_unavailable()
}

async fn body(database: impl AnyExecutor<'_>, entry: &DocumentEntry) -> Result<DocumentBody> {
    let read = |row: AnyRow| {
        let bytes = |column| row.try_get::<Option<Vec<u8>>, _>(column).map(|bytes| bytes.map(Bytes::from));
        Ok(DocumentBody {
            warnings: row.try_get("warnings")?,
            signature: bytes("signature")?,
            content: bytes("content")?,
        })
    };
    let select = query("SELECT warnings, signature, content FROM documents WHERE tenant = $1 AND id = $2");
    select.bind(&entry.tenant).bind(&entry.id).try_map(read).fetch_one(database).await.or_unavailable()
}
