//! Draws the simplified tree of an SVG as vectors.

mod bounds;
mod convert;
mod text;

use crms_base::Result;
use crms_graphics::picture::Svg;
use crms_graphics::{FillRule, GradientStop, Path, Point, Rect, Segment, Transform};
use rustc_hash::FxHashMap;
use usvg::{ClipPath, Group, MaskType, Node, PaintOrder, SpreadMethod, Tree, tiny_skia_path};

pub use self::bounds::ink_bounds;
use self::convert::{blend_mode, color, fill_rule, line_style, path, rect, transform};
use super::canvas::{Canvas, Compositing, SoftMask};
use super::gradient::{Circle, Gradient, Spread};
use super::layer::alpha_byte;
use crate::syntax::Ref;

impl Canvas<'_, '_> {
    pub fn draw_svg(&mut self, svg: &Svg, tree: &Tree) -> Result<()> {
        Painter { svg, tiles: FxHashMap::default() }.group(self, tree.root())
    }
}

struct Painter<'a> {
    svg: &'a Svg,
    /// The patterns written so far, by their address and the bits of their matrix.
    tiles: FxHashMap<(*const usvg::Pattern, [u32; 6]), Ref>,
}

impl Painter<'_> {
    fn group(&mut self, canvas: &mut Canvas<'_, '_>, group: &Group) -> Result<()> {
        let depth = canvas.depth();
        if !group.transform().is_identity() {
            canvas.push_transform(transform(group.transform()));
        }
        let isolated = || Compositing { bounds: ink_bounds(group), ..Compositing::NORMAL };
        let (opacity, blend_mode) = (group.opacity().get(), blend_mode(group.blend_mode()));
        // A group is costly to store and to view, and a shape that is painted once can take the opacity itself.
        let lone_shape = match group.children() {
            [Node::Path(path)] if path.fill().is_none() || path.stroke().is_none() => Some(path),
            _ => None,
        };
        let is_grouped = blend_mode.is_some() || group.isolate() || (opacity < 1.0 && lone_shape.is_none());
        if is_grouped {
            canvas.push_group(Compositing { opacity, blend_mode, ..isolated() });
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            match lone_outline(clip.root(), transform(clip.transform())) {
                Some((path, rule)) => canvas.push_clip(&path, rule)?,
                None => {
                    let mask = self.clip_as_mask(canvas, clip)?;
                    canvas.push_group(Compositing { mask: Some(mask), ..isolated() });
                }
            }
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            let form = canvas.record_mask(rect(mask.rect()), |canvas| self.group(canvas, mask.root()))?;
            let mask = if mask.kind() == MaskType::Alpha { SoftMask::Alpha(form) } else { SoftMask::Luminosity(form) };
            canvas.push_group(Compositing { mask: Some(mask), ..isolated() });
        }
        match lone_shape {
            Some(path) if !is_grouped => self.shape(canvas, path, opacity)?,
            _ => group.children().iter().try_for_each(|node| self.node(canvas, node))?,
        }
        canvas.pop_to(depth)
    }

    fn node(&mut self, canvas: &mut Canvas<'_, '_>, node: &Node) -> Result<()> {
        canvas.charge(4)?;
        match node {
            Node::Group(group) => self.group(canvas, group),
            Node::Path(path) => self.shape(canvas, path, 1.0),
            Node::Text(text) => self.text(canvas, text),
            Node::Image(image) => match self.svg.picture(image).filter(|_| image.is_visible()) {
                Some(picture) => canvas.draw_picture(picture, rect(image.size().to_non_zero_rect(0.0, 0.0)), None),
                None => Ok(()),
            },
        }
    }

    /// A PDF clip is an intersection of paths. A union, or text, needs a mask.
    fn clip_as_mask(&mut self, canvas: &mut Canvas<'_, '_>, clip: &ClipPath) -> Result<SoftMask> {
        let placement = transform(clip.transform());
        let bounds = placement.bounds(ink_bounds(clip.root()).unwrap_or_default());
        let form = canvas.record_mask(bounds, |canvas| {
            canvas.push_transform(placement);
            self.group(canvas, clip.root())
        });
        form.map(SoftMask::Alpha)
    }

    fn shape(&mut self, canvas: &mut Canvas<'_, '_>, shape: &usvg::Path, opacity: f32) -> Result<()> {
        if !shape.is_visible() {
            return Ok(());
        }
        let outline = path(shape.data());
        let stroke_on_top = shape.paint_order() == PaintOrder::FillAndStroke;
        if let Some(stroke) = shape.stroke().filter(|_| !stroke_on_top) {
            self.stroke(canvas, shape, &outline, stroke, opacity)?;
        }
        if let Some(fill) = shape.fill() {
            self.fill(canvas, &outline, fill_rule(fill.rule()), fill.paint(), fill.opacity().get() * opacity)?;
        }
        if let Some(stroke) = shape.stroke().filter(|_| stroke_on_top) {
            self.stroke(canvas, shape, &outline, stroke, opacity)?;
        }
        Ok(())
    }

    fn stroke(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        shape: &usvg::Path,
        outline: &[Segment],
        stroke: &usvg::Stroke,
        opacity: f32,
    ) -> Result<()> {
        let opacity = opacity * stroke.opacity().get();
        if let usvg::Paint::Color(solid) = stroke.paint() {
            return canvas.stroke(outline, &line_style(stroke), color(*solid, opacity));
        }
        match stroked_area(shape.data(), stroke, canvas.scale()) {
            Some(area) => self.fill(canvas, &path(&area), FillRule::NonZero, stroke.paint(), opacity),
            None => Ok(()),
        }
    }

    fn fill(
        &mut self,
        canvas: &mut Canvas<'_, '_>,
        outline: &[Segment],
        rule: FillRule,
        paint: &usvg::Paint,
        opacity: f32,
    ) -> Result<()> {
        let circle = |x, y, radius| Circle { centre: Point { x, y }, radius };
        let (base, start, end): (&usvg::BaseGradient, _, _) = match paint {
            usvg::Paint::Color(solid) => return canvas.fill(outline, rule, color(*solid, opacity)),
            usvg::Paint::Pattern(pattern) => {
                let pattern = self.tiling_pattern(canvas, pattern)?;
                return canvas.fill_pattern(outline, rule, pattern, alpha_byte(opacity));
            }
            usvg::Paint::LinearGradient(g) => (g, circle(g.x1(), g.y1(), 0.0), circle(g.x2(), g.y2(), 0.0)),
            usvg::Paint::RadialGradient(g) => {
                (g, circle(g.fx(), g.fy(), g.fr().get()), circle(g.cx(), g.cy(), g.r().get()))
            }
        };
        let stop = |stop: &usvg::Stop| GradientStop {
            offset: stop.offset().get(),
            color: color(stop.color(), stop.opacity().get() * opacity),
        };
        let gradient = Gradient {
            start,
            end,
            is_radial: matches!(paint, usvg::Paint::RadialGradient(_)),
            transform: transform(base.transform()),
            stops: base.stops().iter().map(stop).collect(),
            spread: match base.spread_method() {
                SpreadMethod::Pad => Spread::Pad,
                SpreadMethod::Repeat => Spread::Repeat,
                SpreadMethod::Reflect => Spread::Reflect,
            },
        };
        canvas.fill_gradient(outline, rule, &gradient)
    }

    /// A pattern (8.7.3) is placed in the space in which its stream began, whatever the transform is by now.
    fn tiling_pattern(&mut self, canvas: &mut Canvas<'_, '_>, pattern: &usvg::Pattern) -> Result<Ref> {
        let Rect { x, y, width, height } = rect(pattern.rect());
        let placement = Transform([1.0, 0.0, 0.0, 1.0, x, y]).then(transform(pattern.transform()));
        let to_base = canvas.layer.base.inverse().unwrap_or(Transform::IDENTITY);
        let matrix = placement.then(canvas.layer.state.transform).then(to_base);
        let key = (std::ptr::from_ref(pattern), matrix.0.map(f32::to_bits));
        if let Some(&id) = self.tiles.get(&key) {
            return Ok(id);
        }
        let tile = Rect { x: 0.0, y: 0.0, width, height };
        let scale = canvas.scale() * placement.stretch();
        let mut recording = canvas.record(tile, scale, |canvas| self.group(canvas, pattern.root()))?;
        let mut entries = syntax!("/PatternType 1/PaintType 1/TilingType 1/BBox", tile, "/Matrix[", matrix, "]");
        put!(&mut entries, "/XStep", width, "/YStep", height, recording.resources.entry());
        let id = canvas.context.file.add_stream(&entries, &recording.operators)?;
        self.tiles.insert(key, id);
        Ok(id)
    }
}

