//! Seal keys and their root. Private keys arrive here encrypted.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{Row, query, query_as, query_scalar};

use crate::failure::OrUnavailable;
use crate::sql::{millis, optional_time, time};
use crate::{Page, Paging, Store, Transaction};

/// A tenant's seal key.
#[derive(Clone, Debug)]
pub struct SealKeyRow {
    /// Whose documents it seals.
    pub tenant: String,
    /// Names it in lists and documents, and sorts by age.
    pub id: String,
    /// The name of where it came from.
    pub source: String,
    /// Its certificates as PEM.
    pub chain: String,
    /// That of its own certificate.
    pub fingerprint: String,
    /// The encrypted private key, unless it is in Vault or retired.
    pub secret: Option<Vec<u8>>,
    /// Which version of the tenant's key in Vault it is.
    pub transit_version: Option<i64>,
    /// Who caused it to be added.
    pub created_by: String,
    /// When.
    pub created_at: SystemTime,
    /// When another took its place.
    pub retired_at: Option<SystemTime>,
}

fn read(row: &AnyRow) -> sqlx::Result<SealKeyRow> {
    Ok(SealKeyRow {
        tenant: row.try_get("tenant")?,
        id: row.try_get("id")?,
        source: row.try_get("source")?,
        chain: row.try_get("chain")?,
        fingerprint: row.try_get("fingerprint")?,
        secret: row.try_get("secret")?,
        transit_version: row.try_get("transit_version")?,
        created_by: row.try_get("created_by")?,
        created_at: time(row, "created_at")?,
        retired_at: optional_time(row, "retired_at")?,
    })
}

impl Store {
    /// The root's certificate as PEM, and its encrypted key.
    pub async fn seal_root(&self) -> Result<Option<(String, Vec<u8>)>> {
        query_as("SELECT certificate, secret FROM seal_root").fetch_optional(&self.pool).await.or_unavailable()
    }

    /// Adds the root, unless another node has been quicker.
    pub async fn add_seal_root(&self, certificate: &str, secret: &[u8]) -> Result<()> {
        let insert = query("INSERT INTO seal_root (id, certificate, secret) VALUES (1, $1, $2) ON CONFLICT DO NOTHING");
        insert.bind(certificate).bind(secret).execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// The key that seals a tenant's new documents.
    pub async fn current_seal_key(&self, tenant: &str) -> Result<Option<SealKeyRow>> {
        let select = query("SELECT * FROM seal_keys WHERE tenant = $1 AND retired_at IS NULL").bind(tenant);
        select.try_map(|row| read(&row)).fetch_optional(&self.pool).await.or_unavailable()
    }

    /// A tenant's keys, the oldest first.
    pub async fn seal_keys(&self, tenant: &str, paging: &Paging<String>) -> Result<Page<SealKeyRow>> {
        let select = query("SELECT * FROM seal_keys WHERE tenant = $1 AND id > $2 ORDER BY id LIMIT $3");
        let select = select.bind(tenant).bind(paging.after()).bind(paging.rows());
        paging.page(select.fetch_all(&self.pool).await, read, |key| key.id.clone())
    }

    /// The fingerprints of all keys that a tenant has ever had.
    pub async fn seal_fingerprints(&self, tenant: &str) -> Result<Vec<String>> {
        let select = query_scalar("SELECT fingerprint FROM seal_keys WHERE tenant = $1").bind(tenant);
        select.fetch_all(&self.pool).await.or_unavailable()
    }

    /// Adds a key, unless the tenant has got one meanwhile.
    pub async fn add_first_seal_key(&self, key: &SealKeyRow) -> Result<()> {
        let mut transaction = self.lock_seal_keys(&key.tenant).await?;
        insert(&mut transaction, key).await?;
        transaction.commit().await
    }

    /// Retires a tenant's current key in favour of a new one.
    pub async fn replace_seal_key(&self, key: &SealKeyRow) -> Result<()> {
        let mut transaction = self.lock_seal_keys(&key.tenant).await?;
        query("UPDATE seal_keys SET retired_at = $1, secret = NULL WHERE tenant = $2 AND retired_at IS NULL")
            .bind(millis(key.created_at))
            .bind(&key.tenant)
            .execute(transaction.connection())
            .await
            .or_unavailable()?;
        insert(&mut transaction, key).await?;
        transaction.commit_generation().await?;
        self.clear_journal().await;
        Ok(())
    }

    /// Changes of a tenant's keys take turns at the tenant's row, since there may be no key yet to lock.
    async fn lock_seal_keys(&self, tenant: &str) -> Result<Transaction> {
        let mut transaction = self.begin_brief().await?;
        let lock = query("UPDATE tenants SET created_at = created_at WHERE name = $1").bind(tenant);
        lock.execute(transaction.connection()).await.or_unavailable()?;
        Ok(transaction)
    }
}

async fn insert(transaction: &mut Transaction, key: &SealKeyRow) -> Result<()> {
    query(
        "INSERT INTO seal_keys (tenant, id, source, chain, fingerprint, secret, transit_version, created_by, created_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
    )
    .bind(&key.tenant)
    .bind(&key.id)
    .bind(&key.source)
    .bind(&key.chain)
    .bind(&key.fingerprint)
    .bind(key.secret.as_deref())
    .bind(key.transit_version)
    .bind(&key.created_by)
    .bind(millis(key.created_at))
    .execute(transaction.connection())
    .await
    .or_unavailable()
    .map(drop)
}
