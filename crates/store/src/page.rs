//! Lists come a page at a time, continued by the sort key of the last item.

use crms_base::Result;
use sqlx::any::AnyRow;

use crate::failure::OrUnavailable;

/// Which page is wanted.
#[derive(Clone, Debug)]
pub struct Paging<Key> {
    /// The `next` of the page before.
    pub after: Option<Key>,
    /// The most items to give; at least 1.
    pub limit: u16,
}

/// A part of a list.
#[derive(Clone, Debug)]
pub struct Page<T> {
    /// The items, in the list's order.
    pub items: Vec<T>,
    /// Where the next page starts, if there is one.
    pub next: Option<String>,
}

impl<Key> Paging<Key> {
    /// One row more than fits tells whether another page follows.
    pub(crate) fn rows(&self) -> i64 {
        i64::from(self.limit) + 1
    }

    pub(crate) fn page<T>(
        &self,
        rows: sqlx::Result<Vec<AnyRow>>,
        read: impl Fn(&AnyRow) -> sqlx::Result<T>,
        key: impl Fn(&T) -> String,
    ) -> Result<Page<T>> {
        let rows = rows.or_unavailable()?;
        let items = rows.iter().take(self.limit.into()).map(read).collect::<sqlx::Result<Vec<T>>>().or_unavailable()?;
        let next = items.last().filter(|_| rows.len() > items.len()).map(key);
        Ok(Page { items, next })
    }
}

impl Paging<String> {
    pub(crate) fn after(&self) -> &str {
        self.after.as_deref().unwrap_or_default()
    }
}
