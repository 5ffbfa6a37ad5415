//! The two escapes: entities for markup, and backslashes for CSS.

use std::borrow::Cow;
use std::fmt::Write;

use super::context::CssPlace;
use crate::Escaping;
use crate::scan;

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

/// The offset of the first byte that needs an entity.
#[inline(always)]
fn find_special(text: &str) -> Option<usize> {
    scan::position(text.as_bytes(), |word| {
        word.equal_either(b'<', b'>') | word.equal_either(b'&', b'\'') | word.equal(b'"')
    })
}

/// Whether the text needs no entity.
#[inline(always)]
pub(super) fn is_inert(text: &str) -> bool {
    find_special(text).is_none()
}

/// Hands on the pieces that make the text with entities.
#[inline(always)]
fn escaped_pieces(mut text: &str, escaping: Escaping, mut take: impl FnMut(&str)) {
    while let Some(offset) = find_special(text) {
        take(&text[..offset]);
        take(entity(text.as_bytes()[offset], escaping));
        text = &text[offset + 1..];
    }
    take(text);
}

pub(crate) fn entities_length(text: &str, escaping: Escaping) -> usize {
    let mut length = 0;
    escaped_pieces(text, escaping, |piece| length += piece.len());
    length
}

pub(crate) fn entities(text: &str, escaping: Escaping, out: &mut String) {
    escaped_pieces(text, escaping, |piece| out.push_str(piece));
}

/// Writes white space as references, for an attribute without quotes, which it would end.
pub(super) fn white_space(text: &str, out: &mut String) {
    for character in text.chars() {
        if character.is_ascii_whitespace() {
            let _ = write!(out, "&#{};", u32::from(character));
        } else {
            out.push(character);
        }
    }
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
