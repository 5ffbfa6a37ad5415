//! White-space stripping, and `<#t>`, `<#lt>`, `<#rt>` and `<#nt>`.
//!
//! The manual's rule is that a line with nothing but tags leaves no trace. What FreeMarker does depends on the shape of
//! its own tree and on the order in which it cleans that up, and templates rely on every quirk. So the parser keeps an
//! outline of that shape beside our tree, and the texts are trimmed there.

use std::borrow::Cow;

use hashbrown::HashMap;
use memchr::{memchr2, memrchr2};

use super::{Lines, Span};
use crate::value::{is_java_blank, is_java_whitespace};

const ROOT: usize = 0;
const LINE_BREAKS: [char; 2] = ['\n', '\r'];

pub(super) enum Element<'s> {
    Text(Cow<'s, str>),
    Interpolation,
    Trim {
        left: bool,
        right: bool,
    },
    /// Writes nothing, so that white space between two of them is dropped.
    Silent,
    /// Silent too, and its content is hidden from its neighbours.
    Definition,
    /// Its content is hidden from its neighbours.
    Capture,
    /// Vanishes if it is empty.
    Wrapper,
    Other,
}

impl Element<'_> {
    pub fn of_directive(name: &str) -> Self {
        match name {
            "t" | "lt" | "rt" | "nt" => {
                Self::Trim { left: matches!(name, "t" | "lt"), right: matches!(name, "t" | "rt") }
            }
            "assign" | "global" | "local" | "setting" | "import" | "comment" => Self::Silent,
            "macro" | "function" => Self::Definition,
            "compress" | "autoesc" | "outputformat" => Self::Wrapper,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

use Side::{After, Before};

struct Entry<'s> {
    element: Element<'s>,
    start: u32,
    starts_line: bool,
    parent: usize,
    /// The arrays are indexed by [`Side`]: first and last line, previous and next sibling, first and last child.
    lines: [u32; 2],
    siblings: [Option<usize>; 2],
    children: [Option<usize>; 2],
}

pub(super) struct Outline<'s> {
    pub lines: Lines<'s>,
    entries: Vec<Entry<'s>>,
    innermost: usize,
}

impl<'s> Outline<'s> {
    pub fn new(lines: Lines<'s>) -> Self {
        let (element, none) = (Element::Other, [None; 2]);
        let root =
            Entry { element, start: 0, starts_line: true, parent: ROOT, lines: [0; 2], siblings: none, children: none };
        Self { lines, entries: vec![root], innermost: ROOT }
    }

    pub fn open(&mut self, element: Element<'s>, start: usize) {
        let (id, parent) = (self.entries.len(), self.innermost);
        let previous = self.entries[parent].children[After as usize].replace(id);
        *self.link(previous, parent, After) = Some(id);
        self.entries.push(Entry {
            element,
            start: start as u32,
            starts_line: self.lines.is_in_first_column(start),
            parent,
            lines: [self.lines.number(start); 2],
            siblings: [previous, None],
            children: [None; 2],
        });
        self.innermost = id;
    }

    pub fn close(&mut self, end: usize) {
        let entry = &mut self.entries[self.innermost];
        entry.lines[After as usize] = self.lines.number(end - 1);
        self.innermost = entry.parent;
    }

    pub fn add(&mut self, element: Element<'s>, span: Span) {
        self.open(element, span.start as usize);
        self.close(span.end as usize);
    }

    /// The repeated part of the open `<#list>` counts as reaching to the end tag, past any `<#else>`.
    pub fn extend_first_child(&mut self, end: usize) {
        if let Some(child) = self.entries[self.innermost].children[Before as usize] {
            self.entries[child].lines[After as usize] = self.lines.number(end - 1);
        }
    }

    /// Changes what the open element is.
    pub fn recast(&mut self, element: Element<'s>) {
        self.entries[self.innermost].element = element;
    }

    pub fn remove_last(&mut self) {
        self.remove(self.entries.len() - 1);
    }

