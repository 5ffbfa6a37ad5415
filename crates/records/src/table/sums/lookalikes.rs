//! Sums with a label that no list knows, such as "To pay". Only their arithmetic and their place give them away.
//!
//! Data adds up by chance too: 10, 20, 30. So such a row is in doubt only where chance explains it badly.

use std::collections::BTreeMap;

/// The weight that tells against a row where a sum is to be expected: at the end, or in most documents.
const TELLING: u64 = 2;

/// A row that has one text, and amounts that all equal the sums of rows above it.
#[derive(Clone, Copy)]
pub(super) struct Lookalike<'a> {
    pub row: u64,
    pub text: &'a str,
    /// How many rows it adds up.
    pub covered: u64,
    /// Those are the rows of its own document.
    pub is_within_document: bool,
    /// An amount has four digits that count, as 59.97 has and 1,200 has not.
    pub is_precise: bool,
    /// It leaves a cell empty that the row above has filled.
    pub has_gap: bool,
}

impl Lookalike<'_> {
    /// Whether it is in doubt wherever it stands.
    pub fn is_striking(&self) -> bool {
        self.is_precise && self.weight() > TELLING
    }

    /// How much speaks against chance.
    fn weight(&self) -> u64 {
        (self.covered - 1).min(TELLING) + u64::from(self.is_precise) + u64::from(self.has_gap)
    }
}

/// Those that have passed for data so far.
#[derive(Default)]
pub(super) struct Lookalikes {
    /// The last row with amounts, if it is a telling one.
    last: Option<u64>,
    /// Those within documents by their texts: the rows, and their weights together.
    by_text: BTreeMap<String, (Vec<u64>, u64)>,
    /// How many documents have had more than one row.
    pub long_documents: usize,
}

impl Lookalikes {
    /// Takes each row of data that has amounts.
    pub fn note(&mut self, lookalike: Option<Lookalike<'_>>) {
        self.last = lookalike.filter(|it| it.covered > 1 && it.weight() >= TELLING).map(|it| it.row);
        if let Some(lookalike) = lookalike.filter(|it| it.is_within_document) {
            let (rows, weight) = self.by_text.entry(lookalike.text.to_owned()).or_default();
            rows.push(lookalike.row);
            *weight += lookalike.weight();
        }
    }

    /// The rows that are in doubt, now that the whole file is known.
    pub fn doubtful(&self) -> impl Iterator<Item = u64> {
        let is_habit = |(rows, weight): &&(Vec<u64>, u64)| {
            rows.len() * 2 > self.long_documents && *weight >= TELLING.max(rows.len() as u64 / 2)
        };
        self.by_text.values().filter(is_habit).flat_map(|(rows, _)| rows).copied().chain(self.last)
    }
}
