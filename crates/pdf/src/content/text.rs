//! Glyphs (9.4), shown so that they copy as the text that they stand for.

use crms_base::{Color, Result};
use crms_graphics::{GlyphRun, Point, Transform};
use crms_text::{Font, Glyph};

use super::canvas::Canvas;
use super::layer::Layer;
use super::resources::Category;
use crate::file::File;
use crate::font::{Code, Encoder};
use crate::syntax::{Fixed, MAX_STRING, Ref, Text, put_escaped};

/// The most bytes of text that a glyph's entry in the map is trusted with.
const MAX_LIGATURE: usize = 64;

/// A glyph with a place of its own.
pub struct PlacedGlyph<'a> {
    pub font: &'a Font,
    pub id: u16,
    pub text: &'a str,
    /// From its em square, in which y grows upwards, to user space.
    pub transform: Transform,
}

impl Canvas<'_, '_> {
    pub fn show_run(&mut self, run: &GlyphRun<'_>) -> Result<()> {
        if run.glyphs.is_empty() || !(run.size > 0.0 && run.size.is_finite()) {
            return Ok(());
        }
        self.charge(run.glyphs.len() / 4)?;
        let (layer, context) = (&mut self.layer, &mut *self.context);
        layer.begin_text(run.mark, &mut context.tags);
        layer.set_fill(run.color, &mut context.file)?;
        layer.set_spacing(run.letter_spacing, run.word_spacing);
        start_line(layer, run.origin);

        let encoder = context.fonts.encoder(run.font, &mut context.file);
        let mut line = Line { run, encoder, file: &mut context.file, pen: Pen::new(layer, run.font, run.size) };
        if run.right_to_left {
            line.show_reversed()
        } else {
            line.show_forwards()
        }
        Ok(())
    }

    /// Glyphs of one font that follow each other on a straight line share one text matrix.
    pub fn show_placed<'g>(&mut self, glyphs: impl Iterator<Item = PlacedGlyph<'g>>, color: Color) -> Result<()> {
        let mut glyphs = glyphs.peekable();
        while let Some(&PlacedGlyph { font, transform, .. }) = glyphs.peek() {
            self.charge(8)?;
            let (layer, context) = (&mut self.layer, &mut *self.context);
            layer.begin_text(None, &mut context.tags);
            layer.set_fill(color, &mut context.file)?;
            put!(&mut layer.operators, transform, " Tm");
            let encoder = context.fonts.encoder(font, &mut context.file);
            let (mut pen, mut passed) = (Pen::new(layer, font, 1.0), 0.0);
            let mut next = glyphs.next().map(|first| (first, 0.0));
            while let Some((glyph, ems)) = next {
                context.file.budget.charge(8)?;
                let (code, start) =
                    (encoder.encode(glyph.id, glyph.text, &mut context.file), ems * f32::from(font.units_per_em()));
                pen.owed += start - passed;
                pen.show(code);
                passed = start + code.advance;
                let on_line = glyphs.peek().filter(|glyph| glyph.font == font);
                let distance = on_line.and_then(|glyph| distance_on_line(transform, glyph.transform));
                next = distance.and_then(|ems| Some((glyphs.next()?, ems)));
            }
            pen.lift();
        }
        Ok(())
    }
}

/// How many ems right of one glyph another stands, if it has the same baseline, size and slant.
fn distance_on_line(Transform(first): Transform, Transform(other): Transform) -> Option<f32> {
    /// As exact as `TJ` is.
    const TOLERANCE: f32 = 0.000_5;
    let [a, b, c, d, x, y] = first;
    let offset = Transform([a, b, c, d, 0.0, 0.0]).inverse()?.apply(Point { x: other[4] - x, y: other[5] - y });
    (first[..4] == other[..4] && offset.y.abs() < TOLERANCE).then_some(offset.x)
}

/// A character for private use, such as an icon font's, means nothing without `ActualText` (PDF/A, 6.2.11.7.3).
fn can_be_mapped(text: &str) -> bool {
    text.len() <= MAX_LIGATURE
        && !text.contains(|character| matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..))
}

