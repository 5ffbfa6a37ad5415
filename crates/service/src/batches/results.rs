//! The documents of a batch that has ended, read a few at a time.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_records::file_name::harmless;
use crms_render::{Format, VolumeCutter};
use crms_store::{BatchEntry, ItemEntry, ItemState};
use tokio::task::JoinSet;
use uuid::Uuid;

use super::steer::{check_ended, expired};
use super::terms::{Terms, has_expired};
use crate::{Caller, Permit, Service, internal_error, may};

/// Archived documents are read side by side, up to so many and about so many bytes.
const READ_AHEAD: (usize, usize) = (8, 4 << 20);

/// How the documents are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// A file for each, and one for each detached seal.
    Files,
    /// PDF previews, joined into as few files as the limit of output allows.
    Volumes {
        /// Each letter starts on a new sheet.
        duplex: bool,
    },
}

/// A file of a batch's result.
#[derive(Clone, Debug)]
pub struct ResultFile {
    /// Unique within the result, safe on any file system, and without a folder. Names sort in the order of the items.
    pub name: String,
    /// The content.
    pub bytes: Bytes,
}

/// The files of a batch's result that are still to come.
pub struct Results {
    service: Arc<Service>,
    caller: Caller,
    batch: BatchEntry,
    format: Format,
    delivery: Delivery,
    /// Read, and not given yet.
    items: VecDeque<ItemEntry>,
    /// The number from which items are unread, if any are.
    unread: Option<i64>,
    read: i64,
    /// The largest archived document so far.
    largest: Option<usize>,
    cutter: VolumeCutter,
    volumes: usize,
}

impl Service {
    /// The result of a batch that has ended: the documents of the items that are done.
    pub async fn batch_results(
        self: &Arc<Self>,
        caller: &Permit<may::Render>,
        id: &str,
        delivery: Delivery,
    ) -> Result<Results> {
        let batch = self.visible_batch(caller, id).await?;
        let terms = Terms::of(&batch)?;
        let format = terms.pinned.format.parse()?;
        if delivery != Delivery::Files && (terms.is_final() || format != Format::Pdf) {
            return Err(Problem::new(
                ProblemKind::FormatUnsupported,
                "only previews in PDF can be joined into volumes",
            )
            .with_hint("Fetch the single files, or send the batch as a PREVIEW in PDF; joining would break a seal"));
        }
        // Its sender may since have lost the role that gave access to these documents.
        if terms.is_final() && !caller.has::<may::RenderFinal>() {
            caller.check::<may::ReadDocuments>()?;
        }
        check_ended(&batch)?;
        if has_expired(&batch) && !terms.is_final() {
            return Err(expired());
        }
        Ok(Results {
            service: Arc::clone(self),
            caller: Caller::clone(caller),
            batch,
            format,
            delivery,
            items: VecDeque::new(),
            unread: Some(1),
            read: 0,
            largest: None,
            cutter: VolumeCutter::new(&self.pool.options().limits),
            volumes: 0,
        })
    }
}

impl Results {
    /// The next files, or none at the end. Between two calls, nothing but memory is held.
    pub async fn next(&mut self) -> Result<Vec<ResultFile>> {
        while self.read_on().await? {
            let files = match self.delivery {
                Delivery::Files => self.files().await?,
                Delivery::Volumes { duplex } => {
                    let letters = self.cut().await?;
                    self.volume(letters, duplex).await?
                }
            };
            if !files.is_empty() {
                return Ok(files);
            }
        }
        let last = self.cutter.finish();
        self.volume(last, self.delivery == Delivery::Volumes { duplex: true }).await
    }

    /// Whose result it is.
    pub fn batch_id(&self) -> &str {
        &self.batch.id
    }

    /// Records a problem that came too late for the answer to carry it.
    pub fn record(&self, problem: &Problem) {
        self.service.monitor.record_problem("batch-result", &self.caller, problem, Uuid::now_v7());
    }

