//! Lines of text (CSS 2.1, section 9.4.2): find where each ends, build it, and stack them until the page is full.

mod cut;
mod leader;
mod line;
pub mod phrase;
mod tall_line;
mod vertical_align;
mod wrap;

use crms_base::Result;
use crms_style::{BreakInside, Length};
use smallvec::SmallVec;

pub use cut::Cuts;
pub use vertical_align::{Alignment, LineExtent};
pub use wrap::intrinsic_width;

use crate::breaks::{Appeal, Break, Opportunity, Part, Room};
use crate::context::Context;
use crate::flow::{Baselines, Container, Contents, ContentsPart, FloatArea, FloatCheckpoint, Resume};
use crate::fragment::Placed;
use crate::sizing::{Fit, Frame};
use crate::tree::{Content, Extent, ItemKind, Paragraph};
use line::LineSpace;
use tall_line::TallLine;
use wrap::{Cursor, Line, Wrapper};

/// The line with which the next page starts.
#[derive(Clone)]
pub struct LineToken<'a> {
    next: Progress,
    /// What is left of the line before it.
    tall_line: Option<Box<TallLine<'a>>>,
}

/// How far a paragraph has been laid out.
#[derive(Clone, Copy, Default)]
struct Progress {
    cursor: Cursor,
    /// The floats among the items before this index have been placed; narrowing a line can leave them behind it.
    floats_from: usize,
}

/// The state before a line, to which a page break can go back.
#[derive(Clone, Copy)]
struct LineStart {
    progress: Progress,
    top: Length,
    children: usize,
    floats: FloatCheckpoint,
    baselines: Baselines,
}

/// A line whose fragments have been added, from the index `first_child` on.
struct BuiltLine {
    line: Line,
    top: Length,
    /// `None` if nothing is on it.
    extent: Option<Extent>,
    first_child: usize,
}

pub fn lay_out<'a>(
    cx: &Context<'a>,
    container: Container<'_, 'a>,
    paragraph: &'a Paragraph<'a>,
    floats: FloatArea<'_, 'a>,
) -> Result<Option<ContentsPart<'a>>> {
    let (progress, tall_line) = match container.resume {
        Resume::Lines(token) => (token.next, token.tall_line.as_deref()),
        _ => Default::default(),
    };
    let wrapper = Wrapper::for_layout(cx, paragraph, container.frame.inner());
    let mut lines =
        Lines { cx, container, paragraph, wrapper, floats, progress, tall_line: None, contents: Contents::default() };
    let mut starts = SmallVec::<[LineStart; 2]>::new();
    if let Some(tall_line) = tall_line {
        starts.push(lines.start());
        lines.add_slice(tall_line, Length::ZERO, true)?;
    }
    while !lines.progress.cursor.is_at_end(paragraph) && lines.tall_line.is_none() {
        let start = lines.start();
        let fits = lines.add_line(starts.is_empty())?;
        if let (false, Some(room)) = (fits, container.room) {
            return lines.break_before(start, &starts, room);
        }
        starts.push(start);
    }
    if let (Some(room), true) = (container.room, lines.tall_line.is_some()) {
        return Ok(Some(lines.end_page(room.appeal(Appeal::Perfect))));
    }
    let best = container.room.and_then(|room| {
        let kept = lines.lines_to_keep(starts.len(), 0)?;
        Some(Opportunity { appeal: room.appeal(Appeal::Perfect), slack: room.height - starts.get(kept)?.top })
    });
    Ok(Some(Part { value: lines.contents, broke: None, best }))
}

struct Lines<'s, 'f, 'a> {
    cx: &'s Context<'a>,
    container: Container<'s, 'a>,
    paragraph: &'a Paragraph<'a>,
    wrapper: Wrapper<'s, 'a>,
    floats: FloatArea<'f, 'a>,
    progress: Progress,
    /// What did not fit of the last line.
    tall_line: Option<Box<TallLine<'a>>>,
    contents: Contents<'a>,
}

impl<'a> Lines<'_, '_, 'a> {
    fn start(&self) -> LineStart {
        LineStart {
            progress: self.progress,
            top: self.contents.height,
            children: self.contents.children.len(),
            floats: self.floats.checkpoint(),
            baselines: self.contents.baselines,
        }
    }

