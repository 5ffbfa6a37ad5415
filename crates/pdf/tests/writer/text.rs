//! Text copies as it was written, and every glyph stands where layout put it.

use crms_graphics::picture::Content;
use crms_graphics::{Command, Document, GlyphRun, Point, Rect, Size};
use crms_text::{Family, Glyph};

use crate::build::{page, pdf, picture, shaped, text};

fn copied(run: GlyphRun<'_>) -> String {
    pdf(&[page([Command::Text(run)])], &Document::default()).text()
}

#[test]
fn characters_that_share_a_glyph_copy_as_themselves() {
    let written = "1 000\u{a0}€ (a\\b) co-op\u{2011}x\u{200d}y";
    assert_eq!(copied(shaped(written, false)), written);

    let hyphens = shaped("--", false);
    assert_eq!(copied(GlyphRun { text: "-\u{ad}", ..hyphens }), "-\u{ad}");
}

#[test]
fn a_ligature_copies_as_its_letters() {
    let ligature = shaped("\u{fb01}", false);
    assert_eq!(ligature.glyphs.len(), 1);
    assert_eq!(copied(GlyphRun { text: "fi", ..ligature }), "fi");
}

#[test]
fn a_cluster_of_several_glyphs_copies_once() {
    let marks = shaped("q\u{323}\u{301} x\u{30c}", false);
    assert!(marks.glyphs.len() > 3);
    assert_eq!(copied(marks.clone()), marks.text);

    let pieces: Vec<Glyph> = shaped("ae", false).glyphs.iter().map(|glyph| Glyph { cluster: 0, ..*glyph }).collect();
    assert_eq!(copied(GlyphRun { text: "æ", glyphs: &pieces, ..marks }), "æ");
}

#[test]
fn a_run_may_start_within_its_text() {
    let run = shaped("one two", false);
    assert_eq!(copied(GlyphRun { glyphs: &run.glyphs[4..], ..run }), "two");
}

#[test]
fn right_to_left_text_is_shown_from_its_end() {
    assert_eq!(copied(shaped("שלום (עולם)", true)), ")םלוע( םולש");
}

#[test]
fn a_font_may_show_more_characters_than_a_byte_has_values() {
    let font = Family::Serif.face(false, false);
    let letters: String = ('!'..'\u{500}').filter(|&letter| letter.is_alphabetic() && font.covers(letter)).collect();
    assert!(letters.chars().count() > 600);
    assert_eq!(copied(shaped(&letters, false)), letters);
}

#[test]
fn a_very_long_run_is_split_into_strings() {
    let written = "m".repeat(40_000);
    assert_eq!(pdf(&[page([text(&written, None)])], &Document::default()).text(), written);
}

#[test]
fn glyphs_stand_where_layout_put_them() {
    let mut random = fastrand::Rng::with_seed(7);
    let samples = [("AVATAR To\u{a0}Ty, Wá q\u{323}\u{301} 11 €", false), ("שָׁלוֹם עולם", true)];
    let runs: Vec<GlyphRun<'_>> = (0..40)
        .map(|index| GlyphRun {
            size: 6.0 + 20.0 * random.f32(),
            origin: Point { x: 300.0 * random.f32(), y: 400.0 * random.f32() },
            letter_spacing: [0.0, 1.5, -0.25][random.usize(..3)],
            word_spacing: [0.0, 7.125][random.usize(..2)],
            ..shaped(samples[index % 2].0, samples[index % 2].1)
        })
        .collect();
    let pdf = pdf(&[page(runs.iter().cloned().map(Command::Text))], &Document::default());

    let mut shown = pdf.glyphs.iter();
    for run in &runs {
        let (scale, mut pen) = (run.size / f32::from(run.font.units_per_em()), run.origin.x);
        let mut glyphs = run.glyphs.to_vec();
        if run.right_to_left {
            glyphs.reverse();
        }
        for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
            let mut places = Vec::new();
            for glyph in cluster {
                places
                    .push((pen + f32::from(glyph.x_offset) * scale, run.origin.y - f32::from(glyph.y_offset) * scale));
                pen += f32::from(glyph.advance) * scale;
            }
            if run.right_to_left {
                places.reverse();
            }
            for ((x, y), shown) in places.into_iter().zip(&mut shown) {
                assert!((shown.x - x).abs() < 0.03 && (shown.y - y).abs() < 0.01, "{:?} is off", shown.text);
            }
            let is_space = run.text[cluster[0].cluster as usize..].starts_with([' ', '\u{a0}']);
            pen += run.letter_spacing + if is_space { run.word_spacing } else { 0.0 };
        }
    }
    assert_eq!(pdf.glyphs.len(), runs.iter().map(|run| run.glyphs.len()).sum());
}

#[test]
fn the_glyphs_of_an_svg_stand_where_it_puts_them() {
    let svg =
        r#"<svg viewBox="0 0 20 9" font-size="1"><text y="2" dx="0 0 3 -2" dy="0 0 0 0 1">AVA To 東京 11</text></svg>"#;
    let command = picture(svg, Rect { x: 0.0, y: 0.0, width: 20.0, height: 9.0 }, None);
    let Command::Picture { picture, .. } = &command else { unreachable!() };
    let Content::Svg(drawing) = picture.content() else { unreachable!() };
    let tree = drawing.tree(Size::default()).unwrap();
    let mut group = tree.root();
    while let [usvg::Node::Group(inner)] = group.children() {
        group = inner;
    }
    let [usvg::Node::Text(text)] = group.children() else { panic!("{group:?}") };
    let places = Vec::from_iter(text.layouted()[0].positioned_glyphs.iter().map(|glyph| glyph.outline_transform()));

    let pdf = pdf(&[page([command.clone()])], &Document::default());
    assert_eq!((pdf.text().as_str(), places.len()), ("AVA To 東京 11", 12));
    for (shown, place) in pdf.glyphs.iter().zip(places) {
        assert!((shown.x - place.tx).abs() < 0.002 && (shown.y - place.ty).abs() < 0.002, "{:?} is off", shown.text);
    }
}
