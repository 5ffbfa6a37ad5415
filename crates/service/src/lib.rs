//! The use cases of the server, without HTTP.
//!
//! Each takes a [`Permit`], which only a [`Caller`] with that permission can get, so none can be reached unchecked.

mod access;
mod admission;
mod archive;
mod batches;
mod first_start;
mod login;
mod memory;
mod monitor;
mod names;
mod offload;
mod outbound;
mod render;
mod seals;
mod service;
mod shares;
mod templates;
mod throttle;
mod timestamp;
mod unexpected;

pub use access::{Caller, IssuedKey, Permission, Permissions, Permit, Role, TokenHash, may, random_token};
pub use archive::{ArchivedDocument, Bucket, BucketOptions, DocumentQuery, Filing, Identifier, Labels, Origin, Tally};
pub use batches::{
    Batch, BatchItem, BatchLimits, BatchOrder, Delivery, Intake, ItemReport, ResultFile, Results, not_base64,
};
pub use crms_pool::{Load, PoolOptions};
pub use crms_records::Options as RecordOptions;
pub use crms_seal::{CertificateFacts, Verdict};
pub use crms_store::{
    ApiKey, AuditGroup, Grouping, ItemState, NewItem, Page, Paging, Period, ProfileEntry, Provenance, RevisionEntry,
    Scope, TemplateEntry, Tenant, Transaction, User, sqlx,
};
pub use first_start::Welcome;
pub use login::{CentralSessions, Credentials, Login, MIN_PASSWORD_LENGTH, OidcOptions, OidcStart, Provider, SignedIn};
pub use monitor::{
    Activity, Ending, Interval, Monitor, MonitorOptions, Report, ReportQuery, RequestFacts, STATUS_INTERVAL, Status,
    shutting_down,
};
pub use outbound::{Vault, VaultLogin, http_client};
pub use render::{Document, RenderOrder};
pub use seals::{MasterKey, NewSealKey, SealKey, SealOptions, SealedFile, Transit};
pub use service::{Service, ServiceOptions};
pub use shares::{Held, Shares};
pub use templates::{Comparison, FileChange, History, Imported, NewRevision, Previewed, View, history_too_large};
pub use timestamp::timestamp;
pub use unexpected::{catching, hint_of, internal_error, log_panics};
