//! The items of a batch: what they are made from, and what became of them.

use std::ops::RangeInclusive;
use std::time::SystemTime;

use bytes::Bytes;
use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row, query, query_as, query_scalar};

use super::Chunk;
use crate::failure::OrUnavailable;
use crate::sql::{millis, placeholders};
use crate::{Page, Paging, Store, Transaction};

/// So many items go into one statement.
pub(super) const ROWS: usize = 100;

/// Reading stops at the item that brings the content to this many bytes.
const READ_BYTES: i64 = 4 << 20;

/// Where an item is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ItemState {
    Pending,
    Done,
    Failed,
}

impl ItemState {
    /// Every state.
    pub const ALL: [Self; 3] = [Self::Pending, Self::Done, Self::Failed];

    /// The name that callers write and the database holds.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Done => "done",
            Self::Failed => "failed",
        }
    }
}

/// An item on its way in.
#[derive(Clone, Debug)]
pub struct NewItem {
    /// Its row or line in the file that was sent.
    pub row: Option<i64>,
    /// The caller's name for it.
    pub reference: Option<String>,
    /// All of it, as JSON. The store does not look inside.
    pub content: Bytes,
}

/// An item.
#[derive(Clone, Debug)]
pub struct ItemEntry {
    /// Counts from 1, in the order in which the items came.
    pub number: i64,
    /// What has become of it.
    pub state: ItemState,
    /// Its row or line in the file that was sent.
    pub row: Option<i64>,
    /// The caller's name for it.
    pub reference: Option<String>,
    /// The id of its FINAL document.
    pub document: Option<String>,
    /// Why it failed, as JSON.
    pub problem: Option<String>,
    /// What it is made from, or the bytes of a preview that is done. Lists leave it empty.
    pub content: Bytes,
}

