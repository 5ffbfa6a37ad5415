//! Where in an HTML document the next byte will stand.
//!
//! This is the part of the HTML and CSS tokenizers that tells style sheets and `style` attributes from the rest. It
//! reads the template's own text and escaped values only, so it can look ahead within one piece of text.

use crate::Escaping;
use crate::scan::byte_set;

/// The elements whose content is not markup. `style` is also the one attribute that matters.
const RAW_TEXT_ELEMENTS: [&[u8]; 4] = [b"style", b"script", b"title", b"textarea"];
/// The bytes that can start a token of [`Css::step`], or the end tag.
const STEERS_CSS: [bool; 256] =
    byte_set!(b'*' | b'/' | b'\\' | b'"' | b'\'' | b':' | b';' | b'{' | b'}' | b'\n' | b'<');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8, align(8))]
pub(crate) enum Context {
    Content,
    Comment,
    /// After `<`.
    TagOpen,
    TagName(Name),
    /// Between the attributes of an element.
    Tag(Name),
    /// After a `/` there: `<style/>` is empty.
    SelfClosing(Name),
    AttributeName {
        element: Name,
        attribute: Name,
    },
    AfterAttributeName {
        element: Name,
        attribute: Name,
    },
    BeforeValue {
        element: Name,
        attribute: Name,
    },
    /// `quote` is a space for a value without quotes.
    Value {
        element: Name,
        quote: u8,
    },
    StyleAttribute {
        element: Name,
        quote: u8,
        css: Css,
    },
    StyleSheet(Css),
    RawText(Name),
}

/// The beginning of a name, as far as it could become one of [`RAW_TEXT_ELEMENTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    candidate: u8,
    length: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Css {
    /// After the colon of a declaration.
    is_value: bool,
    /// The quote of an open string, `*` in a comment, and otherwise 0.
    open: u8,
}

/// What a value would be to a CSS parser.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CssPlace {
    /// Part of a string or a comment.
    Quoted,
    /// Part of a property's value.
    Value,
    /// Selectors or whole declarations in a style sheet.
    Declarations,
    /// Whole declarations in an attribute, which can hold no rule.
    AttributeDeclarations,
}

/// A place for a value that an author should know about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hazard {
    UnquotedAttribute,
    /// Where the name of an element or attribute is expected.
    InTag,
    BareInCss,
}

impl Name {
    const EMPTY: Self = Self { candidate: 0, length: 0 };
    const STYLE: Self = Self { candidate: 0, length: 5 };
    const OTHER: Self = Self { candidate: u8::MAX, length: 0 };

    fn followed_by(self, byte: u8) -> Self {
        let Some(candidate) = RAW_TEXT_ELEMENTS.get(usize::from(self.candidate)) else { return Self::OTHER };
        let so_far = &candidate[..usize::from(self.length)];
        let goes_on = |name: &&[u8]| name.starts_with(so_far) && name.get(so_far.len()) == Some(&(byte | 0x20));
        match RAW_TEXT_ELEMENTS.iter().position(goes_on) {
            Some(candidate) => Self { candidate: candidate as u8, length: self.length + 1 },
            None => Self::OTHER,
        }
    }

    fn raw_text_element(self) -> Option<&'static [u8]> {
        RAW_TEXT_ELEMENTS
            .get(usize::from(self.candidate))
            .copied()
            .filter(|name| name.len() == usize::from(self.length))
    }

    fn finished(self) -> Self {
        if self.raw_text_element().is_some() { self } else { Self::OTHER }
    }

    fn is_closed_by(self, text: &[u8]) -> bool {
        let (Some(name), Some(tag)) = (self.raw_text_element(), text.strip_prefix(b"</")) else { return false };
        tag.split_at_checked(name.len()).is_some_and(|(found, rest)| {
            found.eq_ignore_ascii_case(name) && !rest.first().is_some_and(u8::is_ascii_alphanumeric)
        })
    }
}

