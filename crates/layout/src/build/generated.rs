//! The `content` property and list markers (CSS Generated Content 3, CSS Lists 3).

use std::borrow::Cow;

use crms_base::Result;
use crms_style::{
    Content as GeneratedContent, ContentItem, CounterStyle, Display, Image, ListStylePosition, ListStyleType, Pseudo,
};

use super::Builder;
use super::children::{Child, ChildKind};
use super::counter_styles::represent;
use super::counters::LIST_ITEM;
use super::derived::Derived;
use super::flow::Flow;
use crate::tree::{Assignable, Assigned, Content, ItemKind, LayoutBox, Replaced, Style};

/// Enough dots of the smallest readable size to cross an A3 page.
const LEADER_LENGTH: usize = 800;

impl<'a> Builder<'_, 'a> {
    pub(super) fn add_generated(&mut self, flow: &mut Flow<'a>, child: Child<'a>, item: &'a ContentItem) -> Result<()> {
        match item {
            ContentItem::Url(address) => self.add_picture(flow, child.style, address),
            ContentItem::RunningElement { name, which } => self.add_running(flow, child.style, name, *which),
            ContentItem::Leader(pattern) => {
                let leader = self.leader(child.style, pattern)?;
                flow.draft.add_object(ItemKind::Atomic(leader), child.style);
                Ok(())
            }
            _ => {
                let text = self.item_text(child, item)?;
                self.add_text(&mut flow.draft, self.cx.keep_text(&text), child.style)?;
                match item {
                    ContentItem::Counter { name, .. } if &**name == "page" => self.add_probe(flow, child.style),
                    _ => Ok(()),
                }
            }
        }
    }

    pub(super) fn items_text(
        &mut self,
        child: Child<'a>,
        items: impl IntoIterator<Item = &'a ContentItem>,
    ) -> Result<String> {
        items.into_iter().map(|item| self.item_text(child, item)).collect()
    }

    fn item_text(&mut self, child: Child<'a>, item: &'a ContentItem) -> Result<Cow<'a, str>> {
        Ok(match item {
            ContentItem::Text(text) => (**text).into(),
            ContentItem::Attribute(name) => self.document.attribute(child.node, name).unwrap_or_default().into(),
            ContentItem::Counter { name, style } => represent(self.counter(name), *style).into(),
            ContentItem::Counters { name, separator, style } => self.nested_counters(name, separator, *style).into(),
            ContentItem::OpenQuote | ContentItem::NoOpenQuote => {
                self.quote_depth += 1;
                if *item == ContentItem::OpenQuote { self.quotes(child, self.quote_depth - 1)[0] } else { "" }.into()
            }
            ContentItem::CloseQuote | ContentItem::NoCloseQuote => {
                let Some(depth) = self.quote_depth.checked_sub(1) else { return Ok("".into()) };
                self.quote_depth = depth;
                if *item == ContentItem::CloseQuote { self.quotes(child, depth)[1] } else { "" }.into()
            }
            ContentItem::ElementText(part) => self.element_text(child.node, *part)?.into(),
            ContentItem::NamedString { name, which } => match self.assigned(Assignable::NamedString(name), *which) {
                Some(Assigned::Text(text)) => text.into(),
                _ => "".into(),
            },
            ContentItem::TargetCounter { target, name, style } => {
                let value = |builder: &mut Self, page| if &**name == "page" { page } else { builder.counter(name) };
                self.at_target(child.node, target, |builder, _, page| Ok(represent(value(builder, page), *style)))?
                    .into()
            }
            ContentItem::TargetCounters { target, name, separator, style } => self
                .at_target(child.node, target, |builder, _, _| Ok(builder.nested_counters(name, separator, *style)))?
                .into(),
            ContentItem::TargetText { target, part } => {
                self.at_target(child.node, target, |builder, node, _| builder.element_text(node, *part))?.into()
            }
            ContentItem::Url(_) | ContentItem::RunningElement { .. } | ContentItem::Leader(_) => "".into(),
        })
    }

    fn nested_counters(&mut self, name: &str, separator: &str, style: CounterStyle) -> String {
        let levels = Vec::from_iter(self.counters.values(name).map(|value| represent(value, style)));
        if levels.is_empty() { represent(self.counter(name), style) } else { levels.join(separator) }
    }

    fn add_picture(&mut self, flow: &mut Flow<'a>, parent: &'a Style<'a>, address: &'a str) -> Result<()> {
        // It has no element whose ancestors could tell, so it keeps its size until it is painted.
        let replaced =
            self.cx.keep(Replaced { picture: Some(self.cx.picture(address)?), mark: None, may_be_cropped: true });
        let style = self.anonymous_style(parent, Display::Inline);
        self.add_box(flow, parent, LayoutBox::new(style, Content::Replaced(replaced)))
    }

    /// A narrow box with more of the pattern than any line needs. Its line widens it and keeps what fits.
    fn leader(&mut self, parent: &'a Style<'a>, pattern: &'a str) -> Result<&'a LayoutBox<'a>> {
        if let Some(known) = self.leaders.get(&(std::ptr::from_ref(parent), pattern)) {
            return Ok(known);
        }
        let style = self.derived_style(parent, Derived::Leader);
        let mut flow = Flow::new(style);
        flow.draft.add_text(self.cx.keep_text(&pattern.repeat(LEADER_LENGTH.div_ceil(pattern.len()))), style, None);
        let content = match self.finish_flow(flow)? {
            Content::Phrase(phrase) => Content::Inline(phrase.unpack(self.cx)),
            content => content,
        };
        let leader = LayoutBox { is_leader: true, ..LayoutBox::new(style, content) };
        Ok(self.leaders.entry((parent, pattern)).or_insert(self.cx.keep(leader)))
    }

    pub(super) fn outside_marker(&mut self, item: Child<'a>) -> Result<Option<&'a LayoutBox<'a>>> {
        if item.style.display != Display::ListItem || item.style.list_style_position != ListStylePosition::Outside {
            return Ok(None);
        }
        let Some(marker) = self.pseudo(item.node, Pseudo::Marker, ChildKind::InsideMarker) else { return Ok(None) };
        let style = self.derived_style(marker.style, Derived::OutsideMarker);
        let outer_tag = self.tags.enter_label();
        let mut flow = Flow::new(style);
        self.add_marker_content(&mut flow, Child { style, ..marker })?;
        let content = self.finish_flow(flow)?;
        self.tags.leave(outer_tag);
        Ok(matches!(content, Content::Inline(_) | Content::Phrase(_))
            .then(|| self.cx.keep(LayoutBox::new(style, content))))
    }

    pub(super) fn add_marker_content(&mut self, flow: &mut Flow<'a>, marker: Child<'a>) -> Result<()> {
        if let (GeneratedContent::Normal, Some(Image::Url(address))) =
            (&marker.style.content, &marker.style.list_style_image)
        {
            self.add_picture(flow, marker.style, address)?;
            return self.add_text(&mut flow.draft, " ", marker.style);
        }
        let text: Cow<'_, str> = match (&marker.style.content, &marker.style.list_style_type) {
            (GeneratedContent::Items(items), _) => {
                return items.iter().try_for_each(|item| self.add_generated(flow, marker, item));
            }
            (GeneratedContent::None, _) | (_, ListStyleType::Counter(CounterStyle::None)) => return Ok(()),
            (_, ListStyleType::Text(text)) => (**text).into(),
            (_, ListStyleType::Counter(style)) => {
                use CounterStyle::{Circle, Disc, DisclosureClosed, DisclosureOpen, Square};
                let is_bullet = matches!(style, Disc | Circle | Square | DisclosureOpen | DisclosureClosed);
                (represent(self.counter(LIST_ITEM), *style) + if is_bullet { " " } else { ". " }).into()
            }
        };
        self.add_text(&mut flow.draft, self.cx.keep_text(&text), marker.style)
    }

    fn counter(&mut self, name: &str) -> i32 {
        self.page_counter(name).or_else(|| self.counters.values(name).next_back()).unwrap_or(0)
    }

    /// The opening and closing mark at a depth of nesting. `quotes: auto` follows the element's language.
    fn quotes(&self, child: Child<'a>, depth: usize) -> [&'a str; 2] {
        if let Some(pairs) = &child.style.quotes {
            return pairs.get(depth).or(pairs.last()).map_or([""; 2], |pair| [&pair.open, &pair.close]);
        }
        let mut ancestors = std::iter::successors(Some(child.node), |node| self.document.parent(*node));
        let tag =
            ancestors.find_map(|node| self.document.attribute(node, "lang")).unwrap_or_default().to_ascii_lowercase();
        let [outer, inner] = match tag.split('-').next().unwrap_or_default() {
            "de" | "cs" | "sk" | "sl" | "et" | "is" => [["„", "“"], ["‚", "‘"]],
            "fr" => [["«", "»"]; 2],
            "it" | "el" => [["«", "»"], ["“", "”"]],
            "ru" | "uk" => [["«", "»"], ["„", "“"]],
            "pl" => [["„", "”"], ["«", "»"]],
            "sv" | "fi" => [["”", "”"], ["’", "’"]],
            _ => [["“", "”"], ["‘", "’"]],
        };
        if depth == 0 { outer } else { inner }
    }
}
