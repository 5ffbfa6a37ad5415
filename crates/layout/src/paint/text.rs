//! Glyphs, the lines that decorate them and their shadows (CSS Text Decoration 3).

use bumpalo::Bump;
use crms_base::Color;
use crms_graphics::{Command, FillRule, GlyphRun, LineCap, Paint, Path, Rect, Segment, Stroke};
use crms_style::{Length, Shadow, TextDecorationStyle};
use crms_text::{Outline, OutlinePoint};

use super::Commands;
use super::background::fill;
use crate::fragment::{Letters, Point, TextFragment};
use crate::tree::Style;

/// A blurred shadow is drawn as this many fainter ones, each a little wider.
const BLUR_STEPS: u8 = 4;

/// No one text has more waves under it, however thin they are.
const MAX_WAVES: usize = 1000;

/// The lines that the boxes around a text put on it.
#[derive(Clone, Copy, Default)]
pub struct Decorations {
    underline: Option<Decoration>,
    overline: Option<Decoration>,
    line_through: Option<Decoration>,
}

/// Its measures are those of the box that asks for it, so that it runs straight through a change of font.
#[derive(Clone, Copy)]
struct Decoration {
    color: Color,
    style: TextDecorationStyle,
    thickness: f32,
    /// From the baseline down to its top.
    top: f32,
}

impl Decorations {
    pub fn add(&mut self, style: &Style<'_>) {
        let lines = style.text_decoration_line;
        if !lines.any() {
            return;
        }
        let (metrics, em) = (style.font.metrics(), style.font_size);
        let usual = Some(metrics.underline_thickness).filter(|ems| *ems > 0.0).unwrap_or(0.05) * em;
        let thickness = style.text_decoration_thickness.map_or(usual, Length::px);
        let at =
            |top| Decoration { color: style.text_decoration_color, style: style.text_decoration_style, thickness, top };
        // Liberation puts its underline so close that it touches the letters.
        let under = style.typography.text_underline_offset.map_or(-metrics.underline_top.min(-0.1) * em, Length::px);
        let through = Some(metrics.strikeout_top).filter(|ems| *ems > 0.0).unwrap_or(0.3) * -em;
        self.underline = lines.underline.then(|| at(under)).or(self.underline);
        self.overline = lines.overline.then(|| at(usual - metrics.ascent * em - thickness)).or(self.overline);
        self.line_through = lines.line_through.then(|| at(through + (usual - thickness) / 2.0)).or(self.line_through);
    }
}

/// `scratch` takes the glyphs of a phrase for as long as the page lives.
pub fn paint<'a, 'b: 'a>(
    text: &TextFragment<'b>,
    at: Point,
    decorations: Decorations,
    is_repeat: bool,
    scratch: &'a Bump,
    commands: &mut Commands<'a>,
) {
    let style = text.style;
    let (size, glyphs, shown, mark) = match &text.letters {
        Letters::Run(run, glyphs) => (run.size, &run.glyphs[glyphs.clone()], run.text_before(glyphs.end), run.mark),
        Letters::Phrase(phrase) => {
            (style.font_size, &*scratch.alloc_slice_fill_iter(phrase.glyphs()), phrase.text, phrase.mark)
        }
    };
    if size <= 0.0 {
        return;
    }
    let origin = point(at.x.px(), at.y.px());
    let glyphs = GlyphRun {
        font: text.letters.font(),
        size,
        color: style.color,
        origin,
        glyphs,
        text: shown,
        right_to_left: text.right_to_left,
        letter_spacing: style.letter_spacing,
        word_spacing: style.word_spacing + text.stretch,
        mark: mark.filter(|_| !is_repeat),
    };
    for shadow in style.typography.text_shadow.iter().rev() {
        paint_shadow(&glyphs, shadow, commands);
    }
    let line = |decoration: Option<Decoration>, commands: &mut Commands<'a>| {
        if let Some(decoration) = decoration {
            decoration.paint(origin, text.width, commands);
        }
    };
    line(decorations.underline, commands);
    line(decorations.overline, commands);
    commands.push(Command::Text(glyphs));
    line(decorations.line_through, commands);
}

impl Decoration {
    fn paint(self, origin: crms_graphics::Point, width: f32, commands: &mut Commands<'_>) {
        let Self { color, thickness, .. } = self;
        let (x, y) = (origin.x, origin.y + self.top);
        let middle = y + thickness / 2.0;
        let straight = || vec![Segment::MoveTo(point(x, middle)), Segment::LineTo(point(x + width, middle))];
        let (path, cap, dash) = match self.style {
            _ if thickness <= 0.0 || width <= 0.0 => return,
            TextDecorationStyle::Solid => return fill(Rect { x, y, width, height: thickness }, color, commands),
            TextDecorationStyle::Double => {
                let first = if self.top < 0.0 { y - thickness } else { y };
                fill(Rect { x, y: first, width, height: thickness }, color, commands);
                return fill(Rect { x, y: first + 2.0 * thickness, width, height: thickness }, color, commands);
            }
            TextDecorationStyle::Dotted => (straight(), LineCap::Round, Some([0.0, 2.0 * thickness])),
            TextDecorationStyle::Dashed => (straight(), LineCap::Butt, Some([3.0 * thickness, 2.0 * thickness])),
            TextDecorationStyle::Wavy => (waves(point(x, middle + thickness), width, thickness), LineCap::Round, None),
        };
        commands.push(Command::StrokePath { path, stroke: Stroke { color, width: thickness, cap, dash } });
    }
}

