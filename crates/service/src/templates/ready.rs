//! From a template's name to a revision that is ready for the pool.

use std::sync::Arc;

use crms_base::{Files, Result};
use crms_pool::PackedRevision;
use crms_render::{Admission, Mode, Revision, Settings};
use crms_store::{Scope, TemplateId};

use super::definition::{self, Definition};
use super::scopes::{Wish, no_revision};
use crate::admission::Wariness;
use crate::memory::Weighed;
use crate::{Caller, Service};

/// What renders need of a revision.
pub(crate) struct Ready {
    pub scope: Scope,
    pub template: Arc<str>,
    pub number: i64,
    pub settings: Settings,
    pub admission: Admission,
    pub packed: PackedRevision,
    pub sample: Option<String>,
    pub sample_attachments: Files,
    /// Only for a revision with a schema.
    pub wariness: Option<Wariness>,
}

impl Ready {
    fn new(template: &TemplateId, number: i64, revision: Revision, packed: PackedRevision) -> Result<Self> {
        let (scope, template, admission) = (template.scope(), Arc::clone(&template.name), Admission::new(&revision)?);
        let wariness = revision.schema.is_some().then(Wariness::default);
        let Revision { settings, sample, sample_attachments, .. } = revision;
        Ok(Self { scope, template, number, settings, admission, packed, sample, sample_attachments, wariness })
    }
}

impl Weighed for Ready {
    fn weight(&self) -> usize {
        self.packed.size()
            + self.admission.size()
            + self.sample.as_ref().map_or(0, String::len)
            + self.sample_attachments.values().map(|content| content.len()).sum::<usize>()
    }
}

impl Service {
    /// The revision that a render uses: the one that it names, else the published one of the narrowest scope that
    /// has one. `FINAL` passes over the scope `user`, and takes only a revision that is published now.
    pub(crate) async fn resolve(
        &self,
        caller: &Caller,
        template: &str,
        scope: Option<Scope>,
        number: Option<i64>,
        mode: Mode,
    ) -> Result<Arc<Ready>> {
        let (template, number) = self.choose(caller, template, Wish { scope, number, mode }).await?;
        self.ready(caller, template, number).await
    }

    /// A revision that [`Self::resolve`] gave earlier, whatever has been published since. The scope `user` needs the
    /// caller's `identity`.
    pub(crate) async fn pinned(
        &self,
        caller: &Caller,
        template: &str,
        scope: Scope,
        number: i64,
    ) -> Result<Arc<Ready>> {
        self.ready(caller, caller.template(template, scope)?, number).await
    }

    async fn ready(&self, caller: &Caller, template: TemplateId, number: i64) -> Result<Arc<Ready>> {
        let key = (template, number);
        let load = || {
            let template = key.0.clone();
            self.with_revision(caller, &key.0, number, move |revision| {
                let packed = PackedRevision::new(&revision)?;
                Ready::new(&template, number, revision, packed)
            })
        };
        self.templates.revisions.get(&key, load).await
    }

    /// Spares a new revision's first render reading, packing and hashing it again. What fails here is left to that.
    pub(super) async fn keep_ready(
        &self,
        caller: &Caller,
        template: TemplateId,
        number: i64,
        revision: Revision,
        packed: PackedRevision,
    ) {
        let key = (template.clone(), number);
        let prepare = || self.offload(caller, move || Ready::new(&template, number, revision, packed));
        drop(self.templates.revisions.get(&key, prepare).await);
    }

    /// Reads a revision from the database and works on it, off the async threads.
    pub(super) async fn with_revision<T: Send + 'static>(
        &self,
        caller: &Caller,
        template: &TemplateId,
        number: i64,
        work: impl FnOnce(Revision) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _turn = self.templates.reads.take(&caller.tenant, 1).await?;
        let revision = self.revision(caller, template, number, &mut Files::new()).await?;
        self.offload(caller, move || work(revision)).await
    }

    /// Reads a revision, but not the files that `known` has by their hashes. Take a turn of `reads` first.
    pub(super) async fn revision(
        &self,
        caller: &Caller,
        template: &TemplateId,
        number: i64,
        known: &mut Files,
    ) -> Result<Revision> {
        let (definition, _) = self.definition(caller, template, number).await?;
        definition::fetch(&self.store, &template.namespace, definition.hashes().collect(), known).await?;
        definition.into_revision(known)
    }

    /// A revision without the contents of its files, and its stored size.
    pub(super) async fn definition(
        &self,
        caller: &Caller,
        template: &TemplateId,
        number: i64,
    ) -> Result<(Definition, usize)> {
        let stored = self.store.definition(template, number).await?.ok_or_else(|| no_revision(template, number))?;
        let size = stored.len();
        Ok((self.crunch(caller, size, move || definition::decode(&stored)).await?, size))
    }
}
