//! Lays out one box: its content by whichever algorithm that needs, then its own height and bottom edge.

mod block;
mod floats;
mod margins;
mod marker;

use crms_base::Result;
use crms_style::{BoxDecorationBreak, ContentAlignment, Display, Length, Overflow, Sides};

pub use floats::{FloatArea, FloatCheckpoint};

use crate::breaks::{Appeal, Break, Part, Room};
use crate::context::Context;
use crate::fragment::{BoxFragment, Placed};
use crate::inline::{self, LineToken};
use crate::items::{self, BandToken};
use crate::sizing::Frame;
use crate::table::{self, TableToken};
use crate::tree::{Content, LayoutBox};
use block::BlockToken;
use floats::{FloatQueue, Floats};
use margins::AdjoiningMargins;

/// How far a box has come on earlier pages.
#[derive(Clone, Default)]
pub struct BreakToken<'a> {
    /// The height of its content box there.
    consumed: Length,
    resume: Resume<'a>,
    /// The unfinished floats of the formatting context that it establishes.
    floats: FloatQueue<'a>,
}

/// Where the content of a box goes on.
#[derive(Clone, Default)]
pub enum Resume<'a> {
    /// Nothing of it has been placed.
    Start,
    Blocks(BlockToken<'a>),
    Lines(LineToken<'a>),
    Table(TableToken<'a>),
    Items(BandToken<'a>),
    Columns(Box<BreakToken<'a>>),
    /// All of it has been placed; only the box itself goes on.
    #[default]
    Finished,
}

/// A box on one page.
pub struct BoxLayout<'a> {
    pub fragment: BoxFragment<'a>,
    /// From the top of the border box.
    pub baselines: Baselines,
    /// How far down its content reaches on this page; a box that goes on is taller than that.
    pub content_height: Length,
    /// The bottom margins of its last children, which collapse with its own.
    trailing_margins: AdjoiningMargins,
}

/// The content of a box on one page.
#[derive(Default)]
pub struct Contents<'a> {
    pub children: Vec<Placed<'a>>,
    pub height: Length,
    /// From the top of the content box.
    pub baselines: Baselines,
    trailing_margins: AdjoiningMargins,
}

#[derive(Clone, Copy, Default)]
pub struct Baselines {
    pub first: Option<Length>,
    pub last: Option<Length>,
}

pub type BoxPart<'a> = Part<BoxLayout<'a>, Box<BreakToken<'a>>>;
pub type ContentsPart<'a> = Part<Contents<'a>, Resume<'a>>;

/// The box whose content is being laid out, and the room inside its top edge.
#[derive(Clone, Copy)]
pub struct Container<'s, 'a> {
    pub source: &'a LayoutBox<'a>,
    pub frame: &'s Frame,
    /// `None` where the height is unlimited.
    pub room: Option<Room>,
    pub resume: &'s Resume<'a>,
    /// The height of its content box on earlier pages.
    pub consumed: Length,
}

impl<'a> BreakToken<'a> {
    /// The token of a box that has placed all its content, and this much of its height.
    pub fn finished(consumed: Length) -> Self {
        Self { consumed, ..Self::default() }
    }

    /// Whether the rest of the box is known to have nothing in its flow that can be seen.
    fn leaves_only_space(&self, source: &LayoutBox<'a>) -> bool {
        self.floats.is_empty()
            && match (&self.resume, source.content) {
                (Resume::Finished, _) => true,
                (Resume::Blocks(token), Content::Blocks(children)) => token.leaves_only_space(children),
                _ => false,
            }
    }
}

impl<'a> Contents<'a> {
    pub fn new(children: Vec<Placed<'a>>, height: Length, baselines: Baselines) -> Self {
        Self { children, height, baselines, trailing_margins: AdjoiningMargins::default() }
    }
}

impl Baselines {
    pub fn only(baseline: Length) -> Self {
        Self { first: Some(baseline), last: Some(baseline) }
    }

    pub fn moved(self, offset: Length) -> Self {
        Self { first: self.first.map(|first| first + offset), last: self.last.map(|last| last + offset) }
    }

    /// Takes in those of something that stands below all that came before.
    pub fn append(&mut self, lower: Self) {
        *self = Self { first: self.first.or(lower.first), last: lower.last.or(self.last) };
    }
}

/// Lays out a box that does not break across pages.
pub fn lay_out_whole<'a>(cx: &Context<'a>, source: &'a LayoutBox<'a>, frame: &Frame) -> Result<BoxLayout<'a>> {
    Ok(always_fits(lay_out(cx, source, frame, None, None)?)?.value)
}

