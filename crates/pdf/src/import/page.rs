//! The page tree (7.7.3), and each page as one form that shows it upright, as a viewer does.

use std::ops::RangeInclusive;

use crms_base::{Problem, Result};
use crms_graphics::{Rect, Size, Transform};
use lopdf::{Dictionary, Object, ObjectId, dictionary};
use rustc_hash::FxHashSet;

use super::filter::Unpacked;
use super::importer::Importer;
use super::links::{Destinations, Target};
use super::resources::Resources;
use super::source::{Source, identity};
use super::{damaged, invalid};

const MAX_PAGES: usize = 10_000;

/// What viewers take for a page without a size.
const LETTER: Rect = Rect { x: 0.0, y: 0.0, width: 612.0, height: 792.0 };

/// Lengths are points from the bottom left corner of what is seen of the page.
pub struct ImportedPage {
    pub form: ObjectId,
    pub size: Size,
    /// What is left once a print shop has cut off the bleed.
    pub trimmed: Rect,
    pub links: Vec<(Rect, Target)>,
}

/// A page of the source, and how it is shown.
pub struct SourcePage<'s> {
    pub entries: &'s Dictionary,
    resources: Option<&'s Dictionary>,
    visible: Rect,
    /// From its own space to that of an [`ImportedPage`].
    pub upright: Transform,
}

impl<'s> SourcePage<'s> {
    fn new(source: Source<'s>, entries: &'s Dictionary) -> Self {
        let boxed = |key| source.ancestry(entries).find_map(|node| source.rect(node, key));
        let media = boxed("MediaBox").filter(|media| media.width > 0.0 && media.height > 0.0).unwrap_or(LETTER);
        let visible = within(media, boxed("CropBox"));
        let degrees = source.ancestry(entries).find_map(|node| source.number(node, "Rotate")).unwrap_or(0.0);
        let unit = source.number(entries, "UserUnit").filter(|unit| *unit > 0.0).unwrap_or(1.0);
        let turn = Transform(match degrees.rem_euclid(360.0) {
            90.0 => [0.0, -unit, unit, 0.0, 0.0, 0.0],
            180.0 => [-unit, 0.0, 0.0, -unit, 0.0, 0.0],
            270.0 => [0.0, unit, -unit, 0.0, 0.0, 0.0],
            _ => [unit, 0.0, 0.0, unit, 0.0, 0.0],
        });
        let turned = turn.bounds(visible);
        let resources = source.ancestry(entries).find_map(|node| source.dictionary(node, "Resources"));
        Self { entries, resources, visible, upright: turn.then(Transform([1.0, 0.0, 0.0, 1.0, -turned.x, -turned.y])) }
    }

    fn content(&self, source: Source<'s>) -> Result<Unpacked<'s>> {
        let unpack =
            |part: &'s Object| source.unpack(part.as_stream().map_err(|_| damaged("a part of a page is missing"))?);
        let mut parts = source.list(self.entries, "Contents").map(unpack);
        let first = parts.next().transpose()?.unwrap_or_default();
        // The streams of a page may be divided anywhere between two tokens.
        parts.try_fold(first, |Unpacked { mut plain, .. }, part| {
            put!(&mut plain, "\n", part?.plain);
            Ok(plain.into())
        })
    }

    pub fn size(&self) -> Size {
        let Rect { width, height, .. } = self.upright.bounds(self.visible);
        Size { width, height }
    }
}

/// The part of a box within another, or all of the other if there is no such part (14.11.2).
fn within(outer: Rect, inner: Option<Rect>) -> Rect {
    let inner = inner.unwrap_or(outer);
    let (x, y) = (outer.x.max(inner.x), outer.y.max(inner.y));
    let width = (outer.x + outer.width).min(inner.x + inner.width) - x;
    let height = (outer.y + outer.height).min(inner.y + inner.height) - y;
    if width > 0.0 && height > 0.0 { Rect { x, y, width, height } } else { outer }
}

impl<'s> Importer<'s> {
    pub fn pages(&mut self, wanted: Option<RangeInclusive<usize>>) -> Result<Vec<ImportedPage>> {
        self.check_catalog()?;
        let (source, all) = (self.source, self.leaves()?);
        let (first, last) = wanted.map_or((1, all.len()), RangeInclusive::into_inner);
        let chosen = first.checked_sub(1).and_then(|start| all.get(start..last)).filter(|pages| !pages.is_empty());
        let chosen = chosen.ok_or_else(|| {
            invalid(format!("it has no page {last}"), &format!("Name pages from 1 to {} after #page=", all.len()))
        })?;
        let pages: Vec<_> = chosen.iter().map(|page| SourcePage::new(source, page)).collect();
        let destinations = Destinations::new(source, self.catalog, &pages);
        pages.iter().map(|page| self.page(page, &destinations)).collect()
    }

