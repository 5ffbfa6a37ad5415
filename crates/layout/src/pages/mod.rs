//! Fills one page after another (CSS Paged Media 3), and then adds what needs the number of pages.

mod footnotes;
mod log;
mod margin_boxes;
mod sequence;

use bumpalo::Bump;
use crms_base::Result;
use crms_graphics::{Document, PageSink};
use crms_style::StyledDocument;

pub use log::{PageContext, PageNumbers, PageRecord};
pub use sequence::{MAX_PAGES, PageBox};

use crate::build::{Builder, References};
use crate::context::Context;
use crate::paint::{Navigation, Painter};
use sequence::Sequence;

/// A page number in the text can move the page that it names, so such a document is laid out until they agree. That
/// takes two passes, and three if a table of contents changes its length.
const MAX_PASSES: usize = 6;

pub fn paginate<'a>(cx: &Context<'a>, document: &'a StyledDocument, sink: &mut dyn PageSink) -> Result<Document> {
    let (mut references, mut pass) = (References::default(), 1);
    loop {
        let mut builder = Builder::new(cx, document, references);
        let tree = builder.document()?;
        let mut sequence = Sequence::new(cx, document, &tree);
        // Only a document with references has to hold its pages back; any other gives each to the sink at once.
        let mut held = Vec::new();
        if tree.has_references {
            while let Some(page) = sequence.next_page()? {
                held.push(page);
            }
            if sequence.log.numbers != *builder.known_page_numbers() {
                if pass < MAX_PASSES {
                    (references, pass) = (builder.into_references(sequence.log.numbers), pass + 1);
                    continue;
                }
                cx.warnings.warn("page-numbers-unstable", "page numbers in the text keep moving their own targets");
            }
        }

        let (mut navigation, mut held, mut index) = (Navigation::default(), held.into_iter(), 0);
        let mut scratch = Bump::new();
        while let Some((page, fragments)) = held.next().map_or_else(|| sequence.next_page(), |page| Ok(Some(page)))? {
            sink.page(&Painter::new(cx, &page, index, &mut navigation, &mut scratch).page(tree.canvas, &fragments)?)?;
            index += 1;
        }
        builder.end_flow(sequence.log.numbers);
        for (index, record) in sequence.log.records.into_iter().enumerate() {
            let page = record.page;
            builder.turn_page(record);
            let mut fragments = margin_boxes::lay_out(cx, &mut builder, &page)?;
            for element in &tree.varying_fixed {
                fragments.push(page.positioner(cx).fixed(builder.repeated_element(*element)?, true)?);
            }
            if !fragments.is_empty() {
                page.positioner(cx).complete(&mut fragments, Default::default())?;
                sink.overlay(
                    index,
                    &Painter::new(cx, &page, index, &mut navigation, &mut scratch).overlay(&fragments)?,
                )?;
            }
        }
        let (anchors, bookmarks) = navigation.finish(cx.warnings);
        let (metadata, structure) = builder.finish();
        return Ok(Document { metadata, structure, anchors, bookmarks });
    }
}
