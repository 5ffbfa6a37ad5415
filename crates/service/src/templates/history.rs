//! A template's history on its way to another scope, tenant or installation.

use std::ops::RangeInclusive;

use crms_base::{Files, Problem, ProblemKind, Result};
use crms_render::{Revision, write_folder};
use crms_store::{Addition, Paging, Provenance, Scope, TemplateId};

use super::definition::{self, Definition};
use super::publishing::checked_note;
use super::scopes::{Visible, no_revision};
use crate::names::{check_holder, check_name};
use crate::{Caller, Permit, Service, may};

/// The most revisions that one export or import holds.
const MAX_HISTORY: u16 = 10_000;
/// Revisions share their files, so a small import can stand for far more bytes, all of which are compiled.
const MAX_EXPANDED_BYTES: u64 = 4 << 30;

/// Revisions of one template that follow each other.
#[derive(Debug)]
pub struct History {
    /// The number of the first one here.
    pub first: i64,
    /// The oldest first.
    pub revisions: Vec<(Provenance, Revision)>,
    /// The number of the one that is published, if it is among them.
    pub published: Option<i64>,
}

/// What an import did.
#[derive(Debug)]
pub struct Imported {
    /// How many revisions the template did not have yet.
    pub added: usize,
    /// The number of its newest revision now.
    pub latest: i64,
    /// The number of the one that renders use now.
    pub published: Option<i64>,
}

impl Service {
    /// Reads revisions, by default all, and hands them to `present`. It stops once they take more than `max_bytes`.
    pub async fn export<T: Send + 'static>(
        &self,
        caller: &Permit<may::ReadTemplates>,
        template: &str,
        scope: Option<Scope>,
        (from, to): (Option<i64>, Option<i64>),
        max_bytes: usize,
        present: impl FnOnce(History) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Visible { id, entry } = self.readable(caller, template, scope).await?;
        let numbers = from.unwrap_or(1)..=to.unwrap_or(entry.latest);
        let limit = count_of(&id, &numbers, entry.latest)?;
        let _turn = self.templates.reads.take(&caller.tenant, 1).await?;
        let entries = self.history(caller, &id, &Paging { after: Some(numbers.end() + 1), limit }).await?.items;

        let (mut revisions, mut files, mut stored, mut expanded) = (Vec::new(), Files::new(), 0, 0);
        for entry in entries.into_iter().rev() {
            let (definition, size) = self.definition(caller, &id, entry.number).await?;
            let hashes = definition.hashes().collect();
            stored += size + definition::fetch(&self.store, &id.namespace, hashes, &mut files).await?;
            let revision = definition.into_revision(&files)?;
            expanded += size_of(&revision);
            if stored > max_bytes || expanded > MAX_EXPANDED_BYTES {
                return Err(history_too_large());
            }
            revisions.push((entry.provenance, revision));
        }
        let published = entry.published.filter(|number| numbers.contains(number));
        let history = History { first: *numbers.start(), revisions, published };
        self.offload(caller, move || present(history)).await
    }

    /// Adds the revisions that a template lacks, all or none, under their own numbers. Those that it has must be the
    /// same. The history's published revision is published here if `publish` says so, or else if the template is new.
    pub async fn import(
        &self,
        caller: &Permit<may::WriteTemplates>,
        template: &str,
        scope: Scope,
        history: History,
        publish: Option<bool>,
        max_bytes: usize,
    ) -> Result<Imported> {
        check_name("template", template)?;
        caller.check_writes(scope)?;
        history.check(max_bytes)?;
        let id = caller.template(template, scope)?;
        let before = self.store.templates_named(&caller.namespaces(Some(scope)), template).await?.pop();
        let (base, published_before) = before.map_or((0, None), |entry| (entry.latest, entry.published));
        let History { first, revisions, published } = history;
        if first > base + 1 {
            let detail = format!("the file starts with revision {first}, but \"{template}\" lacks {}", base + 1);
            return Err(Problem::new(ProblemKind::RevisionConflict, detail).with_hint("Import the earlier ones first"));
        }
        let publishes = publish.unwrap_or(base == 0);
        let published = published.filter(|_| publishes);

        let mut addition =
            Addition { base: Some(base), revisions: Vec::new(), files: Files::new(), kind: "", publish: None };
        for ((provenance, revision), number) in revisions.into_iter().zip(first..) {
            if number <= base {
                self.check_same(caller, &id, number, revision).await?;
                continue;
            }
            let in_revision = |mut problem: Problem| {
                problem.detail = format!("revision {number}: {}", problem.detail);
                problem
            };
            let provenance = imported(provenance, caller, publishes).map_err(in_revision)?;
            addition.kind = revision.kind.name();
            let (revision, _) = self.compiled(caller, revision).await.map_err(in_revision)?;
            let (definition, files) = self.offload(caller, || Definition::stored(revision)).await?;
            addition.revisions.push((provenance, definition));
            addition.files.extend(files);
        }

        let added = addition.revisions.len();
        let latest = base + added as i64;
        if added > 0 {
            self.append(&id, Addition { publish: published.map(|number| latest - number), ..addition }).await?;
        } else if let Some(number) = published {
            self.publish(caller, template, Some(scope), number).await?;
        }
        Ok(Imported { added, latest, published: published.or(published_before) })
    }

    async fn check_same(&self, caller: &Caller, template: &TemplateId, number: i64, theirs: Revision) -> Result<()> {
        let is_same = move |ours| Ok(write_folder(&ours)? == write_folder(&theirs)?);
        if self.with_revision(caller, template, number, is_same).await? {
            return Ok(());
        }
        let detail = format!("revision {number} of \"{}\" is not the one in the file", template.name);
        Err(Problem::new(ProblemKind::RevisionConflict, detail)
            .with_hint("Import the file under another name, or add its content as a new revision"))
    }
}

