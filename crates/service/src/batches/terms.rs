//! What all items of a batch share, as it is asked for, stored and shown.

use std::time::SystemTime;

use crms_base::Result;
use crms_render::{Mode, Submission};
use crms_store::BatchEntry;
use serde::{Deserialize, Serialize};

use super::steer::check_steers;
use crate::{Caller, Origin, Permissions, internal_error, timestamp};

/// A caller's wish for a batch. Each field means what it does in a render.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct BatchOrder {
    pub template: String,
    pub scope: Option<String>,
    pub revision: Option<i64>,
    pub format: Option<String>,
    pub mode: Option<String>,
    pub language: Option<String>,
    pub time_zone: Option<String>,
    pub allow_clipped: Option<bool>,
}

impl BatchOrder {
    /// A submission that lacks only what an item adds.
    pub(super) fn submission(&self) -> Submission {
        let Self { format, mode, language, time_zone, allow_clipped, .. } = self.clone();
        let allow_clipped = allow_clipped.unwrap_or_default();
        Submission { format, mode, language, time_zone, allow_clipped, ..Submission::default() }
    }
}

/// What a batch is pinned to, and who sent it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Pinned {
    pub template: String,
    pub scope: String,
    pub revision: i64,
    pub profile_version: i64,
    pub format: String,
    pub mode: String,
    pub caller: String,
}

/// An order with every choice made. It is stored as JSON, so a field may be added with a default, but none may change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Terms {
    #[serde(flatten)]
    pub pinned: Pinned,
    pub language: Option<String>,
    pub time_zone: Option<String>,
    pub allow_clipped: bool,
    pub key_id: Option<String>,
    pub session_id: Option<String>,
    pub origin: Origin,
}

impl Terms {
    pub fn of(batch: &BatchEntry) -> Result<Self> {
        serde_json::from_str(&batch.terms).map_err(internal_error)
    }

    pub fn is_final(&self) -> bool {
        self.pinned.mode == Mode::Final.name()
    }

    /// Who the documents are made for. Permissions were checked when the batch came.
    pub fn caller(&self, batch: &BatchEntry) -> Caller {
        let mut caller = Caller::new(&batch.tenant, &self.pinned.caller, Permissions::default());
        caller.identity = Some(batch.owner.as_str().into());
        caller.key_id = self.key_id.as_deref().map(Into::into);
        caller.session_id = self.session_id.as_deref().map(Into::into);
        caller
    }
}

/// A batch. It serialises as the API shows it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    /// A UUID.
    pub id: String,
    state: &'static str,
    total: i64,
    done: i64,
    failed: i64,
    #[serde(flatten)]
    pinned: Pinned,
    created_at: String,
    ended_at: Option<String>,
    /// There is none while it runs, and once it has expired.
    expires_at: Option<String>,
    expired: bool,
    /// Whoever asks may cancel it, retry it and delete its result.
    steerable: bool,
}

impl Batch {
    pub(super) fn new(entry: &BatchEntry, caller: &Caller) -> Result<Self> {
        let (terms, expired) = (Terms::of(entry)?, has_expired(entry));
        Ok(Self {
            id: entry.id.clone(),
            state: entry.state.name(),
            total: entry.total,
            done: entry.done,
            failed: entry.failed,
            created_at: timestamp(entry.created_at),
            ended_at: entry.ended_at.map(timestamp),
            expires_at: entry.expires_at.filter(|_| !expired).map(timestamp),
            expired,
            steerable: check_steers(caller, entry, &terms).is_ok(),
            pinned: terms.pinned,
        })
    }
}

/// A name can pass to someone else, so it counts only where there is nothing better.
pub(super) fn owner(caller: &Caller) -> &str {
    caller.identity.as_ref().unwrap_or(&caller.user)
}

pub(super) fn has_expired(batch: &BatchEntry) -> bool {
    batch.expires_at.is_some_and(|end| end <= SystemTime::now())
}
