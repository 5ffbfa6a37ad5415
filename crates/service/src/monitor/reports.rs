//! Reading activities and exception records, and marking the latter.

use std::time::Duration;

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_store::{AuditFilter, AuditRecord, Page, Paging, Period, Shelf};
use serde_json::{Map, Value};
use tokio::time::timeout;
use uuid::Uuid;

use super::class::{OUTCOMES, TYPES};
use super::entry::OPERATORS_FIELDS;
use super::{ALL_TENANTS, NO_TENANT};
use crate::{Caller, Permit, Service, internal_error, may};

/// Flushes take turns, so during an outage each reader would wait for all before it.
const FLUSH_PATIENCE: Duration = Duration::from_secs(10);

/// The fields of an activity or an exception record.
pub type Report = Map<String, Value>;

/// Which records are wanted.
#[derive(Debug, Default)]
pub struct ReportQuery {
    /// Another tenant than the caller's, for the operator.
    pub tenant: Option<String>,
    /// An activity's outcome, or an exception's type.
    pub class: Option<String>,
    /// The caller's name.
    pub user: Option<String>,
    /// The problem's key, without a line and column.
    pub key: Option<String>,
    /// Only the resolved, or only the others.
    pub resolved: Option<bool>,
    /// When they were made.
    pub period: Period,
}

pub(super) type Classes = [&'static str; 3];

/// A query that the caller may ask, as the store reads it.
pub(super) struct Selection {
    tenants: Vec<String>,
    classes: Vec<&'static str>,
    pub filter: AuditFilter,
}

impl Selection {
    pub fn shelves(&self) -> Vec<Shelf<'_>> {
        self.classes.iter().flat_map(|&class| self.tenants.iter().map(move |tenant| (&**tenant, class))).collect()
    }
}

impl Service {
    /// Lists activities, the newest first.
    pub async fn activities(
        &self,
        caller: &Permit<may::ReadActivities>,
        query: ReportQuery,
        paging: &Paging<String>,
    ) -> Result<Page<Report>> {
        self.reports(caller, OUTCOMES, query, paging).await
    }

    /// One activity.
    pub async fn activity(&self, caller: &Permit<may::ReadActivities>, id: &str) -> Result<Report> {
        report(caller, &self.audit_record(caller, OUTCOMES, id).await?)
    }

    /// Lists exception records, the newest first.
    pub async fn exceptions(
        &self,
        caller: &Permit<may::ManageExceptions>,
        query: ReportQuery,
        paging: &Paging<String>,
    ) -> Result<Page<Report>> {
        self.reports(caller, TYPES, query, paging).await
    }

    /// One exception record.
    pub async fn exception(&self, caller: &Permit<may::ManageExceptions>, id: &str) -> Result<Report> {
        report(caller, &self.audit_record(caller, TYPES, id).await?)
    }

    /// Marks an exception record as resolved or unresolved.
    pub async fn mark_exception(
        &self,
        caller: &Permit<may::ManageExceptions>,
        id: &str,
        resolved: bool,
    ) -> Result<Report> {
        let record = self.audit_record(caller, TYPES, id).await?;
        self.store.set_resolved(&record.id, resolved).await?;
        report(caller, &AuditRecord { resolved, ..record })
    }

    async fn reports(
        &self,
        caller: &Caller,
        classes: Classes,
        query: ReportQuery,
        paging: &Paging<String>,
    ) -> Result<Page<Report>> {
        let wanted = self.select_reports(caller, classes, query).await?;
        let Page { items, next } = self.store.audit_records(&wanted.shelves(), &wanted.filter, paging).await?;
        Ok(Page { items: items.iter().map(|record| report(caller, record)).collect::<Result<_>>()?, next })
    }

    pub(super) async fn select_reports(
        &self,
        caller: &Caller,
        classes: Classes,
        query: ReportQuery,
    ) -> Result<Selection> {
        let tenants = match &query.tenant {
            Some(tenant) => self.check_reach(caller, tenant).await.map(|()| vec![tenant.as_str()])?,
            None if caller.is_operator() => vec![&*caller.tenant, ALL_TENANTS, NO_TENANT],
            None => vec![&*caller.tenant],
        };
        let is_wanted = |class: &&str| query.class.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(class));
        let wanted: Vec<_> = classes.into_iter().filter(is_wanted).collect();
        if wanted.is_empty() {
            return Err(Problem::new(ProblemKind::RequestInvalid, "the list has no such type or outcome")
                .with_hint(format!("Use one of: {}", classes.join(", "))));
        }
        let filter = AuditFilter {
            user: query.user.unwrap_or_default(),
            problem_key: query.key.iter().filter_map(|key| key.split('|').next()).collect(),
            resolved: query.resolved,
            period: query.period,
        };
        self.save_own_records().await;
        let tenants = tenants.into_iter().map(str::to_owned).collect();
        Ok(Selection { tenants, classes: wanted, filter })
    }

    /// The id may also be a problem's whole `instance`.
    async fn audit_record(&self, caller: &Caller, classes: Classes, id: &str) -> Result<AuditRecord> {
        let missing = || {
            Problem::new(ProblemKind::NotFound, format!("there is no record {}", abridged(id)))
                .with_hint("Check the id; a record of another node can take a second to arrive")
        };
        let id = Uuid::parse_str(id).map_err(|_| missing())?;
        self.save_own_records().await;
        let record = self.store.audit_record(&id.to_string()).await?.filter(|record| classes.contains(&&*record.class));
        record.filter(|record| caller.is_operator() || record.tenant == *caller.tenant).ok_or_else(missing)
    }

    /// A caller who has just got a problem must find its record. A database that is full can still be read.
    async fn save_own_records(&self) {
        drop(timeout(FLUSH_PATIENCE, self.monitor.flush(&self.store)).await);
    }
}

fn report(caller: &Caller, record: &AuditRecord) -> Result<Report> {
    let mut report: Report = serde_json::from_str(&record.entry).map_err(internal_error)?;
    report.insert("id".to_owned(), record.id.as_str().into());
    if TYPES.contains(&&*record.class) {
        report.insert("resolved".to_owned(), record.resolved.into());
    }
    report.retain(|field, _| caller.is_operator() || !OPERATORS_FIELDS.contains(&field.as_str()));
    Ok(report)
}
