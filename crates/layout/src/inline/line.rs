//! Builds one line box: measures its pieces, aligns them, puts them in visual order and nests them in their boxes.

use std::ops::Range;

use crms_base::Result;
use crms_style::{Display, Length, Sides, TextAlign};
use smallvec::SmallVec;

use super::wrap::{Line, Wrapper, spaces_hang};
use super::{Alignment, LineExtent};
use crate::flow::lay_out_whole;
use crate::fragment::{BoxFragment, Fragment, Letters, Placed, TextFragment};
use crate::sizing::ContainingBlock;
use crate::tree::{Extent, InlineBox, Item, ItemKind, LayoutBox, Run, Style};

/// Where a line goes in the content box.
#[derive(Clone, Copy)]
pub struct LineSpace {
    pub left: Length,
    pub top: Length,
    pub width: Length,
}

/// An item, or the part of it that is on this line.
struct Piece<'a> {
    item: &'a Item<'a>,
    width: f32,
    /// Counted only on a line that is justified.
    word_separators: usize,
    kind: PieceKind<'a>,
}

enum PieceKind<'a> {
    /// The glyphs from `visible_end` on are spaces that hang; they are kept so that copied text has them.
    Text {
        run: &'a Run<'a>,
        glyphs: Range<usize>,
        visible_end: usize,
    },
    Atomic(Box<Atomic<'a>>),
    Other,
}

struct Atomic<'a> {
    fragment: BoxFragment<'a>,
    margin: Sides<Length>,
    /// Of the margin box.
    extent: Extent,
    alignment: Alignment,
}

/// Appends the fragments of a line and returns its extent; `None` for a line with nothing in it, which has no height.
pub fn build<'a>(
    wrapper: &Wrapper<'_, 'a>,
    style: &'a Style<'a>,
    line: &Line,
    space: LineSpace,
    fragments: &mut Vec<Placed<'a>>,
) -> Result<Option<Extent>> {
    let line = &wrapper.elided(line, style, space.width)?;
    let mut pieces = SmallVec::<[Piece<'a>; 4]>::new();
    let extent = measure(wrapper, style, line, &mut pieces)?;
    let extent = pieces.iter().any(Piece::is_content).then_some(extent);
    hang_spaces(&mut pieces, wrapper.paragraph.is_bidirectional);
    let mut free = space.width.px() - line.width;
    let leaders = pieces.iter().filter(|piece| piece.is_leader()).count();
    if leaders > 0 && free > 0.0 {
        pieces.iter_mut().filter(|piece| piece.is_leader()).for_each(|piece| piece.width += free / leaders as f32);
        free = 0.0;
    }
    let (offset, stretch) = align(style, line, free, &mut pieces);
    if wrapper.paragraph.is_bidirectional {
        crms_text::visual_order(&mut pieces, |piece| piece.item.level);
    }
    let mut nesting = Nesting {
        fragments,
        open: Vec::new(),
        x: space.left.px() + offset,
        space,
        extent: extent.unwrap_or_default(),
        containing: wrapper.containing,
        has_content: false,
    };
    for piece in pieces {
        nesting.enter(piece.item.owner);
        nesting.add(piece, stretch);
    }
    nesting.enter(None);
    Ok(extent)
}

fn measure<'a>(
    wrapper: &Wrapper<'_, 'a>,
    style: &'a Style<'a>,
    line: &Line,
    pieces: &mut SmallVec<[Piece<'a>; 4]>,
) -> Result<Extent> {
    let (mut extent, mut x) = (LineExtent::new(style.strut), 0.0);
    let mut parts = wrapper.parts(line.start, line.end).peekable();
    while let Some((item, glyphs)) = parts.next() {
        let mut width = wrapper.width(item, glyphs.clone(), x)?;
        let kind = match item.kind {
            ItemKind::Text(run) => PieceKind::Text { run, visible_end: glyphs.end, glyphs },
            ItemKind::BreakOpportunity(Some(run)) if parts.peek().is_none() && !line.is_last => {
                width = run.width;
                PieceKind::Text { run, glyphs: 0..run.glyphs.len(), visible_end: run.glyphs.len() }
            }
            ItemKind::Atomic(source) => {
                let atomic = lay_out_atomic(wrapper, source, item)?;
                extent.include(atomic.alignment, atomic.extent);
                PieceKind::Atomic(Box::new(atomic))
            }
            _ => PieceKind::Other,
        };
        if let PieceKind::Text { run: Run { sizes_line: true, font, size, .. }, .. } = kind {
            extent.include(alignment_of(item.owner), Extent::normal(font, *size));
        }
        if let Some(owner) = item.owner {
            extent.merge(owner.extent);
        }
        x += width;
        pieces.push(Piece { item, width, word_separators: 0, kind });
    }
    Ok(extent.resolve())
}

fn lay_out_atomic<'a>(wrapper: &Wrapper<'_, 'a>, source: &'a LayoutBox<'a>, item: &Item<'a>) -> Result<Atomic<'a>> {
    let frame = wrapper.atomic_frame(source)?;
    let layout = lay_out_whole(wrapper.cx, source, &frame)?;
    let baseline = match source.style.display {
        Display::InlineBlock if source.style.clips() => None,
        Display::InlineBlock => layout.baselines.last,
        _ => layout.baselines.first,
    };
    let height = layout.fragment.height + frame.margin.vertical();
    let above = baseline.map_or(height, |baseline| frame.margin.top + baseline);
    let extent = Extent { above, below: height - above };
    let alignment = alignment_of(item.owner).child(item.style, source.style, extent);
    Ok(Atomic { fragment: layout.fragment, margin: frame.margin, extent, alignment })
}

