//! Whose a template is.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crms_base::{Problem, ProblemKind, Result, abridged};

/// Who sees a template. A greater scope is a narrower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    /// Every tenant.
    System,
    /// One tenant.
    #[default]
    Tenant,
    /// One person or key.
    User,
}

impl Scope {
    /// From the widest to the narrowest.
    pub const ALL: [Self; 3] = [Self::System, Self::Tenant, Self::User];

    /// The name that callers write and the database holds.
    pub const fn name(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::Tenant => "tenant",
            Self::User => "user",
        }
    }
}

impl FromStr for Scope {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|scope| scope.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Problem::new(ProblemKind::RequestInvalid, format!("there is no scope {}", abridged(name)))
                .with_hint("Use system, tenant or user")
        })
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// One owner's templates and files. No tenant's name has a slash, so no two owners share a namespace.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Namespace {
    scope: Scope,
    key: Arc<str>,
}

impl Namespace {
    /// The operator's.
    pub fn system() -> Self {
        Self { scope: Scope::System, key: "system".into() }
    }

    /// A tenant's.
    pub fn tenant(tenant: &str) -> Self {
        Self { scope: Scope::Tenant, key: format!("tenant/{tenant}").into() }
    }

    /// That of a person or key within a tenant.
    pub fn user(tenant: &str, identity: &str) -> Self {
        Self { scope: Scope::User, key: format!("user/{tenant}/{identity}").into() }
    }

    /// The scope of its templates.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    pub(crate) fn key(&self) -> &str {
        &self.key
    }
}

/// One template of the installation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId {
    /// Whose it is.
    pub namespace: Namespace,
    /// Unique within the namespace.
    pub name: Arc<str>,
}

impl TemplateId {
    /// Who sees it.
    pub fn scope(&self) -> Scope {
        self.namespace.scope
    }
}
