//! Removing what batches hold once they have expired.

use crms_base::Result;
use sqlx::{query, query_scalar};

use super::items::ROWS;
use crate::Store;
use crate::failure::OrUnavailable;
use crate::sql::now;

impl Store {
    /// Lets a batch expire now, unless it is running (`false`).
    pub async fn expire_batch(&self, id: &str) -> Result<bool> {
        let update = query("UPDATE batches SET expires_at = 0 WHERE id = $1 AND state <> 'running'");
        Ok(update.bind(id).execute(&self.writer).await.or_unavailable()?.rows_affected() == 1)
    }

    /// The batches that are to be cleared. None of them can run again, whatever another node's clock says.
    pub async fn expired_batches(&self) -> Result<Vec<String>> {
        let update =
            query_scalar("UPDATE batches SET expires_at = 0 WHERE cleared = 0 AND expires_at <= $1 RETURNING id");
        update.bind(now()).fetch_all(&self.writer).await.or_unavailable()
    }

    /// Clears some items of an expired batch, from a number on, so that other writers get their turns. Gives the
    /// number to go on with. A FINAL batch keeps the list of its items, and one that never started keeps nothing.
    pub async fn clear_batch(&self, id: &str, first: i64) -> Result<Option<i64>> {
        let select = query_scalar(
            "SELECT CASE WHEN state = 'receiving' THEN 0 ELSE is_final END FROM batches
             WHERE id = $1 AND expires_at = 0 AND total >= $2",
        );
        let keeps_list: Option<i64> = select.bind(id).bind(first).fetch_optional(&self.pool).await.or_unavailable()?;
        let mut transaction = self.begin_brief().await?;
        let Some(keeps_list) = keeps_list else {
            for statement in [
                "UPDATE batches SET cleared = 1, bytes = 0 WHERE id = $1 AND expires_at = 0",
                "DELETE FROM batches WHERE id = $1 AND expires_at = 0 AND state = 'receiving'",
            ] {
                query(statement).bind(id).execute(transaction.connection()).await.or_unavailable()?;
            }
            return transaction.commit().await.map(|()| None);
        };
        let statement = query(if keeps_list == 0 {
            "DELETE FROM batch_items WHERE batch = $1 AND number >= $2 AND number < $3"
        } else {
            "UPDATE batch_items SET content = NULL, problem = NULL, size = 0
             WHERE batch = $1 AND number >= $2 AND number < $3 AND size > 0"
        });
        let next = first + ROWS as i64;
        statement.bind(id).bind(first).bind(next).execute(transaction.connection()).await.or_unavailable()?;
        transaction.commit().await.map(|()| Some(next))
    }
}
