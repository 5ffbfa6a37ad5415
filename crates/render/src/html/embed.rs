//! Turns the address of an asset or attachment into a `data:` URL, with whatever that file refers to in turn.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use bytes::Bytes;
use crms_base::{Budget, Problem, ProblemKind, Resources, Result, Warnings, abridged, decode_text};
use crms_style::Elements;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{css, markup};

/// Style sheets and pictures inside each other.
const MAX_NESTING: usize = 8;

const CSS: &str = "text/css;charset=utf-8";
const SVG: &str = "image/svg+xml";

/// What is encoded in a fragment, so that the URL can stand anywhere without escapes.
const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'%').remove(b'=');

/// What a browser will take a file for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    StyleSheet,
    Other,
}

pub(super) struct Embedder<'a> {
    page: &'a str,
    /// Read only when a style rule names an unknown file.
    elements: OnceCell<Result<Elements>>,
    resources: Resources<'a>,
    pub(super) budget: &'a Budget,
    pub(super) warnings: &'a Warnings,
    /// Each entry stands in the output, so the output limit bounds them too.
    known: RefCell<HashMap<(String, Purpose), Rc<String>>>,
    /// The addresses and media types of the files whose own addresses are being embedded.
    open: RefCell<Vec<(String, &'static str)>>,
}

impl<'a> Embedder<'a> {
    pub(super) fn new(page: &'a str, resources: Resources<'a>, budget: &'a Budget, warnings: &'a Warnings) -> Self {
        let (elements, known, open) = Default::default();
        Self { page, elements, resources, budget, warnings, known, open }
    }

    /// Whether a style rule applies to nothing, so that a browser would load nothing for it.
    pub(super) fn is_unused(&self, selectors: &str) -> Result<bool> {
        // The rules in a picture are about its elements, not the page's.
        if self.open.borrow().iter().any(|&(_, media_type)| media_type == SVG) {
            return Ok(false);
        }
        let elements = self.elements.get_or_init(|| Elements::parse(self.page, self.budget));
        elements.as_ref().map_err(Problem::clone)?.none_matches(selectors, self.budget)
    }

    /// What to write instead of an address, or `None` if it stays as it is.
    pub(super) fn data_url(&self, address: &str, purpose: Purpose) -> Result<Option<Rc<String>>> {
        let (file, fragment) = address.trim().split_once('#').unwrap_or((address.trim(), ""));
        let (content, name, fragment) = match self.resources.load_named(address) {
            Some(Ok(content)) => (content, address, ""),
            Some(unknown) => (self.resources.load_named(file).unwrap_or(unknown)?, file, fragment),
            None => return self.check_data_url(file, fragment, purpose),
        };
        let key = (address.to_owned(), purpose);
        if let Some(url) = self.known.borrow().get(&key) {
            return Ok(Some(url.clone()));
        }
        let media_type = media_type(name, &content, purpose);
        let url =
            self.encode(media_type, &self.embed_inside(address, media_type, &content)?.unwrap_or(content), fragment)?;
        self.known.borrow_mut().insert(key, url.clone());
        Ok(Some(url))
    }

    /// A `data:` URL is held to the limit of attachments, and may itself name assets.
    fn check_data_url(&self, address: &str, fragment: &str, purpose: Purpose) -> Result<Option<Rc<String>>> {
        let starts_with =
            |start: &str| address.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start));
        let may_nest = purpose == Purpose::StyleSheet || starts_with("data:image/svg");
        if !starts_with("data:") || !(may_nest || address.len() > self.resources.max_data_url) {
            return Ok(None);
        }
        let content = self.resources.load(address)?;
        let media_type = media_type("", &content, purpose);
        self.embed_inside(address, media_type, &content)?
            .map(|content| self.encode(media_type, &content, fragment))
            .transpose()
    }

    /// A style sheet or an SVG picture with its own addresses embedded, if it has any.
    fn embed_inside(&self, address: &str, media_type: &'static str, content: &[u8]) -> Result<Option<Bytes>> {
        if media_type != CSS && media_type != SVG {
            return Ok(None);
        }
        // A browser skips a file inside itself.
        if self.open.borrow().iter().any(|(open, _)| open == address) {
            return Ok(Some(Bytes::new()));
        }
        if self.open.borrow().len() == MAX_NESTING {
            return Err(Problem::limit_exceeded("style sheets or pictures inside each other", MAX_NESTING));
        }
        self.budget.charge(content.len() / 64)?;
        let text = match decode_text(&abridged(address), content, ProblemKind::RenderResourceRefused) {
            Ok(text) if media_type == CSS => text,
            Ok(Cow::Borrowed(text)) => text.into(),
            Err(problem) if media_type == CSS => return Err(problem),
            // A picture declares its own encoding, which a browser obeys.
            _ => return Ok(None),
        };
        self.open.borrow_mut().push((address.to_owned(), media_type));
        let rewritten = if media_type == CSS { css::rewrite(&text, self) } else { markup::rewrite_svg(&text, self) };
        self.open.borrow_mut().pop();
        Ok(match (rewritten?, &text) {
            (Cow::Borrowed(_), Cow::Borrowed(_)) => None,
            (rewritten, _) => Some(rewritten.into_owned().into()),
        })
    }

    fn encode(&self, media_type: &str, content: &[u8], fragment: &str) -> Result<Rc<String>> {
        self.budget.check_output(content.len() / 3 * 4)?;
        let mut url = format!("data:{media_type};base64,");
        base64_simd::STANDARD.encode_append(content, &mut url);
        if !fragment.is_empty() {
            url.push('#');
            url.extend(utf8_percent_encode(fragment, UNSAFE));
        }
        Ok(url.into())
    }
}

/// A picture is known by its content, as in a PDF. Only for other files does the ending of the name count.
fn media_type(name: &str, content: &[u8], purpose: Purpose) -> &'static str {
    if purpose == Purpose::StyleSheet {
        return CSS;
    }
    let ending = name.trim_end().rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
    crms_graphics::media_type(content).unwrap_or(match ending.as_deref().unwrap_or_default() {
        "svg" => SVG,
        "css" => CSS,
        "avif" => "image/avif",
        "bmp" => "image/bmp",
        "ico" => "image/x-icon",
        "otf" => "font/otf",
        "ttf" => "font/ttf",
        "woff" => "font/woff",
        "woff2" => "font/woff2",
        "mp3" => "audio/mpeg",
        "mp4" => "video/mp4",
        "webm" => "video/webm",
        "pdf" => "application/pdf",
        "txt" => "text/plain;charset=utf-8",
        _ => "application/octet-stream",
    })
}
