//! The flex and grid layout algorithms, which taffy runs on one container at a time. The items are its leaves,
//! measured by our own layout.

use std::cell::RefCell;

use crms_base::{Problem, Result};
use crms_style::{ItemAlignment, Length, Overflow, Sides};
use rustc_hash::FxHashMap;
use taffy::{AvailableSpace, LayoutInput, LayoutOutput, NodeId, RequestedAxis, RunMode, Size, SizingMode};

use super::styles::{container_style, from_taffy, is_row, item_style, to_taffy};
use crate::context::Context;
use crate::flow::lay_out_whole;
use crate::sizing::{Bounds, ContainingBlock, Frame, Intrinsic, content_width, fit_content, replaced_size};
use crate::tree::{Content, LayoutBox, Style};

/// The most items that a grid may have: taffy numbers them with 16 bits.
pub const MAX_GRID_ITEMS: usize = 60_000;

/// The most rows or columns that a grid may have: from 10,000 on, taffy would pile items up in the last.
pub const MAX_GRID_TRACKS: usize = 9_000;

/// Rounding can make neighbours overlap by this much.
pub const ROUNDING: Length = Length::from_raw(2);

/// The heights of the items that have been measured, by box, width and vertical edges. Without them, each level of
/// nested containers would multiply the work.
#[derive(Default)]
pub struct Measurements(RefCell<FxHashMap<(usize, Length, Length), Measurement>>);

#[derive(Clone, Copy)]
struct Measurement {
    /// Of the content box.
    height: Length,
    baseline: Option<Length>,
}

pub struct Solution<'a> {
    /// From top to bottom.
    pub bands: Vec<Band<'a>>,
    pub width: Length,
    pub height: Length,
}

impl Solution<'_> {
    /// Whether the same items stand side by side in both, so that a token of one is valid in the other.
    pub fn has_bands_of(&self, other: &Self) -> bool {
        let addresses = |band: &Band<'_>| Vec::from_iter(band.items.iter().map(|item| item.source.address()));
        self.bands.iter().map(addresses).eq(other.bands.iter().map(addresses))
    }
}

/// Items whose border boxes share some height, so that no page can end between them.
pub struct Band<'a> {
    pub top: Length,
    pub bottom: Length,
    pub items: Vec<SolvedItem<'a>>,
}

pub struct SolvedItem<'a> {
    pub source: &'a LayoutBox<'a>,
    pub frame: Frame,
    pub x: Length,
    pub y: Length,
    pub height: Length,
    /// Whether its height comes from the items beside it, and it has a background or border that shows it.
    pub is_stretched: bool,
}

impl SolvedItem<'_> {
    pub fn bottom(&self) -> Length {
        self.y + self.height
    }
}

pub fn solve<'a>(
    cx: &Context<'a>,
    source: &LayoutBox<'a>,
    frame: &Frame,
    items: &'a [LayoutBox<'a>],
) -> Result<Solution<'a>> {
    let mut tree = Tree::new(cx, source, frame, items)?;
    let size = tree.run(inputs_in(frame, RunMode::PerformLayout))?;
    Ok(Solution { bands: into_bands(tree.items), width: frame.width, height: from_taffy(size.height) })
}

fn inputs_in(frame: &Frame, run_mode: RunMode) -> LayoutInput {
    let width = to_taffy(frame.width);
    LayoutInput {
        run_mode,
        known_dimensions: Size { width: Some(width), height: frame.height.map(to_taffy) },
        available_space: Size { width: AvailableSpace::Definite(width), height: AvailableSpace::MaxContent },
        ..LayoutInput::HIDDEN
    }
}

/// Whether an item can come out taller than it was solved.
fn may_outgrow(item: &LayoutBox<'_>) -> bool {
    item.is_table() || item.style.overflow.y == Overflow::Scroll
}

