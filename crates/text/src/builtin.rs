//! The fonts inside the binary. System fonts are never read, so a document looks the same on every machine.
//!
//! The system maps them into memory page by page, so a font costs nothing until a character needs it.

use std::sync::OnceLock;

use harfrust::Script;

use crate::language::Region;
use crate::{Font, Instance, Language, Synthesis};

/// Each family with its name, the start of its files' names, and its faces in the order regular, bold, italic, both.
macro_rules! families {
    ($($family:ident = $name:literal $stem:literal [$($face:literal),+];)*) => {
        /// A built-in typeface. It makes up the bold and italic faces that it has no files for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Family {
            $(#[doc = $name] $family,)*
        }

        impl Family {
            /// Every built-in family, in the order in which fallback tries them.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$family),*];

            /// Its own name.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$family => $name,)* }
            }
        }

        static FILES: [&[&[u8]]; Family::ALL.len()] =
            [$(&[$(include_bytes!(concat!("../fonts/", $stem, "-", $face, ".ttf"))),+]),*];
    };
}

families! {
    Sans = "Liberation Sans" "LiberationSans" ["Regular", "Bold", "Italic", "BoldItalic"];
    NotoSans = "Noto Sans" "noto/NotoSans" ["Regular", "Bold"];
    Serif = "Liberation Serif" "LiberationSerif" ["Regular", "Bold", "Italic", "BoldItalic"];
    Symbols = "Noto Sans Symbols" "noto/NotoSansSymbols" ["Regular"];
    MoreSymbols = "Noto Sans Symbols 2" "noto/NotoSansSymbols2" ["Regular"];
    Math = "Noto Sans Math" "noto/NotoSansMath" ["Regular"];
    Emoji = "Noto Emoji" "noto/NotoEmoji" ["Regular"];
    Mono = "Liberation Mono" "LiberationMono" ["Regular", "Bold", "Italic", "BoldItalic"];
    Arabic = "Noto Naskh Arabic" "noto/NotoNaskhArabic" ["Regular", "Bold"];
    Armenian = "Noto Sans Armenian" "noto/NotoSansArmenian" ["Regular", "Bold"];
    Bengali = "Noto Sans Bengali" "noto/NotoSansBengali" ["Regular", "Bold"];
    Devanagari = "Noto Sans Devanagari" "noto/NotoSansDevanagari" ["Regular", "Bold"];
    Ethiopic = "Noto Sans Ethiopic" "noto/NotoSansEthiopic" ["Regular"];
    Georgian = "Noto Sans Georgian" "noto/NotoSansGeorgian" ["Regular", "Bold"];
    Hebrew = "Noto Sans Hebrew" "noto/NotoSansHebrew" ["Regular", "Bold"];
    Khmer = "Noto Sans Khmer" "noto/NotoSansKhmer" ["Regular"];
    Lao = "Noto Sans Lao" "noto/NotoSansLao" ["Regular"];
    Tamil = "Noto Sans Tamil" "noto/NotoSansTamil" ["Regular", "Bold"];
    Thai = "Noto Sans Thai" "noto/NotoSansThai" ["Regular", "Bold"];
    SimplifiedChinese = "Noto Sans SC" "noto/NotoSansSC" ["Regular"];
    Japanese = "Noto Sans JP" "noto/NotoSansJP" ["Regular"];
    TraditionalChinese = "Noto Sans TC" "noto/NotoSansTC" ["Regular"];
    Korean = "Noto Sans KR" "noto/NotoSansKR" ["Regular"];
}

static PARSED: [[OnceLock<Font>; 4]; Family::ALL.len()] = [const { [const { OnceLock::new() }; 4] }; _];

