//! Fonts (9.5 to 9.10). The pages are read first, so that each font can be judged by the glyphs that it really shows.

mod encoding;
mod program;
mod substitute;
mod unicode;
mod verify;

use crms_base::{Result, abridged};
use lopdf::{Dictionary, Object, ObjectId, dictionary};
use rustc_hash::FxHashMap;

pub use self::substitute::Substitute;
use super::graphics::Inherited;
use super::importer::{EXPORT_AS_PDF_A, Importer, lawful_name};
use super::lexer::Lexer;
use super::resources::Resources;
use super::source::{Source, identity};
use super::{Flaw, damaged};

/// The fonts that the pages have set.
#[derive(Default)]
pub struct Fonts<'s> {
    used: Vec<UsedFont<'s>>,
    by_identity: FxHashMap<usize, FontId>,
}

/// An index into [`Fonts`].
#[derive(Clone, Copy)]
pub struct FontId(usize);

struct UsedFont<'s> {
    /// The number that our copy will have.
    id: ObjectId,
    entries: &'s Dictionary,
    /// The descendant of a composite font, whose codes take two bytes.
    descendant: Option<&'s Dictionary>,
    /// Set for a Type 3 font.
    drawn: Option<DrawnGlyphs>,
    codes: CodeSet,
}

/// The glyphs of a Type 3 font (9.6.5), each a content stream.
struct DrawnGlyphs {
    entries: Dictionary,
    /// By name, the width that each declares.
    widths: FxHashMap<Vec<u8>, f32>,
}

impl<'s> UsedFont<'s> {
    fn descriptor(&self, source: Source<'s>) -> Option<&'s Dictionary> {
        source.dictionary(self.descendant.unwrap_or(self.entries), "FontDescriptor")
    }

    fn is_symbolic(&self, source: Source<'s>) -> bool {
        const SYMBOLIC: i64 = 4;
        self.descriptor(source).is_some_and(|descriptor| source.flags(descriptor, "Flags") & SYMBOLIC != 0)
    }

    /// Without the tag of a subset (9.6.4).
    fn name(&self, source: Source<'s>) -> String {
        let name = String::from_utf8_lossy(source.name(self.entries, "BaseFont"));
        name.split_once('+').map_or(&*name, |(_, name)| name).to_owned()
    }
}

/// A bit for each code.
struct CodeSet(Box<[u64; 1 << 10]>);

impl CodeSet {
    fn extend(&mut self, codes: impl Iterator<Item = u16>) {
        for code in codes {
            let (word, bit) = (&mut self.0[usize::from(code / 64)], 1 << (code % 64));
            // Nearly every code is there already, and a write would have to wait for the one before it.
            if *word & bit == 0 {
                *word |= bit;
            }
        }
    }

    fn sorted(&self) -> Vec<u16> {
        let words = (0..).zip(self.0.iter()).filter(|(_, word)| **word != 0);
        words
            .flat_map(|(index, word)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| index * 64 + bit))
            .collect()
    }
}

impl<'s> Importer<'s> {
    /// Notes a font, and returns it with the number that our copy will have.
    pub fn font(&mut self, theirs: &'s Object, inherited: Inherited<'s>) -> Result<(FontId, ObjectId)> {
        if let Some(&known) = self.fonts.by_identity.get(&identity(theirs)) {
            return Ok((known, self.fonts.used[known.0].id));
        }
        let source = self.source;
        source.spend(usize::from(u16::MAX) / 8)?;
        let entries = theirs.as_dict().map_err(|_| damaged("a font is malformed"))?;
        let descendant = source.list(entries, "DescendantFonts").next().and_then(|font| font.as_dict().ok());
        let is_drawn = source.name(entries, "Subtype") == b"Type3";
        let drawn = is_drawn.then(|| self.nested(|importer| importer.drawn_glyphs(entries, inherited))).transpose()?;
        let (font, id) = (FontId(self.fonts.used.len()), self.objects.new_object_id());
        self.fonts.used.push(UsedFont { id, entries, descendant, drawn, codes: CodeSet(Box::new([0; _])) });
        self.fonts.by_identity.insert(identity(theirs), font);
        Ok((font, id))
    }

    /// The bytes that each code of a font takes.
    pub fn code_length(&self, font: Option<FontId>) -> usize {
        1 + usize::from(font.is_some_and(|font| self.fonts.used[font.0].descendant.is_some()))
    }

