//! Adding, reading, marking and removing records.

use std::cmp::Reverse;
use std::time::SystemTime;

use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row, query, query_scalar};

use super::{AuditFilter, Shelf};
use crate::failure::OrUnavailable;
use crate::ids::first_id_at;
use crate::sql::{flag, placeholders};
use crate::{Page, Paging, Store};

/// SQLite finds a parameter by searching all of its statement's, so longer statements cost more for each row.
const ROWS_PER_INSERT: usize = 16;

/// SQLite has one writer at a time, so a large deletion goes in portions.
const ROWS_PER_DELETE: i64 = 2000;

/// An activity or an exception record.
#[derive(Clone, Debug)]
pub struct AuditRecord {
    /// A UUID of version 7.
    pub id: String,
    /// Empty if the caller was not known.
    pub tenant: String,
    /// An activity's outcome, or an exception's type.
    pub class: String,
    /// Empty if the caller was not known.
    pub user: String,
    /// The key of the problem's kind, or empty.
    pub problem_key: String,
    /// Someone has dealt with the exception.
    pub resolved: bool,
    /// All of it as JSON. The store does not look inside.
    pub entry: String,
}

fn read(row: &AnyRow) -> sqlx::Result<AuditRecord> {
    Ok(AuditRecord {
        id: row.try_get("id")?,
        tenant: row.try_get("tenant")?,
        class: row.try_get("class")?,
        user: row.try_get("user_name")?,
        problem_key: row.try_get("problem_key")?,
        resolved: flag(row, "resolved")?,
        entry: row.try_get("entry")?,
    })
}

fn insert_sql(rows: usize) -> String {
    format!(
        "INSERT INTO audit_records (id, tenant, class, user_name, problem_key, entry) VALUES {} ON CONFLICT DO NOTHING",
        placeholders(0, rows, 6)
    )
}

impl Store {
    /// Adds all of the records or none. Those whose commit was not acknowledged may be sent again.
    pub async fn add_audit_records(&self, records: &[AuditRecord]) -> Result<()> {
        let mut transaction = self.begin_brief().await?;
        let full = insert_sql(ROWS_PER_INSERT);
        for rows in records.chunks(ROWS_PER_INSERT) {
            let sql = if rows.len() == ROWS_PER_INSERT { full.clone() } else { insert_sql(rows.len()) };
            let mut insert = query(AssertSqlSafe(sql));
            for AuditRecord { id, tenant, class, user, problem_key, entry, .. } in rows {
                insert = insert.bind(id).bind(tenant).bind(class).bind(user).bind(problem_key).bind(entry);
            }
            insert.execute(transaction.connection()).await.or_unavailable()?;
        }
        transaction.commit().await
    }

    /// One record.
    pub async fn audit_record(&self, id: &str) -> Result<Option<AuditRecord>> {
        let select = query("SELECT * FROM audit_records WHERE id = $1").bind(id).try_map(|row| read(&row));
        select.fetch_optional(&self.pool).await.or_unavailable()
    }

    /// The records of some shelves, the newest first.
    pub async fn audit_records(
        &self,
        shelves: &[Shelf<'_>],
        filter: &AuditFilter,
        paging: &Paging<String>,
    ) -> Result<Page<AuditRecord>> {
        let mut rows = Vec::new();
        for &shelf in shelves {
            let sql = ("SELECT * FROM audit_records", "ORDER BY id DESC LIMIT $8");
            let select = filter.around(sql, shelf, paging.after.as_deref()).bind(paging.rows());
            rows.extend(select.fetch_all(&self.pool).await.or_unavailable()?);
        }
        rows.sort_by_cached_key(|row| Reverse(row.try_get::<String, _>("id").ok()));
        paging.page(Ok(rows), read, |record| record.id.clone())
    }

    /// Marks an exception record.
    pub async fn set_resolved(&self, id: &str, resolved: bool) -> Result<()> {
        let update = query("UPDATE audit_records SET resolved = $2 WHERE id = $1").bind(id).bind(i64::from(resolved));
        update.execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// The id up to which a shelf's records must go, so that at most `count` are left and none from before `oldest`.
    pub async fn last_surplus_id(
        &self,
        (tenant, class): Shelf<'_>,
        count: usize,
        oldest: SystemTime,
    ) -> Result<String> {
        let select = query_scalar::<_, String>(
            "SELECT id FROM audit_records WHERE tenant = $1 AND class = $2 ORDER BY id DESC LIMIT 1 OFFSET $3",
        );
        let surplus = select.bind(tenant).bind(class).bind(count as i64).fetch_optional(&self.pool).await;
        Ok(surplus.or_unavailable()?.unwrap_or_default().max(first_id_at(oldest)))
    }

    /// Removes a portion of a shelf's records up to an id. Tells whether more may be left.
    pub async fn remove_audit_records(&self, (tenant, class): Shelf<'_>, last_id: &str) -> Result<bool> {
        let delete = query(
            "DELETE FROM audit_records WHERE id IN
             (SELECT id FROM audit_records WHERE tenant = $1 AND class = $2 AND id <= $3 LIMIT $4)",
        );
        let done = delete.bind(tenant).bind(class).bind(last_id).bind(ROWS_PER_DELETE).execute(&self.writer).await;
        Ok(done.or_unavailable()?.rows_affected() == ROWS_PER_DELETE.unsigned_abs())
    }
}
