//! The PDF format: markup is styled, and its pages go to the writer one by one as they are laid out.

use std::borrow::Cow;

use crms_base::Result;
use crms_layout::{Options, paginate};
use crms_pdf::{PdfOptions, PdfWriter};
use crms_style::{StyleContext, StyledDocument};

use crate::additions::{self, ImportCache};
use crate::invoice::InvoiceXml;
use crate::{PdfSettings, Request, embedded};

pub(crate) fn write(
    markup: Cow<'_, str>,
    request: &Request,
    settings: PdfSettings,
    invoice: Option<InvoiceXml>,
    imports: &ImportCache,
    context: StyleContext<'_>,
) -> Result<Vec<u8>> {
    let (PdfSettings { accessible }, language) = (settings, &request.language);
    let StyleContext { resources, budget, warnings, .. } = context;
    let styled = StyledDocument::parse(&markup, context)?;
    // Each stage takes over the memory of what has been used up, which is cheaper than touching new pages.
    drop(markup);
    let mut pdf = PdfOptions { language: language.clone(), accessible, ..PdfOptions::new(request.time) };
    embedded::gather(&mut pdf, &styled, invoice, resources)?;
    let additions = additions::gather(&styled, resources, imports, budget)?;
    let mut writer = PdfWriter::new(pdf, budget).with_additions(additions, warnings)?;
    let options = Options { resources, budget, warnings, allow_clipped: request.allow_clipped, accessible, language };
    let document = paginate(&styled, options, &mut writer)?;
    drop(styled);
    writer.finish(&document)
}
