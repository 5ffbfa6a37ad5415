//! Fonts: which byte shows which glyph, and what that glyph copies as.
//!
//! A font is embedded as simple TrueType fonts (9.6.3) of up to 223 codes each. Against two-byte codes, that halves
//! the text of a page and lets `Tw` space the words. A code stands for a glyph together with its text, so a glyph that
//! shows both the space and the no-break space has two codes, and each copies as it was written.

mod dictionary;
mod redraw;
mod truetype;

use crms_base::Result;
use crms_text::{Font, Glyph};
use rustc_hash::FxHashMap;

use crate::file::File;
use crate::syntax::Ref;

/// In the first subset of a font, these characters are their own codes.
const ASCII: std::ops::RangeInclusive<u8> = b' '..=b'~';

/// The text of a glyph that has none, or one that PDF/A forbids: every code must copy as something.
const NO_TEXT: char = '\u{200b}';

/// The fonts of a document.
#[derive(Default)]
pub struct Fonts(Vec<Encoder>);

/// Gives out the codes of one font.
pub struct Encoder {
    font: Font,
    /// Never empty. Only the last has free codes.
    subsets: Vec<Subset>,
    /// The glyph and the code of each ASCII character in use.
    ascii: Box<[Option<(u16, Code)>; 128]>,
    /// By glyph, first character and any further text, so that the usual key costs no allocation.
    others: FxHashMap<(PaddedGlyph, char, Option<String>), Code>,
    next_byte: Option<u8>,
}

/// How a content stream shows a glyph.
#[derive(Clone, Copy)]
pub struct Code {
    pub subset: Ref,
    pub byte: u8,
    /// How far it moves the pen, in font units.
    pub advance: f32,
}

/// A glyph of the whole font, with font units added to its advance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PaddedGlyph {
    id: u16,
    padding: u16,
}

struct Subset {
    id: Ref,
    members: Vec<Member>,
}

struct Member {
    code: Code,
    glyph: PaddedGlyph,
    /// `None` for an ASCII character that is its own code.
    text: Option<String>,
}

impl From<u16> for PaddedGlyph {
    fn from(id: u16) -> Self {
        Self { id, padding: 0 }
    }
}

impl Fonts {
    pub fn encoder(&mut self, font: &Font, file: &mut File<'_>) -> &mut Encoder {
        let index = self.0.iter().position(|encoder| encoder.font == *font).unwrap_or_else(|| {
            self.0.push(Encoder::new(font.clone(), file.reserve()));
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    /// Embeds every subset.
    pub fn write(self, file: &mut File<'_>) -> Result<()> {
        for Encoder { font, subsets, .. } in self.0 {
            for mut subset in subsets.into_iter().filter(|subset| !subset.members.is_empty()) {
                subset.members.sort_unstable_by_key(|member| member.code.byte);
                dictionary::write(file, &font, &subset)?;
            }
        }
        Ok(())
    }
}

/// Embeds a font for text that is encoded already: each code, in rising order, with its glyph and its character.
pub fn write_with_codes(file: &mut File<'_>, font: &Font, codes: &[(u8, u16, char)]) -> Result<Ref> {
    let id = file.reserve();
    let member = |&(byte, glyph, character): &(u8, u16, char)| Member {
        code: Code { subset: id, byte, advance: font.advance(glyph) },
        glyph: glyph.into(),
        text: Some(character.into()),
    };
    dictionary::write(file, font, &Subset { id, members: codes.iter().map(member).collect() }).map(|()| id)
}

impl Encoder {
    fn new(font: Font, id: Ref) -> Self {
        Self {
            font,
            subsets: vec![Subset { id, members: Vec::with_capacity(96) }],
            ascii: Box::new([None; 128]),
            others: FxHashMap::default(),
            next_byte: Some(0x80),
        }
    }

    /// The code that shows a glyph and copies as the text.
    #[inline(always)]
    pub fn encode(&mut self, glyph: u16, text: &str, file: &mut File<'_>) -> Code {
        if let [byte] = text.as_bytes()
            && let Some(Some((known, code))) = self.ascii.get(usize::from(*byte))
            && *known == glyph
        {
            return *code;
        }
        match *text.as_bytes() {
            [byte] if ASCII.contains(&byte) && self.ascii[usize::from(byte)].is_none() => {
                let code = self.assign(0, byte, glyph.into(), None);
                self.ascii[usize::from(byte)] = Some((glyph, code));
                code
            }
            _ => self.find_or_assign(glyph.into(), text, file),
        }
    }

    /// The subset in which characters are their own codes.
    pub fn first_subset(&self) -> Ref {
        self.subsets[0].id
    }

    /// Whether a character is known to be its own code for a glyph, and moves the pen just as far.
    #[inline(always)]
    pub fn shows_itself(&self, character: u8, glyph: &Glyph) -> bool {
        let Some(Some((id, code))) = self.ascii.get(usize::from(character)) else { return false };
        *id == glyph.id && code.advance == f32::from(glyph.advance) && (glyph.x_offset, glyph.y_offset) == (0, 0)
    }

    /// Like [`Self::encode`], for a code that moves the pen by at least `advance` font units.
    pub fn encode_padded(&mut self, id: u16, text: &str, advance: f32, file: &mut File<'_>) -> Code {
        let padding = (advance.min(i16::MAX.into()) - self.font.advance(id)) as u16;
        self.find_or_assign(PaddedGlyph { id, padding }, text, file)
    }

    #[inline(never)]
    fn find_or_assign(&mut self, glyph: PaddedGlyph, text: &str, file: &mut File<'_>) -> Code {
        let mut characters = text.chars().filter(|character| !matches!(character, '\0' | '\u{feff}' | '\u{fffe}'));
        let first = characters.next().unwrap_or(NO_TEXT);
        let key = (glyph, first, characters.next().map(|second| std::iter::once(second).chain(characters).collect()));
        if let Some(code) = self.others.get(&key) {
            return *code;
        }
        let byte = self.next_byte.unwrap_or_else(|| {
            self.subsets.push(Subset { id: file.reserve(), members: Vec::new() });
            // `Tw` widens the code 32, so only the space may have it.
            b' ' + 1
        });
        self.next_byte = byte.checked_add(1);
        let text = format!("{first}{}", key.2.as_deref().unwrap_or_default());
        let code = self.assign(self.subsets.len() - 1, byte, glyph, Some(text));
        self.others.insert(key, code);
        code
    }

    fn assign(&mut self, subset: usize, byte: u8, glyph: PaddedGlyph, text: Option<String>) -> Code {
        let subset = &mut self.subsets[subset];
        let code = Code { subset: subset.id, byte, advance: self.font.advance(glyph.id) + f32::from(glyph.padding) };
        subset.members.push(Member { code, glyph, text });
        code
    }
}
