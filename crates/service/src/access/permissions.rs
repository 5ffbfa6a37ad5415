//! The permissions, and the roles that are sets of them.

use std::str::FromStr;

use crms_base::{Problem, ProblemKind, Result, abridged};

use super::HOME_TENANT;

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

    pub(super) fn of(roles: &[Role]) -> Self {
        Self::those(|_, holders| roles.iter().any(|role| holders.contains(role)))
    }

    fn those(is_in: impl Fn(&str, &[Role]) -> bool) -> Self {
        Self(PERMISSIONS.iter().filter(|(name, _, roles)| is_in(name, roles)).map(|(_, alone, _)| alone.0).sum())
    }

    pub(super) fn within(self, tenant: &str) -> Self {
        if tenant == HOME_TENANT { self } else { self.of_one_tenant() }
    }

    pub(super) fn of_one_tenant(self) -> Self {
        Self(self.0 & !ACROSS_TENANTS.0)
    }

    pub(super) fn contains(self, others: Self) -> bool {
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
        Permissions::of(&[self])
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
