//! API keys: recognising, issuing and revoking them.

use std::time::SystemTime;

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_store::{ApiKey, Page, Paging};
use uuid::Uuid;

use super::{HOME_TENANT, NO_TENANT};
use crate::names::{check_holder, is_name};
use crate::{Caller, Permit, Role, Service, TokenHash, internal_error, may, random_token};

/// A new key, with the only copy of its token.
pub struct IssuedKey {
    /// What lists will show.
    pub key: ApiKey,
    /// What its holder sends.
    pub token: String,
}

impl Service {
    /// Finds out who holds a token.
    pub async fn authenticate(&self, token: &str) -> Result<Caller> {
        self.authenticate_for(token, None).await
    }

    /// The same for a request that may name a tenant. A service key and the operator's key then act for that tenant;
    /// any other key stays with its own.
    pub async fn authenticate_for(&self, token: &str, tenant: Option<&str>) -> Result<Caller> {
        let holder = self.holder_of(token).await?;
        let goes_abroad = holder.is_operator() && tenant.is_some_and(|tenant| tenant != &*holder.tenant);
        if goes_abroad || &*holder.tenant == NO_TENANT { self.act_for(holder, tenant).await } else { Ok(holder) }
    }

    async fn holder_of(&self, token: &str) -> Result<Caller> {
        let hash = TokenHash::of(token);
        if let Some((operator_hash, operator)) = &self.access.operator
            && hash == *operator_hash
        {
            return Ok(operator.clone());
        }
        let query = || async move {
            let key = self.store.key_by_token(&hash.0).await?.ok_or_else(|| {
                Problem::new(ProblemKind::Unauthenticated, "the API key is unknown or revoked")
                    .with_hint("Ask your tenant's admin for a key")
            })?;
            let role = key.role.parse().map_err(internal_error)?;
            let identity = Some(format!("key/{}", key.id).into());
            Ok(Caller { key_id: Some(key.id.into()), identity, ..Caller::with_roles(&key.tenant, &key.name, &[role]) })
        };
        self.access.holders.get(self.generation().await?, hash, query).await
    }

    /// Issues a key.
    pub async fn issue_key(
        &self,
        caller: &Permit<may::ManageKeys>,
        tenant: &str,
        name: &str,
        role: Role,
    ) -> Result<IssuedKey> {
        self.check_reach(caller, tenant).await?;
        caller.check_grant(role, tenant)?;
        check_holder("key", name)?;
        self.store_key(tenant, name, role).await
    }

    /// Lists a tenant's keys.
    pub async fn keys(
        &self,
        caller: &Permit<may::ManageKeys>,
        tenant: &str,
        paging: &Paging<String>,
    ) -> Result<Page<ApiKey>> {
        self.check_reach(caller, tenant).await?;
        self.store.keys(tenant, caller.hidden_role(), paging).await
    }

    /// Revokes a key: at once on this node, within a second on others.
    pub async fn revoke_key(&self, caller: &Permit<may::ManageKeys>, tenant: &str, id: &str) -> Result<()> {
        self.check_reach(caller, tenant).await?;
        self.revoke(caller, tenant, id).await
    }

    /// Gives the token of a new key for the operator, if there is none yet.
    pub(crate) async fn issue_first_key(&self) -> Result<Option<String>> {
        if self.access.operator.is_some() || self.store.has_key_with_role(Role::Operator.name()).await? {
            return Ok(None);
        }
        Ok(Some(self.store_key(HOME_TENANT, &Caller::operator().user, Role::Operator).await?.token))
    }

    pub(super) async fn revoke(&self, caller: &Caller, tenant: &str, id: &str) -> Result<()> {
        if !(is_name(id) && self.store.revoke_key(tenant, caller.hidden_role(), id).await?) {
            return Err(Problem::new(ProblemKind::NotFound, format!("there is no key {}", abridged(id)))
                .with_hint("Use an id from the list of keys"));
        }
        self.generation.forget();
        Ok(())
    }

    pub(super) async fn store_key(&self, tenant: &str, name: &str, role: Role) -> Result<IssuedKey> {
        // The prefix lets scanners for leaked secrets recognise it.
        let token = format!("crms_{}", random_token()?);
        let key = ApiKey {
            id: Uuid::now_v7().to_string(),
            tenant: tenant.to_owned(),
            name: name.to_owned(),
            role: role.name().to_owned(),
            created_at: SystemTime::now(),
        };
        self.store.add_key(&key, &TokenHash::of(&token).0).await?;
        Ok(IssuedKey { key, token })
    }
}
