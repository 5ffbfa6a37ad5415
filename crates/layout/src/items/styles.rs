//! Our computed values as taffy's.

use crms_base::Result;
use crms_style::{
    BoxSizing, ContentAlignment, FlexDirection, FlexWrap, GridAutoFlow, GridPlacement, ItemAlignment, Length,
    MAX_TRACKS, Overflow, RepeatCount, Sides, TrackBreadth, TrackComponent, TrackList, TrackSize,
};
use taffy::{
    AlignContent, AlignItems, Dimension, GridTemplateComponent, LengthPercentage, LengthPercentageAuto,
    MaxTrackSizingFunction, MinTrackSizingFunction, RepetitionCount, Size, TrackSizingFunction,
};

use crate::context::Context;
use crate::sizing::{Bounds, ContainingBlock, Frame, overruled_size};
use crate::tree::{Content, LayoutBox, Style};

/// Taffy's unit. It is near a pixel, for which its tolerances are made, and a power of two, so that sums of lengths are
/// exact in its floats and a line that is just full does not wrap.
const UNIT: Length = Length::from_raw(64);

pub fn to_taffy(length: Length) -> f32 {
    length.raw() as f32 / UNIT.raw() as f32
}

pub fn from_taffy(units: f32) -> Length {
    UNIT.scale(units)
}

pub fn is_row(style: &Style<'_>) -> bool {
    matches!(style.flex_direction, FlexDirection::Row | FlexDirection::RowReverse)
}

/// The style of a container's content box.
pub fn container_style(style: &Style<'_>, frame: &Frame) -> taffy::Style {
    let gap = |gap: crms_style::LengthPercentage, base| {
        LengthPercentage::length(to_taffy(gap.resolve_definite(base).unwrap_or_default()))
    };
    let height = |height: Option<Length>| Size { width: LengthPercentageAuto::auto(), height: length_or_auto(height) };
    let Bounds { min, max } = frame.height_bounds;
    let mut converted = taffy::Style {
        direction: direction(style),
        min_size: height(Some(min).filter(|min| *min > Length::ZERO)),
        max_size: height(Some(max).filter(|max| *max < Length::MAX)),
        flex_direction: match style.flex_direction {
            FlexDirection::Row => taffy::FlexDirection::Row,
            FlexDirection::Column => taffy::FlexDirection::Column,
            FlexDirection::RowReverse => taffy::FlexDirection::RowReverse,
            FlexDirection::ColumnReverse => taffy::FlexDirection::ColumnReverse,
        },
        flex_wrap: match style.flex_wrap {
            FlexWrap::Nowrap => taffy::FlexWrap::NoWrap,
            FlexWrap::Wrap => taffy::FlexWrap::Wrap,
            FlexWrap::WrapReverse => taffy::FlexWrap::WrapReverse,
        },
        justify_content: content_alignment(style.justify_content, style),
        align_content: content_alignment(style.align_content, style),
        align_items: item_alignment(style.align_items, style),
        justify_items: item_alignment(style.justify_items, style),
        gap: Size {
            width: gap(style.column_gap.unwrap_or_default(), Some(frame.width)),
            height: gap(style.row_gap, frame.inner_height),
        },
        ..taffy::Style::DEFAULT
    };
    if style.display.is_grid() {
        add_grid(style, frame, &mut converted);
    }
    converted
}

fn add_grid(style: &Style<'_>, frame: &Frame, converted: &mut taffy::Style) {
    let grid = &style.grid;
    let (width, height) = (frame.width, frame.height.unwrap_or_default());
    let tallest = frame.height.unwrap_or(frame.height_bounds.min.max(frame.height_bounds.max.min(height)));
    converted.display = taffy::Display::Grid;
    converted.grid_template_columns = tracks(&grid.template_columns, width, width);
    converted.grid_template_rows = tracks(&grid.template_rows, height, tallest);
    converted.grid_template_column_names = names(&grid.template_columns.line_names);
    converted.grid_template_row_names = names(&grid.template_rows.line_names);
    converted.grid_auto_columns = grid.auto_columns.iter().map(|size| track(size, width)).collect();
    converted.grid_auto_rows = grid.auto_rows.iter().map(|size| track(size, height)).collect();
    converted.grid_auto_flow = match grid.auto_flow {
        GridAutoFlow::Row => taffy::GridAutoFlow::Row,
        GridAutoFlow::Column => taffy::GridAutoFlow::Column,
        GridAutoFlow::RowDense => taffy::GridAutoFlow::RowDense,
        GridAutoFlow::ColumnDense => taffy::GridAutoFlow::ColumnDense,
    };
    converted.grid_template_areas = grid.template_areas.as_ref().map(|template| taffy::GridTemplateAreas {
        areas: Vec::from_iter(template.areas.iter().map(|area| taffy::GridTemplateArea {
            name: area.name.to_string(),
            row_start: area.rows.start,
            row_end: area.rows.end,
            column_start: area.columns.start,
            column_end: area.columns.end,
        })),
        row_count: template.row_count,
        column_count: template.column_count,
    });
}