/// User space has y growing downwards, so the text matrix flips it back.
#[inline]
fn start_line(layer: &mut Layer, origin: Point) {
    let [x, y] = layer.coordinates(origin);
    match layer.text.as_mut().and_then(|text| text.line_start.replace([x, y])) {
        Some([last_x, last_y]) => put!(&mut layer.operators, x.minus(last_x), last_y.minus(y), " Td"),
        None => put!(&mut layer.operators, "1 0 0 -1", x, y, " Tm"),
    }
}

/// Shows a run cluster by cluster, from left to right.
struct Line<'a, 'b> {
    run: &'a GlyphRun<'a>,
    encoder: &'a mut Encoder,
    file: &'a mut File<'b>,
    pen: Pen<'a>,
}

impl Line<'_, '_> {
    fn show_forwards(&mut self) {
        let GlyphRun { glyphs: mut rest, text, .. } = *self.run;
        while let [first, others @ ..] = rest {
            let count = 1 + others.iter().take_while(|glyph| glyph.cluster == first.cluster).count();
            let (cluster, others) = rest.split_at(count);
            let end = others.first().map_or(text.len(), |next| next.cluster as usize);
            self.show_cluster(cluster, text.get(first.cluster as usize..end).unwrap_or_default());
            rest = self.copy_plain(others);
        }
        self.pen.lift();
    }

    /// Most glyphs need no adjustment and have their character for a code, so their text is copied as it is. Returns
    /// the glyphs after those at the start that do.
    #[inline(always)]
    fn copy_plain<'g>(&mut self, glyphs: &'g [Glyph]) -> &'g [Glyph] {
        let Some(start) = glyphs.first().map(|first| first.cluster as usize) else { return glyphs };
        let text = self.run.text.as_bytes().get(start..).unwrap_or_default();
        let room = self.pen.room_in(self.encoder.first_subset()).min(text.len());
        let is_plain = |&((glyph, &character), offset): &((&Glyph, &u8), usize)| {
            glyph.cluster as usize == offset
                && !matches!(character, b'(' | b')' | b'\\')
                && self.encoder.shows_itself(character, glyph)
        };
        let count = glyphs.iter().zip(&text[..room]).zip(start..).take_while(is_plain).count();
        // The last may share its cluster with further glyphs or characters.
        let end = glyphs.get(count).map_or(self.run.text.len(), |next| next.cluster as usize);
        let count = if end == start + count { count } else { count.saturating_sub(1) };
        self.pen.layer.operators.extend_from_slice(&text[..count]);
        &glyphs[count..]
    }

    fn show_reversed(&mut self) {
        let GlyphRun { glyphs, text, .. } = *self.run;
        put!(&mut self.pen.layer.operators, "/ReversedChars BMC");
        let mut end = text.len();
        for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster).rev() {
            let start = cluster[0].cluster as usize;
            self.show_cluster(cluster, text.get(start..end).unwrap_or_default());
            end = start;
        }
        self.pen.lift();
        put!(&mut self.pen.layer.operators, "EMC\n");
    }

    #[inline(always)]
    fn show_cluster(&mut self, glyphs: &[Glyph], text: &str) {
        match glyphs {
            [glyph] if glyph.y_offset == 0 && (text.len() < 3 || can_be_mapped(text)) => {
                let code = self.encoder.encode(glyph.id, text, self.file);
                self.place(code, glyph.x_offset.into());
                self.pen.owed += f32::from(glyph.advance);
            }
            _ => self.show_with_actual_text(glyphs, text),
        }
        if self.run.word_spacing != 0.0 && text.starts_with([' ', '\u{a0}']) {
            self.pen.skip(self.run.word_spacing);
        }
    }

    /// Shows a code some font units right of the start of its cluster, and returns there but for the letter spacing.
    #[inline(always)]
    fn place(&mut self, code: Code, offset: f32) {
        self.pen.owed += offset;
        self.pen.show(code);
        self.pen.owed -= offset + code.advance;
        // `Tw` moves the viewer's pen after this code.
        if self.run.word_spacing != 0.0 && code.byte == b' ' {
            self.pen.skip(-self.run.word_spacing);
        }
    }

    /// No map from codes to text can say what several glyphs mean together (14.9.4). For programs that know only
    /// that map, the glyphs take a character each, and the last takes what is left.
    ///
    /// Viewers take the text to reach from the start of the first glyph to the end of the last, and read any gap as
    /// a space. So the base letter comes first in either direction, and the last mark is padded to the cluster's end.
    #[cold]
    fn show_with_actual_text(&mut self, glyphs: &[Glyph], text: &str) {
        self.pen.lift();
        put!(&mut self.pen.layer.operators, "/Span<</ActualText", Text(text), ">>BDC");
        let width: f32 = glyphs.iter().map(|glyph| f32::from(glyph.advance)).sum();
        let (mut rest, mut passed) = (text, 0.0);
        for (index, glyph) in glyphs.iter().enumerate() {
            let start = if self.run.right_to_left { width - passed - f32::from(glyph.advance) } else { passed };
            let offset = start + f32::from(glyph.x_offset);
            let code = if index + 1 < glyphs.len() {
                let share;
                (share, rest) = rest.split_at(rest.ceil_char_boundary(1));
                self.encoder.encode(glyph.id, share, self.file)
            } else {
                self.encoder.encode_padded(glyph.id, rest, width - offset, self.file)
            };
            if index > 0 {
                // `Tc` follows every glyph, but letter spacing only the cluster.
                self.pen.skip(-self.run.letter_spacing);
            }
            self.pen.set_rise(glyph.y_offset);
            self.place(code, offset);
            passed += f32::from(glyph.advance);
        }
        self.pen.owed += width;
        self.pen.set_rise(0);
        self.pen.lift();
        put!(&mut self.pen.layer.operators, "EMC\n");
    }
}

