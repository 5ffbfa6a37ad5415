//! A batch as a whole, from receiving its items to its end.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{Row, query, query_scalar};

use crate::failure::OrUnavailable;
use crate::ids::AFTER_ALL;
use crate::sql::{millis, now, optional_time, time};
use crate::{Idempotency, Page, Paging, Store};

/// Where a batch is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchState {
    /// It has items that are pending.
    Running,
    /// Every item is done or has failed.
    Finished,
    /// It was stopped with items still pending.
    Cancelled,
}

impl BatchState {
    /// The name that callers read and the database holds.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Finished => "finished",
            Self::Cancelled => "cancelled",
        }
    }
}

/// A batch whose items have all been received.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct BatchEntry {
    pub id: String,
    pub tenant: String,
    /// The identity of who sent it.
    pub owner: String,
    pub state: BatchState,
    /// What all its items share, as JSON. The store does not look inside.
    pub terms: String,
    pub total: i64,
    pub done: i64,
    pub failed: i64,
    pub created_at: SystemTime,
    pub ended_at: Option<SystemTime>,
    /// From then on, only what is in the archive is left. There is none while it runs.
    pub expires_at: Option<SystemTime>,
    /// Tells a repeated request from another with the same idempotency key.
    pub request_hash: Option<Vec<u8>>,
}

/// A batch on its way in.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct NewBatch {
    pub id: String,
    pub tenant: String,
    pub owner: String,
    pub is_final: bool,
    pub terms: String,
}

/// The start of every query that [`read`] reads.
macro_rules! select_batches {
    ($condition:literal) => {
        query(concat!(
            "SELECT id, tenant, owner, state, terms, total, done, failed, created_at, ended_at, expires_at,
                 request_hash
             FROM batches WHERE state <> 'receiving' AND ",
            $condition
        ))
    };
}

fn read(row: &AnyRow) -> sqlx::Result<BatchEntry> {
    Ok(BatchEntry {
        id: row.try_get("id")?,
        tenant: row.try_get("tenant")?,
        owner: row.try_get("owner")?,
        state: match row.try_get("state")? {
            "running" => BatchState::Running,
            "finished" => BatchState::Finished,
            _ => BatchState::Cancelled,
        },
        terms: row.try_get("terms")?,
        total: row.try_get("total")?,
        done: row.try_get("done")?,
        failed: row.try_get("failed")?,
        created_at: time(row, "created_at")?,
        ended_at: optional_time(row, "ended_at")?,
        expires_at: optional_time(row, "expires_at")?,
        request_hash: row.try_get("request_hash")?,
    })
}

impl Store {
    /// One batch, of any tenant.
    pub async fn batch(&self, id: &str) -> Result<Option<BatchEntry>> {
        let select = select_batches!("id = $1").bind(id);
        select.try_map(|row| read(&row)).fetch_optional(&self.pool).await.or_unavailable()
    }

    /// The batch of an idempotency key.
    pub async fn batch_by_key(&self, tenant: &str, key: &str) -> Result<Option<BatchEntry>> {
        let select = select_batches!("tenant = $1 AND idempotency_key = $2").bind(tenant).bind(key);
        select.try_map(|row| read(&row)).fetch_optional(&self.pool).await.or_unavailable()
    }

    /// A tenant's batches, or only one owner's, the newest first.
    pub async fn batches(
        &self,
        tenant: &str,
        owner: Option<&str>,
        paging: &Paging<String>,
    ) -> Result<Page<BatchEntry>> {
        let select =
            select_batches!("tenant = $1 AND owner = coalesce($2, owner) AND id < $3 ORDER BY id DESC LIMIT $4");
        let select = select.bind(tenant).bind(owner).bind(paging.after.as_deref().unwrap_or(AFTER_ALL));
        paging.page(select.bind(paging.rows()).fetch_all(&self.pool).await, read, |batch| batch.id.clone())
    }

