//! Makes a TrueType font of some glyphs of any font.
//!
//! Hinting is dropped: it is most of a small subset, and PDF viewers hardly use it.

use crms_text::Font;
use read_fonts::tables::glyf::CompositeGlyphFlags as Flags;
use read_fonts::types::{GlyphId, Tag};
use read_fonts::{FontRef, TableProvider};
use rustc_hash::FxHashMap;

use super::{PaddedGlyph, redraw};

/// The number of contours and the bounding box.
const GLYPH_HEADER: usize = 10;

/// The lengths of these tables, which a file may have padded.
const HEAD_LENGTH: usize = 54;
const HHEA_LENGTH: usize = 36;

/// The tables that hold the glyphs of a subset.
pub struct GlyphTables {
    pub glyf: Vec<u8>,
    pub loca: Vec<u8>,
    pub hmtx: Vec<u8>,
    pub maxp: Vec<u8>,
}

impl Default for GlyphTables {
    fn default() -> Self {
        Self { glyf: Vec::with_capacity(8 << 10), loca: vec![0; 4], hmtx: Vec::new(), maxp: Vec::new() }
    }
}

impl GlyphTables {
    /// Completes the glyph whose outline was just appended.
    pub fn end_glyph(&mut self, advance: u16, left_side_bearing: i16) {
        self.glyf.resize(self.glyf.len().next_multiple_of(2), 0);
        self.loca.extend((self.glyf.len() as u32).to_be_bytes());
        self.hmtx.extend([advance.to_be_bytes(), left_side_bearing.to_be_bytes()].as_flattened());
    }

    pub fn count(&self) -> Option<u16> {
        u16::try_from(self.hmtx.len() / 4).ok()
    }
}

/// A font whose `cmap` maps each of at most 255 codes to its glyph, or `None` if the font is malformed.
pub fn subset(font: &Font, codes: &[(u8, PaddedGlyph)]) -> Option<Vec<u8>> {
    let file = FontRef::from_index(font.data(), 0).ok()?;
    let mut glyphs = GlyphOrder::with_room_for(codes.len());
    let mut glyph_of_code = [0; 256];
    for &(code, glyph) in codes {
        glyph_of_code[usize::from(code)] = u8::try_from(glyphs.number(glyph)).ok()?;
    }

    let tables = if font.can_be_copied() { copy(&file, glyphs) } else { redraw::tables(font, &glyphs.glyphs) }?;
    let (count, GlyphTables { glyf, loca, hmtx, maxp }) = (tables.count()?, tables);

    // One Macintosh subtable of format 0, as 9.6.6.4 asks of a symbolic font.
    let cmap = [[0u16, 1, 1, 0, 0, 12, 0, 262, 0].map(u16::to_be_bytes).as_flattened(), &glyph_of_code].concat();
    // No checksum adjustment yet, and long offsets.
    let head = patched(table(&file, b"head")?.get(..HEAD_LENGTH)?, &[(8, 0), (10, 0), (50, 1)])?;
    let hhea = patched(table(&file, b"hhea")?.get(..HHEA_LENGTH)?, &[(34, count)])?;
    Some(assemble([
        (b"cmap", cmap),
        (b"glyf", glyf),
        (b"head", head),
        (b"hhea", hhea),
        (b"hmtx", hmtx),
        (b"loca", loca),
        (b"maxp", maxp),
    ]))
}

fn table<'a>(file: &FontRef<'a>, tag: &[u8; 4]) -> Option<&'a [u8]> {
    Some(file.table_data(Tag::new(tag))?.as_bytes())
}

