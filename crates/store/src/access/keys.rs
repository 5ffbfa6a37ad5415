//! API keys. Only the hash of a token is stored. A revoked key keeps its row, but no query here sees it.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{Row, query};

use crate::failure::OrUnavailable;
use crate::sql::{millis, now, time};
use crate::{Page, Paging, Store};

/// What is known of an API key.
#[derive(Clone, Debug)]
pub struct ApiKey {
    /// Names the key in lists, and sorts by age.
    pub id: String,
    /// The tenant for which it acts; empty for a service key.
    pub tenant: String,
    /// Who or what holds it.
    pub name: String,
    /// The name of its role.
    pub role: String,
    /// When it was issued.
    pub created_at: SystemTime,
}

fn read(row: &AnyRow) -> sqlx::Result<ApiKey> {
    Ok(ApiKey {
        id: row.try_get("id")?,
        tenant: row.try_get("tenant")?,
        name: row.try_get("name")?,
        role: row.try_get("role")?,
        created_at: time(row, "created_at")?,
    })
}

/// The start of every query that [`read`] reads.
macro_rules! select_keys {
    ($condition:literal) => {
        query(concat!(
            "SELECT id, tenant, name, role, created_at FROM api_keys WHERE revoked_at IS NULL AND ",
            $condition
        ))
    };
}

impl Store {
    /// Adds a key.
    pub async fn add_key(&self, key: &ApiKey, token_hash: &[u8]) -> Result<()> {
        query("INSERT INTO api_keys (id, tenant, name, role, token_hash, created_at) VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(&key.id)
            .bind(&key.tenant)
            .bind(&key.name)
            .bind(&key.role)
            .bind(token_hash)
            .bind(millis(key.created_at))
            .execute(&self.writer)
            .await
            .or_unavailable()
            .map(drop)
    }

    /// The key that a token belongs to.
    pub async fn key_by_token(&self, token_hash: &[u8]) -> Result<Option<ApiKey>> {
        let select = select_keys!("token_hash = $1").bind(token_hash);
        select.try_map(|row| read(&row)).fetch_optional(&self.pool).await.or_unavailable()
    }

    /// Whether any key has this role.
    pub async fn has_key_with_role(&self, role: &str) -> Result<bool> {
        Ok(select_keys!("role = $1 LIMIT 1").bind(role).fetch_optional(&self.pool).await.or_unavailable()?.is_some())
    }

    /// A tenant's keys, the oldest first, without those of a role that the caller may not see.
    pub async fn keys(&self, tenant: &str, hidden_role: Option<&str>, paging: &Paging<String>) -> Result<Page<ApiKey>> {
        let select = select_keys!("tenant = $1 AND role <> $2 AND id > $3 ORDER BY id LIMIT $4");
        let select = select.bind(tenant).bind(hidden_role.unwrap_or_default()).bind(paging.after()).bind(paging.rows());
        paging.page(select.fetch_all(&self.pool).await, read, |key| key.id.clone())
    }

    /// Revokes a key, if [`Self::keys`] would list it (else `false`).
    pub async fn revoke_key(&self, tenant: &str, hidden_role: Option<&str>, id: &str) -> Result<bool> {
        let mut transaction = self.begin_brief().await?;
        let update = query(
            "UPDATE api_keys SET revoked_at = $1 WHERE revoked_at IS NULL AND tenant = $2 AND role <> $3 AND id = $4",
        );
        let update = update.bind(now()).bind(tenant).bind(hidden_role.unwrap_or_default()).bind(id);
        if update.execute(transaction.connection()).await.or_unavailable()?.rows_affected() == 0 {
            return Ok(false);
        }
        transaction.commit_generation().await.map(|()| true)
    }
}
