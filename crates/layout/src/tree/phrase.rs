//! A short paragraph in its smallest form.
//!
//! Nearly every cell of a long table holds a few words in one font, which fit on one line. As a [`Paragraph`] they
//! would take four times the memory, and the first touch of that memory costs more than their layout.

use std::cell::Cell;

use crms_graphics::Mark;
use crms_text::{Glyph, ShapedText};

use super::{Item, ItemKind, Paragraph, Run, Style};
use crate::context::Context;

/// Longer text is likely to wrap, and would be packed for nothing.
const MAX_GLYPHS: usize = 100;

/// Text that runs left to right in the first font of one style, with one glyph for each character.
pub struct Phrase<'a> {
    /// Never empty, and it does not end in a space.
    pub text: &'a str,
    pub style: &'a Style<'a>,
    pub mark: Option<Mark>,
    /// In pixels.
    pub width: f32,
    /// The number and the advance of each.
    glyphs: &'a [(u16, i16)],
    unpacked: Cell<Option<&'a Paragraph<'a>>>,
}

impl<'a> Phrase<'a> {
    /// Packs shaped text, unless something of it would be lost.
    pub fn pack(
        cx: &Context<'a>,
        text: &'a str,
        shaped: &ShapedText<'a>,
        style: &'a Style<'a>,
        mark: Option<Mark>,
    ) -> Option<&'a Self> {
        let ([run], glyphs @ [_, ..]) = (&shaped.runs[..], &shaped.glyphs[..]) else { return None };
        if glyphs.len() > MAX_GLYPHS || run.font != style.font || run.size != 1.0 || text.ends_with(' ') {
            return None;
        }
        // Clusters start at characters, so as many different ones as there are characters leave none out.
        let is_one_each = glyphs.is_sorted_by(|a, b| a.cluster < b.cluster) && glyphs.len() == text.chars().count();
        if !is_one_each || glyphs.iter().fold(0, |moved, glyph| moved | glyph.x_offset | glyph.y_offset) != 0 {
            return None;
        }
        let width = Run::new(run.font, style.font_size, glyphs, text, style).width;
        let glyphs = cx.arena.packed_glyphs.alloc_extend(glyphs.iter().map(|glyph| (glyph.id, glyph.advance)));
        Some(cx.arena.phrases.alloc(Self { text, style, mark, width, glyphs, unpacked: Cell::new(None) }))
    }

    /// The glyphs as they were shaped.
    pub fn glyphs(&self) -> impl ExactSizeIterator<Item = Glyph> {
        let mut offsets = self.text.char_indices().map(|(offset, _)| offset as u32);
        self.glyphs.iter().map(move |&(id, advance)| Glyph {
            id,
            advance,
            x_offset: 0,
            y_offset: 0,
            cluster: offsets.next().unwrap_or_default(),
        })
    }

    /// Its run, given a place for its [`Self::glyphs`].
    pub fn run<'g>(&'g self, glyphs: &'g [Glyph]) -> Run<'g> {
        Run { mark: self.mark, ..Run::new(self.style.font, self.style.font_size, glyphs, self.text, self.style) }
    }

    /// The form that can be wrapped.
    pub fn unpack(&'a self, cx: &Context<'a>) -> &'a Paragraph<'a> {
        let paragraph = self.unpacked.get().unwrap_or_else(|| {
            let kind = ItemKind::Text(cx.keep(self.run(cx.keep_all(self.glyphs()))));
            let item = Item { kind, style: self.style, owner: None, start: 0, level: 0 };
            cx.keep(Paragraph::new(self.text, cx.keep_all([item])))
        });
        self.unpacked.set(Some(paragraph));
        paragraph
    }
}
