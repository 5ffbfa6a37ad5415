//! One turn of work on a chunk: make its pending items for a short while, then commit them all at once.
//!
//! An item's outcome and its FINAL document are written in one transaction, and only if the item is still pending
//! there. So whatever is killed or delivered twice, the document exists exactly once.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_pool::SpareThread;
use crms_render::Request;
use crms_store::{BatchEntry, BatchState, Chunk, ItemEntry, ItemOutcome, ItemState, Progress};
use tokio::task::{JoinSet, yield_now};
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::BatchItem;
use super::intake::no_room;
use super::report::StoredProblem;
use super::terms::{Pinned, Terms};
use crate::archive::SealedDocument;
use crate::templates::{Ready, VersionedProfile};
use crate::{Activity, Caller, Filing, Service, catching, internal_error};

/// No item starts after this time, so that slow ones cannot keep other tenants' chunks waiting in the queue.
const TURN: Duration = Duration::from_secs(1);

/// No item starts once the documents of a turn have this many bytes.
const MAX_HELD_BYTES: usize = 16 << 20;

/// Beside those that are rendered, so many items may wait for their seal or the bucket.
const FINISHING: usize = 8;

/// What the items of a turn share.
struct Turn {
    service: Arc<Service>,
    caller: Caller,
    terms: Terms,
    /// What keeps these from being had is each item's problem.
    pinned: Result<(Arc<Ready>, Arc<VersionedProfile>)>,
}

/// An item that has had its try.
struct Tried {
    number: i64,
    input_size: usize,
    product: Result<Product>,
}

enum Product {
    Preview(Bytes),
    Final(Box<SealedDocument>),
}

impl Product {
    fn size(&self) -> usize {
        match self {
            Self::Preview(bytes) => bytes.len(),
            Self::Final(sealed) => sealed.document.bytes.len(),
        }
    }
}

impl Service {
    /// Works on a chunk as an activity of its own, and says whether that went well.
    pub(super) async fn take_turn(self: Arc<Self>, chunk: Chunk) -> bool {
        let (activity, mut caller) = (Activity::open(), None);
        let work = async {
            let batch = self.store.batch(&chunk.batch).await?.filter(|batch| batch.state == BatchState::Running);
            let Some(batch) = batch else { return self.store.drop_job(&chunk).await };
            let turn = Turn::new(Arc::clone(&self), &batch, Terms::of(&batch)?).await;
            caller = Some(turn.caller.clone());
            turn.run(&chunk).await
        };
        let outcome = catching(pin!(work)).await.flatten();
        self.monitor.finalise_task(&activity, "batch", caller.as_ref(), outcome.as_ref().err());
        outcome.is_ok()
    }
}

impl Turn {
    async fn new(service: Arc<Service>, batch: &BatchEntry, terms: Terms) -> Arc<Self> {
        let caller = terms.caller(batch);
        let pinned = async {
            let max_bytes = service.batches.limits.max_bytes;
            if !terms.is_final() && service.batch_bytes(&caller.tenant).await? > max_bytes {
                return Err(no_room(ProblemKind::RenderOutputTooLarge, max_bytes));
            }
            let Pinned { template, scope, revision, profile_version, .. } = &terms.pinned;
            let ready = service.pinned(&caller, template, scope.parse()?, *revision).await?;
            Ok((ready, service.profile_version(&caller.tenant, *profile_version).await?))
        };
        let pinned = pinned.await;
        Arc::new(Self { service, caller, terms, pinned })
    }

    async fn run(self: &Arc<Self>, chunk: &Chunk) -> Result<()> {
        let pending = self.service.store.read_items(&chunk.batch, ItemState::Pending, chunk.first..=chunk.last);
        let (items, has_unread) = pending.await?;
        let wanted = items.len();
        let mut tried = self.try_items(items).await?;
        let outage = tried.extract_if(.., |item| item.product.as_ref().is_err_and(is_outage)).last();
        // Slow items go on in jobs of half a turn, which other nodes can share. An outage says nothing of their speed.
        let piece = match outage {
            None => (tried.len() / 2).max(self.service.pool.options().threads.get()),
            Some(_) => usize::MAX,
        };
        self.commit(chunk, &tried, (has_unread || tried.len() < wanted).then_some(piece)).await?;
        outage.map_or(Ok(()), |item| item.product.map(drop))
    }

