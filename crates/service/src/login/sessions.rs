//! Sessions: from a cookie to a caller.

use std::time::{Duration, SystemTime};

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_store::Session;
use uuid::Uuid;

use super::Login;
use crate::{Caller, Permit, Role, Service, TokenHash, may, random_token};

/// A new session, with the only copy of its secret.
pub struct SignedIn {
    /// The value of the cookie.
    pub token: String,
    /// How long it lasts.
    pub lifetime: Duration,
    /// Who has signed in.
    pub caller: Caller,
}

/// What tells a person from a later one of the same name.
pub(super) enum Person {
    /// The id of a local account.
    Account(String),
    /// The only claims that OpenID Connect Core 1.0, section 5.7, promises to be stable and never reassigned.
    Subject { issuer: String, subject: String },
}

impl Service {
    /// Who signs people in.
    pub fn login(&self) -> &Login {
        &self.logins.login
    }

    /// Asks the session service whose cookie this is.
    pub async fn resume_session(&self, token: &str) -> Result<Caller> {
        let hash = TokenHash::of(token);
        let query = || async move {
            let caller = match &self.logins.login {
                Login::Central(central) => match central.caller(token).await? {
                    Some(caller) => self.check_vouched_tenant(&caller.tenant).await.map(|()| Some(caller))?,
                    None => None,
                },
                // A session from before a change of the login must not outlive it.
                login => {
                    let is_local = matches!(login, Login::Local);
                    self.store
                        .session(&hash.0)
                        .await?
                        .filter(|session| session.account.is_some() == is_local)
                        .map(caller_of)
                }
            };
            caller.ok_or_else(|| {
                Problem::new(ProblemKind::Unauthenticated, "the session has ended").with_hint("Sign in again")
            })
        };
        self.logins.sessions.get(hash, query).await
    }

    /// Ends the caller's session: at once on this node, within a second on others.
    pub async fn sign_out(&self, caller: &Permit<may::Introspect>) -> Result<()> {
        if let Some(id) = &caller.session_id {
            self.store.remove_session(id).await?;
            self.logins.sessions.forget();
        }
        Ok(())
    }

    pub(super) async fn open_session(
        &self,
        (tenant, user): (String, String),
        person: Person,
        roles: String,
    ) -> Result<SignedIn> {
        let (token, lifetime) = (random_token()?, self.logins.session_lifetime);
        let (identity, account) = match person {
            Person::Account(id) => (format!("account/{id}"), Some(id)),
            Person::Subject { issuer, subject } => (format!("oidc/{}", TokenHash::derive(&issuer, &subject)), None),
        };
        let session = Session { id: Uuid::now_v7().to_string(), tenant, user, identity, account, roles };
        self.store.add_session(&session, &TokenHash::of(&token).0, SystemTime::now() + lifetime).await?;
        Ok(SignedIn { token, lifetime, caller: caller_of(session) })
    }

    /// Another service vouches for people, but only the operator adds tenants.
    pub(super) async fn check_vouched_tenant(&self, tenant: &str) -> Result<()> {
        self.check_tenant(tenant).await.map_err(|problem| {
            if problem.kind != ProblemKind::NotFound {
                return problem;
            }
            let detail = format!("your login names the tenant {}, which does not exist here", abridged(tenant));
            Problem::new(ProblemKind::PermissionDenied, detail).with_hint("Ask the operator to add the tenant")
        })
    }
}

fn caller_of(session: Session) -> Caller {
    let roles: Vec<Role> = session.roles.split(' ').filter_map(|role| role.parse().ok()).collect();
    Caller {
        session_id: Some(session.id.into()),
        identity: Some(session.identity.into()),
        ..Caller::with_roles(&session.tenant, &session.user, &roles)
    }
}
