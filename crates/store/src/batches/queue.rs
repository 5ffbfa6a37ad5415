//! The queue of jobs, on apalis.
//!
//! apalis hands each job to one worker, and takes it back when that worker's heartbeat stops. Adding a job and ending
//! it are our own statements on its table, because they must commit together with the batch or its items. So no job is
//! ever missing or left over, and nothing needs reconciling.
//!
//! Priorities count down like a clock, which gives start-time fair queuing: a tenant's jobs follow each other, and a
//! tenant that has none starts at the head of the queue, so tenants alternate however much each has sent.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use apalis::prelude::{BackendExt, WorkerBuilder, WorkerBuilderExt, WorkerError};
use apalis_postgres::PostgresStorage;
use apalis_sqlite::SqliteStorage;
use crms_base::Result;
use serde::{Deserialize, Serialize};
use sqlx::pool::PoolOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, PgPool, SqlitePool, query, query_as, query_scalar, raw_sql};
use tokio::sync::RwLock;
use ulid::Ulid;

use super::items::ROWS;
use crate::database::ACQUIRE_TIMEOUT;
use crate::failure::{OrUnavailable, cannot_open};
use crate::sql::{millis, now, placeholders};
use crate::transaction::ALWAYS_SHORT_PATIENCE;
use crate::{Store, Transaction};

const QUEUE: &str = "crms-batches";

/// A worker that has been silent for five of these is taken for dead, and its jobs go to the others.
const HEARTBEAT: Duration = Duration::from_secs(2);
const MISSED_HEARTBEATS: usize = 5;

/// How often a worker with room for another job asks for one.
const POLL: Duration = Duration::from_millis(100);

/// How long the row of a worker that has no job is kept.
const WORKER_LIFETIME: Duration = Duration::from_hours(24);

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

/// apalis needs a connection of its database's own type. It is closed while no batch runs.
#[derive(Clone, Debug)]
pub(crate) enum Queue {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Queue {
    /// Connects, and brings apalis's tables up to date.
    pub async fn open(url: &str, is_sqlite: bool) -> Result<Self> {
        fn one_connection<Database: sqlx::Database>() -> PoolOptions<Database> {
            PoolOptions::new().max_connections(1).acquire_timeout(ACQUIRE_TIMEOUT).idle_timeout(Duration::from_mins(1))
        }

        if !is_sqlite {
            let options = one_connection::<sqlx::Postgres>().after_connect(|connection, _| {
                Box::pin(async move { raw_sql(ALWAYS_SHORT_PATIENCE).execute(connection).await.map(drop) })
            });
            let pool = options.connect_lazy(url).map_err(cannot_open)?;
            PostgresStorage::migrations().run(&pool).await.map_err(cannot_open)?;
            return Ok(Self::Postgres(pool));
        }
        // A claim that a power cut undoes does no harm, so it need not wait for the disk. apalis's own setup is not
        // used, because it would turn off the syncs that keep the file whole.
        let options = SqliteConnectOptions::from_str(url).map_err(cannot_open)?;
        let options = options.synchronous(SqliteSynchronous::Normal).pragma("fullfsync", "ON");
        let pool = one_connection().connect_lazy_with(options.busy_timeout(Duration::from_secs(30)));
        let mut migrations = SqliteStorage::migrations();
        migrations.dangerous_set_table_name("_apalis_migrations");
        migrations.run(&pool).await.map_err(cannot_open)?;
        Ok(Self::Sqlite(pool))
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }

