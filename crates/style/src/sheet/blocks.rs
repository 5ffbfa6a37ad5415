//! The declaration blocks of a sheet. A document uses few of a framework's thousands, so most are compiled only when a
//! rule first matches.

use std::ops::{Index, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use cssparser::SourceLocation;

use super::compile::compile_body;
use crate::properties::Block;

#[derive(Debug, Default)]
pub(crate) struct Blocks {
    /// That of the sheet.
    text: Arc<str>,
    entries: Vec<Entry>,
    /// About how many bytes those take that were compiled late.
    late_weight: AtomicUsize,
}

#[derive(Debug)]
enum Entry {
    Compiled(Box<Block>),
    Deferred { body: Range<usize>, place: SourceLocation, block: OnceLock<Box<Block>> },
}

impl Blocks {
    pub(super) fn of(text: Arc<str>) -> Self {
        Self { text, ..Self::default() }
    }

    /// The index that the next block gets.
    pub(super) fn next_index(&self) -> u32 {
        self.entries.len() as u32
    }

    pub(super) fn push(&mut self, block: Block) {
        self.entries.push(Entry::Compiled(Box::new(block)));
    }

    /// Adds the declarations in a part of the text, which starts at `place`.
    pub(super) fn defer(&mut self, body: Range<usize>, place: SourceLocation) {
        self.entries.push(Entry::Deferred { body, place, block: OnceLock::new() });
    }

    pub(super) fn late_weight(&self) -> usize {
        self.late_weight.load(Relaxed)
    }
}

impl Index<usize> for Blocks {
    type Output = Block;

    fn index(&self, index: usize) -> &Block {
        match &self.entries[index] {
            Entry::Compiled(block) => block,
            Entry::Deferred { body, place, block } => block.get_or_init(|| {
                let (block, weight) = compile_body(&self.text[body.clone()], *place);
                self.late_weight.fetch_add(weight, Relaxed);
                Box::new(block)
            }),
        }
    }
}
