//! Taking in a batch piece by piece. It starts whole or not at all.

use std::mem;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_render::Mode;
use crms_store::{Idempotency, NewBatch, NewItem};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::terms::{Pinned, Terms, owner};
use super::{Batch, BatchLimits, BatchOrder};
use crate::archive::{check_idempotency_key, check_same_request};
use crate::templates::Ready;
use crate::{Caller, Origin, Permit, Service, internal_error, may};

/// What a killed node has received is removed after this time without a further piece.
const ABANDONED_AFTER: Duration = Duration::from_hours(1);

/// On SQLite, every other write waits for one transaction.
const ITEMS_PER_TRANSACTION: usize = 1000;

/// A batch on its way in. Dropping it removes what has come.
pub struct Intake {
    pub(super) service: Arc<Service>,
    pub(super) caller: Caller,
    /// There is none if the idempotency key is known: then the items are only compared with those of the first time.
    pub(super) new: Option<Receiving>,
    key: Option<String>,
    hasher: Sha256,
}

/// A batch that is stored, and not started.
pub(super) struct Receiving {
    id: String,
    pub terms: Terms,
    pub ready: Arc<Ready>,
    items: usize,
    /// With those of the tenant's other batches.
    bytes: usize,
}

impl Service {
    /// The limits of batches.
    pub fn batch_limits(&self) -> &BatchLimits {
        &self.batches.limits
    }

    /// Checks what a batch's items share, and pins the revision and the profile that they will use.
    pub async fn receive_batch(
        self: &Arc<Self>,
        caller: &Permit<may::Render>,
        order: BatchOrder,
        key: Option<String>,
        origin: Origin,
    ) -> Result<Intake> {
        if order.submission().mode()? == Mode::Final {
            caller.check::<may::RenderFinal>()?;
        }
        let hasher = Sha256::new_with_prefix(order_to_hash(&order)?);
        let mut intake = Intake { service: Arc::clone(self), caller: Caller::clone(caller), new: None, key, hasher };
        if let Some(key) = &intake.key {
            check_idempotency_key(key)?;
            if self.store.batch_by_key(&caller.tenant, key).await?.is_some() {
                return Ok(intake);
            }
        }

        let id = Uuid::now_v7().to_string();
        let (terms, ready) = self.pin(caller, order, Origin { batch_id: Some(id.clone()), ..origin }).await?;
        let batch = NewBatch {
            id,
            tenant: caller.tenant.to_string(),
            owner: owner(caller).to_owned(),
            is_final: terms.is_final(),
            terms: serde_json::to_string(&terms).map_err(internal_error)?,
        };
        let bytes = self.batch_bytes(&caller.tenant).await?;
        self.store.add_batch(&batch, SystemTime::now() + ABANDONED_AFTER).await?;
        intake.new = Some(Receiving { id: batch.id, terms, ready, items: 0, bytes });
        Ok(intake)
    }

    pub(super) async fn batch_bytes(&self, tenant: &str) -> Result<usize> {
        Ok(self.store.batch_bytes(tenant).await?.try_into().unwrap_or(usize::MAX))
    }

    async fn pin(&self, caller: &Caller, order: BatchOrder, origin: Origin) -> Result<(Terms, Arc<Ready>)> {
        let (submission, scope) = (order.submission(), order.scope.as_deref().map(str::parse).transpose()?);
        let mode = submission.mode()?;
        let ready = self.resolve(caller, &order.template, scope, order.revision, mode).await?;
        let format = ready.admission.admit_choices(&submission)?;
        if mode == Mode::Final {
            self.prepare_to_seal(caller).await?;
        }
        let pinned = Pinned {
            template: order.template,
            scope: ready.scope.name().to_owned(),
            revision: ready.number,
            profile_version: self.current_profile(&caller.tenant).await?.version,
            format: format.name().to_owned(),
            mode: mode.name().to_owned(),
            caller: caller.user.to_string(),
        };
        let terms = Terms {
            pinned,
            language: order.language,
            time_zone: order.time_zone,
            allow_clipped: submission.allow_clipped,
            key_id: caller.key_id.as_deref().map(str::to_owned),
            session_id: caller.session_id.as_deref().map(str::to_owned),
            origin,
        };
        Ok((terms, ready))
    }
}

