//! The content of a block container: either one paragraph, or blocks with anonymous ones around the text between them
//! (CSS 2.1, section 9.2).

use crms_base::Result;
use crms_style::{Clear, Display, Pseudo};

use super::Builder;
use super::children::{Child, ChildKind};
use super::derived::Derived;
use super::paragraph::Draft;
use super::table::is_table_part;
use crate::inline::{Alignment, LineExtent};
use crate::tree::{Content, InlineBox, ItemKind, LayoutBox, Style};

/// A block container whose children are being added.
pub struct Flow<'a> {
    style: &'a Style<'a>,
    blocks: Vec<LayoutBox<'a>>,
    /// The inline content since the last block.
    pub draft: Draft<'a>,
    /// The `::first-letter` that is still waiting for its text.
    pub first_letter: Option<Child<'a>>,
}

impl<'a> Flow<'a> {
    pub fn new(style: &'a Style<'a>) -> Self {
        Self { style, blocks: Vec::new(), draft: Draft::default(), first_letter: None }
    }
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn flow_content(&mut self, style: &'a Style<'a>, children: &[Child<'a>]) -> Result<Content<'a>> {
        let mut flow = Flow::new(style);
        self.add_to_flow(&mut flow, style, children)?;
        self.finish_flow(flow)
    }

    /// The same for an element, which can have a `::first-letter`.
    pub(super) fn block_content(&mut self, element: Child<'a>, children: &[Child<'a>]) -> Result<Content<'a>> {
        let mut flow = Flow::new(element.style);
        let own =
            self.pseudo(element.node, Pseudo::FirstLetter, ChildKind::Pseudo).filter(|_| element.kind.is_element());
        flow.first_letter = own.or(self.outer_first_letter.take());
        self.add_to_flow(&mut flow, element.style, children)?;
        self.finish_flow(flow)
    }

