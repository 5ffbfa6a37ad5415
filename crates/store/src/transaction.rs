//! Transactions, which a use case and its caller can share.

use crms_base::Result;
use sqlx::{Any, AnyConnection, raw_sql};

use crate::Store;
use crate::failure::OrUnavailable;

/// The number is "crms" in ASCII.
const SETUP_LOCK: &str = "SELECT pg_advisory_xact_lock(1668443507)";

/// When a machine freezes or loses its power, its connections stay open, and their locks would hold up all nodes.
macro_rules! short_patience {
    () => {
        "idle_in_transaction_session_timeout = '10s'"
    };
}

/// The same for every transaction of a connection.
pub(crate) const ALWAYS_SHORT_PATIENCE: &str = concat!("SET ", short_patience!());

/// Writes that take effect together. Dropping it rolls them back.
#[derive(Debug)]
pub struct Transaction {
    inner: sqlx::Transaction<'static, Any>,
    is_exclusive: bool,
}

impl Store {
    /// Begins a transaction for writing. On SQLite no other write happens until it ends.
    pub async fn begin(&self) -> Result<Transaction> {
        self.begin_on_postgres_with("BEGIN").await
    }

    /// Begins one that waits for nothing but the database, and that is rolled back if its node falls silent.
    pub async fn begin_brief(&self) -> Result<Transaction> {
        self.begin_on_postgres_with(concat!("BEGIN; SET LOCAL ", short_patience!())).await
    }

    /// Waits until no other node is setting up the installation, and keeps them waiting until the result is dropped.
    pub async fn lock_setup(&self) -> Result<Option<Transaction>> {
        if self.is_sqlite {
            return Ok(None);
        }
        let mut transaction = self.begin().await?;
        raw_sql(SETUP_LOCK).execute(transaction.connection()).await.or_unavailable()?;
        Ok(Some(transaction))
    }

    async fn begin_on_postgres_with(&self, statement: &'static str) -> Result<Transaction> {
        let inner = self.writer.begin_with(if self.is_sqlite { "BEGIN IMMEDIATE" } else { statement }).await;
        Ok(Transaction { inner: inner.or_unavailable()?, is_exclusive: self.is_sqlite })
    }
}

impl Transaction {
    /// For the caller's own queries, with [`sqlx`].
    pub fn connection(&mut self) -> &mut AnyConnection {
        &mut self.inner
    }

    /// Whether it keeps every other connection from writing.
    pub fn is_exclusive(&self) -> bool {
        self.is_exclusive
    }

    /// Returns once the writes are on the disk.
    pub async fn commit(self) -> Result<()> {
        self.inner.commit().await.or_unavailable()
    }
}