fn names(lines: &[Vec<std::sync::Arc<str>>]) -> Vec<Vec<String>> {
    lines.iter().map(|names| names.iter().map(|name| name.to_string()).collect()).collect()
}

/// `base` is what `calc()` refers to, and `filled` the length that an automatic repetition has to fill.
fn tracks(list: &TrackList, base: Length, filled: Length) -> Vec<GridTemplateComponent<String>> {
    let convert = |component: &TrackComponent| match component {
        TrackComponent::Single(size) => GridTemplateComponent::Single(track(size, base)),
        TrackComponent::Repeat { count, tracks, line_names } => {
            let fixed = |breadth: &TrackBreadth| match breadth {
                TrackBreadth::Fixed(length) => length.resolve(base),
                _ => Length::ZERO,
            };
            let once: Length = tracks.iter().map(|size| fixed(&size.min).max(fixed(&size.max))).sum();
            let most = (MAX_TRACKS as usize / tracks.len().max(1)).max(1) as u16;
            let count = match count {
                RepeatCount::Count(count) => RepetitionCount::Count(*count),
                _ if once * i32::from(most) <= filled => RepetitionCount::Count(most),
                RepeatCount::AutoFill => RepetitionCount::AutoFill,
                RepeatCount::AutoFit => RepetitionCount::AutoFit,
            };
            let tracks = tracks.iter().map(|size| track(size, base)).collect();
            GridTemplateComponent::Repeat(taffy::GridTemplateRepetition {
                count,
                tracks,
                line_names: names(line_names),
            })
        }
    };
    list.components.iter().map(convert).collect()
}

fn track(size: &TrackSize, base: Length) -> TrackSizingFunction {
    let min = match size.min {
        TrackBreadth::Fixed(length) => length_percentage(length, base).into(),
        TrackBreadth::MinContent => MinTrackSizingFunction::min_content(),
        TrackBreadth::MaxContent => MinTrackSizingFunction::max_content(),
        TrackBreadth::Auto | TrackBreadth::FitContent(_) | TrackBreadth::Fraction(_) => MinTrackSizingFunction::auto(),
    };
    let max = match size.max {
        TrackBreadth::Fixed(length) => length_percentage(length, base).into(),
        TrackBreadth::MinContent => MaxTrackSizingFunction::min_content(),
        TrackBreadth::MaxContent => MaxTrackSizingFunction::max_content(),
        TrackBreadth::Auto => MaxTrackSizingFunction::auto(),
        TrackBreadth::FitContent(limit) => MaxTrackSizingFunction::fit_content_px(to_taffy(limit.resolve(base))),
        TrackBreadth::Fraction(share) => MaxTrackSizingFunction::fr(share),
    };
    TrackSizingFunction { min, max }
}

