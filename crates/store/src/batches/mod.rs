//! Batches. Each has an `entry` and its `items`, which the `queue` hands to the nodes as `jobs`, until its `expiry`.
//!
//! Transactions lock pending items first, then jobs, then the entry, so that they do not deadlock.

mod entry;
mod expiry;
mod items;
mod jobs;
mod queue;

pub use entry::{BatchEntry, BatchState, NewBatch};
pub use items::{ItemEntry, ItemOutcome, ItemState, NewItem};
pub use jobs::{Chunk, Progress};
pub(crate) use queue::Queue;
