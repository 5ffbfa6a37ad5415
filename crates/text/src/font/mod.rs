//! One face of a typeface, and the glyphs that shaping takes from it.

mod file;
mod outline;

use std::fmt;
use std::sync::Arc;

use crms_base::Recent;
use harfrust::font::Blob;
use harfrust::font::name::NameId;
use harfrust::{GlyphId, Tag};
use read_fonts::TableProvider;

pub use outline::{Outline, OutlinePoint};

use crate::shape::{Plan, PlanKey};

/// How many plans and how many instances a font remembers.
const MAX_REMEMBERED: usize = 16;

/// A key with this many settings or letters counts twice, so that no document can leave a large one behind.
const LARGE_KEY: usize = 64;

/// A parsed font file. Cloning is cheap, and clones are equal.
#[derive(Clone)]
pub struct Font(Arc<Face>);

struct Face {
    data: Blob,
    tables: harfrust::Font,
    metrics: FontMetrics,
    postscript_name: String,
    synthesis: Synthesis,
    /// Compiling a plan costs ten times as much as shaping a word with it.
    plans: Recent<PlanKey, Arc<Plan>>,
    instances: Recent<Instance, Font>,
}

/// One of the looks that a font can take.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instance {
    /// Values for the axes of a variable font; the last for an axis wins.
    pub variations: Vec<([u8; 4], f32)>,
    /// What the font is to make up.
    pub synthesis: Synthesis,
}

/// What a font makes up by changing its outlines. Its advances stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Synthesis {
    pub bold: bool,
    pub oblique: bool,
}

/// The measures of a font, in ems. Distances from the baseline grow upwards, except `descent`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct FontMetrics {
    pub ascent: f32,
    pub descent: f32,
    pub line_gap: f32,
    pub x_height: f32,
    pub cap_height: f32,
    pub underline_top: f32,
    pub underline_thickness: f32,
    pub strikeout_top: f32,
    /// Left, bottom, right and top of all glyphs.
    pub bounds: [f32; 4],
    /// Degrees counter-clockwise from the vertical.
    pub italic_angle: f32,
    pub is_fixed_pitch: bool,
}

/// A shaped glyph. Lengths are in font units, so one shaping serves every size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// Its number in the font.
    pub id: u16,
    /// How far the pen moves after it, kerning included.
    pub advance: i16,
    /// How far right of the pen it is drawn.
    pub x_offset: i16,
    /// How far above the baseline it is drawn.
    pub y_offset: i16,
    /// The byte offset in the text of the first character that its cluster shows.
    pub cluster: u32,
}

impl Font {
    pub(crate) fn built_in(data: &'static [u8]) -> Option<Self> {
        Self::parse(data.into())
    }

    /// Reads an OpenType file, or the first face of a collection.
    fn parse(data: Blob) -> Option<Self> {
        let tables = harfrust::Font::new(data.clone(), 0)?;
        let name = tables.names().get(NameId::POSTSCRIPT_NAME).and_then(|names| names.english_or_first());
        let name = name.map_or_else(|| "Unnamed".to_owned(), |name| name.name().chars().collect());
        Self::new(data, tables, name, Synthesis::default())
    }

    fn new(data: Blob, tables: harfrust::Font, postscript_name: String, synthesis: Synthesis) -> Option<Self> {
        let metrics = FontMetrics::read(&tables).filter(|_| (16..=16_384).contains(&tables.units_per_em()))?;
        let (plans, instances) = (Recent::new(MAX_REMEMBERED), Recent::new(MAX_REMEMBERED));
        Some(Self(Arc::new(Face { data, tables, metrics, postscript_name, synthesis, plans, instances })))
    }

    /// The same font with another look. Axes that it does not have are ignored.
    pub fn instance(&self, wanted: &Instance) -> Self {
        let mut wanted = wanted.clone();
        wanted.variations.retain(|(axis, _)| self.has_axis(axis));
        if wanted == Instance::default() {
            return self.clone();
        }
        self.0.instances.find(|known| *known == wanted).unwrap_or_else(|| {
            let variations = wanted.variations.iter().map(|(axis, value)| (Tag::new(axis), *value));
            let tables = self.0.tables.instance_builder().variations(variations).build();
            let Synthesis { bold, oblique } = wanted.synthesis;
            let endings = [(bold, "-MadeBold"), (oblique, "-MadeItalic")].map(|(is, name)| if is { name } else { "" });
            let name = self.0.postscript_name.clone() + &endings.concat();
            let font = Self::new(self.0.data.clone(), tables, name, wanted.synthesis);
            let weight = 1 + wanted.variations.len() / LARGE_KEY;
            font.map_or_else(|| self.clone(), |font| self.0.instances.keep(wanted, font, weight))
        })
    }