/// Hashes are stored, so a field that is added later may count only where it is set.
fn order_to_hash(order: &BatchOrder) -> Result<Vec<u8>> {
    let BatchOrder { template, scope, revision, format, mode: _, language, time_zone, allow_clipped } = order;
    let (format, mode) = (format.as_deref().map(str::to_uppercase), order.submission().mode()?.name());
    let fields = (template, scope, revision, format, mode, language, time_zone, allow_clipped.unwrap_or_default());
    serde_json::to_vec(&fields).map_err(internal_error)
}

impl Intake {
    /// Appends items.
    pub async fn add(&mut self, items: Vec<NewItem>) -> Result<()> {
        self.hash(items.iter().map(|item| item.content.clone()).collect()).await?;
        self.store(items).await
    }

    /// Notes parts of the request, if a repetition must be told from another request.
    pub(super) async fn hash(&mut self, parts: Vec<Bytes>) -> Result<()> {
        if self.key.is_some() {
            let (mut hasher, bytes) = (mem::take(&mut self.hasher), parts.iter().map(Bytes::len).sum());
            let hash = move || {
                parts.iter().for_each(|part| hasher.update(part));
                Ok(hasher)
            };
            self.hasher = self.service.crunch(&self.caller, bytes, hash).await?;
        }
        Ok(())
    }

    pub(super) async fn store(&mut self, items: Vec<NewItem>) -> Result<()> {
        let Some(new) = &mut self.new else { return Ok(()) };
        let BatchLimits { max_items, max_bytes, .. } = self.service.batches.limits;
        new.items += items.len();
        new.bytes = new.bytes.saturating_add(items.iter().map(|item| item.content.len()).sum());
        if new.items > max_items {
            return Err(Problem::new(
                ProblemKind::RequestTooLarge,
                format!("the batch has more than {max_items} items"),
            )
            .with_hint("Send several batches, or ask the operator to raise BATCH_MAX_ITEMS"));
        }
        if new.bytes > max_bytes {
            return Err(no_room(ProblemKind::RequestTooLarge, max_bytes));
        }
        for items in items.chunks(ITEMS_PER_TRANSACTION) {
            if !self.service.store.add_items(&new.id, items, SystemTime::now() + ABANDONED_AFTER).await? {
                return Err(abandoned());
            }
        }
        Ok(())
    }

    /// Starts the batch, or gives the one that its idempotency key has started before.
    pub async fn finish(mut self) -> Result<Batch> {
        if self.new.as_ref().is_some_and(|new| new.items == 0) {
            return Err(Problem::new(ProblemKind::RequestInvalid, "the batch has no items")
                .with_hint(r#"Send at least one, such as {"payload": {}}"#));
        }
        let (service, tenant) = (Arc::clone(&self.service), Arc::clone(&self.caller.tenant));
        let request_hash = mem::take(&mut self.hasher).finalize().to_vec();
        let idempotency = self.key.take().map(|key| Idempotency { key, request_hash });
        // Taken, because a commit that is not confirmed may still have happened.
        if let Some(new) = self.new.take() {
            if service.store.start_batch((&tenant, &new.id), idempotency.as_ref()).await? {
                service.batches.started.notify_one();
                return Batch::new(&service.store.batch(&new.id).await?.ok_or_else(abandoned)?, &self.caller);
            }
            self.new = Some(new);
        }
        let idempotency = idempotency.ok_or_else(abandoned)?;
        let first = service.store.batch_by_key(&tenant, &idempotency.key).await?.ok_or_else(abandoned)?;
        check_same_request(&idempotency, first.request_hash.as_deref().unwrap_or_default(), "batch")?;
        Batch::new(&first, &self.caller)
    }
}

impl Drop for Intake {
    fn drop(&mut self) {
        if let Some(Receiving { id, .. }) = self.new.take()
            && tokio::runtime::Handle::try_current().is_ok()
        {
            let (service, caller) = (Arc::clone(&self.service), Some(self.caller.clone()));
            // If a shutdown refuses the task, the items stay until they count as abandoned.
            drop(self.service.monitor.spawn("clear-batch", caller, async move { service.expire(&id).await.map(drop) }));
        }
    }
}

pub(super) fn no_room(kind: ProblemKind, max_bytes: usize) -> Problem {
    Problem::new(kind, format!("the tenant's batches would hold more than {max_bytes} bytes"))
        .with_hint("Delete the results of earlier batches, or ask the operator to raise BATCH_MAX_BYTES")
}

fn abandoned() -> Problem {
    Problem::new(ProblemKind::RequestTimeout, "the items arrived too slowly").with_hint("Send the batch without pauses")
}