impl Css {
    const START: Self = Self { is_value: false, open: 0 };

    /// The state after the first token of `text`, and the token's length.
    fn step(self, text: &[u8]) -> (Self, usize) {
        match (self.open, text) {
            (b'*', [b'*', b'/', ..]) => (Self { open: 0, ..self }, 2),
            (b'*', _) => (self, 1),
            (_, [b'\\', b'\\' | b'"' | b'\'' | b'\n' | b':' | b';', ..]) => (self, 2),
            (0, [b'/', b'*', ..]) => (Self { open: b'*', ..self }, 2),
            (0, [quote @ (b'"' | b'\''), ..]) => (Self { open: *quote, ..self }, 1),
            (0, [b':', ..]) => (Self { is_value: true, ..self }, 1),
            (0, [b';' | b'{' | b'}', ..]) => (Self::START, 1),
            (open, [byte, ..]) if *byte == open || *byte == b'\n' => (Self { open: 0, ..self }, 1),
            _ => (self, 1),
        }
    }

    /// The same in an attribute, where a quote may be written as an entity.
    fn step_in_attribute(self, text: &[u8]) -> (Self, usize) {
        let entity = text.strip_prefix(b"&").and_then(|rest| {
            let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'#').take(8).count();
            (rest.get(length) == Some(&b';')).then(|| &rest[..length])
        });
        match entity {
            Some(name @ (b"quot" | b"#34" | b"#x22")) => (self.step(b"\"").0, name.len() + 2),
            Some(name @ (b"apos" | b"#39" | b"#x27")) => (self.step(b"'").0, name.len() + 2),
            Some(name) => (self, name.len() + 2),
            None => self.step(text),
        }
    }
}

impl Context {
    /// Whether entities make any value harmless here, and no value can lead elsewhere.
    #[inline]
    pub fn is_ordinary(self) -> bool {
        matches!(self, Self::Content | Self::Value { quote: b'"' | b'\'', .. } | Self::RawText(_) | Self::Comment)
    }

    pub(super) fn css_place(self) -> Option<CssPlace> {
        let (css, declarations) = match self {
            Self::StyleSheet(css) => (css, CssPlace::Declarations),
            Self::StyleAttribute { css, .. } => (css, CssPlace::AttributeDeclarations),
            _ => return None,
        };
        Some(match css {
            Css { open: 0, is_value: false } => declarations,
            Css { open: 0, is_value: true } => CssPlace::Value,
            _ => CssPlace::Quoted,
        })
    }

    pub fn hazard(self) -> Option<Hazard> {
        match self {
            Self::BeforeValue { .. } | Self::Value { quote: b' ', .. } | Self::StyleAttribute { quote: b' ', .. } => {
                Some(Hazard::UnquotedAttribute)
            }
            Self::TagOpen
            | Self::TagName(_)
            | Self::Tag(_)
            | Self::AttributeName { .. }
            | Self::AfterAttributeName { .. } => Some(Hazard::InTag),
            _ => self.css_place().filter(|place| *place != CssPlace::Quoted).map(|_| Hazard::BareInCss),
        }
    }

    /// Where `text` leads. In XML every place takes the same escapes, so it leads nowhere.
    pub fn after(mut self, text: &str, escaping: Escaping) -> Self {
        let mut rest = if escaping == Escaping::Xhtml { text.as_bytes() } else { &[] };
        while let Some(&byte) = rest.first() {
            let length;
            (self, length) = self.step(byte, rest);
            rest = &rest[length..];
        }
        self
    }