impl Family {
    /// The generic families and the well-known fonts for which it stands in.
    const fn stands_in_for(self) -> &'static [&'static str] {
        match self {
            Self::Sans => &["sans-serif", "system-ui", "ui-sans-serif", "ui-rounded", "Arial", "Helvetica"],
            Self::Serif => &["serif", "ui-serif", "cursive", "fantasy", "math", "Times New Roman", "Times"],
            Self::Mono => &["monospace", "ui-monospace", "Courier New", "Courier"],
            Self::Emoji => &["emoji"],
            Self::SimplifiedChinese => &["Noto Sans CJK SC"],
            Self::Japanese => &["Noto Sans CJK JP"],
            Self::TraditionalChinese => &["Noto Sans CJK TC"],
            Self::Korean => &["Noto Sans CJK KR"],
            _ => &[],
        }
    }

    /// The family that a name in `font-family` means.
    pub fn named(name: &str) -> Option<Self> {
        let is_name = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(|family| is_name(&family.name()) || family.stands_in_for().iter().any(is_name))
    }

    /// The face with a full name such as `Arial Bold`, or a PostScript name such as `LiberationSans-Bold`.
    pub fn face_named(name: &str) -> Option<&'static Font> {
        let letters = |name: &str| name.replace([' ', '-'], "").to_ascii_lowercase();
        let name = letters(name);
        let faces = [("", 0), ("regular", 0), ("bold", 1), ("italic", 2), ("bolditalic", 3)];
        Self::ALL.into_iter().find_map(|family| {
            let is_family = |stem: &str| {
                family.stands_in_for().iter().copied().chain([family.name()]).any(|known| letters(known) == stem)
            };
            let (_, face) = faces.iter().find(|(ending, _)| name.strip_suffix(ending).is_some_and(is_family))?;
            Some(family.face(face & 1 != 0, face & 2 != 0))
        })
    }

    /// One of its faces, parsed at first use.
    pub fn face(self, bold: bool, italic: bool) -> &'static Font {
        let (files, face) = (FILES[self as usize], usize::from(bold) + 2 * usize::from(italic));
        PARSED[self as usize][face].get_or_init(|| match files.get(face) {
            Some(file) => Font::built_in(file).expect("a test reads every built-in font"),
            None if self == Self::Emoji => self.face(false, false).clone(),
            None => {
                let has_bold = files.len() > 1;
                let synthesis = Synthesis { bold: bold && !has_bold, oblique: italic };
                self.face(bold && has_bold, false).instance(&Instance { synthesis, ..Instance::default() })
            }
        })
    }

    /// The family that was made for a script. Ideographs take the forms of the language's region, or else Japan's if
    /// they stand among kana.
    pub(crate) fn for_script(script: Script, language: Language<'_>, text: &str) -> Option<Self> {
        Some(match script {
            Script::ARABIC => Self::Arabic,
            Script::ARMENIAN => Self::Armenian,
            Script::BENGALI => Self::Bengali,
            Script::DEVANAGARI => Self::Devanagari,
            Script::ETHIOPIC => Self::Ethiopic,
            Script::GEORGIAN => Self::Georgian,
            Script::HANGUL => Self::Korean,
            Script::HEBREW => Self::Hebrew,
            Script::KHMER => Self::Khmer,
            Script::LAO => Self::Lao,
            Script::TAMIL => Self::Tamil,
            Script::THAI => Self::Thai,
            Script::HAN => match language.region() {
                Some(Region::Japanese) => Self::Japanese,
                Some(Region::Traditional) => Self::TraditionalChinese,
                None if text.contains(|character| ('ぁ'..='ヺ').contains(&character)) => Self::Japanese,
                Some(Region::Simplified) | None => Self::SimplifiedChinese,
            },
            _ => return None,
        })
    }

    /// Whether what it lends to another font fits that font's lines. The symbol fonts ask for twice the height of
    /// their signs, and one tick should not make its table row taller than the others.
    pub(crate) fn fits_any_line(self) -> bool {
        matches!(self, Self::NotoSans | Self::Symbols | Self::MoreSymbols | Self::Math | Self::Emoji)
    }

    /// Whether no rule of its fonts looks at more than two neighbouring Latin characters.
    pub(crate) fn is_pairwise(self) -> bool {
        matches!(self, Self::Sans | Self::Serif | Self::Mono)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_is_the_one_that_was_asked_for() {
        for family in Family::ALL.into_iter().filter(|family| *family != Family::Emoji) {
            for (bold, italic) in [(false, false), (true, false), (false, true), (true, true)] {
                let name = family.face(bold, italic).postscript_name();
                assert!(name.starts_with(&family.name().replace(' ', "")), "{name}");
                assert_eq!((name.contains("Bold"), name.contains("Italic")), (bold, italic), "{name}");
            }
        }
        assert_eq!(Family::Emoji.face(true, true).postscript_name(), "NotoEmoji-Regular");
    }

    #[test]
    fn well_known_names_have_stand_ins() {
        assert_eq!(Family::named("HELVETICA"), Some(Family::Sans));
        assert_eq!(Family::named("times new roman"), Some(Family::Serif));
        assert_eq!(Family::named("monospace"), Some(Family::Mono));
        assert_eq!(Family::named("Comic Sans MS"), None);
    }

    #[test]
    fn faces_have_full_and_postscript_names() {
        assert_eq!(Family::face_named("Arial Bold Italic"), Some(Family::Sans.face(true, true)));
        assert_eq!(Family::face_named("LiberationMono-Regular"), Some(Family::Mono.face(false, false)));
        assert_eq!(Family::face_named("Arial Black"), None);
    }
}
