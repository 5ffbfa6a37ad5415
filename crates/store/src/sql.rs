//! How times, flags and many rows are written in the SQL that SQLite and PostgreSQL have in common.

use std::time::{Duration, SystemTime};

use sqlx::Row;
use sqlx::any::AnyRow;

pub(crate) fn millis(time: SystemTime) -> i64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

pub(crate) fn now() -> i64 {
    millis(SystemTime::now())
}

pub(crate) fn time(row: &AnyRow, column: &str) -> sqlx::Result<SystemTime> {
    row.try_get(column).map(from_millis)
}

pub(crate) fn optional_time(row: &AnyRow, column: &str) -> sqlx::Result<Option<SystemTime>> {
    Ok(row.try_get::<Option<i64>, _>(column)?.map(from_millis))
}

fn from_millis(millis: i64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(millis.unsigned_abs())
}

pub(crate) fn flag(row: &AnyRow, column: &str) -> sqlx::Result<bool> {
    Ok(row.try_get::<i64, _>(column)? != 0)
}

/// `($2, $3), ($4, $5), …`, for a statement whose first `before` parameters are its own.
pub(crate) fn placeholders(before: usize, rows: usize, columns: usize) -> String {
    let row = |row| Vec::from_iter((1..=columns).map(|column| format!("${}", before + row * columns + column)));
    Vec::from_iter((0..rows).map(|index| format!("({})", row(index).join(", ")))).join(", ")
}
