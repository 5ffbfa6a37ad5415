//! The CLDR extract that `data/generate.py` writes: sorted lines, each a key and its fields.

use std::cmp::Ordering;
use std::str::Split;

static TABLE: &str = include_str!("../../data/cldr.tsv");

pub(super) const ROOT: &str = "und";

pub(super) type Fields = Split<'static, char>;

/// A binary search in the text itself, so that nothing has to be loaded.
pub(super) fn get(key: &str) -> Option<Fields> {
    let mut lines = TABLE;
    while !lines.is_empty() {
        let middle = lines.len() / 2;
        let start = memchr::memrchr(b'\n', &lines.as_bytes()[..middle]).map_or(0, |end| end + 1);
        let end = middle + memchr::memchr(b'\n', &lines.as_bytes()[middle..])?;
        let mut fields = lines[start..end].split('\t');
        lines = match fields.next()?.cmp(key) {
            Ordering::Equal => return Some(fields),
            Ordering::Less => &lines[end + 1..],
            Ordering::Greater => &lines[..start],
        };
    }
    None
}

pub(super) fn first(key: &str) -> Option<&'static str> {
    get(key)?.next()
}

/// The locale and those it inherits from, ending with the root.
pub(super) fn lineage(locale: &str) -> Vec<Box<str>> {
    let parent = |child: &&str| -> Option<&'static str> { first(&format!("parent:{child}")) };
    let ancestors = std::iter::successors(Some(locale), |child| match *child {
        ROOT => None,
        _ => parent(child).or(child.rsplit_once('-').map(|(parent, _)| parent)).or(Some(ROOT)),
    });
    ancestors.map(Box::from).collect()
}

/// The fields as an array. Absent ones are empty.
pub(super) fn array<const LENGTH: usize>(mut fields: Option<Fields>) -> [&'static str; LENGTH] {
    std::array::from_fn(|_| fields.as_mut().and_then(Iterator::next).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_can_be_found() {
        for line in TABLE.lines() {
            let (key, fields) = line.split_once('\t').unwrap();
            assert_eq!(get(key).expect(key).collect::<Vec<_>>().join("\t"), fields);
        }
        assert!(get("").is_none() && get("de").is_none() && get("zzz").is_none());
    }

    #[test]
    fn every_locale_has_patterns_that_we_can_read() {
        use crate::format::{DateFormat, NumberFormat};
        for tag in TABLE.lines().filter_map(|line| line.split_once("/numbers\t").or(line.split_once("/dates\t"))) {
            let language = crate::Language::parse_leniently(tag.0).unwrap();
            for name in ["number", "percent", "currency"] {
                NumberFormat::new(name, &language).unwrap();
            }
            for name in ["short", "medium", "long", "full"] {
                DateFormat::new(name, crate::value::DateKind::DateTime, &language).unwrap();
            }
        }
    }
}
