//! The logical structure, taken from the elements and not from where their boxes end up (ISO 32000-1, 14.8).

use crms_graphics::{Attributes, Element, ElementId, HeaderScope, ListNumbering, Mark, Role, Structure};
use crms_style::{CounterStyle, Display, ListStyleType, NodeId, StyledDocument, local_name};

use super::children::Child;
use super::links::href;
use super::table::spans;

pub struct Tags {
    structure: Structure,
    scope: TagScope,
    /// Whether the document is complete, so that further content is only decoration.
    is_closed: bool,
    /// The first picture that is neither described nor called decoration.
    pub undescribed: Option<NodeId>,
}

/// Where content goes at the moment.
#[derive(Clone, Copy)]
pub struct TagScope {
    element: ElementId,
    /// The paragraph made for text that stands directly in a grouping element.
    paragraph: Option<ElementId>,
}

impl Tags {
    pub fn new(document: &StyledDocument) -> Self {
        let (mut structure, scope) = (Structure::default(), TagScope { element: Structure::ROOT, paragraph: None });
        structure.reserve(document.node_count());
        Self { structure, scope, is_closed: false, undescribed: None }
    }

    pub fn close(&mut self) {
        self.is_closed = true;
    }

    pub fn into_structure(self) -> Structure {
        self.structure
    }

    /// Goes into an element, and returns the scope to go back to.
    pub fn enter(&mut self, document: &StyledDocument, child: Child<'_>) -> TagScope {
        let display = child.display();
        let outer = self.enter_box(display, child.style.is_in_flow());
        let Some(node) = child.kind.is_element().then_some(child.node) else {
            self.open_table_part(display);
            return outer;
        };
        let attribute = |name| document.has_attributes(node).then(|| document.attribute(node, name)).flatten();
        let mut attributes = Attributes::default();
        if node != document.root() {
            attributes.language = attribute("lang").map(str::to_owned);
        }
        let role = match *document.local_name(node) {
            local_name!("table")
                if display.is_table() && !matches!(attribute("role"), Some("presentation" | "none")) =>
            {
                Some(Role::Table)
            }
            local_name!("th") if self.table_role(display) == Some(Role::TableDataCell) => {
                let is_in_head = self.role_of(self.parent_of(self.scope.element)) == Role::TableHead;
                let is_alone = |row| document.children(row).all(|cell| *document.local_name(cell) != local_name!("td"));
                attributes.scope = Some(match attribute("scope") {
                    Some("row" | "rowgroup") => HeaderScope::Row,
                    None if !is_in_head && !document.parent(node).is_some_and(is_alone) => HeaderScope::Row,
                    _ => HeaderScope::Column,
                });
                Some(Role::TableHeaderCell)
            }
            _ => self.table_role(display).or_else(|| self.role(document, child)),
        };
        match role {
            Some(Role::TableHeaderCell | Role::TableDataCell) if document.has_attributes(node) => {
                let (columns, rows) = spans(document, node);
                attributes.column_span = Some(u32::from(columns)).filter(|span| *span > 1);
                attributes.row_span = Some(u32::from(rows)).filter(|span| (2..u32::from(u16::MAX)).contains(span));
            }
            Some(Role::List) => attributes.numbering = numbering(&child.style.list_style_type),
            _ => {}
        }
        let carrier = if display.is_inline_level() { Role::Span } else { Role::Division };
        if let Some(role) = role.or(attributes.language.as_ref().map(|_| carrier)) {
            self.open(role, attributes);
        }
        outer
    }

    pub fn enter_anonymous(&mut self, display: Display) -> TagScope {
        let outer = self.enter_box(display, true);
        self.open_table_part(display);
        outer
    }

    /// Goes into a list item's marker.
    pub fn enter_label(&mut self) -> TagScope {
        let outer = self.scope;
        if self.role_of(outer.element) == Role::ListItem {
            self.open(Role::Label, Attributes::default());
        }
        outer
    }

    /// Goes on to what follows the marker, if the current element is a list item.
    pub fn enter_list_body(&mut self) {
        if self.role_of(self.scope.element) == Role::ListItem {
            self.open(Role::ListBody, Attributes::default());
        }
    }

    pub fn leave(&mut self, outer: TagScope) {
        self.scope = outer;
    }

    pub fn end_paragraph(&mut self) {
        self.scope.paragraph = None;
    }

    /// The mark of text at this place.
    pub fn mark(&mut self) -> Option<Mark> {
        (!self.is_closed).then(|| Mark { element: self.inline_parent(), order: self.next_order() - 1 })
    }

    /// The mark of a picture, unless its author calls it decoration.
    pub fn figure(&mut self, document: &StyledDocument, child: Child<'_>) -> Option<Mark> {
        let attribute = |name| document.attribute(child.node, name);
        let title = || {
            let title =
                document.children(child.node).find(|node| *document.local_name(*node) == local_name!("title"))?;
            Some(document.text(document.first_child(title)?))
        };
        let alt = attribute("alt").or(attribute("aria-label")).or_else(title).map(str::trim);
        if alt == Some("")
            || attribute("aria-hidden") == Some("true")
            || matches!(attribute("role"), Some("presentation" | "none"))
        {
            return None;
        }
        if alt.is_none() && !self.is_closed {
            self.undescribed.get_or_insert(child.node);
        }
        self.open(Role::Figure, Attributes { alt: alt.map(str::to_owned), ..Attributes::default() });
        self.mark()
    }

