//! Literals for other programs: `?c`, `?js_string` and their kin.

use std::fmt::Write;

use super::digits::{Digits, Rounding};
use super::number::Shape;
use super::number_pattern::Symbols;
use crate::fault::Outcome;
use crate::scan::byte_set;
use crate::value::Number;

/// The setting `c_format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CFormat {
    Legacy,
    JavaScriptOrJson,
    JavaScript,
    Json,
    Java,
    XmlSchema,
}

/// The language of a string literal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quoting {
    Java,
    Json,
    JavaScript { escapes_apostrophe: bool },
}

impl CFormat {
    pub const NAMES: [(&str, Self); 7] = [
        ("legacy", Self::Legacy),
        ("default", Self::Legacy),
        ("JavaScript or JSON", Self::JavaScriptOrJson),
        ("JavaScript", Self::JavaScript),
        ("JSON", Self::Json),
        ("Java", Self::Java),
        ("XS", Self::XmlSchema),
    ];

    /// `None` if text is written as it is.
    pub fn quoting(self) -> Option<Quoting> {
        match self {
            Self::Legacy | Self::JavaScriptOrJson | Self::Json => Some(Quoting::Json),
            Self::JavaScript => Some(Quoting::JavaScript { escapes_apostrophe: false }),
            Self::Java => Some(Quoting::Java),
            Self::XmlSchema => None,
        }
    }

    pub fn null(self) -> &'static str {
        if self == Self::XmlSchema { "" } else { "null" }
    }

    pub fn write_number(self, number: &Number, out: &mut String) -> Outcome<()> {
        const LEGACY_PLACES: i64 = 16;
        if let Some(integer) = number.as_integer() {
            out.push_str(itoa::Buffer::new().format(integer));
            return Ok(());
        }
        if number.is_binary() && !number.to_f64().is_finite() {
            out.push_str(&self.non_finite(number));
            return Ok(());
        }
        let shortest;
        let number = match number {
            Number::Float(_) if self != Self::Legacy => {
                shortest = number.add(&Number::integer(0))?;
                &shortest
            }
            _ => number,
        };
        Digits::of(number, |mut digits| {
            let shape = Shape { min_integer: 1, ..Shape::default() };
            let mut exponent = 0;
            if self == Self::Legacy {
                digits.round(digits.point + LEGACY_PLACES, Rounding::HalfEven)?;
            } else if self != Self::XmlSchema && (digits.point < -5 || digits.point - digits.count() >= 100) {
                exponent = std::mem::replace(&mut digits.point, 1) - 1;
            }
            out.push_str(if digits.is_negative { "-" } else { "" });
            shape.write_fixed(&digits, &Symbols::COMPUTER, out);
            if exponent != 0 {
                let _ = write!(out, "E{exponent:+}");
            }
            Ok(())
        })
    }

    fn non_finite(self, number: &Number) -> String {
        let [positive, negative, nan] = match self {
            Self::Legacy | Self::XmlSchema => ["INF", "-INF", "NaN"],
            Self::Java => ["POSITIVE_INFINITY", "NEGATIVE_INFINITY", "NaN"],
            _ => ["Infinity", "-Infinity", "NaN"],
        };
        let class = match (self, number) {
            (Self::Java, Number::Float(_)) => "Float.",
            (Self::Java, _) => "Double.",
            _ => "",
        };
        let signed = if number.is_negative() { negative } else { positive };
        [class, if number.to_f64().is_nan() { nan } else { signed }].concat()
    }
}

/// Escapes text for the inside of a string literal. It can grow to six times its length.
pub(crate) fn escape_literal(text: &str, quoting: Quoting, out: &mut String) {
    // Beyond ASCII, only characters that start with C2 or E2 may need an escape.
    const IS_PLAIN: [bool; 256] =
        byte_set!(b'?'..=b'[' | b']'..=b'~' | b' ' | b'('..=b'.' | b'0'..=b';' | 0x80..=0xC1 | 0xC3..=0xE1 | 0xE3..);
    let mut written = 0;
    while let Some(length) = text[written..].bytes().position(|byte| !IS_PLAIN[usize::from(byte)])
        && let Some(character) = text[written + length..].chars().next()
    {
        let offset = written + length;
        out.push_str(&text[std::mem::replace(&mut written, offset + character.len_utf8())..offset]);
        let (before, after) = (&text[..offset], &text[offset + character.len_utf8()..]);
        // The ends of the text count as dangerous, since they may meet the rest of `</`, `]]>`, `-->` or `<!`.
        let closes_section = || ["]]", "--"].iter().any(|mark| before.ends_with(mark) || mark.ends_with(before));
        let needs_code = match (character, quoting) {
            ('\n' | '\r' | '\t' | '\u{8}' | '\u{C}', _) => {
                out.push_str(["\\b", "\\t", "\\n", "", "\\f", "\\r"][character as usize - 8]);
                continue;
            }
            ('\0'..='\u{1F}', _) => true,
            (_, Quoting::Java) => false,
            ('\u{7F}'..='\u{9F}' | '\u{2028}' | '\u{2029}', _) => true,
            ('<', _) => after.is_empty() || after.starts_with(['!', '?']),
            ('>', Quoting::Json) => closes_section(),
            _ => false,
        };
        let needs_backslash = match (character, quoting) {
            ('"' | '\\', _) => true,
            (_, Quoting::Java) => false,
            ('\'', Quoting::JavaScript { escapes_apostrophe }) => escapes_apostrophe,
            ('/', _) => before.is_empty() || before.ends_with('<'),
            ('>', _) => closes_section(),
            _ => false,
        };
        let code = u32::from(character);
        let _ = match quoting {
            Quoting::Java if needs_code => write!(out, "\\u{code:04x}"),
            Quoting::JavaScript { .. } if needs_code && code < 0x100 => write!(out, "\\x{code:02X}"),
            _ if needs_code => write!(out, "\\u{code:04X}"),
            _ if needs_backslash => out.write_char('\\').and_then(|()| out.write_char(character)),
            _ => out.write_char(character),
        };
    }
    out.push_str(&text[written..]);
}
