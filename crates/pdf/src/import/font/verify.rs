//! What PDF/A asks of a font (ISO 19005-3, 6.2.11): it is embedded, has every glyph that is shown, finds it in a way
//! that all viewers agree on, and is as wide as its dictionary says. What cannot be shown to hold counts as a fault.

use lopdf::{Dictionary, Object, Stream};
use read_fonts::ps::agl;
use read_fonts::tables::cmap::PlatformId;
use read_fonts::types::GlyphId;
use rustc_hash::FxHashMap;

use super::UsedFont;
use super::encoding::{SimpleEncoding, Widths};
use super::program::Program;
use crate::import::importer::EXPORT_AS_PDF_A;
use crate::import::source::Source;

/// The rest of a sentence about a font, and what to do about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fault(pub &'static str, pub &'static str);

const NOT_EMBEDDED: Fault = Fault("is not embedded", "Export the file with all fonts embedded, or as PDF/A");
const MALFORMED: Fault = Fault("is malformed", EXPORT_AS_PDF_A);
const AMBIGUOUS: Fault = Fault("has an encoding that viewers may read differently", EXPORT_AS_PDF_A);
const OWN_CMAP: Fault = Fault("has a CMap other than Identity, which is not checked", "Convert its text to outlines");
const GLYPH_MISSING: Fault = Fault("lacks a glyph that a page shows", "Use a font that has all characters of the text");
const WRONG_WIDTH: Fault = Fault("has other widths than the file states", EXPORT_AS_PDF_A);

/// What becomes of the `Encoding` entry of a sound font.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Kept,
    /// A symbolic TrueType font may have none, and this one shows the same glyphs without it.
    Dropped,
}

type Verdict<T = Encoding> = Result<T, Fault>;

pub fn verify<'s>(source: Source<'s>, font: &UsedFont<'s>) -> crms_base::Result<Verdict> {
    let codes = font.codes.sorted();
    if let Some(drawn) = &font.drawn {
        let encoding = SimpleEncoding::read(source, font.entries);
        let width =
            |code| drawn.widths.get(encoding.differences.get(&code).filter(|name| **name != ".notdef")?.as_bytes());
        return Ok(simple_widths(source, font, |code| width(code).copied()).map(|()| Encoding::Kept));
    }
    let Some((key, file)) = font_file(source, font) else { return Ok(Err(NOT_EMBEDDED)) };
    let data = source.unpack(file)?.plain;
    let program = Program::read(key, source.name(&file.dict, "Subtype"), &data);
    let is_named = |entries| !source.name(entries, "BaseFont").is_empty();
    let Some(program) = program.filter(|_| is_named(font.entries) && font.descendant.is_none_or(is_named)) else {
        return Ok(Err(MALFORMED));
    };
    Ok(match (source.name(font.entries, "Subtype"), font.descendant, &program) {
        (b"Type0", Some(descendant), _) => composite(source, font.entries, descendant, &program, &codes)?,
        (b"TrueType", None, Program::TrueType(_)) => true_type(source, font, &program),
        (b"Type1" | b"MMType1", None, Program::Compact(_) | Program::Type1(_)) => postscript(source, font, &program),
        _ => Err(MALFORMED),
    })
}

pub fn font_file<'s>(source: Source<'s>, font: &UsedFont<'s>) -> Option<(&'static str, &'s Stream)> {
    let descriptor = font.descriptor(source)?;
    let file = |key| Some((key, source.get(descriptor, key)?.as_stream().ok()?));
    ["FontFile", "FontFile2", "FontFile3"].into_iter().find_map(file)
}

fn check_widths(codes: &[u16], stated: &Widths, actual: impl Fn(u16) -> Option<f32>) -> Verdict<()> {
    let check = |&code| stated.agree(code, actual(code).ok_or(GLYPH_MISSING)?).then_some(()).ok_or(WRONG_WIDTH);
    codes.iter().try_for_each(check)
}

fn simple_widths<'s>(source: Source<'s>, font: &UsedFont<'s>, actual: impl Fn(u8) -> Option<f32>) -> Verdict<()> {
    let stated = Widths::simple(source, font.entries).ok_or(MALFORMED)?;
    check_widths(&font.codes.sorted(), &stated, |code| actual(code.try_into().ok()?))
}

