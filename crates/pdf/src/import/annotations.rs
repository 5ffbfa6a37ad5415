//! Annotations (12.5). What they show becomes part of the page, and of what they do, only plain links remain.

use crms_base::{Result, abridged};
use crms_graphics::{Rect, Transform};
use lopdf::{Dictionary, Object, Stream};

use super::fields::{FLATTEN, text};
use super::importer::Importer;
use super::invalid;
use super::links::{Destinations, Target};
use super::page::SourcePage;
use super::resources::Resources;
use super::source::Source;

const HIDDEN: i64 = 2;
const PRINT: i64 = 4;
const NO_VIEW: i64 = 32;

impl<'s> Importer<'s> {
    /// Writes the operators that draw the annotations of a page, and returns its links.
    pub fn annotations(
        &mut self,
        page: &SourcePage<'s>,
        destinations: &Destinations<'_, 's>,
        operators: &mut Vec<u8>,
        resources: &mut Resources<'s>,
    ) -> Result<Vec<(Rect, Target)>> {
        let (source, mut links) = (self.source, Vec::new());
        for annotation in source.list(page.entries, "Annots").filter_map(|item| source.as_dictionary(item)) {
            source.spend(size_of::<Object>())?;
            let (flags, kind) = (source.flags(annotation, "F"), source.name(annotation, "Subtype"));
            let is_hidden = flags & HIDDEN != 0 || flags & (NO_VIEW | PRINT) == NO_VIEW || kind == b"Popup";
            let Some(rect) = source.rect(annotation, "Rect") else { continue };
            if is_hidden || self.layers.hide(source, source.get(annotation, "OC"))? {
                continue;
            }
            let appearance = appearance(source, annotation);
            match kind {
                b"Link" => {
                    let target = destinations.target(annotation)?;
                    links.extend(target.map(|target| (page.upright.bounds(rect), target)));
                }
                b"Widget" => self.check_field(annotation, appearance, rect)?,
                _ if appearance.is_none() => {
                    let kind = abridged(&String::from_utf8_lossy(kind));
                    return Err(invalid(format!("a comment of the kind {kind} does not say how it looks"), FLATTEN));
                }
                b"FileAttachment" => self.omit("has embedded files, which are left out"),
                b"FreeText" => {}
                _ if !text(source.get(annotation, "Contents")).is_empty() => {
                    self.omit("has comments, whose marks are drawn and whose pop-up notes are left out");
                }
                _ => {}
            }
            if let Some(appearance) = appearance
                && let Some(placement) = placement(source, appearance, rect)
            {
                let inherited = self.form_dictionary().and_then(|form| source.dictionary(form, "DR"));
                let name = resources.add("XObject", self.form(appearance, inherited)?);
                put!(operators, "q", placement, " cm", name, " Do Q\n");
            }
        }
        Ok(links)
    }
}

/// The normal appearance in the annotation's present state (12.5.5).
fn appearance<'s>(source: Source<'s>, annotation: &'s Dictionary) -> Option<&'s Stream> {
    match source.get(source.dictionary(annotation, "AP")?, "N")? {
        Object::Dictionary(states) => source.get(states, source.name(annotation, "AS"))?.as_stream().ok(),
        only => only.as_stream().ok(),
    }
}

/// What makes an appearance fill the annotation's rectangle (12.5.5).
fn placement<'s>(source: Source<'s>, appearance: &'s Stream, rect: Rect) -> Option<Transform> {
    let bounds = source.matrix(&appearance.dict, "Matrix").bounds(source.rect(&appearance.dict, "BBox")?);
    let (across, up) = (rect.width / bounds.width, rect.height / bounds.height);
    (across.is_normal() && up.is_normal()).then_some(Transform([
        across,
        0.0,
        0.0,
        up,
        rect.x - across * bounds.x,
        rect.y - up * bounds.y,
    ]))
}
