//! Opening and migrating the database.

use std::path::Path;
use std::time::Duration;

use crms_base::{Problem, ProblemKind, Result};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AnyPool, Connection, SqlSafeStr, query_scalar};
use tokio::time::timeout;

use crate::batches::Queue;
use crate::failure::cannot_open;

/// In order. A released migration is never edited; its checksum is kept in every database.
const MIGRATIONS: &[(&str, &str)] = &[("initial", include_str!("../migrations/0001_initial.sql"))];

/// Each connection to SQLite is a thread.
const SQLITE_READERS: u32 = 3;
const POSTGRES_CONNECTIONS: u32 = 10;

/// The wait for a connection. The pool tries again within it, so a short restart of the database fails no request.
pub(crate) const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);

/// The wait for SQLite's writer, behind a crowd and a slow disk.
const WRITER_TIMEOUT: Duration = Duration::from_secs(30);

/// Deleted content is overwritten, and a commit reaches the disk itself on macOS too.
const SQLITE_SETUP: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON";

/// A server that acknowledges commits before they are on its disk would lose documents that callers hold. And
/// its default compression spends more time on a PDF than all the rest of storing it, to save nothing.
const POSTGRES_SETUP: &str = "
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SELECT set_config(name, 'lz4', false) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)";

/// The database.
#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) pool: AnyPool,
    /// For all that writes. SQLite has one writer at a time, and those who wait for its own lock sleep, try again and
    /// can starve. So there this is one connection with a queue, which also keeps its pages cached.
    pub(crate) writer: AnyPool,
    pub(crate) is_sqlite: bool,
    pub(crate) queue: Queue,
}

impl Store {
    /// The address of a SQLite database, which is created if it does not exist.
    pub fn sqlite_url(file: &Path) -> String {
        format!("sqlite:{}?mode=rwc", percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC))
    }

    /// Connects to SQLite or PostgreSQL, and brings the tables up to date.
    pub async fn open(url: &str) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let is_sqlite = url.starts_with("sqlite:");
        // The pool would report only that its time is up, and not why.
        timeout(ACQUIRE_TIMEOUT, try_out(url, is_sqlite)).await.map_err(cannot_open)??;

        let options = AnyPoolOptions::new()
            .max_connections(if is_sqlite { SQLITE_READERS } else { POSTGRES_CONNECTIONS })
            .acquire_timeout(ACQUIRE_TIMEOUT)
            // A server's restart leaves dead connections behind.
            .test_before_acquire(!is_sqlite)
            .after_connect(move |connection, _| {
                let setup = if is_sqlite { SQLITE_SETUP } else { POSTGRES_SETUP };
                Box::pin(async move { sqlx::raw_sql(setup).execute(connection).await.map(drop) })
            });
        let pool = options.clone().connect_lazy(url).map_err(cannot_open)?;
        let alone =
            || options.max_connections(1).acquire_timeout(WRITER_TIMEOUT).connect_lazy(url).map_err(cannot_open);
        let writer = if is_sqlite { alone()? } else { pool.clone() };
        if is_sqlite {
            // The mode stays with the file. Without it, storing a revision would stall every key lookup.
            sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&pool).await.map_err(cannot_open)?;
        }
        migrate(&pool).await?;
        Ok(Self { pool, writer, is_sqlite, queue: Queue::open(url, is_sqlite).await? })
    }

    /// Drops the old content of changed pages from SQLite's journal. If a reader is in the way, later writes do.
    pub(crate) async fn clear_journal(&self) {
        if self.is_sqlite {
            drop(sqlx::raw_sql("PRAGMA wal_checkpoint(TRUNCATE)").execute(&self.writer).await);
        }
    }

    /// Waits for running queries and closes the connections.
    pub async fn close(&self) {
        // A database that hangs must not keep the process from ending.
        let _ = timeout(ACQUIRE_TIMEOUT, self.queue.close()).await;
        let _ = timeout(ACQUIRE_TIMEOUT, self.writer.close()).await;
        let _ = timeout(ACQUIRE_TIMEOUT, self.pool.close()).await;
    }
}

async fn try_out(url: &str, is_sqlite: bool) -> Result<()> {
    let mut connection = AnyConnection::connect(url).await.map_err(cannot_open)?;
    if !is_sqlite {
        let encoding = query_scalar("SELECT current_setting('server_encoding')").fetch_one(&mut connection);
        let encoding: String = encoding.await.map_err(cannot_open)?;
        if encoding != "UTF8" {
            let detail = format!("the database has the encoding {encoding}, which cannot hold every text");
            return Err(Problem::new(ProblemKind::LaunchFailed, detail)
                .with_hint("Make a new one with createdb -E UTF8 -T template0"));
        }
    }
    connection.close().await.map_err(cannot_open)
}

async fn migrate(pool: &AnyPool) -> Result<()> {
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(description, sql), version)| {
        Migration::new(version, description.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect()).run(pool).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => {
            Problem::new(ProblemKind::DatabaseUnavailable, "the database was written by a newer version")
                .with_hint("Run the newer version of CRMS, or restore a backup from before it")
        }
        error => cannot_open(error),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_database_opens_again_unless_a_newer_version_wrote_it() {
        let folder = tempfile::Builder::new().prefix("a folder, 100% #ünusual").tempdir().unwrap();
        let url = Store::sqlite_url(&folder.path().join("crms.db"));
        assert!(Store::open(&url).await.unwrap().add_tenant("acme").await.unwrap());
        assert!(folder.path().join("crms.db").exists());

        let store = Store::open(&url).await.unwrap();
        assert!(store.has_tenant("acme").await.unwrap());
        sqlx::raw_sql("UPDATE _sqlx_migrations SET version = version + 1000").execute(&store.pool).await.unwrap();
        assert_eq!(Store::open(&url).await.unwrap_err().detail, "the database was written by a newer version");
    }
}
