//! The document tree, in three flat vectors: nodes, attributes and text.

mod parse;
mod plain;
mod sink;

use std::iter::successors;
use std::num::NonZeroU32;

use crms_base::Problem;
use html5ever::{LocalName, local_name};

pub(crate) use parse::parse;

/// How deep elements may nest. Every later stage recurses over the tree and relies on this.
pub const MAX_DEPTH: usize = 256;
/// How many elements and texts a document may have.
pub const MAX_NODES: usize = 5_000_000;

pub(crate) fn too_deep() -> Problem {
    Problem::limit_exceeded("levels of nested elements", MAX_DEPTH)
        .with_hint("Look for a start tag in a loop whose end tag is missing")
}

/// An element or a text of one document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The parent of the root element, which nobody else sees.
    const DOCUMENT: Self = Self(NonZeroU32::MIN);

    /// A number below the document's count of nodes.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Document,
    Text,
    Html,
    Svg,
    MathMl,
}

/// A part of the text or of the attributes.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub(crate) struct Node {
    /// Empty for a text.
    pub name: LocalName,
    pub kind: Kind,
    pub first_child: Option<NodeId>,
    pub next_sibling: Option<NodeId>,
    last_child: Option<NodeId>,
    previous_sibling: Option<NodeId>,
    parent: Option<NodeId>,
    /// The text of a text, the attributes of an element.
    content: Span,
    /// The depth at which the parser first put it.
    depth: u16,
}

impl Node {
    #[inline]
    pub(crate) fn is_element(&self) -> bool {
        !matches!(self.kind, Kind::Text | Kind::Document)
    }

    #[inline]
    pub(crate) fn is_html(&self, name: &LocalName) -> bool {
        self.name == *name && self.kind == Kind::Html
    }

    #[inline]
    pub(crate) fn has_attributes(&self) -> bool {
        self.kind != Kind::Text && self.content.start != self.content.end
    }
}

#[derive(Clone, Debug)]
struct Attribute {
    /// With its prefix, as in `xlink:href`.
    name: LocalName,
    value: Span,
}

#[derive(Debug)]
pub(crate) struct Dom {
    nodes: Vec<Node>,
    attributes: Vec<Attribute>,
    text: String,
    values: String,
    /// Every `<style>`, `<link>`, `<title>`, `<meta>` and `<foreignObject>`, so that finding them needs no walk.
    notable: Vec<NodeId>,
    /// The first element that was made on each line of the markup, and that line.
    lines: Vec<(NodeId, u32)>,
}

impl std::ops::Index<NodeId> for Dom {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Dom {
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The `<html>` element, which the parser always makes.
    pub(crate) fn root(&self) -> NodeId {
        self[NodeId::DOCUMENT].first_child.unwrap_or(NodeId::DOCUMENT)
    }

    #[inline]
    pub(crate) fn parent(&self, id: NodeId) -> Option<NodeId> {
        self[id].parent.filter(|&parent| parent != NodeId::DOCUMENT)
    }

    #[inline]
    pub(crate) fn previous_sibling(&self, id: NodeId) -> Option<NodeId> {
        self[id].previous_sibling
    }

    #[inline]
    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        successors(self[id].first_child, |&child| self[child].next_sibling)
    }

    /// The node itself, then its parent, and so on.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&node| self.parent(node))
    }

    /// The node and all below it, in the order of the markup.
    pub(crate) fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(top), move |&node| {
            let mut below_top = self.ancestry(node).take_while(|&ancestor| ancestor != top);
            self[node].first_child.or_else(|| below_top.find_map(|ancestor| self[ancestor].next_sibling))
        })
    }

    #[inline]
    pub(crate) fn text(&self, id: NodeId) -> &str {
        let node = &self[id];
        if node.kind == Kind::Text { &self.text[node.content.range()] } else { "" }
    }

    /// The text in a `<style>` or `<title>`, where the parser leaves the marks of a CDATA section in.
    pub(crate) fn raw_text(&self, id: NodeId) -> &str {
        let text = self[id].first_child.map_or("", |child| self.text(child));
        text.trim().strip_prefix("<![CDATA[").and_then(|inner| inner.strip_suffix("]]>")).unwrap_or(text)
    }

    #[inline]
    pub(crate) fn attributes(&self, id: NodeId) -> impl Iterator<Item = (&LocalName, &str)> {
        self.raw_attributes(id).iter().map(|attribute| (&attribute.name, &self.values[attribute.value.range()]))
    }

    #[inline]
    pub(crate) fn attribute(&self, id: NodeId, name: &LocalName) -> Option<&str> {
        let found = self.raw_attributes(id).iter().find(|attribute| attribute.name == *name)?;
        Some(&self.values[found.value.range()])
    }

    #[inline]
    fn raw_attributes(&self, id: NodeId) -> &[Attribute] {
        let node = &self[id];
        if node.has_attributes() { &self.attributes[node.content.range()] } else { &[] }
    }

    /// The line on which an element's start tag begins, or the tag that implied it.
    pub(crate) fn line(&self, element: NodeId) -> Option<u32> {
        self.lines[..self.lines.partition_point(|&(first, _)| first <= element)].last().map(|&(_, line)| line)
    }

    /// The language that the element itself declares.
    pub(crate) fn language(&self, id: NodeId) -> Option<&str> {
        self.attribute(id, &local_name!("lang")).or_else(|| self.attribute(id, &local_name!("xml:lang")))
    }

    /// The `<style>`, `<link>`, `<title>`, `<meta>` and `<foreignObject>` elements outside of `<template>`.
    pub(crate) fn notable_elements(&self) -> impl Iterator<Item = NodeId> {
        let is_inert = |id| self.ancestry(id).any(|ancestor| self[ancestor].is_html(&local_name!("template")));
        self.notable.iter().copied().filter(move |&id| !is_inert(id))
    }
}
