//! A file for each document.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::output::{draft_with, publish};
use crate::terminal::Failure;

pub struct Folder {
    pub path: PathBuf,
    may_overwrite: bool,
    /// It is made with the first document, so that a refusal leaves nothing.
    exists: bool,
}

impl Folder {
    pub fn new(path: &Path, may_overwrite: bool) -> Self {
        Self { path: path.to_owned(), may_overwrite, exists: false }
    }

    pub fn add(&mut self, name: &str, document: &[u8]) -> Result<(), Failure> {
        if !std::mem::replace(&mut self.exists, true) {
            fs::create_dir_all(&self.path).map_err(Failure::unwritable(&self.path))?;
        }
        let (mut path, mut steps) = (self.path.clone(), name.split('/').peekable());
        while let Some(step) = steps.next() {
            path.push(step);
            if steps.peek().is_some() {
                enter(&path).map_err(Failure::unwritable(&path))?;
            }
        }
        publish(draft_with(&path, document)?, &path, self.may_overwrite)
    }
}

/// A row's value must not choose a link that leads out of the folder.
fn enter(subfolder: &Path) -> io::Result<()> {
    match subfolder.symlink_metadata() {
        Ok(found) if found.is_dir() => Ok(()),
        Ok(_) => Err(io::Error::other("it is a link or a file, not a folder")),
        Err(_) => fs::create_dir(subfolder),
    }
}
