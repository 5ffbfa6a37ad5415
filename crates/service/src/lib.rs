//! The use cases of the server, without HTTP.
//!
//! Each takes a [`Permit`], which only a [`Caller`] with that permission can get, so none can be reached unchecked.

mod access;
mod archive;
mod batches;
mod compare;
mod definition;
mod history;
mod keys;
mod login;
mod memory;
mod metrics;
mod monitor;
mod names;
mod outbound;
mod preview;
mod profiles;
mod render;
mod revisions;
mod scopes;
mod seals;
mod secret;
mod service;
mod service_keys;
mod shares;
mod status;
mod templates;
mod tenants;
mod throttle;
mod timestamp;
mod unexpected;
mod vault;

pub use access::{Caller, Permission, Permissions, Permit, Role, may};
pub use archive::{ArchivedDocument, Bucket, BucketOptions, DocumentQuery, Filing, Labels, Origin, Tally};
pub use batches::{
    Batch, BatchItem, BatchLimits, BatchOrder, Delivery, Intake, ItemReport, ResultFile, Results, not_base64,
};
pub use compare::{Comparison, FileChange};
pub use crms_pool::{Load, PoolOptions};
pub use crms_records::Options as RecordOptions;
pub use crms_seal::{CertificateFacts, Verdict};
pub use crms_store::{
    ApiKey, AuditGroup, Grouping, ItemState, NewItem, Page, Paging, Period, ProfileEntry, Provenance, RevisionEntry,
    Scope, TemplateEntry, Tenant, Transaction, User, sqlx,
};
pub use history::{History, Imported, history_too_large};
pub use keys::IssuedKey;
pub use login::{CentralSessions, Credentials, Login, MIN_PASSWORD_LENGTH, OidcOptions, OidcStart, Provider, SignedIn};
pub use monitor::{Activity, Ending, Monitor, MonitorOptions, Report, ReportQuery, RequestFacts, shutting_down};
pub use outbound::http_client;
pub use preview::{Previewed, View};
pub use render::{Document, RenderOrder};
pub use seals::{MasterKey, NewSealKey, SealKey, SealOptions, SealedFile, Transit};
pub use secret::{TokenHash, random_token};
pub use service::{Service, ServiceOptions, Welcome};
pub use shares::{Held, Shares};
pub use status::{Interval, STATUS_INTERVAL, Status};
pub use templates::NewRevision;
pub use timestamp::timestamp;
pub use unexpected::{catching, hint_of, internal_error, log_panics};
pub use vault::{Vault, VaultLogin};
