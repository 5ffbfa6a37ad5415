//! Where the links of imported pages lead.

use std::cell::OnceCell;

use crms_base::{Result, is_hyperlink};
use crms_graphics::Point;
use lopdf::{Dictionary, Object};
use rustc_hash::{FxHashMap, FxHashSet};

use super::page::SourcePage;
use super::source::{Source, identity};
use crate::syntax::MAX_STRING;

/// Where a link leads.
pub enum Target {
    /// An address with an allowed scheme.
    Url(String),
    /// A point on one of the imported pages, which is given by its index.
    Page(usize, Point),
}

/// The places that links may lead to (12.3.2).
pub struct Destinations<'p, 's> {
    source: Source<'s>,
    catalog: &'s Dictionary,
    /// The imported pages with their indices, by identity.
    pages: FxHashMap<usize, (usize, &'p SourcePage<'s>)>,
    named: OnceCell<Result<FxHashMap<&'s [u8], &'s Object>>>,
}

impl<'p, 's> Destinations<'p, 's> {
    pub fn new(source: Source<'s>, catalog: &'s Dictionary, pages: &'p [SourcePage<'s>]) -> Self {
        let pages = pages.iter().enumerate().map(|(index, page)| (identity(page.entries), (index, page))).collect();
        Self { source, catalog, pages, named: OnceCell::new() }
    }

    pub fn target(&self, link: &'s Dictionary) -> Result<Option<Target>> {
        let source = self.source;
        let destination = match source.dictionary(link, "A") {
            None => source.get(link, "Dest"),
            Some(action) if source.name(action, "S") == b"GoTo" => source.get(action, "D"),
            Some(action) if source.name(action, "S") == b"URI" => {
                let url = source.get(action, "URI").and_then(|url| url.as_str().ok()).unwrap_or_default();
                source.spend(url.len())?;
                let url = String::from_utf8_lossy(url).into_owned();
                // Percent-encoding may triple its length.
                let is_kept = is_hyperlink(&url) && !url.trim().starts_with('#') && url.len() <= MAX_STRING / 3;
                return Ok(is_kept.then_some(Target::Url(url)));
            }
            Some(_) => None,
        };
        let destination = match destination {
            Some(Object::Name(name) | Object::String(name, _)) => {
                let named = self.named.get_or_init(|| self.read_names()).as_ref().map_err(Clone::clone)?;
                named.get(name.as_slice()).map(|named| source.resolve(named))
            }
            explicit => explicit,
        };
        Ok(destination.and_then(|destination| self.place(destination)))
    }

    fn place(&self, destination: &'s Object) -> Option<Target> {
        let source = self.source;
        let parts =
            destination.as_dict().map_or(Some(destination), |entries| source.get(entries, "D"))?.as_array().ok()?;
        let &(index, page) = self.pages.get(&identity(source.as_dictionary(parts.first()?)?))?;
        let point = match (parts.get(1)?.as_name().ok()?, parts.get(2..)?) {
            (b"XYZ", [x, y, ..]) if let Ok(y) = y.as_float() => {
                page.upright.apply(Point { x: x.as_float().unwrap_or(0.0), y })
            }
            _ => Point { x: 0.0, y: page.size().height },
        };
        Some(Target::Page(index, point))
    }

    fn read_names(&self) -> Result<FxHashMap<&'s [u8], &'s Object>> {
        let source = self.source;
        let old_style = source.dictionary(self.catalog, "Dests").into_iter().flat_map(Dictionary::iter);
        let mut named: FxHashMap<_, _> = old_style.map(|(name, place)| (name.as_slice(), place)).collect();
        let root = source.dictionary(self.catalog, "Names").and_then(|names| source.dictionary(names, "Dests"));
        let (mut waiting, mut seen) = (Vec::from_iter(root), FxHashSet::default());
        while let Some(node) = waiting.pop() {
            let (kids, entries) =
                (Vec::from_iter(source.list(node, "Kids")), Vec::from_iter(source.list(node, "Names")));
            source.spend((1 + kids.len() + entries.len()) * size_of::<Object>())?;
            waiting.extend(
                kids.into_iter().filter_map(|kid| kid.as_dict().ok()).filter(|kid| seen.insert(identity(*kid))),
            );
            named.extend(entries.chunks_exact(2).filter_map(|pair| Some((pair[0].as_str().ok()?, pair[1]))));
        }
        Ok(named)
    }
}
