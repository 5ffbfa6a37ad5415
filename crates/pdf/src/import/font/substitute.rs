//! Stand-ins for fonts that a file names but does not embed.
//!
//! Word and many libraries leave Arial, Times and Courier to the viewer, which PDF/A forbids. The built-in fonts have
//! the same widths, and are what many viewers show for them anyway.

use crms_text::{Family, Font};
use lopdf::ObjectId;
use read_fonts::{FontRef, TableProvider};

use super::UsedFont;
use super::encoding::{SimpleEncoding, Widths};
use super::verify::font_file;
use crate::import::source::Source;

pub struct Substitute {
    /// The number by which the imported pages know it.
    pub id: ObjectId,
    pub font: &'static Font,
    /// Each code, in rising order, with its glyph and its character.
    pub codes: Vec<(u8, u16, char)>,
}

impl Substitute {
    /// The stand-in for a font that needs one, if every glyph keeps its place.
    pub(super) fn find<'s>(source: Source<'s>, theirs: &UsedFont<'s>) -> Option<Self> {
        let shown = theirs.codes.sorted();
        // A font that shows nothing need not be sound.
        if shown.is_empty() {
            let font = Family::Sans.face(false, false);
            return Some(Self { id: theirs.id, codes: vec![(b' ', glyph(font, ' ')?, ' ')], font });
        }
        if theirs.descendant.is_some() || theirs.drawn.is_some() || font_file(source, theirs).is_some() {
            return None;
        }
        let font = built_in(&theirs.name(source))?;
        let (encoding, widths) = (SimpleEncoding::read(source, theirs.entries), Widths::simple(source, theirs.entries));
        let member = |code: u16| {
            let character = encoding.standard_character(code as u8)?;
            let glyph = glyph(font, character)?;
            let width = font.advance(glyph) * 1000.0 / f32::from(font.units_per_em());
            widths.as_ref().is_none_or(|widths| widths.agree(code, width)).then_some((code as u8, glyph, character))
        };
        let codes = shown.into_iter().map(member).collect::<Option<_>>()?;
        Some(Self { id: theirs.id, font, codes })
    }
}

fn glyph(font: &Font, character: char) -> Option<u16> {
    let glyph = FontRef::new(font.data()).ok()?.cmap().ok()?.map_codepoint(character)?;
    u16::try_from(glyph.to_u32()).ok().filter(|glyph| *glyph != 0)
}

/// Reads names such as `Helvetica-Oblique`, `Arial,Bold` and `TimesNewRomanPS-BoldItalicMT`.
fn built_in(name: &str) -> Option<&'static Font> {
    let mut family = name.to_ascii_lowercase();
    let mut take = |word: &str| family.find(word).map(|at| family.replace_range(at..at + word.len(), "")).is_some();
    let [is_bold, is_italic, is_oblique, ..] = ["bold", "italic", "oblique", "mt", "ps", "roman", "new"].map(&mut take);
    let family = match family.replace([' ', '-', ','], "").as_str() {
        "helvetica" | "arial" => Family::Sans,
        "times" => Family::Serif,
        "courier" => Family::Mono,
        _ => return None,
    };
    Some(family.face(is_bold, is_italic || is_oblique))
}
