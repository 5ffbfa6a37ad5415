//! What the pool can be asked to do, and the code that does it on either kind of runner.

use std::collections::VecDeque;

use bytes::Bytes;
use crms_base::{Budget, Problem, Result};
use crms_records::{Fields, Options};
use crms_render::{ContentHash, Preview, Rendered, Report, Request, Revision, Template};
use crms_seal::{Evidence, Verdict};
use serde::{Deserialize, Serialize};

use crate::profile::{PackedProfile, Profiles};
use crate::{meter, records};

/// Layout, style and the template language recurse, each within its own limit of depth.
pub(crate) const STACK_SIZE: usize = 64 << 20;

/// What a worker may keep between jobs.
pub(crate) const MAX_KEPT_BYTES: usize = 128 << 20;
const MAX_KEPT_TEMPLATES: usize = 1000;

/// A revision made ready for the pool: hashed, and encoded as workers read it.
#[derive(Clone, Debug)]
pub struct PackedRevision {
    pub(crate) hash: ContentHash,
    pub(crate) bytes: Bytes,
}

impl PackedRevision {
    /// For a task that needs no template.
    pub(crate) fn none() -> Self {
        Self { hash: ContentHash([0; 32]), bytes: Bytes::new() }
    }

    /// Reads the whole revision, so keep the result.
    pub fn new(revision: &Revision) -> Result<Self> {
        let bytes = postcard::to_stdvec(revision).map_err(Problem::render_failed)?;
        Ok(Self { hash: revision.content_hash(), bytes: bytes.into_boxed_slice().into() })
    }

    /// The hash by which workers know it.
    pub fn hash(&self) -> ContentHash {
        self.hash
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

/// What to do, mostly with a revision.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    Compile,
    Import,
    Render(Request, PackedProfile),
    Check(Option<Request>, PackedProfile),
    Preview(Request, PackedProfile),
    Merge { letters: Vec<Bytes>, duplex: bool },
    Verify(Evidence),
    Fields,
    Records { file: Bytes, options: Box<Options> },
}

/// What a worker asks for only if it does not have it yet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Need {
    Revision,
    Profile,
}

/// The answers to a job's [`Need`]s.
pub(crate) struct Supplies {
    revision: Bytes,
    profile: Bytes,
}

impl Supplies {
    pub fn new(revision: &PackedRevision, task: &Task) -> Self {
        let profile = task.profile().map(|profile| profile.bytes.clone()).unwrap_or_default();
        Self { revision: revision.bytes.clone(), profile }
    }

    pub fn get(&self, need: Need) -> Bytes {
        match need {
            Need::Revision => self.revision.clone(),
            Need::Profile => self.profile.clone(),
        }
    }
}

/// What a task gave.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Outcome {
    Compiled,
    /// The packed revision, with a source in place of its Word file.
    Imported(Bytes),
    Rendered(Rendered),
    Checked(Report),
    Previewed(Preview),
    Merged(Bytes),
    Verified(Box<Verdict>),
    Fields(Fields),
    /// A packed [`RecordList`](crate::RecordList).
    Records(Bytes),
}

impl Task {
    fn profile(&self) -> Option<&PackedProfile> {
        match self {
            Self::Render(_, profile) | Self::Check(_, profile) | Self::Preview(_, profile) => Some(profile),
            _ => None,
        }
    }

    pub fn request_mut(&mut self) -> Option<&mut Request> {
        match self {
            Self::Render(request, _) | Self::Preview(request, _) => Some(request),
            Self::Check(sample, _) => sample.as_mut(),
            _ => None,
        }
    }

    /// The files that come with it, each of which travels as a part by itself.
    pub fn files_mut(&mut self) -> Vec<&mut Bytes> {
        match self {
            Self::Merge { letters, .. } => letters.iter_mut().collect(),
            Self::Records { file, .. } => vec![file],
            Self::Verify(Evidence { file, signature, .. }) => [file].into_iter().chain(signature).collect(),
            _ => self.request_mut().into_iter().flat_map(|request| request.attachments.values_mut()).collect(),
        }
    }
}

impl Outcome {
    /// What may be as large as the limit of output, and so travels as a part by itself.
    pub fn bulk_mut(&mut self) -> Option<&mut Bytes> {
        match self {
            Self::Rendered(Rendered { bytes, .. }) | Self::Imported(bytes) | Self::Merged(bytes) => Some(bytes),
            Self::Records(packed) => Some(packed),
            Self::Previewed(preview) => preview.document.as_mut().ok(),
            _ => None,
        }
    }
}

/// Runs tasks, and keeps the templates that it has compiled for them.
#[derive(Default)]
pub(crate) struct Executor {
    /// The most recently used first.
    templates: VecDeque<Kept>,
    packed_bytes: usize,
    profiles: Profiles,
}

struct Kept {
    hash: ContentHash,
    packed_size: usize,
    template: Template,
}

