//! Where a document goes. A file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crms_base::{Problem, ProblemKind};
use tempfile::{NamedTempFile, TempPath};

use crate::terminal::Failure;

/// The place for a document.
pub enum Output {
    /// Standard output.
    Stream,
    /// A file, or a device such as `/dev/null`.
    File(PathBuf),
}

impl Output {
    /// Refuses, before any work is done, a place that would spoil the terminal or one of the `inputs`.
    pub fn choose<'a>(path: Option<&Path>, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self, Failure> {
        let Some(path) = path else {
            let usage = || Failure::Usage("name a file with -o, or redirect standard output".to_owned());
            return if io::stdout().is_terminal() { Err(usage()) } else { Ok(Self::Stream) };
        };
        if path == Path::new("-") {
            return Ok(Self::Stream);
        }
        // The target of a link is written, and the link stays.
        let Some(existing) = fs::canonicalize(path).ok().filter(|existing| existing.is_file()) else {
            return Ok(Self::File(path.to_owned()));
        };
        if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == existing)) {
            return Err(Failure::Usage(format!("{} is an input; name another file with -o", path.display())));
        }
        // Replacing the file behind /dev/stdout would hide the document from whoever has it open.
        Ok(if path == Path::new("/dev/stdout") { Self::Stream } else { Self::File(existing) })
    }

    /// Writes the whole document.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Stream => (io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
                .map_err(Failure::unwritable("standard output")),
            Self::File(path) if fs::metadata(path).is_ok_and(|old| !old.is_file()) => {
                fs::write(path, bytes).map_err(Failure::unwritable(path))
            }
            Self::File(path) => publish(draft_with(path, bytes)?, path, true),
        }
    }
}

/// A hidden file beside `path`, with the permissions of what it may replace. It is removed unless it is [`publish`]ed,
/// so a full disk leaves the old content.
pub fn draft(path: &Path) -> Result<NamedTempFile, Failure> {
    let create = |draft: &Path| {
        let file = File::create_new(draft)?;
        fs::metadata(path).map_or(Ok(()), |old| file.set_permissions(old.permissions())).map(|()| file)
    };
    let folder = path.parent().unwrap_or(path);
    let draft = tempfile::Builder::new().prefix(".crms-").suffix(".partial").make_in(folder, create);
    draft.map_err(Failure::unwritable(path))
}

/// A [`draft`] that is complete.
pub fn draft_with(path: &Path, content: &[u8]) -> Result<TempPath, Failure> {
    let mut file = draft(path)?;
    file.as_file_mut().write_all(content).map_err(Failure::unwritable(path))?;
    Ok(file.into_temp_path())
}

/// Gives a draft its name.
pub fn publish(draft: TempPath, path: &Path, may_overwrite: bool) -> Result<(), Failure> {
    match if may_overwrite { draft.persist(path) } else { draft.persist_noclobber(path) } {
        Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Err(taken(path).into()),
        outcome => outcome.map_err(|failure| Failure::unwritable(path)(failure.error)),
    }
}

/// The refusal to replace a file.
pub fn taken(path: &Path) -> Problem {
    Problem::new(ProblemKind::AlreadyExists, format!("{} exists already", path.display()))
        .with_hint("Name another place with -o, or allow it with --overwrite")
}
