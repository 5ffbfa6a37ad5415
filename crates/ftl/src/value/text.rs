//! Text, and Java's view of it: UTF-16 indexes and two notions of white space.

use std::ops::{Deref, Range};

use ecow::EcoString;

use crate::scan;

#[derive(Clone, Debug)]
pub(crate) enum Text<'a> {
    Borrowed(&'a str),
    /// Short text lies inline; longer text is shared, and grows in place while it has one owner.
    Owned(EcoString),
}

impl<'a> Text<'a> {
    pub const EMPTY: Self = Self::Borrowed("");

    #[inline]
    pub fn copy(text: &str) -> Self {
        Self::Owned(text.into())
    }

    #[inline]
    pub fn concat(parts: &[&str]) -> Self {
        let mut text = EcoString::with_capacity(parts.iter().map(|part| part.len()).sum());
        parts.iter().filter(|part| !part.is_empty()).for_each(|part| text.push_str(part));
        Self::Owned(text)
    }

    /// A copy that `edit` has changed in place.
    #[inline(never)]
    pub fn edited(text: &str, edit: impl FnOnce(&mut str)) -> Self {
        let mut copy = EcoString::from(text);
        edit(copy.make_mut());
        Self::Owned(copy)
    }

    #[inline(always)]
    pub fn slice(&self, bytes: Range<usize>) -> Self {
        match self {
            Self::Borrowed(text) => Self::Borrowed(&text[bytes]),
            Self::Owned(text) => Self::Owned(owned_slice(text, bytes)),
        }
    }

    /// `part`, which must be a slice of this text, without a copy where possible.
    #[inline(always)]
    pub fn part(&self, part: &str) -> Self {
        let start = part.as_ptr().addr() - self.as_ptr().addr();
        self.slice(start..start + part.len())
    }

    pub fn push_str(&mut self, tail: &str) {
        match self {
            Self::Owned(text) => text.push_str(tail),
            Self::Borrowed(head) => *self = Self::concat(&[head, tail]),
        }
    }

    /// The text between two UTF-16 indexes. Half a surrogate pair becomes U+FFFD.
    #[inline]
    pub fn utf16_slice(&self, units: Range<usize>) -> Self {
        match self.as_bytes().get(..units.end) {
            Some(head) if scan::is_ascii(head) && !units.is_empty() => self.slice(units),
            _ => self.counted_slice(units),
        }
    }

    fn counted_slice(&self, units: Range<usize>) -> Self {
        if units.is_empty() {
            return Self::EMPTY;
        }
        let (start, splits_first) = self.locate_unit(units.start);
        let (length, splits_last) = self[start..].locate_unit(units.len() - usize::from(splits_first));
        let whole = start..start + length;
        if !splits_first && !splits_last {
            return self.slice(whole);
        }
        let half = |is_split| if is_split { "\u{FFFD}" } else { "" };
        let whole = &self[whole.start..whole.end - if splits_last { 4 } else { 0 }];
        Self::copy(&[half(splits_first), whole, half(splits_last)].concat())
    }
}

#[inline(never)]
fn owned_slice(text: &EcoString, bytes: Range<usize>) -> EcoString {
    if bytes.len() == text.len() { text.clone() } else { text[bytes].into() }
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Owned(text) => text,
        }
    }
}

/// Lengths and indexes as Java counts them.
pub(crate) trait Utf16 {
    fn utf16_len(&self) -> usize;

    /// The first character boundary at or after a UTF-16 index, and whether the index fell inside a surrogate pair.
    fn locate_unit(&self, index: usize) -> (usize, bool);
}

impl Utf16 for str {
    #[inline(always)]
    fn utf16_len(&self) -> usize {
        if scan::is_ascii(self.as_bytes()) {
            return self.len();
        }
        // Each character has one byte that is no continuation, and those of four bytes count twice.
        self.bytes().map(|byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
    }

    fn locate_unit(&self, index: usize) -> (usize, bool) {
        let guess = index.min(self.len());
        if self.as_bytes()[..guess].is_ascii() {
            return (guess, false);
        }
        let mut units = 0;
        for (offset, character) in self.char_indices() {
            if units >= index {
                return (offset, units > index);
            }
            units += character.len_utf16();
        }
        (self.len(), units > index)
    }
}

/// Names are short, so comparing their ends as words beats the call to `memcmp` that `==` makes.
#[inline(always)]
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    let (one, other) = (one.as_bytes(), other.as_bytes());
    match one.len() {
        length if length != other.len() => false,
        0 => true,
        length @ 1..4 => [0, length / 2, length - 1].iter().all(|at| one[*at] == other[*at]),
        4..8 => one.first_chunk::<4>() == other.first_chunk() && one.last_chunk::<4>() == other.last_chunk(),
        8..=16 => one.first_chunk::<8>() == other.first_chunk() && one.last_chunk::<8>() == other.last_chunk(),
        _ => one == other,
    }
}

/// What `String.trim` removes.
pub(crate) fn is_java_blank(character: char) -> bool {
    character <= ' '
}

/// `Character.isWhitespace`, which leaves out the no-break spaces.
#[inline]
pub(crate) fn is_java_whitespace(character: char) -> bool {
    match character {
        '!'..='~' => false,
        '\u{1C}'..='\u{1F}' => true,
        '\u{85}' | '\u{A0}' | '\u{2007}' | '\u{202F}' => false,
        other => other.is_whitespace(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_that_differ_in_any_one_byte_are_not_the_same() {
        for length in 0..20 {
            let name = "a".repeat(length);
            assert!(super::is_same_name(&name, &name.clone()) && !super::is_same_name(&name, &"a".repeat(length + 1)));
            assert!((0..length).all(|at| !super::is_same_name(&name, &format!("{}b{}", &name[..at], &name[at + 1..]))));
        }
    }
}
