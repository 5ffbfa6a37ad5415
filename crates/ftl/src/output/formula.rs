//! Values in the `formula` attribute of a table's cell. They stay operands, and never become part of the formula.

use std::borrow::Cow;

use memchr::memmem;

use crate::Escaping;
use crate::fault::{Fault, Outcome};

const TAG_START: &str = "<cell";

/// The text from the start of its last cell on. The last `<` may be another, as in `formula="A1<5"`.
pub fn last_cell_tag(text: &str) -> Option<&str> {
    let ends_name = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>');
    let mut tags = memmem::rfind_iter(text.as_bytes(), TAG_START).map(|start| &text[start..]);
    tags.find(|tag| tag.as_bytes().get(TAG_START.len()).is_none_or(ends_name))
}

/// Whether the start tag of a cell may be open after the text. `None` if that depends on what stands before it.
#[inline]
pub fn ends_in_cell_tag(text: &str, escaping: Escaping) -> Option<bool> {
    match escaping {
        Escaping::Xhtml => None,
        Escaping::Xml if (1..TAG_START.len()).any(|length| text.ends_with(&TAG_START[..length])) => Some(true),
        Escaping::Xml => last_cell_tag(text).map(|tag| open_attribute(tag).is_some()),
    }
}

/// The formula that a cell's tag ends in, as far as it has been written.
pub fn open_formula(tag: &str) -> Option<&str> {
    let (name, value) = open_attribute(tag)?;
    (name.trim().trim_end_matches('=').trim_end() == "formula").then_some(value?)
}

/// Unless the tag is closed: what stands before its last value, and that value if its quotes are open.
fn open_attribute(tag: &str) -> Option<(&str, Option<&str>)> {
    let mut attributes = &tag[TAG_START.len()..];
    while let Some(end) = attributes.find(['"', '\'', '>']) {
        let (name, value) = attributes.split_at(end);
        let (quote, value) = value.split_at(1);
        match value.split_once(quote) {
            _ if quote == ">" => return None,
            Some((_, rest)) => attributes = rest,
            None => return Some((name, Some(value))),
        }
    }
    Some((attributes, None))
}

/// A value as it has to be written after `formula`: inside a text or a sheet's name with its quotes doubled, and
/// elsewhere only if it is a number or a reference.
pub fn operand<'v>(formula: &str, value: &'v str) -> Outcome<Cow<'v, str>> {
    let formula = formula.replace("&quot;", "\"").replace("&apos;", "'");
    let open_quote = formula.chars().filter(|sign| matches!(sign, '"' | '\'')).fold(None, |open, sign| match open {
        None => Some(sign),
        Some(quote) => (quote != sign).then_some(quote),
    });
    match open_quote {
        Some(quote) => Ok(value.replace(quote, &String::from_iter([quote; 2])).into()),
        None if value.chars().all(|sign| sign.is_alphanumeric() || "$:._-".contains(sign)) => Ok(value.into()),
        None => Err(Fault::new(format!("the text {} would become part of a formula", crms_base::abridged(value)))
            .hint("Put it in quotes or in a cell of its own. Build a formula as <#assign f>SUM(B2:B${n})</#assign>")),
    }
}
