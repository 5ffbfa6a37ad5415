//! Elements to boxes (CSS Display 3), in one walk that also counts counters and notes the logical structure.

mod accessibility;
mod bidi;
mod children;
mod collapsed_borders;
mod columns;
mod counter_styles;
mod counters;
mod derived;
mod first_letter;
mod flow;
mod generated;
mod links;
mod paged;
mod paragraph;
mod replaced;
mod table;
mod tags;
mod white_space;

use crms_base::{Metadata, Result};
use crms_graphics::Structure;
use crms_style::{Clear, Display, Position, StyleId, StyledDocument};
use crms_text::ShapedText;
use rustc_hash::FxHashMap;

pub use paged::References;
pub use table::{MAX_COLUMNS, MAX_TABLE_SLOTS};

use crate::context::Context;
use crate::pages::{PageNumbers, PageRecord};
use crate::tree::{Content, Details, Hyperlink, LayoutBox, PageName, Style};
use children::{Child, ChildKind};
use counters::Counters;
use derived::Derived;
use paged::Paged;
use tags::Tags;

/// The boxes of a document.
pub struct BoxTree<'a> {
    /// The initial containing block, which holds the root element.
    pub root: &'a LayoutBox<'a>,
    /// The style whose background covers the page area.
    pub canvas: Option<&'a Style<'a>>,
    /// The `position: fixed` boxes, which stand on every page.
    pub fixed: Vec<&'a LayoutBox<'a>>,
    /// The fixed elements that show a page number or a named string, and are therefore built again for each page.
    pub varying_fixed: Vec<Child<'a>>,
    /// Whether any box is an anchor or carries a [`PageEvent`](crate::tree::PageEvent).
    pub has_events: bool,
    /// Whether the flow shows page numbers or other facts that only a layout can tell.
    pub has_references: bool,
    page_names: Vec<&'a str>,
}

pub struct Builder<'s, 'a> {
    cx: &'s Context<'a>,
    document: &'a StyledDocument,
    /// By [`StyleId`].
    styles: Vec<Option<&'a Style<'a>>>,
    derived_styles: FxHashMap<(*const Style<'a>, Derived), &'a Style<'a>>,
    /// Reused from paragraph to paragraph.
    shaped: ShapedText<'a>,
    tags: Tags,
    counters: Counters<'a>,
    quote_depth: usize,
    paged: Paged<'a>,
    /// The `::first-letter` of a parent, on its way into the block that it starts with.
    outer_first_letter: Option<Child<'a>>,
    /// The shaped patterns of leaders.
    leaders: FxHashMap<(*const Style<'a>, &'a str), &'a LayoutBox<'a>>,
    page_names: Vec<&'a str>,
    page: PageName,
    /// The link of the inline box around, which the boxes inside it share.
    link: Option<Hyperlink<'a>>,
    /// Whether the current block formatting context has had a float.
    has_floats: bool,
    fixed: Vec<&'a LayoutBox<'a>>,
    varying_fixed: Vec<Child<'a>>,
}

impl<'a> BoxTree<'a> {
    pub fn page_name(&self, name: PageName) -> Option<&'a str> {
        self.page_names.get(usize::from(name.0).checked_sub(1)?).copied()
    }
}

impl<'s, 'a> Builder<'s, 'a> {
    pub fn new(cx: &'s Context<'a>, document: &'a StyledDocument, references: References<'a>) -> Self {
        Self {
            cx,
            document,
            styles: vec![None; document.style_count()],
            derived_styles: FxHashMap::default(),
            shaped: ShapedText::default(),
            tags: Tags::new(document),
            counters: Counters::default(),
            quote_depth: 0,
            paged: Paged::new(references),
            outer_first_letter: None,
            leaders: FxHashMap::default(),
            page_names: Vec::new(),
            page: PageName::default(),
            link: None,
            has_floats: false,
            fixed: Vec::new(),
            varying_fixed: Vec::new(),
        }
    }

