//! Service keys, with which one of the operator's programs works for any tenant that it names.

use crms_base::{Problem, ProblemKind, Result};
use crms_store::{ApiKey, Page, Paging};

use super::NO_TENANT;
use crate::names::check_holder;
use crate::{Caller, IssuedKey, Permit, Role, Service, may};

impl Service {
    /// Issues a service key, which has its role in every tenant.
    pub async fn issue_service_key(&self, caller: &Permit<may::Operate>, name: &str, role: Role) -> Result<IssuedKey> {
        caller.check_grant(role, NO_TENANT)?;
        check_holder("key", name)?;
        self.store_key(NO_TENANT, name, role).await
    }

    /// Lists the service keys.
    pub async fn service_keys(&self, _: &Permit<may::Operate>, paging: &Paging<String>) -> Result<Page<ApiKey>> {
        self.store.keys(NO_TENANT, None, paging).await
    }

    /// Revokes a service key: at once on this node, within a second on others.
    pub async fn revoke_service_key(&self, caller: &Permit<may::Operate>, id: &str) -> Result<()> {
        self.revoke(caller, NO_TENANT, id).await
    }

    /// Makes the holder of a service key, or of the operator's own, a caller of the named tenant and of no other.
    pub(super) async fn act_for(&self, holder: Caller, tenant: Option<&str>) -> Result<Caller> {
        let Some(tenant) = tenant else {
            return Err(Problem::new(ProblemKind::RequestInvalid, "a service key needs the tenant for which it acts")
                .with_hint("Send the header CRMS-Tenant: <name>"));
        };
        self.check_tenant(tenant).await.map(|()| holder.moved_to(tenant.into()))
    }
}
