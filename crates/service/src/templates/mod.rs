//! What documents are made from.
//!
//! A revision is stored as a `definition` by `publishing`. The `scopes` decide which one a name means, and it is made
//! `ready` for the pool, as the tenants' `profiles` are. Authors `preview` and `compare` revisions, and move a
//! template's `history` elsewhere.

mod compare;
mod definition;
mod history;
mod preview;
mod profiles;
mod publishing;
mod ready;
mod scopes;

use std::sync::Arc;

pub use compare::{Comparison, FileChange};
use crms_store::TemplateId;
pub use history::{History, Imported, history_too_large};
pub use preview::{Previewed, View};
pub(crate) use profiles::VersionedProfile;
pub use publishing::NewRevision;
pub(crate) use ready::Ready;

use self::preview::DraftFiles;
use self::scopes::{Sight, Visible};
use crate::Shares;
use crate::memory::{Answers, Immutables};

/// A request of a few bytes can name a revision of many megabytes, so only this many are read at once.
const MAX_READS: u32 = 2;

/// What a node keeps of templates and profiles.
pub(crate) struct Templates {
    /// The templates that a name can mean to a caller, with what each has published.
    published: Answers<Sight, Arc<[Visible]>>,
    revisions: Immutables<(TemplateId, i64), Ready>,
    /// By tenant.
    profile_versions: Answers<Arc<str>, i64>,
    profiles: Immutables<(Arc<str>, i64), VersionedProfile>,
    draft_files: DraftFiles,
    /// Turns to read revisions and profiles.
    reads: Shares,
}

impl Templates {
    pub fn new() -> Self {
        Self {
            published: Answers::new(),
            revisions: Immutables::new(),
            profile_versions: Answers::new(),
            profiles: Immutables::new(),
            draft_files: DraftFiles::new(),
            reads: Shares::new(MAX_READS, 1),
        }
    }
}
