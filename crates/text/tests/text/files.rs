//! Font files: the sound ones in `tests/fonts`, and what is left of them after damage.

use crms_base::ProblemKind;
use crms_text::{Choice, Font, Instance, ShapedText, Shaper, Stretch, TextStyle};

const FORMATS: [&str; 6] = ["discs.ttf", "discs.otf", "discs.woff", "discs.woff2", "discs.ttc", "variable.ttf"];

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fonts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn refusal(file: &[u8]) -> String {
    let problem = Font::load("asset:a", file.to_vec().into()).unwrap_err();
    assert_eq!(problem.kind, ProblemKind::RenderResourceRefused);
    problem.detail.clone()
}

/// The name of the font, the advance and the outline's width of each glyph.
fn shape(font: &Font, text: &str) -> Option<Vec<(String, i16, f64)>> {
    let style =
        TextStyle { choices: &[Choice::Loadable { key: 0, unicode_range: &[], features: &[] }], ..Default::default() };
    let (stretch, mut shaped) =
        (Stretch { text, range: 0..text.len(), style: &style, right_to_left: false }, ShapedText::default());
    Shaper::default().shape(&stretch, &|_| Ok(Some(font)), &mut shaped).ok()?;
    let glyphs =
        shaped.runs.iter().flat_map(|run| shaped.glyphs[run.glyphs.clone()].iter().map(|glyph| (run.font, glyph)));
    let measure = |(font, glyph): (&Font, &crms_text::Glyph)| {
        let points = font.outline(glyph.id)?.contours.concat();
        let right = points.iter().filter(|point| point.is_on_curve).map(|point| point.x).fold(0.0, f64::max);
        Some((font.postscript_name().to_owned(), glyph.advance, (right / 100.0).round() * 100.0))
    };
    glyphs.map(measure).collect()
}

#[test]
fn every_format_gives_the_same_glyphs() {
    for name in FORMATS {
        let font = Font::load(name, file(name).into()).unwrap();
        assert_eq!(shape(&font, "afi").unwrap(), vec![("Discs".to_owned(), 1000, 1000.0); 2], "{name}");
    }
}

#[test]
fn a_variable_font_changes_its_advances_and_outlines() {
    let font = Font::load("variable", file("variable.ttf").into()).unwrap();
    let instance = font.instance(&Instance { variations: vec![(*b"wght", 600.0)], ..Instance::default() });
    assert_eq!(shape(&instance, "a").unwrap(), [("Discs".to_owned(), 1500, 1500.0)]);
}

#[test]
fn a_glyph_that_exists_only_in_colour_comes_from_the_next_font() {
    let glyphs = shape(&Font::load("colored", file("colored.ttf").into()).unwrap(), "a b").unwrap();
    assert_eq!(Vec::from_iter(glyphs.iter().map(|glyph| &glyph.0)), ["Discs", "Discs", "LiberationSans"]);
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    assert_eq!(refusal(b"<html>404"), "the font \"asset:a\" is no TTF, OTF, WOFF or WOFF2 file");
    assert!(refusal(&file("restricted.ttf")).ends_with("forbids embedding it"));
    for name in FORMATS {
        assert!(refusal(&file(name)[..file(name).len() / 3]).ends_with("is damaged"), "{name}");
    }
    let mut huge = file("discs.woff");
    // The unpacked length of the first table.
    huge[56] = 0x7F;
    assert!(refusal(&huge).contains("unpacks to more than"));
}

#[test]
fn no_damage_causes_a_panic() {
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(3), 0);
    for sound in FORMATS.map(file) {
        for _ in 0..500 {
            let mut damaged = sound.clone();
            for _ in 0..random.usize(1..6) {
                damaged[random.usize(..sound.len())] = [0, 0x7F, 0x80, 0xFF, random.u8(..)][random.usize(..5)];
            }
            match Font::load("damaged", damaged.into()) {
                Ok(font) => {
                    let bold = Instance {
                        variations: vec![(*b"wght", 700.0)],
                        synthesis: crms_text::Synthesis { bold: true, oblique: true },
                    };
                    loaded += usize::from(shape(&font.instance(&bold), "abc fi\u{301}").is_some());
                }
                Err(problem) => assert_eq!(problem.kind, ProblemKind::RenderResourceRefused),
            }
        }
    }
    assert!(loaded > 1000, "only {loaded} fonts got as far as drawing");
}
