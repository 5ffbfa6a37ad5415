//! Pages of existing PDFs, rebuilt as form XObjects that can be drawn in ours.
//!
//! Nothing is taken on trust or copied wholesale. The `source` is opened, and each page's `content` is read operator by
//! operator. Only what it draws is taken over, and of that only the known entries, so no script, action or embedded
//! file can follow. On the way, what PDF/A forbids is repaired if that leaves the page as it looks, and is otherwise
//! noted as a [`Flaw`]. The result is a clean set of objects, which `copy` writes into any number of files.

mod annotations;
mod color;
mod content;
mod copy;
mod fields;
mod filter;
mod font;
mod graphics;
mod image;
mod importer;
mod layers;
mod lexer;
mod links;
pub(crate) mod object_stream;
mod open;
mod operator;
mod page;
mod resources;
mod skim;
mod source;

use std::ops::RangeInclusive;

use crms_base::{Budget, Problem, ProblemKind, Result, abridged};
use lopdf::Document;
use lopdf::xref::XrefRecovery;

pub use self::copy::{Copier, SpotColors};
use self::font::Substitute;
use self::importer::Importer;
pub use self::links::Target;
use self::open::open;
pub use self::page::ImportedPage;
use self::source::Source;
use crate::file::File;
use crate::syntax::Ref;

/// Pages of an existing PDF, ready to be added to any number of ours.
pub struct ImportedPdf {
    /// What messages call it, in quotes.
    pub(crate) name: String,
    pub(crate) pages: Vec<ImportedPage>,
    pub(crate) findings: Findings,
    objects: Document,
    substitutes: Vec<Substitute>,
}

/// What importing has noticed.
#[derive(Default)]
pub struct Findings {
    /// The first thing that PDF/A-3b forbids.
    pub against_archiving: Option<Flaw>,
    /// The first thing that only PDF/A-3a and PDF/UA-1 forbid, even in decoration.
    pub against_accessibility: Option<Flaw>,
    /// What was left out, as the rest of a sentence that begins with the file's name.
    pub omissions: Vec<&'static str>,
}

/// Why pages break a standard.
pub struct Flaw {
    pub cause: String,
    pub cure: &'static str,
}

impl ImportedPdf {
    /// Reads the pages with these numbers, which start at 1, or else all.
    pub fn read(name: &str, bytes: &[u8], pages: Option<RangeInclusive<usize>>, budget: &Budget) -> Result<Self> {
        let name = abridged(name);
        let import = |document: &Document| Self::import(&name, document, pages.clone(), budget);
        let imported = open(bytes, false, budget).and_then(|document| match import(&document) {
            // A cross-reference table can be readable and still point beside some objects.
            Err(problem)
                if problem.kind == ProblemKind::RenderPdfInvalid
                    && document.xref_recovery != Some(XrefRecovery::Reconstructed) =>
            {
                drop(document);
                open(bytes, true, budget).and_then(|rebuilt| import(&rebuilt)).map_err(|_| problem)
            }
            imported => imported,
        });
        imported.map_err(|mut problem| {
            if matches!(problem.kind, ProblemKind::RenderPdfInvalid | ProblemKind::RenderLimitExceeded) {
                problem.detail = format!("{name} cannot be added: {}", problem.detail);
            }
            problem
        })
    }

    fn import(name: &str, document: &Document, wanted: Option<RangeInclusive<usize>>, budget: &Budget) -> Result<Self> {
        let account = source::Account::new(budget);
        let source = Source::new(document, &account);
        let mut importer = Importer::new(source)?;
        let imported = importer.pages(wanted).and_then(|pages| Ok((pages, importer.finish_fonts()?)));
        // A lost object explains whatever else went wrong.
        source.check_whole()?;
        let ((pages, substitutes), Importer { objects, findings, .. }) = (imported?, importer);
        Ok(Self { name: name.to_owned(), pages, findings, objects, substitutes })
    }

    /// About the bytes that it holds.
    pub fn footprint(&self) -> usize {
        let streams = self.objects.objects.values().filter_map(|object| object.as_stream().ok());
        streams.map(|stream| stream.content.len()).sum::<usize>() + (self.objects.objects.len() << 12)
    }

    /// Writes the fonts that stand in for missing ones, and returns a copier for its pages.
    pub(crate) fn start_copy(&self, file: &mut File<'_>) -> Result<Copier> {
        let mut copier = Copier::default();
        for substitute in &self.substitutes {
            copier.alias(substitute.id, crate::font::write_with_codes(file, substitute.font, &substitute.codes)?);
        }
        Ok(copier)
    }

    /// The form that shows one of its pages.
    pub(crate) fn copy_page(&self, page: &ImportedPage, copier: &mut Copier, file: &mut File<'_>) -> Result<Ref> {
        copier.copy(&self.objects, page.form, file)
    }
}

fn invalid(why: impl Into<String>, hint: &str) -> Problem {
    Problem::new(ProblemKind::RenderPdfInvalid, why).with_hint(hint)
}

fn damaged(how: &str) -> Problem {
    invalid(format!("it is damaged: {how}"), "Export the PDF again, or open it in a viewer and print it to a new PDF")
}
