//! Objects of the bucket that belong to no document.
//!
//! An object is announced here before it is written. Then its document's transaction and the sweep compete for that
//! one row: the first to change it decides whether the object stays, and the other waits and finds the row changed.
//! Nothing is ever removed from the bucket that was not announced, so a wrong or restored database does no harm.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::{query, query_as};

use crate::failure::OrUnavailable;
use crate::sql::{millis, now};
use crate::{Store, Transaction};

const OBJECTS_PER_SWEEP: i64 = 200;

/// Bytes in the bucket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    /// Its bucket, a `/` and its key.
    pub name: String,
    /// In a bucket that keeps versions.
    pub version: Option<String>,
}

impl Store {
    /// Call it before the object is written.
    pub async fn announce_object(&self, name: &str) -> Result<()> {
        let insert = query("INSERT INTO loose_objects (object, created_at, abandoned) VALUES ($1, $2, 0)");
        insert.bind(name).bind(now()).execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// Gives up on the objects that were announced before a time. No document can have them from now on.
    pub async fn abandon_objects(&self, before: SystemTime) -> Result<()> {
        let update = query("UPDATE loose_objects SET abandoned = 1 WHERE abandoned = 0 AND created_at < $1");
        update.bind(millis(before)).execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// The next few objects that are to be removed, by name.
    pub async fn abandoned_objects(&self, after: &str) -> Result<Vec<Object>> {
        let select = query_as(
            "SELECT object, object_version FROM loose_objects WHERE abandoned = 1 AND object > $1
             ORDER BY object LIMIT $2",
        );
        let rows = select.bind(after).bind(OBJECTS_PER_SWEEP).fetch_all(&self.pool).await.or_unavailable()?;
        Ok(rows.into_iter().map(|(name, version)| Object { name, version }).collect())
    }

    /// Call it after an abandoned object is removed.
    pub async fn forget_object(&self, name: &str) -> Result<()> {
        let delete = query("DELETE FROM loose_objects WHERE object = $1 AND abandoned = 1").bind(name);
        delete.execute(&self.writer).await.or_unavailable().map(drop)
    }
}

impl Transaction {
    /// Takes an announced object for a document, unless it is abandoned (`false`).
    pub async fn claim_object(&mut self, name: &str) -> Result<bool> {
        let delete = query("DELETE FROM loose_objects WHERE object = $1 AND abandoned = 0").bind(name);
        Ok(delete.execute(self.connection()).await.or_unavailable()?.rows_affected() == 1)
    }

    /// Leaves a claimed object to the sweep.
    pub async fn let_go_of(&mut self, object: &Object) -> Result<()> {
        let insert =
            query("INSERT INTO loose_objects (object, object_version, created_at, abandoned) VALUES ($1, $2, $3, 1)");
        let insert = insert.bind(&object.name).bind(object.version.as_deref()).bind(now());
        insert.execute(self.connection()).await.or_unavailable().map(drop)
    }
}
