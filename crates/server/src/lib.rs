//! The HTTP interface.
//!
//! The `transport` moves bytes within bounds of time and memory, and makes each request a `visit` that is audited.
//! The `routes` and the `pages` declare their `access`, take typed input from `extract`, `headers` and `json`, call
//! the service, and leave every refusal to `problem`.

mod access;
mod app;
mod browser;
mod extract;
mod headers;
mod json;
mod pages;
mod problem;
mod response;
mod routes;
mod transport;
mod visit;

pub use app::ServerOptions;
pub use json::MAX_FILES;
pub use json::revision::{read_new_revision, write_new_revision};
pub use pages::{CALLBACK_PATH, invitation_path};
pub use transport::{Server, ShutdownHandle};
