//! The two escapes: entities for markup, and backslashes for CSS.

use std::borrow::Cow;
use std::fmt::Write;

use super::context::CssPlace;
use crate::Escaping;
use crate::value::byte_set;

/// The CSS functions that load nothing.
const HARMLESS_FUNCTIONS: [&str; 20] = [
    "rgb",
    "rgba",
    "hsl",
    "hsla",
    "hwb",
    "lab",
    "lch",
    "oklab",
    "oklch",
    "calc",
    "min",
    "max",
    "clamp",
    "var",
    "rotate",
    "scale",
    "translate",
    "repeat",
    "minmax",
    "linear-gradient",
];

const NEEDS_ENTITY: [bool; 256] = byte_set!(b'<' | b'>' | b'&' | b'"' | b'\'');

/// For a byte that needs one.
#[inline]
fn entity(byte: u8, escaping: Escaping) -> &'static str {
    match byte {
        b'<' => "&lt;",
        b'>' => "&gt;",
        b'&' => "&amp;",
        b'"' => "&quot;",
        _ if escaping == Escaping::Xml => "&apos;",
        _ => "&#39;",
    }
}

/// Whether the text needs no entity.
#[inline]
pub(super) fn is_inert(text: &str) -> bool {
    const ONES: u64 = u64::MAX / 0xFF;
    // Eight bytes at a time. `<` and `>` differ in one bit, and so do `&` and `'`.
    let is_clean = |word: u64| {
        let find = |ignored: u8, byte: u8| {
            let difference = (word | (ONES * u64::from(ignored))) ^ (ONES * u64::from(byte));
            difference.wrapping_sub(ONES) & !difference
        };
        (find(2, b'>') | find(1, b'\'') | find(0, b'"')) & (ONES << 7) == 0
    };
    let bytes = text.as_bytes();
    match (bytes.last_chunk::<8>(), bytes.first_chunk::<4>().zip(bytes.last_chunk::<4>())) {
        (Some(last), _) => {
            is_clean(u64::from_le_bytes(*last))
                && bytes.as_chunks().0.iter().all(|word| is_clean(u64::from_le_bytes(*word)))
        }
        (_, Some((first, last))) => {
            is_clean(u64::from(u32::from_le_bytes(*first)) << 32 | u64::from(u32::from_le_bytes(*last)))
        }
        _ => !bytes.iter().any(|byte| NEEDS_ENTITY[usize::from(*byte)]),
    }
}

pub(crate) fn entities_length(text: &str, escaping: Escaping) -> usize {
    let special = text.bytes().filter(|byte| NEEDS_ENTITY[usize::from(*byte)]);
    text.len() + special.map(|byte| entity(byte, escaping).len() - 1).sum::<usize>()
}

pub(crate) fn entities(text: &str, escaping: Escaping, out: &mut String) {
    let mut written = 0;
    for (offset, byte) in text.bytes().enumerate().filter(|(_, byte)| NEEDS_ENTITY[usize::from(*byte)]) {
        out.push_str(&text[written..offset]);
        out.push_str(entity(byte, escaping));
        written = offset + 1;
    }
    out.push_str(&text[written..]);
}

/// Undoes [`entities`].
pub(super) fn without_entities(escaped: &str) -> Cow<'_, str> {
    if !escaped.contains('&') {
        return escaped.into();
    }
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&#39;", "'"), ("&amp;", "&")];
    entities.iter().fold(escaped.to_owned(), |text, (entity, character)| text.replace(entity, character)).into()
}

/// The characters of `text`, each with whether it could end a string, a comment, a rule or the element.
fn css_characters(text: &str) -> impl Iterator<Item = (char, bool)> {
    text.char_indices().map(|(offset, character)| {
        let is_harmless = match character {
            // Inside inline SVG a style sheet is markup, where only a lone ampersand is itself.
            '&' => text[offset + 1..].starts_with(' '),
            ' ' | '-' | '_' | '.' | ',' | '#' | '%' | '+' | '?' => true,
            _ => character.is_ascii_alphanumeric() || !character.is_ascii(),
        };
        (character, !is_harmless)
    })
}

pub(super) fn css_length(text: &str) -> usize {
    css_characters(text)
        .map(|(character, is_active)| if is_active { r"\00 ".len() } else { character.len_utf8() })
        .sum()
}

/// Escapes for CSS. Inside a string or `url()` the result reads as `text`; anywhere else it is no more than words.
pub(super) fn css(text: &str, out: &mut String) {
    for (character, is_active) in css_characters(text) {
        if is_active {
            let _ = write!(out, "\\{:x} ", u32::from(character));
        } else {
            out.push(character);
        }
    }
}

/// Whether the text may keep its meaning as CSS: `12mm`, `rgb(0 0 0 / 50%)`, `"Liberation Sans", serif`.
pub(super) fn is_plain_css(text: &str, place: CssPlace) -> bool {
    let takes_declarations = match place {
        CssPlace::Quoted => return false,
        CssPlace::AttributeDeclarations => return true,
        CssPlace::Declarations => true,
        CssPlace::Value => false,
    };
    let is_word = |character: char| character.is_alphanumeric() || character == '-';
    let (mut open_functions, mut quote) = (0_usize, None);
    for (offset, character) in text.char_indices() {
        let is_allowed = match character {
            ' ' | '_' | '.' | ',' | '#' | '%' | '+' => true,
            '"' | '\'' if quote.is_none_or(|open| open == character) => {
                quote = quote.xor(Some(character));
                true
            }
            _ if quote.is_some() => is_word(character),
            '(' => {
                open_functions += 1;
                HARMLESS_FUNCTIONS.contains(&&text[text[..offset].trim_end_matches(is_word).len()..offset])
            }
            ')' => open_functions.checked_sub(1).map(|open| open_functions = open).is_some(),
            // At either end it could join a star of the template's into a comment mark.
            '/' => offset > 0 && offset + 1 < text.len(),
            ':' | ';' => takes_declarations,
            '!' => true,
            _ => is_word(character),
        };
        if !is_allowed {
            return false;
        }
    }
    open_functions == 0 && quote.is_none()
}
