//! Gathers the inline content of a paragraph, and shapes it once it is complete.

use std::borrow::Cow;
use std::ops::Range;

use crms_base::Result;
use crms_graphics::Mark;
use crms_style::{LengthPercentage, UnicodeBidi};
use crms_text::{Glyph, Levels, Stretch};
use smallvec::SmallVec;

use super::Builder;
use super::bidi::{Controls, edge_level};
use crate::tree::{Content, InlineBox, Item, ItemKind, Paragraph, Phrase, Style};

/// A paragraph whose text is still growing.
#[derive(Default)]
pub struct Draft<'a> {
    /// It is the document's own as long as that needs no change.
    pub text: Cow<'a, str>,
    spans: SmallVec<[Span<'a>; 2]>,
    /// The innermost open inline box. It stays open when a block ends the paragraph.
    pub owner: Option<&'a InlineBox<'a>>,
    ending: Ending,
}

/// How the text so far ends, as far as the next space cares.
#[derive(Clone, Copy, Default, PartialEq)]
enum Ending {
    #[default]
    LineStart,
    CollapsibleSpace,
    Content,
}

/// An item whose text, if it has any, reaches to the start of the next.
struct Span<'a> {
    start: usize,
    style: &'a Style<'a>,
    owner: Option<&'a InlineBox<'a>>,
    kind: SpanKind<'a>,
}

enum SpanKind<'a> {
    Text(Option<Mark>),
    Object(ItemKind<'a>),
}

impl<'a> Draft<'a> {
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Whether a collapsible space would vanish here.
    pub fn drops_space(&self) -> bool {
        self.ending != Ending::Content
    }

    /// Appends text whose white space has been processed.
    pub fn add_text(&mut self, text: &'a str, style: &'a Style<'a>, mark: Option<Mark>) {
        let continues = self.spans.last().is_some_and(|last| {
            matches!(last.kind, SpanKind::Text(last_mark) if last_mark == mark) && std::ptr::eq(last.style, style)
        });
        if !continues {
            self.spans.push(Span { start: self.text.len(), style, owner: self.owner, kind: SpanKind::Text(mark) });
        }
        self.text += text;
        let is_collapsible = style.white_space.collapses_spaces() && text.ends_with(' ');
        self.ending = if is_collapsible { Ending::CollapsibleSpace } else { Ending::Content };
    }

    pub fn add_object(&mut self, kind: ItemKind<'a>, style: &'a Style<'a>) {
        let (stand_in, ending) = match kind {
            // A word joiner keeps a leader on one line with the words that it joins.
            ItemKind::Atomic(source) if source.is_leader => ("\u{2060}", Ending::Content),
            ItemKind::Atomic(_) => ("\u{fffc}", Ending::Content),
            ItemKind::Tab => ("\t", Ending::Content),
            ItemKind::ForcedBreak => {
                self.trim_end();
                ("\n", Ending::LineStart)
            }
            _ => ("", self.ending),
        };
        self.spans.push(Span { start: self.text.len(), style, owner: self.owner, kind: SpanKind::Object(kind) });
        self.text += stand_in;
        self.ending = ending;
    }

    fn trim_end(&mut self) {
        if std::mem::take(&mut self.ending) == Ending::CollapsibleSpace {
            let end = self.text.len() - 1;
            match &mut self.text {
                Cow::Borrowed(text) => *text = &text[..end],
                Cow::Owned(text) => text.truncate(end),
            }
            self.spans.iter_mut().rev().take_while(|span| span.start > end).for_each(|span| span.start = end);
        }
    }

    fn levels(&self, block: &Style<'_>) -> Levels {
        let is_plain = |style: &Style<'_>| style.unicode_bidi == UnicodeBidi::Normal;
        if is_plain(block) && self.spans.iter().all(|span| span.owner.is_none()) {
            return Levels::resolve(&self.text, block.is_right_to_left());
        }
        let mut controls = Controls::new(block);
        for Span { start, kind, owner, .. } in &self.spans {
            controls.add(*start, if let SpanKind::Object(kind) = kind { Some(kind) } else { None }, *owner);
        }
        Levels::resolve_with_controls(&self.text, &controls.found, block.is_right_to_left())
    }

    /// The soft hyphens and other break opportunities that a ligature reaches across.
    fn breaks_in_ligatures(&self, glyphs: &[Glyph]) -> Vec<usize> {
        let breaks =
            self.spans.iter().filter(|span| matches!(span.kind, SpanKind::Object(ItemKind::BreakOpportunity(_))));
        let starts_cluster =
            |offset: &usize| glyphs.binary_search_by_key(offset, |glyph| glyph.cluster as usize).is_ok();
        breaks.map(|span| span.start).filter(|offset| !starts_cluster(offset)).collect()
    }