/// Takes the glyphs as the file has them, which is many times faster than drawing them.
fn copy(file: &FontRef<'_>, mut glyphs: GlyphOrder) -> Option<GlyphTables> {
    let (outlines, offsets, metrics) = (table(file, b"glyf")?, file.loca(None).ok()?, file.hmtx().ok()?);
    let mut tables = GlyphTables::default();
    // Composite glyphs add their components to the order while it is walked.
    while let Some(&PaddedGlyph { id, padding }) = glyphs.glyphs.get(usize::from(tables.count()?)) {
        let [start, end] = [0, 1].map(|next| offsets.get_raw(usize::from(id) + next));
        match outlines.get(start? as usize..end? as usize)? {
            [] => {}
            outline @ [0x80..=0xff, ..] => copy_composite(outline, &mut glyphs, &mut tables.glyf)?,
            outline => copy_simple(outline, &mut tables.glyf)?,
        }
        let glyph = GlyphId::from(id);
        tables.end_glyph(metrics.advance(glyph)?.checked_add(padding)?, metrics.side_bearing(glyph)?);
    }
    Some(GlyphTables { maxp: patched(table(file, b"maxp")?, &[(4, tables.count()?)])?, ..tables })
}

/// The glyphs of the subset.
struct GlyphOrder {
    glyphs: Vec<PaddedGlyph>,
    numbers: FxHashMap<PaddedGlyph, u16>,
}

impl GlyphOrder {
    /// It starts with the missing glyph.
    fn with_room_for(count: usize) -> Self {
        let numbers = FxHashMap::with_capacity_and_hasher(count + 1, Default::default());
        let mut order = Self { glyphs: Vec::with_capacity(count + 1), numbers };
        order.number(0.into());
        order
    }

    /// The number of a glyph in the subset, which it joins if need be.
    fn number(&mut self, glyph: PaddedGlyph) -> u16 {
        *self.numbers.entry(glyph).or_insert_with(|| {
            self.glyphs.push(glyph);
            (self.glyphs.len() - 1) as u16
        })
    }
}

fn copy_simple(outline: &[u8], glyf: &mut Vec<u8>) -> Option<()> {
    let instructions = GLYPH_HEADER + 2 * usize::from(word(outline, 0)?);
    let points = instructions + 2 + usize::from(word(outline, instructions)?);
    glyf.extend_from_slice(&outline[..instructions]);
    glyf.extend([0, 0]);
    glyf.extend_from_slice(outline.get(points..)?);
    Some(())
}

fn copy_composite(outline: &[u8], glyphs: &mut GlyphOrder, glyf: &mut Vec<u8>) -> Option<()> {
    const OPTIONAL_BYTES: [(Flags, usize); 4] = [
        (Flags::ARG_1_AND_2_ARE_WORDS, 2),
        (Flags::WE_HAVE_A_SCALE, 2),
        (Flags::WE_HAVE_AN_X_AND_Y_SCALE, 4),
        (Flags::WE_HAVE_A_TWO_BY_TWO, 8),
    ];
    let (header, mut rest) = outline.split_at_checked(GLYPH_HEADER)?;
    glyf.extend_from_slice(header);
    loop {
        let flags = Flags::from_bits_truncate(word(rest, 0)?);
        let optional: usize = OPTIONAL_BYTES.iter().filter(|(flag, _)| flags.contains(*flag)).map(|(_, n)| n).sum();
        let (component, others) = rest.split_at_checked(6 + optional)?;
        glyf.extend((flags - Flags::WE_HAVE_INSTRUCTIONS).bits().to_be_bytes());
        glyf.extend(glyphs.number(word(component, 2)?.into()).to_be_bytes());
        glyf.extend_from_slice(&component[4..]);
        if !flags.contains(Flags::MORE_COMPONENTS) {
            return Some(());
        }
        rest = others;
    }
}

