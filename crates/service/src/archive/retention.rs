//! How long a document must stay, legal holds, and the deletion of a document or of its payload alone.

use std::sync::Arc;
use std::time::SystemTime;

use crms_base::{Problem, ProblemKind, Result};
use crms_render::TimeZone;
use crms_store::{Change, DocumentEntry};
use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;
use uuid::Uuid;

use super::facts::{Audit, Facts};
use super::read::no_bucket;
use super::{ArchivedDocument, Origin};
use crate::{Caller, Permit, Service, internal_error, may, timestamp};

#[derive(Serialize)]
struct Event {
    action: &'static str,
    timestamp: String,
    #[serde(flatten)]
    audit: Audit,
}

impl Facts {
    pub(super) fn end_of_retention(&self, years: u8) -> Result<SystemTime> {
        end_of_retention(&self.created_at, &self.time_zone, years)
    }

    /// A document keeps the period that it was archived with. Only one without any follows its tenant's.
    pub(super) fn retained_until(&self, entry: &DocumentEntry, tenant_years: Option<u8>) -> Result<Option<SystemTime>> {
        match (entry.retained_until, tenant_years) {
            (None, Some(years)) => self.end_of_retention(years).map(Some),
            (until, _) => Ok(until),
        }
    }
}

/// The years count from the end of the document's year, as its own time zone sees both.
fn end_of_retention(created_at: &str, time_zone: &str, years: u8) -> Result<SystemTime> {
    let zone = TimeZone::parse(time_zone)?.rules().clone();
    let end = || {
        let year = zone.to_datetime(created_at.parse::<Timestamp>()?).year();
        zone.to_timestamp(Date::new(year + 1 + i16::from(years), 1, 1)?.into())
    };
    SystemTime::try_from(end().map_err(internal_error)?).map_err(internal_error)
}

impl Service {
    /// For how many years a tenant keeps the documents whose template does not say.
    pub async fn retention(&self, caller: &Permit<may::ManageTenant>, tenant: &str) -> Result<Option<u8>> {
        self.check_reach(caller, tenant).await?;
        self.stored_retention(tenant).await
    }

    /// Sets [`Self::retention`]. Documents that were archived with a period keep theirs.
    pub async fn set_retention(
        &self,
        caller: &Permit<may::ManageTenant>,
        tenant: &str,
        years: Option<u8>,
    ) -> Result<()> {
        self.check_reach(caller, tenant).await?;
        self.store.set_retention(tenant, years.map(i64::from)).await?;
        self.generation.forget();
        Ok(())
    }

    /// Puts a document under a legal hold, or lifts it.
    pub async fn hold_document(
        &self,
        caller: &Permit<may::ManageDocuments>,
        id: &str,
        is_held: bool,
        origin: Origin,
    ) -> Result<ArchivedDocument> {
        let entry = self.entry(caller, id).await?;
        let entry = self.change(caller, &entry, if is_held { Change::Hold } else { Change::Release }, origin).await?;
        if entry.deleted && is_held {
            return Err(Problem::new(ProblemKind::Gone, "the document has been deleted, so it cannot be held")
                .with_hint("Its record still says when, and by whom"));
        }
        self.describe(caller, id).await
    }

    /// Erases the payload that was kept with a document. Retention does not stand in the way, but a hold does.
    pub async fn erase_payload(&self, caller: &Permit<may::ManageDocuments>, id: &str, origin: Origin) -> Result<()> {
        let entry = self.entry(caller, id).await?;
        if self.change(caller, &entry, Change::ErasePayload, origin).await?.has_payload { Err(held()) } else { Ok(()) }
    }

    /// Removes a document's bytes, seal and payload once its retention has ended, and leaves a tombstone.
    pub async fn delete_document(&self, caller: &Permit<may::ManageDocuments>, id: &str, origin: Origin) -> Result<()> {
        let mut entry = self.entry(caller, id).await?;
        if !entry.deleted {
            // Not from the cache: another node may just have lengthened it.
            let years = self.stored_retention(&caller.tenant).await?;
            check_retention_has_ended(Facts::of(&entry)?.retained_until(&entry, years)?)?;
            entry = self.change(caller, &entry, Change::Delete, origin).await?;
        }
        match (&entry.object, &self.archive.bucket) {
            _ if !entry.deleted => Err(held()),
            // If this fails, the sweep or a second deletion finishes it.
            (Some(object), Some(bucket)) => bucket.discard(&self.store, object).await,
            (Some(_), None) => Err(no_bucket()),
            (None, _) => Ok(()),
        }
    }

    pub(super) async fn tenant_retention(&self, tenant: &Arc<str>) -> Result<Option<u8>> {
        self.archive
            .retentions
            .get(self.generation().await?, Arc::clone(tenant), || self.stored_retention(tenant))
            .await
    }

    async fn stored_retention(&self, tenant: &str) -> Result<Option<u8>> {
        self.store.retention(tenant).await?.map(u8::try_from).transpose().map_err(internal_error)
    }

    /// Gives the entry as it is afterwards.
    async fn change(
        &self,
        caller: &Caller,
        entry: &DocumentEntry,
        change: Change,
        origin: Origin,
    ) -> Result<DocumentEntry> {
        let action = match change {
            Change::Hold => "held",
            Change::Release => "released",
            Change::ErasePayload => "payload-erased",
            Change::Delete => "deleted",
        };
        let event = Event { action, timestamp: timestamp(SystemTime::now()), audit: self.audit(caller, origin) };
        let event = serde_json::to_string(&event).map_err(internal_error)?;
        self.store.change_document(entry, change, (&Uuid::now_v7().to_string(), &event)).await?;
        self.entry(caller, &entry.id).await
    }
}

fn check_retention_has_ended(until: Option<SystemTime>) -> Result<()> {
    let (detail, hint) = match until {
        Some(until) if until <= SystemTime::now() => return Ok(()),
        Some(until) => (format!("the document is retained until {}", timestamp(until)), "Delete it after that time"),
        None => (
            "the document has no retention period, so it is kept for good".to_owned(),
            "Set the tenant's with PUT /crms/tenants/{name}/retention",
        ),
    };
    Err(Problem::new(ProblemKind::DocumentRetained, detail).with_hint(hint))
}

fn held() -> Problem {
    Problem::new(ProblemKind::DocumentRetained, "the document is under a legal hold")
        .with_hint("Lift the hold first, with PATCH /crms/documents/{id}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn years_count_from_the_end_of_the_documents_own_year() {
        for (created_at, zone, years, end) in [
            ("2027-03-01T12:00:00.000Z", "UTC", 8, "2036-01-01T00:00:00.000Z"),
            ("2027-12-31T23:59:59.999Z", "UTC", 0, "2028-01-01T00:00:00.000Z"),
            ("2027-12-31T23:30:00.000Z", "Europe/Berlin", 8, "2036-12-31T23:00:00.000Z"),
            ("2028-01-01T03:00:00.000Z", "America/New_York", 10, "2038-01-01T05:00:00.000Z"),
        ] {
            assert_eq!(timestamp(end_of_retention(created_at, zone, years).unwrap()), end);
        }
    }
}