    /// A statement that names apalis's tables as PostgreSQL has them. SQLite has no schemas.
    fn sql(&self, statement: &str) -> AssertSqlSafe<String> {
        AssertSqlSafe(match self {
            Self::Sqlite(_) => statement.replace("apalis.", ""),
            Self::Postgres(_) => statement.to_owned(),
        })
    }
}

impl Store {
    /// Is a worker until `stop` comes or the database fails: hands jobs to `work`, up to `concurrency` at a time.
    ///
    /// A job that `work` does not commit is given back at the end, or else once this worker is taken for dead.
    pub async fn take_jobs<Work: Future<Output = ()> + Send + 'static>(
        &self,
        concurrency: usize,
        stop: impl Future<Output = ()> + Send + 'static,
        work: impl FnMut(Chunk) -> Work + Clone + Send + 'static,
    ) -> Result<()> {
        // While apalis waits for its last jobs, it leaves a claim or a heartbeat in the middle of its transaction, whose
        // locks those jobs need. So it hears of the stop only when they have ended, and no other begins meanwhile.
        let is_stopped = Arc::new(RwLock::new(false));
        let stopping = Arc::clone(&is_stopped);
        let stop = async move {
            stop.await;
            *stopping.write().await = true;
            Ok::<_, WorkerError>(())
        };
        let work = move |chunk: Chunk| {
            let (is_stopped, mut work) = (Arc::clone(&is_stopped), work.clone());
            async move {
                let is_stopped = is_stopped.read().await;
                if !*is_stopped {
                    work(chunk).await;
                }
            }
        };
        let name = Ulid::generate().to_string();
        let give_back = self
            .queue
            .sql("UPDATE apalis.jobs SET status = 'Pending', lock_by = NULL, lock_at = NULL WHERE lock_by = $1");
        // The two backends have the same methods, but no trait that says so.
        macro_rules! run {
            ($backend:ident::$storage:ident, $pool:expr) => {{
                // While apalis holds back a second job of one fetch, it sends no heartbeats.
                let config = $backend::Config::default().queue(QUEUE).batch_size(1);
                let config = config.heartbeat_interval(HEARTBEAT).missed_heartbeats(MISSED_HEARTBEATS);
                let storage =
                    $storage::<Chunk>::new($pool).with_config(config.lock_tasks(false).persist_results(false));
                let worker = WorkerBuilder::new(name.as_str()).backend(storage.poll_with_interval(POLL));
                worker.concurrency(concurrency).build(work).run_until(stop).await.or_unavailable()?;
                // On apalis's connection, and so after a claim that the stop has cut short.
                query(give_back).bind(&name).execute($pool).await.or_unavailable().map(drop)
            }};
        }
        match &self.queue {
            Queue::Sqlite(pool) => run!(apalis_sqlite::SqliteStorage, pool),
            Queue::Postgres(pool) => run!(apalis_postgres::PostgresStorage, pool),
        }
    }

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

    /// Removes the rows of workers that started long ago and hold no job. One that still runs starts anew.
    pub async fn sweep_workers(&self) -> Result<()> {
        let delete = query(self.queue.sql(
            "DELETE FROM apalis.workers WHERE id < $1
             AND id NOT IN (SELECT lock_by FROM apalis.jobs WHERE lock_by IS NOT NULL)",
        ));
        let delete = delete.bind(Ulid::from_datetime(SystemTime::now() - WORKER_LIFETIME).to_string());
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

#[cfg(test)]
mod tests {
    use tokio::sync::{Notify, mpsc};
    use tokio::time::sleep;

    use super::*;
    use crate::{NewBatch, NewItem};

    /// The pauses let a claim get under way and take the lock. If they are too short, the test only proves less.
    #[tokio::test]
    async fn a_job_in_hand_can_still_write_when_the_stop_meets_a_claim() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Store::sqlite_url(&folder.path().join("crms.db"))).await.unwrap();
        let (tenant, id, later) = ("acme", "batch", SystemTime::now() + Duration::from_hours(1));
        store.add_tenant(tenant).await.unwrap();
        let batch =
            NewBatch { id: id.into(), tenant: tenant.into(), owner: "".into(), is_final: false, terms: "".into() };
        store.add_batch(&batch, later).await.unwrap();
        store.add_items(id, &[NewItem { row: None, reference: None, content: "{}".into() }], later).await.unwrap();
        store.start_batch((tenant, id), None).await.unwrap();

        let (stop, (report, mut reports)) = (Arc::new(Notify::new()), mpsc::unbounded_channel());
        let (own, stopped) = (store.clone(), Arc::clone(&stop).notified_owned());
        let work = move |chunk: Chunk| {
            let (store, stop, report) = (own.clone(), Arc::clone(&stop), report.clone());
            async move {
                let in_the_way = store.begin().await.unwrap();
                sleep(3 * POLL).await;
                stop.notify_one();
                sleep(POLL).await;
                in_the_way.commit().await.unwrap();
                sleep(3 * POLL).await;
                report.send(store.drop_job(&chunk).await).unwrap();
            }
        };
        store.take_jobs(2, stopped, work).await.unwrap();
        assert_eq!(reports.recv().await, Some(Ok(())));
    }
}
