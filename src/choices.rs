//! The options with which `crms render` and `crms batch` say how a document is made.

use std::path::{Path, PathBuf};

use bytes::Bytes;
use crms_base::Files;
use crms_render::Submission;

use crate::source::{self, NamedFile};
use crate::terminal::Failure;

// A doc comment here would become the help text of each command.
#[derive(Clone, Debug, clap::Args)]
pub struct Choices {
    /// PDF, HTML, XML, XLSX, CSV, ODS, DOCX, or MARKUP for exactly what the template wrote [default: by the ending of
    /// -o, else by the template's kind]
    #[arg(long)]
    format: Option<String>,

    /// A tag such as de-DE [default: the template's, else en-US]
    #[arg(long, value_name = "TAG")]
    language: Option<String>,

    /// A name such as Europe/Berlin [default: the template's, else UTC]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    time_zone: Option<String>,

    /// Add a file that the template reaches as attachment:NAME
    #[arg(long = "attach", value_name = "NAME=FILE", value_parser = NamedFile::parse)]
    attachments: Vec<NamedFile>,

    /// Warn about text that falls off the paper, instead of refusing
    #[arg(long)]
    allow_clipped: bool,
}

impl Choices {
    /// The name of the format, if this or the ending of the output says it.
    pub fn format(&self, output: Option<&Path>) -> Option<String> {
        self.format.clone().or_else(|| format_by_ending(output?))
    }

    /// The files that it names.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.attachments.iter().map(|attachment| &attachment.path)
    }

    /// A request that lacks only its payload. It has those of the `defaults` that no named attachment replaces.
    pub fn submission(&self, format: Option<String>, defaults: Files, max_bytes: usize) -> Result<Submission, Failure> {
        Ok(Submission {
            format,
            language: self.language.clone(),
            time_zone: self.time_zone.clone(),
            attachments: read_attachments(&self.attachments, defaults, max_bytes)?,
            allow_clipped: self.allow_clipped,
            ..Submission::default()
        })
    }
}

/// An ending that names a document format counts even if that is not available: `a.xls` must not become a PDF.
pub fn format_by_ending(path: &Path) -> Option<String> {
    let ending = source::ending(path)?;
    match ending.as_str() {
        "htm" | "xhtml" => Some("html".to_owned()),
        "pdf" | "html" | "xml" | "xlsx" | "csv" | "ods" | "docx" | "xls" | "doc" | "odt" => Some(ending),
        _ => None,
    }
}

fn read_attachments(named: &[NamedFile], mut defaults: Files, limit: usize) -> Result<Vec<(String, Bytes)>, Failure> {
    let mut allowance = limit.saturating_add(1);
    let mut attachments = Vec::new();
    for NamedFile { name, path } in named {
        let content = source::read(path, allowance)?;
        allowance -= content.len();
        defaults.remove(name);
        attachments.push((name.clone(), content));
    }
    attachments.extend(defaults);
    Ok(attachments)
}
