//! Browsers' sessions. Only the hash of a cookie is stored.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{Row, query};

use crate::Store;
use crate::failure::OrUnavailable;
use crate::sql::{millis, now};

/// Someone who has signed in.
#[derive(Clone, Debug)]
pub struct Session {
    /// Names it in audit records; it opens nothing.
    pub id: String,
    /// The tenant for which the person acts.
    pub tenant: String,
    /// The person's name.
    pub user: String,
    /// Stays the same from login to login, and is never another person's.
    pub identity: String,
    /// The id of the local account, if the login was by password.
    pub account: Option<String>,
    /// The names of the roles, with spaces between.
    pub roles: String,
}

impl Store {
    /// Adds a session.
    pub async fn add_session(&self, session: &Session, token_hash: &[u8], expires_at: SystemTime) -> Result<()> {
        query(
            "INSERT INTO sessions (id, token_hash, tenant, user_name, account, roles, expires_at, identity)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        )
        .bind(&session.id)
        .bind(token_hash)
        .bind(&session.tenant)
        .bind(&session.user)
        .bind(session.account.clone())
        .bind(&session.roles)
        .bind(millis(expires_at))
        .bind(&session.identity)
        .execute(&self.writer)
        .await
        .or_unavailable()
        .map(drop)
    }

    /// The session that a cookie belongs to, unless it has expired.
    pub async fn session(&self, token_hash: &[u8]) -> Result<Option<Session>> {
        let select = query(
            "SELECT s.id, s.tenant, s.user_name, s.identity, s.account, COALESCE(u.role, s.roles) AS roles
             FROM sessions s LEFT JOIN users u ON u.id = s.account WHERE s.token_hash = $1 AND s.expires_at > $2",
        );
        let read = |row: AnyRow| {
            Ok(Session {
                id: row.try_get("id")?,
                tenant: row.try_get("tenant")?,
                user: row.try_get("user_name")?,
                identity: row.try_get("identity")?,
                account: row.try_get("account")?,
                roles: row.try_get("roles")?,
            })
        };
        let select = select.bind(token_hash).bind(now()).try_map(read);
        select.fetch_optional(&self.pool).await.or_unavailable()
    }

    /// Ends a session.
    pub async fn remove_session(&self, id: &str) -> Result<()> {
        query("DELETE FROM sessions WHERE id = $1").bind(id).execute(&self.writer).await.or_unavailable().map(drop)
    }

    /// Removes the sessions that have expired.
    pub async fn sweep_sessions(&self) -> Result<()> {
        let delete = query("DELETE FROM sessions WHERE expires_at <= $1").bind(now());
        delete.execute(&self.writer).await.or_unavailable().map(drop)
    }
}
