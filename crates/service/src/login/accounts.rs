//! Managing local accounts. Nobody chooses another's password: an invitation lets its owner do that.

use std::time::{Duration, SystemTime};

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_store::{Page, Paging, User};
use uuid::Uuid;

use super::Login;
use crate::access::HOME_TENANT;
use crate::names::{check_holder, is_holder};
use crate::{Caller, Permit, Role, Service, TokenHash, may, random_token};

const INVITATION_LIFETIME: Duration = Duration::from_hours(3 * 24);
const FIRST_USER: &str = "admin";

/// People type their names with any capitals, and phones add spaces.
pub(super) fn normalised(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Service {
    /// Adds an account, and gives it with the token of its invitation.
    pub async fn add_user(
        &self,
        caller: &Permit<may::ManageUsers>,
        tenant: &str,
        name: &str,
        role: Role,
    ) -> Result<(User, String)> {
        self.check_reach(caller, tenant).await?;
        caller.check_grant(role, tenant)?;
        let name = normalised(name);
        check_holder("user", &name)?;
        self.store_user(tenant, &name, role).await?.ok_or_else(|| {
            Problem::new(ProblemKind::AlreadyExists, format!("there is a user {} already", abridged(&name)))
                .with_hint("Choose another name")
        })
    }

    /// Lists a tenant's accounts.
    pub async fn users(
        &self,
        caller: &Permit<may::ManageUsers>,
        tenant: &str,
        paging: &Paging<String>,
    ) -> Result<Page<User>> {
        self.check_reach(caller, tenant).await?;
        self.store.users(tenant, caller.hidden_role(), paging).await
    }

    /// Changes an account's role, also in its open sessions.
    pub async fn set_role(
        &self,
        caller: &Permit<may::ManageUsers>,
        tenant: &str,
        name: &str,
        role: Role,
    ) -> Result<User> {
        let user = self.managed_user(caller, tenant, name).await?;
        caller.check_grant(role, tenant)?;
        self.store.set_role(&user.id, role.name()).await?;
        self.logins.sessions.forget();
        Ok(User { role: role.name().to_owned(), ..user })
    }

    /// Removes an account, and ends its sessions.
    pub async fn remove_user(&self, caller: &Permit<may::ManageUsers>, tenant: &str, name: &str) -> Result<()> {
        self.store.remove_user(&self.managed_user(caller, tenant, name).await?.id).await?;
        self.logins.sessions.forget();
        Ok(())
    }

    /// Replaces an account's invitation, as for a forgotten password.
    pub async fn invite_user(
        &self,
        caller: &Permit<may::ManageUsers>,
        tenant: &str,
        name: &str,
    ) -> Result<(User, String)> {
        self.invite(self.managed_user(caller, tenant, name).await?).await
    }

    /// Gives the invitation of the operator's account, if the operator's tenant has no accounts yet.
    pub(crate) async fn invite_first_user(&self) -> Result<Option<String>> {
        let paging = Paging { after: None, limit: 1 };
        if !matches!(self.logins.login, Login::Local)
            || !self.store.users(HOME_TENANT, None, &paging).await?.items.is_empty()
        {
            return Ok(None);
        }
        Ok(self.store_user(HOME_TENANT, FIRST_USER, Role::Operator).await?.map(|(_, invitation)| invitation))
    }

    async fn store_user(&self, tenant: &str, name: &str, role: Role) -> Result<Option<(User, String)>> {
        let user = User {
            id: Uuid::now_v7().to_string(),
            tenant: tenant.to_owned(),
            name: name.to_owned(),
            role: role.name().to_owned(),
            password_hash: None,
            created_at: SystemTime::now(),
        };
        if self.store.add_user(&user).await? { self.invite(user).await.map(Some) } else { Ok(None) }
    }

    async fn invite(&self, user: User) -> Result<(User, String)> {
        let token = random_token()?;
        self.store.invite(&user.id, &TokenHash::of(&token).0, SystemTime::now() + INVITATION_LIFETIME).await?;
        Ok((user, token))
    }

    /// Whoever can invite an account can become it, so it must be one that the caller could have added.
    async fn managed_user(&self, caller: &Caller, tenant: &str, name: &str) -> Result<User> {
        self.check_reach(caller, tenant).await?;
        let name = normalised(name);
        let user = if is_holder(&name) { self.store.user(tenant, &name).await? } else { None };
        let user = user.filter(|user| Some(&*user.role) != caller.hidden_role()).ok_or_else(|| {
            Problem::new(ProblemKind::NotFound, format!("there is no user {}", abridged(&name)))
                .with_hint("Use a name from the tenant's list of users")
        })?;
        caller.check_grant(user.role.parse()?, tenant).map(|()| user)
    }
}
