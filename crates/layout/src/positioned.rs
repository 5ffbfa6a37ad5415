//! Absolutely positioned boxes (CSS 2.1, sections 10.3.7 and 10.6.4).
//!
//! They are laid out once the flow has filled the page, against the part of their containing block that lies on it.
//! Where that block spans pages, `top` refers to its first part and `bottom` to its last; without either, a box stands
//! on the page of its static position. One that runs off the paper goes on on the next page.

use crms_base::Result;
use crms_style::{Axes, Length, LengthPercentage, Position, Size};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::breaks::Room;
use crate::context::Context;
use crate::flow::{self, BreakToken, lay_out_whole};
use crate::fragment::{Area, BoxFragment, Fragment, Placed, Point};
use crate::sizing::{ContainingBlock, Fit, Frame};
use crate::tree::{Content, ItemKind, LayoutBox};

/// What a page leaves to the later ones.
#[derive(Default)]
pub struct Leftovers<'a> {
    continued: Vec<ContinuedBox<'a>>,
    /// The addresses of the boxes that stand on the first part of their containing block.
    at_top: FxHashSet<usize>,
    /// The boxes that wait for the last part of a containing block, by its address.
    at_bottom: FxHashMap<usize, Vec<&'a LayoutBox<'a>>>,
}

/// A box that goes on, or starts, on the next page. Its place is relative to the page area.
struct ContinuedBox<'a> {
    source: &'a LayoutBox<'a>,
    frame: Frame,
    corner: Point,
    token: Option<Box<BreakToken<'a>>>,
}

/// Places the positioned boxes of one page. All coordinates are relative to the page area.
pub struct Positioner<'s, 'a> {
    cx: &'s Context<'a>,
    page_area: Area,
    paper_bottom: Length,
    leftovers: Leftovers<'a>,
}

/// What surrounds a fragment.
#[derive(Clone, Copy)]
struct Surroundings {
    containing: Area,
    /// The address of the containing block, if it goes on on the next page.
    unfinished: Option<usize>,
    /// False inside a box that clips, is transformed or repeats: what leaves the page there is not meant for the next.
    may_continue: bool,
}

impl Leftovers<'_> {
    pub fn need_page(&self) -> bool {
        !self.continued.is_empty()
    }
}

impl<'s, 'a> Positioner<'s, 'a> {
    pub fn new(cx: &'s Context<'a>, page_area: Area, paper_height: Length) -> Self {
        let paper_bottom = paper_height - page_area.y;
        Self {
            cx,
            page_area: Area { x: Length::ZERO, y: Length::ZERO, ..page_area },
            paper_bottom,
            leftovers: Leftovers::default(),
        }
    }

