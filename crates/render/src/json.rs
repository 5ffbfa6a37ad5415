//! JSON read one level at a time. Numbers keep their spelling, and what nobody looks at is never built.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use crms_base::json_fault;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// A value whose children are still text.
#[derive(Debug)]
pub(crate) enum Json<'a> {
    Null,
    Boolean(bool),
    Number(&'a str),
    String(Cow<'a, str>),
    Array(Vec<&'a RawValue>),
    /// Sorted by name. Of members with one name only the last is kept, as a template sees it.
    Object(Vec<(Cow<'a, str>, &'a RawValue)>),
}

impl<'a> Json<'a> {
    /// Checks the syntax of the whole text and reads its outermost level. An error is worded for a person.
    pub(crate) fn parse(text: &'a str) -> Result<Self, String> {
        Self::outermost(text).map_err(|error| json_fault(text.as_bytes(), &error, error.line(), error.column()))
    }

    fn outermost(text: &'a str) -> serde_json::Result<Self> {
        Ok(match text.trim_ascii_start().as_bytes().first() {
            Some(b'{') => Self::Object(serde_json::from_str::<Members>(text)?.0),
            Some(b'[') => Self::Array(serde_json::from_str(text)?),
            Some(b'"') => Self::String(serde_json::from_str::<Text>(text)?.0),
            Some(b'-' | b'0'..=b'9') => Self::Number(serde_json::from_str::<&RawValue>(text)?.get()),
            _ => serde_json::from_str::<Option<bool>>(text)?.map_or(Self::Null, Self::Boolean),
        })
    }

    /// Reads the outermost level of a child, whose syntax has been checked with its parent's.
    pub(crate) fn of_child(child: &'a RawValue) -> serde_json::Result<Self> {
        let text = child.get();
        match text.as_bytes() {
            [b'-' | b'0'..=b'9', ..] => Ok(Self::Number(text)),
            [b'"', content @ .., _] if !content.contains(&b'\\') => Ok(Self::String(text[1..=content.len()].into())),
            _ => Self::outermost(text),
        }
    }

    /// The index of an object's member.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        let Self::Object(members) = self else { return None };
        members.binary_search_by(|(known, _)| order(known, name)).ok()
    }

    /// The number of items or members.
    pub(crate) fn child_count(&self) -> usize {
        match self {
            Self::Array(items) => items.len(),
            Self::Object(members) => members.len(),
            _ => 0,
        }
    }

    /// The items or members, each with the step that leads to it.
    pub(crate) fn children(&self) -> impl Iterator<Item = (Step<'_>, &'a RawValue)> {
        (0..).map_while(|index| match self {
            Self::Array(items) => items.get(index).map(|item| (Step::Item(index), *item)),
            Self::Object(members) => members.get(index).map(|(name, value)| (Step::Member(name), *value)),
            _ => None,
        })
    }
}

/// The usual order of texts. Most names differ in their first byte, which spares the call that compares the rest.
#[inline]
pub(crate) fn order(a: &str, b: &str) -> Ordering {
    a.as_bytes().first().cmp(&b.as_bytes().first()).then_with(|| a.cmp(b))
}

/// One step of a JSON Pointer (RFC 6901).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step<'a> {
    Member(&'a str),
    Item(usize),
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Member(name) => write!(formatter, "/{}", excerpt(name).replace('~', "~0").replace('/', "~1")),
            Self::Item(index) => write!(formatter, "/{index}"),
        }
    }
}

/// The start of a stranger's text, short enough for a message.
pub(crate) fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

struct Members<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(name), value)) = map.next_entry()? {
            self.0.push((name, value));
        }
        self.0.reverse();
        self.0.sort_by(|(a, _), (b, _)| order(a, b));
        self.0.dedup_by(|(a, _), (b, _)| a == b);
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_member_of_a_name_wins() {
        let json = Json::parse(r#"{"b": 1, "a/~": 0.10, "\u0062": [ 3 ]}"#).unwrap();
        let members: Vec<String> = json.children().map(|(step, value)| format!("{step}={value}")).collect();
        assert_eq!(members, ["/a~1~0=0.10", "/b=[ 3 ]"]);
    }

    #[test]
    fn faults_are_found_at_any_depth() {
        for text in ["", "1 2", "01", r#"{"a": [{"b": 1,}]}"#, "[[nul]]", "{'a': 1}"] {
            assert!(Json::parse(text).is_err(), "{text}");
        }
    }
}
