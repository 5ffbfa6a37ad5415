//! The XML of a table document: elements that hold either elements or text, and never a DTD.

use std::borrow::Cow;
use std::io::BufRead;

use crms_base::{Problem, Result, abridged};
use quick_xml::Reader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesEnd, BytesStart, Event};

use super::{malformed, misplaced};
use crate::invalid;

pub(super) struct Events<'a> {
    markup: &'a str,
    reader: Reader<&'a [u8]>,
    depth: usize,
    /// The open element was written as `<name/>`.
    is_empty: bool,
}

impl<'a> Events<'a> {
    pub fn new(markup: &'a str) -> Self {
        let markup = markup.trim_start_matches('\u{feff}');
        Self { markup, reader: Reader::from_str(markup), depth: 0, is_empty: false }
    }

    #[inline]
    fn offset(&self) -> usize {
        self.markup.len() - self.reader.get_ref().len()
    }

    #[inline]
    fn next(&mut self) -> Result<Event<'a>> {
        if std::mem::take(&mut self.is_empty) {
            return Ok(Event::End(BytesEnd::new("")));
        }
        self.reader.read_event().map_err(malformed)
    }

    /// How the element that has just been opened is written, with its brackets.
    pub fn start_tag(&self, element: &BytesStart<'_>) -> &'a str {
        let brackets = if self.is_empty { "</>" } else { "<>" };
        &self.markup[self.offset() - element.len() - brackets.len()..self.offset()]
    }

    /// Passes the next child and gives its text, if it has just these tags and a text that stands for itself.
    ///
    /// Most cells are written like the one above them. Comparing the bytes takes a tenth of the time of parsing them.
    #[inline]
    pub fn plain_child(&mut self, start_tag: &str, end_tag: &str) -> Option<&'a str> {
        let rest = &self.markup[self.offset()..];
        let inside = rest.trim_ascii_start().strip_prefix(start_tag).filter(|_| !self.is_empty)?;
        let (text, after) = if start_tag.ends_with("/>") {
            ("", inside)
        } else {
            let (text, after) = inside.split_at(inside.bytes().position(|byte| matches!(byte, b'<' | b'&' | b'\r'))?);
            (text, after.strip_prefix(end_tag)?)
        };
        self.reader.stream().consume(rest.len() - after.len());
        Some(text)
    }

    /// Opens the next child of the open element, or closes that element.
    #[inline]
    pub fn child(&mut self) -> Result<Option<BytesStart<'a>>> {
        loop {
            let event = self.next()?;
            self.is_empty = matches!(event, Event::Empty(_));
            match event {
                Event::Start(element) | Event::Empty(element) => {
                    self.depth += 1;
                    return Ok(Some(element));
                }
                Event::End(_) => {
                    self.depth -= 1;
                    return Ok(None);
                }
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Text(text) if text.trim_ascii().is_empty() => {}
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) => {}
                other => return Err(refusal(&other)),
            }
        }
    }

    /// Closes an element that may have no more children, or the document.
    pub fn end(&mut self) -> Result<()> {
        self.child()?.map_or(Ok(()), |element| Err(misplaced(&element, "nothing here")))
    }

    /// Closes the open element, and gives its text.
    #[inline]
    pub fn text(&mut self) -> Result<Cow<'a, str>> {
        let mut text = Cow::Borrowed("");
        loop {
            let piece = match self.next()? {
                Event::End(_) => break,
                Event::Text(piece) => piece.xml10_content(),
                Event::CData(piece) => piece.xml10_content(),
                Event::GeneralRef(name) => match name.resolve_char_ref().map_err(malformed)? {
                    Some(character) => character.to_string().into(),
                    None => {
                        let unknown = || malformed(format_args!("there is no entity &{};", &*name));
                        resolve_xml_entity(&name).ok_or_else(unknown)?.into()
                    }
                },
                Event::Comment(_) | Event::PI(_) => continue,
                other => return Err(refusal(&other)),
            };
            if text.is_empty() {
                text = piece;
            } else {
                text.to_mut().push_str(&piece);
            }
        }
        self.depth -= 1;
        Ok(text)
    }
}

#[cold]
fn refusal(event: &Event<'_>) -> Problem {
    let stray =
        |text: &str| invalid(format!("the text {} stands outside a cell", abridged(text)), "Put it in a <cell>");
    match event {
        Event::DocType(_) => invalid("a table document may have no DTD", "Remove <!DOCTYPE …>"),
        Event::Start(element) | Event::Empty(element) => {
            misplaced(element, "only text in a cell, and &#10; for a line break")
        }
        Event::Text(text) => stray(text.trim_ascii()),
        Event::CData(text) => stray(text),
        Event::GeneralRef(name) => stray(&format!("&{};", &**name)),
        Event::Eof => malformed("it ends before its elements do"),
        _ => malformed("it has a declaration inside a cell"),
    }
}
