//! The one number by which a node learns that what it keeps in memory is still true.

use crms_base::Result;
use sqlx::{query, query_scalar};

use crate::failure::OrUnavailable;
use crate::{Store, Transaction};

impl Store {
    /// It grows whenever a key is revoked, or a template, profile, retention or seal key changes.
    pub async fn generation(&self) -> Result<i64> {
        query_scalar("SELECT number FROM generation").fetch_one(&self.pool).await.or_unavailable()
    }
}

impl Transaction {
    /// Commits such a change. All of them write this one row, so it comes last.
    pub(crate) async fn commit_generation(mut self) -> Result<()> {
        query("UPDATE generation SET number = number + 1").execute(self.connection()).await.or_unavailable()?;
        self.commit().await
    }
}
