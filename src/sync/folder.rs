//! A template folder on disk. A server chooses the names of its files, so none is written unchecked.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use bytes::Bytes;
use crms_base::{Files, Problem, ProblemKind, abridged};
use crms_pool::PackedRevision;
use crms_render::{Revision, is_part_of_revision, read_folder, usual_path};

use crate::local::Local;
use crate::settings::Settings;
use crate::source::{gather, is_clutter};
use crate::terminal::Failure;

const SOURCE: &str = "template.ftl";
const WORD_SOURCE: &str = "template.docx";

/// The new content of files, by their usual paths; `None` removes one.
pub type Changes = BTreeMap<String, Option<Bytes>>;

/// It need not exist yet.
pub struct Folder(PathBuf);

impl Folder {
    pub fn at(path: PathBuf) -> Result<Self, Failure> {
        if path.exists() && !path.is_dir() {
            return Err(Failure::Usage(format!("{} is not a folder", path.display())));
        }
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// What the server would store: a Word file is imported.
    pub fn revision(&self) -> Result<Revision, Failure> {
        let revision = read_folder(gather(&self.0, is_part_of_revision)?)?;
        if revision.docx.is_none() {
            return Ok(revision);
        }
        let (local, packed) = (Local::start(&Settings::from_environment()?)?, PackedRevision::new(&revision)?);
        Ok(local.unless_interrupted(local.pool().import(local.tenant(), &packed))?)
    }

    /// The files that mean something to a revision, as they are, by their usual paths.
    pub fn files(&self) -> Result<Files, Failure> {
        Ok(self.parts()?.into_iter().map(|(_, usual, content)| (usual, content)).collect())
    }

    pub fn apply(&self, changes: Changes) -> Result<(), Failure> {
        let parts = if changes.is_empty() { Vec::new() } else { self.parts()? };
        if changes.contains_key(SOURCE) && parts.iter().any(|(_, usual, _)| usual == WORD_SOURCE) {
            let detail =
                format!("the server has another source than {WORD_SOURCE}, and keeps no Word file to replace it");
            return Err(refusal(detail, "Pull into another folder, or move the Word file out of this one"));
        }
        let written: Vec<_> = changes.iter().filter_map(|(path, new)| Some((&**path, &**new.as_ref()?))).collect();
        written.iter().try_for_each(|(path, _)| check_name(path))?;
        // A file that is spelled in another way, such as `Template.FTL`, must not stay beside the new one.
        let is_obsolete =
            |path: &str, usual: &str| changes.get(usual).is_some_and(|new| new.is_none() || path != usual);
        let removed = parts.iter().filter(|(path, usual, _)| is_obsolete(path, usual)).map(|(path, ..)| &**path);
        self.replace(&written, &removed.collect::<Vec<_>>())
    }

    /// Writes all the files aside first, so that a full disk or names that collide leave the folder as it was.
    pub fn replace(&self, written: &[(&str, &[u8])], removed: &[&str]) -> Result<(), Failure> {
        written.iter().map(|(path, _)| path).chain(removed).try_for_each(|path| self.check_no_link(path))?;
        let aside = fs::create_dir_all(&self.0).and_then(|()| tempfile::tempdir_in(&self.0));
        let aside = aside.map_err(Failure::unwritable(&self.0))?;
        for (path, content) in written {
            let file = with_parents(aside.path().join(path)).and_then(File::create_new);
            file.and_then(|mut file| file.write_all(content)).map_err(Failure::unwritable(self.0.join(path)))?;
        }
        for path in removed {
            fs::remove_file(self.0.join(path)).map_err(Failure::unwritable(self.0.join(path)))?;
            // Only an empty folder can go, and a file may be about to take its name.
            parents(path).map_while(|parent| fs::remove_dir(self.0.join(parent)).ok()).for_each(drop);
        }
        for (path, _) in written {
            let moved = with_parents(self.0.join(path)).and_then(|target| fs::rename(aside.path().join(path), target));
            moved.map_err(Failure::unwritable(self.0.join(path)))?;
        }
        Ok(())
    }

    /// Each with its path on disk and its usual one.
    fn parts(&self) -> Result<Vec<(String, String, Bytes)>, Failure> {
        let files = if self.0.exists() { gather(&self.0, is_part_of_revision)? } else { Files::new() };
        Ok(files
            .into_iter()
            .filter_map(|(path, content)| usual_path(&path).map(|usual| (path, usual, content)))
            .collect())
    }

    /// A link to a file is replaced like a file, but one to a folder would lead the write elsewhere.
    fn check_no_link(&self, path: &str) -> Result<(), Failure> {
        match parents(path).find(|parent| self.0.join(parent).is_symlink()) {
            Some(link) => Err(refusal(format!("{} is a link", link.display()), "Replace it with a real folder")),
            None => Ok(()),
        }
    }
}

/// The folders on the way to a file, the innermost first.
fn parents(path: &str) -> impl Iterator<Item = &Path> {
    Path::new(path).ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty())
}

fn with_parents(path: PathBuf) -> io::Result<PathBuf> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
}

/// Refuses a path that would leave the folder, or that the next push would pass over and so delete from the template.
fn check_name(path: &str) -> Result<(), Failure> {
    let is_plain = |step: &str| {
        let is_one_name = Path::new(step).components().eq([Component::Normal(step.as_ref())]);
        // There, a colon names a hidden stream, and a dot or space at the end is dropped.
        let is_odd_on_windows = cfg!(windows) && (step.contains(':') || step.ends_with(['.', ' ']));
        is_one_name && !is_clutter(step) && !step.contains(char::is_control) && !is_odd_on_windows
    };
    if path.split('/').all(is_plain) {
        return Ok(());
    }
    Err(refusal(
        format!("the revision has a file {}, which a folder cannot hold", abridged(path)),
        "Rename it on the server, so that no part of its name is empty, starts with a dot, or is that of a backup",
    ))
}

fn refusal(detail: String, hint: &str) -> Failure {
    Problem::new(ProblemKind::RevisionInvalid, detail).with_hint(hint).into()
}