    /// Starts each item when the pool has a thread to spare, until the turn is over.
    async fn try_items(self: &Arc<Self>, items: Vec<ItemEntry>) -> Result<Vec<Tried>> {
        let Service { pool, monitor, batches, .. } = &*self.service;
        let feeding = batches.feeding.take(&self.caller.tenant, 1).await?;
        let (mut running, mut tried) = (JoinSet::new(), Vec::with_capacity(items.len()));
        // The time counts from the end of the first item's wait, so that every turn gets somewhere.
        let (mut end, mut held) = (None, 0);
        for ItemEntry { number, content, .. } in items {
            if end.is_some_and(|end| Instant::now() >= end) {
                break;
            }
            let input_size = content.len();
            let admitted = match self.admit(content).await {
                Ok(admitted) => admitted,
                Err(problem) => {
                    tried.push(Tried { number, input_size, product: Err(problem) });
                    end.get_or_insert_with(|| Instant::now() + TURN);
                    continue;
                }
            };
            let is_crowded = running.len() >= pool.options().threads.get() + FINISHING;
            let oldest = if is_crowded { running.join_next().await } else { None };
            for joined in oldest.into_iter().chain(std::iter::from_fn(|| running.try_join_next())) {
                let item: Tried = joined.map_err(internal_error)?;
                held += item.product.as_ref().map_or(0, Product::size);
                tried.push(item);
            }
            let thread = pool.spare_thread(&self.caller.tenant);
            let thread = match end {
                None => Some(thread.await),
                Some(end) => timeout_at(end, thread).await.ok(),
            };
            let Some(thread) = thread.filter(|_| held < MAX_HELD_BYTES && !monitor.is_draining()) else { break };
            end.get_or_insert_with(|| Instant::now() + TURN);
            let (turn, thread) = (Arc::clone(self), thread?);
            running.spawn(async move {
                Tried { number, input_size, product: catching(pin!(turn.make(thread, admitted))).await.flatten() }
            });
        }
        drop(feeding);
        while let Some(joined) = running.join_next().await {
            tried.push(joined.map_err(internal_error)?);
        }
        tried.sort_by_key(|item| item.number);
        Ok(tried)
    }

    async fn admit(self: &Arc<Self>, content: Bytes) -> Result<(Request, Filing)> {
        let (ready, _) = self.pinned.clone()?;
        let turn = Arc::clone(self);
        let read = self.service.crunch(&self.caller, content.len(), move || BatchItem::read(&content, &turn.terms));
        let (submission, filing) = read.await?;
        Ok((self.service.admit(&self.caller, ready, submission).await?, filing))
    }

    async fn make(&self, thread: SpareThread, (request, filing): (Request, Filing)) -> Result<Product> {
        let Self { service, caller, terms, pinned } = self;
        let ((ready, profile), entered) = (pinned.clone()?, Instant::now());
        let draft = || service.draft(caller, (&ready, &profile), &request, filing, terms.origin.clone());
        let draft = terms.is_final().then(draft).transpose()?;
        let rendered = service.pool.render_spare(thread, &ready.packed, request, profile.profile.clone()).await?;
        let Some(draft) = draft else { return Ok(Product::Preview(rendered.bytes)) };
        // The worker gets its next item first.
        yield_now().await;
        let mut sealed = service.seal_draft(caller, draft, rendered, entered).await?;
        service.put_into_bucket(&mut sealed).await?;
        Ok(Product::Final(Box::new(sealed)))
    }

    async fn commit(&self, chunk: &Chunk, tried: &[Tried], rest_in_pieces_of: Option<usize>) -> Result<()> {
        let Self { service, caller, .. } = self;
        let record = |problem| {
            let id = Uuid::now_v7();
            StoredProblem::write(problem, id).map(|json| (json, id))
        };
        let records = tried.iter().map(|item| item.product.as_ref().err().map(record).transpose());
        let records: Vec<Option<(String, Uuid)>> = records.collect::<Result<_>>()?;
        let outcomes = Vec::from_iter(tried.iter().zip(&records).map(|(item, record)| {
            let outcome = match &item.product {
                Ok(Product::Preview(bytes)) => ItemOutcome::Preview(bytes),
                Ok(Product::Final(sealed)) => ItemOutcome::Document(sealed.document.id.as_deref().unwrap_or_default()),
                Err(_) => ItemOutcome::Failed(record.as_ref().map_or("", |(json, _)| json)),
            };
            (item.number, outcome)
        }));

        let mut transaction = service.store.begin_brief().await?;
        let settled = transaction.settle_items(chunk, &outcomes).await?;
        let expires_at = service.batch_expiry();
        let mut progress =
            Progress { tenant: &caller.tenant, done: 0, failed: 0, bytes: 0, rest_in_pieces_of, expires_at };
        let mut failures = Vec::new();
        for (item, record) in tried.iter().zip(&records).filter(|(item, _)| settled.contains(&item.number)) {
            match &item.product {
                Ok(Product::Preview(bytes)) => progress.bytes += bytes.len() as i64,
                Ok(Product::Final(sealed)) => drop(service.archive(&mut transaction, sealed).await?),
                Err(problem) => {
                    failures.extend(record.as_ref().map(|&(_, id)| (problem, id)));
                    continue;
                }
            }
            (progress.done, progress.bytes) = (progress.done + 1, progress.bytes - item.input_size as i64);
        }
        progress.failed = failures.len() as i64;
        if service.store.commit_job(transaction, chunk, progress).await? {
            failures
                .into_iter()
                .for_each(|(problem, id)| service.monitor.record_problem("batch-item", caller, problem, id));
        }
        Ok(())
    }
}

/// Such a problem is not the item's, which stays pending until the outage is over.
fn is_outage(problem: &Problem) -> bool {
    matches!(
        problem.kind,
        ProblemKind::DatabaseUnavailable | ProblemKind::ServiceUnavailable | ProblemKind::StorageFull
    )
}
