//! Adding, reading and publishing revisions.

use std::time::SystemTime;

use crms_base::{Problem, ProblemKind, Result};
use crms_pool::PackedRevision;
use crms_render::Revision;
use crms_store::{Added, Addition, Page, Paging, Provenance, RevisionEntry, Scope, TemplateEntry, TemplateId};

use super::definition::Definition;
use super::scopes::{Visible, no_revision};
use crate::names::check_name;
use crate::{Caller, Permit, Service, may};

const MAX_NOTE_LENGTH: usize = 2000;

/// A revision to add.
#[derive(Debug, Default)]
pub struct NewRevision {
    /// The name of the template, which need not exist yet.
    pub template: String,
    /// Whose template it is.
    pub scope: Scope,
    /// The content.
    pub revision: Revision,
    /// What changed, and why.
    pub note: Option<String>,
    /// The newest revision that the author has seen; 0 for a new template. If there is another by now, it is refused.
    pub base: Option<i64>,
    /// Renders use it at once; else it is a draft.
    pub publish: bool,
}

impl Service {
    /// Compiles a revision in the pool and stores it only if it is valid. Gives its number.
    pub async fn add_revision(&self, caller: &Permit<may::WriteTemplates>, mut new: NewRevision) -> Result<i64> {
        check_name("template", &new.template)?;
        caller.check_writes(new.scope)?;
        new.note = checked_note(new.note)?;
        let (revision, packed) = self.compiled(caller, self.import_word(caller, new.revision).await?).await?;
        let (template, is_published) = (caller.template(&new.template, new.scope)?, new.publish);
        let number = self.store_revision(caller, NewRevision { revision: revision.clone(), ..new }).await?;
        if is_published {
            self.keep_ready(caller, template, number, revision, packed).await;
        }
        Ok(number)
    }

    /// Makes a revision the one that renders use: at once on this node, within a second on others.
    pub async fn publish(
        &self,
        caller: &Permit<may::WriteTemplates>,
        template: &str,
        scope: Option<Scope>,
        number: i64,
    ) -> Result<Scope> {
        let Visible { id, .. } = self.writable(caller, template, scope).await?;
        if !self.store.publish(&id, number).await? {
            return Err(no_revision(&id, number));
        }
        self.generation.forget();
        Ok(id.scope())
    }

    /// Publishes the newest older revision that has ever been published, so never a draft, and gives its number.
    /// With `from`, only while that is the published one, so that a repeated request does not go back twice.
    pub async fn roll_back(
        &self,
        caller: &Permit<may::WriteTemplates>,
        template: &str,
        scope: Option<Scope>,
        from: Option<i64>,
    ) -> Result<(Scope, i64)> {
        let Visible { id, entry } = self.writable(caller, template, scope).await?;
        let from = from.or(entry.published).unwrap_or_default();
        let Some(number) = self.store.roll_back(&id, from).await? else {
            let detail = match self.readable(caller, template, Some(id.scope())).await?.entry.published {
                None => format!("\"{template}\" has no published revision"),
                Some(published) if published != from => format!("the published revision is {published}, not {from}"),
                Some(_) => format!("no revision before {from} has ever been published"),
            };
            return Err(Problem::new(ProblemKind::RevisionConflict, detail)
                .with_hint("Look at the template's revisions, and publish the one that you want"));
        };
        self.generation.forget();
        Ok((id.scope(), number))
    }

    /// Leaves a template without a published revision, so that a wider one of its name is used again.
    pub async fn withdraw(
        &self,
        caller: &Permit<may::WriteTemplates>,
        template: &str,
        scope: Option<Scope>,
    ) -> Result<()> {
        self.store.withdraw(&self.writable(caller, template, scope).await?.id).await?;
        self.generation.forget();
        Ok(())
    }

    /// Lists the templates that the caller sees, in one scope or in all.
    pub async fn templates(
        &self,
        caller: &Permit<may::ReadTemplates>,
        scope: Option<Scope>,
        paging: &Paging<String>,
    ) -> Result<Page<TemplateEntry>> {
        self.store.templates(&caller.namespaces(scope), paging).await
    }