    /// The whole font file, unpacked.
    pub fn data(&self) -> &[u8] {
        &self.0.data
    }

    /// Whether its file is known to be sound and holds the very TrueType outlines that it draws.
    pub fn can_be_copied(&self) -> bool {
        matches!(self.0.data, Blob::Static(_)) && self.0.synthesis == Synthesis::default()
    }

    /// Whether it is variable along an axis such as `wght`.
    pub fn has_axis(&self, axis: &[u8; 4]) -> bool {
        self.0.tables.axes().get_by_tag(Tag::new(axis)).is_some()
    }

    /// Whether it has a substitution such as `smcp`.
    pub fn has_feature(&self, feature: &[u8; 4]) -> bool {
        let features = self.0.tables.tables().gsub().and_then(|table| table.feature_list());
        features.is_ok_and(|list| list.feature_records().iter().any(|record| record.feature_tag() == Tag::new(feature)))
    }

    /// Whether it was drawn bold and whether it was drawn slanted, whatever a style sheet says of it.
    pub fn is_bold_and_slanted(&self) -> (bool, bool) {
        let attributes = self.0.tables.default_attributes();
        (attributes.weight.value() >= 600.0, attributes.style != harfrust::font::attribute::Style::Normal)
    }

    /// The name by which a PDF refers to it.
    pub fn postscript_name(&self) -> &str {
        &self.0.postscript_name
    }

    /// Its measures.
    pub fn metrics(&self) -> &FontMetrics {
        &self.0.metrics
    }

    /// How many font units make an em.
    pub fn units_per_em(&self) -> u16 {
        self.0.tables.units_per_em()
    }

    /// How many glyphs it has.
    pub fn glyph_count(&self) -> u32 {
        self.0.tables.num_glyphs()
    }

    /// The advance of a glyph in font units, without kerning.
    pub fn advance(&self, glyph: u16) -> f32 {
        self.0.tables.glyph_metrics().h_advance(GlyphId::from(glyph)).round()
    }

    /// The width of its space, in ems.
    pub fn space_advance(&self) -> f32 {
        let glyph = self.0.tables.charmap().map_unicode(' ').unwrap_or_default();
        self.0.tables.glyph_metrics().h_advance(glyph) / f32::from(self.units_per_em())
    }

    /// The width of a character by itself, in ems, if it has a glyph for it.
    pub fn advance_of(&self, character: char) -> Option<f32> {
        let glyph = self.0.tables.charmap().map_unicode(character).filter(|&glyph| glyph != GlyphId::NOTDEF)?;
        Some(self.0.tables.glyph_metrics().h_advance(glyph) / f32::from(self.units_per_em()))
    }

    /// Whether it has a glyph for the character.
    pub fn covers(&self, character: char) -> bool {
        self.0.tables.charmap().map_unicode(character).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    pub(crate) fn has_color_glyphs(&self) -> bool {
        let tables = self.0.tables.tables();
        tables.colr().is_ok() || tables.svg().is_ok() || tables.sbix().is_ok() || tables.cbdt().is_ok()
    }

    pub(crate) fn tables(&self) -> &harfrust::Font {
        &self.0.tables
    }

    pub(crate) fn plan(&self, key: PlanKey) -> Arc<Plan> {
        self.0.plans.find(|known| *known == key).unwrap_or_else(|| {
            let plan = Arc::new(Plan::compile(&self.0.tables, &key));
            let weight = 1 + key.size() / LARGE_KEY;
            self.0.plans.keep(key, plan, weight)
        })
    }
}

impl FontMetrics {
    fn read(font: &harfrust::Font) -> Option<Self> {
        let (metrics, style) = (font.metrics(), font.style_metrics());
        let em = |units: f64| (units / f64::from(metrics.units_per_em)) as f32;
        let line = metrics.h_line()?;
        let bounds = metrics.bounds;
        Some(Self {
            ascent: em(line.ascender.to_f64()),
            descent: -em(line.descender.to_f64()),
            line_gap: em(line.line_gap.to_f64()),
            x_height: metrics.x_height.map_or(0.5, |height| em(height.to_f64())),
            cap_height: metrics.cap_height.map_or(0.7, |height| em(height.to_f64())),
            underline_top: style.underline.map_or(-0.1, |line| em(line.position.to_f64())),
            underline_thickness: style.underline.map_or(0.05, |line| em(line.thickness.to_f64())),
            strikeout_top: style.strike_through.map_or(0.3, |line| em(line.position.to_f64())),
            bounds: [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|edge| em(edge.to_f64())),
            italic_angle: style.italic_angle.map_or(0.0, |angle| angle.to_f32()),
            is_fixed_pitch: style.is_fixed_pitch.unwrap_or(false),
        })
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Font {}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.postscript_name())
    }
}
