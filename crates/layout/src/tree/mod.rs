//! The box tree (CSS Display 3, section 1): built once, and never changed by layout except for its memos.

mod paragraph;
mod phrase;
mod style;
mod table;

use std::cell::Cell;

use crms_graphics::{LinkTarget, Mark, Picture};
use crms_style::{BreakBetween, Float, Length};

pub use paragraph::{InlineBox, Item, ItemKind, Paragraph, Run};
pub use phrase::Phrase;
pub use style::{Extent, Style};
pub use table::{CollapsedBorders, Column, Row, Section, Table, TableCell};

/// A box and everything inside it.
#[derive(Clone)]
pub struct LayoutBox<'a> {
    pub style: &'a Style<'a>,
    pub content: Content<'a>,
    /// What few boxes have, so that the many stay small.
    pub details: Option<&'a Details<'a>>,
    pub boundaries: Boundaries,
    /// Whether it establishes a formatting context of its own, which keeps floats and margins inside.
    pub is_independent: bool,
    /// Whether it has `clear` and follows a float.
    pub clears: bool,
    /// Whether it is a flex or grid item.
    pub is_item: bool,
    /// Whether it is a `leader()`, which takes what its line has to spare.
    pub is_leader: bool,
    /// The min-content and max-content widths of the content box, once they have been asked for.
    pub intrinsic_widths: [Cell<Option<Length>>; 2],
}

/// What a box holds, which decides how it is laid out.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    Blocks(&'a [LayoutBox<'a>]),
    Inline(&'a Paragraph<'a>),
    Phrase(&'a Phrase<'a>),
    Table(&'a Table<'a>),
    /// Flex or grid items, in the order that their `order` gives.
    Items(&'a [LayoutBox<'a>]),
    Columns(&'a Columns<'a>),
    Replaced(&'a Replaced<'a>),
}

/// Content that runs through a row of columns.
pub struct Columns<'a> {
    pub flow: LayoutBox<'a>,
    /// That of the multi-column container.
    pub style: &'a Style<'a>,
    /// Whether the last row is as short as its content allows.
    pub is_balanced: bool,
}

/// A picture in a box.
pub struct Replaced<'a> {
    /// `None` for an `<img>` without an address.
    pub picture: Option<&'a Picture>,
    /// `None` for decoration.
    pub mark: Option<Mark>,
    /// Whether its author clips, transforms or positions it or a box around it, and so may want only a part of it.
    pub may_be_cropped: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Details<'a> {
    /// The name by which links reach it.
    pub anchor: Option<&'a str>,
    pub link: Option<Hyperlink<'a>>,
    /// The text of its entry in the outline.
    pub bookmark: Option<&'a str>,
    /// A list item's outside marker.
    pub marker: Option<&'a LayoutBox<'a>>,
    pub events: &'a [PageEvent<'a>],
}

/// What a box tells the page on which it starts (CSS Generated Content for Paged Media 3).
#[derive(Clone, Copy)]
pub enum PageEvent<'a> {
    Assign(Assignable<'a>, Assigned<'a>),
    /// `counter-reset: page`.
    SetPageNumber(i32),
    /// The nth `counter(page)` in the flow wants to know where it is.
    Probe(usize),
    Footnote(&'a LayoutBox<'a>),
}

/// What margin boxes can ask a page about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Assignable<'a> {
    NamedString(&'a str),
    RunningElement(&'a str),
    Counters,
}

#[derive(Clone, Copy)]
pub enum Assigned<'a> {
    Text(&'a str),
    /// An element with the counters in force there, by its index among those that the builder has kept.
    Place(usize),
}

#[derive(Clone, Copy)]
pub struct Hyperlink<'a> {
    pub target: LinkTarget<'a>,
    pub mark: Option<Mark>,
}

/// What a box asks of the pages where it starts and ends, with the wishes of its first and last child propagated
/// (CSS Fragmentation 3, section 3.1.1).
#[derive(Clone, Copy, Default)]
pub struct Boundaries {
    pub start: Boundary,
    pub end: Boundary,
}

#[derive(Clone, Copy, Default)]
pub struct Boundary {
    pub rule: BreakBetween,
    pub page: PageName,
}

/// A value of `page`, as an index into the document's names. 0 is the unnamed page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PageName(pub u16);

impl<'a> LayoutBox<'a> {
    pub fn new(style: &'a Style<'a>, content: Content<'a>) -> Self {
        let is_plain_block = matches!(content, Content::Blocks(_) | Content::Inline(_) | Content::Phrase(_))
            && style.is_plain_block()
            && !style.is_multicol();
        Self {
            style,
            content,
            details: None,
            boundaries: Boundaries {
                start: Boundary { rule: style.break_before, page: PageName::default() },
                end: Boundary { rule: style.break_after, page: PageName::default() },
            },
            is_independent: !is_plain_block,
            clears: false,
            is_item: false,
            is_leader: false,
            intrinsic_widths: Default::default(),
        }
    }

    /// A box without content, such as a table row, whose cells are kept beside it.
    pub fn empty(style: &'a Style<'a>) -> Self {
        Self::new(style, Content::Blocks(&[]))
    }

    /// What tells it from every other box.
    pub fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    pub fn is_float(&self) -> bool {
        self.style.float != Float::None
    }

    /// Whether it is only there to carry a [`PageEvent`].
    pub fn is_signal(&self) -> bool {
        self.style.is_anonymous && self.style.position.is_absolute()
    }

    pub fn marker(&self) -> Option<&'a LayoutBox<'a>> {
        self.details?.marker
    }

    /// Whether it is a table or the wrapper around a table and its captions; both are as wide as their content.
    pub fn is_table(&self) -> bool {
        self.style.display.is_table() && !matches!(self.content, Content::Replaced(_))
    }
}

impl Boundaries {
    /// Adds the wishes of the boxes with which this one starts and ends.
    pub fn merge(&mut self, first: Self, last: Self) {
        self.start.merge(first.start.rule);
        self.end.merge(last.end.rule);
    }
}

impl Boundary {
    /// Adds the wish of a box that shares this boundary. A forced break wins over `avoid`, and a side over any page.
    pub fn merge(&mut self, rule: BreakBetween) {
        let strength = |rule| match rule {
            BreakBetween::Auto => 0,
            BreakBetween::AvoidColumn | BreakBetween::AvoidPage => 1,
            BreakBetween::Avoid => 2,
            BreakBetween::Column => 3,
            BreakBetween::Page => 4,
            BreakBetween::Left | BreakBetween::Right => 5,
        };
        if strength(rule) >= strength(self.rule) {
            self.rule = rule;
        }
    }
}
