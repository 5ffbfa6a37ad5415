//! The examples, built into the binary. `crms new` and the studio offer them all, and a new server publishes one.

use std::collections::BTreeMap;

use bytes::Bytes;
use crms_base::{Files, Result};
use crms_render::Revision;
use include_dir::{Dir, DirEntry, include_dir};

/// The one that a new server publishes.
pub const NAME: &str = "invoice";

static EXAMPLES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/examples");

/// The names of the template folders.
pub fn names() -> impl Iterator<Item = &'static str> {
    let is_template = |folder: &&Dir<'_>| {
        folder.files().any(|file| file.path().ends_with("template.ftl") || file.path().ends_with("template.docx"))
    };
    EXAMPLES.dirs().filter(is_template).filter_map(|folder| folder.path().to_str())
}

/// The files of one, by their paths within it.
pub fn files(name: &str) -> Files {
    EXAMPLES.get_dir(name).map(files_under).unwrap_or_default()
}

/// The files of each, by its name.
pub fn all() -> BTreeMap<String, Files> {
    names().map(|name| (name.to_owned(), files(name))).collect()
}

pub fn revision() -> Result<Revision> {
    crms_render::read_folder(files(NAME))
}

fn files_under(folder: &'static Dir<'_>) -> Files {
    let within = folder.entries().iter().flat_map(|entry| match entry {
        DirEntry::File(file) => {
            let steps = Vec::from_iter(file.path().iter().skip(1).map(|step| step.to_string_lossy()));
            Files::from([(steps.join("/"), Bytes::from_static(file.contents()))])
        }
        DirEntry::Dir(inner) => files_under(inner),
    });
    within.collect()
}
