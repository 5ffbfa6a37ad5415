//! The text of an SVG, which `usvg` has shaped and placed.

use crms_base::{Color, Result};
use crms_graphics::picture::Svg;
use usvg::layout::{PositionedGlyph, Span};

use super::Painter;
use super::convert::{color, transform};
use crate::content::canvas::Canvas;
use crate::content::text::PlacedGlyph;

impl Painter<'_> {
    /// Text of one plain colour is text. Any other is drawn as shapes, under clear glyphs that can be copied.
    pub(super) fn text(&mut self, canvas: &mut Canvas<'_, '_>, text: &usvg::Text) -> Result<()> {
        let plain_color = |span: &Span| match (&span.fill, &span.stroke) {
            (Some(fill), None) if let usvg::Paint::Color(solid) = fill.paint() => {
                Some(color(*solid, fill.opacity().get()))
            }
            _ => None,
        };
        let spans = || text.layouted().iter().filter(|span| span.visible);
        let is_plain = spans().all(|span| plain_color(span).is_some());
        if !is_plain {
            self.group(canvas, text.flattened())?;
        }
        for span in spans() {
            let ink = plain_color(span).filter(|_| is_plain);
            for line in [&span.overline, &span.underline].into_iter().flatten().filter(|_| is_plain) {
                self.shape(canvas, line, 1.0)?;
            }
            let glyphs = with_their_text(&span.positioned_glyphs).map(|(glyph, text)| {
                let font = Svg::font(glyph.font);
                let em = f32::from(font.units_per_em());
                let transform = transform(glyph.outline_transform().pre_scale(em, em));
                PlacedGlyph { font, id: glyph.id.0 as u16, text, transform }
            });
            canvas.show_placed(glyphs, ink.unwrap_or(Color::TRANSPARENT))?;
            if let Some(line) = span.line_through.as_ref().filter(|_| is_plain) {
                self.shape(canvas, line, 1.0)?;
            }
        }
        Ok(())
    }
}

/// The text of a cluster comes with its last glyph, but every glyph must copy as something. So those before it take a
/// character each.
fn with_their_text(glyphs: &[PositionedGlyph]) -> impl Iterator<Item = (&PositionedGlyph, &str)> {
    glyphs.split_inclusive(|glyph| !glyph.text.is_empty()).flat_map(|cluster| {
        let mut rest = cluster.last().map_or("", |last| &last.text);
        cluster.iter().map(move |glyph| {
            let share;
            (share, rest) = rest.split_at(if glyph.text.is_empty() { rest.ceil_char_boundary(1) } else { rest.len() });
            (glyph, share)
        })
    })
}