/// The file of seven tables that are sorted by their tags.
fn assemble(tables: [(&[u8; 4], Vec<u8>); 7]) -> Vec<u8> {
    // Version 1.0, the number of tables, and the constants of a binary search among seven.
    let mut font = [1u16, 0, 7, 64, 2, 48].map(u16::to_be_bytes).concat();
    let mut offset = font.len() + 16 * tables.len();
    let mut adjustment_offset = 0;
    for (tag, table) in &tables {
        if *tag == b"head" {
            adjustment_offset = offset + 8;
        }
        font.extend(*tag);
        font.extend([checksum(table), offset as u32, table.len() as u32].map(u32::to_be_bytes).as_flattened());
        offset += table.len().next_multiple_of(4);
    }
    font.reserve(offset);
    for (_, table) in &tables {
        font.extend_from_slice(table);
        font.resize(font.len().next_multiple_of(4), 0);
    }
    let adjustment = 0xB1B0_AFBA_u32.wrapping_sub(checksum(&font));
    font[adjustment_offset..adjustment_offset + 4].copy_from_slice(&adjustment.to_be_bytes());
    font
}

fn checksum(data: &[u8]) -> u32 {
    let (whole, rest) = data.as_chunks();
    let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    whole.iter().fold(u32::from_be_bytes(last), |sum, bytes| sum.wrapping_add(u32::from_be_bytes(*bytes)))
}

/// A copy of a table with new words at some offsets.
fn patched(table: &[u8], words: &[(usize, u16)]) -> Option<Vec<u8>> {
    let mut table = table.to_vec();
    for &(offset, value) in words {
        table.get_mut(offset..offset + 2)?.copy_from_slice(&value.to_be_bytes());
    }
    Some(table)
}

fn word(data: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_be_bytes(*data.get(offset..)?.first_chunk()?))
}

#[cfg(test)]
mod tests {
    use crms_text::Family;
    use read_fonts::tables::glyf::Glyph;

    use super::*;

    /// The points of a glyph, with those of its components and their placement.
    fn shape(font: &FontRef<'_>, glyph: GlyphId) -> String {
        match font.loca(None).unwrap().get_glyf(glyph, &font.glyf().unwrap()).unwrap() {
            None => String::new(),
            Some(Glyph::Simple(simple)) => format!("{:?}", simple.points().collect::<Vec<_>>()),
            Some(Glyph::Composite(composite)) => composite
                .components()
                .map(|part| format!("{:?}{:?}{}", part.anchor, part.transform, shape(font, part.glyph)))
                .collect(),
        }
    }

    #[test]
    fn every_glyph_keeps_its_shape_and_advance() {
        let whole = Family::Serif.face(false, true);
        let original = FontRef::new(whole.data()).unwrap();
        for glyphs in (1..whole.glyph_count() as u16).collect::<Vec<_>>().chunks(223) {
            let codes: Vec<(u8, PaddedGlyph)> = (33..=255).zip(glyphs.iter().map(|&id| id.into())).collect();
            let program = subset(whole, &codes).unwrap();
            assert_eq!(checksum(&program), 0xB1B0_AFBA);
            let font = FontRef::new(&program).unwrap();
            for (code, PaddedGlyph { id: glyph, .. }) in codes {
                let number = font.cmap().unwrap().subtable(0).unwrap().map_codepoint(code).unwrap();
                assert_eq!(shape(&font, number), shape(&original, glyph.into()));
                assert_eq!(f32::from(font.hmtx().unwrap().advance(number).unwrap()), whole.advance(glyph));
            }
        }
    }

    #[test]
    fn a_redrawn_glyph_keeps_its_shape_and_advance() {
        let whole = Font::load("a copy", Family::Serif.face(false, true).data().into()).unwrap();
        let codes = Vec::from_iter((1..=200).map(|code| (code, PaddedGlyph::from(u16::from(code) * 3))));
        let part = Font::load("the subset", subset(&whole, &codes).unwrap().into()).unwrap();
        for (code, PaddedGlyph { id, .. }) in codes {
            let [before, after] =
                [whole.outline(id), part.outline(code.into())].map(|outline| outline.unwrap().contours.concat());
            let is_kept = |point: &crms_text::OutlinePoint| {
                after.iter().any(|kept| (kept.x - point.x).hypot(kept.y - point.y) < 1.5)
            };
            assert!(before.len() == after.len() && before.iter().all(is_kept), "glyph {id}");
            assert_eq!(part.advance(code.into()), whole.advance(id));
        }
    }
}