/// Fills a page or a column with the next part of its flow, and once more if that passed a better place to end.
pub fn fill<'a>(
    cx: &Context<'a>,
    flow: &'a LayoutBox<'a>,
    frame: &Frame,
    room: Room,
    token: Option<&BreakToken<'a>>,
) -> Result<Option<BoxPart<'a>>> {
    let Some(greedy) = lay_out(cx, flow, frame, Some(room), token)? else { return Ok(None) };
    let Some(broke) = greedy.broke.as_ref().filter(|broke| broke.forced.is_none()) else { return Ok(Some(greedy)) };
    let Some(better) = greedy.best.filter(|best| best.appeal > broke.appeal) else { return Ok(Some(greedy)) };
    let shorter = lay_out(cx, flow, frame, Some(Room { slack: better.slack, ..room.below(better.slack) }), token)?;
    Ok(shorter
        .filter(|shorter| shorter.broke.as_ref().is_some_and(|retried| retried.appeal > broke.appeal))
        .or(Some(greedy)))
}

/// Unwraps a part that was given unlimited height, or the first place on a page.
pub fn always_fits<T>(part: Option<T>) -> Result<T> {
    part.ok_or_else(|| crms_base::Problem::render_failed("a box refused room that it had to take"))
}

/// Lays out as much as fits of a box that no float outside it touches.
pub fn lay_out<'a>(
    cx: &Context<'a>,
    source: &'a LayoutBox<'a>,
    frame: &Frame,
    room: Option<Room>,
    token: Option<&BreakToken<'a>>,
) -> Result<Option<BoxPart<'a>>> {
    lay_out_beside(cx, source, frame, room, token, None)
}

/// `floats` are those of the formatting context that the box takes part in, seen from its border box.
fn lay_out_beside<'a>(
    cx: &Context<'a>,
    source: &'a LayoutBox<'a>,
    frame: &Frame,
    room: Option<Room>,
    token: Option<&BreakToken<'a>>,
    mut floats: Option<FloatArea<'_, 'a>>,
) -> Result<Option<BoxPart<'a>>> {
    cx.budget.tick()?;
    let mut fragment = BoxFragment {
        border: frame.border,
        padding: frame.padding,
        cut: Sides { top: token.is_some(), ..Sides::default() },
        paints_border: frame.paints_border,
        ..BoxFragment::bare(source, frame.border_box_width(), Length::ZERO, Vec::new())
    };
    let clones_edges = source.style.box_decoration_break == BoxDecorationBreak::Clone;
    if token.is_some() && !clones_edges {
        (fragment.border.top, fragment.padding.top) = Default::default();
    }
    let edges = fragment.border + fragment.padding;
    let consumed = token.map_or(Length::ZERO, |token| token.consumed);
    let room = room.map(|room| room.below(edges.top).inside(source.style));
    // What a box clips away must not carry it onto the next page.
    let ends_here = |room: &Room| room.holds(frame.height.unwrap_or(frame.height_bounds.max) - consumed);
    let reserved = if clones_edges { edges.bottom } else { Length::ZERO };
    let inner_room =
        room.filter(|room| !(source.style.hides_overflow() && ends_here(room))).map(|room| room.below(reserved));
    let resume = token.map_or(&Resume::Start, |token| &token.resume);
    let mut container = Container { source, frame, room: inner_room, resume, consumed };
    let checkpoint = floats.as_ref().map(FloatArea::checkpoint);
    let lay_out_inside = |container, floats: &mut Option<FloatArea<'_, 'a>>| match floats {
        Some(floats) => lay_out_contents(cx, container, floats.moved(edges.left, edges.top)),
        None => lay_out_formatting_context(cx, container, token.map(|token| &token.floats)),
    };
    let mut contents = lay_out_inside(container, &mut floats)?;
    // Nor must empty space that overflows it, as that of a padded child with `height: 100%` does.
    if let Some(broke) = contents.as_ref().and_then(|part| part.broke.as_ref())
        && broke.forced.is_none()
        && room.is_some_and(|room| !room.is_column && ends_here(&room))
        && broke.token.leaves_only_space(source)
        && floats.as_ref().zip(checkpoint).is_none_or(|(floats, checkpoint)| !floats.has_continued_since(checkpoint))
    {
        if let Some((floats, checkpoint)) = floats.as_mut().zip(checkpoint) {
            floats.roll_back(checkpoint);
        }
        container.room = None;
        contents = lay_out_inside(container, &mut floats)?;
    }
    let Some(Part { value: mut contents, broke, best }) = contents else { return Ok(None) };
    if let (None, Some(marker)) = (token, source.marker()) {
        marker::add(cx, marker, container, &mut contents)?;
    }

    let ending = match (broke, room) {
        (Some(broke), Some(room)) => {
            // A table ends with its last row; any other box reaches the end of the page.
            let height = if source.is_table() {
                contents.height
            } else {
                contents.height.max(room.height + room.slack - reserved)
            };
            Ending { height, broke: Some(broke) }
        }
        _ => {
            let height = remaining_height(container, &mut contents);
            let ending = fit_bottom(&mut fragment, height, &contents, room, reserved, best.is_some());
            let Some(ending) = ending else { return Ok(None) };
            ending
        }
    };
    if ending.broke.is_some() {
        fragment.cut_at_bottom();
    } else if token.is_none() {
        align_content(source, ending.height, &mut contents);
    }
    fragment.height = ending.height + (fragment.border + fragment.padding).vertical();
    fragment.children = contents.children;
    let baselines = contents.baselines.moved(edges.top);
    let consumed = consumed + ending.height;
    Ok(Some(Part {
        value: BoxLayout {
            fragment,
            baselines,
            content_height: contents.height,
            trailing_margins: contents.trailing_margins,
        },
        broke: ending.broke.map(|broke| broke.map(|token| Box::new(BreakToken { consumed, ..token }))),
        best,
    }))
}