    /// What is left of each text, by its offset in the source.
    pub fn into_texts(mut self, strips: bool) -> HashMap<u32, Cow<'s, str>> {
        self.clean_children(ROOT, strips);
        let texts = self.entries.into_iter().filter_map(|entry| match entry.element {
            Element::Text(text) if !text.is_empty() => Some((entry.start, text)),
            _ => None,
        });
        texts.collect()
    }

    /// The link that leads from `id` to one side. Without an `id`, the parent's link to its child at the other end.
    fn link(&mut self, id: Option<usize>, parent: usize, side: Side) -> &mut Option<usize> {
        match id {
            Some(id) => &mut self.entries[id].siblings[side as usize],
            None => &mut self.entries[parent].children[1 - side as usize],
        }
    }

    fn remove(&mut self, id: usize) {
        let Entry { parent, siblings: [previous, next], .. } = self.entries[id];
        *self.link(previous, parent, After) = next;
        *self.link(next, parent, Before) = previous;
        self.entries[id].element = Element::Other;
    }

    fn clean_children(&mut self, parent: usize, strips: bool) {
        let first = self.entries[parent].children[Before as usize];
        let children: Vec<_> =
            std::iter::successors(first, |child| self.entries[*child].siblings[After as usize]).collect();
        for &child in &children {
            self.clean_text(child, strips);
            self.clean_children(child, strips);
        }
        for child in children {
            if self.is_ignorable(child, strips) {
                self.remove(child);
            }
        }
    }

    fn text(&self, id: usize) -> &str {
        if let Element::Text(text) = &self.entries[id].element { text } else { "" }
    }

    fn is_ignorable(&self, id: usize, strips: bool) -> bool {
        let entry = &self.entries[id];
        let is_silent = |sibling: Option<usize>| match sibling {
            Some(sibling) => matches!(self.entries[sibling].element, Element::Silent | Element::Definition),
            None => entry.parent == ROOT,
        };
        match &entry.element {
            Element::Text(text) => {
                text.is_empty() || (strips && entry.siblings.into_iter().all(is_silent) && is_blank(text))
            }
            Element::Trim { .. } => true,
            Element::Wrapper => entry.children[Before as usize].is_none(),
            _ => false,
        }
    }

    /// The nearest leaf to one side.
    fn neighbour(&self, mut id: usize, side: Side) -> Option<usize> {
        let mut leaf = loop {
            match self.entries[id].siblings[side as usize] {
                Some(sibling) => break sibling,
                None if id == ROOT => return None,
                None => id = self.entries[id].parent,
            }
        };
        while let Some(child) = self.entries[leaf].children[1 - side as usize]
            && !matches!(self.entries[leaf].element, Element::Definition | Element::Capture)
        {
            leaf = child;
        }
        Some(leaf)
    }

    /// The leaves that share the element's first or last line, nearest first.
    fn on_line(&self, id: usize, side: Side) -> impl Iterator<Item = usize> {
        let line = self.entries[id].lines[side as usize];
        let leaves = std::iter::successors(self.neighbour(id, side), move |leaf| self.neighbour(*leaf, side));
        leaves.take_while(move |leaf| self.entries[*leaf].lines[1 - side as usize] == line)
    }

    /// Whether the line has a directive to this side that trims the text, and whether it has `<#nt>`.
    fn trim_directives(&self, id: usize, side: Side) -> (bool, bool) {
        self.on_line(id, side).fold((false, false), |(trims, keeps), leaf| match self.entries[leaf].element {
            Element::Trim { left, right } => {
                (trims || if side == After { left } else { right }, keeps || !(left || right))
            }
            _ => (trims, keeps),
        })
    }

    /// Whether a leaf that lies to this side of some text writes anything on the line that they share.
    fn prints_on_line(&self, leaf: usize, side: Side) -> bool {
        let ends_search = |character: char| LINE_BREAKS.contains(&character) || !is_java_whitespace(character);
        match &self.entries[leaf].element {
            Element::Interpolation => true,
            Element::Text(text) if !self.is_ignorable(leaf, true) => {
                let nearest = if side == After { text.find(ends_search) } else { text.rfind(ends_search) };
                nearest.is_none_or(|nearest| !text[nearest..].starts_with(LINE_BREAKS))
            }
            _ => false,
        }
    }

    fn clean_text(&mut self, id: usize, strips: bool) {
        // Nothing in the middle of a line is touched. Skipping it keeps long lines from being searched again and again.
        if self.text(id).is_empty() || !(self.entries[id].starts_line || first_line_end(self.text(id)) > 0) {
            return;
        }
        let (trims_last_line, keeps_last_line) = self.trim_directives(id, After);
        if trims_last_line {
            self.trim_last_line(id);
        }
        let (trims_first_line, keeps_first_line) = self.trim_directives(id, Before);
        let is_first_line_settled = if trims_first_line { self.trim_first_line(id) } else { keeps_first_line };

        let entry = &self.entries[id];
        if !strips || (entry.parent == ROOT && entry.siblings[Before as usize].is_none()) {
            return;
        }
        let text = self.text(id);
        let is_strippable = |line: &str, side| {
            (entry.starts_line || first_line_end(text) > 0)
                && is_blank(line)
                && !self.on_line(id, side).any(|leaf| self.prints_on_line(leaf, side))
        };
        let (first_end, last_start) = (first_line_end(text), last_line_start(text));
        let strips_last = !trims_last_line && !keeps_last_line && is_strippable(&text[last_start..], After);
        let strips_first = !is_first_line_settled && first_end > 0 && is_strippable(&text[..first_end], Before);
        if strips_last {
            self.cut(id, last_start..text.len());
        }
        if strips_first {
            self.drop_first_line(id, first_end);
        }
    }

    fn trim_last_line(&mut self, id: usize) {
        let text = self.text(id);
        let start = last_line_start(text);
        let is_dropped = if is_blank(&text[start..]) { is_java_blank } else { is_java_whitespace };
        self.cut(id, start..text.len() - text[start..].trim_start_matches(is_dropped).len());
    }

    /// Whether the text has a first line to trim.
    fn trim_first_line(&mut self, id: usize) -> bool {
        let text = self.text(id);
        let end = first_line_end(text);
        if end > 0 && is_blank(&text[..end]) {
            self.drop_first_line(id, end);
        } else if end > 0 {
            let is_left_trim = |leaf: usize| matches!(self.entries[leaf].element, Element::Trim { left: true, .. });
            let drops_rest = is_blank(&text[end..])
                && (self.on_line(id, After).any(is_left_trim)
                    || !self.on_line(id, After).any(|leaf| self.prints_on_line(leaf, Before)));
            self.cut(
                id,
                text[..end].trim_end_matches(is_java_whitespace).len()..if drops_rest { text.len() } else { end },
            );
        }
        end > 0
    }

    fn drop_first_line(&mut self, id: usize, end: usize) {
        self.cut(id, 0..end);
        self.entries[id].lines[Before as usize] += 1;
        self.entries[id].starts_line = true;
    }

    fn cut(&mut self, id: usize, bytes: std::ops::Range<usize>) {
        match &mut self.entries[id].element {
            Element::Text(Cow::Borrowed(text)) if bytes.start == 0 => *text = &text[bytes.end..],
            Element::Text(Cow::Borrowed(text)) if bytes.end == text.len() => *text = &text[..bytes.start],
            Element::Text(text) => text.to_mut().replace_range(bytes, ""),
            _ => {}
        }
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(is_java_blank)
}

/// The offset after the first line break, or 0.
fn first_line_end(text: &str) -> usize {
    memchr2(b'\n', b'\r', text.as_bytes()).map_or(0, |at| at + if text[at..].starts_with("\r\n") { 2 } else { 1 })
}

fn last_line_start(text: &str) -> usize {
    memrchr2(b'\n', b'\r', text.as_bytes()).map_or(0, |at| at + 1)
}