    pub(super) fn finish_flow(&mut self, mut flow: Flow<'a>) -> Result<Content<'a>> {
        if flow.blocks.is_empty() && !flow.draft.is_empty() {
            return self.inline_content(&mut flow.draft, flow.style, true);
        }
        self.end_paragraph(&mut flow)?;
        Ok(Content::Blocks(self.cx.keep_all(flow.blocks)))
    }

    /// `parent` is the style of the innermost box around the children.
    pub(super) fn add_to_flow(
        &mut self,
        flow: &mut Flow<'a>,
        parent: &'a Style<'a>,
        mut children: &[Child<'a>],
    ) -> Result<()> {
        while let [child, rest @ ..] = children {
            if is_table_part(child) && !self.is_replaced(*child) {
                let parts =
                    children.iter().take_while(|child| is_table_part(child) || child.is_white_space(self.document));
                let parts = &children[..parts.count()];
                let length = parts.iter().rposition(is_table_part).unwrap_or(0) + 1;
                let display = if flow.draft.owner.is_some() { Display::InlineTable } else { Display::Table };
                let style = self.anonymous_style(parent, display);
                let outer_tag = self.tags.enter_anonymous(display);
                let table = self.table(style, &parts[..length])?;
                self.tags.leave(outer_tag);
                self.add_box(flow, parent, table)?;
                children = &children[length..];
            } else {
                self.add_child(flow, parent, *child)?;
                children = rest;
            }
        }
        Ok(())
    }

    pub(super) fn add_child(&mut self, flow: &mut Flow<'a>, parent: &'a Style<'a>, child: Child<'a>) -> Result<()> {
        if flow.first_letter.is_some() && self.split_first_letter(flow, parent, child)? {
            return Ok(());
        }
        match child.kind {
            ChildKind::Text => self.add_text(&mut flow.draft, self.document.text(child.node), child.style)?,
            ChildKind::Slice(text) => self.add_text(&mut flow.draft, text, child.style)?,
            ChildKind::LineBreak if child.style.break_before.is_forced() || child.style.break_after.is_forced() => {
                // This is how Word saves a page break.
                let style = self.derived_style(child.style, Derived::PageBreak);
                self.add_box(flow, parent, self.container(style, Content::Blocks(&[])))?;
            }
            ChildKind::LineBreak if child.style.clear != Clear::None && self.has_floats => {
                // `<br clear>` ends its line, and what follows starts below the floats.
                flow.draft.add_object(ItemKind::ForcedBreak, parent);
                let style = self.derived_style(child.style, Derived::Clearance);
                self.add_box(flow, parent, LayoutBox { clears: true, ..self.container(style, Content::Blocks(&[])) })?;
            }
            ChildKind::LineBreak => flow.draft.add_object(ItemKind::ForcedBreak, parent),
            ChildKind::WordBreak => flow.draft.add_object(ItemKind::BreakOpportunity(None), parent),
            ChildKind::Generated(item) => self.add_generated(flow, child, item)?,
            ChildKind::InsideMarker => self.add_marker_content(flow, child)?,
            _ if child.style.paged.is_footnote && self.paged.takes_footnotes() => {
                self.add_footnote(flow, parent, child)?
            }
            _ if child.style.display == Display::Inline && !self.is_replaced(child) => {
                self.add_inline(flow, parent, child)?
            }
            _ => {
                // The text before a block comes before it in the logical structure too.
                if child.style.is_in_flow()
                    && !child.style.display.is_inline_level()
                    && child.style.paged.running.is_none()
                {
                    self.end_paragraph(flow)?;
                }
                if let Some(built) = self.child_box(child)? {
                    self.add_box(flow, parent, built)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_box(&mut self, flow: &mut Flow<'a>, parent: &'a Style<'a>, built: LayoutBox<'a>) -> Result<()> {
        let style = built.style;
        if style.display.is_inline_level() {
            flow.draft.add_object(ItemKind::Atomic(self.cx.keep(built)), parent);
        } else if style.is_in_flow()
            || (flow.draft.is_empty() && !(style.was_inline_level && style.position.is_absolute()))
        {
            self.end_paragraph(flow)?;
            flow.blocks.push(built);
        } else {
            let kind = if built.is_float() { ItemKind::Float } else { ItemKind::Absolute };
            flow.draft.add_object(kind(self.cx.keep(built)), parent);
        }
        Ok(())
    }

    fn add_inline(&mut self, flow: &mut Flow<'a>, parent_style: &'a Style<'a>, child: Child<'a>) -> Result<()> {
        let (style, parent) = (child.style, flow.draft.owner);
        let alignment =
            parent.map_or(Alignment::default(), |parent| parent.alignment).child(parent_style, style, style.strut);
        let mut extent = parent.map_or(LineExtent::new(flow.style.strut), |parent| parent.extent);
        extent.include(alignment, style.strut);
        let depth = parent.map_or(1, |parent| parent.depth + 1);
        self.scoped(child, |builder, details| {
            let source = LayoutBox { details: builder.keep_details(details), ..LayoutBox::empty(style) };
            let outer_link = builder.link;
            builder.link = details.link.or(outer_link);
            flow.draft.owner = Some(builder.cx.keep(InlineBox { source, parent, depth, alignment, extent }));
            flow.draft.add_object(ItemKind::StartEdge, style);
            let children = builder.children(child);
            builder.add_to_flow(flow, style, &children)?;
            flow.draft.add_object(ItemKind::EndEdge, style);
            (flow.draft.owner, builder.link) = (parent, outer_link);
            Ok(())
        })
    }

    fn end_paragraph(&mut self, flow: &mut Flow<'a>) -> Result<()> {
        self.tags.end_paragraph();
        if !flow.draft.is_empty() {
            let is_first = !flow.blocks.iter().rev().any(|block| block.style.is_in_flow());
            let content = self.inline_content(&mut flow.draft, flow.style, is_first)?;
            let style = self.anonymous_style(flow.style, Display::Block);
            flow.blocks.push(self.container(style, content));
        }
        Ok(())
    }
}