    fn roll_back(&mut self, start: LineStart) {
        self.progress = start.progress;
        self.contents.height = start.top;
        self.contents.children.truncate(start.children);
        self.contents.baselines = start.baselines;
        self.floats.roll_back(start.floats);
    }

    /// Adds the next line with its floats. If it does not fit the page, only floats may have been added.
    fn add_line(&mut self, is_first_here: bool) -> Result<bool> {
        let before = self.floats.checkpoint();
        let Some(BuiltLine { line, top, extent, first_child }) = self.build_line(is_first_here)? else {
            return Ok(false);
        };
        let follows_content = !is_first_here || (top > Length::ZERO && self.floats.has_placed_since(before));
        let room = self.container.room.map(|room| room.below(top).after_content(follows_content));
        let height = extent.unwrap_or_default().height();
        match room.filter(|room| extent.is_some() && !room.holds(height)) {
            Some(room) if self.is_sliced(&line, height, room) => {
                let fragments =
                    self.contents.children.drain(first_child..).map(|child| Placed { y: child.y - top, ..child });
                let tall_line = TallLine::new(self.cx, fragments.collect(), height)?;
                self.add_slice(&tall_line, top, room.is_first)?;
            }
            Some(room) if !room.is_first => {
                self.contents.children.truncate(first_child);
                return Ok(false);
            }
            _ => self.contents.height = top + height,
        }
        if let Some(extent) = extent {
            self.contents.baselines.append(Baselines::only((top + extent.above).min(self.contents.height)));
        }
        self.progress.cursor = line.end;
        while let Some(index) = self.next_float(line.end) {
            self.place_float(index, self.contents.height, false)?;
        }
        self.progress.floats_from = self.progress.floats_from.max(line.end.item);
        Ok(true)
    }

    /// Builds the next line. `None` if floats leave it no place on this page.
    fn build_line(&mut self, is_first_here: bool) -> Result<Option<BuiltLine>> {
        let (style, width) = (self.container.source.style, self.container.frame.width);
        let mut height = style.strut.height();
        loop {
            let Some((line, space)) = self.find_line(height, is_first_here)? else { return Ok(None) };
            let first_child = self.contents.children.len();
            let extent = line::build(&self.wrapper, style, &line, space, &mut self.contents.children)?;
            // A line that has turned out taller can reach a float that its top does not.
            let (assumed, real) = (height, extent.unwrap_or_default().height());
            let free = |height| self.floats.band(space.top, height, width).width();
            if real <= assumed || free(real) == free(assumed) {
                return Ok(Some(BuiltLine { line, top: space.top, extent, first_child }));
            }
            self.contents.children.truncate(first_child);
            height = real;
        }
    }

    /// Whether a line that does not fit is sliced: it has to be if no page holds it and it has boxes with content.
    fn is_sliced(&self, line: &Line, height: Length, room: Room) -> bool {
        let mut boxes = self.wrapper.parts(line.start, line.end).filter_map(|(item, _)| match item.kind {
            ItemKind::Atomic(source) if !matches!(source.content, Content::Replaced(_)) => Some(source),
            _ => None,
        });
        let is_too_tall = height > self.cx.page_area.get().height;
        // A float that starts on the next page would stand on the rest of the line.
        let may_start_here =
            is_too_tall && room.height > self.cx.page_area.get().height / 4 && !self.floats.has_deferred();
        // A column that is merely short lets the line overflow, as browsers do.
        let must_start_here = room.is_first && (is_too_tall || !room.is_column);
        boxes.any(|source| must_start_here || (may_start_here && source.style.break_inside == BreakInside::Auto))
    }

    fn add_slice(&mut self, line: &TallLine<'a>, top: Length, is_first: bool) -> Result<()> {
        let slice = line.slice(self.cx, self.container.room.map_or(Length::MAX, |room| room.height - top), is_first)?;
        self.contents.children.extend(slice.fragments.into_iter().map(|child| Placed { y: child.y + top, ..child }));
        (self.contents.height, self.tall_line) = (top + slice.height, slice.rest.map(Box::new));
        Ok(())
    }