fn alignment_of(owner: Option<&InlineBox<'_>>) -> Alignment {
    owner.map_or(Alignment::default(), |owner| owner.alignment)
}

/// Takes the spaces at the end of the line out of its width. Reordering would move them inside, so there they go.
fn hang_spaces(pieces: &mut [Piece<'_>], is_reordered: bool) {
    for Piece { item, width, kind, .. } in pieces.iter_mut().rev() {
        match kind {
            PieceKind::Text { run, glyphs, visible_end } if spaces_hang(item.style) => {
                *visible_end = run.trailing_spaces(glyphs.clone());
                *width -= run.measure(*visible_end..glyphs.end, item.style);
                if is_reordered {
                    glyphs.end = *visible_end;
                }
                if *visible_end > glyphs.start {
                    return;
                }
            }
            PieceKind::Other if !matches!(item.kind, ItemKind::Tab) => {}
            _ => return,
        }
    }
}

/// Where the content starts, and how much each word separator grows (CSS Text 3, section 6).
fn align(style: &Style<'_>, line: &Line, free: f32, pieces: &mut [Piece<'_>]) -> (f32, f32) {
    if let Some(offset) = alignment_offset(style, line.is_last, free) {
        return (offset, 0.0);
    }
    for piece in pieces.iter_mut() {
        if let PieceKind::Text { run, glyphs, visible_end } = &piece.kind {
            piece.word_separators = run.word_separators(glyphs.start..*visible_end);
        }
    }
    match pieces.iter().map(|piece| piece.word_separators).sum::<usize>() {
        0 => (if style.is_right_to_left() { free } else { 0.0 }, 0.0),
        count => (0.0, free / count as f32),
    }
}

/// Where the content of a line with so much free space starts, unless it is justified.
pub fn alignment_offset(style: &Style<'_>, is_last: bool, free: f32) -> Option<f32> {
    let (at_start, at_end) = if style.is_right_to_left() { (free, 0.0) } else { (0.0, free) };
    let text_align = match (style.text_align, style.text_align_last) {
        (_, Some(last)) if is_last => last,
        (TextAlign::Justify, None) if is_last => TextAlign::Start,
        (text_align, _) => text_align,
    };
    Some(match text_align {
        _ if free <= 0.0 => at_start,
        TextAlign::Start => at_start,
        TextAlign::End => at_end,
        TextAlign::Left | TextAlign::LegacyLeft => 0.0,
        TextAlign::Right | TextAlign::LegacyRight => free,
        TextAlign::Center | TextAlign::LegacyCenter => free / 2.0,
        TextAlign::Justify => return None,
    })
}

impl Piece<'_> {
    fn is_leader(&self) -> bool {
        matches!(self.item.kind, ItemKind::Atomic(source) if source.is_leader)
    }

    fn is_content(&self) -> bool {
        !matches!(self.kind, PieceKind::Other) || self.width != 0.0 || matches!(self.item.kind, ItemKind::ForcedBreak)
    }
}

/// Walks along the line from left to right, opening and closing inline boxes as the pieces need them.
struct Nesting<'s, 'a> {
    fragments: &'s mut Vec<Placed<'a>>,
    /// Outermost first.
    open: Vec<OpenBox<'a>>,
    x: f32,
    space: LineSpace,
    extent: Extent,
    containing: ContainingBlock,
    has_content: bool,
}

