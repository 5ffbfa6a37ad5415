//! The values of `usvg` as ours.

use crms_base::Color;
use crms_graphics::{FillRule, Path, Point, Rect, Segment, Transform};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{BlendMode, LineCap, LineJoin};

use crate::content::layer::alpha_byte;
use crate::content::shape::LineStyle;

pub fn path(data: &tiny_skia_path::Path) -> Path {
    let point = |point: tiny_skia_path::Point| Point { x: point.x, y: point.y };
    let two_thirds = |from: Point, to: Point| Point { x: (from.x + 2.0 * to.x) / 3.0, y: (from.y + 2.0 * to.y) / 3.0 };
    let mut pen = Point::default();
    let convert = |segment| {
        let segment = match segment {
            PathSegment::MoveTo(to) => Segment::MoveTo(point(to)),
            PathSegment::LineTo(to) => Segment::LineTo(point(to)),
            PathSegment::QuadTo(control, to) => {
                Segment::CubicTo(two_thirds(pen, point(control)), two_thirds(point(to), point(control)), point(to))
            }
            PathSegment::CubicTo(first, second, to) => Segment::CubicTo(point(first), point(second), point(to)),
            PathSegment::Close => Segment::Close,
        };
        pen = segment.points().last().unwrap_or(pen);
        segment
    };
    data.segments().map(convert).collect()
}

pub fn line_style(stroke: &usvg::Stroke) -> LineStyle<'_> {
    LineStyle {
        width: stroke.width().get(),
        cap: match stroke.linecap() {
            LineCap::Butt => LineStyle::BUTT,
            LineCap::Round => LineStyle::ROUND,
            LineCap::Square => LineStyle::SQUARE,
        },
        join: match stroke.linejoin() {
            LineJoin::Miter | LineJoin::MiterClip => LineStyle::MITER,
            LineJoin::Round => LineStyle::ROUND,
            LineJoin::Bevel => LineStyle::BEVEL,
        },
        miter_limit: stroke.miterlimit().get(),
        dashes: stroke.dasharray().unwrap_or_default(),
        dash_phase: stroke.dashoffset(),
    }
}

pub fn blend_mode(mode: BlendMode) -> Option<&'static str> {
    Some(match mode {
        BlendMode::Normal => return None,
        BlendMode::Multiply => "/Multiply",
        // PDF cannot add colours, and this comes closest.
        BlendMode::Screen | BlendMode::PlusLighter => "/Screen",
        BlendMode::Overlay => "/Overlay",
        BlendMode::Darken => "/Darken",
        BlendMode::Lighten => "/Lighten",
        BlendMode::ColorDodge => "/ColorDodge",
        BlendMode::ColorBurn => "/ColorBurn",
        BlendMode::HardLight => "/HardLight",
        BlendMode::SoftLight => "/SoftLight",
        BlendMode::Difference => "/Difference",
        BlendMode::Exclusion => "/Exclusion",
        BlendMode::Hue => "/Hue",
        BlendMode::Saturation => "/Saturation",
        BlendMode::Color => "/Color",
        BlendMode::Luminosity => "/Luminosity",
    })
}

pub fn fill_rule(rule: usvg::FillRule) -> FillRule {
    if rule == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero }
}

pub fn color(usvg::Color { red, green, blue }: usvg::Color, opacity: f32) -> Color {
    Color { red, green, blue, alpha: alpha_byte(opacity) }
}

pub fn transform(usvg::Transform { sx, ky, kx, sy, tx, ty }: usvg::Transform) -> Transform {
    Transform([sx, ky, kx, sy, tx, ty])
}

pub fn rect(rect: usvg::NonZeroRect) -> Rect {
    Rect { x: rect.x(), y: rect.y(), width: rect.width(), height: rect.height() }
}
