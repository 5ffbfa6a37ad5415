//! The archive of FINAL documents.
//!
//! A document is `issue`d with its `filing`, once for each `idempotency` key, and its `facts` never change. It can be
//! `read`, and `retention` decides when it may go. Its bytes are in the database or in a `bucket`, which the `sweep`
//! keeps free of orphans. The `check` reads all of it.

mod bucket;
mod check;
mod facts;
mod filing;
mod idempotency;
mod issue;
mod read;
mod retention;
mod sweep;

use std::sync::Arc;

pub use bucket::{Bucket, BucketOptions};
pub use check::Tally;
pub use facts::{ArchivedDocument, Origin};
pub use filing::{Filing, Identifier, Labels};
pub(crate) use idempotency::{check_idempotency_key, check_same_request};
pub(crate) use issue::SealedDocument;
pub use read::DocumentQuery;
pub(crate) use sweep::sweep_regularly;

use crate::memory::Answers;

/// What the archive has beside the database.
pub(crate) struct Archive {
    bucket: Option<Arc<Bucket>>,
    /// Years, by tenant.
    retentions: Answers<Arc<str>, Option<u8>>,
}

impl Archive {
    pub fn new(bucket: Option<Arc<Bucket>>) -> Self {
        Self { bucket, retentions: Answers::new() }
    }
}
