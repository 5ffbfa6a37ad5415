//! Where the documents go. Whatever ends the run, no file under a final name is incomplete.

mod folder;
mod volumes;
mod zip;

use std::fs;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use crms_render::Format;

use self::folder::Folder;
use self::volumes::Volumes;
use self::zip::Zip;
use super::Args;
use crate::choices::format_by_ending;
use crate::local::Local;
use crate::output::Output;
use crate::source::ending;
use crate::terminal::Failure;

/// What `-o` names.
pub enum Place {
    Folder(PathBuf),
    Zip(PathBuf),
    /// The first of them.
    Volumes(PathBuf),
}

impl Place {
    /// Refuses, before any work is done, what cannot be written or would spoil an input.
    pub fn choose(args: &Args, source_file: &Path) -> Result<Self, Failure> {
        let path = &args.output;
        let usage = |message: &str| Err(Failure::Usage(message.to_owned()));
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let file = match Output::choose(Some(path), [source_file, &args.payloads])? {
            Output::File(file) if is_folder || !file.exists() || file.is_file() => file,
            _ => return usage("-o must name a folder, a .zip or a .pdf, not a stream or a device"),
        };
        let place = match ending(path).as_deref() {
            _ if is_folder => Self::Folder(file),
            Some("zip") => Self::Zip(file),
            Some("pdf") => Self::Volumes(file),
            _ if file.exists() || format_by_ending(path).is_some() => {
                return usage("-o must name a folder, a .zip or a .pdf; choose the documents' format with --format");
            }
            _ => Self::Folder(file),
        };
        match place {
            Self::Volumes(_) if !args.name.is_default() => usage("--name needs a folder or a .zip, not a .pdf"),
            Self::Folder(_) | Self::Zip(_) if args.duplex => usage("--duplex needs -o FILE.pdf"),
            _ => Ok(place),
        }
    }

    pub fn volume(&self) -> Option<&Path> {
        if let Self::Volumes(path) = self { Some(path) } else { None }
    }

    pub fn check_format(&self, format: Format) -> Result<(), Failure> {
        if self.volume().is_some() && format != Format::Pdf {
            return Err(Failure::Usage(format!("{format} cannot go into a .pdf; name a folder or a .zip with -o")));
        }
        Ok(())
    }

    /// The folder, if it has files that must stay.
    pub fn folder_to_spare(&self, may_overwrite: bool) -> Option<PathBuf> {
        match self {
            Self::Folder(path) if !may_overwrite => fs::read_dir(path).ok()?.next().map(|_| path.clone()),
            _ => None,
        }
    }
}

/// A place that is being filled. Dropping it removes what is unfinished.
pub enum Sink {
    Folder(Folder),
    Zip(Zip),
    Volumes(Volumes),
}

impl Sink {
    pub fn new(place: &Place, local: &Local, may_overwrite: bool, duplex: bool) -> Result<Self, Failure> {
        Ok(match place {
            Place::Folder(path) => Self::Folder(Folder::new(path, may_overwrite)),
            Place::Zip(path) => Self::Zip(Zip::new(path)?),
            Place::Volumes(path) => Self::Volumes(Volumes::new(path, local, may_overwrite, duplex)?),
        })
    }

    pub async fn add(&mut self, name: &str, document: Bytes) -> Result<(), Failure> {
        match self {
            Self::Folder(folder) => folder.add(name, &document),
            Self::Zip(zip) => zip.add(name, &document),
            Self::Volumes(volumes) => volumes.add(document).await,
        }
    }

    /// Says where the documents are. If there are none, nothing has been written.
    pub async fn finish(self) -> Result<String, Failure> {
        match self {
            Self::Folder(folder) => Ok(folder.path.display().to_string()),
            Self::Zip(zip) => zip.finish(),
            Self::Volumes(volumes) => volumes.finish().await,
        }
    }
}
