//! Existing PDFs in ours: stationery under the pages, and appendices after them.

mod appendix;
mod stationery;

use crms_base::{Problem, ProblemKind, Result, Warnings};
use crms_graphics::Transform;
use rustc_hash::FxHashMap;

pub use self::appendix::Appendix;
pub use self::stationery::{Stationery, Under};
use crate::PdfOptions;
use crate::import::{Flaw, ImportedPdf};
use crate::pages::POINTS_PER_PIXEL;
use crate::syntax::Ref;

/// What is added to the pages of a document.
#[derive(Default)]
pub struct Additions {
    /// From the bottom up.
    pub stationery: Vec<Stationery>,
    /// In their order.
    pub appendices: Vec<Appendix>,
}

/// Puts the additions into one file.
#[derive(Default)]
pub(crate) struct Assembler<'a> {
    additions: Additions,
    warnings: Option<&'a Warnings>,
    /// The forms of the stationery that is in the file already, by its index and that of the page.
    forms: FxHashMap<(usize, usize), Ref>,
}

impl<'a> Assembler<'a> {
    /// Refuses additions that break a standard which the file has to meet.
    pub fn new(additions: Additions, options: &PdfOptions, warnings: &'a Warnings) -> Result<Self> {
        let refusal = |pdf: &ImportedPdf, standard: &str, Flaw { cause, cure }: &Flaw| {
            let document = if options.accessible { "an accessible document" } else { "an e-invoice" };
            let detail = format!("{document} must be {standard}, and {} is not: {cause}", pdf.name);
            Err(Problem::new(ProblemKind::RenderNotConforming, detail).with_hint(*cure))
        };
        if let Some(appendix) = additions.appendices.first().filter(|_| options.accessible) {
            let cause = "appended pages come without their tags".to_owned();
            let cure = "Write these pages in the template itself, or turn [pdf] accessible off";
            return refusal(&appendix.pdf, "PDF/UA-1", &Flaw { cause, cure });
        }
        for pdf in additions.pdfs() {
            match (&pdf.findings.against_archiving, &pdf.findings.against_accessibility) {
                (Some(flaw), _) if options.requires_pdf_a() => return refusal(pdf, "PDF/A", flaw),
                (None, Some(flaw)) if options.accessible => return refusal(pdf, "PDF/A-3a and PDF/UA-1", flaw),
                (Some(Flaw { cause, cure }), _) => {
                    warnings.warn(
                        "pdf-a-lost",
                        format!("the result is not PDF/A because of {}: {cause}. {cure}", pdf.name),
                    );
                }
                (None, _) => {}
            }
            pdf.findings
                .omissions
                .iter()
                .for_each(|what| warnings.warn("pdf-part-dropped", format!("{} {what}", pdf.name)));
        }
        Ok(Self { additions, warnings: Some(warnings), forms: FxHashMap::default() })
    }

    pub fn keeps_pdf_a(&self) -> bool {
        self.additions.pdfs().all(|pdf| pdf.findings.against_archiving.is_none())
    }
}

impl Additions {
    fn pdfs(&self) -> impl Iterator<Item = &ImportedPdf> {
        let stationery = self.stationery.iter().map(|stationery| &*stationery.pdf);
        stationery.chain(self.appendices.iter().map(|appendix| &*appendix.pdf))
    }
}

fn points_to_pixels(page_height: f32) -> Transform {
    let scale = 1.0 / POINTS_PER_PIXEL;
    Transform([scale, 0.0, 0.0, -scale, 0.0, scale * page_height])
}
