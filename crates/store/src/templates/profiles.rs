//! The immutable versions of tenants' profiles.

use std::time::SystemTime;

use crms_base::{Files, Result};
use sqlx::any::AnyRow;
use sqlx::{Row, query, query_scalar};

use crate::failure::OrUnavailable;
use crate::sql::{now, time};
use crate::{Added, Namespace, Page, Paging, Store};

/// A version of a profile in a list.
#[derive(Clone, Debug)]
pub struct ProfileEntry {
    /// Counts from 1 for each tenant.
    pub version: i64,
    /// Who set it.
    pub author: String,
    /// When it was set.
    pub created_at: SystemTime,
}

impl Store {
    /// Adds a tenant's next version, with the files that its definition names. `base` is as for revisions.
    pub async fn add_profile(
        &self,
        tenant: &str,
        author: &str,
        base: Option<i64>,
        (definition, files): (String, Files),
    ) -> Result<Added> {
        let mut transaction = self.begin_brief().await?;
        let reserve = query_scalar(
            "UPDATE tenants SET profile_version = profile_version + 1 WHERE name = $1 RETURNING profile_version",
        );
        let version: i64 = reserve.bind(tenant).fetch_one(transaction.connection()).await.or_unavailable()?;
        if base.is_some_and(|base| base != version - 1) {
            return Ok(Added::Overtaken(version - 1));
        }
        query("INSERT INTO profiles (tenant, version, author, created_at, definition) VALUES ($1, $2, $3, $4, $5)")
            .bind(tenant)
            .bind(version)
            .bind(author)
            .bind(now())
            .bind(definition)
            .execute(transaction.connection())
            .await
            .or_unavailable()?;
        transaction.add_files(&Namespace::tenant(tenant), files).await?;
        transaction.commit_generation().await.map(|()| Added::UpTo(version))
    }

    /// The number of a tenant's newest version; 0 if there is none.
    pub async fn profile_version(&self, tenant: &str) -> Result<i64> {
        let select = query_scalar("SELECT profile_version FROM tenants WHERE name = $1").bind(tenant);
        Ok(select.fetch_optional(&self.pool).await.or_unavailable()?.unwrap_or_default())
    }

    /// The definition of one version.
    pub async fn profile_definition(&self, tenant: &str, version: i64) -> Result<Option<String>> {
        let select = query_scalar("SELECT definition FROM profiles WHERE tenant = $1 AND version = $2");
        select.bind(tenant).bind(version).fetch_optional(&self.pool).await.or_unavailable()
    }

    /// A tenant's versions, the newest first.
    pub async fn profiles(&self, tenant: &str, paging: &Paging<i64>) -> Result<Page<ProfileEntry>> {
        let select = query(
            "SELECT version, author, created_at FROM profiles
             WHERE tenant = $1 AND version < $2 ORDER BY version DESC LIMIT $3",
        );
        let select = select.bind(tenant).bind(paging.after.unwrap_or(i64::MAX)).bind(paging.rows());
        paging.page(select.fetch_all(&self.pool).await, read, |entry| entry.version.to_string())
    }
}

fn read(row: &AnyRow) -> sqlx::Result<ProfileEntry> {
    let (version, author) = (row.try_get("version")?, row.try_get("author")?);
    Ok(ProfileEntry { version, author, created_at: time(row, "created_at")? })
}
