//! Floats (CSS 2.1, section 9.5). Each breaks across pages on its own, beside the flow around it.

use std::rc::Rc;

use crms_base::Result;
use crms_style::{Clear, Float, Length};

use super::{BreakToken, lay_out};
use crate::breaks::{Appeal, Room};
use crate::context::Context;
use crate::fragment::Placed;
use crate::sizing::{ContainingBlock, Fit, Frame};
use crate::tree::LayoutBox;

/// The floats of one block formatting context on one page.
pub struct Floats<'a> {
    /// Of the content box that establishes it.
    width: Length,
    /// By rising top.
    exclusions: Vec<Exclusion>,
    continued: Vec<ContinuedFloat<'a>>,
    /// The floats from earlier pages that this one did not get to, and how many of `continued` come before them.
    waiting: (FloatQueue<'a>, usize),
}

/// The floats that are left for later pages, in their order. Pages share the part that waits, or a sheet of a hundred
/// thousand labels would copy all of them for each page.
#[derive(Clone, Default)]
pub struct FloatQueue<'a> {
    /// Each with the index of its first float that is left. None is used up.
    parts: Vec<(Rc<[ContinuedFloat<'a>]>, usize)>,
}

/// The margin box of a float, from the content box that establishes the formatting context.
struct Exclusion {
    side: Float,
    /// The edge that faces the content.
    edge: Length,
    top: Length,
    bottom: Length,
    /// Whether it goes on on the next page, so that nothing can stand below it on this one.
    is_cut: bool,
    /// The lowest reach of this float and all earlier ones; a search can stop there.
    lowest: Length,
}

/// A float that goes on, or starts, on the next page.
#[derive(Clone)]
struct ContinuedFloat<'a> {
    source: &'a LayoutBox<'a>,
    containing: ContainingBlock,
    containing_left: Length,
    /// The width of the formatting context in which the containing block was measured.
    context_width: Length,
    /// `None` if nothing of it has been placed.
    token: Option<Box<BreakToken<'a>>>,
    /// The left of its margin box in the containing block, which it keeps once it has started.
    left: Option<Length>,
}

/// The floats as seen from one box inside the formatting context.
pub struct FloatArea<'s, 'a> {
    floats: &'s mut Floats<'a>,
    x: Length,
    y: Length,
}

/// The state to return to when an attempt is dropped.
#[derive(Clone, Copy)]
pub struct FloatCheckpoint {
    exclusions: usize,
    continued: usize,
}

/// The space that floats leave between two heights.
pub struct Band {
    pub left: Length,
    pub right: Length,
    /// Where the first of the floats that narrow it ends.
    first_end: Option<Length>,
}

impl Exclusion {
    fn reach(&self) -> Length {
        if self.is_cut { Length::MAX } else { self.bottom }
    }
}

impl Band {
    pub fn width(&self) -> Length {
        self.right - self.left
    }

    pub fn is_narrowed(&self) -> bool {
        self.first_end.is_some()
    }

    /// The next height at which there may be more space, if that is on this page.
    pub fn widens_at(&self) -> Option<Length> {
        self.first_end.filter(|end| *end < Length::MAX)
    }
}

impl<'a> FloatQueue<'a> {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    fn iter(&self) -> impl Iterator<Item = &ContinuedFloat<'a>> {
        self.parts.iter().flat_map(|(floats, first)| &floats[*first..])
    }

    /// Those that follow the first `count`.
    fn after(&self, mut count: usize) -> Self {
        let parts = self.parts.iter().filter_map(|(floats, first)| {
            let taken = count.min(floats.len() - first);
            count -= taken;
            (first + taken < floats.len()).then(|| (Rc::clone(floats), first + taken))
        });
        Self { parts: parts.collect() }
    }
}

impl<'a> Floats<'a> {
    pub fn new(width: Length) -> Self {
        Self { width, exclusions: Vec::new(), continued: Vec::new(), waiting: Default::default() }
    }

    pub fn area(&mut self) -> FloatArea<'_, 'a> {
        FloatArea { floats: self, x: Length::ZERO, y: Length::ZERO }
    }

    pub fn is_empty(&self) -> bool {
        self.exclusions.is_empty() && self.continued.is_empty()
    }

