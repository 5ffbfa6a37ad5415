//! Which template a name means to a caller, and which of its revisions a render uses.

use std::sync::Arc;

use crms_base::{Problem, ProblemKind, Result, abridged};
use crms_render::Mode;
use crms_store::{Namespace, Scope, TemplateEntry, TemplateId};

use crate::names::is_name;
use crate::{Caller, Service};

/// A caller's tenant and identity, and a template's name.
pub(super) type Sight = (Arc<str>, Option<Arc<str>>, Arc<str>);

/// A template that a caller sees.
#[derive(Clone, Debug)]
pub(super) struct Visible {
    pub id: TemplateId,
    pub entry: TemplateEntry,
}

impl Caller {
    fn namespace(&self, scope: Scope) -> Option<Namespace> {
        match scope {
            Scope::System => Some(Namespace::system()),
            Scope::Tenant => Some(Namespace::tenant(&self.tenant)),
            Scope::User => self.identity.as_ref().map(|identity| Namespace::user(&self.tenant, identity)),
        }
    }

    /// What the caller sees in one scope, or in all.
    pub(crate) fn namespaces(&self, only: Option<Scope>) -> Vec<Namespace> {
        let scopes = Scope::ALL.into_iter().filter(|&scope| only.is_none_or(|only| only == scope));
        scopes.filter_map(|scope| self.namespace(scope)).collect()
    }

    /// The template of this name and scope, which need not exist.
    pub(super) fn template(&self, name: &str, scope: Scope) -> Result<TemplateId> {
        let namespace = self.namespace(scope).filter(|_| is_name(name));
        Ok(TemplateId { namespace: namespace.ok_or_else(|| no_template(name, Some(scope)))?, name: name.into() })
    }

    pub(super) fn check_writes(&self, scope: Scope) -> Result<()> {
        if scope != Scope::System || self.is_operator() {
            return Ok(());
        }
        Err(Problem::new(ProblemKind::PermissionDenied, "only the operator changes templates of the scope system")
            .with_hint("Add a template of the same name in the scope tenant; once published, it is used instead"))
    }
}

impl Service {
    /// The caller's templates of one name, the narrowest first. There is at least one.
    pub(super) async fn visible(&self, caller: &Caller, name: &str, scope: Option<Scope>) -> Result<Vec<Visible>> {
        let entries =
            if is_name(name) { self.store.templates_named(&caller.namespaces(scope), name).await? } else { Vec::new() };
        if entries.is_empty() {
            return Err(no_template(name, scope));
        }
        entries.into_iter().map(|entry| Ok(Visible { id: caller.template(name, entry.scope)?, entry })).collect()
    }

    /// The template that a read means: without a scope, the narrowest.
    pub(super) async fn readable(&self, caller: &Caller, name: &str, scope: Option<Scope>) -> Result<Visible> {
        self.visible(caller, name, scope).await?.into_iter().next().ok_or_else(|| no_template(name, scope))
    }

    /// The template that a change means. Each scope counts its own revisions, so a guess between two could publish
    /// what nobody meant.
    pub(super) async fn writable(&self, caller: &Caller, name: &str, scope: Option<Scope>) -> Result<Visible> {
        let mut templates = self.visible(caller, name, scope).await?.into_iter();
        let narrowest = templates.next().ok_or_else(|| no_template(name, scope))?;
        let first = narrowest.id.scope();
        caller.check_writes(first)?;
        match templates.map(|other| other.id.scope()).find(|&other| caller.check_writes(other).is_ok()) {
            None => Ok(narrowest),
            Some(second) => Err(Problem::new(
                ProblemKind::RequestInvalid,
                format!("there is a template \"{name}\" in the scopes {first} and {second}"),
            )
            .with_hint(format!("Say which to change, with ?scope={first} or ?scope={second}"))),
        }
    }

    /// The template and the number of the revision that a render uses.
    pub(super) async fn choose(&self, caller: &Caller, name: &str, wish: Wish) -> Result<(TemplateId, i64)> {
        if !is_name(name) {
            return Err(no_template(name, wish.scope));
        }
        let key = (Arc::clone(&caller.tenant), caller.identity.clone(), Arc::from(name));
        let query = || async { self.visible(caller, name, None).await.map(Arc::from) };
        match wish.among(name, &self.templates.published.get(self.generation().await?, key, query).await?) {
            // What another node has just added works here at once.
            Err(_) => wish.among(name, &Box::pin(self.visible(caller, name, None)).await?),
            chosen => chosen,
        }
    }
}

/// What a render asks for, besides the name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub scope: Option<Scope>,
    pub number: Option<i64>,
    pub mode: Mode,
}

impl Wish {
    /// `templates` are in the order of [`Service::visible`].
    fn among(self, name: &str, templates: &[Visible]) -> Result<(TemplateId, i64)> {
        let is_final = self.mode == Mode::Final;
        let in_scope = templates.iter().filter(|template| self.scope.is_none_or(|scope| scope == template.id.scope()));
        if in_scope.clone().next().is_none() {
            return Err(no_template(name, self.scope));
        }
        let mut usable = in_scope.filter(|template| !is_final || template.id.scope() != Scope::User);
        let Visible { id, entry } = usable.clone().next().ok_or_else(|| {
            Problem::new(ProblemKind::RevisionNotFinal, format!("the template \"{name}\" has the scope user"))
                .with_hint("Publish it in the scope tenant, or render a PREVIEW")
        })?;
        let scope = id.scope();
        match self.number {
            // A draft changes nothing for others, so a template that has only drafts hides no wider one.
            None => usable.find_map(|Visible { id, entry }| Some((id.clone(), entry.published?))).ok_or_else(|| {
                let detail = format!("the template \"{name}\" has only drafts");
                if is_final {
                    Problem::new(ProblemKind::RevisionNotFinal, detail).with_hint("Publish a revision first")
                } else {
                    Problem::new(ProblemKind::TemplateNotFound, detail)
                        .with_hint(format!("Publish a revision, or name one: \"revision\": {}", entry.latest))
                }
            }),
            // A number never falls through: in a wider scope it is another template's.
            Some(number) if !(1..=entry.latest).contains(&number) => Err(no_revision(id, number)),
            Some(number) if is_final && entry.published != Some(number) => Err(Problem::new(
                ProblemKind::RevisionNotFinal,
                format!("revision {number} of \"{name}\" in the scope {scope} is not the published one"),
            )
            .with_hint("Publish it, or leave \"revision\" out to use the published one")),
            Some(number) => Ok((id.clone(), number)),
        }
    }
}

fn no_template(name: &str, scope: Option<Scope>) -> Problem {
    let place = scope.map(|scope| format!(" in the scope {scope}")).unwrap_or_default();
    Problem::new(ProblemKind::TemplateNotFound, format!("there is no template {}{place}", abridged(name)))
        .with_hint("Check the name, or add the template with POST /crms/templates/{name}/revisions")
}

pub(super) fn no_revision(template: &TemplateId, number: i64) -> Problem {
    let detail = format!("there is no revision {number} of \"{}\" in the scope {}", template.name, template.scope());
    Problem::new(ProblemKind::TemplateNotFound, detail).with_hint("Check the revision's number, or name another scope")
}
