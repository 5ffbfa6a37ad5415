//! Reading a whole archive, to find damage while a backup still has the original.

use crms_base::{Problem, ProblemKind, Result};
use crms_store::{DocumentEntry, Paging, Period};
use futures_util::stream::{self, StreamExt};

use crate::{Caller, Permissions, Service};

const PAGE: u16 = 200;

/// What a check has counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Documents whose hash and seal hold.
    pub intact: u64,
    /// Those where one does not.
    pub damaged: u64,
    /// Tombstones.
    pub deleted: u64,
}

impl Service {
    /// Checks the hash and the seal of every tenant's every document. `report` gets the tenant, the id and the fault of
    /// each damaged one. An outage is no damage, and ends the check.
    pub async fn check_archive(&self, mut report: impl FnMut(&str, &str, &Problem)) -> Result<Tally> {
        let mut tally = Tally::default();
        for tenant in self.store.tenant_names().await? {
            self.check_documents(&Caller::new(&tenant, "check", Permissions::default()), &mut tally, &mut report)
                .await?;
        }
        Ok(tally)
    }

    async fn check_documents(
        &self,
        caller: &Caller,
        tally: &mut Tally,
        report: &mut impl FnMut(&str, &str, &Problem),
    ) -> Result<()> {
        let mut paging = Paging { after: None, limit: PAGE };
        loop {
            let page = self.store.documents(&caller.tenant, Vec::new(), Period::default(), &paging).await?;
            let checks = stream::iter(&page.items).map(async |entry| (entry, self.check_document(caller, entry).await));
            let mut checks = checks.buffered(self.pool.options().threads.get());
            while let Some((entry, outcome)) = checks.next().await {
                match outcome {
                    Ok(()) => tally.intact += 1,
                    Err(problem) if problem.kind == ProblemKind::Gone => tally.deleted += 1,
                    Err(problem) if problem.kind.status() == 503 => return Err(problem),
                    Err(problem) => {
                        tally.damaged += 1;
                        report(&entry.tenant, &entry.id, &problem);
                    }
                }
            }
            paging.after = page.next.clone();
            if paging.after.is_none() {
                return Ok(());
            }
        }
    }

    async fn check_document(&self, caller: &Caller, entry: &DocumentEntry) -> Result<()> {
        let document = self.read_entry(caller, entry).await?;
        self.verify_seal(caller, document.bytes, document.signature).await?.check()
    }
}