/// The min-content or max-content width of a grid container's tracks.
pub fn grid_width<'a>(
    cx: &Context<'a>,
    source: &LayoutBox<'a>,
    items: &'a [LayoutBox<'a>],
    which: Intrinsic,
) -> Result<Length> {
    let width = if which == Intrinsic::Min { AvailableSpace::MinContent } else { AvailableSpace::MaxContent };
    let size = Tree::new(cx, source, &Frame::edges_only(source, Length::ZERO), items)?.run(LayoutInput {
        run_mode: RunMode::ComputeSize,
        axis: RequestedAxis::Horizontal,
        available_space: Size { width, height: AvailableSpace::MaxContent },
        ..LayoutInput::HIDDEN
    })?;
    Ok(from_taffy(size.width))
}

fn shows_stretch(item: &LayoutBox<'_>, parent: &Style<'_>) -> bool {
    let style = item.style;
    style.is_decorated()
        && (parent.display.is_grid() || is_row(parent))
        && matches!(style.align_self.unwrap_or(parent.align_items), ItemAlignment::Normal | ItemAlignment::Stretch)
        && (style.height, style.max_height) == (crms_style::Size::Auto, crms_style::Size::Auto)
        && style.margin.top.and(style.margin.bottom).is_some()
        && !matches!(item.content, Content::Replaced(_) | Content::Table(_))
}

