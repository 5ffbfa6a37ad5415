//! Pages after a document's own.

use std::sync::Arc;

use crms_base::Result;
use crms_graphics::{Bookmark, Destination, Document, Element, Link, LinkTarget, Mark, Point, Role, Size, Structure};

use super::{Assembler, points_to_pixels};
use crate::content::{Category, Context};
use crate::import::{ImportedPage, ImportedPdf, Target};
use crate::navigation::Links;
use crate::pages::{POINTS_PER_PIXEL, PageObject};
use crate::syntax::Ref;

/// Pages that follow a document's own.
pub struct Appendix {
    /// Its pages.
    pub pdf: Arc<ImportedPdf>,
    /// Its entry in the outline.
    pub title: Option<String>,
}

impl Assembler<'_> {
    /// Adds the pages of the appendices. If there are any, it returns the document with their tags and places.
    pub fn append(
        &self,
        document: &Document,
        context: &mut Context<'_>,
        pages: &mut Vec<PageObject>,
        links: &mut Links,
    ) -> Result<Option<Document>> {
        if self.additions.appendices.is_empty() {
            return Ok(None);
        }
        let mut document = document.clone();
        for Appendix { pdf, title } in &self.additions.appendices {
            let (start, mut copier) = (pages.len(), pdf.start_copy(&mut context.file)?);
            let destination = Destination { page: start, point: Point { x: 0.0, y: 0.0 } };
            document.bookmarks.extend(title.clone().map(|label| Bookmark { level: 1, label, destination }));
            // As one section, its text is at least read aloud, if without headings or tables.
            let section = Element { role: Role::Section, parent: Structure::ROOT, order: u32::MAX, attributes: None };
            let mark = Mark { element: document.structure.push(section), order: 0 };
            for sheet in &pdf.pages {
                let form = pdf.copy_page(sheet, &mut copier, &mut context.file)?;
                add_links(pdf, sheet, (start, pages.len()), links, &mut document)?;
                pages.push(appended_page(sheet.size, form, mark, context)?);
            }
        }
        Ok(Some(document))
    }
}

fn appended_page(
    points: Size,
    form: Ref,
    mark: Mark,
    Context { file, tags, .. }: &mut Context<'_>,
) -> Result<PageObject> {
    let (id, size) =
        (file.reserve(), Size { width: points.width / POINTS_PER_PIXEL, height: points.height / POINTS_PER_PIXEL });
    let mut page = PageObject::new(id, size, tags.add_page(id))?;
    let (mcid, name) = (tags.add_content(page.container, mark), page.resources.name(Category::XObject, form));
    page.contents.push(file.add_stream(b"", &syntax!("/Sect<</MCID ", mcid, ">>BDC", name, " Do EMC\n"))?);
    Ok(page)
}

/// Enters the links of the page at `index`, whose appendix begins at `start`.
fn add_links(
    pdf: &ImportedPdf,
    sheet: &ImportedPage,
    (start, index): (usize, usize),
    links: &mut Links,
    document: &mut Document,
) -> Result<()> {
    for (rect, target) in &sheet.links {
        let rect = points_to_pixels(sheet.size.height).bounds(*rect);
        match *target {
            Target::Url(ref url) => links.add(index, &[Link { rect, target: LinkTarget::Url(url), mark: None }])?,
            Target::Page(number, point) => {
                // The id of an element has no spaces, so this is the name of none.
                let name = format!("page {}, place {}", start + number + 1, document.anchors.len());
                links.add(index, &[Link { rect, target: LinkTarget::Anchor(&name), mark: None }])?;
                let point = points_to_pixels(pdf.pages[number].size.height).apply(point);
                document.anchors.push((name, Destination { page: start + number, point }));
            }
        }
    }
    Ok(())
}
