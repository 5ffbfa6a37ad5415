//! Choosing a password, and signing in with it.

use std::net::IpAddr;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use crms_base::{Problem, ProblemKind, Result};
use crms_store::User;

use super::accounts::normalised;
use super::sessions::Person;
use super::{Login, SignedIn};
use crate::access::HOME_TENANT;
use crate::names::{is_holder, is_name};
use crate::unexpected::blocking;
use crate::{Service, TokenHash, internal_error};

/// In characters. Nothing else is asked of a password.
pub const MIN_PASSWORD_LENGTH: usize = 12;

/// What a person types to sign in.
pub struct Credentials {
    /// Empty for the operator's tenant.
    pub tenant: String,
    /// The account's name.
    pub user: String,
    /// The password.
    pub password: String,
}

impl Service {
    /// Opens a session. The refusal and its time are the same whether or not the account exists.
    pub async fn sign_in(&self, credentials: Credentials, address: IpAddr) -> Result<SignedIn> {
        self.check_local_login()?;
        let tenant = Some(credentials.tenant.trim()).filter(|tenant| !tenant.is_empty()).unwrap_or(HOME_TENANT);
        let name = normalised(&credentials.user);
        let attempt = self.logins.attempts.begin(address, Some(&format!("{tenant}/{name}")))?;
        let user = if is_name(tenant) && is_holder(&name) { self.store.user(tenant, &name).await? } else { None };

        let (stored, password) = (user.as_ref().and_then(|user| user.password_hash.clone()), credentials.password);
        let verify = move || match stored {
            Some(stored) => {
                let stored = PasswordHash::new(&stored).map_err(internal_error)?;
                Ok(Argon2::default().verify_password(password.as_bytes(), &stored).is_ok())
            }
            None => hash(&password).map(|_| false),
        };
        let is_right = self.with_hasher(verify).await?;
        let user = user.filter(|_| is_right).ok_or_else(|| {
            Problem::new(ProblemKind::Unauthenticated, "the tenant, user name or password is wrong")
                .with_hint("Check all three, or ask your admin for a new invitation")
        })?;
        attempt.forgive();
        self.open_session((user.tenant, user.name), Person::Account(user.id), user.role).await
    }

    /// The account that an invitation is for.
    pub async fn invited_user(&self, invitation: &str) -> Result<User> {
        self.check_local_login()?;
        self.store.invited_user(&TokenHash::of(invitation).0).await?.ok_or_else(no_invitation)
    }

    /// Sets the password of the invited account, ends its other sessions and opens a new one.
    pub async fn accept_invitation(&self, invitation: &str, password: String) -> Result<SignedIn> {
        let user = self.invited_user(invitation).await?;
        if password.chars().count() < MIN_PASSWORD_LENGTH {
            return Err(Problem::new(ProblemKind::RequestInvalid, "the password is too short")
                .with_hint(format!("Use at least {MIN_PASSWORD_LENGTH} characters")));
        }
        let password_hash = self.with_hasher(move || hash(&password)).await?;
        if !self.store.accept_invitation(&user.id, &TokenHash::of(invitation).0, &password_hash).await? {
            return Err(no_invitation());
        }
        self.logins.sessions.forget();
        self.open_session((user.tenant, user.name), Person::Account(user.id), user.role).await
    }

    /// A hash takes a processor and 19 MiB, so a crowd at the login page gets one at a time.
    async fn with_hasher<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let turn = self.logins.hasher.clone().lock_owned().await;
        blocking(move || {
            let _turn = turn;
            work()
        })
        .await
    }

    fn check_local_login(&self) -> Result<()> {
        if matches!(self.logins.login, Login::Local) {
            return Ok(());
        }
        Err(Problem::new(ProblemKind::NotFound, "this server has no passwords of its own")
            .with_hint("Sign in at /login"))
    }
}

/// Argon2id with the parameters that OWASP names, which are the library's defaults.
fn hash(password: &str) -> Result<String> {
    Ok(Argon2::default().hash_password(password.as_bytes()).map_err(internal_error)?.to_string())
}

fn no_invitation() -> Problem {
    Problem::new(ProblemKind::NotFound, "this invitation has been used, replaced or has expired")
        .with_hint("Sign in with your password, or ask your admin for a new invitation")
}