    /// Refuses a file whose pages are only a stand-in for its content.
    fn check_catalog(&mut self) -> Result<()> {
        let (source, catalog) = (self.source, self.catalog);
        if source.is_true(catalog, "NeedsRendering") {
            return Err(invalid(
                "it is an XFA form, whose pages only some viewers make",
                "Print the form to a new PDF",
            ));
        }
        if catalog.has(b"Collection") {
            return Err(invalid("it is a portfolio of other files", "Add those files one by one"));
        }
        let files = source.dictionary(catalog, "Names").and_then(|names| source.dictionary(names, "EmbeddedFiles"));
        if files.is_some_and(|files| source.list(files, "Names").chain(source.list(files, "Kids")).next().is_some()) {
            self.omit("has embedded files, which are left out");
        }
        Ok(())
    }

    /// The pages in their order.
    fn leaves(&self) -> Result<Vec<&'s Dictionary>> {
        let source = self.source;
        let (mut pages, mut branches) = (Vec::new(), FxHashSet::default());
        let mut waiting = vec![source.get(self.catalog, "Pages").unwrap_or(&Object::Null)];
        while let Some(node) = waiting.pop() {
            source.budget.tick()?;
            let node = node.as_dict().map_err(|_| damaged("a page is missing"))?;
            if !node.has(b"Kids") && source.name(node, "Type") != b"Pages" {
                pages.push(node);
            } else if branches.insert(identity(node)) {
                let start = waiting.len();
                waiting.extend(source.list(node, "Kids"));
                source.spend((waiting.len() - start) * size_of::<Object>())?;
                waiting[start..].reverse();
            } else {
                return Err(damaged("its tree of pages has a loop"));
            }
            if pages.len() > MAX_PAGES {
                return Err(Problem::limit_exceeded("pages", MAX_PAGES));
            }
        }
        if pages.is_empty() { Err(damaged("it has no pages")) } else { Ok(pages) }
    }

    fn page(&mut self, page: &SourcePage<'s>, destinations: &Destinations<'_, 's>) -> Result<ImportedPage> {
        let source = self.source;
        let (mut resources, mut annotations) = (Resources::new(page.resources), Vec::new());
        let mut operators = self.content(page.content(source)?, &mut resources)?;
        let links = self.annotations(page, destinations, &mut annotations, &mut resources)?;
        if !annotations.is_empty() {
            operators = syntax!("q\n", operators.plain, "\nQ\n", annotations).into();
        }

        let Rect { x, y, width, height } = page.visible;
        let mut entries = dictionary! {
            "Subtype" => "Form",
            "BBox" => Vec::from([x, y, x + width, y + height].map(Object::from)),
            "Matrix" => Vec::from(page.upright.0.map(Object::from)),
            "Resources" => self.resource_dictionary(resources)?,
        };
        self.copy_group(page.entries, &mut entries)?;
        let trimmed = page.upright.bounds(within(page.visible, source.rect(page.entries, "TrimBox")));
        Ok(ImportedPage { form: self.add(source.pack(entries, &operators)?), size: page.size(), trimmed, links })
    }
}
