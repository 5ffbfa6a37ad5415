//! Reads files and folders from the disk.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use bytes::Bytes;
use crms_base::{Files, Problem, ProblemKind};
use walkdir::{DirEntry, WalkDir};

use crate::terminal::Failure;

/// The ending of a file's name, in lower case.
pub fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// The start of a file, so that a file past a limit is never held whole.
pub fn read(path: &Path, max_bytes: usize) -> Result<Bytes, Failure> {
    let read = |file: File| {
        let mut content = Vec::new();
        content.try_reserve_exact(max_bytes.min(file.metadata()?.len() as usize))?;
        file.take(max_bytes as u64).read_to_end(&mut content).map(|_| content.into())
    };
    File::open(path).and_then(read).map_err(|error| Failure::unreadable(path, error))
}

/// The files in and under those entries of a folder that are wanted, by their paths within it.
pub fn gather(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Files, Failure> {
    let root = fs::canonicalize(folder).map_err(|error| Failure::unreadable(folder, error))?;
    let is_skipped = |path: &Path, depth: usize| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        is_clutter(&name) || (depth == 1 && !is_wanted(&name))
    };
    let mut files = Files::new();
    let entries = WalkDir::new(&root).min_depth(1).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| !is_skipped(entry.path(), entry.depth())) {
        let entry = match entry {
            Ok(entry) => entry,
            // Editors lock a file with a link that leads nowhere.
            Err(error) if error.path().is_some_and(|path| is_skipped(path, error.depth())) => continue,
            Err(error) => return Err(Failure::unreadable(folder, error)),
        };
        let steps = entry.path().iter().skip(root.iter().count()).map(|step| step.to_string_lossy());
        let name = steps.collect::<Vec<_>>().join("/");
        if leaves(&entry, &root) {
            let problem =
                Problem::new(ProblemKind::RevisionInvalid, format!("{name} is a link that leaves the folder"));
            return Err(problem.with_hint("Copy the file into the folder, or name it with --asset or --attach").into());
        }
        if entry.file_type().is_file() {
            files.insert(name, read(entry.path(), usize::MAX)?);
        }
    }
    Ok(files)
}

/// A stranger's template folder could otherwise put any of the user's files into a document.
fn leaves(entry: &DirEntry, root: &Path) -> bool {
    entry.path_is_symlink() && !fs::canonicalize(entry.path()).is_ok_and(|target| target.starts_with(root))
}

/// What file managers and editors leave behind.
pub fn is_clutter(name: &str) -> bool {
    let is_editors = name.starts_with("~$") || name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
    let is_known = |known: &&str| name.eq_ignore_ascii_case(known);
    name.starts_with('.') || is_editors || ["Thumbs.db", "desktop.ini", "__MACOSX", "Icon\r"].iter().any(is_known)
}
