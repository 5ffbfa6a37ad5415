//! What every step of one layout shares.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use bumpalo::Bump;
use bytes::Bytes;
use crms_base::{Budget, Resources, Result, Warnings};
use crms_graphics::Picture;
use crms_style::{ComputedStyle, PageStyle, StyledDocument};
use crms_text::Font;
use rustc_hash::FxHashMap;

use crate::Options;
use crate::fonts::Fonts;
use crate::fragment::Area;
use crate::inline::Cuts;
use crate::items::Measurements;
use crate::tree::{Phrase, TableCell};

/// Owns the box tree, so that boxes can refer to each other and none is dropped recursively.
#[derive(Default)]
pub struct Arena<'a> {
    /// For everything that needs no destructor.
    pub bump: Bump,
    /// Every pass over a long table reads these three from first to last. Kept apart and in that order, they reach
    /// the processor's cache before they are needed.
    pub cells: typed_arena::Arena<TableCell<'a>>,
    pub phrases: typed_arena::Arena<Phrase<'a>>,
    pub packed_glyphs: typed_arena::Arena<(u16, i16)>,
    pub styles: typed_arena::Arena<ComputedStyle>,
    pub page_styles: typed_arena::Arena<PageStyle>,
    pub fonts: typed_arena::Arena<Font>,
    pictures: typed_arena::Arena<Picture>,
}

/// The arena, the limits and the memos of one document.
pub struct Context<'a> {
    pub arena: &'a Arena<'a>,
    pub budget: &'a Budget,
    pub warnings: &'a Warnings,
    pub allow_clipped: bool,
    pub accessible: bool,
    pub fonts: Fonts<'a>,
    pub cuts: Cuts<'a>,
    /// The page that is being filled, and its page area.
    pub paper: Cell<Area>,
    pub page_area: Cell<Area>,
    /// How many multi-column containers are trying out heights around the current box.
    pub balancing_depth: Cell<usize>,
    /// Whether a table around the current box is laying out its cells for the second time.
    pub is_filling_cells: Cell<bool>,
    pub item_measurements: Measurements,
    resources: Resources<'a>,
    pictures: RefCell<FxHashMap<&'a str, &'a Picture>>,
}

impl<'a> Context<'a> {
    pub fn new(arena: &'a Arena<'a>, document: &'a StyledDocument, options: Options<'a>) -> Result<Self> {
        let Options { resources, budget, warnings, allow_clipped, accessible, language } = options;
        Ok(Self {
            arena,
            budget,
            warnings,
            allow_clipped,
            accessible,
            fonts: Fonts::new(document, resources, language)?,
            cuts: Cuts::default(),
            paper: Cell::default(),
            page_area: Cell::default(),
            balancing_depth: Cell::default(),
            is_filling_cells: Cell::default(),
            item_measurements: Measurements::default(),
            resources,
            pictures: RefCell::default(),
        })
    }

    /// Moves a value that needs no destructor into the arena.
    pub fn keep<T>(&self, value: T) -> &'a T {
        const { assert!(!std::mem::needs_drop::<T>()) };
        self.arena.bump.alloc(value)
    }

    /// Moves values that need no destructor into the arena.
    pub fn keep_all<T>(&self, values: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> &'a [T] {
        const { assert!(!std::mem::needs_drop::<T>()) };
        self.arena.bump.alloc_slice_fill_iter(values)
    }

    pub fn keep_text(&self, text: &str) -> &'a str {
        self.arena.bump.alloc_str(text)
    }

    /// Copies a text into the arena only if it would not live long enough otherwise.
    pub fn keep_owned(&self, text: Cow<'a, str>) -> &'a str {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.keep_text(&text),
        }
    }

    /// The picture at an address, read once however often it is shown.
    pub fn picture(&self, address: &'a str) -> Result<&'a Picture> {
        self.budget.charge(address.len() / 64)?;
        if let Some(known) = self.pictures.borrow().get(address) {
            return Ok(known);
        }
        let picture = self.decode(address, self.resources.load(address)?)?;
        self.pictures.borrow_mut().insert(address, picture);
        Ok(picture)
    }

    /// The picture that an `<svg>` element draws. Equal ones, such as an icon in every row, are read once.
    pub fn inline_svg(&self, source: String) -> Result<&'a Picture> {
        if let Some(known) = self.pictures.borrow().get(source.as_str()) {
            return Ok(known);
        }
        let key = self.keep_text(&source);
        let picture = self.decode("<svg>", source.into())?;
        self.pictures.borrow_mut().insert(key, picture);
        Ok(picture)
    }

    fn decode(&self, name: &str, file: Bytes) -> Result<&'a Picture> {
        Ok(self.arena.pictures.alloc(Picture::decode(name, file, &self.resources, self.budget, self.warnings)?))
    }
}
