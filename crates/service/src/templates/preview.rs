//! Previews for authors, of revisions that need not be stored.

use std::sync::Arc;

use crms_base::{Files, Problem, ProblemKind, Result};
use crms_pool::PackedRevision;
use crms_render::{Admission, Format, Preview, Revision, Submission};

use crate::memory::{Immutables, Weighed};
use crate::{Caller, Permit, Service, may, random_token};

/// How a revision's sample is to be shown.
#[derive(Debug, Default)]
pub struct View {
    /// Else the kind's first.
    pub format: Option<String>,
    /// Else the revision's.
    pub language: Option<String>,
}

/// A preview in its format, or the fault in the revision that keeps it from being run at all.
pub type Previewed = Result<(Format, Preview)>;

/// The files of the drafts that are being edited, by tenant and a random name, so that a keystroke need not bring them
/// again. They are only a memory of uploads: a node that has lost them, or never had them, says so.
pub(super) type DraftFiles = Immutables<(Arc<str>, String), [Files; 2]>;

impl Weighed for [Files; 2] {
    fn weight(&self) -> usize {
        self.iter()
            .flatten()
            .map(|(name, content)| size_of::<(String, bytes::Bytes)>() + name.len() + content.len())
            .sum()
    }
}

impl Service {
    /// Renders a revision's sample with the caller's profile. A fault of the revision is part of the answer and no
    /// refusal, or every half-typed tag would become an exception record.
    pub async fn preview(
        &self,
        caller: &Permit<may::ReadTemplates>,
        revision: Revision,
        view: View,
    ) -> Result<Previewed> {
        caller.check::<may::Render>()?;
        let is_fault = |problem: &Problem| problem.kind.status() == 422;
        match self.run_preview(caller, revision, view).await {
            Err(problem) | Ok((_, Preview { document: Err(problem), .. })) if !is_fault(&problem) => Err(problem),
            previewed => Ok(previewed),
        }
    }

    /// Remembers a draft's assets and attachments for a while, and gives the name for [`Self::recall_files`].
    pub async fn remember_files(
        &self,
        caller: &Permit<may::WriteTemplates>,
        draft: &Revision,
    ) -> Result<Option<String>> {
        let files = [draft.assets.clone(), draft.sample_attachments.clone()];
        if files.iter().all(Files::is_empty) {
            return Ok(None);
        }
        let key = (Arc::clone(&caller.tenant), random_token()?);
        self.templates.draft_files.get(&key, async || Ok(files)).await?;
        Ok(Some(key.1))
    }

    /// Gives a draft the files of this name, if this node has them.
    pub async fn recall_files(
        &self,
        caller: &Permit<may::WriteTemplates>,
        name: &str,
        draft: Revision,
    ) -> Option<Revision> {
        let lost = async || Err(Problem::new(ProblemKind::NotFound, "the files are not here"));
        let files = self.templates.draft_files.get(&(Arc::clone(&caller.tenant), name.to_owned()), lost).await.ok()?;
        let [assets, sample_attachments] = Arc::unwrap_or_clone(files);
        Some(Revision { assets, sample_attachments, ..draft })
    }

    /// Turns a revision's Word file, if it has one, into its source and assets, and stores nothing.
    pub async fn import_word(&self, caller: &Permit<may::WriteTemplates>, revision: Revision) -> Result<Revision> {
        if revision.docx.is_none() {
            return Ok(revision);
        }
        let packed = self.offload(caller, move || PackedRevision::new(&revision)).await?;
        self.pool.import(&caller.tenant, &packed).await
    }

    async fn run_preview(&self, caller: &Caller, revision: Revision, View { format, language }: View) -> Previewed {
        let limits = self.request_limits;
        let admit = move || {
            let submission = Submission {
                format,
                language,
                payload: revision.sample.clone().unwrap_or_else(|| "{}".to_owned()),
                attachments: revision.sample_attachments.clone().into_iter().collect(),
                allow_clipped: true,
                ..Submission::default()
            };
            Ok((Admission::new(&revision)?.admit(submission, &limits)?, PackedRevision::new(&revision)?))
        };
        let (request, packed) = self.offload(caller, admit).await?;
        let (format, profile) = (request.format, self.current_profile(&caller.tenant).await?.profile.clone());
        Ok((format, self.pool.preview(&caller.tenant, &packed, request, profile).await?))
    }
}
