//! Many records at once: counting them by what they share, and marking them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crms_base::Result;
use crms_store::{AuditGroup, Grouping};

use super::ReportQuery;
use super::class::{OUTCOMES, TYPES};
use super::reports::Classes;
use crate::{Caller, Permit, Service, may};

impl Service {
    /// Counts activities, the largest group first.
    pub async fn activity_groups(
        &self,
        caller: &Permit<may::ReadActivities>,
        query: ReportQuery,
        grouping: Grouping,
    ) -> Result<Vec<AuditGroup>> {
        self.groups(caller, OUTCOMES, query, grouping).await
    }

    /// Counts exception records, the largest group first.
    pub async fn exception_groups(
        &self,
        caller: &Permit<may::ManageExceptions>,
        query: ReportQuery,
        grouping: Grouping,
    ) -> Result<Vec<AuditGroup>> {
        self.groups(caller, TYPES, query, grouping).await
    }

    /// Marks all exception records that a list would show. Tells how many have changed.
    pub async fn mark_exceptions(
        &self,
        caller: &Permit<may::ManageExceptions>,
        query: ReportQuery,
        resolved: bool,
    ) -> Result<u64> {
        let (wanted, mut changed) = (self.select_reports(caller, TYPES, query).await?, 0);
        for shelf in wanted.shelves() {
            changed += self.store.set_all_resolved(shelf, &wanted.filter, resolved).await?;
        }
        Ok(changed)
    }

    async fn groups(
        &self,
        caller: &Caller,
        classes: Classes,
        query: ReportQuery,
        grouping: Grouping,
    ) -> Result<Vec<AuditGroup>> {
        let wanted = self.select_reports(caller, classes, query).await?;
        let mut merged = BTreeMap::<String, AuditGroup>::new();
        for shelf in wanted.shelves() {
            for group in self.store.audit_groups(shelf, &wanted.filter, grouping).await? {
                let sum = merged.entry(group.name.clone()).or_insert(AuditGroup { count: 0, ..group });
                sum.count += group.count;
                sum.last_at = sum.last_at.max(group.last_at);
            }
        }
        let mut groups = Vec::from_iter(merged.into_values());
        groups.sort_by_key(|group| Reverse(group.count));
        Ok(groups)
    }
}