    /// Replaces every placeholder in the page's fragments with its box, and adds what the last page left over.
    /// Returns what this one leaves over.
    pub fn complete(mut self, fragments: &mut Vec<Placed<'a>>, leftovers: Leftovers<'a>) -> Result<Leftovers<'a>> {
        self.leftovers = leftovers;
        for box_ in std::mem::take(&mut self.leftovers.continued) {
            let x = box_.corner.x;
            fragments.extend(self.paginate(box_)?.map(|(fragment, y)| Placed {
                x,
                y,
                fragment: Fragment::Box(fragment),
            }));
        }
        self.visit(fragments, Point::default(), self.on_page(true))?;
        Ok(self.leftovers)
    }

    /// Lays out a `position: fixed` box.
    pub fn fixed(mut self, source: &'a LayoutBox<'a>, is_repeat: bool) -> Result<Placed<'a>> {
        let mut placed =
            [Placed::block_placeholder(source, Length::ZERO, self.page_area.width, source.style.is_right_to_left())];
        self.visit(&mut placed, Point::default(), self.on_page(false))?;
        let [mut placed] = placed;
        if let Fragment::Box(fragment) = &mut placed.fragment {
            fragment.is_repeat = is_repeat;
        }
        Ok(placed)
    }

    fn on_page(&self, may_continue: bool) -> Surroundings {
        Surroundings { containing: self.page_area, unfinished: None, may_continue }
    }

    fn visit(&mut self, fragments: &mut [Placed<'a>], origin: Point, around: Surroundings) -> Result<()> {
        for placed in fragments {
            if let Fragment::Placeholder(source, alignment) = placed.fragment
                && !source.is_signal()
                && self.claims(source, around)
            {
                let static_position = Point { x: origin.x + placed.x, y: origin.y + placed.y };
                if let Some((fragment, corner)) = self.place(source, static_position, alignment, around)? {
                    *placed =
                        Placed { x: corner.x - origin.x, y: corner.y - origin.y, fragment: Fragment::Box(fragment) };
                }
            }
            if let Fragment::Box(fragment) = &mut placed.fragment {
                self.visit_box(fragment, fragment.border_box(placed.x, placed.y, origin), around)?;
            }
        }
        Ok(())
    }

    fn visit_box(&mut self, fragment: &mut BoxFragment<'a>, border_box: Area, mut around: Surroundings) -> Result<()> {
        let (source, style, origin) = (fragment.source, fragment.source.style, fragment.content_origin(border_box));
        around.may_continue &= !style.clips() && style.transform.is_empty() && !fragment.is_repeat;
        if !style.contains_absolutes() {
            return self.visit(&mut fragment.children, origin, around);
        }
        around.containing = border_box.inset(fragment.border);
        around.unfinished = fragment.cut.bottom.then(|| source.address());
        let width = around.containing.inset(fragment.padding).width;
        let placeholder = |source| Placed::block_placeholder(source, Length::ZERO, width, style.is_right_to_left());
        if !fragment.cut.bottom {
            let waiting = self.leftovers.at_bottom.remove(&source.address()).unwrap_or_default();
            fragment.children.splice(..0, waiting.into_iter().map(placeholder));
        }
        self.visit(&mut fragment.children, origin, around)?;
        if fragment.cut.bottom && !fragment.cut.top {
            let first_fetched = fragment.children.len();
            each_absolute(source, &mut |absolute| {
                if absolute.style.inset.top.is_some() && !self.leftovers.at_top.contains(&absolute.address()) {
                    fragment.children.push(placeholder(absolute));
                }
            });
            self.visit(&mut fragment.children[first_fetched..], origin, around)?;
        }
        Ok(())
    }

    /// Whether a box is to be placed on this page, and has not been on an earlier one.
    fn claims(&mut self, source: &'a LayoutBox<'a>, around: Surroundings) -> bool {
        match (source.style.inset.top, source.style.inset.bottom, around.unfinished) {
            (Some(_), _, Some(_)) => self.leftovers.at_top.insert(source.address()),
            (Some(_), _, None) => !self.leftovers.at_top.contains(&source.address()),
            (None, Some(_), Some(containing)) => {
                self.leftovers.at_bottom.entry(containing).or_default().push(source);
                false
            }
            _ => true,
        }
    }

    fn place(
        &mut self,
        source: &'a LayoutBox<'a>,
        static_position: Point,
        alignment: Axes<f32>,
        around: Surroundings,
    ) -> Result<Option<(BoxFragment<'a>, Point)>> {
        let (style, area) = (source.style, around.containing);
        let containing = ContainingBlock { width: area.width, height: Some(area.height) };
        let inset = |inset: Option<LengthPercentage>, base| inset.map(|inset| inset.resolve(base));
        let horizontal = Axis {
            start: inset(style.inset.left, area.width),
            end: inset(style.inset.right, area.width),
            length: area.width,
            static_position: (static_position.x - area.x, alignment.x),
        };
        let vertical = Axis {
            start: inset(style.inset.top, area.height),
            end: inset(style.inset.bottom, area.height),
            length: area.height,
            static_position: (static_position.y - area.y, alignment.y),
        };
        let fit = if horizontal.is_stretched() {
            Fit::Stretch(horizontal.available())
        } else {
            Fit::ShrinkToFit(horizontal.available())
        };
        let mut frame = Frame::new(self.cx, source, containing, fit)?;
        if vertical.is_stretched() && style.height == Size::Auto && !matches!(source.content, Content::Replaced(_)) {
            frame.set_height(source, vertical.available() - frame.margin.vertical() - frame.edges().vertical());
        }
        let fragment = lay_out_whole(self.cx, source, &frame)?.fragment;
        let auto = style.margin.map(|margin| margin.is_none());
        let left = horizontal.offset(frame.margin_box_width(), [auto.left, auto.right], Some(style.is_right_to_left()));
        let top = vertical.offset(fragment.height + frame.margin.vertical(), [auto.top, auto.bottom], None);
        let corner = Point { x: area.x + left + frame.margin.left, y: area.y + top + frame.margin.top };

        // A box may be put into the page's margin, but it does not grow into it, nor follow its containing block there.
        let grows_down = vertical.end.is_none() && corner.y < self.page_area.height;
        let end = if grows_down || around.unfinished.is_some() { self.page_area.height } else { self.paper_bottom };
        let needs_pages = || corner.y + must_show(&fragment) > end || (grows_down && forces_break(&fragment));
        if around.may_continue && style.transform.is_empty() && needs_pages() {
            let part = self.paginate(ContinuedBox { source, frame, corner, token: None })?;
            return Ok(part.map(|(fragment, y)| (fragment, Point { y, ..corner })));
        }
        Ok(Some((fragment, corner)))
    }

    /// Places what fits on this page and keeps the rest for the next. Gives the fragment with its top.
    fn paginate(&mut self, box_: ContinuedBox<'a>) -> Result<Option<(BoxFragment<'a>, Length)>> {
        let top = box_.corner.y;
        let room = Room::whole(self.page_area.height).below(top).after_content(top > Length::ZERO);
        let corner = Point { y: (-room.height).max(Length::ZERO), ..box_.corner };
        let Some(part) = flow::lay_out(self.cx, box_.source, &box_.frame, Some(room), box_.token.as_deref())? else {
            self.leftovers.continued.push(ContinuedBox { corner, ..box_ });
            return Ok(None);
        };
        self.leftovers.continued.extend(part.broke.map(|broke| ContinuedBox {
            corner,
            token: Some(broke.token),
            ..box_
        }));
        Ok(Some((part.value.fragment, top)))
    }
}

