//! Seals: each tenant's keys, sealing with the current one, and verifying against all of them.

mod keys;
mod master_key;
mod sealing;
mod time_stamps;
mod transit;
mod verify;

use std::sync::Arc;

use crms_base::{Problem, ProblemKind};
use url::Url;

use self::keys::CurrentKey;
pub use self::keys::{NewSealKey, SealKey};
pub use self::master_key::MasterKey;
use self::time_stamps::Authority;
pub use self::transit::Transit;
pub use self::verify::SealedFile;
use crate::memory::Answers;

/// How an installation seals.
pub struct SealOptions {
    /// Encrypts the keys in the database.
    pub master_key: MasterKey,
    /// An RFC 3161 authority that stamps every seal.
    pub time_stamp_url: Option<Url>,
    /// Where tenants may keep their keys instead.
    pub transit: Option<Transit>,
}

impl SealOptions {
    /// Keys in the database, and no time stamps.
    pub fn new(master_key: MasterKey) -> Self {
        Self { master_key, time_stamp_url: None, transit: None }
    }
}

/// What a node holds in order to seal.
pub(crate) struct Seals {
    master_key: MasterKey,
    authority: Option<Authority>,
    transit: Option<Transit>,
    /// By tenant.
    current: Answers<Arc<str>, Arc<CurrentKey>>,
}

impl Seals {
    pub fn new(SealOptions { master_key, time_stamp_url, transit }: SealOptions) -> Self {
        Self { master_key, authority: time_stamp_url.map(Authority::new), transit, current: Answers::new() }
    }
}

/// Says which service is to blame that a document cannot be sealed. What it did is for the operator.
fn failed_at(service: &'static str) -> impl Fn(Problem) -> Problem {
    move |reason| {
        let mut problem = Problem::new(ProblemKind::SealFailed, format!("{service} failed, so nothing was stored"))
            .with_hint("Send the request again in a moment, and contact the help desk if it lasts");
        problem.cause = reason.cause.clone().or_else(|| Some(reason.detail.clone()));
        problem
    }
}