    /// A box on a line continues the text around it; any other starts afresh.
    fn enter_box(&mut self, display: Display, is_in_flow: bool) -> TagScope {
        // The items of a list stay its own when they stand on one line.
        let joins_text = display.is_inline_level() && self.role_of(self.scope.element) != Role::List;
        let parent = if joins_text { self.inline_parent() } else { self.scope.element };
        if is_in_flow && !display.is_inline_level() {
            self.end_paragraph();
        }
        let outer = self.scope;
        self.scope = TagScope { element: parent, paragraph: None };
        outer
    }

    fn open_table_part(&mut self, display: Display) {
        if let Some(role) = self.table_role(display) {
            self.open(role, Attributes::default());
        }
    }

    fn table_role(&self, display: Display) -> Option<Role> {
        let role = match display {
            Display::TableHeaderGroup => Role::TableHead,
            Display::TableRowGroup => Role::TableBody,
            Display::TableFooterGroup => Role::TableFoot,
            Display::TableRow => Role::TableRow,
            Display::TableCell => Role::TableDataCell,
            Display::TableCaption => Role::Caption,
            _ => return None,
        };
        // A table that only serves the layout has no element, so neither have its parts.
        let parent = self.role_of(self.scope.element);
        matches!(parent, Role::Table | Role::TableHead | Role::TableBody | Role::TableFoot | Role::TableRow)
            .then_some(role)
    }

    fn role(&self, document: &StyledDocument, child: Child<'_>) -> Option<Role> {
        let name = document.local_name(child.node);
        Some(match *name {
            local_name!("p") | local_name!("pre") | local_name!("address") => Role::Paragraph,
            local_name!("h1")
            | local_name!("h2")
            | local_name!("h3")
            | local_name!("h4")
            | local_name!("h5")
            | local_name!("h6") => Role::Heading(name.as_bytes()[1] - b'0'),
            local_name!("ul") | local_name!("ol") | local_name!("menu") => Role::List,
            local_name!("li") if self.role_of(self.scope.element) == Role::List => Role::ListItem,
            local_name!("article") => Role::Article,
            local_name!("section") => Role::Section,
            local_name!("blockquote") => Role::BlockQuote,
            local_name!("figcaption") => Role::Caption,
            local_name!("q") => Role::Quote,
            local_name!("code") => Role::Code,
            local_name!("a") if href(document, child.node).is_some() => Role::Link,
            _ => return None,
        })
    }

    /// The element that takes text here. Grouping elements hold none directly, so it gets a paragraph.
    fn inline_parent(&mut self) -> ElementId {
        self.enter_list_body();
        let element = self.scope.element;
        if !matches!(
            self.role_of(element),
            Role::Document | Role::Article | Role::Section | Role::Division | Role::BlockQuote | Role::List
        ) {
            return element;
        }
        let paragraph = self.scope.paragraph.unwrap_or_else(|| self.push(Role::Paragraph, Attributes::default()));
        *self.scope.paragraph.insert(paragraph)
    }

    fn open(&mut self, role: Role, attributes: Attributes) {
        self.scope.element = self.push(role, attributes);
    }

    fn push(&mut self, role: Role, attributes: Attributes) -> ElementId {
        if self.is_closed {
            return self.scope.element;
        }
        self.push_into(self.scope.element, role, attributes)
    }

    /// A list holds nothing but items, and an item nothing but a label and a body, so anything else is wrapped.
    fn push_into(&mut self, mut parent: ElementId, role: Role, attributes: Attributes) -> ElementId {
        let wrapper = match (self.role_of(parent), role) {
            (Role::List, Role::ListItem) | (Role::ListItem, Role::Label | Role::ListBody) => None,
            (Role::List, Role::ListBody) => Some(Role::ListItem),
            (Role::List | Role::ListItem, _) => Some(Role::ListBody),
            _ => None,
        };
        if let Some(wrapper) = wrapper {
            parent = self.push_into(parent, wrapper, Attributes::default());
        }
        let attributes = (attributes != Attributes::default()).then(|| Box::new(attributes));
        self.structure.push(Element { role, parent, order: self.next_order(), attributes })
    }

    /// Elements have even numbers, which leaves an odd one for the content between any two.
    fn next_order(&self) -> u32 {
        2 * self.structure.elements().len() as u32
    }

    fn role_of(&self, element: ElementId) -> Role {
        self.structure.elements()[element.0 as usize].role
    }

    fn parent_of(&self, element: ElementId) -> ElementId {
        self.structure.elements()[element.0 as usize].parent
    }
}

fn numbering(style: &ListStyleType) -> Option<ListNumbering> {
    let ListStyleType::Counter(style) = style else { return None };
    Some(match style {
        CounterStyle::Disc => ListNumbering::Disc,
        CounterStyle::Circle => ListNumbering::Circle,
        CounterStyle::Square => ListNumbering::Square,
        CounterStyle::Decimal | CounterStyle::DecimalLeadingZero => ListNumbering::Decimal,
        CounterStyle::LowerRoman => ListNumbering::LowerRoman,
        CounterStyle::UpperRoman => ListNumbering::UpperRoman,
        CounterStyle::LowerAlpha | CounterStyle::LowerGreek => ListNumbering::LowerAlpha,
        CounterStyle::UpperAlpha => ListNumbering::UpperAlpha,
        _ => return None,
    })
}