/// Writes `TJ` arrays.
struct Pen<'a> {
    layer: &'a mut Layer,
    size: f32,
    /// Font units in a thousandth of an em, the step of a `TJ` adjustment.
    step: f32,
    /// How far right of the viewer's pen the next glyph belongs, in font units.
    owed: f32,
    rise: i16,
    /// The length of the stream at which the open string is full; 0 if no array is open.
    limit: usize,
}

impl<'a> Pen<'a> {
    fn new(layer: &'a mut Layer, font: &Font, size: f32) -> Self {
        Self { layer, size, step: f32::from(font.units_per_em()) / 1000.0, owed: 0.0, rise: 0, limit: 0 }
    }

    #[inline(always)]
    fn show(&mut self, code: Code) {
        if self.layer.operators.len() >= self.limit || self.layer.state.font != Some((code.subset, self.size)) {
            self.lower(code);
        }
        if self.owed.abs() > self.step / 2.0 {
            let steps = (self.owed / self.step).round_ties_even();
            put!(&mut self.layer.operators, ")", Fixed::new(-steps, 0), "(");
            self.owed -= steps * self.step;
        }
        put_escaped(code.byte, &mut self.layer.operators);
    }

    /// How many codes of a subset the open string takes, if the next glyph belongs where the viewer's pen is.
    #[inline(always)]
    fn room_in(&self, subset: Ref) -> usize {
        let is_ready = self.layer.state.font == Some((subset, self.size)) && self.owed.abs() <= self.step / 2.0;
        if is_ready { self.limit.saturating_sub(self.layer.operators.len()) } else { 0 }
    }

    /// Opens an array in the code's font.
    fn lower(&mut self, code: Code) {
        self.lift();
        let layer = &mut *self.layer;
        if layer.state.font.replace((code.subset, self.size)) != Some((code.subset, self.size)) {
            put!(&mut layer.operators, layer.resources.name(Category::Font, code.subset), self.size, " Tf");
        }
        put!(&mut layer.operators, "[(");
        self.limit = layer.operators.len() + MAX_STRING;
    }

    /// Closes the open array.
    #[inline]
    fn lift(&mut self) {
        if std::mem::take(&mut self.limit) > 0 {
            put!(&mut self.layer.operators, ")]TJ\n");
        }
    }

    /// Moves right by a length in user space.
    fn skip(&mut self, length: f32) {
        self.owed += length / self.size * self.step * 1000.0;
    }

    fn set_rise(&mut self, rise: i16) {
        if std::mem::replace(&mut self.rise, rise) != rise {
            self.lift();
            put!(&mut self.layer.operators, f32::from(rise) * self.size / (self.step * 1000.0), " Ts ");
        }
    }
}