/// Whole waves, so that those of the next text continue them.
fn waves(start: crms_graphics::Point, width: f32, thickness: f32) -> Path {
    let count = ((width / (6.0 * thickness)).round() as usize).clamp(1, MAX_WAVES);
    let (length, pull) = (width / count as f32, 3.5 * thickness);
    let wave = |index: usize| {
        let (x, y) = (start.x + index as f32 * length, start.y);
        Segment::CubicTo(point(x + length * 0.45, y + pull), point(x + length * 0.55, y - pull), point(x + length, y))
    };
    std::iter::once(Segment::MoveTo(start)).chain((0..count).map(wave)).collect()
}

/// A shadow is drawn as shapes, so that its text is neither copied nor read out twice.
#[cold]
fn paint_shadow(run: &GlyphRun<'_>, shadow: &Shadow, commands: &mut Commands<'_>) {
    let (color, scale) = (shadow.color.unwrap_or(run.color), run.size / f32::from(run.font.units_per_em()));
    let origin = point(run.origin.x + shadow.offset.x.px(), run.origin.y + shadow.offset.y.px());
    let placed = placed_outlines(run, scale);
    // Blurring spreads the ink of a stroke, about a tenth of an em wide, over a band that is wider by the radius.
    let (blur, stroke) = (shadow.blur.px(), run.size / 10.0);
    let steps = if blur > 0.0 { BLUR_STEPS } else { 1 };
    let alpha = (f32::from(color.alpha) * stroke / (stroke + blur * 0.75) / f32::from(steps)).ceil() as u8;
    for step in 1..=steps {
        let mut path = Path::new();
        for (x, y, outline) in &placed {
            let mut outline = outline.clone();
            outline.grow(f64::from(blur * 0.6 * f32::from(step) / f32::from(steps) / scale));
            trace(&outline, point(origin.x + x, origin.y + y), scale, &mut path);
        }
        if !path.is_empty() {
            commands.push(Command::FillPath {
                path,
                rule: FillRule::NonZero,
                paint: Paint::Solid(Color { alpha, ..color }),
            });
        }
    }
}

/// The outline of each glyph, and its offset from the origin of the run in pixels.
fn placed_outlines(run: &GlyphRun<'_>, scale: f32) -> Vec<(f32, f32, Outline)> {
    let mut visual = run.glyphs.to_vec();
    if run.right_to_left {
        visual.reverse();
    }
    let (mut placed, mut x) = (Vec::new(), 0.0);
    for cluster in visual.chunk_by(|a, b| a.cluster == b.cluster) {
        for glyph in cluster {
            let (right, up) = (f32::from(glyph.x_offset) * scale, f32::from(glyph.y_offset) * scale);
            placed.extend(run.font.outline(glyph.id).map(|outline| (x + right, -up, outline)));
            x += f32::from(glyph.advance) * scale;
        }
        let is_separator = run.text[cluster[0].cluster as usize..].starts_with([' ', '\u{a0}']);
        x += run.letter_spacing + if is_separator { run.word_spacing } else { 0.0 };
    }
    placed
}

fn trace(outline: &Outline, origin: crms_graphics::Point, scale: f32, path: &mut Path) {
    let place = |x: f64, y: f64| point(origin.x + x as f32 * scale, origin.y - y as f32 * scale);
    for contour in &outline.contours {
        path.push(Segment::MoveTo(place(contour[0].x, contour[0].y)));
        for (index, this) in contour.iter().enumerate().skip(1) {
            let (from, to) = (&contour[index - 1], &contour[(index + 1) % contour.len()]);
            // The control points of the same curve as a cubic one.
            let near = |end: &OutlinePoint| place((end.x + 2.0 * this.x) / 3.0, (end.y + 2.0 * this.y) / 3.0);
            if !this.is_on_curve {
                path.push(Segment::CubicTo(near(from), near(to), place(to.x, to.y)));
            } else if from.is_on_curve {
                path.push(Segment::LineTo(place(this.x, this.y)));
            }
        }
        path.push(Segment::Close);
    }
}

fn point(x: f32, y: f32) -> crms_graphics::Point {
    crms_graphics::Point { x, y }
}
