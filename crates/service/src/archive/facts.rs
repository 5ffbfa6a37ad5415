//! What is known of an archived document. What a release has stored must open in every later one, so a field may be
//! added here with a default, but none may change.

use std::net::IpAddr;
use std::sync::Arc;

use crms_base::Result;
use crms_render::Format;
use crms_store::DocumentEntry;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Filing, Labels};
use crate::{Caller, Service, internal_error, timestamp};

/// Where a wish came from, for the audit record.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Origin {
    pub activity_id: Option<String>,
    pub request_id: Option<String>,
    pub client_address: Option<IpAddr>,
    pub user_agent: Option<String>,
    pub batch_id: Option<String>,
}

/// Who did something, from where and on which node. It outlives the activity, which expires.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Audit {
    user: String,
    key_id: Option<String>,
    session_id: Option<String>,
    host: String,
    #[serde(flatten)]
    origin: Origin,
}

/// What never changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Facts {
    pub created_at: String,
    pub caller: String,
    pub reference: Option<String>,
    pub labels: Labels,
    pub template: String,
    pub scope: String,
    pub revision: i64,
    pub profile_version: i64,
    pub engine_version: String,
    pub format: String,
    pub language: String,
    pub time_zone: String,
    pub size: usize,
    pub seal: SealFacts,
    pub audit: Audit,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SealFacts {
    pub key_id: String,
    pub detached: bool,
    pub time_stamped: bool,
}

/// A document as the archive describes it. It serialises as the API shows it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ArchivedDocument {
    id: String,
    #[serde(flatten)]
    facts: Facts,
    content_type: &'static str,
    sha256: String,
    retained_until: Option<String>,
    legal_hold: bool,
    has_payload: bool,
    deleted: bool,
    /// Not in lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) events: Option<Vec<Value>>,
}

impl Service {
    pub(super) fn audit(&self, caller: &Caller, origin: Origin) -> Audit {
        let text = |text: &Option<Arc<str>>| text.as_deref().map(str::to_owned);
        let (key_id, session_id) = (text(&caller.key_id), text(&caller.session_id));
        Audit { user: caller.user.to_string(), key_id, session_id, host: self.monitor.host.clone(), origin }
    }
}

impl Facts {
    pub fn of(entry: &DocumentEntry) -> Result<Self> {
        serde_json::from_str(&entry.facts).map_err(internal_error)
    }

    pub fn format(&self) -> Result<Format> {
        self.format.parse().map_err(internal_error)
    }

    pub fn filing(&self) -> Filing {
        Filing { reference: self.reference.clone(), labels: self.labels.clone() }
    }
}

impl ArchivedDocument {
    /// `tenant_years` is the tenant's retention as it is now.
    pub(super) fn new(entry: &DocumentEntry, tenant_years: Option<u8>) -> Result<Self> {
        let facts = Facts::of(entry)?;
        Ok(Self {
            id: entry.id.clone(),
            content_type: facts.format()?.media_type(),
            sha256: hex::encode(&entry.sha256),
            retained_until: facts.retained_until(entry, tenant_years)?.map(timestamp),
            legal_hold: entry.held,
            has_payload: entry.has_payload,
            deleted: entry.deleted,
            events: None,
            facts,
        })
    }
}
