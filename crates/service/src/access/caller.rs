//! Who is asking, and the proof that they may do something.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use crms_base::{Problem, ProblemKind, Result};

use super::{HOME_TENANT, Permission, Permissions, Role, may};

/// Someone whose credentials are valid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Caller {
    /// The name of the person or the key.
    pub user: Arc<str>,
    /// Owns the templates of the scope `user`. Unlike a name, it never passes to anyone else.
    pub identity: Option<Arc<str>>,
    /// The tenant for which the caller acts.
    pub tenant: Arc<str>,
    /// The greatest of the caller's roles. It is only shown: the permissions decide.
    pub role: Option<Role>,
    /// What the caller may do.
    pub permissions: Permissions,
    /// Names the session, if there is one. It is not the cookie's secret.
    pub session_id: Option<Arc<str>>,
    /// Names the stored key, if there is one.
    pub key_id: Option<Arc<str>>,
}

/// A caller who is known to have the permission `P`.
#[derive(Debug)]
pub struct Permit<P>(Caller, PhantomData<fn() -> P>);

impl Caller {
    pub(crate) fn new(tenant: &str, user: &str, permissions: Permissions) -> Self {
        let permissions = permissions.within(tenant);
        Self {
            user: user.into(),
            identity: None,
            tenant: tenant.into(),
            role: None,
            permissions,
            session_id: None,
            key_id: None,
        }
    }

    pub(crate) fn with_roles(tenant: &str, user: &str, roles: &[Role]) -> Self {
        Self { role: roles.iter().copied().max(), ..Self::new(tenant, user, Permissions::of(roles)) }
    }

    /// The operator whose token is a setting, and who also stands for the server itself.
    pub(crate) fn operator() -> Self {
        Self { identity: Some("operator".into()), ..Self::with_roles(HOME_TENANT, "operator", &[Role::Operator]) }
    }

    /// The same holder at work for another tenant, where nobody is more than its admin.
    pub(crate) fn moved_to(self, tenant: Arc<str>) -> Self {
        let permissions = self.permissions.of_one_tenant();
        Self { tenant, permissions, role: self.role.map(|role| role.min(Role::Admin)), ..self }
    }

    /// Checks a permission.
    pub fn permit<P: Permission>(self) -> Result<Permit<P>> {
        self.check::<P>().map(|()| Permit(self, PhantomData))
    }

    pub(crate) fn has<P: Permission>(&self) -> bool {
        self.permissions.contains(P::ALONE)
    }

    /// For what a use case needs beside its own permit.
    pub(crate) fn check<P: Permission>(&self) -> Result<()> {
        if self.has::<P>() {
            return Ok(());
        }
        let holders = Role::ALL.into_iter().filter(|role| role.permissions().contains(P::ALONE));
        Err(Problem::new(ProblemKind::PermissionDenied, format!("the caller lacks the permission {}", P::NAME))
            .with_hint(format!("Ask for the role {}", holders.map(Role::name).collect::<Vec<_>>().join(" or "))))
    }

    pub(crate) fn is_operator(&self) -> bool {
        self.has::<may::Operate>()
    }

    /// The admin of the operator's home tenant must not be able to lock the operator out.
    pub(crate) fn hidden_role(&self) -> Option<&'static str> {
        (!self.is_operator()).then_some(Role::Operator.name())
    }

    /// Nobody hands out more than they have, nor a role that would not count in its tenant.
    pub(crate) fn check_grant(&self, role: Role, tenant: &str) -> Result<()> {
        if self.permissions.within(tenant).contains(role.permissions()) {
            return Ok(());
        }
        Err(Problem::new(
            ProblemKind::PermissionDenied,
            format!("the caller cannot give the role {} here", role.name()),
        )
        .with_hint(format!(
            "Give no more than you have; only the operator gives operator and monitor, in the tenant {HOME_TENANT}"
        )))
    }
}

impl<P> Deref for Permit<P> {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.0
    }
}
