//! The logical structure of a document: what a screen reader reads, whatever the pages look like.

/// The index of an element in its [`Structure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId(pub u32);

/// Ties painted content to the element that owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// The owner.
    pub element: ElementId,
    /// The place in the source, on the same scale as [`Element::order`]. An element's children and content are read
    /// by rising order, and content of equal order as it was painted.
    pub order: u32,
}

/// The standard structure types of ISO 32000-1, 14.8.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Role {
    Document,
    Article,
    Section,
    Division,
    BlockQuote,
    Caption,
    Paragraph,
    /// Levels 1 to 6.
    Heading(u8),
    List,
    ListItem,
    Label,
    ListBody,
    Table,
    TableHead,
    TableBody,
    TableFoot,
    TableRow,
    TableHeaderCell,
    TableDataCell,
    Span,
    Quote,
    Code,
    Link,
    Figure,
}

/// One node of the structure.
#[derive(Clone, Debug)]
pub struct Element {
    /// What it is.
    pub role: Role,
    /// Always earlier in the structure. The root is its own parent.
    pub parent: ElementId,
    /// Its place in the source; it rises with the id.
    pub order: u32,
    /// Boxed, because most elements have none.
    pub attributes: Option<Box<Attributes>>,
}

/// What only some elements say about themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// A BCP 47 tag as the author wrote it, where the language changes.
    pub language: Option<String>,
    /// The description of a figure.
    pub alt: Option<String>,
    /// What a header cell heads.
    pub scope: Option<HeaderScope>,
    /// Set where a cell spans several columns.
    pub column_span: Option<u32>,
    /// Set where a cell spans several rows.
    pub row_span: Option<u32>,
    /// How a list labels its items.
    pub numbering: Option<ListNumbering>,
}

/// What a header cell heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum HeaderScope {
    Row,
    Column,
}

/// How a list labels its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ListNumbering {
    Disc,
    Circle,
    Square,
    Decimal,
    UpperRoman,
    LowerRoman,
    UpperAlpha,
    LowerAlpha,
}

/// All elements in source order, beginning with the root.
#[derive(Clone, Debug)]
pub struct Structure {
    elements: Vec<Element>,
}

impl Default for Structure {
    fn default() -> Self {
        Self { elements: vec![Element { role: Role::Document, parent: Self::ROOT, order: 0, attributes: None }] }
    }
}

impl Structure {
    /// The `Document` element.
    pub const ROOT: ElementId = ElementId(0);

    /// Makes room for so many more elements.
    pub fn reserve(&mut self, elements: usize) {
        self.elements.reserve(elements);
    }

    /// Appends an element.
    pub fn push(&mut self, element: Element) -> ElementId {
        self.elements.push(element);
        ElementId(self.elements.len() as u32 - 1)
    }

    /// The elements, indexed by [`ElementId`].
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }
}
