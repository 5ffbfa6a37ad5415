//! Background colours and images (CSS Backgrounds 3, section 2).

use crms_base::{Color, Result};
use crms_graphics::{Command, FillRule, Paint, Rect};
use crms_style::{BackgroundLayer, BackgroundSize, BoxArea, Display, Image, Length, LengthPercentage, Repeat, Sides};

use super::shape::RoundedRect;
use super::{Commands, gradient, with_clip};
use crate::context::Context;
use crate::fragment::{Area, BoxFragment, Fragment};
use crate::sizing::Natural;
use crate::tree::Style;

/// The most tiles of one background; smaller ones than that makes would be dust on paper.
const MAX_TILES: usize = 250_000;

/// Paints the background of `style` behind a fragment.
pub fn paint<'c, 'a: 'c>(
    cx: &Context<'a>,
    style: &'a Style<'a>,
    fragment: &BoxFragment<'a>,
    area: Area,
    commands: &mut Commands<'c>,
) -> Result<()> {
    let outline = RoundedRect::border_edge(fragment, area);
    let edges = |which| match which {
        BoxArea::BorderBox => Sides::default(),
        BoxArea::PaddingBox => fragment.border,
        BoxArea::ContentBox => fragment.border + fragment.padding,
    };
    let color = style.background_color;
    if color.is_visible() {
        let shape = outline.inset(edges(style.background_color_clip()));
        match style.display {
            Display::TableRow | Display::TableRowGroup | Display::TableHeaderGroup | Display::TableFooterGroup => {
                fill_cells(fragment, area, color, commands);
            }
            _ if shape.is_sharp() => fill(shape.rect, color, commands),
            _ => commands.push(Command::FillPath {
                path: shape.path(),
                rule: FillRule::NonZero,
                paint: Paint::Solid(color),
            }),
        }
    }
    for layer in style.background_layers().rev() {
        let (positioning, painting) = (area.inset(edges(layer.origin)), area.inset(edges(layer.clip)));
        let tiles = tiles(cx, layer, positioning, painting)?;
        if !tiles.is_empty() {
            with_clip(commands, outline.inset(edges(layer.clip)).path(), |commands| commands.extend(tiles));
        }
    }
    Ok(())
}

/// Fills a rectangle. One that continues the last in the same colour joins it, or viewers would show a seam.
pub fn fill(rect: Rect, color: Color, commands: &mut Commands<'_>) {
    if rect.width <= 0.0 || rect.height <= 0.0 || !color.is_visible() {
        return;
    }
    if let Some(Command::FillRect { rect: last, color: last_color }) = commands.last_mut()
        && (*last_color, last.y, last.height) == (color, rect.y, rect.height)
        && (last.x + last.width - rect.x).abs() < 0.005
    {
        last.width = rect.x + rect.width - last.x;
    } else {
        commands.push(Command::FillRect { rect, color });
    }
}

/// The background of a row or row group lies behind its cells, not between them (CSS 2.1, section 17.5.1).
fn fill_cells(fragment: &BoxFragment<'_>, area: Area, color: Color, commands: &mut Commands<'_>) {
    for child in &fragment.children {
        let Fragment::Box(inner) = &child.fragment else { continue };
        let inner_area = inner.border_box(child.x, child.y, area.origin());
        match inner.source.style.display {
            Display::TableRow => fill_cells(inner, inner_area, color, commands),
            _ => fill(inner_area.to_rect(), color, commands),
        }
    }
}

fn tiles<'a>(cx: &Context<'a>, layer: BackgroundLayer<'a>, positioning: Area, painting: Area) -> Result<Commands<'a>> {
    let picture = match layer.image {
        Image::Url(address) => Some(cx.picture(address)?),
        Image::Gradient(_) => None,
    };
    let (natural, size) = (picture.map(Natural::of).unwrap_or_default(), (positioning.width, positioning.height));
    let (width, height) = match layer.size {
        BackgroundSize::Cover => natural.fitted(size, true),
        BackgroundSize::Contain => natural.fitted(size, false),
        BackgroundSize::Explicit(specified) => {
            natural.size([specified.x.map(|x| x.resolve(size.0)), specified.y.map(|y| y.resolve(size.1))], size)
        }
    };
    let columns =
        Tiling::new(layer.repeat.x, layer.position.x, width, (positioning.x, size.0), (painting.x, painting.right()));
    let rows =
        Tiling::new(layer.repeat.y, layer.position.y, height, (positioning.y, size.1), (painting.y, painting.bottom()));
    let count = columns.count.saturating_mul(rows.count);
    if count > MAX_TILES {
        return Err(crms_base::Problem::limit_exceeded("tiles in one background", MAX_TILES));
    }
    cx.budget.charge(count)?;
    let areas = rows
        .starts()
        .flat_map(|y| columns.starts().map(move |x| Area { x, y, width: columns.size, height: rows.size }));
    let tile = |area: Area| match layer.image {
        Image::Url(_) => {
            picture.map(|picture| Command::Picture { picture: picture.clone(), rect: area.to_rect(), mark: None })
        }
        Image::Gradient(gradient) => Some(Command::FillPath {
            path: RoundedRect::sharp(area.to_rect()).path(),
            rule: FillRule::NonZero,
            paint: gradient::paint(gradient, area),
        }),
    };
    Ok(areas.filter_map(tile).collect())
}

/// Where the tiles lie along one axis.
#[derive(Clone, Copy, Default)]
struct Tiling {
    first: Length,
    size: Length,
    step: Length,
    count: usize,
}

impl Tiling {
    fn new(
        repeat: Repeat,
        position: LengthPercentage,
        size: Length,
        (start, length): (Length, Length),
        (from, to): (Length, Length),
    ) -> Self {
        if size <= Length::ZERO {
            return Self::default();
        }
        let whole_tiles = length.raw() / size.raw();
        let size = match repeat {
            Repeat::Round => (length / (length.px() / size.px()).round().max(1.0) as i32).max(Length::from_raw(1)),
            _ => size,
        };
        let (anchor, step) = match repeat {
            Repeat::Space if whole_tiles >= 2 => (start, (length - size) / (whole_tiles - 1)),
            Repeat::Space | Repeat::NoRepeat => {
                return Self { first: start + position.resolve(length - size), size, step: size, count: 1 };
            }
            Repeat::Repeat | Repeat::Round => (start + position.resolve(length - size), size),
        };
        let first = from - Length::from_raw((from - anchor).raw().rem_euclid(step.raw()));
        Self { first, size, step, count: ((to - first).raw().max(0) as usize).div_ceil(step.raw() as usize) }
    }

    fn starts(self) -> impl Iterator<Item = Length> {
        (0..self.count).map(move |index| self.first + self.step * index as i32)
    }
}
