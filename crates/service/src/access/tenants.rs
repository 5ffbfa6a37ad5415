//! Tenants, which only the operator manages.

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_store::{Page, Paging, Tenant};

use crate::names::{check_name, is_name};
use crate::{Caller, Permit, Service, may};

impl Service {
    /// Adds a tenant.
    pub async fn add_tenant(&self, _: &Permit<may::Operate>, name: &str) -> Result<()> {
        check_name("tenant", name)?;
        if self.store.add_tenant(name).await? {
            return Ok(());
        }
        Err(Problem::new(ProblemKind::AlreadyExists, format!("there is a tenant \"{name}\" already"))
            .with_hint("Choose another name"))
    }

    /// Lists the tenants.
    pub async fn tenants(&self, _: &Permit<may::Operate>, paging: &Paging<String>) -> Result<Page<Tenant>> {
        self.store.tenants(paging).await
    }

    /// Refuses a tenant that does not exist.
    pub(crate) async fn check_tenant(&self, name: &str) -> Result<()> {
        let query = async || {
            let exists = is_name(name) && self.store.has_tenant(name).await?;
            if exists { Ok(()) } else { Err(no_tenant(name)) }
        };
        self.access.tenants.get(self.generation().await?, name.into(), query).await
    }

    /// Another tenant gets the same answer as one that does not exist.
    pub(crate) async fn check_reach(&self, caller: &Caller, tenant: &str) -> Result<()> {
        if *caller.tenant == *tenant {
            return Ok(());
        }
        if caller.is_operator() { self.check_tenant(tenant).await } else { Err(no_tenant(tenant)) }
    }
}

fn no_tenant(name: &str) -> Problem {
    Problem::new(ProblemKind::NotFound, format!("there is no tenant {}", abridged(name)))
        .with_hint("Check the tenant's name")
}