    /// Finds the highest place where the start of a line of this height fits between the floats.
    fn find_line(&mut self, height: Length, is_first_here: bool) -> Result<Option<(Line, LineSpace)>> {
        let (style, width) = (self.container.source.style, self.container.frame.width);
        let start = self.progress.cursor;
        let is_indented = start == Cursor::default() && self.paragraph.is_indented;
        let indent = if is_indented { style.text_indent.resolve(width) } else { Length::ZERO };
        let mut top = self.contents.height;
        loop {
            let band = self.floats.band(top, height, width);
            let left = band.left + if style.is_right_to_left() { Length::ZERO } else { indent };
            let space = LineSpace { left, top, width: band.width() - indent };
            let line = self.wrapper.line(start, space.width)?;
            if let Some(index) = self.next_float(line.end)
                && self.float_fits_on_line(index, space.width)?
            {
                self.place_float(index, top, is_first_here && top == Length::ZERO)?;
            } else if !band.is_narrowed() || line.width <= 0.0 || line.fits(space.width) {
                return Ok(Some((line, space)));
            } else if let Some(lower) = band.widens_at() {
                top = lower;
            } else {
                return Ok(None);
            }
        }
    }

    /// The index of the first item before `end` that is a float and has not been placed.
    fn next_float(&self, end: Cursor) -> Option<usize> {
        if !self.paragraph.has_floats {
            return None;
        }
        (self.progress.floats_from..end.item)
            .find(|index| matches!(self.paragraph.items[*index].kind, ItemKind::Float(_)))
    }

    fn float_fits_on_line(&self, index: usize, available: Length) -> Result<bool> {
        let ItemKind::Float(float) = self.paragraph.items[index].kind else { return Ok(false) };
        let containing = self.container.frame.inner();
        let before = self.wrapper.width_between(self.progress.cursor, Cursor::before(index))?;
        let width = Frame::new(self.cx, float, containing, Fit::ShrinkToFit(containing.width))?.margin_box_width();
        Ok(before <= 0.0 || Length::from_px(before) + width <= available)
    }

    fn place_float(&mut self, index: usize, top: Length, is_first_here: bool) -> Result<()> {
        self.progress.floats_from = index + 1;
        let ItemKind::Float(float) = self.paragraph.items[index].kind else { return Ok(()) };
        let room = self.container.room.map(|room| room.below(top).after_content(!is_first_here));
        let placed = self.floats.place(self.cx, float, self.container.frame.inner(), top, room)?;
        self.contents.children.extend(placed);
        Ok(())
    }

    /// How many of the placed lines can stay on this page with `orphans` and `widows` honoured, if `following` more
    /// lines come after them.
    fn lines_to_keep(&self, placed: usize, following: usize) -> Option<usize> {
        let style = self.container.source.style;
        let kept = placed.checked_sub((style.widows as usize).saturating_sub(following))?;
        (kept >= style.orphans as usize).then_some(kept)
    }

    /// Ends the page, because the line at `overflowing` does not fit.
    fn break_before(
        mut self,
        overflowing: LineStart,
        placed: &[LineStart],
        room: Room,
    ) -> Result<Option<ContentsPart<'a>>> {
        let appeal = if placed.is_empty() {
            if !room.is_first {
                return Ok(None);
            }
            // The floats of the first line fill the page; they are the progress.
            Appeal::LastResort
        } else {
            let following =
                self.count_lines(overflowing.progress.cursor, self.container.source.style.widows as usize)?;
            let kept = self.lines_to_keep(placed.len(), following);
            self.roll_back(kept.and_then(|kept| placed.get(kept).copied()).unwrap_or(overflowing));
            if kept.is_some() { Appeal::Perfect } else { Appeal::ViolatesOrphansOrWidows }
        };
        Ok(Some(self.end_page(room.appeal(appeal))))
    }

    fn end_page(self, appeal: Appeal) -> ContentsPart<'a> {
        let token = Resume::Lines(LineToken { next: self.progress, tall_line: self.tall_line });
        Part { value: self.contents, broke: Some(Break::unforced(token, appeal)), best: None }
    }

    fn count_lines(&self, mut cursor: Cursor, at_most: usize) -> Result<usize> {
        let mut count = 0;
        while count < at_most && !cursor.is_at_end(self.paragraph) {
            cursor = self.wrapper.line(cursor, self.container.frame.width)?.end;
            count += 1;
        }
        Ok(count)
    }
}