    fn digits(&self) -> usize {
        self.batch.total.to_string().len()
    }

    /// Whether there is an item at hand.
    async fn read_on(&mut self) -> Result<bool> {
        while self.items.is_empty()
            && let Some(first) = self.unread
        {
            // A bounded range keeps the query short whatever plan the database chooses.
            let last = (first + 999).min(self.batch.total);
            let (items, has_more) =
                self.service.store.read_items(&self.batch.id, ItemState::Done, first..=last).await?;
            let covered = items.last().filter(|_| has_more).map_or(last, |item| item.number);
            self.unread = (covered < self.batch.total).then_some(covered + 1);
            self.read += items.len() as i64;
            self.items = items.into();
        }
        // If it expires meanwhile, the rest must not pass for the whole.
        if self.unread.is_none() && self.read < self.batch.done { Err(expired()) } else { Ok(!self.items.is_empty()) }
    }

    async fn files(&mut self) -> Result<Vec<ResultFile>> {
        let (digits, ending) = (self.digits(), self.format.ending());
        let name = |item: &ItemEntry| file_name(item, digits, ending);
        if self.items.front().is_some_and(|item| item.document.is_none()) {
            return Ok(self
                .items
                .drain(..)
                .map(|item| ResultFile { name: name(&item), bytes: item.content })
                .collect());
        }
        let count = self.largest.map_or(1, |largest| (READ_AHEAD.1 / largest.max(1)).clamp(1, READ_AHEAD.0));
        let mut reads = JoinSet::new();
        for item in self.items.drain(..count.min(self.items.len())) {
            let (service, caller, name) = (Arc::clone(&self.service), self.caller.clone(), name(&item));
            reads
                .spawn(async move { (name, service.read_document(&caller, &item.document.unwrap_or_default()).await) });
        }
        let mut files = Vec::new();
        while let Some(read) = reads.join_next().await {
            let (name, document) = match read.map_err(internal_error)? {
                // It was deleted after its retention.
                (_, Err(problem)) if problem.kind == ProblemKind::Gone => continue,
                (name, document) => (name, document?),
            };
            self.largest = self.largest.max(Some(document.bytes.len()));
            files.extend(document.signature.map(|bytes| ResultFile { name: format!("{name}.p7s"), bytes }));
            files.push(ResultFile { name, bytes: document.bytes });
        }
        files.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(files)
    }

    /// Gives the letters at hand to the cutter, until it has a full volume.
    async fn cut(&mut self) -> Result<Option<Vec<Bytes>>> {
        let fresh = VolumeCutter::new(&self.service.pool.options().limits);
        let (mut cutter, mut items) = (mem::replace(&mut self.cutter, fresh), mem::take(&mut self.items));
        let bytes = items.iter().map(|item| item.content.len()).sum();
        let cut = move || {
            let full = std::iter::from_fn(|| items.pop_front()).find_map(|item| cutter.push(item.content));
            Ok((cutter, items, full))
        };
        let full;
        (self.cutter, self.items, full) = self.service.crunch(&self.caller, bytes, cut).await?;
        Ok(full)
    }

    async fn volume(&mut self, letters: Option<Vec<Bytes>>, duplex: bool) -> Result<Vec<ResultFile>> {
        let Some(letters) = letters else { return Ok(Vec::new()) };
        let bytes = self.service.pool.merge(&self.caller.tenant, letters, duplex).await?;
        self.volumes += 1;
        Ok(vec![ResultFile { name: format!("volume-{:01$}.pdf", self.volumes, self.digits()), bytes }])
    }
}

/// The number makes a name unique, so the reference can be cut down to what every file system takes.
fn file_name(item: &ItemEntry, digits: usize, ending: &str) -> String {
    let reference = item.reference.as_ref().map(|reference| format!("-{reference}")).unwrap_or_default();
    format!("{}.{ending}", harmless(&format!("{:0digits$}{reference}", item.number)))
}