    /// One template; without a scope, the narrowest of its name.
    pub async fn template(
        &self,
        caller: &Permit<may::ReadTemplates>,
        template: &str,
        scope: Option<Scope>,
    ) -> Result<TemplateEntry> {
        Ok(self.readable(caller, template, scope).await?.entry)
    }

    /// Lists a template's revisions.
    pub async fn revisions(
        &self,
        caller: &Permit<may::ReadTemplates>,
        template: &str,
        scope: Option<Scope>,
        paging: &Paging<i64>,
    ) -> Result<Page<RevisionEntry>> {
        self.history(caller, &self.readable(caller, template, scope).await?.id, paging).await
    }

    /// Reads a revision and hands it to `present`, which may take its time and counts as part of the read.
    pub async fn read_revision<T: Send + 'static>(
        &self,
        caller: &Permit<may::ReadTemplates>,
        template: &str,
        scope: Option<Scope>,
        number: i64,
        present: impl FnOnce(Revision) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.with_revision(caller, &self.readable(caller, template, scope).await?.id, number, present).await
    }

    pub(super) async fn history(
        &self,
        caller: &Caller,
        template: &TemplateId,
        paging: &Paging<i64>,
    ) -> Result<Page<RevisionEntry>> {
        let mut page = self.store.revisions(template, paging).await?;
        // The operator's people and keys belong to a tenant too, of which others see nothing.
        if template.scope() == Scope::System && !caller.is_operator() {
            let anyone = Caller::operator().user;
            for RevisionEntry { provenance, .. } in &mut page.items {
                (provenance.author, provenance.imported_by) = (anyone.to_string(), None);
            }
        }
        Ok(page)
    }

    /// Gives a revision back, also as it was packed, if the pool finds it valid.
    pub(super) async fn compiled(&self, caller: &Caller, revision: Revision) -> Result<(Revision, PackedRevision)> {
        let (packed, revision) = self.offload(caller, move || Ok((PackedRevision::new(&revision)?, revision))).await?;
        self.pool.compile(&caller.tenant, &packed).await.map(|()| (revision, packed))
    }

    pub(crate) async fn store_revision(&self, caller: &Caller, new: NewRevision) -> Result<i64> {
        let NewRevision { template, scope, revision, note, base, publish } = new;
        let kind = revision.kind.name();
        let (definition, files) = self.offload(caller, || Definition::stored(revision)).await?;
        let (author, created_at) = (caller.user.to_string(), SystemTime::now());
        let revisions =
            vec![(Provenance { author, note, created_at, published_at: None, imported_by: None }, definition)];
        let addition = Addition { base, revisions, files, kind, publish: publish.then_some(0) };
        self.append(&caller.template(&template, scope)?, addition).await
    }

    /// Gives the number of the newest revision.
    pub(super) async fn append(&self, template: &TemplateId, addition: Addition) -> Result<i64> {
        let (name, base) = (&template.name, addition.base.unwrap_or_default());
        let detail = match self.store.add_revisions(template, addition).await? {
            Added::UpTo(latest) => {
                self.generation.forget();
                return Ok(latest);
            }
            Added::Overtaken(0) => format!("\"{name}\" has no revision {base} in the scope {}", template.scope()),
            Added::Overtaken(latest) if base == 0 => format!("\"{name}\" exists already, with revision {latest}"),
            Added::Overtaken(latest) => format!("the newest revision of \"{name}\" is {latest}, not {base}"),
        };
        Err(Problem::new(ProblemKind::RevisionConflict, detail)
            .with_hint("Compare your work with the newest revision, then send it with that number as the base"))
    }
}

/// An empty note is none.
pub(super) fn checked_note(note: Option<String>) -> Result<Option<String>> {
    let Some(note) = note.as_deref().map(str::trim).filter(|note| !note.is_empty()) else { return Ok(None) };
    if note.chars().count() > MAX_NOTE_LENGTH || note.contains(|c: char| c.is_control() && !c.is_ascii_whitespace()) {
        return Err(Problem::new(ProblemKind::RevisionInvalid, "the note is too long or has a control character")
            .with_hint(format!("Write plain text of up to {MAX_NOTE_LENGTH} characters")));
    }
    Ok(Some(note.to_owned()))
}
