//! The result of layout: the part of each box that lies on one page.
//!
//! A fragment is placed relative to its parent, so moving one costs nothing, and neither does dropping an attempt.

use std::ops::Range;

use crms_style::{Axes, Border, BoxDecorationBreak, Length, Position, Sides};
use crms_text::Font;

use crate::sizing::ContainingBlock;
use crate::tree::{LayoutBox, Phrase, Run, Style};

pub type Point = Axes<Length>;

/// How far rounding and overhanging letters may reach beyond an edge.
pub const SLACK: Length = Length::from_px(1.0);

/// A fragment at an offset from the top left corner of its parent's content box.
#[derive(Clone)]
pub struct Placed<'a> {
    pub x: Length,
    pub y: Length,
    pub fragment: Fragment<'a>,
}

#[derive(Clone)]
pub enum Fragment<'a> {
    Box(BoxFragment<'a>),
    /// Placed by the left end of its baseline.
    Text(TextFragment<'a>),
    /// A stretch of a table's collapsed borders.
    Rule(Rule<'a>),
    /// The static position of an absolutely positioned box that is still to be laid out, and the point of its margin
    /// box that goes there, as shares of its width and height.
    Placeholder(&'a LayoutBox<'a>, Axes<f32>),
}

#[derive(Clone)]
pub struct BoxFragment<'a> {
    pub source: &'a LayoutBox<'a>,
    /// Of the border box.
    pub width: Length,
    pub height: Length,
    pub border: Sides<Length>,
    pub padding: Sides<Length>,
    /// The sides where the box goes on, on another page or line.
    pub cut: Sides<bool>,
    /// False for the parts of a table that leave their borders to [`Rule`]s.
    pub paints_border: bool,
    /// Whether it only repeats what another page holds, as a table's header does.
    pub is_repeat: bool,
    pub children: Vec<Placed<'a>>,
}

#[derive(Clone)]
pub struct TextFragment<'a> {
    pub letters: Letters<'a>,
    pub style: &'a Style<'a>,
    /// In pixels, without the spaces that hang at the end of a line.
    pub width: f32,
    /// What justification adds to each word separator.
    pub stretch: f32,
    pub right_to_left: bool,
}

#[derive(Clone)]
pub enum Letters<'a> {
    /// Some glyphs of a run.
    Run(&'a Run<'a>, Range<usize>),
    /// All of a phrase.
    Phrase(&'a Phrase<'a>),
}

#[derive(Clone)]
pub struct Rule<'a> {
    pub border: &'a Border,
    pub length: Length,
    pub is_horizontal: bool,
}

/// A rectangle in the units of layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: Length,
    pub y: Length,
    pub width: Length,
    pub height: Length,
}

impl<'a> Placed<'a> {
    /// The placeholder of a box that would start at this point: with its right edge, if it runs right to left.
    pub fn placeholder(source: &'a LayoutBox<'a>, x: Length, y: Length, right_to_left: bool) -> Self {
        Self {
            x,
            y,
            fragment: Fragment::Placeholder(source, Axes { x: if right_to_left { 1.0 } else { 0.0 }, y: 0.0 }),
        }
    }

    /// The placeholder of a box that would have been a block at this height in a container of this width.
    pub fn block_placeholder(source: &'a LayoutBox<'a>, y: Length, width: Length, right_to_left: bool) -> Self {
        Self::placeholder(source, if right_to_left { width } else { Length::ZERO }, y, right_to_left)
    }
}

impl<'a> Letters<'a> {
    pub fn font(&self) -> &'a Font {
        match self {
            Self::Run(run, _) => run.font,
            Self::Phrase(phrase) => phrase.style.font,
        }
    }

    pub fn text(&self) -> &'a str {
        match self {
            Self::Run(run, glyphs) => &run.text_before(glyphs.end)[run.text_before(glyphs.start).len()..],
            Self::Phrase(phrase) => phrase.text,
        }
    }
}

impl<'a> BoxFragment<'a> {
    /// A fragment without edges.
    pub fn bare(source: &'a LayoutBox<'a>, width: Length, height: Length, children: Vec<Placed<'a>>) -> Self {
        let (border, padding, cut) = Default::default();
        Self { source, width, height, border, padding, cut, paints_border: false, is_repeat: false, children }
    }

    /// Puts it where the flow has room for it, moved by its `position: relative` offsets.
    pub fn at(self, mut x: Length, mut y: Length, containing: ContainingBlock) -> Placed<'a> {
        let style = self.source.style;
        if style.position == Position::Relative {
            let horizontal = |inset: Option<crms_style::LengthPercentage>| Some(inset?.resolve(containing.width));
            let vertical = |inset: Option<crms_style::LengthPercentage>| inset?.resolve_definite(containing.height);
            let (left, right) = (horizontal(style.inset.left), horizontal(style.inset.right).map(|inset| -inset));
            x += if style.is_right_to_left() { right.or(left) } else { left.or(right) }.unwrap_or_default();
            y += vertical(style.inset.top).or(vertical(style.inset.bottom).map(|inset| -inset)).unwrap_or_default();
        }
        Placed { x, y, fragment: Fragment::Box(self) }
    }

    /// Marks it as going on on the next page, which takes its bottom edge along.
    pub fn cut_at_bottom(&mut self) {
        self.cut.bottom = true;
        if self.source.style.box_decoration_break != BoxDecorationBreak::Clone {
            (self.border.bottom, self.padding.bottom) = Default::default();
        }
    }

    /// Whether an absolutely positioned box has its place in it.
    pub fn holds_absolute_box(&self) -> bool {
        self.children.iter().any(|child| match &child.fragment {
            Fragment::Placeholder(source, _) => !source.is_signal(),
            Fragment::Box(inner) => inner.holds_absolute_box(),
            _ => false,
        })
    }

    /// Its border box, given where it is placed and where its parent's content box starts.
    pub fn border_box(&self, x: Length, y: Length, parent: Point) -> Area {
        Area { x: parent.x + x, y: parent.y + y, width: self.width, height: self.height }
    }

    /// Where its children are placed from, given its border box.
    pub fn content_origin(&self, border_box: Area) -> Point {
        let edges = self.border + self.padding;
        Point { x: border_box.x + edges.left, y: border_box.y + edges.top }
    }
}

impl Area {
    /// What is left inside the given edges.
    pub fn inset(self, edges: Sides<Length>) -> Self {
        Self {
            x: self.x + edges.left,
            y: self.y + edges.top,
            width: (self.width - edges.horizontal()).max(Length::ZERO),
            height: (self.height - edges.vertical()).max(Length::ZERO),
        }
    }

    pub fn origin(self) -> Point {
        Point { x: self.x, y: self.y }
    }

    pub fn right(self) -> Length {
        self.x + self.width
    }

    pub fn bottom(self) -> Length {
        self.y + self.height
    }

    pub fn to_rect(self) -> crms_graphics::Rect {
        crms_graphics::Rect { x: self.x.px(), y: self.y.px(), width: self.width.px(), height: self.height.px() }
    }
}