    /// Each span with its part of the text.
    fn ranges(&self) -> impl Iterator<Item = (&Span<'a>, Range<usize>)> {
        let ends = self.spans.iter().skip(1).map(|next| next.start).chain([self.text.len()]);
        self.spans.iter().zip(ends).map(|(span, end)| (span, span.start..end))
    }
}

impl<'a> Builder<'_, 'a> {
    /// Turns the draft into the content of a block, and empties it.
    pub(super) fn inline_content(
        &mut self,
        draft: &mut Draft<'a>,
        block: &Style<'_>,
        is_indented: bool,
    ) -> Result<Content<'a>> {
        draft.trim_end();
        let text = self.cx.keep_owned(std::mem::take(&mut draft.text));
        draft.text = text.into();
        let levels = draft.levels(block);
        self.shape(draft, &levels, &[])?;
        let is_plain = levels.is_left_to_right() && block.text_indent == LengthPercentage::ZERO;
        let content = if let [Span { kind: SpanKind::Text(mark), style, owner: None, .. }] = draft.spans[..]
            && is_plain
            && let Some(phrase) = Phrase::pack(self.cx, text, &self.shaped, style, mark)
        {
            Content::Phrase(phrase)
        } else {
            let seams = draft.breaks_in_ligatures(&self.shaped.glyphs);
            if !seams.is_empty() {
                self.shape(draft, &levels, &seams)?;
            }
            let (paragraph, is_bidirectional) = (self.paragraph(draft, text, &levels), !levels.is_left_to_right());
            Content::Inline(self.cx.keep(Paragraph { is_bidirectional, is_indented, ..paragraph }))
        };
        draft.text = Cow::default();
        draft.spans.clear();
        Ok(content)
    }

    /// Deals the shaped glyphs out to the spans of the draft, whose text this is.
    fn paragraph(&self, draft: &Draft<'a>, text: &'a str, levels: &Levels) -> Paragraph<'a> {
        let glyphs: &'a [Glyph] = self.cx.arena.bump.alloc_slice_copy(&self.shaped.glyphs);

        let mut items = SmallVec::<[Item<'a>; 4]>::new();
        let mut runs = self.shaped.runs.as_slice();
        for (span, range) in draft.ranges() {
            let item = |kind, start: usize, level| Item {
                kind,
                style: span.style,
                owner: span.owner,
                start: start as u32,
                level,
            };
            let mark = match span.kind {
                SpanKind::Text(mark) => mark,
                SpanKind::Object(kind) => {
                    let level = match kind {
                        ItemKind::StartEdge => edge_level(span.style, levels.at(range.start)),
                        ItemKind::EndEdge => edge_level(span.style, levels.at(range.start.saturating_sub(1))),
                        _ => levels.at(range.start),
                    };
                    items.push(item(kind, range.start, level));
                    continue;
                }
            };
            runs = &runs[runs.iter().take_while(|run| run.text.end <= range.start).count()..];
            for run in runs.iter().take_while(|run| run.text.start < range.end) {
                // A ligature that reaches into the next span stays with the span in which it starts.
                let all = &glyphs[run.glyphs.clone()];
                let position = |offset: usize| all.partition_point(|glyph| (glyph.cluster as usize) < offset);
                let (first, end) = (position(range.start), position(range.end));
                if first < end {
                    let text_end = all.get(end).map_or(run.text.end, |next| next.cluster as usize);
                    let kind = ItemKind::Text(self.cx.run(run, &all[first..end], &text[..text_end], span.style, mark));
                    items.push(item(kind, all[first].cluster as usize, levels.at(run.text.start)));
                }
            }
        }
        Paragraph::new(text, self.cx.arena.bump.alloc_slice_copy(&items))
    }

    /// Shapes neighbouring spans together as long as their font is the same, so that kerning and joining do not stop
    /// at a change of colour. They do stop at the seams.
    fn shape(&mut self, draft: &Draft<'a>, levels: &Levels, seams: &[usize]) -> Result<()> {
        self.shaped.clear();
        let mut texts = draft
            .ranges()
            .filter(|(span, range)| matches!(span.kind, SpanKind::Text(_)) && !range.is_empty())
            .peekable();
        while let Some((Span { style, .. }, mut range)) = texts.next() {
            let continues = |span: &Span<'a>, end: usize| {
                let is_alike = span.style.font_size == style.font_size && span.style.text == style.text;
                span.start == end && is_alike && seams.binary_search(&end).is_err()
            };
            while let Some((_, next)) = texts.next_if(|(span, _)| continues(span, range.end)) {
                range.end = next.end;
            }
            while !range.is_empty() {
                let (end, right_to_left) = (levels.run_end(range.clone()), levels.at(range.start) % 2 == 1);
                let stretch = Stretch { text: &draft.text, range: range.start..end, style: &style.text, right_to_left };
                self.cx.shape(&stretch, &mut self.shaped)?;
                range.start = end;
            }
        }
        Ok(())
    }
}