    /// Notes the glyphs of a string.
    pub fn show(&mut self, font: Option<FontId>, string: &[u8]) {
        match font.map(|font| &mut self.fonts.used[font.0]) {
            _ if string.is_empty() => {}
            Some(font) if font.descendant.is_none() => font.codes.extend(string.iter().copied().map(u16::from)),
            Some(font) => {
                let (pairs, odd) = string.as_chunks();
                font.codes.extend(pairs.iter().copied().map(u16::from_be_bytes));
                font.codes.extend(odd.iter().map(|_| 0));
            }
            None => self.flaw("it has text that sets no font of its own", EXPORT_AS_PDF_A),
        }
    }

    fn drawn_glyphs(&mut self, font: &'s Dictionary, inherited: Inherited<'s>) -> Result<DrawnGlyphs> {
        let source = self.source;
        let mut resources = Resources::new(source.dictionary(font, "Resources").or(inherited));
        let (mut procedures, mut widths) = (Dictionary::new(), FxHashMap::default());
        for (name, glyph) in source.dictionary(font, "CharProcs").into_iter().flat_map(Dictionary::iter) {
            let data = source.unpack(source.resolve(glyph).as_stream().map_err(|_| damaged("a glyph is missing"))?)?;
            source.spend(1024)?;
            let mut operands = Vec::new();
            if let Some(b"d0" | b"d1") = Lexer::new(&data.plain).operation(&mut operands)? {
                widths.extend(operands.first().and_then(|width| width.number()).map(|width| (name.clone(), width)));
            }
            let operators = self.content(data, &mut resources)?;
            procedures.set(lawful_name(name), self.add(source.pack(Dictionary::new(), &operators)?));
        }
        let entries = dictionary! { "CharProcs" => procedures, "Resources" => self.resource_dictionary(resources)? };
        Ok(DrawnGlyphs { entries, widths })
    }

    /// Judges and copies every font, and returns those that one of ours stands in for.
    pub fn finish_fonts(&mut self) -> Result<Vec<Substitute>> {
        let (source, mut substitutes) = (self.source, Vec::new());
        for font in std::mem::take(&mut self.fonts.used) {
            source.spend(font.codes.sorted().len() * size_of::<Object>())?;
            if let Some(substitute) = Substitute::find(source, &font) {
                substitutes.push(substitute);
                continue;
            }
            let name = match font.name(source) {
                name if name.is_empty() => "a font".to_owned(),
                name => format!("the font {}", abridged(&name)),
            };
            let verdict = verify::verify(source, &font)?;
            if let Err(fault) = verdict {
                self.flaw(format!("{name} {}", fault.0), fault.1);
            }
            if !unicode::is_complete(source, &font)? {
                let cause = format!("{name} shows glyphs that stand for no ordinary character");
                let cure = "Use real characters instead of a symbol font, or convert that text to outlines";
                self.findings.against_accessibility.get_or_insert(Flaw { cause, cure });
            }
            let mut entries = self.font_entries(font.entries)?;
            if verdict == Ok(verify::Encoding::Dropped) {
                entries.remove(b"Encoding");
            }
            if let Some(descendant) = font.descendant {
                let descendant = self.font_entries(descendant)?;
                entries.set("DescendantFonts", vec![self.add(descendant).into()]);
            }
            font.drawn.into_iter().flat_map(|drawn| drawn.entries).for_each(|(key, value)| entries.set(key, value));
            self.objects.objects.insert(font.id, entries.into());
        }
        Ok(substitutes)
    }

    fn font_entries(&mut self, theirs: &'s Dictionary) -> Result<Dictionary> {
        let mut entries = self.plain_entries(theirs)?;
        entries.set("Type", "Font");
        if let Some(descriptor) = self.source.dictionary(theirs, "FontDescriptor") {
            let mut descriptor = self.plain_entries(descriptor)?;
            descriptor.set("Type", "FontDescriptor");
            entries.set("FontDescriptor", self.add(descriptor));
        }
        // PDF/A wants this default spelled out.
        let has_map = matches!(self.source.get(theirs, "CIDToGIDMap"), Some(Object::Stream(_)));
        if self.source.name(theirs, "Subtype") == b"CIDFontType2" && !has_map {
            entries.set("CIDToGIDMap", "Identity");
        }
        Ok(entries)
    }
}