fn into_bands(items: Vec<SolvedItem<'_>>) -> Vec<Band<'_>> {
    let mut extents = Vec::from_iter(items.iter().map(|item| (item.y, item.bottom())));
    extents.sort_unstable();
    let mut bands: Vec<Band<'_>> = Vec::new();
    for (top, bottom) in extents {
        match bands.last_mut() {
            Some(band) if top + ROUNDING < band.bottom || top == band.top => band.bottom = band.bottom.max(bottom),
            _ => bands.push(Band { top, bottom, items: Vec::new() }),
        }
    }
    for item in items {
        let index = bands.partition_point(|band| band.top <= item.y).saturating_sub(1);
        bands[index].items.push(item);
    }
    bands
}

/// One container as taffy sees it: the items are nodes 0 to n - 1, and the container is node n.
struct Tree<'s, 'a> {
    cx: &'s Context<'a>,
    parent: &'s Style<'a>,
    containing: ContainingBlock,
    items: Vec<SolvedItem<'a>>,
    styles: Vec<taffy::Style>,
    /// Taffy's callbacks cannot fail, so the first problem waits here and the rest of the run measures nothing.
    problem: Option<Problem>,
}

impl<'s, 'a> Tree<'s, 'a> {
    fn new(cx: &'s Context<'a>, source: &LayoutBox<'a>, frame: &Frame, children: &'a [LayoutBox<'a>]) -> Result<Self> {
        if source.style.display.is_grid() && children.len() > MAX_GRID_ITEMS {
            return Err(Problem::limit_exceeded("items in a grid", MAX_GRID_ITEMS));
        }
        let containing = frame.inner();
        let (mut items, mut styles) = (Vec::with_capacity(children.len()), Vec::with_capacity(children.len() + 1));
        for item in children.iter().filter(|item| item.style.is_in_flow()) {
            let frame = Frame::edges_only(item, containing.width);
            styles.push(item_style(cx, item, &frame, source.style, containing)?);
            let (x, y, height) = Default::default();
            items.push(SolvedItem {
                source: item,
                frame,
                x,
                y,
                height,
                is_stretched: shows_stretch(item, source.style),
            });
        }
        styles.push(container_style(source.style, frame));
        Ok(Self { cx, parent: source.style, containing, items, styles, problem: None })
    }

    fn run(&mut self, inputs: LayoutInput) -> Result<Size<f32>> {
        let container = NodeId::from(self.items.len());
        let output = match self.parent.display.is_grid() {
            true => taffy::compute_grid_layout(self, container, inputs),
            false => taffy::compute_flexbox_layout(self, container, inputs),
        };
        self.problem.take().map_or(Ok(output.size), Err)
    }

    fn alignment(&self, item: &Style<'_>) -> ItemAlignment {
        item.align_self.unwrap_or(self.parent.align_items)
    }

    fn size_item(&self, index: usize, inputs: LayoutInput) -> Result<LayoutOutput> {
        let SolvedItem { source, frame, .. } = self.items[index];
        // A grid item's percentages refer to its area.
        let (base, frame) = match inputs.parent_size.map(|length| length.map(from_taffy)) {
            base if self.parent.display.is_grid() => (base, Frame::edges_only(source, base.width.unwrap_or_default())),
            _ => (Size { width: Some(self.containing.width), height: self.containing.height }, frame),
        };
        let (style, edges) = (source.style, frame.edges());
        let content = |size: f32, edges: Length| (from_taffy(size) - edges).max(Length::ZERO);
        let available = match inputs.available_space.width {
            AvailableSpace::Definite(width) => content(width, edges.horizontal()),
            AvailableSpace::MinContent => Length::ZERO,
            AvailableSpace::MaxContent => Length::MAX,
        };
        let own = |size| if inputs.sizing_mode == SizingMode::InherentSize { size } else { crms_style::Size::Auto };
        let width_of = |size| frame.specified_width(self.cx, source, own(size), base.width, available);
        let height_of = |size| frame.specified_height(style, own(size), base.height);
        let width_bounds = Bounds::new(width_of(style.min_width)?, width_of(style.max_width)?);
        let height_bounds = Bounds::new(height_of(style.min_height), height_of(style.max_height));
        let known = inputs.known_dimensions;
        let mut width = known.width.map(|width| content(width, edges.horizontal())).or(width_of(style.width)?);
        let mut height = known.height.map(|height| content(height, edges.vertical())).or(height_of(style.height));

        if let Content::Replaced(replaced) = source.content {
            let available = available.min(self.containing.width);
            let size =
                replaced_size(self.cx, replaced, style, [width, height], [width_bounds, height_bounds], available);
            (width, height) = (Some(size.0), Some(size.1));
        }
        let width = width_bounds.clamp(match width.or(height.and_then(|height| frame.width_by_ratio(style, height))) {
            Some(width) => width,
            None if available == Length::ZERO => content_width(self.cx, source, Intrinsic::Min)?,
            None => fit_content(self.cx, source, available)?,
        });
        let (mut height, mut baseline) = (height.or(Frame { width, ..frame }.height_by_ratio(style)), None);
        let needs_baseline =
            inputs.run_mode == RunMode::PerformLayout && self.alignment(source.style) == ItemAlignment::Baseline;
        if (height.is_none() && inputs.axis != RequestedAxis::Horizontal) || needs_baseline {
            let measured = self.measure(source, Frame { width, ..frame })?;
            (height, baseline) = (height.or(Some(measured.height)), measured.baseline);
        }
        let height = height_bounds.clamp(height.unwrap_or_default());
        let size = Size { width: width + edges.horizontal(), height: height + edges.vertical() }.map(to_taffy);
        Ok(LayoutOutput {
            baselines: taffy::Baselines::from_first(baseline.map(to_taffy)),
            ..LayoutOutput::from_outer_size(size)
        })
    }

    fn measure(&self, source: &'a LayoutBox<'a>, frame: Frame) -> Result<Measurement> {
        let memo = &self.cx.item_measurements.0;
        let needs_baseline = self.alignment(source.style) == ItemAlignment::Baseline;
        let key = (source.address(), frame.width, frame.edges().vertical());
        if let Some(known) = memo.borrow().get(&key) {
            return Ok(*known);
        }
        let measured = match source.content {
            // Solving tells the height of a container, and its items need not be laid out.
            Content::Items(items) if !needs_baseline && !items.iter().any(may_outgrow) => {
                let size = Tree::new(self.cx, source, &frame, items)?.run(inputs_in(&frame, RunMode::ComputeSize))?;
                Measurement { height: from_taffy(size.height), baseline: None }
            }
            _ => {
                let layout = lay_out_whole(self.cx, source, &frame)?;
                Measurement {
                    height: layout.fragment.height - frame.edges().vertical(),
                    baseline: layout.baselines.first,
                }
            }
        };
        memo.borrow_mut().insert(key, measured);
        Ok(measured)
    }

    /// Whether percentages inside an item resolve against its solved height (section 9.8).
    fn has_definite_height(&self, item: &Style<'_>) -> bool {
        let is_stretched = matches!(self.alignment(item), ItemAlignment::Normal | ItemAlignment::Stretch);
        item.height.resolve_definite(self.containing.height).is_some()
            || match self.parent.display.is_grid() || is_row(self.parent) {
                true => is_stretched,
                false => self.containing.height.is_some() || item.flex_basis.resolve_definite(None).is_some(),
            }
    }
}

impl taffy::TraversePartialTree for Tree<'_, '_> {
    type ChildIter<'i>
        = std::iter::Map<std::ops::Range<usize>, fn(usize) -> NodeId>
    where
        Self: 'i;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        (0..self.child_count(parent)).map(NodeId::from)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        if usize::from(parent) == self.items.len() { self.items.len() } else { 0 }
    }

    fn get_child_id(&self, _parent: NodeId, index: usize) -> NodeId {
        NodeId::from(index)
    }
}

impl taffy::LayoutPartialTree for Tree<'_, '_> {
    type CoreContainerStyle<'i>
        = &'i taffy::Style
    where
        Self: 'i;
    type CustomIdent = String;

    fn get_core_container_style(&self, node: NodeId) -> &taffy::Style {
        &self.styles[usize::from(node)]
    }

    fn set_unrounded_layout(&mut self, node: NodeId, layout: &taffy::Layout) {
        let is_definite = self.has_definite_height(self.items[usize::from(node)].source.style);
        let item = &mut self.items[usize::from(node)];
        (item.x, item.y) = (from_taffy(layout.location.x), from_taffy(layout.location.y));
        item.height = from_taffy(layout.size.height);
        let taffy::Rect { top, right, bottom, left } = layout.padding;
        item.frame.padding = Sides { top, right, bottom, left }.map(from_taffy);
        item.frame = item.frame.with_outer_width(from_taffy(layout.size.width));
        item.frame.set_height(item.source, (item.height - item.frame.edges().vertical()).max(Length::ZERO));
        item.frame.inner_height = item.frame.inner_height.filter(|_| is_definite);
    }

    fn compute_child_layout(&mut self, node: NodeId, inputs: LayoutInput) -> LayoutOutput {
        if self.problem.is_some() {
            return LayoutOutput::HIDDEN;
        }
        self.cx.budget.tick().and_then(|()| self.size_item(usize::from(node), inputs)).unwrap_or_else(|problem| {
            self.problem = Some(problem);
            LayoutOutput::HIDDEN
        })
    }
}

impl taffy::LayoutFlexboxContainer for Tree<'_, '_> {
    type FlexboxContainerStyle<'i>
        = &'i taffy::Style
    where
        Self: 'i;
    type FlexboxItemStyle<'i>
        = &'i taffy::Style
    where
        Self: 'i;

    fn get_flexbox_container_style(&self, node: NodeId) -> &taffy::Style {
        &self.styles[usize::from(node)]
    }

    fn get_flexbox_child_style(&self, node: NodeId) -> &taffy::Style {
        &self.styles[usize::from(node)]
    }
}

impl taffy::LayoutGridContainer for Tree<'_, '_> {
    type GridContainerStyle<'i>
        = &'i taffy::Style
    where
        Self: 'i;
    type GridItemStyle<'i>
        = &'i taffy::Style
    where
        Self: 'i;

    fn get_grid_container_style(&self, node: NodeId) -> &taffy::Style {
        &self.styles[usize::from(node)]
    }

    fn get_grid_child_style(&self, node: NodeId) -> &taffy::Style {
        &self.styles[usize::from(node)]
    }

    fn set_detailed_grid_info(&mut self, _node: NodeId, grid: taffy::DetailedGridInfo<String>) {
        if grid.rows.positions.len().max(grid.columns.positions.len()) > MAX_GRID_TRACKS {
            self.problem.get_or_insert(Problem::limit_exceeded("rows or columns of a grid", MAX_GRID_TRACKS));
        }
    }
}
