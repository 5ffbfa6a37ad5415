//! Built-ins that escape text for a URL or for another language's string.

use super::Implementation::Text as OnText;
use super::{Answer, BuiltIn, Call, property, text_method};
use crate::fault::{Fault, Outcome};
use crate::format::{Quoting, escape_literal};
use crate::scan::byte_set;
use crate::value::Text;

pub(super) const TABLE: &[BuiltIn] = &[
    text_method("url", 0, 1, OnText(|call, text| url(call, text, false))),
    text_method("url_path", 0, 1, OnText(|call, text| url(call, text, true))),
    property("j_string", OnText(|call, text| literal(call, text, Quoting::Java))),
    property("js_string", OnText(|call, text| literal(call, text, Quoting::JavaScript { escapes_apostrophe: true }))),
    property("json_string", OnText(|call, text| literal(call, text, Quoting::Json))),
];

const IS_SAFE_IN_URL: [bool; 256] =
    byte_set!(b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'-' | b'.' | b'!' | b'~' | b'\''..=b'*');
const HEX: &[u8; 16] = b"0123456789ABCDEF";
/// The bytes 80 to 9F of windows-1252, with NUL for those that it leaves unused.
const WINDOWS_1252: &str = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ";
/// Where ISO 8859-15 differs from 8859-1.
const LATIN_9: [(u8, char); 8] =
    [(0xA4, '€'), (0xA6, 'Š'), (0xA8, 'š'), (0xB4, 'Ž'), (0xB8, 'ž'), (0xBC, 'Œ'), (0xBD, 'œ'), (0xBE, 'Ÿ')];

fn literal<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>, quoting: Quoting) -> Answer<'a> {
    call.build(|run, out| run.reserve(6 * text.len()).map(|()| escape_literal(text, quoting, out)))
}

fn url<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>, keeps_slashes: bool) -> Answer<'a> {
    let settings = &call.run.settings;
    let charset = Charset::named(
        call.optional_text(0)?.or(settings.url_charset.as_deref()).unwrap_or(&settings.output_encoding),
    )?;
    let is_safe = |byte: u8| IS_SAFE_IN_URL[usize::from(byte)] || (keeps_slashes && byte == b'/');
    call.build(|run, out| {
        run.reserve(12 * text.len())?;
        let mut rest = &**text;
        while let Some(start) = rest.bytes().position(|byte| !is_safe(byte)) {
            let end = rest[start..].bytes().position(is_safe).map_or(rest.len(), |length| start + length);
            out.push_str(&rest[..start]);
            charset.encode(&rest[start..end], |byte| {
                out.extend([b'%', HEX[usize::from(byte >> 4)], HEX[usize::from(byte & 15)]].map(char::from))
            });
            rest = &rest[end..];
        }
        run.append(out, rest)
    })
}

#[derive(Clone, Copy)]
enum Charset {
    Utf8,
    Utf16 {
        is_big_endian: bool,
        has_mark: bool,
    },
    /// Gives the byte of a character that is not ASCII.
    SingleByte(fn(char) -> Option<u8>),
}

impl Charset {
    fn named(name: &str) -> Outcome<Self> {
        if name == "UTF-8" {
            return Ok(Self::Utf8);
        }
        Ok(match name.to_ascii_uppercase().replace(['-', '_'], "").as_str() {
            "UTF8" => Self::Utf8,
            "UTF16" => Self::Utf16 { is_big_endian: true, has_mark: true },
            "UTF16BE" => Self::Utf16 { is_big_endian: true, has_mark: false },
            "UTF16LE" => Self::Utf16 { is_big_endian: false, has_mark: false },
            "USASCII" | "ASCII" => Self::SingleByte(|_| None),
            "ISO88591" | "LATIN1" => Self::SingleByte(|character| u8::try_from(character).ok()),
            "ISO885915" | "LATIN9" => Self::SingleByte(|character| {
                let unchanged =
                    u8::try_from(character).ok().filter(|byte| LATIN_9.iter().all(|change| change.0 != *byte));
                unchanged.or_else(|| LATIN_9.iter().find(|change| change.1 == character).map(|change| change.0))
            }),
            "WINDOWS1252" | "CP1252" => Self::SingleByte(|character| {
                let added =
                    || WINDOWS_1252.chars().position(|known| known == character).map(|index| 0x80 + index as u8);
                u8::try_from(character).ok().filter(|byte| *byte >= 0xA0).or_else(added)
            }),
            _ => {
                return Err(Fault::new(format!("{} is not a supported charset", crms_base::abridged(name)))
                    .hint("Use UTF-8, UTF-16, US-ASCII, ISO-8859-1, ISO-8859-15 or windows-1252"));
            }
        })
    }

    fn encode(self, text: &str, emit: impl FnMut(u8)) {
        match self {
            Self::Utf8 => text.bytes().for_each(emit),
            Self::Utf16 { is_big_endian, has_mark } => {
                let units = has_mark.then_some(0xFEFF).into_iter().chain(text.encode_utf16());
                units.flat_map(if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).for_each(emit);
            }
            Self::SingleByte(byte_of) => {
                let byte =
                    |character: char| if character.is_ascii() { Some(character as u8) } else { byte_of(character) };
                text.chars().map(|character| byte(character).unwrap_or(b'?')).for_each(emit);
            }
        }
    }
}
