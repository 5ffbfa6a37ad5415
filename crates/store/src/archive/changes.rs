//! All that can happen to an archived document. Each change leaves an event in the same transaction.

use crms_base::Result;
use sqlx::{query, query_scalar};

use super::DocumentEntry;
use crate::Store;
use crate::failure::OrUnavailable;

/// Something that is done to a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Puts it under a legal hold.
    Hold,
    /// Lifts the hold.
    Release,
    /// Removes its payload, unless it is held.
    ErasePayload,
    /// Leaves only its tombstone, unless it is held.
    Delete,
}

impl Change {
    /// The conditions are in the statement, so that a hold that arrives at the same time is never passed over.
    fn sql(self) -> &'static str {
        macro_rules! update {
            ($assignments:literal if $condition:literal) => {
                concat!(
                    "UPDATE documents SET ",
                    $assignments,
                    " WHERE tenant = $1 AND id = $2 AND deleted = 0 AND ",
                    $condition
                )
            };
        }
        match self {
            Self::Hold => update!("held = 1" if "held = 0"),
            Self::Release => update!("held = 0" if "held = 1"),
            Self::ErasePayload => update!("has_payload = 0, payload = NULL" if "held = 0 AND has_payload = 1"),
            Self::Delete => update!(
                "deleted = 1, has_payload = 0, payload = NULL, warnings = NULL, signature = NULL, content = NULL"
                if "held = 0"
            ),
        }
    }
}

impl Store {
    /// Makes a change, if the document's state allows and needs it. The event is an id that sorts by time, and JSON.
    pub async fn change_document(&self, entry: &DocumentEntry, change: Change, event: (&str, &str)) -> Result<()> {
        let mut transaction = self.begin_brief().await?;
        let about = |sql: &'static str| query(sql).bind(&entry.tenant).bind(&entry.id);
        if about(change.sql()).execute(transaction.connection()).await.or_unavailable()?.rows_affected() == 0 {
            return Ok(());
        }
        let insert = about("INSERT INTO document_events (tenant, document, id, entry) VALUES ($1, $2, $3, $4)");
        insert.bind(event.0).bind(event.1).execute(transaction.connection()).await.or_unavailable()?;
        if let (Change::Delete, Some(object)) = (change, &entry.object) {
            transaction.let_go_of(object).await?;
        }
        transaction.commit().await?;
        if matches!(change, Change::ErasePayload | Change::Delete) {
            self.clear_journal().await;
        }
        Ok(())
    }

    /// A document's events as JSON, the oldest first.
    pub async fn document_events(&self, entry: &DocumentEntry) -> Result<Vec<String>> {
        let select = query_scalar("SELECT entry FROM document_events WHERE tenant = $1 AND document = $2 ORDER BY id");
        select.bind(&entry.tenant).bind(&entry.id).fetch_all(&self.pool).await.or_unavailable()
    }
}
