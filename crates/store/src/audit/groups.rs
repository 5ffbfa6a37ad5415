//! Many audit records at once: counted by what they share, and marked.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{AuditFilter, Shelf};
use crate::failure::OrUnavailable;
use crate::{Store, time_of};

/// Of each shelf, the largest.
const MAX_GROUPS: i64 = 200;

/// What the records of a group share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// The key of the problem's kind.
    Key,
    /// The caller's name.
    User,
}

/// The records that share something.
#[derive(Clone, Debug)]
pub struct AuditGroup {
    /// What they share. It is empty for those that have none.
    pub name: String,
    /// How many they are.
    pub count: i64,
    /// The time of the newest.
    pub last_at: SystemTime,
}

impl Store {
    /// Counts the records of a shelf.
    pub async fn audit_groups(&self, shelf: Shelf<'_>, filter: &AuditFilter, by: Grouping) -> Result<Vec<AuditGroup>> {
        let select = match by {
            Grouping::Key => "SELECT problem_key, count(*), max(id) FROM audit_records",
            Grouping::User => "SELECT user_name, count(*), max(id) FROM audit_records",
        };
        let select = filter.around((select, "GROUP BY 1 ORDER BY 2 DESC LIMIT $8"), shelf, None).bind(MAX_GROUPS);
        let read = |row: AnyRow| {
            let newest = row.try_get::<&str, _>(2)?.parse().map_err(sqlx::Error::decode)?;
            Ok(AuditGroup { name: row.try_get(0)?, count: row.try_get(1)?, last_at: time_of(newest) })
        };
        select.try_map(read).fetch_all(&self.pool).await.or_unavailable()
    }

    /// Marks the records of a shelf. Tells how many were not marked so before.
    pub async fn set_all_resolved(&self, shelf: Shelf<'_>, filter: &AuditFilter, resolved: bool) -> Result<u64> {
        let update = filter.around(("UPDATE audit_records SET resolved = $8", "AND resolved <> $8"), shelf, None);
        Ok(update.bind(i64::from(resolved)).execute(&self.writer).await.or_unavailable()?.rows_affected())
    }
}