    /// Builds the boxes of the whole document.
    pub fn document(&mut self) -> Result<BoxTree<'a>> {
        let html = self.child(self.document.root());
        let style = self.anonymous_style(html.style, Display::FlowRoot);
        let mut boxes = Vec::new();
        if html.style.display != Display::None {
            boxes.push(LayoutBox { is_independent: true, ..self.element_box(html)? });
        }
        let root = self.container(style, Content::Blocks(self.cx.keep_all(boxes)));
        if self.cx.accessible {
            accessibility::check(self.document, self.tags.undescribed)?;
        }
        let body = self.document.body().map(|body| self.child(body).style);
        Ok(BoxTree {
            root: self.cx.keep(root),
            canvas: [Some(html.style), body].into_iter().flatten().find(|style| style.has_background),
            fixed: std::mem::take(&mut self.fixed),
            varying_fixed: std::mem::take(&mut self.varying_fixed),
            has_events: self.paged.has_events,
            has_references: self.paged.has_references,
            page_names: self.page_names.clone(),
        })
    }

    /// The page numbers with which the document was built.
    pub fn known_page_numbers(&self) -> &PageNumbers<'a> {
        &self.paged.known.numbers
    }

    /// What the next pass is built with.
    pub fn into_references(self, numbers: PageNumbers<'a>) -> References<'a> {
        self.paged.into_references(numbers)
    }

    /// From now on, what is built belongs to one page and not to the logical structure.
    pub fn end_flow(&mut self, numbers: PageNumbers<'a>) {
        self.paged.end_flow(numbers);
        self.tags.close();
    }

    pub fn turn_page(&mut self, record: PageRecord<'a>) {
        self.paged.page.get_or_insert_default().turn(record);
        self.take_page_counters();
    }

    /// Builds a page margin box.
    pub fn margin_box(&mut self, style: &'a Style<'a>) -> Result<&'a LayoutBox<'a>> {
        let children = self.generated_children(self.document.root(), style);
        let content = self.flow_content(style, &children)?;
        Ok(self.cx.keep(LayoutBox { is_independent: true, ..LayoutBox::new(style, content) }))
    }

    /// Builds an element once more.
    pub fn repeated_element(&mut self, child: Child<'a>) -> Result<&'a LayoutBox<'a>> {
        Ok(self.cx.keep(self.element_box(child)?))
    }

    pub fn finish(self) -> (Metadata, Structure) {
        (self.document.metadata().clone(), self.tags.into_structure())
    }

    fn style(&mut self, id: StyleId) -> &'a Style<'a> {
        self.styles[id.index()].get_or_insert_with(|| self.cx.keep(Style::new(self.cx, self.document.style(id))))
    }

    fn anonymous_style(&mut self, parent: &'a Style<'a>, display: Display) -> &'a Style<'a> {
        self.derived_style(parent, Derived::Anonymous(display))
    }

    fn derived_style(&mut self, from: &'a Style<'a>, derived: Derived) -> &'a Style<'a> {
        self.derived_styles.entry((from, derived)).or_insert_with(|| {
            let computed = self.cx.arena.styles.alloc(derived.compute(from));
            let mut style = Style::new(self.cx, computed);
            style.is_anonymous = matches!(derived, Derived::Anonymous(_) | Derived::Signal);
            self.cx.keep(style)
        })
    }

    /// Builds the box of an element or pseudo-element that is not an inline box.
    fn element_box(&mut self, child: Child<'a>) -> Result<LayoutBox<'a>> {
        let style = child.style;
        let clears = style.clear != Clear::None && self.has_floats && style.is_in_flow();
        let outer_floats = (!style.is_plain_block()).then(|| std::mem::take(&mut self.has_floats));
        let outer_link = self.link.take();
        let mut built = self.inside(child, |builder, details| {
            details.link = details.link.or(outer_link);
            if let Some(replaced) = builder.replaced(child)? {
                return Ok(builder.container(style, Content::Replaced(replaced)));
            }
            details.marker = builder.outside_marker(child)?;
            builder.tags.enter_list_body();
            let children = builder.children(child);
            let content = match style.display {
                Display::Table | Display::InlineTable => return builder.table(style, &children),
                display if display.is_flex() || display.is_grid() => builder.items(style, &children)?,
                _ if style.is_multicol() => {
                    let content = builder.block_content(child, &children)?;
                    builder.in_columns(style, content)
                }
                _ => builder.block_content(child, &children)?,
            };
            Ok(builder.container(style, content))
        })?;
        built.clears = clears;
        self.link = outer_link;
        self.has_floats = outer_floats.unwrap_or(self.has_floats) || built.is_float();
        Ok(built)
    }

    /// Builds a box with the counters, tag and page name of its element in force, and gives it its details.
    fn inside(
        &mut self,
        child: Child<'a>,
        build: impl FnOnce(&mut Self, &mut Details<'a>) -> Result<LayoutBox<'a>>,
    ) -> Result<LayoutBox<'a>> {
        let outer_page = self.page;
        if let Some(name) = &child.style.page {
            self.page = self.page_named(name)?;
        }
        let built = self.scoped(child, |builder, mut details| {
            let built = build(builder, &mut details)?;
            Ok(LayoutBox { details: builder.keep_details(details), ..built })
        });
        self.page = outer_page;
        built
    }

    /// Runs `build` with the counters and the tag of an element in force.
    fn scoped<T>(&mut self, child: Child<'a>, build: impl FnOnce(&mut Self, Details<'a>) -> Result<T>) -> Result<T> {
        self.cx.budget.charge(1 + self.counters.len() / 16)?;
        self.counters.enter(self.document, child);
        let outer_tag = self.tags.enter(self.document, child);
        let mut details = if child.kind.is_element() { self.details(child)? } else { Details::default() };
        details.events = self.events(child, details.anchor)?;
        let built = build(self, details)?;
        self.tags.leave(outer_tag);
        self.counters.leave();
        Ok(built)
    }

    fn keep_details(&self, details: Details<'a>) -> Option<&'a Details<'a>> {
        let Details { anchor, link, bookmark, marker, events } = details;
        (anchor.is_some() || link.is_some() || bookmark.is_some() || marker.is_some() || !events.is_empty())
            .then(|| self.cx.keep(details))
    }

    /// A box on the current named page, whose first and last child speak for it at its boundaries.
    fn container(&self, style: &'a Style<'a>, content: Content<'a>) -> LayoutBox<'a> {
        let mut built = LayoutBox::new(style, content);
        (built.boundaries.start.page, built.boundaries.end.page) = (self.page, self.page);
        if let Content::Columns(columns) = content {
            built.boundaries.merge(columns.flow.boundaries, columns.flow.boundaries);
        }
        if let Content::Blocks(children) | Content::Items(children) = content {
            let mut in_flow = children.iter().filter(|child| child.style.is_in_flow());
            if let Some(first) = in_flow.next() {
                built.boundaries.start.page = first.boundaries.start.page;
                // After a float or an absolute box, the child's break comes between the two.
                if children.iter().find(|child| !child.is_signal()).is_some_and(|child| child.style.is_in_flow()) {
                    built.boundaries.start.merge(first.boundaries.start.rule);
                }
                let last = in_flow.next_back().unwrap_or(first);
                built.boundaries.end.page = last.boundaries.end.page;
                built.boundaries.end.merge(last.boundaries.end.rule);
            }
        }
        built
    }

    fn page_named(&mut self, name: &'a str) -> Result<PageName> {
        const MAX_PAGE_NAMES: usize = 1000;
        let index = self.page_names.iter().position(|known| *known == name).unwrap_or(self.page_names.len());
        if index == MAX_PAGE_NAMES {
            return Err(crms_base::Problem::limit_exceeded("page names", MAX_PAGE_NAMES));
        }
        if index == self.page_names.len() {
            self.page_names.push(name);
        }
        Ok(PageName(index as u16 + 1))
    }

    /// Builds a child that is not an inline box. A fixed one is kept aside for the pages and gives `None`.
    fn child_box(&mut self, child: Child<'a>) -> Result<Option<LayoutBox<'a>>> {
        if let (Some(name), true) = (&child.style.paged.running, child.kind.is_element()) {
            return Ok(Some(self.running_signal(child, name)));
        }
        if !child.style.position.is_absolute() {
            return self.element_box(child).map(Some);
        }
        if child.style.position == Position::Absolute || self.paged.page.is_some() {
            return self.apart(|builder| builder.element_box(child)).map(Some);
        }
        let (outer, nested) = (self.paged.fixed_varies.replace(false), (self.fixed.len(), self.varying_fixed.len()));
        let built = self.apart(|builder| builder.element_box(child))?;
        if std::mem::replace(&mut self.paged.fixed_varies, outer) == Some(true) {
            self.fixed.truncate(nested.0);
            self.varying_fixed.truncate(nested.1);
            self.varying_fixed.push(child);
        } else {
            self.fixed.insert(nested.0, self.cx.keep(built));
        }
        Ok(None)
    }

    /// The items of a flex or grid container. Text between its elements gets an anonymous item.
    fn items(&mut self, style: &'a Style<'a>, children: &[Child<'a>]) -> Result<Content<'a>> {
        let mut items = Vec::new();
        let is_item = |child: &Child<'_>| matches!(child.kind, ChildKind::Element | ChildKind::Pseudo);
        for run in children::runs(self.document, children, is_item) {
            let item = match run {
                children::Run::Proper(child) => self.child_box(child)?,
                children::Run::Stray(text) => Some(self.anonymous_block(style, Display::Block, text)?),
            };
            items.extend(item.map(|item| LayoutBox { is_independent: true, is_item: true, clears: false, ..item }));
        }
        items.sort_by_key(|item| item.style.order);
        // Items that may stand side by side share their pages, so the first one names them.
        if let Some(first) = items.iter().find(|item| item.style.is_in_flow())
            && (style.display.is_grid() || crate::items::is_row(style))
        {
            let page = first.boundaries.start.page;
            items.iter_mut().for_each(|item| (item.boundaries.start.page, item.boundaries.end.page) = (page, page));
        }
        Ok(Content::Items(self.cx.keep_all(items)))
    }

    fn anonymous_block(
        &mut self,
        parent: &'a Style<'a>,
        display: Display,
        children: &[Child<'a>],
    ) -> Result<LayoutBox<'a>> {
        let style = self.anonymous_style(parent, display);
        let outer_tag = self.tags.enter_anonymous(display);
        let content = self.flow_content(style, children)?;
        self.tags.leave(outer_tag);
        Ok(self.container(style, content))
    }
}
