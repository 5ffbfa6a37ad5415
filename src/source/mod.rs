//! Reads what the command line names on disk: the template, its assets and the tenant's profile.

mod disk;

use std::path::PathBuf;

use crms_base::{ProblemKind, decode_text};
use crms_render::{Kind, Profile, Revision, is_part_of_profile, is_part_of_revision, read_folder, read_profile};

pub use self::disk::{ending, gather, is_clutter, read};
use crate::terminal::Failure;

// The arguments that name a template. A doc comment here would become the help text of each command.
#[derive(Debug, clap::Args)]
pub struct Source {
    /// A template folder, a single template file, a .docx, or a finished .html file
    #[arg(value_name = "SOURCE")]
    path: PathBuf,

    /// Add a file that the template reaches as asset:NAME
    #[arg(long = "asset", value_name = "NAME=FILE", value_parser = NamedFile::parse)]
    assets: Vec<NamedFile>,

    /// A tenant's profile: a folder with data.json and assets/
    #[arg(long, value_name = "DIR")]
    profile: Option<PathBuf>,
}

impl Source {
    /// An HTML file is finished markup, unless a payload shows that it is meant as a template. Any other single
    /// file of text does not say what it writes, and is of the given kind.
    pub fn revision(&self, has_payload: bool, kind: Kind) -> Result<Revision, Failure> {
        let mut revision = if self.path.is_dir() {
            read_folder(gather(&self.path, is_part_of_revision)?)?
        } else if ending(&self.path).as_deref() == Some("docx") {
            Revision::from_docx(read(&self.path, usize::MAX)?)
        } else {
            let name = self.path.display().to_string();
            let content = read(&self.path, usize::MAX)?;
            let source = decode_text(&name, &content, ProblemKind::RevisionInvalid)?;
            let is_html = matches!(ending(&self.path).as_deref(), Some("html" | "htm" | "xhtml"));
            let kind = if is_html { Kind::Document } else { kind };
            Revision { kind, finished: is_html && !has_payload, ..Revision::new(source) }
        };
        for NamedFile { name, path } in &self.assets {
            revision.assets.insert(name.clone(), read(path, usize::MAX)?);
        }
        Ok(revision)
    }

    /// Empty unless one is named.
    pub fn profile(&self) -> Result<Profile, Failure> {
        let Some(folder) = &self.profile else { return Ok(Profile::default()) };
        if !folder.is_dir() {
            return Err(Failure::unreadable(folder, "--profile needs a folder with data.json and assets/"));
        }
        Ok(read_profile(gather(folder, is_part_of_profile)?)?)
    }

    /// The files and folders that it names.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.path].into_iter().chain(&self.profile).chain(self.assets.iter().map(|asset| &asset.path))
    }

    /// The file that holds the template's source.
    pub fn file(&self) -> PathBuf {
        let files = ["template.docx", "template.ftl"].map(|name| self.path.join(name));
        match files {
            _ if !self.path.is_dir() => self.path.clone(),
            [docx, _] if docx.is_file() => docx,
            [_, text] => text,
        }
    }
}

/// An argument of the form `NAME=FILE`.
#[derive(Clone, Debug)]
pub struct NamedFile {
    /// What the template calls it.
    pub name: String,
    /// Where it lies.
    pub path: PathBuf,
}

impl NamedFile {
    /// Splits at the first `=`.
    pub fn parse(argument: &str) -> Result<Self, &'static str> {
        let (name, path) = argument.split_once('=').ok_or("write NAME=FILE, as in logo.png=brand/logo.png")?;
        Ok(Self { name: name.to_owned(), path: path.into() })
    }
}
