//! Local accounts. Only hashes of passwords and invitations are stored.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{Row, query};

use crate::failure::OrUnavailable;
use crate::sql::{millis, now, time};
use crate::{Page, Paging, Store};

/// A person's account. It has no `Debug`, so that its hash cannot reach a log.
#[derive(Clone)]
pub struct User {
    /// Never used again, even for the same name.
    pub id: String,
    /// The tenant for which the person acts.
    pub tenant: String,
    /// Unique within its tenant.
    pub name: String,
    /// The name of its role.
    pub role: String,
    /// A PHC string; none until an invitation is accepted.
    pub password_hash: Option<String>,
    /// When it was added.
    pub created_at: SystemTime,
}

fn read(row: &AnyRow) -> sqlx::Result<User> {
    Ok(User {
        id: row.try_get("id")?,
        tenant: row.try_get("tenant")?,
        name: row.try_get("name")?,
        role: row.try_get("role")?,
        password_hash: row.try_get("password_hash")?,
        created_at: time(row, "created_at")?,
    })
}

/// The start of every query that [`read`] reads.
macro_rules! select_users {
    ($condition:literal) => {
        query(concat!("SELECT id, tenant, name, role, password_hash, created_at FROM users WHERE ", $condition))
    };
}

impl Store {
    /// Adds an account without a password, unless its name is taken (`false`).
    pub async fn add_user(&self, user: &User) -> Result<bool> {
        query(
            "INSERT INTO users (id, tenant, name, role, created_at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
        )
        .bind(&user.id)
        .bind(&user.tenant)
        .bind(&user.name)
        .bind(&user.role)
        .bind(millis(user.created_at))
        .execute(&self.writer)
        .await
        .or_unavailable()
        .map(|done| done.rows_affected() == 1)
    }

    /// One account.
    pub async fn user(&self, tenant: &str, name: &str) -> Result<Option<User>> {
        let select = select_users!("tenant = $1 AND name = $2").bind(tenant).bind(name);
        select.try_map(|row| read(&row)).fetch_optional(&self.pool).await.or_unavailable()
    }

    /// A tenant's accounts by name, without those of a role that the caller may not see.
    pub async fn users(&self, tenant: &str, hidden_role: Option<&str>, paging: &Paging<String>) -> Result<Page<User>> {
        let select = select_users!("tenant = $1 AND role <> $2 AND name > $3 ORDER BY name LIMIT $4");
        let select = select.bind(tenant).bind(hidden_role.unwrap_or_default()).bind(paging.after()).bind(paging.rows());
        paging.page(select.fetch_all(&self.pool).await, read, |user| user.name.clone())
    }

    /// Changes an account's role. An open invitation ends, since whoever has seen it must not gain the new role.
    pub async fn set_role(&self, id: &str, role: &str) -> Result<()> {
        let update = query("UPDATE users SET role = $2, invitation_hash = NULL WHERE id = $1 AND role <> $2");
        update.bind(id).bind(role).execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// Removes an account and its sessions.
    pub async fn remove_user(&self, id: &str) -> Result<()> {
        query("DELETE FROM users WHERE id = $1").bind(id).execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// Replaces an account's invitation.
    pub async fn invite(&self, id: &str, invitation_hash: &[u8], expires_at: SystemTime) -> Result<()> {
        let update = query("UPDATE users SET invitation_hash = $2, invitation_expires_at = $3 WHERE id = $1");
        let update = update.bind(id).bind(invitation_hash).bind(millis(expires_at));
        update.execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// The account that an open invitation is for.
    pub async fn invited_user(&self, invitation_hash: &[u8]) -> Result<Option<User>> {
        let select = select_users!("invitation_hash = $1 AND invitation_expires_at > $2");
        let select = select.bind(invitation_hash).bind(now());
        select.try_map(|row| read(&row)).fetch_optional(&self.pool).await.or_unavailable()
    }

    /// Uses an invitation up, sets the password and ends the account's sessions, unless it is used already (`false`).
    pub async fn accept_invitation(&self, id: &str, invitation_hash: &[u8], password_hash: &str) -> Result<bool> {
        let mut transaction = self.begin_brief().await?;
        let update =
            query("UPDATE users SET password_hash = $3, invitation_hash = NULL WHERE id = $1 AND invitation_hash = $2");
        let update = update.bind(id).bind(invitation_hash).bind(password_hash);
        if update.execute(transaction.connection()).await.or_unavailable()?.rows_affected() == 0 {
            return Ok(false);
        }
        let delete = query("DELETE FROM sessions WHERE account = $1").bind(id);
        delete.execute(transaction.connection()).await.or_unavailable()?;
        transaction.commit().await.map(|()| true)
    }
}
