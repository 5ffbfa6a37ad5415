//! The Unicode Bidirectional Algorithm (UAX #9).

use std::ops::Range;

use icu_properties::{CodePointMapData, props};
use unicode_bidi::{BidiClass, BidiDataSource, BidiInfo, Level};

/// No character before the Hebrew block runs right to left, and in UTF-8 they all start with a smaller byte.
const FIRST_RIGHT_TO_LEFT_BYTE: u8 = 0xD6;

/// The embedding level of each byte of a paragraph. Odd levels run right to left.
#[derive(Debug)]
pub struct Levels(Vec<Level>);

impl Levels {
    /// Resolves a paragraph with the given base direction. Text that only runs left to right costs one scan.
    pub fn resolve(text: &str, right_to_left: bool) -> Self {
        // ICU's trie is several times as fast as the table that `unicode_bidi` searches.
        let classes = CodePointMapData::<props::BidiClass>::new();
        let reverses = |character| {
            use BidiClass::{AL, AN, R, RLE, RLI, RLO};
            matches!(classes.bidi_class(character), R | AL | AN | RLE | RLI | RLO)
        };
        let may_reverse = text.bytes().fold(0, u8::max) >= FIRST_RIGHT_TO_LEFT_BYTE;
        if right_to_left || may_reverse && text.chars().filter(|c| *c >= '\u{590}').any(reverses) {
            let base = if right_to_left { Level::rtl() } else { Level::ltr() };
            Self(BidiInfo::new_with_data_source(&classes, text, Some(base)).levels)
        } else {
            Self(Vec::new())
        }
    }

    /// Like [`Self::resolve`], as if each formatting character stood before its offset; those never decrease.
    pub fn resolve_with_controls(text: &str, controls: &[(usize, char)], right_to_left: bool) -> Self {
        let (mut controlled, mut start) = (String::with_capacity(text.len() + 3 * controls.len()), 0);
        for &(offset, control) in controls {
            controlled.push_str(&text[std::mem::replace(&mut start, offset)..offset]);
            controlled.push(control);
        }
        controlled.push_str(&text[start..]);
        let Self(all) = Self::resolve(&controlled, right_to_left);
        if all.is_empty() {
            return Self(all);
        }
        let (mut levels, mut rest) = (Vec::with_capacity(text.len()), all.as_slice());
        for &(offset, control) in controls {
            let (before, others) = rest.split_at(offset - levels.len());
            levels.extend(before);
            rest = &others[control.len_utf8()..];
        }
        levels.extend(rest);
        Self(levels)
    }

    /// Whether every level is 0, so that no line needs reordering.
    pub fn is_left_to_right(&self) -> bool {
        self.0.is_empty()
    }

    /// The level at a byte offset; past the end, that of the last character.
    pub fn at(&self, offset: usize) -> u8 {
        self.0.get(offset).or(self.0.last()).map_or(0, Level::number)
    }

    /// Where the stretch of one level that starts the range ends.
    pub fn run_end(&self, range: Range<usize>) -> usize {
        let Some([first, rest @ ..]) = self.0.get(range.clone()) else { return range.end };
        range.start + 1 + rest.iter().take_while(|level| *level == first).count()
    }
}

/// Puts the parts of one line from logical into left-to-right order (rule L2).
pub fn visual_order<T>(parts: &mut [T], level: impl Fn(&T) -> u8) {
    let highest = parts.iter().map(&level).max().unwrap_or(0);
    for threshold in (1..=highest).rev() {
        parts.split_mut(|part| level(part) < threshold).for_each(<[T]>::reverse);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_text_needs_no_levels() {
        assert!(Levels::resolve("Größe 12 €", false).is_left_to_right());
    }

    #[test]
    fn hebrew_runs_right_to_left_and_its_digits_do_not() {
        let text = "a שלום 12";
        let levels = Levels::resolve(text, false);
        assert_eq!([levels.at(0), levels.at(2), levels.at(text.len() - 1)], [0, 1, 2]);
        assert_eq!(levels.run_end(2..text.len()), text.len() - 2);
    }

    #[test]
    fn controls_count_without_being_in_the_text() {
        let levels = Levels::resolve_with_controls("abc", &[(1, '\u{202e}'), (2, '\u{202c}')], false);
        assert_eq!([0, 1, 2].map(|offset| levels.at(offset)), [0, 1, 0]);
        assert!(Levels::resolve_with_controls("abc", &[(1, '\u{2066}'), (2, '\u{2069}')], false).is_left_to_right());
    }

    #[test]
    fn higher_levels_are_reversed_first() {
        let mut parts = [('a', 0), ('b', 1), ('c', 2), ('d', 2), ('e', 1), ('f', 0)];
        visual_order(&mut parts, |part| part.1);
        assert_eq!(String::from_iter(parts.map(|part| part.0)), "aecdbf");
    }
}
