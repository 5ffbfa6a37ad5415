//! Who is asking, and what they may do.

use std::marker::PhantomData;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use crms_base::{Problem, ProblemKind, Result, abridged};

/// The tenant in which the operator is at home.
pub(crate) const HOME_TENANT: &str = "default";

/// Something that a role may do. The types that have it are in [`may`].
pub trait Permission {
    /// The name that `GET /crms/session` shows.
    const NAME: &'static str;
    /// The set of this one alone.
    const ALONE: Permissions;
}

macro_rules! permissions {
    ($($(#[$doc:meta])* $type:ident = $name:literal for [$($role:ident),*],)*) => {
        /// The permissions.
        pub mod may {
            enum Bit {
                $($type,)*
            }

            $(
                $(#[$doc])*
                #[derive(Debug)]
                pub struct $type;

                impl super::Permission for $type {
                    const NAME: &'static str = $name;
                    const ALONE: super::Permissions = super::Permissions(1 << Bit::$type as u32);
                }
            )*
        }

        const PERMISSIONS: &[(&str, Permissions, &[Role])] = &[$(($name, may::$type::ALONE, &[$(Role::$role),*]),)*];
    };
}

permissions! {
    /// Read one's own session and the server's capabilities.
    Introspect = "introspect" for [Monitor, Renderer, Author, Admin, Operator],
    /// Render previews.
    Render = "render" for [Renderer, Author, Admin, Operator],
    /// Make FINAL documents.
    RenderFinal = "render-final" for [Renderer, Admin, Operator],
    /// Search the archive of one's own tenant, and read its documents.
    ReadDocuments = "read-documents" for [Renderer, Admin, Operator],
    /// Read and erase kept payloads, set legal holds, delete documents past retention, and steer others' batches.
    ManageDocuments = "manage-documents" for [Admin, Operator],
    /// List templates and read their revisions.
    ReadTemplates = "read-templates" for [Author, Admin, Operator],
    /// Add and publish revisions.
    WriteTemplates = "write-templates" for [Author, Admin, Operator],
    /// Change the profile and the settings of one's own tenant.
    ManageTenant = "manage-tenant" for [Admin, Operator],
    /// List, rotate and import the seal keys of one's own tenant.
    ManageSeals = "manage-seals" for [Admin, Operator],
    /// Issue, list and revoke the keys of one's own tenant.
    ManageKeys = "manage-keys" for [Admin, Operator],
    /// Add, list, change and remove the users of one's own tenant.
    ManageUsers = "manage-users" for [Admin, Operator],
    /// List the activities of one's own tenant.
    ReadActivities = "read-activities" for [Admin, Operator],
    /// List the exception records of one's own tenant, and mark them.
    ManageExceptions = "manage-exceptions" for [Admin, Operator],
    /// Read the node's metrics.
    ReadMetrics = "read-metrics" for [Monitor, Operator],
    /// Add and list tenants, manage all of them, read stack traces and see the load.
    Operate = "operate" for [Operator],
}

/// These concern the whole installation, so they count only in the operator's tenant.
const ACROSS_TENANTS: Permissions = Permissions(may::ReadMetrics::ALONE.0 | may::Operate::ALONE.0);

/// A set of permissions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Permissions(u32);

impl Permissions {
    /// Names that are not known are passed over: a host application has permissions of its own.
    pub(crate) fn named(names: &[String]) -> Self {
        Self::those(|name, _| names.iter().any(|given| given == name))
    }

    fn those(is_in: impl Fn(&str, &[Role]) -> bool) -> Self {
        Self(PERMISSIONS.iter().filter(|(name, _, roles)| is_in(name, roles)).map(|(_, alone, _)| alone.0).sum())
    }

    fn within(self, tenant: &str) -> Self {
        if tenant == HOME_TENANT { self } else { Self(self.0 & !ACROSS_TENANTS.0) }
    }

    fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    /// The names of its members.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        PERMISSIONS.iter().filter(move |(_, alone, _)| self.contains(*alone)).map(|(name, ..)| *name)
    }
}

/// A named set of permissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A program that collects metrics.
    Monitor,
    /// A program that asks for documents.
    Renderer,
    /// Writes templates.
    Author,
    /// Runs one tenant.
    Admin,
    /// Runs the installation.
    Operator,
}

impl Role {
    /// From the least to the greatest.
    pub const ALL: [Self; 5] = [Self::Monitor, Self::Renderer, Self::Author, Self::Admin, Self::Operator];

    /// The name that callers write and the database holds.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Monitor => "monitor",
            Self::Renderer => "renderer",
            Self::Author => "author",
            Self::Admin => "admin",
            Self::Operator => "operator",
        }
    }

    /// What it may do.
    pub fn permissions(self) -> Permissions {
        Permissions::those(|_, roles| roles.contains(&self))
    }
}

impl FromStr for Role {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Problem::new(ProblemKind::RequestInvalid, format!("there is no role {}", abridged(name)))
                .with_hint("Use renderer, author or admin")
        })
    }
}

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
        let permissions = Permissions::those(|_, holders| roles.iter().any(|role| holders.contains(role)));
        Self { role: roles.iter().copied().max(), ..Self::new(tenant, user, permissions) }
    }

    /// The operator whose token is a setting, and who also stands for the server itself.
    pub(crate) fn operator() -> Self {
        Self { identity: Some("operator".into()), ..Self::with_roles(HOME_TENANT, "operator", &[Role::Operator]) }
    }

    /// The same holder at work for another tenant, where nobody is more than its admin.
    pub(crate) fn moved_to(self, tenant: Arc<str>) -> Self {
        let permissions = Permissions(self.permissions.0 & !ACROSS_TENANTS.0);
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