/// Calls `found` for the absolutely positioned boxes inside a box that no nearer one contains. It does not look into
/// tables and inline boxes, whose positioned content stays with its row or line.
fn each_absolute<'a>(source: &'a LayoutBox<'a>, found: &mut dyn FnMut(&'a LayoutBox<'a>)) {
    let mut visit = |child: &'a LayoutBox<'a>| match child.style.position {
        Position::Absolute if !child.is_signal() => found(child),
        _ if !child.style.contains_absolutes() => each_absolute(child, found),
        _ => {}
    };
    match source.content {
        Content::Blocks(children) | Content::Items(children) => children.iter().for_each(visit),
        Content::Columns(columns) => visit(&columns.flow),
        Content::Inline(paragraph) => {
            for item in paragraph.items.iter().filter(|item| item.owner.is_none()) {
                if let ItemKind::Absolute(child) | ItemKind::Float(child) = item.kind {
                    visit(child);
                }
            }
        }
        Content::Phrase(_) | Content::Table(_) | Content::Replaced(_) => {}
    }
}

fn forces_break(fragment: &BoxFragment<'_>) -> bool {
    fragment.children.iter().any(|child| match &child.fragment {
        Fragment::Box(inner) => {
            let style = inner.source.style;
            style.break_before.is_forced() || style.break_after.is_forced() || forces_break(inner)
        }
        _ => false,
    })
}

/// How much of a fragment's height has to be on the paper. Decoration and pictures may bleed off it, as long as they
/// start on it; words may not.
fn must_show(fragment: &BoxFragment<'_>) -> Length {
    let style = fragment.source.style;
    let is_drawn = style.is_decorated() || matches!(fragment.source.content, Content::Replaced(_));
    let lowest = fragment.children.iter().map(|child| match &child.fragment {
        Fragment::Text(_) => child.y,
        Fragment::Box(inner) => child.y + must_show(inner),
        _ => Length::MIN,
    });
    let lowest = fragment.border.top + fragment.padding.top + lowest.max().unwrap_or(Length::MIN);
    let lowest = if is_drawn { lowest.max(Length::from_px(1.0)) } else { lowest };
    if style.clips() { lowest.min(fragment.height) } else { lowest }
}

/// The insets of one axis in a containing block of this length.
struct Axis {
    start: Option<Length>,
    end: Option<Length>,
    length: Length,
    /// Where the box goes without insets, and the share of its size that lies before that.
    static_position: (Length, f32),
}

impl Axis {
    fn is_stretched(&self) -> bool {
        self.start.is_some() && self.end.is_some()
    }

    fn available(&self) -> Length {
        let (at, share) = self.static_position;
        match (self.start, self.end) {
            (None, None) if share == 0.0 => self.length - at,
            (None, None) if share == 1.0 => at,
            (None, None) => at.min(self.length - at) * 2,
            (start, end) => self.length - start.unwrap_or_default() - end.unwrap_or_default(),
        }
    }

    /// Where a margin box of this size starts. Horizontally, the direction decides what gives way.
    fn offset(&self, size: Length, auto_margins: [bool; 2], right_to_left: Option<bool>) -> Length {
        if let (None, None, (at, share)) = (self.start, self.end, self.static_position) {
            return at - size.scale(share);
        }
        let free = self.available() - size;
        let shift = match auto_margins {
            _ if self.start.is_none() => free,
            _ if self.end.is_none() => Length::ZERO,
            [true, true] if free >= Length::ZERO || right_to_left.is_none() => free / 2,
            [true, false] => free,
            [false, true] => Length::ZERO,
            _ if right_to_left == Some(true) => free,
            _ => Length::ZERO,
        };
        self.start.unwrap_or_default() + shift
    }
}
