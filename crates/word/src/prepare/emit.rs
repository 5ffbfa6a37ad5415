//! Writes the tree as a template.
//!
//! A run, paragraph or row with a directive in it is opened only when it has something to show, closed when a
//! directive stands further out, and opened again if more follows. One that holds only directives is never opened.

use crms_base::{Budget, Result};
use crms_office::put;
use crms_office::xml::Escaped;
use rustc_hash::FxHashMap;

use super::Prepared;
use super::origins::{Mark, Origins};
use super::place::{Plan, is_property, is_wrapper};
use super::tag::{Role, Tag};
use super::tree::{Content, Id, ROOT, Side, Tree};
use crate::names::has_code;

pub(super) fn emit(tree: &Tree<'_>, plan: &Plan, budget: &Budget) -> Result<Prepared> {
    let mut moved: FxHashMap<(Side, Id), Vec<Id>> = FxHashMap::default();
    for tag in tree.descendants(ROOT, |_| true) {
        plan.moves.get(&tag).into_iter().for_each(|destination| moved.entry(*destination).or_default().push(tag));
    }
    let (text, marks, frames) = (String::with_capacity(tree.source.len()), Vec::new(), Vec::new());
    let mut emitter = Emitter { tree, plan, moved: &moved, budget, text, marks, frames, open: 0, awaits_case: false };
    emitter.node(ROOT)?;
    Ok(Prepared { origins: Origins::new(tree.source, &emitter.text, emitter.marks), text: emitter.text })
}

struct Emitter<'t> {
    tree: &'t Tree<'t>,
    plan: &'t Plan,
    moved: &'t FxHashMap<(Side, Id), Vec<Id>>,
    budget: &'t Budget,
    text: String,
    marks: Vec<Mark>,
    /// The elements around the current node, outermost first.
    frames: Vec<Frame>,
    /// How many of them have been opened.
    open: usize,
    /// FreeMarker allows nothing between `switch` and its first `case`.
    awaits_case: bool,
}

struct Frame {
    element: Id,
    /// What shows nothing, and is written only if the element is opened after all.
    waiting: Vec<Id>,
}

impl<'t> Emitter<'t> {
    fn node(&mut self, id: Id) -> Result<()> {
        self.budget.tick()?;
        // Every cut writes the properties of the elements around it once more.
        self.budget.check_output(self.text.len().saturating_sub(self.tree.source.len()))?;
        self.moved_tags(Side::Before, id);
        match &self.tree[id].content {
            Content::Element { name, .. } if self.plan.holds_directive[id] => self.element(id, name)?,
            Content::Typed(typed) if !self.plan.moves.contains_key(&id) => self.tag(id, &typed.tag),
            Content::Typed(_) | Content::Gone => {}
            Content::Text(text) if text.is_empty() => {}
            _ => self.content(id),
        }
        self.moved_tags(Side::After, id);
        Ok(())
    }

    fn moved_tags(&mut self, side: Side, element: Id) {
        for &id in self.moved.get(&(side, element)).into_iter().flatten() {
            self.tree.tag(id).into_iter().for_each(|tag| self.tag(id, tag));
        }
    }

    fn element(&mut self, id: Id, name: &str) -> Result<()> {
        let tree = self.tree;
        self.frames.push(Frame { element: id, waiting: Vec::new() });
        if !is_wrapper(name) {
            self.open_to(self.frames.len());
        }
        let properties = self.properties(id);
        tree[id].children[properties.len()..].iter().try_for_each(|child| self.node(*child))?;
        let ends_section = properties.iter().flat_map(|id| &tree[*id].children).any(|id| tree.name(*id) == "sectPr");
        if ends_section || (name == "tc" && tree.closest(id, "tr").is_some_and(|row| self.plan.shows[row])) {
            self.open_to(self.frames.len());
        }
        self.close_to(self.frames.len() - 1);
        self.frames.pop();
        Ok(())
    }

