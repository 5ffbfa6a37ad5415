//! The queue, on apalis, which hands each job to one worker and takes it back when that worker's heartbeat stops.

use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use apalis::prelude::{BackendExt, WorkerBuilder, WorkerBuilderExt, WorkerError};
use apalis_postgres::PostgresStorage;
use apalis_sqlite::SqliteStorage;
use crms_base::Result;
use sqlx::pool::PoolOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, PgPool, SqlitePool, query, raw_sql};
use tokio::sync::RwLock;
use ulid::Ulid;

use super::Chunk;
use crate::Store;
use crate::database::ACQUIRE_TIMEOUT;
use crate::failure::{OrUnavailable, cannot_open};
use crate::transaction::ALWAYS_SHORT_PATIENCE;

pub(super) const QUEUE: &str = "crms-batches";

/// A worker that has been silent for five of these is taken for dead, and its jobs go to the others.
const HEARTBEAT: Duration = Duration::from_secs(2);
const MISSED_HEARTBEATS: usize = 5;

/// How often a worker with room for another job asks for one.
const POLL: Duration = Duration::from_millis(100);

/// How long the row of a worker that has no job is kept.
const WORKER_LIFETIME: Duration = Duration::from_hours(24);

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
    pub(super) fn sql(&self, statement: &str) -> AssertSqlSafe<String> {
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
        // While apalis waits for its last jobs, it leaves a claim or a heartbeat in the middle of a transaction, whose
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

    /// Removes the rows of workers that started long ago and hold no job. One that still runs starts anew.
    pub async fn sweep_workers(&self) -> Result<()> {
        let delete = query(self.queue.sql(
            "DELETE FROM apalis.workers WHERE id < $1
             AND id NOT IN (SELECT lock_by FROM apalis.jobs WHERE lock_by IS NOT NULL)",
        ));
        let delete = delete.bind(Ulid::from_datetime(SystemTime::now() - WORKER_LIFETIME).to_string());
        delete.execute(&self.writer).await.or_unavailable().map(drop)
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
