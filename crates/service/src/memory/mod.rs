//! What a node keeps of the database, because a query costs more than the rest of a request.
//!
//! Revisions and profiles are `immutable`. Other `answers` hold for as long as the database's generation stays the
//! same, so one query a second keeps all of them true, however many tenants and templates there are. That number and
//! the sessions are only `recent`.

mod answers;
mod immutable;
mod recent;

pub(crate) use answers::Answers;
use crms_base::Result;
pub(crate) use immutable::{Immutables, Weighed};
pub(crate) use recent::Recent;

use crate::Service;

impl Service {
    /// What [`Answers`] are tagged with: at once after a change on this node, within a second after one on another.
    pub(crate) async fn generation(&self) -> Result<i64> {
        self.generation.get((), || self.store.generation()).await
    }
}
