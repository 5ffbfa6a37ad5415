//! Activities and exception records: single `records`, and `groups` of them.
//!
//! A tenant's records of one class stand on one shelf, which is read and trimmed on its own. So a flood of one class
//! can neither push out nor slow down another.

mod groups;
mod records;

pub use groups::{AuditGroup, Grouping};
pub use records::AuditRecord;
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe, query};

use crate::Period;

/// A tenant, which is empty for none, and a class.
pub type Shelf<'a> = (&'a str, &'a str);

/// Which records of some shelves are wanted. Text that is empty allows all.
#[derive(Clone, Debug, Default)]
pub struct AuditFilter {
    /// The caller's name.
    pub user: String,
    /// The key of the problem's kind.
    pub problem_key: String,
    /// Only the resolved, or only the others.
    pub resolved: Option<bool>,
    /// When they were made.
    pub period: Period,
}

impl AuditFilter {
    /// A statement about the records of a shelf that pass it and lie before a cursor. Its own parameters start at 8.
    fn around(
        &self,
        (start, end): (&'static str, &'static str),
        (tenant, class): Shelf<'_>,
        cursor: Option<&str>,
    ) -> Query<'static, Any, AnyArguments> {
        let ids = self.period.ids(cursor);
        query(AssertSqlSafe(format!(
            "{start} WHERE tenant = $1 AND class = $2 AND id >= $3 AND id < $4 AND $5 IN ('', user_name)
             AND $6 IN ('', problem_key) AND $7 IN (-1, resolved) {end}"
        )))
        .bind(tenant)
        .bind(class)
        .bind(ids.start)
        .bind(ids.end)
        .bind(&self.user)
        .bind(&self.problem_key)
        .bind(self.resolved.map_or(-1, i64::from))
    }
}
