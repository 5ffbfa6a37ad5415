//! Lists and objects of which only the start is kept: millions of empty items would take many times the memory of
//! their text. One item too many is kept, so that the reader refuses them.

use std::fmt;
use std::iter::from_fn;
use std::marker::PhantomData;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The most attachments or assets that any setting can allow.
pub const MAX_FILES: usize = 10_000;

/// The items of a list, or the entries of an object, that may have up to [`MAX_FILES`].
pub(crate) struct Capped<T>(pub Vec<T>);

/// An entry of an object, for [`Capped`].
pub(crate) struct Entry<T>(pub String, pub T);

/// Reads a list that may have so many items.
pub(crate) struct FirstItems<T>(usize, PhantomData<T>);

struct FirstEntries<T>(PhantomData<T>);

impl<T> Default for Capped<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Capped<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(FirstItems::allowing(MAX_FILES)).map(Self)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Capped<Entry<T>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FirstEntries(PhantomData)).map(Self)
    }
}

impl<T> FirstItems<T> {
    pub fn allowing(count: usize) -> Self {
        Self(count, PhantomData)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for FirstItems<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let items = from_fn(|| list.next_element().transpose());
        let items = items.take(self.0.saturating_add(1)).collect::<Result<_, _>>()?;
        IgnoredAny.visit_seq(list).map(|_| items)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for FirstEntries<T> {
    type Value = Vec<Entry<T>>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let entries = from_fn(|| object.next_entry().transpose()).take(MAX_FILES + 1);
        let entries = entries.map(|entry| entry.map(|(key, value)| Entry(key, value))).collect::<Result<_, _>>()?;
        IgnoredAny.visit_map(object).map(|_| entries)
    }
}
