//! Min-content and max-content widths (CSS Sizing 3). Each is computed once per box and never by a trial layout,
//! which is what keeps nested tables linear.

use crms_base::Result;
use crms_style::{Clear, Display, FlexWrap, Length, Size};

use super::{Bounds, Frame, overruled_size, replaced_size};
use crate::context::Context;
use crate::tree::{Content, LayoutBox, Style};
use crate::{inline, table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// With every possible line break taken.
    Min,
    /// With none taken.
    Max,
}

/// The width that the content of a box needs, whatever its own `width` says.
pub fn content_width<'a>(cx: &Context<'a>, source: &LayoutBox<'a>, which: Intrinsic) -> Result<Length> {
    let memo = &source.intrinsic_widths[which as usize];
    if let Some(width) = memo.get() {
        return Ok(width);
    }
    cx.budget.tick()?;
    let width = match source.content {
        Content::Blocks(children) => blocks_width(cx, children, which)?,
        Content::Inline(paragraph) => inline::intrinsic_width(cx, paragraph, source.style, which)?,
        Content::Phrase(phrase) => inline::phrase::intrinsic_width(cx, phrase, source.style, which)?,
        Content::Table(table) => table::intrinsic_width(cx, table, source.style, which)?,
        Content::Items(items) if source.style.display.is_grid() => crate::items::grid_width(cx, source, items, which)?,
        Content::Columns(columns) => crate::columns::intrinsic_width(cx, columns, which)?,
        Content::Items(items) => flex_width(cx, items, source.style, which)?,
        Content::Replaced(replaced) => {
            let (style, frame) = (source.style, Frame::edges_only(source, Length::ZERO));
            let height_of = |size| frame.specified_height(style, size, None);
            let bounds = [Bounds::NONE, Bounds::new(height_of(style.min_height), height_of(style.max_height))];
            let has_size = replaced.picture.is_some_and(|picture| picture.width().or(picture.height()).is_some());
            let available = match which {
                Intrinsic::Min => Length::ZERO,
                Intrinsic::Max if has_size || height_of(style.height).is_some() => Length::MAX,
                Intrinsic::Max => super::replaced::DEFAULT_WIDTH,
            };
            replaced_size(cx, replaced, style, [None, height_of(style.height)], bounds, available).0
        }
    };
    memo.set(Some(width));
    Ok(width)
}

/// The shrink-to-fit width of the content.
pub fn fit_content<'a>(cx: &Context<'a>, source: &LayoutBox<'a>, available: Length) -> Result<Length> {
    let widest = content_width(cx, source, Intrinsic::Max)?;
    Ok(if widest <= available { widest } else { content_width(cx, source, Intrinsic::Min)?.max(available) })
}

/// What the margin box contributes to its parent's intrinsic width. Percentages count as `auto` or zero.
pub fn outer_width<'a>(cx: &Context<'a>, source: &LayoutBox<'a>, which: Intrinsic) -> Result<Length> {
    let (style, frame) = (source.style, Frame::edges_only(source, Length::ZERO));
    let available = if which == Intrinsic::Min { Length::ZERO } else { Length::MAX };
    let width_of = |size| frame.specified_width(cx, source, size, None, available);
    let mut bounds = Bounds::new(width_of(style.min_width)?, width_of(style.max_width)?);
    if source.is_table() {
        bounds.min = bounds.min.max(content_width(cx, source, Intrinsic::Min)?);
    }
    // `img { max-width: 100% }` must let its cell shrink (CSS Sizing 3, section 5.2.2).
    let has_percentage = |size: Size| size.length_percentage().is_some_and(|size| size.as_length().is_none());
    if which == Intrinsic::Min
        && matches!(source.content, Content::Replaced(_))
        && (has_percentage(style.width) || has_percentage(style.max_width))
    {
        bounds.max = Length::ZERO;
    }
    if let Some((width, _)) = overruled_size(cx, source, available) {
        bounds.max = bounds.max.min(width);
    }
    let by_ratio = || frame.width_by_ratio(style, frame.specified_height(style, style.height, None)?);
    let width = match width_of(style.width)?.or_else(by_ratio) {
        Some(width) => width,
        None => content_width(cx, source, which)?,
    };
    Ok(Frame { width: bounds.clamp(width), ..frame }.margin_box_width())
}

fn blocks_width<'a>(cx: &Context<'a>, children: &[LayoutBox<'a>], which: Intrinsic) -> Result<Length> {
    let (mut widest, mut floats) = (Length::ZERO, Length::ZERO);
    for child in children.iter().filter(|child| !child.style.position.is_absolute()) {
        // A caption wraps to the width of its table.
        let is_caption = child.style.display == Display::TableCaption;
        let width = outer_width(cx, child, if is_caption { Intrinsic::Min } else { which })?;
        if which == Intrinsic::Min || child.style.clear != Clear::None {
            floats = Length::ZERO;
        }
        widest = widest.max(floats + width);
        floats = if child.is_float() { floats + width } else { Length::ZERO };
    }
    Ok(widest)
}

fn flex_width<'a>(cx: &Context<'a>, items: &[LayoutBox<'a>], style: &Style<'_>, which: Intrinsic) -> Result<Length> {
    let is_one_line = crate::items::is_row(style) && (which == Intrinsic::Max || style.flex_wrap == FlexWrap::Nowrap);
    let gap = style.column_gap.unwrap_or_default().resolve(Length::ZERO);
    let mut total = None;
    for item in items.iter().filter(|item| item.style.is_in_flow()) {
        let width = outer_width(cx, item, which)?;
        total =
            Some(total.map_or(width, |total: Length| if is_one_line { total + gap + width } else { total.max(width) }));
    }
    Ok(total.unwrap_or_default().max(Length::ZERO))
}