impl History {
    fn check(&self, max_bytes: usize) -> Result<()> {
        let sizes = || self.revisions.iter().map(|(_, revision)| size_of(revision));
        if self.revisions.len() > MAX_HISTORY.into()
            || sizes().any(|size| size > max_bytes as u64)
            || sizes().sum::<u64>() > MAX_EXPANDED_BYTES
        {
            return Err(history_too_large());
        }
        let numbers = self.first..self.first.saturating_add(self.revisions.len() as i64);
        if self.first < 1 || numbers.is_empty() || self.published.is_some_and(|number| !numbers.contains(&number)) {
            let detail = "the file needs revisions that count from 1 or later, the published one among them";
            return Err(Problem::new(ProblemKind::RevisionInvalid, detail).with_hint("Export the template again"));
        }
        Ok(())
    }
}

fn count_of(template: &TemplateId, numbers: &RangeInclusive<i64>, latest: i64) -> Result<u16> {
    if let Some(&missing) = [numbers.start(), numbers.end()].into_iter().find(|end| !(1..=latest).contains(end)) {
        return Err(no_revision(template, missing));
    }
    if numbers.is_empty() {
        return Err(Problem::new(ProblemKind::RequestInvalid, "from is greater than to").with_hint("Exchange them"));
    }
    let count = u16::try_from(numbers.end() - numbers.start() + 1).ok();
    count.filter(|&count| count <= MAX_HISTORY).ok_or_else(history_too_large)
}

/// What was published elsewhere is a draft here unless the import publishes, so no roll back lands on it.
fn imported(provenance: Provenance, caller: &Caller, publishes: bool) -> Result<Provenance> {
    check_holder("revision's author", &provenance.author)?;
    Ok(Provenance {
        note: checked_note(provenance.note)?,
        published_at: provenance.published_at.filter(|_| publishes),
        imported_by: Some(caller.user.to_string()),
        ..provenance
    })
}

fn size_of(revision: &Revision) -> u64 {
    let texts = [&revision.source].into_iter().chain(&revision.schema).chain(&revision.sample);
    let files = revision.assets.values().chain(revision.sample_attachments.values());
    let sizes = texts.chain(revision.messages.values()).map(String::len).chain(files.map(|content| content.len()));
    sizes.map(|size| size as u64).sum()
}

/// The refusal of a history that no import would take.
pub fn history_too_large() -> Problem {
    Problem::new(ProblemKind::RequestTooLarge, "these revisions are too many or too large for one file")
        .with_hint("Export them in parts, such as ?from=1&to=100, and import the parts in order")
}
