//! What documents are made from. A template has an `entry` in its `namespace`, and `revisions`. These and the tenants'
//! `profiles` name their `files`.

mod entry;
mod files;
mod namespace;
mod profiles;
mod revisions;

pub use entry::TemplateEntry;
pub use namespace::{Namespace, Scope, TemplateId};
pub use profiles::ProfileEntry;
pub use revisions::{Added, Addition, Provenance, RevisionEntry};