    /// Whether there is work for any tenant.
    pub async fn has_running_batch(&self) -> Result<bool> {
        let select = query("SELECT tenant FROM batches WHERE state = 'running' LIMIT 1");
        Ok(select.fetch_optional(&self.pool).await.or_unavailable()?.is_some())
    }

    /// The bytes that a tenant's batches hold.
    pub async fn batch_bytes(&self, tenant: &str) -> Result<i64> {
        let select = query_scalar(
            "SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM batches WHERE tenant = $1 AND cleared = 0",
        );
        select.bind(tenant).fetch_one(&self.pool).await.or_unavailable()
    }

    /// Begins to receive a batch, which nobody sees yet. It expires unless it gets items or is started.
    pub async fn add_batch(&self, batch: &NewBatch, expires_at: SystemTime) -> Result<()> {
        let NewBatch { id, tenant, owner, is_final, terms } = batch;
        let insert = query(
            "INSERT INTO batches (id, tenant, owner, state, is_final, terms, created_at, expires_at)
             VALUES ($1, $2, $3, 'receiving', $4, $5, $6, $7)",
        );
        let insert = insert.bind(id).bind(tenant).bind(owner).bind(i64::from(*is_final)).bind(terms);
        let insert = insert.bind(now()).bind(millis(expires_at));
        insert.execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// Starts a batch that has all its items, unless it has expired or its idempotency key is taken (`false`).
    pub async fn start_batch(&self, (tenant, id): (&str, &str), idempotency: Option<&Idempotency>) -> Result<bool> {
        let mut transaction = self.begin_brief().await?;
        let update = query(
            "UPDATE batches SET state = 'running', expires_at = NULL, idempotency_key = $2, request_hash = $3
             WHERE id = $1 AND state = 'receiving' AND expires_at > 0",
        );
        let update = update.bind(id).bind(idempotency.map(|idempotency| &*idempotency.key));
        let update = update.bind(idempotency.map(|idempotency| &*idempotency.request_hash));
        let is_started = match update.execute(transaction.connection()).await {
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => false,
            updated => updated.or_unavailable()?.rows_affected() == 1,
        };
        if is_started {
            self.enqueue_pending(&mut transaction, tenant, id).await?;
            transaction.commit().await?;
        }
        Ok(is_started)
    }

    /// Stops a batch if it is running. Once this returns, none of its items changes.
    pub async fn cancel_batch(&self, batch: &BatchEntry, expires_at: SystemTime) -> Result<()> {
        let mut transaction = self.begin_brief().await?;
        self.remove_jobs(&mut transaction, &batch.id).await?;
        let update = query(
            "UPDATE batches SET state = 'cancelled', ended_at = $2, expires_at = $3
             WHERE id = $1 AND state = 'running'",
        );
        let update = update.bind(&batch.id).bind(now()).bind(millis(expires_at));
        update.execute(transaction.connection()).await.or_unavailable()?;
        transaction.commit().await
    }

    /// Runs a batch again for its items that are not done, if it has any, has ended and has not expired.
    pub async fn retry_batch(&self, batch: &BatchEntry) -> Result<()> {
        let mut transaction = self.begin_brief().await?;
        self.remove_jobs(&mut transaction, &batch.id).await?;
        let update = query(
            "UPDATE batches SET state = 'running', failed = 0, last_priority = NULL, ended_at = NULL, expires_at = NULL
             WHERE id = $1 AND state <> 'running' AND done < total AND expires_at > 0",
        );
        if update.bind(&batch.id).execute(transaction.connection()).await.or_unavailable()?.rows_affected() == 0 {
            return Ok(());
        }
        let reset =
            query("UPDATE batch_items SET state = 'pending', problem = NULL WHERE batch = $1 AND state = 'failed'");
        reset.bind(&batch.id).execute(transaction.connection()).await.or_unavailable()?;
        self.enqueue_pending(&mut transaction, &batch.tenant, &batch.id).await?;
        transaction.commit().await
    }
}
