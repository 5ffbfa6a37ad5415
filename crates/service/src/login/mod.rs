//! How people get in.
//!
//! By default they have `accounts` with `passwords`, and `sessions` in the database. An `oidc` provider can replace
//! the accounts, and a `central` service both.

mod accounts;
mod attempts;
mod central;
mod id_token;
mod oidc;
mod passwords;
mod sessions;

use std::sync::Arc;
use std::time::Duration;

pub use central::CentralSessions;
pub use oidc::{OidcOptions, OidcStart, Provider};
pub use passwords::{Credentials, MIN_PASSWORD_LENGTH};
pub use sessions::SignedIn;
use tokio::sync::Mutex;

use self::attempts::Attempts;
use crate::memory::Recent;
use crate::{Caller, TokenHash};

/// Who signs people in.
pub enum Login {
    /// This server, with its own accounts.
    Local,
    /// An OpenID provider. The sessions are this server's.
    Oidc(Box<Provider>),
    /// A host application, which also keeps the sessions.
    Central(Box<CentralSessions>),
}

/// What a node keeps in order to recognise people.
pub(crate) struct Logins {
    login: Login,
    session_lifetime: Duration,
    sessions: Recent<TokenHash, Caller>,
    attempts: Attempts,
    /// The turn to hash a password.
    hasher: Arc<Mutex<()>>,
}

impl Logins {
    pub fn new(login: Login, session_lifetime: Duration) -> Self {
        Self { login, session_lifetime, sessions: Recent::new(), attempts: Attempts::new(), hasher: Arc::default() }
    }
}
