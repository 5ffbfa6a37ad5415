//! The one place where a file that a person has saved becomes text.

use std::borrow::Cow;

use crate::{Problem, ProblemKind, Result};

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, as PowerShell writes it. The mark is left out.
/// Any other file is refused as a problem of the given kind, since a guess at its code page would misspell names.
pub fn decode_text<'a>(name: &str, content: &'a [u8], refusal: ProblemKind) -> Result<Cow<'a, str>> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(content);
    // Without its mark, ASCII in UTF-16 is valid UTF-8, but for the zeros.
    let Some(offset) = text.find('\0').or_else(|| is_damaged.then(|| text.find('\u{fffd}')).flatten()) else {
        return Ok(text);
    };
    let line = text[..offset].split('\n').count();
    Err(Problem::new(refusal, format!("{name} is not {} text, first in line {line}", encoding.name()))
        .with_hint("Save the file as UTF-8, not as Windows-1252 (\"ANSI\") or another encoding"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_names_the_encoding_and_nothing_else_is_guessed() {
        let decode = |content| decode_text("a", content, ProblemKind::RevisionInvalid).map_err(|it| it.detail.clone());
        for content in [&b"f\xC3\xBC"[..], b"\xEF\xBB\xBFf\xC3\xBC", b"\xFF\xFEf\0\xFC\0", b"\xFE\xFF\0f\0\xFC"] {
            assert_eq!(decode(content).unwrap(), "fü");
        }
        assert_eq!(decode(b"\nf\xFC").unwrap_err(), "a is not UTF-8 text, first in line 2");
        assert_eq!(decode(b"f\0").unwrap_err(), "a is not UTF-8 text, first in line 1");
        assert_eq!(decode(b"\xFF\xFEf\0\0\xD8").unwrap_err(), "a is not UTF-16LE text, first in line 1");
    }
}
