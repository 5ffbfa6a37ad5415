//! Our dialect of selectors, for the `selectors` crate.

use std::fmt;
use std::hash::BuildHasher;

use cssparser::{ParseError, ToCss, serialize_identifier};
use html5ever::{LocalName, Namespace};
use precomputed_hash::PrecomputedHash;
use rustc_hash::FxBuildHasher;
use selectors::parser::{self, Combinator, Component, RelativeSelector, SelectorParseErrorKind};
use selectors::visitor::SelectorVisitor;

use crate::Pseudo;

/// How many simple selectors one selector may have. Nesting can double that number at every level.
const MAX_COMPONENTS: usize = 1024;

pub(crate) type Selector = parser::Selector<Dialect>;
pub(crate) type SelectorList = parser::SelectorList<Dialect>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dialect;

impl selectors::SelectorImpl for Dialect {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Tag;
    type NamespaceUrl = Namespace;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = Namespace;
    type BorrowedLocalName = Tag;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = PseudoElement;
}

/// A class, an id or an attribute's value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name(pub Box<str>);

/// The name of an element or attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tag(pub LocalName);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PseudoClass {
    Always,
    Never,
    Link,
    /// `:checked` and its like, which on paper only depend on an attribute.
    WithAttribute(LocalName),
    Enabled,
    Lang(Vec<Box<str>>),
    Dir(Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PseudoElement {
    Generated(Pseudo),
    Never,
    Unsupported,
}

/// What a class or id adds to the ancestor filter.
pub(crate) fn name_hash(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        name_hash(&self.0)
    }
}

impl From<&str> for Tag {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl PrecomputedHash for Tag {
    fn precomputed_hash(&self) -> u32 {
        name_hash(&self.0)
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        serialize_identifier(&self.0, out)
    }
}

impl ToCss for Tag {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        serialize_identifier(&self.0, out)
    }
}

// Selectors are written out only when they are debugged.
impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{self:?}")
    }
}

impl ToCss for PseudoElement {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, "::{self:?}")
    }
}

impl parser::NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        *self == Self::Never
    }
}

impl parser::PseudoElement for PseudoElement {
    fn accepts_state_pseudo_classes(&self) -> bool {
        *self == Self::Never
    }
}

fn unknown<T>() -> Result<T, ParseError<SelectorParseErrorKind>> {
    Err(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
}

impl<'i> parser::Parser<'i> for Dialect {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<PseudoClass, ParseError<Self::Error>> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "link" | "any-link" => PseudoClass::Link,
            "defined" => PseudoClass::Always,
            "enabled" => PseudoClass::Enabled,
            name @ ("checked" | "disabled" | "required" | "open") => PseudoClass::WithAttribute(name.into()),
            // States that nothing on paper is in.
            "active" | "autofill" | "buffering" | "default" | "focus" | "focus-visible" | "focus-within"
            | "fullscreen" | "host" | "hover" | "in-range" | "indeterminate" | "invalid" | "modal" | "out-of-range"
            | "paused" | "picture-in-picture" | "placeholder-shown" | "playing" | "popover-open" | "read-only"
            | "read-write" | "target" | "user-invalid" | "user-valid" | "valid" | "visited" => PseudoClass::Never,
            _ => return unknown(),
        })
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        input: &mut cssparser::Parser<'i>,
        _: bool,
    ) -> Result<PseudoClass, ParseError<Self::Error>> {
        let word = |input: &mut cssparser::Parser<'i>| Ok(input.expect_ident_or_string()?.to_ascii_lowercase().into());
        match name.to_ascii_lowercase().as_str() {
            "lang" => input.parse_comma_separated(word).map(PseudoClass::Lang),
            "dir" => word(input).map(PseudoClass::Dir),
            _ => unknown(),
        }
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<PseudoElement, ParseError<Self::Error>> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "before" => PseudoElement::Generated(Pseudo::Before),
            "after" => PseudoElement::Generated(Pseudo::After),
            "marker" => PseudoElement::Generated(Pseudo::Marker),
            "first-letter" => PseudoElement::Generated(Pseudo::FirstLetter),
            "footnote-call" => PseudoElement::Generated(Pseudo::FootnoteCall),
            "footnote-marker" => PseudoElement::Generated(Pseudo::FootnoteMarker),
            "first-line" | "details-content" => PseudoElement::Unsupported,
            "backdrop"
            | "cue"
            | "file-selector-button"
            | "grammar-error"
            | "placeholder"
            | "selection"
            | "spelling-error"
            | "target-text"
            | "view-transition" => PseudoElement::Never,
            name if name.starts_with("-webkit-") => PseudoElement::Never,
            _ => return unknown(),
        })
    }
}

/// What the cascade needs to know about a selector before it meets an element.
#[derive(Debug, Default)]
pub(super) struct Survey {
    pub components: usize,
    /// Whether it asks about more than the names, ids and classes of an element and its ancestors.
    pub looks_around: bool,
    pub ids: Vec<Box<str>>,
}

impl Survey {
    /// `None` if the selector is too large.
    pub(super) fn of(selector: &Selector) -> Option<Self> {
        let mut survey = Self::default();
        selector.visit(&mut survey).then_some(survey)
    }
}

impl SelectorVisitor for Survey {
    type Impl = Dialect;

    fn visit_simple_selector(&mut self, component: &Component<Dialect>) -> bool {
        match component {
            Component::ID(id) => self.ids.push(id.0.clone()),
            Component::LocalName(_)
            | Component::Class(_)
            | Component::ExplicitUniversalType
            | Component::Root
            | Component::Is(_)
            | Component::Where(_)
            | Component::Negation(_)
            | Component::PseudoElement(_)
            | Component::NonTSPseudoClass(PseudoClass::Always | PseudoClass::Never) => {}
            _ => self.looks_around = true,
        }
        self.components += 1;
        self.components <= MAX_COMPONENTS
    }

    fn visit_complex_selector(&mut self, combinator_to_right: Option<Combinator>) -> bool {
        self.looks_around |= combinator_to_right.is_some_and(|combinator| combinator.is_sibling());
        true
    }

    fn visit_relative_selector_list(&mut self, list: &[RelativeSelector<Dialect>]) -> bool {
        list.iter().all(|relative| relative.selector.visit(self))
    }
}
