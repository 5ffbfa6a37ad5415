//! Batches: many documents from one revision, each made exactly once by whichever node has a thread to spare.
//!
//! The `intake` stores a batch's `terms` and each `item`, which may come from a `file`. Every node's `worker` takes
//! chunks of items from the queue, and gives each a `turn`. Callers follow and `steer` a batch, and fetch each item's
//! `report` and the `results` before their `expiry`.

mod expiry;
mod file;
mod intake;
mod item;
mod report;
mod results;
mod steer;
mod terms;
mod turn;
mod worker;

use std::time::Duration;

pub use intake::Intake;
pub use item::{BatchItem, not_base64};
pub use report::ItemReport;
pub use results::{Delivery, ResultFile, Results};
pub use terms::{Batch, BatchOrder};
use tokio::sync::Notify;

use crate::Shares;

/// What an operator sets.
#[derive(Clone, Copy, Debug)]
pub struct BatchLimits {
    /// The items of one batch.
    pub max_items: usize,
    /// The bytes that a tenant's batches hold together: items that are not done, and previews.
    pub max_bytes: usize,
    /// How long those are kept after their batch has ended.
    pub retention: Duration,
}

impl Default for BatchLimits {
    fn default() -> Self {
        Self {
            max_items: 1_000_000,
            max_bytes: (1_usize << 30).saturating_mul(20),
            retention: Duration::from_hours(7 * 24),
        }
    }
}

/// What a node has of batches beside the database.
pub(crate) struct Batches {
    limits: BatchLimits,
    /// Spares this node's worker the wait for its next look at the database.
    started: Notify,
    /// One chunk at a time hands its items to the pool. Chunks that shared the threads would all end at once and leave
    /// them idle while they are written, and each quick item would wait for another tenant's slow one.
    feeding: Shares,
}

impl Batches {
    pub fn new(limits: BatchLimits) -> Self {
        Self { limits, started: Notify::new(), feeding: Shares::new(1, 1) }
    }
}