impl Executor {
    /// Runs a task. `fetch` is called only for what is not here yet.
    pub fn run(
        &mut self,
        hash: ContentHash,
        task: Task,
        budget: &Budget,
        mut fetch: impl FnMut(Need) -> Result<Bytes>,
    ) -> Result<Outcome> {
        let profile = task.profile().map(|packed| self.profiles.get(packed, || fetch(Need::Profile)));
        let profile = profile.transpose()?.unwrap_or_default();
        let mut packed = || fetch(Need::Revision);
        Ok(match task {
            Task::Compile => self.template(hash, packed, budget).map(|_| Outcome::Compiled)?,
            Task::Render(request, _) => {
                Outcome::Rendered(self.template(hash, packed, budget)?.render(&request, &profile, budget)?)
            }
            Task::Check(sample, _) => {
                Outcome::Checked(self.template(hash, packed, budget)?.check(sample.as_ref(), &profile, budget)?)
            }
            // The next keystroke makes another draft, so keeping this one would only push out a template in use.
            Task::Preview(request, _) => {
                let revision = unpack(packed()?)?;
                let (source, template) = (revision.source.clone(), Template::compile(revision, budget)?);
                Outcome::Previewed(template.preview(&request, &profile, &source, budget))
            }
            Task::Import => {
                let imported = PackedRevision::new(&unpack(packed()?)?.import(budget)?)?;
                budget.check_output(imported.size()).map(|()| Outcome::Imported(imported.bytes))?
            }
            Task::Merge { letters, duplex } => Outcome::Merged(crms_render::merge(letters, duplex, budget)?.into()),
            Task::Verify(evidence) => Outcome::Verified(crms_seal::verify(&evidence, budget)?.into()),
            Task::Fields => Outcome::Fields(records::fields(&packed()?, budget)?),
            Task::Records { file, options } => {
                Outcome::Records(records::read(&file, &records::fields(&packed()?, budget)?, &options, budget)?)
            }
        })
    }

    /// A kept template, or else a new one. Either is now the most recently used.
    fn template(
        &mut self,
        hash: ContentHash,
        fetch: impl FnOnce() -> Result<Bytes>,
        budget: &Budget,
    ) -> Result<&Template> {
        let known = self.templates.iter().position(|kept| kept.hash == hash);
        let kept = match known.and_then(|index| self.templates.remove(index)) {
            Some(kept) => kept,
            None => {
                let packed = fetch()?;
                let packed_size = packed.len();
                let template = Template::compile(unpack(packed)?, budget)?;
                self.packed_bytes += packed_size;
                Kept { hash, packed_size, template }
            }
        };
        Ok(&self.templates.push_front_mut(kept).template)
    }

    /// Drops the least recently used templates or profiles, whichever take more, until the rest fit. Call it between
    /// jobs.
    ///
    /// The allocator's count includes all that templates have gathered since they were compiled. In a program with
    /// another allocator there is no count, and the size of the revisions stands in for it.
    pub fn trim(&mut self) {
        loop {
            let is_full = (self.packed_bytes + self.profiles.packed_bytes()).max(meter::live()) > MAX_KEPT_BYTES;
            if is_full && self.profiles.packed_bytes() > self.packed_bytes {
                self.profiles.drop_oldest();
            } else if (is_full || self.templates.len() > MAX_KEPT_TEMPLATES)
                && let Some(dropped) = self.templates.pop_back()
            {
                self.packed_bytes -= dropped.packed_size;
            } else {
                return;
            }
        }
    }
}

/// It takes the bytes, so that they are freed before the revision is compiled.
fn unpack(packed: Bytes) -> Result<Revision> {
    postcard::from_bytes(&packed).map_err(Problem::render_failed)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the executor had to ask for the revision.
    fn fetches(executor: &mut Executor, number: usize) -> bool {
        let packed = PackedRevision::new(&Revision::new(number.to_string())).unwrap();
        let mut fetched = false;
        let fetch = |_| {
            fetched = true;
            Ok(packed.bytes.clone())
        };
        executor.run(packed.hash, Task::Compile, &Budget::default(), fetch).unwrap();
        executor.trim();
        fetched
    }

    #[test]
    fn a_revision_is_fetched_again_only_after_it_was_the_least_recently_used() {
        let mut executor = Executor::default();
        assert!((0..MAX_KEPT_TEMPLATES).all(|number| fetches(&mut executor, number)));
        assert!(!fetches(&mut executor, 0));
        assert!(fetches(&mut executor, MAX_KEPT_TEMPLATES));
        assert!(!fetches(&mut executor, 0));
        assert!(fetches(&mut executor, 1));
    }

    #[test]
    fn large_profiles_make_room_among_themselves() {
        let mut executor = Executor::default();
        assert!(fetches(&mut executor, 0));
        for number in 0..3 {
            let profile = crms_render::Profile { data: Some(number.to_string()), ..Default::default() };
            let packed = PackedProfile::new(&profile).unwrap();
            // The decoder passes over what follows a profile, and pages that nobody touches cost nothing.
            let mut padded = vec![0; MAX_KEPT_BYTES / 3 + 1];
            padded[..packed.size()].copy_from_slice(&packed.bytes);
            executor.profiles.get(&packed, || Ok(padded.into())).unwrap();
            executor.trim();
        }
        assert_eq!(executor.profiles.packed_bytes(), 2 * (MAX_KEPT_BYTES / 3 + 1));
        assert!(!fetches(&mut executor, 0));
    }
}
