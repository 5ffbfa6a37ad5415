//! All lasting state, in SQL. Each query is written once, in what SQLite and PostgreSQL have in common.

mod access;
mod archive;
mod audit;
mod backup;
mod batches;
mod database;
mod failure;
mod generation;
mod ids;
mod page;
mod seal_keys;
mod sql;
mod templates;
mod tenants;
mod transaction;

pub use access::{ApiKey, Session, User};
pub use archive::{Change, DocumentBody, DocumentEntry, Idempotency, NewDocument, Object};
pub use audit::{AuditFilter, AuditGroup, AuditRecord, Grouping, Shelf};
pub use batches::{BatchEntry, BatchState, Chunk, ItemEntry, ItemOutcome, ItemState, NewBatch, NewItem, Progress};
pub use database::Store;
pub use ids::{Period, time_of};
pub use page::{Page, Paging};
pub use seal_keys::SealKeyRow;
pub use sqlx;
pub use templates::{
    Added, Addition, Namespace, ProfileEntry, Provenance, RevisionEntry, Scope, TemplateEntry, TemplateId,
};
pub use tenants::Tenant;
pub use transaction::Transaction;
