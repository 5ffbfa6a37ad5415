//! Who is asking, and what they may do.
//!
//! A `caller` acts for one of the `tenants`, with the `permissions` of a role. Programs hold `keys` or `service_keys`,
//! of whose `tokens` only hashes are stored. People come in by a [login](crate::login).

mod caller;
mod keys;
mod permissions;
mod service_keys;
mod tenants;
mod tokens;

use std::sync::Arc;

pub use caller::{Caller, Permit};
pub use keys::IssuedKey;
pub use permissions::{Permission, Permissions, Role, may};
pub use tokens::{TokenHash, random_token};

use crate::memory::Answers;

/// The tenant in which the operator is at home.
pub(crate) const HOME_TENANT: &str = "default";

/// What a service key or an audit record has in place of a tenant. No tenant can have this name.
pub(crate) const NO_TENANT: &str = "";

/// What a node keeps in order to recognise programs.
pub(crate) struct Access {
    /// The operator's key, if it is a setting.
    operator: Option<(TokenHash, Caller)>,
    holders: Answers<TokenHash, Caller>,
    /// Those that are known to exist.
    tenants: Answers<Arc<str>, ()>,
}

impl Access {
    pub fn new(admin_token: Option<&str>) -> Self {
        let operator = admin_token.map(|token| (TokenHash::of(token), Caller::operator()));
        Self { operator, holders: Answers::new(), tenants: Answers::new() }
    }
}