/// The height of a content box on this page, and how it goes on.
struct Ending<'a> {
    height: Length,
    broke: Option<Break<BreakToken<'a>>>,
}

/// Lays out the content of a box that takes part in its parent's block formatting context, or needs none.
fn lay_out_contents<'a>(
    cx: &Context<'a>,
    container: Container<'_, 'a>,
    floats: FloatArea<'_, 'a>,
) -> Result<Option<Part<Contents<'a>, BreakToken<'a>>>> {
    let part = match container.source.content {
        _ if matches!(container.resume, Resume::Finished) => Some(Part::whole(Contents::default())),
        Content::Blocks(children) => block::lay_out(cx, container, children, floats)?,
        Content::Inline(paragraph) => inline::lay_out(cx, container, paragraph, floats)?,
        Content::Phrase(phrase) => inline::phrase::lay_out(cx, container, phrase, floats)?,
        Content::Table(table) => table::lay_out(cx, container, table)?,
        Content::Items(children) => items::lay_out(cx, container, children)?,
        Content::Columns(multicol) => crate::columns::lay_out(cx, container, multicol)?,
        Content::Replaced(_) => {
            let height = container.frame.height.unwrap_or_default();
            Some(Part::whole(Contents::new(Vec::new(), height, Baselines::default())))
        }
    };
    let token = |resume| BreakToken { resume, ..BreakToken::default() };
    Ok(part.map(|Part { value, broke, best }| Part { value, broke: broke.map(|broke| broke.map(token)), best }))
}

