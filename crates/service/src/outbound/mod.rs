//! Calls to the services that the operator has named: one `client` for all of them, and `vault`, which settings and
//! seals share.

mod client;
mod vault;

pub use client::http_client;
pub(crate) use client::{Answer, Outbound};
pub use vault::{Vault, VaultLogin};