    /// The children that are written whenever the element is opened.
    fn properties(&self, element: Id) -> &'t [Id] {
        let (tree, children) = (self.tree, &self.tree[element].children);
        let is_space = |id: Id| matches!(tree[id].content, Content::Markup(text) if text.trim().is_empty());
        &children[..children.iter().take_while(|id| is_property(tree.name(**id)) || is_space(**id)).count()]
    }

    fn content(&mut self, id: Id) {
        let is_block = |frame: &Frame| matches!(self.tree.name(frame.element), "p" | "tc" | "tr" | "tbl");
        let block = self.frames.iter().rposition(is_block).filter(|depth| *depth < self.open);
        let is_in_open_paragraph = block.is_some_and(|depth| self.tree.name(self.frames[depth].element) == "p");
        let shows = self.plan.shows[id] || matches!(self.tree.name(id), "tr" | "tbl");
        if !shows && self.awaits_case {
            return;
        }
        if shows || is_in_open_paragraph || self.open == self.frames.len() {
            self.open_to(self.frames.len());
            self.write(id);
        } else if let Some(frame) = self.frames.last_mut() {
            frame.waiting.push(id);
        }
    }

    fn tag(&mut self, id: Id, tag: &Tag) {
        let depth = self.plan.depths.get(&id).copied().unwrap_or(usize::MAX).min(self.frames.len());
        if tag.role != Role::Silent {
            self.open_to(depth);
            let open = self.open;
            self.close_to(depth);
            // What follows a jump is reached only if the jump is not made.
            if tag.role == Role::Jump {
                self.open = open;
            }
            self.awaits_case = tag.role == Role::Opens && tag.name == "switch";
        }
        self.write(id);
    }

    fn open_to(&mut self, depth: usize) {
        while self.open < depth {
            let Frame { element, waiting } = &mut self.frames[self.open];
            let (element, waiting) = (*element, std::mem::take(waiting));
            self.code(element, self.tree.start_tag(element));
            self.properties(element).iter().chain(&waiting).for_each(|child| self.write(*child));
            self.open += 1;
        }
    }

    fn close_to(&mut self, depth: usize) {
        while self.open > depth {
            self.open -= 1;
            if let Content::Element { end, .. } = &self.tree[self.frames[self.open].element].content {
                self.text.push_str(end);
            }
        }
    }

    /// Writes a node and all that it holds, where it stands.
    fn write(&mut self, id: Id) {
        let (tree, node) = (self.tree, &self.tree[id]);
        let is_gone = |id: &Id| matches!(tree[*id].content, Content::Gone);
        match &node.content {
            // A run whose text has gone into a tag that started before it.
            Content::Element { name: "r", .. }
                if node.children.iter().any(is_gone)
                    && node.children[self.properties(id).len()..].iter().all(is_gone) => {}
            Content::Element { start, end, .. } => {
                self.code(id, start);
                node.children.iter().for_each(|child| self.write(*child));
                self.text.push_str(end);
            }
            Content::Markup(text) => self.code(id, text),
            Content::Text(text) if text.starts_with(['{', '#', '@', '/']) || text.ends_with('[') => {
                // These could make a tag with what is written beside them.
                put!(self.text, "{}", Escaped(text).to_string().replace('{', "&#123;").replace('[', "&#91;"));
            }
            Content::Text(text) => put!(self.text, "{}", Escaped(text)),
            Content::Raw(tag) => self.code(id, &tag.code),
            Content::Typed(typed) => self.code(id, &typed.tag.code),
            Content::Gone => {}
        }
    }

    /// Writes what FreeMarker may find a fault in.
    fn code(&mut self, id: Id, code: &str) {
        if has_code(code) {
            let paragraph = self.tree.typed(id).map(|typed| typed.paragraph.clone());
            self.marks.push(Mark { prepared: self.text.len(), source: self.tree[id].offset, paragraph });
        }
        self.text.push_str(code);
    }
}
