//! Hashes, whose keys keep the order in which they came.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Text, Value, is_same_name};
use crate::fault::Outcome;

/// Up to this size, comparing the keys in a row is faster than hashing one.
const MAX_UNINDEXED: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hash<'a> {
    entries: Vec<(Text<'a>, Value<'a>)>,
    index: Option<Box<Index>>,
    depth: usize,
}

#[derive(Clone, Debug, Default)]
struct Index {
    positions: HashTable<usize>,
    /// Randomly seeded, because strangers choose the keys.
    hasher: DefaultHashBuilder,
}

impl Drop for Hash<'_> {
    fn drop(&mut self) {
        for (key, value) in std::mem::take(&mut self.entries) {
            Value::Text(key).discard();
            value.discard();
        }
    }
}

impl<'a> Hash<'a> {
    /// Of a key that comes twice, the last value counts.
    pub fn new(entries: Vec<(Text<'a>, Value<'a>)>) -> Outcome<Self> {
        let repeats =
            |position: usize| entries[..position].iter().any(|(key, _)| is_same_name(key, &entries[position].0));
        if entries.len() > MAX_UNINDEXED || (1..entries.len()).any(repeats) {
            let mut hash = Self { entries: Vec::with_capacity(entries.len()), index: None, depth: 0 };
            return entries.into_iter().try_for_each(|(key, value)| hash.insert(key, value)).map(|()| hash);
        }
        let depth =
            entries.iter().try_fold(0, |depth, (_, value)| value.enclosing_depth().map(|own| own.max(depth)))?;
        Ok(Self { entries, index: None, depth })
    }

    #[inline(always)]
    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.position(key).map(|position| &self.entries[position].1)
    }

    #[inline(always)]
    fn position(&self, key: &str) -> Option<usize> {
        if let Some(index) = &self.index {
            return self.indexed_position(index, key);
        }
        // With `Iterator::position` this stays a call of its own, in the way of every `a.b`.
        for (position, (known, _)) in self.entries.iter().enumerate() {
            if is_same_name(known, key) {
                return Some(position);
            }
        }
        None
    }

    #[inline(never)]
    fn indexed_position(&self, index: &Index, key: &str) -> Option<usize> {
        index.positions.find(index.hasher.hash_one(key), |position| *self.entries[*position].0 == *key).copied()
    }

    /// A key that is there already keeps its place.
    pub fn insert(&mut self, key: Text<'a>, value: Value<'a>) -> Outcome<()> {
        self.depth = self.depth.max(value.enclosing_depth()?);
        if let Some(position) = self.position(&key) {
            self.entries[position].1 = value;
            return Ok(());
        }
        self.entries.push((key, value));
        if self.entries.len() > MAX_UNINDEXED {
            let Index { positions, hasher } = &mut **self.index.get_or_insert_default();
            let hash_at = |position: &usize| hasher.hash_one::<&str>(&self.entries[*position].0);
            for position in positions.len()..self.entries.len() {
                positions.insert_unique(hash_at(&position), position, hash_at);
            }
        }
        Ok(())
    }

    pub fn entries(&self) -> &[(Text<'a>, Value<'a>)] {
        &self.entries
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(key, _)| &**key)
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }
}
