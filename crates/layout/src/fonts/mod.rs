//! The fonts of one document: what `font-family` means, files that load when they are first needed, and the shaper.

mod matching;

use std::cell::{OnceCell, RefCell};

use crms_base::{Problem, Resources, Result, abridged};
use crms_graphics::Mark;
use crms_style::{ComputedStyle, FontFace, FontFeature, FontSource, FontStyle, LineHeight, StyledDocument};
use crms_text::{
    Choice, Family, Feature, Font, Glyph, Language, ShapedRun, ShapedText, Shaper, SmallCaps, Stretch, TextStyle,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::context::Context;
use crate::tree::{Run, Style};

/// The most `@font-face` rules that a document may have.
pub const MAX_FONT_FACES: usize = 1000;

/// Weights from here on take the bold face, as CSS font matching has it for a family with 400 and 700.
const LIGHTEST_BOLD: u16 = 501;

pub struct Fonts<'a> {
    resources: Resources<'a>,
    /// That of text without a `lang` around it.
    language: &'a str,
    /// By family name in lower case.
    families: FxHashMap<String, Vec<&'a FontFace>>,
    files: RefCell<FxHashMap<*const FontFace, Loaded<'a>>>,
    /// By the key of a [`Choice::Loadable`].
    uses: RefCell<Vec<FaceUse<'a>>>,
    keys: RefCell<FxHashMap<UseKey, usize>>,
    shaper: RefCell<Shaper<'a>>,
}

/// `None` if a rule names no source that there is.
type Loaded<'a> = Result<Option<&'a Font>>;

/// A face as some styles want it.
struct FaceUse<'a> {
    face: &'a FontFace,
    /// The first of those styles.
    style: &'a ComputedStyle,
    font: OnceCell<Loaded<'a>>,
}

/// All that [`matching::instance`] reads, with numbers as their bits.
#[derive(PartialEq, Eq, Hash)]
struct UseKey {
    face: *const FontFace,
    weight: u16,
    is_italic: bool,
    size_and_stretch: [u32; 2],
    variations: Vec<([u8; 4], u32)>,
}

impl<'a> Fonts<'a> {
    pub fn new(document: &'a StyledDocument, resources: Resources<'a>, language: &'a str) -> Result<Self> {
        if document.font_faces().nth(MAX_FONT_FACES).is_some() {
            return Err(Problem::limit_exceeded("@font-face rules", MAX_FONT_FACES));
        }
        let mut families = FxHashMap::<_, Vec<_>>::default();
        document.font_faces().for_each(|face| families.entry(face.family.to_lowercase()).or_default().push(face));
        let (files, uses, keys, shaper) = Default::default();
        Ok(Self { resources, language, families, files, uses, keys, shaper })
    }

    fn key(&self, face: &'a FontFace, style: &'a ComputedStyle) -> usize {
        let key = UseKey {
            face,
            weight: style.font_weight,
            is_italic: style.font_style == FontStyle::Italic,
            size_and_stretch: [style.font_size, style.font_stretch].map(f32::to_bits),
            variations: style.font.variations.iter().map(|axis| (axis.tag, axis.value.to_bits())).collect(),
        };
        *self.keys.borrow_mut().entry(key).or_insert_with(|| {
            let mut uses = self.uses.borrow_mut();
            uses.push(FaceUse { face, style, font: OnceCell::new() });
            uses.len() - 1
        })
    }

    /// The first source of a rule that we can use. A file that is refused ends the search, so that no document
    /// silently gets another font than its author meant.
    fn read(&self, face: &FontFace) -> Result<Option<Font>> {
        let is_obsolete = |format: &str| matches!(format, "embedded-opentype" | "svg");
        let found = face.sources.iter().find_map(|source| match source {
            FontSource::Local(name) => Family::face_named(name).cloned().map(Ok),
            FontSource::Url { format: Some(format), .. } if is_obsolete(format) => None,
            FontSource::Url { address, .. } => {
                Some(self.resources.load(address).and_then(|file| Font::load(address, file)))
            }
        });
        found.transpose()
    }
}

impl<'a> Context<'a> {
    /// How the text of a style is shaped, and its first available font (CSS Fonts 4, section 5.2).
    pub fn text_style(&self, style: &'a ComputedStyle) -> (TextStyle<'a>, &'a Font) {
        let (bold, italic) = (style.font_weight >= LIGHTEST_BOLD, style.font_style == FontStyle::Italic);
        let mut choices = self.choices(style);
        let available = choices.iter().find_map(|choice| match *choice {
            Choice::BuiltIn(family) => Some(family.face(bold, italic)),
            // A font that cannot be loaded is refused once there is text for it.
            Choice::Loadable { key, unicode_range: ranges, .. } => {
                let is_for_spaces = ranges.is_empty() || ranges.iter().any(|range| range.contains(&' '.into()));
                is_for_spaces.then(|| self.font(key).ok().flatten()).flatten()
            }
        });
        let font = available.unwrap_or_else(|| {
            self.warn_of_missing_families(style, &choices);
            choices.push(Choice::BuiltIn(Family::Serif));
            Family::Serif.face(bold, italic)
        });

        let mut features = style.font_features();
        let small_caps = (style.has_small_caps() && !font.has_feature(b"smcp")).then(|| {
            let is_for_capitals = |feature: &FontFeature| matches!(&feature.tag, b"c2sc" | b"c2pc");
            let which = if features.iter().any(is_for_capitals) { SmallCaps::All } else { SmallCaps::Lowercase };
            features.retain(|feature| !is_for_capitals(feature));
            which
        });
        let language = Language(style.language.as_deref().unwrap_or(self.fonts.language));
        let (choices, features) = (self.keep_all(choices), self.keep_features(&features));
        (TextStyle { choices, bold, italic, features, language, small_caps }, font)
    }

