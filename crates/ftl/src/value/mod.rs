//! What a template sees. Values borrow their text from the source and the payload wherever they can.

mod hash;
pub(crate) mod json;
mod number;
mod sequence;
mod text;

use std::mem::ManuallyDrop;
use std::rc::Rc;

use crms_base::Budget;

pub(crate) use hash::Hash;
pub(crate) use number::Number;
pub(crate) use sequence::{Items, Range, RangeEnd, Sequence};
pub(crate) use text::{Text, Utf16, is_java_blank, is_java_whitespace, is_same_name};

use crate::fault::{Fault, Outcome};
use crate::interpreter::{Callable, Namespace};
use crate::limits::MAX_VALUE_DEPTH;
use crate::output::Markup;
use crate::regex::Matches;
use crate::syntax::Macro;

#[derive(Clone, Debug, Default)]
pub(crate) enum Value<'a> {
    /// `null`, or what does not exist.
    #[default]
    Missing,
    /// What `x!` gives: empty text, sequence and hash at once.
    Nothing,
    Boolean(bool),
    Number(Number),
    Text(Text<'a>),
    Date(Date),
    Markup(Rc<Markup>),
    Sequence(Rc<Sequence<'a>>),
    Range(Range),
    Hash(Rc<Hash<'a>>),
    Namespace(Namespace),
    /// A macro or a function.
    Macro(&'a Macro),
    /// Anything else that can be called.
    Callable(Rc<Callable<'a>>),
    /// What `?matches` gives: a boolean and a sequence at once.
    Matches(Rc<Matches<'a>>),
    /// One item of that sequence: text that has groups.
    Match(Rc<Matches<'a>>, usize),
}

/// A moment, and which parts of it count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Date {
    /// Since 1970-01-01T00:00Z.
    pub millis: i64,
    pub kind: DateKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateKind {
    Date,
    Time,
    DateTime,
}

impl DateKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Date => "a date",
            Self::Time => "a time",
            Self::DateTime => "a date with time",
        }
    }
}

impl<'a> Value<'a> {
    #[inline]
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing)
    }

    /// A clone, without a call for the kinds of value that payloads are made of.
    #[inline(always)]
    pub fn share(&self) -> Self {
        match *self {
            Self::Text(Text::Borrowed(text)) => Self::Text(Text::Borrowed(text)),
            Self::Number(Number::Small { units, scale }) => Self::Number(Number::Small { units, scale }),
            Self::Hash(ref hash) => Self::Hash(hash.clone()),
            _ => self.clone(),
        }
    }

    /// True for the usual values, whose drop is then not worth its call.
    #[inline(always)]
    fn surely_owns_nothing(&self) -> bool {
        matches!(self, Self::Missing | Self::Text(Text::Borrowed(_)) | Self::Number(Number::Small { .. }))
    }

    /// A quicker drop.
    #[inline(always)]
    pub fn discard(self) {
        if self.surely_owns_nothing() {
            std::mem::forget(self);
        }
    }

    /// A quicker assignment. The usual values go field by field: copied whole, one that has just been made would have to
    /// reach the cache first.
    #[inline(always)]
    pub fn set(&mut self, value: Self) {
        self.clear();
        let value = ManuallyDrop::new(value);
        let mut put = |value| std::mem::forget(std::mem::replace(self, value));
        match *value {
            Self::Text(Text::Borrowed(text)) => put(Self::Text(Text::Borrowed(text))),
            Self::Number(Number::Small { units, scale }) => put(Self::Number(Number::Small { units, scale })),
            _ => put(ManuallyDrop::into_inner(value)),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        if self.surely_owns_nothing() { std::mem::forget(std::mem::take(self)) } else { *self = Self::Missing }
    }

    /// The text of a value that is text, as opposed to one that can be formatted.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Nothing => Some(""),
            Self::Match(matches, index) => Some(matches.found_text(*index)),
            _ => None,
        }
    }

    #[inline]
    pub fn as_text(&self) -> Option<Text<'a>> {
        match self {
            Self::Text(text) => Some(text.clone()),
            other => other.as_str().map(Text::copy),
        }
    }

    #[inline]
    pub fn as_boolean(&self) -> Option<bool> {
        match self {
            Self::Boolean(boolean) => Some(*boolean),
            Self::Matches(matches) => Some(matches.is_whole),
            _ => None,
        }
    }

    /// The items of a value that is a sequence.
    #[inline]
    pub fn items(&self, budget: &Budget) -> Outcome<Option<Items<'a>>> {
        Ok(Some(match self {
            Self::Sequence(sequence) => Items::Stored(sequence.clone()),
            Self::Range(range) => Items::Range(*range),
            Self::Nothing => Items::Range(Range::EMPTY),
            Self::Matches(matches) => Items::Matches(matches.clone(), matches.count(budget)?),
            _ => return Ok(None),
        }))
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self, Self::Sequence(_) | Self::Range(_) | Self::Nothing | Self::Matches(_))
    }

    pub fn is_hash(&self) -> bool {
        matches!(self, Self::Hash(_) | Self::Namespace(_) | Self::Nothing)
    }

    /// The type, for a message.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Nothing => "empty",
            Self::Boolean(_) | Self::Matches(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::Text(_) | Self::Match(..) => "text",
            Self::Date(date) => date.kind.name(),
            Self::Markup(_) => "markup",
            Self::Sequence(_) | Self::Range(_) => "a list",
            Self::Hash(_) | Self::Namespace(_) => "a map",
            Self::Macro(definition) if !definition.is_function => "a macro",
            Self::Macro(_) | Self::Callable(_) => "a function",
        }
    }

    /// How many containers deep the value is. Dropping it recurses that far.
    #[inline]
    fn depth(&self) -> usize {
        match self {
            Self::Sequence(sequence) => sequence.depth(),
            Self::Hash(hash) => hash.depth(),
            Self::Callable(callable) => callable.depth,
            _ => 0,
        }
    }

    /// The depth of a container that holds this value.
    #[inline]
    pub fn enclosing_depth(&self) -> Outcome<usize> {
        match self.depth() {
            depth if depth < MAX_VALUE_DEPTH => Ok(depth + 1),
            _ => Err(Fault::limit("lists or maps inside one another", MAX_VALUE_DEPTH)),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $convert:expr,)*) => {$(
        impl<'a> From<$source> for Value<'a> {
            #[inline]
            fn from(source: $source) -> Self {
                $convert(source)
            }
        }
    )*};
}

value_from! {
    bool => Self::Boolean,
    Number => Self::Number,
    Date => Self::Date,
    Text<'a> => Self::Text,
    i64 => |integer| Self::Number(Number::integer(integer)),
    usize => |count| Self::Number(Number::integer(count as i64)),
    &'a str => |text| Self::Text(Text::Borrowed(text)),
    String => |text: String| Self::Text(Text::copy(&text)),
    Markup => |markup| Self::Markup(Rc::new(markup)),
    Sequence<'a> => |sequence| Self::Sequence(Rc::new(sequence)),
    Hash<'a> => |hash| Self::Hash(Rc::new(hash)),
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_is_three_words() {
        assert_eq!(size_of::<crate::fault::Outcome<super::Value<'_>>>(), 24);
    }
}