/// Lays out content together with its floats, which flow on beside it from page to page.
fn lay_out_formatting_context<'a>(
    cx: &Context<'a>,
    mut container: Container<'_, 'a>,
    continued: Option<&FloatQueue<'a>>,
) -> Result<Option<Part<Contents<'a>, BreakToken<'a>>>> {
    let mut floats = Floats::new(container.frame.width);
    let mut resumed = continued.map_or(Ok(Vec::new()), |continued| floats.resume(cx, continued, container.room))?;
    container.room = container.room.map(|room| room.after_content(!resumed.is_empty()));
    let checkpoint = floats.area().checkpoint();
    let mut part = match lay_out_contents(cx, container, floats.area())? {
        Some(part) => part,
        None if resumed.is_empty() => return Ok(None),
        None => {
            floats.area().roll_back(checkpoint);
            let unchanged = BreakToken { resume: container.resume.clone(), ..BreakToken::default() };
            Part { broke: Some(Break::unforced(unchanged, Appeal::Perfect)), ..Part::whole(Contents::default()) }
        }
    };
    if floats.is_empty() {
        return Ok(Some(part));
    }
    resumed.append(&mut part.value.children);
    part.value.children = resumed;
    part.value.height = part.value.height.max(floats.bottom());
    let continued = floats.into_continued();
    if let (false, Some(room)) = (continued.is_empty(), container.room) {
        if part.value.children.is_empty() && !room.is_first {
            return Ok(None);
        }
        let finished = || Break::unforced(BreakToken::default(), room.appeal(Appeal::Perfect));
        part.broke.get_or_insert_with(finished).token.floats = continued;
    }
    Ok(Some(part))
}

/// The height of the content box that is still to be placed once its content has ended.
fn remaining_height(container: Container<'_, '_>, contents: &mut Contents<'_>) -> Length {
    let Container { frame, consumed, .. } = container;
    let total = frame.height.unwrap_or_else(|| frame.height_bounds.clamp(consumed + contents.height));
    // Paper cannot scroll, so a box that would is as tall as its content.
    let scrolls = container.source.style.overflow.y == Overflow::Scroll;
    let mut height = (total - consumed).max(if scrolls { contents.height } else { Length::ZERO }).max(Length::ZERO);
    // Content that has outgrown its box across pages pushes on what follows; overlapping it would lose words.
    if container.room.is_some() && !matches!(container.resume, Resume::Start) {
        height = height.max(contents.height);
    }
    // The rows have taken what they can of a table's height; the rest would be an empty frame on the next page.
    if let (Content::Table(_), Some(room)) = (container.source.content, container.room) {
        height = height.min(contents.height.max(room.height - frame.edges().bottom));
    }
    if height != contents.height {
        contents.trailing_margins = AdjoiningMargins::default();
    }
    height
}

/// Moves the content of a block container down in a content box of this height (CSS Box Alignment 3, section 5.1.1).
fn align_content(source: &LayoutBox<'_>, height: Length, contents: &mut Contents<'_>) {
    let free = (height - contents.height).max(Length::ZERO);
    let shift = match source.style.align_content {
        _ if matches!(source.content, Content::Items(_)) => return,
        ContentAlignment::Center | ContentAlignment::SpaceAround | ContentAlignment::SpaceEvenly => free / 2,
        ContentAlignment::End | ContentAlignment::FlexEnd => free,
        _ => return,
    };
    contents.children.iter_mut().for_each(|child| child.y += shift);
    contents.baselines = contents.baselines.moved(shift);
}

/// Ends a box whose content is complete. `None` if it had better move to the next page. `reserved` is the bottom edge
/// that it has on every page.
fn fit_bottom<'a>(
    fragment: &mut BoxFragment<'a>,
    height: Length,
    contents: &Contents<'a>,
    room: Option<Room>,
    reserved: Length,
    can_break_earlier: bool,
) -> Option<Ending<'a>> {
    let whole = Some(Ending { height, broke: None });
    let outer = height + fragment.border.bottom + fragment.padding.bottom;
    let Some(room) = room.filter(|room| !room.holds(outer) && outer > Length::ZERO) else { return whole };
    let (style, room) = (fragment.source.style, room.below(reserved));
    let split = |appeal| {
        Some(Ending { height: room.height, broke: Some(Break::unforced(BreakToken::default(), room.appeal(appeal))) })
    };
    let is_visible = style.is_decorated() || style.display == Display::TableCell;
    if room.holds(height) && !is_visible {
        // Nobody sees padding that is cut short, so it is truncated like a margin.
        fragment.padding.bottom = (room.height - height).max(Length::ZERO);
        whole
    } else if room.holds(height) && can_break_earlier {
        split(Appeal::LastResort)
    } else if !room.holds(height) && room.height > Length::ZERO && room.holds(contents.height) {
        split(Appeal::Perfect)
    } else {
        whole.filter(|_| room.is_first)
    }
}