    pub fn bottom(&self) -> Length {
        self.exclusions.iter().map(|float| float.bottom).max().unwrap_or_default()
    }

    pub fn into_continued(mut self) -> FloatQueue<'a> {
        let (waiting, place) = self.waiting;
        let part = |floats: Vec<_>| (!floats.is_empty()).then(|| (floats.into(), 0));
        let later = part(self.continued.split_off(place));
        FloatQueue { parts: part(self.continued).into_iter().chain(waiting.parts).chain(later).collect() }
    }

    /// Places the floats that the last page left over at the top of this one.
    pub fn resume(&mut self, cx: &Context<'a>, floats: &FloatQueue<'a>, room: Option<Room>) -> Result<Vec<Placed<'a>>> {
        let mut fragments = Vec::new();
        for (index, float) in floats.iter().enumerate() {
            if float.left.is_none() && self.area().has_deferred() {
                self.waiting = (floats.after(index), self.continued.len());
                break;
            }
            let mut float = float.clone();
            // A narrower page narrows the containing block, and the float has to find a new place in it.
            if self.width < float.context_width {
                float.containing.width = (float.containing.width + self.width - float.context_width).max(Length::ZERO);
                (float.context_width, float.left) = (self.width, None);
            }
            let x = float.containing_left;
            let mut area = FloatArea { floats: self, x, y: Length::ZERO };
            let placed = area.continue_float(cx, float, Length::ZERO, room)?;
            fragments.extend(placed.map(|placed| Placed { x: placed.x + x, ..placed }));
        }
        Ok(fragments)
    }
}

