//! Tenants.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{Row, query, query_scalar};

use crate::failure::OrUnavailable;
use crate::sql::{now, time};
use crate::{Page, Paging, Store};

/// A customer of the installation, who sees nothing of the others.
#[derive(Clone, Debug)]
pub struct Tenant {
    /// Unique and never changed.
    pub name: String,
    /// When it was added.
    pub created_at: SystemTime,
}

impl Store {
    /// Adds a tenant, unless the name is taken (`false`).
    pub async fn add_tenant(&self, name: &str) -> Result<bool> {
        let insert = query("INSERT INTO tenants (name, created_at) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        let done = insert.bind(name).bind(now()).execute(&self.writer).await.or_unavailable()?;
        Ok(done.rows_affected() == 1)
    }

    /// Whether a tenant exists.
    pub async fn has_tenant(&self, name: &str) -> Result<bool> {
        let row = query("SELECT name FROM tenants WHERE name = $1").bind(name).fetch_optional(&self.pool).await;
        Ok(row.or_unavailable()?.is_some())
    }

    /// The tenants by name.
    pub async fn tenants(&self, paging: &Paging<String>) -> Result<Page<Tenant>> {
        let select = query("SELECT name, created_at FROM tenants WHERE name > $1 ORDER BY name LIMIT $2");
        let rows = select.bind(paging.after()).bind(paging.rows()).fetch_all(&self.pool).await;
        let read = |row: &AnyRow| Ok(Tenant { name: row.try_get("name")?, created_at: time(row, "created_at")? });
        paging.page(rows, read, |tenant| tenant.name.clone())
    }

    /// The names of all tenants, for work that goes through the whole installation.
    pub async fn tenant_names(&self) -> Result<Vec<String>> {
        query_scalar("SELECT name FROM tenants ORDER BY name").fetch_all(&self.pool).await.or_unavailable()
    }

    /// For how many years a tenant keeps its documents, where their template does not say.
    pub async fn retention(&self, tenant: &str) -> Result<Option<i64>> {
        let select = query_scalar("SELECT retention_years FROM tenants WHERE name = $1").bind(tenant);
        select.fetch_optional(&self.pool).await.or_unavailable().map(Option::flatten)
    }

    /// Sets [`Self::retention`].
    pub async fn set_retention(&self, tenant: &str, years: Option<i64>) -> Result<()> {
        let mut transaction = self.begin_brief().await?;
        let update = query("UPDATE tenants SET retention_years = $2 WHERE name = $1").bind(tenant).bind(years);
        update.execute(transaction.connection()).await.or_unavailable()?;
        transaction.commit_generation().await
    }
}
