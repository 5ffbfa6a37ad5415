//! The tokens that need no state machine: text without references, and tags as templates write them.
//!
//! They are most of any document, and html5ever's tokenizer takes five times as long over them. Nothing here mends or
//! decodes anything: whatever is in any way unusual is left to that tokenizer.

use html5ever::tokenizer::{Tag, TagKind, Token};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};

/// Looking for a repeated name among more would not be linear.
const MAX_ATTRIBUTES: usize = 16;

/// The token at the start of some markup, which is in the data state and has no U+0000, and what follows it.
#[inline]
pub(super) fn token(markup: &str) -> Option<(Token, &str)> {
    if let Some(tag) = markup.strip_prefix('<') {
        return self::tag(tag).map(|(tag, rest)| (Token::TagToken(tag), rest));
    }
    let (text, rest) = markup.split_at(memchr::memchr3(b'<', b'&', b'\r', markup.as_bytes()).unwrap_or(markup.len()));
    (!text.is_empty()).then(|| (Token::CharacterTokens(text.into()), rest))
}

/// A tag on one line, after its `<`.
#[inline]
fn tag(markup: &str) -> Option<(Tag, &str)> {
    let (kind, markup) = markup.strip_prefix('/').map_or((TagKind::StartTag, markup), |rest| (TagKind::EndTag, rest));
    let (name, mut rest) = name(markup).filter(|(name, _)| !has_raw_text(name))?;
    let mut attrs = Vec::<Attribute>::new();
    while let (TagKind::StartTag, Some(attribute)) = (kind, rest.strip_prefix(' ')) {
        let (local, quoted) = self::name(attribute)?;
        let (value, end) =
            split_before(quoted.strip_prefix("=\"")?, |byte| matches!(byte, b'"' | b'&' | b'\n' | b'\r'))?;
        if attrs.len() == MAX_ATTRIBUTES || attrs.iter().any(|known| known.name.local == local) {
            return None;
        }
        attrs.push(Attribute { name: QualName::new(None, ns!(), local), value: value.into() });
        rest = end.strip_prefix('"')?;
    }
    let tag = Tag { kind, name, self_closing: false, attrs, had_duplicate_attributes: false };
    Some((tag, rest.strip_prefix('>')?))
}

#[inline]
fn name(markup: &str) -> Option<(LocalName, &str)> {
    let (name, rest) = split_before(markup, |byte| !matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))?;
    name.as_bytes()[0].is_ascii_lowercase().then(|| (name.into(), rest))
}

/// Whether the element's start tag can take the tokenizer to another state.
#[inline]
fn has_raw_text(name: &LocalName) -> bool {
    matches!(
        *name,
        local_name!("title")
            | local_name!("textarea")
            | local_name!("style")
            | local_name!("xmp")
            | local_name!("iframe")
            | local_name!("noembed")
            | local_name!("noframes")
            | local_name!("noscript")
            | local_name!("script")
            | local_name!("plaintext")
    )
}

/// Splits before the first byte that ends a part, which must start a character. `None` if the part would be empty.
#[inline]
fn split_before(text: &str, ends: impl Fn(u8) -> bool) -> Option<(&str, &str)> {
    let length = text.bytes().position(ends).unwrap_or(text.len());
    (length > 0).then(|| text.split_at(length))
}
