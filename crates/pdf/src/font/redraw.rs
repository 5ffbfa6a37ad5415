//! TrueType glyphs written from outlines.
//!
//! That gives every font one form in the file, be it PostScript-flavoured, variable or made bold, and no byte of a
//! stranger's font program reaches a viewer.

use crms_text::{Font, Outline, OutlinePoint};

use super::PaddedGlyph;
use super::truetype::GlyphTables;

const ON_CURVE: u8 = 0x01;
/// Variable fonts and thickened outlines have contours that cross.
const OVERLAPS: u8 = 0x40;

/// The flags for a coordinate that takes one byte, and for one that is then positive or else unchanged.
const AXIS_FLAGS: [(u8, u8); 2] = [(0x02, 0x10), (0x04, 0x20)];

struct Point {
    at: [i16; 2],
    is_on_curve: bool,
}

/// `None` if a glyph is damaged.
pub fn tables(font: &Font, glyphs: &[PaddedGlyph]) -> Option<GlyphTables> {
    let (mut tables, mut most_points, mut most_contours) = (GlyphTables::default(), 0, 0);
    let (mut points, mut ends) = (Vec::new(), Vec::new());
    for glyph in glyphs {
        // The missing glyph is never shown.
        let outline = if glyph.id == 0 { Outline::default() } else { font.outline(glyph.id)? };
        points.clear();
        ends.clear();
        for contour in &outline.contours {
            points.extend(stored_points(contour));
            ends.push(i16::try_from(points.len()).ok()? - 1);
        }
        let left = write_glyph(&points, &ends, &mut tables.glyf)?;
        tables.end_glyph((font.advance(glyph.id) as u16).checked_add(glyph.padding)?, left);
        (most_points, most_contours) = (most_points.max(points.len() as u16), most_contours.max(ends.len() as u16));
    }
    // Version 1.0, with the one zone that a font without instructions has.
    let maxp = [1, 0, tables.count()?, most_points, most_contours, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    Some(GlyphTables { maxp: maxp.map(u16::to_be_bytes).concat(), ..tables })
}

/// A point halfway between two control points is implied. Rounding it would put a kink into the curve.
fn stored_points(contour: &[OutlinePoint]) -> impl Iterator<Item = Point> {
    let is_implied = |index: usize| {
        let [before, this, after] = [index - 1, index, (index + 1) % contour.len()].map(|index| contour[index]);
        let off_centre =
            [before.x + after.x - 2.0 * this.x, before.y + after.y - 2.0 * this.y].map(|twice| twice / 2.0);
        !before.is_on_curve && !after.is_on_curve && off_centre[0].powi(2) + off_centre[1].powi(2) < 0.75_f64.powi(2)
    };
    let stored = contour.iter().enumerate().filter(move |(index, _)| *index == 0 || !is_implied(*index));
    stored.map(|(_, point)| Point { at: [point.x, point.y].map(|v| v.round() as i16), is_on_curve: point.is_on_curve })
}

/// Appends a simple glyph and returns its left edge.
fn write_glyph(points: &[Point], ends: &[i16], glyf: &mut Vec<u8>) -> Option<i16> {
    let along = |axis: usize| points.iter().map(move |point| point.at[axis]);
    let Some(left) = along(0).min() else { return Some(0) };
    let header = [ends.len() as i16, left, along(1).min()?, along(0).max()?, along(1).max()?];
    let no_instructions = [0];
    glyf.extend([&header, ends, &no_instructions].into_iter().flatten().flat_map(|word| word.to_be_bytes()));

    let flags = glyf.len();
    glyf.extend(points.iter().map(|point| if point.is_on_curve { ON_CURVE } else { 0 }));
    glyf[flags] |= OVERLAPS;
    for (axis, (is_short, is_positive_or_same)) in AXIS_FLAGS.into_iter().enumerate() {
        let mut last = 0;
        for (index, coordinate) in along(axis).enumerate() {
            let step = coordinate.checked_sub(std::mem::replace(&mut last, coordinate))?;
            match u8::try_from(step.unsigned_abs()) {
                Ok(0) => glyf[flags + index] |= is_positive_or_same,
                Ok(byte) => {
                    glyf[flags + index] |= is_short | if step > 0 { is_positive_or_same } else { 0 };
                    glyf.push(byte);
                }
                Err(_) => glyf.extend(step.to_be_bytes()),
            }
        }
    }
    Some(left)
}