fn composite<'s>(
    source: Source<'s>,
    font: &'s Dictionary,
    descendant: &'s Dictionary,
    program: &Program<'_>,
    codes: &[u16],
) -> crms_base::Result<Verdict> {
    if !matches!(source.name(font, "Encoding"), b"Identity-H" | b"Identity-V") {
        return Ok(Err(OWN_CMAP));
    }
    let map = match source.get(descendant, "CIDToGIDMap") {
        Some(Object::Stream(map)) => Some(source.unpack(map)?.plain),
        _ => None,
    };
    let glyph = |cid: u16| match (source.name(descendant, "Subtype"), program, &map) {
        (b"CIDFontType0", ..) => program.of_cid(cid),
        (b"CIDFontType2", Program::TrueType(_), None) => Some(cid.into()),
        (b"CIDFontType2", Program::TrueType(_), Some(map)) => {
            map.as_chunks().0.get(usize::from(cid)).map(|pair| u16::from_be_bytes(*pair).into())
        }
        _ => None,
    };
    let stated = Widths::composite(source, descendant, codes)?;
    // The standard takes CID 0 for `.notdef`, whatever glyph it leads to.
    let width = |cid| program.width(glyph(cid).filter(|_| cid != 0)?);
    Ok(check_widths(codes, &stated, width).map(|()| Encoding::Kept))
}

fn true_type<'s>(source: Source<'s>, font: &UsedFont<'s>, program: &Program<'_>) -> Verdict {
    let encoding = SimpleEncoding::read(source, font.entries);
    let [has_symbols, has_unicode] = [0, 1].map(|id| program.cmap(PlatformId::Windows, id).is_some());
    let by_character = |code| program.of_character(encoding.character(code)?);
    if !font.is_symbolic(source) {
        let are_characters = encoding.differences.values().all(|name| is_in_glyph_list(name));
        let is_plain = encoding.differences.is_empty() || has_unicode && are_characters;
        if encoding.base.is_none() || !is_plain || program.cmap_count() == usize::from(has_symbols) {
            return Err(AMBIGUOUS);
        }
        return simple_widths(source, font, |code| program.width(by_character(code)?)).map(|()| Encoding::Kept);
    }
    // Where a symbolic font has an encoding, some viewers follow it and some do not.
    let is_unambiguous = |&code: &u16| {
        let encoded = by_character(code as u8).filter(|glyph| has_unicode && *glyph != GlyphId::NOTDEF);
        encoded.is_none() || encoded == program.built_in(code as u8)
    };
    if !(program.cmap_count() == 1 || has_symbols) || !font.codes.sorted().iter().all(is_unambiguous) {
        return Err(AMBIGUOUS);
    }
    simple_widths(source, font, |code| program.width(program.built_in(code)?)).map(|()| Encoding::Dropped)
}

/// Names such as `uni20AC` tell a character too, but are not in Adobe's list.
fn is_in_glyph_list(name: &str) -> bool {
    let is_number =
        |prefix| name.strip_prefix(prefix).is_some_and(|digits: &str| u32::from_str_radix(digits, 16).is_ok());
    agl::name_to_char(name).is_some() && !name.contains(['.', '_']) && !is_number("uni") && !is_number("u")
}

fn postscript<'s>(source: Source<'s>, font: &UsedFont<'s>, program: &Program<'_>) -> Verdict {
    let encoding = SimpleEncoding::read(source, font.entries);
    let by_name: FxHashMap<&str, GlyphId> = program.names().into_iter().map(|(glyph, name)| (name, glyph)).collect();
    let listed = by_name.iter().filter(|(name, _)| is_in_glyph_list(name));
    let by_character: FxHashMap<char, GlyphId> =
        listed.filter_map(|(name, glyph)| Some((agl::name_to_char(name)?, *glyph))).collect();
    let glyph = |code| match (encoding.differences.get(&code), encoding.base) {
        (Some(name), _) => by_name.get(name).copied(),
        (None, Some(_)) => by_character.get(&encoding.character(code)?).copied(),
        (None, None) => program.built_in(code),
    };
    simple_widths(source, font, |code| program.width(glyph(code)?)).map(|()| Encoding::Kept)
}