struct OpenBox<'a> {
    owner: &'a InlineBox<'a>,
    /// Where its margin box starts.
    left: f32,
    /// Where its children start among the fragments.
    first_child: usize,
    has_left_edge: bool,
    has_right_edge: bool,
}

impl<'a> Nesting<'_, 'a> {
    /// Makes this box the innermost open one.
    fn enter(&mut self, owner: Option<&'a InlineBox<'a>>) {
        let depth = owner.map_or(0, |owner| owner.depth);
        while self.open.len() > depth {
            self.close();
        }
        let Some(owner) = owner else { return };
        if !self.open.last().is_some_and(|open| std::ptr::eq(open.owner, owner)) {
            self.enter(owner.parent);
            let first_child = self.fragments.len();
            self.open.push(OpenBox { owner, left: self.x, first_child, has_left_edge: false, has_right_edge: false });
        }
    }

    fn baseline(&self, alignment: Alignment) -> Length {
        self.space.top + alignment.baseline_in(self.extent)
    }

    fn add(&mut self, piece: Piece<'a>, stretch: f32) {
        let (item, x) = (piece.item, Length::from_px(self.x));
        let width = piece.width + stretch * piece.word_separators as f32;
        let right_to_left = item.level % 2 == 1;
        match (piece.kind, item.kind) {
            (PieceKind::Text { run, glyphs, .. }, _) if !glyphs.is_empty() => {
                let letters = Letters::Run(run, glyphs);
                let text = TextFragment { letters, style: item.style, width, stretch, right_to_left };
                let y = self.baseline(alignment_of(item.owner));
                self.fragments.push(Placed { x, y, fragment: Fragment::Text(text) });
            }
            (PieceKind::Atomic(mut atomic), _) => {
                if atomic.fragment.source.is_leader {
                    super::leader::fit(&mut atomic.fragment, self.x.max(0.0), width);
                }
                let top = self.baseline(atomic.alignment) - atomic.extent.above + atomic.margin.top;
                self.fragments.push(atomic.fragment.at(x + atomic.margin.left, top, self.containing));
            }
            (_, ItemKind::Absolute(source)) => {
                // A box that would have been a block would have started a line of its own.
                let below = self.space.top + if self.has_content { self.extent.height() } else { Length::ZERO };
                self.fragments.push(match source.style.was_inline_level {
                    true => Placed::placeholder(source, x, self.space.top, item.style.is_right_to_left()),
                    false => {
                        Placed::block_placeholder(source, below, self.containing.width, item.style.is_right_to_left())
                    }
                });
            }
            (_, ItemKind::StartEdge | ItemKind::EndEdge) => {
                if let Some(open) = self.open.last_mut() {
                    let is_left = matches!(item.kind, ItemKind::StartEdge) != item.style.is_right_to_left();
                    *if is_left { &mut open.has_left_edge } else { &mut open.has_right_edge } = true;
                }
            }
            _ => {}
        }
        self.has_content |= width > 0.0;
        self.x += width;
    }

    fn close(&mut self) {
        let Some(open) = self.open.pop() else { return };
        let (style, width) = (open.owner.source.style, self.containing.width);
        let present = |sides: Sides<Length>| Sides {
            left: if open.has_left_edge { sides.left } else { Length::ZERO },
            right: if open.has_right_edge { sides.right } else { Length::ZERO },
            ..sides
        };
        let (margin, border, padding) =
            (present(style.margin_in(width)), present(style.border_widths()), present(style.padding_in(width)));
        let edges = border + padding;
        let left = Length::from_px(open.left) + margin.left;
        let content_top = self.baseline(open.owner.alignment) - style.content_area.above;
        let mut children = self.fragments.split_off(open.first_child);
        for child in &mut children {
            child.x -= left + edges.left;
            child.y -= content_top;
        }
        let width = (Length::from_px(self.x) - margin.right - left).max(Length::ZERO);
        let fragment = BoxFragment {
            border,
            padding,
            cut: Sides { left: !open.has_left_edge, right: !open.has_right_edge, ..Sides::default() },
            paints_border: true,
            ..BoxFragment::bare(&open.owner.source, width, style.content_area.height() + edges.vertical(), children)
        };
        self.fragments.push(fragment.at(left, content_top - edges.top, self.containing));
    }
}
