//! Following a batch, cancelling it, retrying its failures and deleting its results.

use std::time::SystemTime;

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_store::{BatchEntry, BatchState, ItemState, Page, Paging};
use uuid::Uuid;

use super::terms::{Terms, has_expired, owner};
use super::{Batch, ItemReport};
use crate::{Caller, Permit, Service, may};

impl Service {
    /// The batches that the caller may see, the newest first.
    pub async fn batches(&self, caller: &Permit<may::Render>, paging: &Paging<String>) -> Result<Page<Batch>> {
        let Page { items, next } = self.store.batches(&caller.tenant, only_own(caller), paging).await?;
        Ok(Page { items: items.iter().map(|entry| Batch::new(entry, caller)).collect::<Result<_>>()?, next })
    }

    /// One batch and its progress.
    pub async fn batch(&self, caller: &Permit<may::Render>, id: &str) -> Result<Batch> {
        Batch::new(&self.visible_batch(caller, id).await?, caller)
    }

    /// What has become of a batch's items, in their order.
    pub async fn batch_items(
        &self,
        caller: &Permit<may::Render>,
        id: &str,
        state: Option<ItemState>,
        paging: &Paging<i64>,
    ) -> Result<Page<ItemReport>> {
        let batch = self.visible_batch(caller, id).await?;
        if has_expired(&batch) && !Terms::of(&batch)?.is_final() {
            return Err(expired());
        }
        let Page { items, next } = self.store.items(&batch.id, state, paging).await?;
        Ok(Page { items: items.into_iter().map(ItemReport::new).collect::<Result<_>>()?, next })
    }

    /// Stops a batch, if it is running. What is done stays done, and no further item will be.
    pub async fn cancel_batch(&self, caller: &Permit<may::Render>, id: &str) -> Result<Batch> {
        let batch = self.steerable_batch(caller, id).await?;
        self.store.cancel_batch(&batch, self.batch_expiry()).await?;
        self.batch(caller, id).await
    }

    /// Runs a batch again for the items that have failed, or that its cancellation left pending.
    pub async fn retry_batch(&self, caller: &Permit<may::Render>, id: &str) -> Result<Batch> {
        let batch = self.steerable_batch(caller, id).await?;
        check_ended(&batch)?;
        if has_expired(&batch) {
            return Err(expired());
        }
        self.store.retry_batch(&batch).await?;
        self.batches.started.notify_one();
        self.batch(caller, id).await
    }

    /// Lets a batch that has ended expire now. FINAL documents stay in the archive.
    pub async fn delete_batch_result(&self, caller: &Permit<may::Render>, id: &str) -> Result<()> {
        let batch = self.steerable_batch(caller, id).await?;
        if self.expire(&batch.id).await? { Ok(()) } else { Err(unfinished()) }
    }

    /// When a batch that ends now expires.
    pub(super) fn batch_expiry(&self) -> SystemTime {
        SystemTime::now() + self.batches.limits.retention
    }

    /// One that the caller may not see gets the same answer as one that does not exist.
    pub(super) async fn visible_batch(&self, caller: &Caller, id: &str) -> Result<BatchEntry> {
        let missing = || {
            Problem::new(ProblemKind::NotFound, format!("there is no batch {}", abridged(id)))
                .with_hint("Use the id that POST /crms/batches gave, or list them with GET /crms/batches")
        };
        let batch = self.store.batch(&Uuid::parse_str(id).map_err(|_| missing())?.to_string()).await?;
        let is_visible = |batch: &BatchEntry| {
            *batch.tenant == *caller.tenant && only_own(caller).is_none_or(|owner| owner == batch.owner)
        };
        batch.filter(is_visible).ok_or_else(missing)
    }

    async fn steerable_batch(&self, caller: &Caller, id: &str) -> Result<BatchEntry> {
        let batch = self.visible_batch(caller, id).await?;
        check_steers(caller, &batch, &Terms::of(&batch)?).map(|()| batch)
    }
}

pub(super) fn check_steers(caller: &Caller, batch: &BatchEntry, terms: &Terms) -> Result<()> {
    if batch.owner != owner(caller) {
        let hint = "Use the key or the account that started the batch, or that of an admin";
        caller.check::<may::ManageDocuments>().map_err(|problem| problem.with_hint(hint))?;
    }
    if terms.is_final() { caller.check::<may::RenderFinal>() } else { Ok(()) }
}

/// A batch holds customers' data, as the archive does. Who may not read that sees only their own batches.
fn only_own(caller: &Caller) -> Option<&str> {
    (!caller.has::<may::ReadDocuments>()).then_some(owner(caller))
}

pub(super) fn check_ended(batch: &BatchEntry) -> Result<()> {
    if batch.state == BatchState::Running { Err(unfinished()) } else { Ok(()) }
}

fn unfinished() -> Problem {
    Problem::new(ProblemKind::BatchUnfinished, "the batch is still running")
        .with_hint("Wait until GET /crms/batches/{id} shows the state finished, or cancel it")
}

pub(super) fn expired() -> Problem {
    Problem::new(ProblemKind::Gone, "the batch has expired, so its items and previews are deleted")
        .with_hint("Send the items that you still need as a new batch")
}
