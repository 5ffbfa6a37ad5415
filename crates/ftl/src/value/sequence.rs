//! Sequences: stored ones, and ranges, which cost nothing until they are walked.

use std::ops::Deref;
use std::rc::Rc;

use crms_base::Budget;

use super::{Text, Value};
use crate::fault::Outcome;
use crate::limits::afford;
use crate::regex::Matches;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sequence<'a> {
    values: Vec<Value<'a>>,
    depth: usize,
    /// FreeMarker calls the keys and values of a hash a collection as well as a sequence.
    pub is_collection: bool,
}

impl<'a> Sequence<'a> {
    pub fn new(values: Vec<Value<'a>>) -> Outcome<Self> {
        let depth = values.iter().try_fold(1, |depth, value| value.enclosing_depth().map(|own| own.max(depth)))?;
        Ok(Self { values, depth, is_collection: false })
    }

    #[inline]
    pub fn of_texts(texts: impl Iterator<Item = Text<'a>>) -> Self {
        Self { values: texts.map(Value::Text).collect(), depth: 1, is_collection: false }
    }

    /// An empty sequence with room for `length` values, if the budget allows them.
    pub fn with_capacity(length: usize, budget: &Budget) -> Outcome<Self> {
        afford(budget, length.saturating_mul(size_of::<Value<'_>>()))?;
        Ok(Self { values: Vec::with_capacity(length), depth: 0, is_collection: false })
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value<'a>, budget: &Budget) -> Outcome<()> {
        budget.tick()?;
        if self.values.len() == self.values.capacity() {
            budget.check_allocation(2 * size_of_val(self.values.as_slice()))?;
        }
        self.depth = self.depth.max(value.enclosing_depth()?);
        self.values.push(value);
        Ok(())
    }

    pub fn collect(values: impl ExactSizeIterator<Item = Value<'a>>, budget: &Budget) -> Outcome<Self> {
        let mut sequence = Self::with_capacity(values.len(), budget)?;
        values.into_iter().try_for_each(|value| sequence.push(value, budget))?;
        Ok(sequence)
    }

    pub fn extend(&mut self, items: &Items<'a>, budget: &Budget) -> Outcome<()> {
        budget.check_allocation((self.len() + items.len()).saturating_mul(size_of::<Value<'_>>()))?;
        items.iter().try_for_each(|value| self.push(value, budget))
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }
}

impl Drop for Sequence<'_> {
    fn drop(&mut self) {
        std::mem::take(&mut self.values).into_iter().for_each(Value::discard);
    }
}

impl<'a> Deref for Sequence<'a> {
    type Target = [Value<'a>];

    fn deref(&self) -> &Self::Target {
        &self.values
    }
}

/// Whole numbers in steps of one, up or down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub start: i32,
    pub length: u32,
    pub descends: bool,
    pub end: RangeEnd,
}

/// How the end of a range was written. It decides what happens when a slice reaches past its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RangeEnd {
    /// `a..b`
    Inclusive,
    /// `a..<b`
    Exclusive,
    /// `a..*n`
    Limited,
    /// `a..`
    Open,
}

impl Range {
    pub const EMPTY: Self = Self { start: 0, length: 0, descends: false, end: RangeEnd::Exclusive };

    pub fn new(start: i32, bound: i32, end: RangeEnd) -> Self {
        let (length, descends) = match end {
            RangeEnd::Inclusive => (start.abs_diff(bound).saturating_add(1), bound < start),
            RangeEnd::Exclusive => (start.abs_diff(bound), bound < start),
            RangeEnd::Limited => (bound.unsigned_abs(), bound < 0),
            RangeEnd::Open => (i32::MAX.unsigned_abs(), false),
        };
        Self { start, length, descends, end }
    }

    #[inline]
    pub fn at(self, index: usize) -> i64 {
        i64::from(self.start) + if self.descends { -(index as i64) } else { index as i64 }
    }
}

/// The items of any kind of sequence.
#[derive(Clone, Debug)]
pub(crate) enum Items<'a> {
    Stored(Rc<Sequence<'a>>),
    Range(Range),
    Matches(Rc<Matches<'a>>, usize),
}

impl<'a> Items<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Stored(sequence) => sequence.len(),
            Self::Range(range) => range.length as usize,
            Self::Matches(_, count) => *count,
        }
    }

    /// The item, which is missing past the end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Value<'a> {
        match self {
            _ if index >= self.len() => Value::Missing,
            Self::Stored(sequence) => sequence[index].share(),
            Self::Range(range) => range.at(index).into(),
            Self::Matches(matches, _) => Value::Match(matches.clone(), index),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator {
        (0..self.len()).map(|index| self.get(index))
    }
}
