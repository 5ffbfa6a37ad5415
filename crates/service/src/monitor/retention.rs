//! Removing audit records that are too old or too many, and sessions that have expired.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crms_base::Result;
use crms_store::{Shelf, Store};

use super::class::{OUTCOMES, SUCCEEDED, TYPES};
use super::{ALL_TENANTS, Monitor, NO_TENANT};

const SWEEP_PERIODS: (Duration, Duration) = (Duration::from_secs(1), Duration::from_hours(1));

impl Monitor {
    /// Sweeps at the start and then regularly, until a shutdown begins.
    pub(crate) async fn sweep_regularly(self: Arc<Self>, store: Store) {
        let shortest = self.options.activity_retention.min(self.options.exception_retention);
        let period = (shortest / 10).clamp(SWEEP_PERIODS.0, SWEEP_PERIODS.1);
        let sweep = || Arc::clone(&self).sweep(store.clone());
        self.repeat("sweep", period, sweep).await;
    }

    pub(super) fn room_on(&self, (tenant, class): Shelf<'_>) -> usize {
        let is_wanted_work = class == SUCCEEDED && tenant != NO_TENANT;
        if is_wanted_work { self.options.activities_max_count } else { self.options.exceptions_max_count }
    }

    pub(super) async fn trim(&self, store: &Store, shelf: Shelf<'_>) -> Result<()> {
        let is_exception = TYPES.contains(&shelf.1);
        let retention = if is_exception { self.options.exception_retention } else { self.options.activity_retention };
        let oldest = SystemTime::now().checked_sub(retention).unwrap_or(SystemTime::UNIX_EPOCH);
        let last_id = store.last_surplus_id(shelf, self.room_on(shelf), oldest).await?;
        while store.remove_audit_records(shelf, &last_id).await? && !self.is_draining() {}
        Ok(())
    }

    async fn sweep(self: Arc<Self>, store: Store) -> Result<()> {
        store.sweep_sessions().await?;
        let tenants = store.tenant_names().await?;
        for tenant in [NO_TENANT, ALL_TENANTS].into_iter().chain(tenants.iter().map(String::as_str)) {
            if self.is_draining() {
                break;
            }
            for class in [OUTCOMES, TYPES].concat() {
                self.trim(&store, (tenant, class)).await?;
            }
        }
        Ok(())
    }
}
