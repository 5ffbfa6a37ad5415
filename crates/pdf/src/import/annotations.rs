//! Annotations (12.5). What they show becomes part of the page, and of what they do, only plain links remain.

use std::cell::OnceCell;

use crms_base::{Result, abridged, is_hyperlink};
use crms_graphics::{Point, Rect, Transform};
use lopdf::{Dictionary, Object, Stream, decode_text_string};
use rustc_hash::{FxHashMap, FxHashSet};

use super::importer::Importer;
use super::invalid;
use super::lexer::Lexer;
use super::page::SourcePage;
use super::resources::Resources;
use super::source::{Source, identity};
use crate::syntax::MAX_STRING;

const HIDDEN: i64 = 2;
const PRINT: i64 = 4;
const NO_VIEW: i64 = 32;

const FLATTEN: &str = "Open the PDF in a viewer and print it to a new PDF";

/// Where a link leads.
pub enum Target {
    /// An address with an allowed scheme.
    Url(String),
    /// A point on one of the imported pages, which is given by its index.
    Page(usize, Point),
}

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

    fn form_dictionary(&self) -> Option<&'s Dictionary> {
        self.source.dictionary(self.catalog, "AcroForm")
    }

    /// Refuses a form field whose value a viewer would draw by itself, as it would be missing from our page.
    fn check_field(&mut self, widget: &'s Dictionary, appearance: Option<&'s Stream>, rect: Rect) -> Result<()> {
        let source = self.source;
        let inherited = |key| source.ancestry(widget).find_map(|field| source.get(field, key));
        if !widget.has(b"AP") && source.dictionary(widget, "MK").is_some_and(|look| !look.is_empty()) {
            self.omit("has form fields whose frames and captions only a viewer draws, which are left out");
        }
        let Some(value) = inherited("V") else { return Ok(()) };
        let is_drawn = match inherited("FT").and_then(|kind| kind.as_name().ok()).unwrap_or_default() {
            b"Sig" => {
                self.omit("is signed, and its signature is left out");
                true
            }
            _ if rect.width == 0.0 || rect.height == 0.0 => true,
            b"Btn" => {
                // Of a group of radio buttons, only that which has a look for the value is on.
                let states = source.dictionary(widget, "AP").and_then(|looks| source.dictionary(looks, "N"));
                let value = value.as_name().unwrap_or(b"Off");
                let state = source.name(widget, "AS");
                let is_on = value != b"Off" && (state == value || states.is_none_or(|states| states.has(value)));
                !is_on || appearance.is_some() && (state == value || state.is_empty())
            }
            b"Ch" => {
                // An option may be a pair of its value and its label.
                let options = inherited("Opt").and_then(|options| options.as_array().ok()).into_iter().flatten();
                let mut pairs = options.filter_map(|option| source.resolve(option).as_array().ok());
                let label = pairs.find(|pair| text(pair.first()) == text(Some(value))).and_then(|pair| pair.get(1));
                self.shows(appearance, &text(label.or(Some(value))))?
            }
            _ => self.shows(appearance, &text(Some(value)))?,
        };
        if is_drawn {
            return Ok(());
        }
        let name = abridged(&text(inherited("T")));
        Err(invalid(format!("the form field {name} is filled in, but its value is not drawn in the file"), FLATTEN))
    }

    /// If the file asks viewers to draw its fields anew, an appearance may be stale, and must spell out the value.
    fn shows(&self, appearance: Option<&'s Stream>, value: &str) -> Result<bool> {
        let source = self.source;
        if value.trim().is_empty() {
            return Ok(true);
        }
        let Some(appearance) = appearance else { return Ok(false) };
        let (data, mut operands, mut shown) = (source.unpack(appearance)?.plain, Vec::new(), Vec::new());
        let (mut lexer, mut draws_form) = (Lexer::new(&data), false);
        while let Some(operator) = lexer.operation(&mut operands)? {
            draws_form |= operator == b"Do";
            shown.extend(operands.iter().filter_map(|operand| operand.string()).flatten());
        }
        if !self.form_dictionary().is_some_and(|form| source.is_true(form, "NeedAppearances")) {
            return Ok(draws_form || !shown.is_empty());
        }
        // Other characters are spelled as the font pleases.
        let expected = Vec::from_iter(value.bytes().filter(u8::is_ascii_alphanumeric));
        shown.retain(u8::is_ascii_alphanumeric);
        Ok(!expected.is_empty() && shown == expected)
    }
}

fn text(value: Option<&Object>) -> String {
    match value {
        Some(Object::Array(choices)) => choices.iter().filter_map(|choice| decode_text_string(choice).ok()).collect(),
        Some(Object::Stream(_)) => "…".to_owned(),
        _ => value.and_then(|value| decode_text_string(value).ok()).unwrap_or_default(),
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

    fn target(&self, link: &'s Dictionary) -> Result<Option<Target>> {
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