/// Sizes are resolved to lengths first, so that taffy and layout cannot read one differently. Only a grid item keeps its
/// percentages, since they refer to an area that taffy is still to find.
pub fn item_style<'a>(
    cx: &Context<'a>,
    item: &LayoutBox<'a>,
    frame: &Frame,
    parent: &Style<'_>,
    containing: ContainingBlock,
) -> Result<taffy::Style> {
    let (style, edges, is_grid) = (item.style, frame.edges(), parent.display.is_grid());
    let is_border_box = style.box_sizing == BoxSizing::BorderBox;
    let available = containing.width - frame.margin.horizontal() - edges.horizontal();
    let share = |length: crms_style::LengthPercentage| length.as_percentage().filter(|_| is_grid);
    let convert = |size: crms_style::Size, content: Option<Length>, edges: Length| {
        let length = length_or_auto(content.map(|content| if is_border_box { content + edges } else { content }));
        size.length_percentage().and_then(share).map_or(length, LengthPercentageAuto::percent)
    };
    let width = |size| -> Result<LengthPercentageAuto> {
        Ok(convert(size, frame.specified_width(cx, item, size, Some(containing.width), available)?, edges.horizontal()))
    };
    let height = |size| convert(size, frame.specified_height(style, size, containing.height), edges.vertical());
    let size = match overruled_size(cx, item, available) {
        Some(_) => Size::auto(),
        None => Size { width: width(style.width)?.into(), height: height(style.height).into() },
    };
    let edge = |length| match share(length) {
        Some(share) => LengthPercentage::percent(share),
        None => LengthPercentage::length(to_taffy(length.resolve(containing.width))),
    };
    let basis = if is_row(parent) { width(style.flex_basis)? } else { height(style.flex_basis) };
    let is_rigid_table =
        item.is_table() && style.min_width.resolve_definite(None).is_none_or(|min| min == Length::ZERO);
    let overflow =
        |overflow: Overflow| if overflow.is_scrollable() { taffy::Overflow::Hidden } else { taffy::Overflow::Visible };
    let is_replaced = matches!(item.content, Content::Replaced(_));
    // In a grid, `normal` leaves a picture at its own size.
    let alignment = |own: Option<ItemAlignment>, inherited: ItemAlignment| match own.unwrap_or(inherited) {
        ItemAlignment::Normal if is_grid && is_replaced => Some(AlignItems::START),
        alignment => Some(item_alignment(alignment, parent)),
    };
    let place = &style.grid_item;
    Ok(taffy::Style {
        box_sizing: if is_border_box { taffy::BoxSizing::BorderBox } else { taffy::BoxSizing::ContentBox },
        direction: direction(style),
        item_is_replaced: is_replaced,
        item_is_compressible_replaced: is_replaced,
        overflow: taffy::Point { x: overflow(style.overflow.x), y: overflow(style.overflow.y) },
        size,
        min_size: Size {
            width: width(if is_rigid_table { crms_style::Size::MinContent } else { style.min_width })?,
            height: height(style.min_height),
        },
        max_size: Size { width: width(style.max_width)?, height: height(style.max_height) },
        aspect_ratio: style.aspect_ratio.filter(|_| !is_replaced).map(|aspect| aspect.ratio),
        margin: rect(style.margin.map(|side| side.map_or(LengthPercentageAuto::auto(), |side| edge(side).into()))),
        border: rect(frame.border.map(|side| LengthPercentage::length(to_taffy(side)))),
        padding: rect(if frame.paints_border {
            style.padding.map(edge)
        } else {
            Sides::all(LengthPercentage::length(0.0))
        }),
        align_self: alignment(style.align_self, parent.align_items),
        justify_self: alignment(style.justify_self, parent.justify_items),
        flex_basis: if basis.is_auto() && style.flex_basis != crms_style::Size::Auto {
            Dimension::content()
        } else {
            basis.into()
        },
        flex_grow: style.flex_grow,
        flex_shrink: style.flex_shrink,
        grid_row: taffy::Line { start: placement(&place.row_start), end: placement(&place.row_end) },
        grid_column: taffy::Line { start: placement(&place.column_start), end: placement(&place.column_end) },
        ..taffy::Style::DEFAULT
    })
}

fn placement(placement: &GridPlacement) -> taffy::GridPlacement<String> {
    match placement {
        GridPlacement::Auto => taffy::GridPlacement::Auto,
        GridPlacement::Line(line) => taffy::style_helpers::line(*line),
        GridPlacement::NamedLine(name, index) => taffy::GridPlacement::NamedLine(name.to_string(), *index),
        GridPlacement::Span(tracks) => taffy::GridPlacement::Span(*tracks),
        GridPlacement::NamedSpan(name, lines) => taffy::GridPlacement::NamedSpan(name.to_string(), *lines),
    }
}

fn direction(style: &Style<'_>) -> taffy::Direction {
    if style.is_right_to_left() { taffy::Direction::Rtl } else { taffy::Direction::Ltr }
}