/// What became of an item.
#[derive(Clone, Copy, Debug)]
pub enum ItemOutcome<'a> {
    /// The bytes of a preview.
    Preview(&'a [u8]),
    /// The id of a FINAL document.
    Document(&'a str),
    /// A problem as JSON. The item's content stays, for a retry.
    Failed(&'a str),
}

fn read(row: &AnyRow) -> sqlx::Result<ItemEntry> {
    let state: &str = row.try_get("state")?;
    Ok(ItemEntry {
        number: row.try_get("number")?,
        state: ItemState::ALL.into_iter().find(|known| known.name() == state).unwrap_or(ItemState::Failed),
        row: row.try_get("source_row")?,
        reference: row.try_get("reference")?,
        document: row.try_get("document")?,
        problem: row.try_get("problem")?,
        content: Bytes::new(),
    })
}

impl Store {
    /// Appends items to a batch that is being received, and puts off its expiry. It may have expired (`false`).
    pub async fn add_items(&self, batch: &str, items: &[NewItem], expires_at: SystemTime) -> Result<bool> {
        let mut transaction = self.begin_brief().await?;
        let update = query_scalar(
            "UPDATE batches SET total = total + $2, bytes = bytes + $3, expires_at = $4
             WHERE id = $1 AND state = 'receiving' AND expires_at > 0 RETURNING total - $2",
        );
        let bytes: usize = items.iter().map(|item| item.content.len()).sum();
        let update = update.bind(batch).bind(items.len() as i64).bind(bytes as i64).bind(millis(expires_at));
        let Some(mut number): Option<i64> = update.fetch_optional(transaction.connection()).await.or_unavailable()?
        else {
            return Ok(false);
        };
        for items in items.chunks(ROWS) {
            let mut insert = query(AssertSqlSafe(format!(
                "WITH new (number, size, source_row, reference, content) AS (VALUES {})
                 INSERT INTO batch_items (batch, state, number, size, source_row, reference, content)
                 SELECT $1, 'pending', number, size, source_row, reference, content FROM new",
                placeholders(1, items.len(), 5)
            )))
            .bind(batch);
            for NewItem { row, reference, content } in items {
                number += 1;
                insert = insert.bind(number).bind(content.len() as i64).bind(row);
                insert = insert.bind(reference.as_deref()).bind(&content[..]);
            }
            insert.execute(transaction.connection()).await.or_unavailable()?;
        }
        transaction.commit().await.map(|()| true)
    }

    /// A batch's items in their order, without their content.
    pub async fn items(&self, batch: &str, state: Option<ItemState>, paging: &Paging<i64>) -> Result<Page<ItemEntry>> {
        // Spelled out, so that the index of failed items applies.
        let filter = state.map(|state| format!("AND state = '{}'", state.name())).unwrap_or_default();
        let select = query(AssertSqlSafe(format!(
            "SELECT number, state, source_row, reference, document, problem FROM batch_items
             WHERE batch = $1 AND number > $2 {filter} ORDER BY number LIMIT $3"
        )));
        let select = select.bind(batch).bind(paging.after.unwrap_or(0)).bind(paging.rows());
        paging.page(select.fetch_all(&self.pool).await, read, |item| item.number.to_string())
    }

    /// The first items in a state and a range, with their content: a few megabytes. Also says whether more may follow.
    pub async fn read_items(
        &self,
        batch: &str,
        state: ItemState,
        numbers: RangeInclusive<i64>,
    ) -> Result<(Vec<ItemEntry>, bool)> {
        let select = query_as(
            "SELECT number, size FROM batch_items WHERE batch = $1 AND state = $2 AND number BETWEEN $3 AND $4
             ORDER BY number LIMIT $5",
        );
        let select = select.bind(batch).bind(state.name()).bind(*numbers.start()).bind(*numbers.end());
        let sizes: Vec<(i64, i64)> = select.bind(ROWS as i64 + 1).fetch_all(&self.pool).await.or_unavailable()?;
        let fitting = sizes.iter().scan(0, |before, (number, size)| {
            let has_room = *before < READ_BYTES;
            *before += size;
            has_room.then_some(*number)
        });
        let Some(last) = fitting.take(ROWS).last() else { return Ok((Vec::new(), false)) };

        let select = query(
            "SELECT number, state, source_row, reference, document, problem, content FROM batch_items
             WHERE batch = $1 AND state = $2 AND number BETWEEN $3 AND $4 ORDER BY number",
        );
        let select = select.bind(batch).bind(state.name()).bind(*numbers.start()).bind(last).try_map(|row: AnyRow| {
            let content = row.try_get::<Option<Vec<u8>>, _>("content")?.unwrap_or_default().into();
            Ok(ItemEntry { content, ..read(&row)? })
        });
        let has_more = sizes.last().is_some_and(|(number, _)| *number > last);
        Ok((select.fetch_all(&self.pool).await.or_unavailable()?, has_more))
    }
}

impl Transaction {
    /// Records what became of items, and gives the numbers of those that were still pending. The others keep the
    /// outcome that they have. This is what makes a job that is delivered twice harmless.
    pub async fn settle_items(&mut self, chunk: &Chunk, outcomes: &[(i64, ItemOutcome<'_>)]) -> Result<Vec<i64>> {
        let mut settled = Vec::new();
        for outcomes in outcomes.chunks(ROWS) {
            let mut update = query_scalar::<_, i64>(AssertSqlSafe(format!(
                "WITH outcome (item, new_document, new_problem, new_content) AS (VALUES {})
                 UPDATE batch_items SET document = new_document, problem = new_problem,
                     state = CASE WHEN new_problem IS NULL THEN 'done' ELSE 'failed' END,
                     size = CASE WHEN new_problem IS NULL THEN coalesce(length(new_content), 0) ELSE size END,
                     content = CASE WHEN new_problem IS NULL THEN new_content ELSE content END
                 FROM outcome WHERE batch = $1 AND number = item AND number BETWEEN $2 AND $3 AND state = 'pending'
                 RETURNING number",
                placeholders(3, outcomes.len(), 4)
            )))
            .bind(&chunk.batch)
            .bind(chunk.first)
            .bind(chunk.last);
            for &(number, outcome) in outcomes {
                let (document, problem, content) = match outcome {
                    ItemOutcome::Preview(content) => (None, None, Some(content)),
                    ItemOutcome::Document(id) => (Some(id), None, None),
                    ItemOutcome::Failed(problem) => (None, Some(problem), None),
                };
                update = update.bind(number).bind(document).bind(problem).bind(content);
            }
            settled.extend(update.fetch_all(self.connection()).await.or_unavailable()?);
        }
        Ok(settled)
    }
}
