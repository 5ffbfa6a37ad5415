//! Font files that come with a template: unpacked, checked, and kept for the next document.

use std::sync::Arc;

use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Recent, Result, abridged};
use harfrust::font::Blob;
use read_fonts::TableProvider;

use super::Font;

/// The largest font once it is unpacked. The WOFF2 decoder stops at the same size by itself.
const MAX_FONT_BYTES: usize = 128 << 20;

/// What a font is taken to need besides its file, for its plans and instances.
const OVERHEAD: usize = 1 << 20;

/// By the content of their files, so that no tenant can get another's font by knowing its name.
static FONTS: Recent<Bytes, Font> = Recent::new(64 << 20);

impl Font {
    /// Reads a TrueType, OpenType, WOFF or WOFF2 file. Of a collection it takes the first face.
    ///
    /// The file is kept for the next document, so it should be no slice of something larger.
    pub fn load(address: &str, file: Bytes) -> Result<Self> {
        if let Some(known) = FONTS.find(|known| std::ptr::eq(&**known, &*file) || *known == file) {
            return Ok(known);
        }
        let font = read(&file).map_err(|why| {
            Problem::new(ProblemKind::RenderResourceRefused, format!("the font {} {why}", abridged(address)))
                .with_hint("Use a whole TTF, OTF, WOFF or WOFF2 file that has outlines and may be embedded")
        })?;
        let unpacked = if font.data().as_ptr() == file.as_ptr() { 0 } else { font.data().len() };
        let weight = file.len() + unpacked + OVERHEAD;
        Ok(FONTS.keep(file, font, weight))
    }

    /// The refusal of a font whose damage shows only when a glyph is shaped or drawn.
    pub fn damaged(&self) -> Problem {
        Problem::new(
            ProblemKind::RenderResourceRefused,
            format!("the font {} is damaged", abridged(self.postscript_name())),
        )
        .with_hint("Replace the font file")
    }
}

fn read(file: &Bytes) -> Result<Font, String> {
    const DAMAGED: &str = "is damaged";
    /// The value of the embedding permissions (`fsType`) that allows none.
    const RESTRICTED: u16 = 2;

    let data = match file.first_chunk() {
        Some(b"wOFF") if unpacked_size(file) > MAX_FONT_BYTES as u64 => {
            return Err(format!("unpacks to more than {MAX_FONT_BYTES} bytes"));
        }
        Some(b"wOFF") => wuff::decompress_woff1(file).map_err(|_| DAMAGED)?.into(),
        Some(b"wOF2") => wuff::decompress_woff2(file).map_err(|_| DAMAGED)?.into(),
        Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => Blob::Shared(Arc::new(file.clone())),
        _ => return Err("is no TTF, OTF, WOFF or WOFF2 file".into()),
    };
    let font = Font::parse(data).filter(|font| has_all_its_tables(font) && font.tables().charmap().has_unicode());
    match font.ok_or(DAMAGED)? {
        font if font.tables().outline_glyphs().is_empty() => Err("has no outlines".into()),
        font if font.tables().tables().os2().is_ok_and(|table| table.fs_type() & 0xF == RESTRICTED) => {
            Err("has a licence that forbids embedding it".into())
        }
        font => Ok(font),
    }
}

/// A file that was cut short may still draw, but without its kerning or ligatures.
fn has_all_its_tables(font: &Font) -> bool {
    read_fonts::FontRef::from_index(font.data(), 0).is_ok_and(|file| {
        let mut records = file.table_directory().table_records().iter();
        records.all(|record| u64::from(record.offset()) + u64::from(record.length()) <= font.data().len() as u64)
            && file.hmtx().is_ok()
    })
}

/// What the table directory of a WOFF file adds up to, which is what the decoder will allocate.
fn unpacked_size(file: &[u8]) -> u64 {
    let Some((header, directory)) = file.split_first_chunk::<44>() else { return 0 };
    let entries = directory.as_chunks::<4>().0.as_chunks().0.iter();
    let count = u16::from_be_bytes([header[12], header[13]]);
    // Of two big-endian numbers, the greater also has the greater bytes.
    entries.take(count.into()).map(|[_, _, packed, whole, _]| u64::from(u32::from_be_bytes(*packed.max(whole)))).sum()
}