fn length_percentage(length: crms_style::LengthPercentage, base: Length) -> LengthPercentage {
    length.as_percentage().map_or(LengthPercentage::length(to_taffy(length.resolve(base))), LengthPercentage::percent)
}

fn length_or_auto(length: Option<Length>) -> LengthPercentageAuto {
    length.map_or(LengthPercentageAuto::auto(), |length| LengthPercentageAuto::length(to_taffy(length)))
}

fn rect<T>(Sides { top, right, bottom, left }: Sides<T>) -> taffy::Rect<T> {
    taffy::Rect { left, right, top, bottom }
}

fn content_alignment(alignment: ContentAlignment, style: &Style<'_>) -> AlignContent {
    let is_across = style.display.is_grid() || is_row(style);
    match alignment {
        ContentAlignment::Normal => AlignContent::NORMAL,
        ContentAlignment::Center => AlignContent::CENTER,
        ContentAlignment::SpaceBetween => AlignContent::SPACE_BETWEEN,
        ContentAlignment::SpaceAround => AlignContent::SPACE_AROUND,
        ContentAlignment::SpaceEvenly => AlignContent::SPACE_EVENLY,
        ContentAlignment::FlexStart => AlignContent::FLEX_START,
        ContentAlignment::FlexEnd => AlignContent::FLEX_END,
        ContentAlignment::Stretch => AlignContent::STRETCH,
        ContentAlignment::End => AlignContent::END,
        ContentAlignment::Left if is_across && style.is_right_to_left() => AlignContent::END,
        ContentAlignment::Right if is_across && !style.is_right_to_left() => AlignContent::END,
        ContentAlignment::Start | ContentAlignment::Left | ContentAlignment::Right => AlignContent::START,
    }
}

fn item_alignment(alignment: ItemAlignment, container: &Style<'_>) -> AlignItems {
    match alignment {
        ItemAlignment::Normal => AlignItems::NORMAL,
        ItemAlignment::Stretch => AlignItems::STRETCH,
        ItemAlignment::Center => AlignItems::CENTER,
        ItemAlignment::FlexStart => AlignItems::FLEX_START,
        ItemAlignment::FlexEnd => AlignItems::FLEX_END,
        ItemAlignment::Baseline => AlignItems::BASELINE,
        ItemAlignment::Left | ItemAlignment::Right
            if (alignment == ItemAlignment::Left) == container.is_right_to_left() =>
        {
            AlignItems::END
        }
        ItemAlignment::Start | ItemAlignment::Left | ItemAlignment::Right => AlignItems::START,
        // Taffy has no last baselines; their fallback is the end.
        ItemAlignment::End | ItemAlignment::LastBaseline => AlignItems::END,
    }
}

/// Where an absolutely positioned child would stand as the only item, in shares of the free space.
pub fn static_alignment(container: &Style<'_>, child: &Style<'_>) -> crms_style::Axes<f32> {
    use taffy::{AlignContentKeyword as Content, AlignItemsKeyword as Item};
    let flip = |share: f32, is_reversed: bool| if is_reversed { 1.0 - share } else { share };
    let is_flex = container.display.is_flex();
    let item = |own: Option<ItemAlignment>, inherited: ItemAlignment| {
        let is_reversed = is_flex && container.flex_wrap == FlexWrap::WrapReverse;
        match item_alignment(own.unwrap_or(inherited), container).keyword {
            Item::Center => 0.5,
            Item::Start | Item::Baseline => 0.0,
            Item::End => 1.0,
            Item::FlexEnd => flip(1.0, is_reversed),
            _ => flip(0.0, is_reversed),
        }
    };
    let is_reversed = matches!(container.flex_direction, FlexDirection::RowReverse | FlexDirection::ColumnReverse);
    let main = match content_alignment(container.justify_content, container).keyword {
        _ if !is_flex => item(child.justify_self, container.justify_items),
        Content::Center | Content::SpaceAround | Content::SpaceEvenly => 0.5,
        Content::Start => 0.0,
        Content::End => 1.0,
        Content::FlexEnd => flip(1.0, is_reversed),
        _ => flip(0.0, is_reversed),
    };
    let cross = item(child.align_self, container.align_items);
    let (x, y) = if is_flex && !is_row(container) { (cross, main) } else { (main, cross) };
    crms_style::Axes { x: flip(x, container.is_right_to_left()), y }
}