    /// The context after the first token of `text`, and its length. A length of 0 reads the byte again.
    #[inline]
    fn step(self, byte: u8, text: &[u8]) -> (Self, usize) {
        let is_space = byte.is_ascii_whitespace();
        let ends_name = is_space || matches!(byte, b'/' | b'>');
        let ends_unquoted = is_space || byte == b'>';
        let skip_to = |stop| (self, memchr::memchr(stop, &text[1..]).map_or(text.len(), |found| found + 1));
        match self {
            Self::Content if text.starts_with(b"<!--") => (Self::Comment, 2),
            Self::Content if byte == b'<' => (Self::TagOpen, 1),
            Self::Content => skip_to(b'<'),
            Self::Comment if text.starts_with(b"-->") => (Self::Content, 3),
            Self::Comment => skip_to(b'-'),

            Self::TagOpen if byte.is_ascii_alphabetic() => (Self::TagName(Name::EMPTY), 0),
            Self::TagOpen if matches!(byte, b'/' | b'!' | b'?') => (Self::TagName(Name::OTHER), 1),
            Self::TagOpen => (Self::Content, 0),
            Self::TagName(name) if ends_name => (Self::Tag(name.finished()), 0),
            Self::TagName(name) => (Self::TagName(name.followed_by(byte)), 1),

            Self::Tag(Name::STYLE) if byte == b'>' => (Self::StyleSheet(Css::START), 1),
            Self::Tag(Name::OTHER) | Self::SelfClosing(_) if byte == b'>' => (Self::Content, 1),
            Self::Tag(element) if byte == b'>' => (Self::RawText(element), 1),
            Self::Tag(element) if byte == b'/' => (Self::SelfClosing(element), 1),
            Self::Tag(_) if is_space => (self, 1),
            Self::Tag(element) => (Self::AttributeName { element, attribute: Name::EMPTY }, 0),
            Self::SelfClosing(element) => (Self::Tag(element), 0),

            Self::AttributeName { element, attribute } if ends_name || byte == b'=' => {
                (Self::AfterAttributeName { element, attribute }, 0)
            }
            Self::AttributeName { element, attribute } => {
                (Self::AttributeName { element, attribute: attribute.followed_by(byte) }, 1)
            }
            Self::AfterAttributeName { .. } | Self::BeforeValue { .. } if is_space => (self, 1),
            Self::AfterAttributeName { element, attribute } if byte == b'=' => {
                (Self::BeforeValue { element, attribute }, 1)
            }
            Self::AfterAttributeName { element, .. } => (Self::Tag(element), 0),
            Self::BeforeValue { element, attribute } => {
                let (quote, length) = if matches!(byte, b'"' | b'\'') { (byte, 1) } else { (b' ', 0) };
                match attribute {
                    Name::STYLE => (Self::StyleAttribute { element, quote, css: Css::START }, length),
                    _ => (Self::Value { element, quote }, length),
                }
            }

            Self::Value { element, quote } | Self::StyleAttribute { element, quote, .. }
                if byte == quote || (quote == b' ' && ends_unquoted) =>
            {
                (Self::Tag(element), usize::from(byte == quote))
            }
            Self::Value { quote: b' ', .. } => (self, 1),
            Self::Value { quote, .. } => skip_to(quote),
            // A backslash cannot keep the attribute's own quote from ending it.
            Self::StyleAttribute { quote, .. } if text.starts_with(&[b'\\', quote]) => (self, 1),
            Self::StyleAttribute { element, quote, css } => {
                let (css, length) = css.step_in_attribute(text);
                (Self::StyleAttribute { element, quote, css }, length)
            }

            Self::StyleSheet(_) if !STEERS_CSS[usize::from(byte)] => {
                (self, text.iter().take_while(|byte| !STEERS_CSS[usize::from(**byte)]).count())
            }
            Self::StyleSheet(_) if byte == b'<' && Name::STYLE.is_closed_by(text) => (Self::Content, 0),
            Self::StyleSheet(css) => {
                let (css, length) = css.step(text);
                (Self::StyleSheet(css), length)
            }
            Self::RawText(element) if element.is_closed_by(text) => (Self::Content, 0),
            Self::RawText(_) => skip_to(b'<'),
        }
    }
}