    /// Appends the glyphs of a stretch.
    pub fn shape(&self, stretch: &Stretch<'_, 'a>, shaped: &mut ShapedText<'a>) -> Result<()> {
        let load = |key| self.budget.tick().and_then(|()| self.font(key));
        self.budget.charge(stretch.range.len())?;
        self.fonts.shaper.borrow_mut().shape(stretch, &load, shaped)
    }

    /// Shapes a few characters that are no part of a paragraph's text. A soft hyphen at their end shows as a hyphen,
    /// but stays what it is for those who copy or search the text.
    pub fn lone_runs(&self, text: &str, style: &Style<'a>, mark: Option<Mark>) -> Result<Vec<&'a Run<'a>>> {
        let (text, mut shaped) = (self.keep_text(text), ShapedText::default());
        let shown = text.strip_suffix('\u{ad}').map_or_else(|| text.to_owned(), |start| format!("{start}-"));
        self.shape(
            &Stretch { text: &shown, range: 0..shown.len(), style: &style.text, right_to_left: false },
            &mut shaped,
        )?;
        let glyphs = self.keep_all(shaped.glyphs);
        let visible = shaped.runs.iter().filter(|run| !run.glyphs.is_empty());
        let text_to = |end| &text[..text.ceil_char_boundary(end)];
        Ok(visible.map(|run| self.run(run, &glyphs[run.glyphs.clone()], text_to(run.text.end), style, mark)).collect())
    }

    /// Measures some glyphs of a shaped run, whose text ends where `text` does.
    pub fn run(
        &self,
        shaped: &ShapedRun<'a>,
        glyphs: &'a [Glyph],
        text: &'a str,
        style: &Style<'_>,
        mark: Option<Mark>,
    ) -> &'a Run<'a> {
        let (font, size) = (shaped.font, style.font_size * shaped.size);
        let sizes_line = font != style.font && style.line_height == LineHeight::Normal && !shaped.fits_any_line;
        self.keep(Run { sizes_line, mark, ..Run::new(font, size, glyphs, text, style) })
    }

    fn choices(&self, style: &'a ComputedStyle) -> SmallVec<[Choice<'a>; 4]> {
        let (families, mut choices) = (&self.fonts.families, SmallVec::new());
        let mut seen = SmallVec::<[*const Vec<&FontFace>; 4]>::new();
        for name in style.font_family.iter() {
            match (!families.is_empty()).then(|| families.get(&name.to_lowercase())).flatten() {
                Some(faces) if seen.contains(&std::ptr::from_ref(faces)) => {}
                Some(faces) => {
                    seen.push(faces);
                    choices.extend(matching::nearest(faces, style).map(|face| Choice::Loadable {
                        key: self.fonts.key(face, style),
                        unicode_range: &face.unicode_range,
                        features: self.keep_features(&face.features),
                    }));
                }
                None => choices.extend(Family::named(name).map(Choice::BuiltIn).filter(|new| !choices.contains(new))),
            }
        }
        choices
    }

    fn keep_features(&self, features: &[FontFeature]) -> &'a [Feature] {
        self.keep_all(features.iter().map(|feature| (feature.tag, feature.value)))
    }

    fn font(&self, key: usize) -> Loaded<'a> {
        let FaceUse { face, style, ref font } = self.fonts.uses.borrow()[key];
        let keep = |font| &*self.arena.fonts.alloc(font);
        let load = || {
            let mut files = self.fonts.files.borrow_mut();
            let file = files.entry(face).or_insert_with(|| Ok(self.fonts.read(face)?.map(keep))).clone()?;
            Ok(file.map(|file| keep(file.instance(&matching::instance(face, file, style)))))
        };
        font.get_or_init(load).clone()
    }

    fn warn_of_missing_families(&self, style: &ComputedStyle, choices: &[Choice<'_>]) {
        let exists = |choice: &Choice<'_>| match *choice {
            Choice::Loadable { key, .. } => self.fonts.uses.borrow()[key].font.get() != Some(&Ok(None)),
            Choice::BuiltIn(_) => true,
        };
        if !choices.iter().any(exists) {
            let names = abridged(&style.font_family.iter().map(|name| &**name).collect::<Vec<_>>().join(", "));
            let detail = format!(
                "there is no font for font-family {names}, so Liberation Serif is used; add one with @font-face"
            );
            self.warnings.warn("font-family-missing", detail);
        }
    }
}
