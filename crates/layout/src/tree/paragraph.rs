//! The content of an inline formatting context, flattened and shaped.

use std::cell::Cell;
use std::ops::Range;

use crms_graphics::Mark;
use crms_text::{Font, Glyph};

use super::{LayoutBox, Style};
use crate::inline::{Alignment, LineExtent};

pub struct Paragraph<'a> {
    /// After white space processing. An atomic inline is U+FFFC, a forced break a line feed.
    pub text: &'a str,
    /// In logical order.
    pub items: &'a [Item<'a>],
    /// The offsets where a line may end, once they are needed.
    pub breaks: Cell<Option<&'a [u32]>>,
    /// The same with those that `overflow-wrap` adds.
    pub emergency_breaks: Cell<Option<&'a [u32]>>,
    /// Its width on one line, if it is one run of text.
    pub plain_width: Option<f32>,
    /// Whether it holds nothing that gives a line its height.
    pub is_blank: bool,
    pub has_floats: bool,
    pub is_bidirectional: bool,
    /// Whether `text-indent` applies: text that goes on after a block is not indented again.
    pub is_indented: bool,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub kind: ItemKind<'a>,
    /// The style of the text at this place; for a box, that of the text around it.
    pub style: &'a Style<'a>,
    /// The innermost inline box around it. The edges of a box belong to that box.
    pub owner: Option<&'a InlineBox<'a>>,
    /// Its offset in the paragraph's text.
    pub start: u32,
    /// Its bidi embedding level.
    pub level: u8,
}

#[derive(Clone, Copy)]
pub enum ItemKind<'a> {
    Text(&'a Run<'a>),
    /// The margin, border and padding before the owner's content.
    StartEdge,
    /// Those after it.
    EndEdge,
    Atomic(&'a LayoutBox<'a>),
    Float(&'a LayoutBox<'a>),
    Absolute(&'a LayoutBox<'a>),
    Tab,
    ForcedBreak,
    /// `<wbr>` and the zero width space; or a soft hyphen, with what it shows at the end of a line.
    BreakOpportunity(Option<&'a Run<'a>>),
}

/// Glyphs of one font and style.
pub struct Run<'a> {
    pub font: &'a Font,
    /// Never empty.
    pub glyphs: &'a [Glyph],
    /// The paragraph's text up to the end of the run.
    pub text: &'a str,
    /// Of all its glyphs, in pixels.
    pub width: f32,
    /// Pixels per font unit.
    pub scale: f32,
    /// Pixels per em.
    pub size: f32,
    /// Whether it is in a fallback font for which its line must make room.
    pub sizes_line: bool,
    pub mark: Option<Mark>,
}

/// An inline box. It can continue in the next paragraph, after a block inside it.
pub struct InlineBox<'a> {
    pub source: LayoutBox<'a>,
    pub parent: Option<&'a InlineBox<'a>>,
    /// 1 without a parent.
    pub depth: usize,
    pub alignment: Alignment,
    /// What it and its ancestors need of a line.
    pub extent: LineExtent,
}

impl<'a> Paragraph<'a> {
    /// One that runs left to right and is not indented.
    pub fn new(text: &'a str, items: &'a [Item<'a>]) -> Self {
        let is_blank = items.iter().all(|item| match item.kind {
            ItemKind::StartEdge | ItemKind::EndEdge => !item.style.has_inline_edges(),
            ItemKind::Float(_) | ItemKind::Absolute(_) | ItemKind::BreakOpportunity(_) => true,
            _ => false,
        });
        Self {
            text,
            items,
            breaks: Cell::default(),
            emergency_breaks: Cell::default(),
            plain_width: match items {
                [Item { kind: ItemKind::Text(run), .. }] if !text.ends_with(' ') => Some(run.width),
                _ => None,
            },
            is_blank,
            has_floats: items.iter().any(|item| matches!(item.kind, ItemKind::Float(_))),
            is_bidirectional: false,
            is_indented: false,
        }
    }
}

impl<'a> Run<'a> {
    /// Measures glyphs that belong to no element and ask nothing of their line.
    pub fn new(font: &'a Font, size: f32, glyphs: &'a [Glyph], text: &'a str, style: &Style<'_>) -> Self {
        let scale = size / f32::from(font.units_per_em());
        let run = Self { font, glyphs, text, width: 0.0, scale, size, sizes_line: false, mark: None };
        Self { width: run.measure(0..glyphs.len(), style), ..run }
    }

    /// The width of some of its glyphs in pixels.
    pub fn measure(&self, glyphs: Range<usize>, style: &Style<'_>) -> f32 {
        let part = &self.glyphs[glyphs.clone()];
        let mut width = part.iter().map(|glyph| i64::from(glyph.advance)).sum::<i64>() as f32 * self.scale;
        if style.letter_spacing != 0.0 {
            width += style.letter_spacing * part.chunk_by(|a, b| a.cluster == b.cluster).count() as f32;
        }
        if style.word_spacing != 0.0 {
            width += style.word_spacing * self.word_separators(glyphs) as f32;
        }
        width
    }

    /// How many of these glyphs `word-spacing` and justification widen.
    pub fn word_separators(&self, glyphs: Range<usize>) -> usize {
        let (text, mut last) = (self.text.as_bytes(), u32::MAX);
        // Without a branch for each glyph, since none could be predicted.
        let starts_separator = |&Glyph { cluster, .. }: &Glyph| {
            let (byte, is_first) = (text[cluster as usize], std::mem::replace(&mut last, cluster) != cluster);
            usize::from(is_first & ((byte == b' ') | (byte == 0xC2 && text[cluster as usize + 1] == 0xA0)))
        };
        self.glyphs[glyphs].iter().map(starts_separator).sum()
    }

    /// Where the spaces at the end of these glyphs start.
    pub fn trailing_spaces(&self, glyphs: Range<usize>) -> usize {
        let is_space = |glyph: &&Glyph| self.text.as_bytes().get(glyph.cluster as usize) == Some(&b' ');
        glyphs.end - self.glyphs[glyphs].iter().rev().take_while(is_space).count()
    }

    /// The text up to a glyph, or all of it past the last.
    pub fn text_before(&self, glyph: usize) -> &'a str {
        self.glyphs.get(glyph).map_or(self.text, |glyph| &self.text[..glyph.cluster as usize])
    }
}
