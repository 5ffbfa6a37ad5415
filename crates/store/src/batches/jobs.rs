//! Adding jobs and ending them.
//!
//! These are our own statements on apalis's table, because they must commit together with the batch or its items. So no
//! job is ever missing or left over, and nothing needs reconciling.
//!
//! Priorities count down like a clock, which gives start-time fair queuing: a tenant's jobs follow each other, and a
//! tenant that has none starts at the head of the queue, so tenants alternate however much each has sent.

use std::ops::RangeInclusive;
use std::time::SystemTime;

use crms_base::Result;
use serde::{Deserialize, Serialize};
use sqlx::{query, query_as, query_scalar};
use ulid::Ulid;

use super::items::ROWS;
use super::queue::QUEUE;
use crate::failure::OrUnavailable;
use crate::sql::{millis, now, placeholders};
use crate::{Store, Transaction};

/// A job: the pending items in a range of a batch. It is stored as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Chunk {
    job: String,
    pub batch: String,
    pub first: i64,
    pub last: i64,
}

/// What a turn of work adds to its batch.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Progress<'a> {
    pub tenant: &'a str,
    pub done: i64,
    pub failed: i64,
    /// Less than 0 if what the items gave is smaller than what they were made from.
    pub bytes: i64,
    /// The chunk still has pending items. They become jobs of up to this many, behind the others of their tenant.
    pub rest_in_pieces_of: Option<usize>,
    /// For the batch, if this finishes it.
    pub expires_at: SystemTime,
}

impl Store {
    /// Commits a turn of work: ends its job, makes new ones of its rest, counts its items, and finishes the batch with
    /// the last. Nothing is committed (`false`) if the batch was cancelled or another delivery has ended the job.
    pub async fn commit_job(
        &self,
        mut transaction: Transaction,
        chunk: &Chunk,
        progress: Progress<'_>,
    ) -> Result<bool> {
        let Progress { tenant, done, failed, bytes, rest_in_pieces_of, expires_at } = progress;
        let delete = query(self.queue.sql("DELETE FROM apalis.jobs WHERE id = $1")).bind(&chunk.job);
        if delete.execute(transaction.connection()).await.or_unavailable()?.rows_affected() == 0 {
            return Ok(false);
        }
        if let Some(size) = rest_in_pieces_of {
            self.enqueue(&mut transaction, (tenant, &chunk.batch), chunk.first..=chunk.last, size).await?;
        }
        // All nodes write this one row, so it comes last.
        let count = query(
            "UPDATE batches SET done = done + $2, failed = failed + $3, bytes = bytes + $4,
                 state = CASE WHEN done + failed + $2 + $3 = total THEN 'finished' ELSE state END,
                 ended_at = CASE WHEN done + failed + $2 + $3 = total THEN $5 END,
                 expires_at = CASE WHEN done + failed + $2 + $3 = total THEN $6 END
             WHERE id = $1 AND state = 'running'",
        );
        let count = count.bind(&chunk.batch).bind(done).bind(failed).bind(bytes);
        let count = count.bind(now()).bind(millis(expires_at));
        if count.execute(transaction.connection()).await.or_unavailable()?.rows_affected() == 0 {
            return Ok(false);
        }
        transaction.commit().await.map(|()| true)
    }

    /// Ends a job whose batch is not running.
    pub async fn drop_job(&self, chunk: &Chunk) -> Result<()> {
        let delete = query(self.queue.sql("DELETE FROM apalis.jobs WHERE id = $1")).bind(&chunk.job);
        delete.execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// Adds a job for each chunk of a batch that has pending items.
    pub(super) async fn enqueue_pending(&self, transaction: &mut Transaction, tenant: &str, batch: &str) -> Result<()> {
        self.enqueue(transaction, (tenant, batch), 1..=i64::MAX, ROWS).await
    }

    async fn enqueue(
        &self,
        transaction: &mut Transaction,
        (tenant, batch): (&str, &str),
        numbers: RangeInclusive<i64>,
        size: usize,
    ) -> Result<()> {
        let select = query_as(
            "SELECT min(number), max(number) FROM batch_items
             WHERE batch = $1 AND number BETWEEN $2 AND $3 AND state = 'pending' GROUP BY (number - $2) / $4 ORDER BY 1",
        );
        let select = select.bind(batch).bind(*numbers.start()).bind(*numbers.end()).bind(size.clamp(1, ROWS) as i64);
        let ranges: Vec<(i64, i64)> = select.fetch_all(transaction.connection()).await.or_unavailable()?;
        let mut priority = self.next_priority(transaction, tenant).await?;
        for ranges in ranges.chunks(ROWS) {
            let mut insert = query(self.queue.sql(&format!(
                "INSERT INTO apalis.jobs (id, job_type, job, priority, idempotency_key) VALUES {}",
                placeholders(0, ranges.len(), 5)
            )));
            for &(first, last) in ranges {
                let chunk = Chunk { job: Ulid::generate().to_string(), batch: batch.to_owned(), first, last };
                let json = serde_json::to_vec(&chunk).or_unavailable()?;
                insert = insert.bind(chunk.job).bind(QUEUE).bind(json).bind(priority).bind(format!("{batch}/{first}"));
                priority -= 1;
            }
            insert.execute(transaction.connection()).await.or_unavailable()?;
        }
        let update = query("UPDATE batches SET last_priority = $2 WHERE id = $1").bind(batch).bind(priority + 1);
        update.execute(transaction.connection()).await.or_unavailable().map(drop)
    }

    pub(super) async fn remove_jobs(&self, transaction: &mut Transaction, batch: &str) -> Result<()> {
        let delete = query(self.queue.sql("DELETE FROM apalis.jobs WHERE idempotency_key LIKE $1"));
        delete.bind(format!("{batch}/%")).execute(transaction.connection()).await.or_unavailable().map(drop)
    }

    /// The priority after a tenant's last, but none before the head of the queue.
    async fn next_priority(&self, transaction: &mut Transaction, tenant: &str) -> Result<i64> {
        let select = query_scalar(self.queue.sql(
            "SELECT min(priority) FROM (
                 SELECT CAST(max(priority) AS BIGINT) AS priority FROM apalis.jobs
                 WHERE job_type = $1 AND status = 'Pending' AND lock_by IS NULL
                 UNION ALL SELECT min(last_priority) - 1 FROM batches WHERE tenant = $2 AND state = 'running'
             ) AS bounds",
        ));
        let select = select.bind(QUEUE).bind(tenant);
        let priority: Option<i64> = select.fetch_one(transaction.connection()).await.or_unavailable()?;
        Ok(priority.unwrap_or(i32::MAX.into()))
    }
}