/// The outline of what a stroke covers, exact to a fraction of a unit after scaling.
fn stroked_area(line: &tiny_skia_path::Path, stroke: &usvg::Stroke, scale: f32) -> Option<tiny_skia_path::Path> {
    /// Larger than any page. It bounds the work for a shape of which nearly nothing can be seen.
    const MAX_EXTENT: f32 = 20_000.0;
    let (style, scale) =
        (stroke.to_tiny_skia(), scale.min(MAX_EXTENT / line.bounds().width().max(line.bounds().height())));
    let outline = || {
        let dashed = style.dash.as_ref().and_then(|dash| line.dash(dash, scale));
        dashed.as_ref().unwrap_or(line).stroke(&style, scale)
    };
    // The stroker panics where its sums overflow, which no shape on a page makes them do.
    std::panic::catch_unwind(outline).ok().flatten()
}

/// The outline of a clip that is just one shape.
fn lone_outline(group: &Group, outer: Transform) -> Option<(Path, FillRule)> {
    let placement = transform(group.transform()).then(outer);
    match group.children() {
        _ if group.clip_path().is_some() => None,
        [Node::Group(inner)] => lone_outline(inner, placement),
        [Node::Path(shape)] if shape.is_visible() => {
            let outline = path(shape.data()).into_iter().map(|segment| segment.mapped(placement)).collect();
            Some((outline, fill_rule(shape.fill()?.rule())))
        }
        _ => None,
    }
}