impl<'a> FloatArea<'_, 'a> {
    /// The same floats, seen from a box at this offset.
    pub fn moved(&mut self, x: Length, y: Length) -> FloatArea<'_, 'a> {
        FloatArea { floats: self.floats, x: self.x + x, y: self.y + y }
    }

    pub fn checkpoint(&self) -> FloatCheckpoint {
        FloatCheckpoint { exclusions: self.floats.exclusions.len(), continued: self.floats.continued.len() }
    }

    pub fn roll_back(&mut self, checkpoint: FloatCheckpoint) {
        self.floats.exclusions.truncate(checkpoint.exclusions);
        self.floats.continued.truncate(checkpoint.continued);
    }

    pub fn has_placed_since(&self, checkpoint: FloatCheckpoint) -> bool {
        self.floats.exclusions.len() > checkpoint.exclusions
    }

    /// Whether a float has moved whole to the next page.
    pub fn has_deferred(&self) -> bool {
        self.floats.continued.last().is_some_and(|float| float.left.is_none())
    }

    pub fn has_continued_since(&self, checkpoint: FloatCheckpoint) -> bool {
        self.floats.continued.len() > checkpoint.continued
    }

    /// The floats that reach below a height.
    fn below(&self, top: Length) -> impl Iterator<Item = &Exclusion> {
        let top = self.y + top;
        self.floats
            .exclusions
            .iter()
            .rev()
            .take_while(move |float| float.lowest > top)
            .filter(move |float| float.reach() > top)
    }

    fn local_reach(&self, float: &Exclusion) -> Length {
        if float.is_cut { Length::MAX } else { float.bottom - self.y }
    }

    /// What floats leave of a containing block's width, from `top` down by `height`.
    pub fn band(&self, top: Length, height: Length, width: Length) -> Band {
        let mut band = Band { left: Length::ZERO, right: width, first_end: None };
        let bottom = self.y + top + height.max(Length::from_raw(1));
        for float in self.below(top).filter(|float| float.top < bottom) {
            let edge = float.edge - self.x;
            match float.side {
                Float::Left if edge > Length::ZERO => band.left = band.left.max(edge),
                Float::Right if edge < width => band.right = band.right.min(edge),
                _ => continue,
            }
            let end = self.local_reach(float);
            band.first_end = Some(band.first_end.map_or(end, |first| first.min(end)));
        }
        band
    }

    /// The first height from `top` on that is below the floats of these sides, if that is on this page.
    pub fn clear(&self, clear: Clear, top: Length) -> Option<Length> {
        let applies = |side| {
            matches!((clear, side), (Clear::Both, _) | (Clear::Left, Float::Left) | (Clear::Right, Float::Right))
        };
        let mut unfinished = self.floats.continued.iter().chain(self.floats.waiting.0.iter());
        if unfinished.any(|float| applies(float.source.style.float)) {
            return None;
        }
        Some(
            self.below(top)
                .filter(|float| applies(float.side))
                .map(|float| self.local_reach(float))
                .fold(top, Length::max),
        )
    }

    /// Places a float at `top` or below, where `room` is left. `None` if it has moved to the next page.
    pub fn place(
        &mut self,
        cx: &Context<'a>,
        source: &'a LayoutBox<'a>,
        containing: ContainingBlock,
        top: Length,
        room: Option<Room>,
    ) -> Result<Option<Placed<'a>>> {
        let (containing_left, context_width) = (self.x, self.floats.width);
        let float = ContinuedFloat { source, containing, containing_left, context_width, token: None, left: None };
        self.continue_float(cx, float, top, room)
    }

    fn continue_float(
        &mut self,
        cx: &Context<'a>,
        float: ContinuedFloat<'a>,
        highest: Length,
        room: Option<Room>,
    ) -> Result<Option<Placed<'a>>> {
        let ContinuedFloat { source, containing, .. } = float;
        let mut frame = Frame::new(cx, source, containing, Fit::ShrinkToFit(containing.width))?;
        if float.token.is_some() {
            frame.margin.top = Length::ZERO;
        }
        let corner = match float.left {
            Some(left) => Some((left, highest)),
            None => self.find_corner(cx, source, frame.margin_box_width(), containing.width, highest)?,
        };
        let mut part = None;
        if let Some((_, top)) = corner {
            let room = room.map(|room| room.below(top - highest + frame.margin.top).after_content(top > highest));
            // A float that would break badly moves whole instead, unless it is at the top of the page already.
            let is_bad = |appeal| room.is_some_and(|room| !room.is_first && appeal < room.appeal(Appeal::Perfect));
            part = lay_out(cx, source, &frame, room, float.token.as_deref())?
                .filter(|part| !part.broke.as_ref().is_some_and(|broke| is_bad(broke.appeal)));
        }
        let (Some(part), Some((left, top))) = (part, corner) else {
            self.floats.continued.push(float);
            return Ok(None);
        };

        let border_bottom = top + frame.margin.top + part.value.fragment.height;
        let page_end = room.map_or(Length::MAX, |room| highest + room.height);
        let side = source.style.float;
        let mut exclusion = Exclusion {
            side,
            edge: self.x + left + if side == Float::Left { frame.margin_box_width() } else { Length::ZERO },
            top: self.y + top,
            bottom: self.y + (border_bottom + frame.margin.bottom).min(page_end.max(border_bottom)),
            is_cut: part.broke.is_some(),
            lowest: self.floats.exclusions.last().map_or(Length::MIN, |last| last.lowest),
        };
        exclusion.lowest = exclusion.lowest.max(exclusion.reach());
        self.floats.exclusions.push(exclusion);
        if let Some(broke) = part.broke {
            self.floats.continued.push(ContinuedFloat { token: Some(broke.token), left: Some(left), ..float });
        }
        Ok(Some(part.value.fragment.at(left + frame.margin.left, top + frame.margin.top, containing)))
    }

    /// The top left corner of the highest place for a margin box of this width, if there is one on this page.
    fn find_corner(
        &self,
        cx: &Context<'a>,
        source: &LayoutBox<'a>,
        width: Length,
        containing_width: Length,
        highest: Length,
    ) -> Result<Option<(Length, Length)>> {
        // A float never stands above an earlier one, so it follows any that has moved to the next page.
        if self.has_deferred() {
            return Ok(None);
        }
        let ceiling = self.floats.exclusions.last().map_or(highest, |last| highest.max(last.top - self.y));
        let mut next = self.clear(source.style.clear, ceiling);
        while let Some(top) = next {
            cx.budget.charge(1 + self.floats.exclusions.len() / 64)?;
            let band = self.band(top, Length::ZERO, containing_width);
            if width <= band.width() || !band.is_narrowed() {
                return Ok(Some((if source.style.float == Float::Left { band.left } else { band.right - width }, top)));
            }
            next = band.widens_at();
        }
        Ok(None)
    }
}
