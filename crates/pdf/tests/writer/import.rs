//! Existing PDFs as stationery and appendices.

use std::sync::Arc;

use crms_base::{Budget, Problem, ProblemKind, Result, Warning, Warnings};
use crms_graphics::{Document, PageSink};
use crms_pdf::{Additions, Appendix, ImportedPdf, PdfOptions, PdfWriter, Stationery, Under, merge};
use lopdf::{Object, Stream};

use crate::build::{bytes, page, text};
use crate::foreign::{self, Foreign, stream};

fn import(file: &[u8]) -> Result<Arc<ImportedPdf>> {
    ImportedPdf::read("asset:a.pdf", file, None, &Budget::default()).map(Arc::new)
}

fn appendix(file: &[u8]) -> Result<Additions> {
    Ok(Additions {
        appendices: vec![Appendix { pdf: import(file)?, title: Some("Terms".to_owned()) }],
        ..Additions::default()
    })
}

fn stationery(file: &[u8], under: Under) -> Additions {
    Additions { stationery: vec![Stationery { pdf: import(file).unwrap(), under }], ..Additions::default() }
}

/// A document of three empty pages with the additions.
fn write(additions: Additions, accessible: bool) -> Result<(Vec<u8>, Vec<Warning>)> {
    let (budget, warnings) = (Budget::default(), Warnings::default());
    let options = PdfOptions { accessible, ..PdfOptions::new(std::time::UNIX_EPOCH) };
    let mut writer = PdfWriter::new(options, &budget).with_additions(additions, &warnings)?;
    (0..3).try_for_each(|_| writer.page(&page([])))?;
    let file = writer.finish(&Document::default())?;
    Ok((file, warnings.into_vec()))
}

/// Every object of a file, with its streams unpacked.
fn dump(file: &[u8]) -> String {
    let objects = lopdf::Document::load_mem(file).unwrap().objects.into_values();
    let plain = |object: &Object| object.as_stream().and_then(Stream::get_plain_content).unwrap_or_default();
    objects.map(|object| format!("{object:?}{}\n", String::from_utf8_lossy(&plain(&object)))).collect()
}

fn refusal(file: &[u8]) -> Problem {
    import(file).err().unwrap()
}

#[test]
fn stationery_is_used_in_turn_and_its_last_page_repeats() {
    let sheets = ["A", "B"].map(|words| page([text(words, None)]));
    let file = bytes(&sheets, &Document::default(), &Budget::default()).unwrap();
    for (under, expected, forms) in [(Under::All, "ABB", 2), (Under::First, "A--", 1), (Under::Following, "-AB", 2)] {
        let (written, warnings) = write(stationery(&file, under), false).unwrap();
        let pdf = lopdf::Document::load_mem(&written).unwrap();
        let shown = pdf.page_iter().map(|page| {
            let resources = pdf.get_page_resources(page).unwrap().0.unwrap();
            let Ok(forms) = resources.get(b"XObject").and_then(Object::as_dict) else { return '-' };
            let form = pdf.dereference(forms.iter().next().unwrap().1).unwrap().1.as_stream().unwrap();
            let content = form.get_plain_content().unwrap();
            content[content.iter().position(|&byte| byte == b'(').unwrap() + 1].into()
        });
        assert_eq!((String::from_iter(shown).as_str(), warnings), (expected, vec![]));
        assert_eq!(dump(&written).matches("/Subtype /Form").count(), forms);
    }
}

#[test]
fn stationery_of_another_size_is_scaled_with_a_warning() {
    let (file, warnings) = write(stationery(&Foreign::default().bytes(), Under::All), false).unwrap();
    assert!(dump(&file).contains("q 3 0 0 3 0 0 cm"));
    assert_eq!(warnings[0].detail, "\"asset:a.pdf\" is 71 × 35 mm, and is scaled to fit a page of 212 × 106 mm");
}

#[test]
fn only_what_is_seen_and_plain_links_come_along() {
    let (file, warnings) = write(appendix(&foreign::annotated().bytes()).unwrap(), false).unwrap();
    let dump = dump(&file);
    for kept in ["(Ada)Tj", "(https://example.com/terms)", "/XYZ 0 90 0]", "(Terms)"] {
        assert!(dump.contains(kept), "{kept} in {dump}");
    }
    for dropped in ["secret", "JavaScript", "Launch", "EmbeddedFile", "Widget", "/AA"] {
        assert!(!dump.contains(dropped), "{dropped}");
    }
    assert_eq!(Vec::from_iter(warnings.iter().map(|warning| &warning.key)), ["pdf-part-dropped"]);
}

/// A page whose content is one stored block, as no compressor would write it, within a wrong header and checksum.
fn stored(content: &str) -> Vec<u8> {
    let length = content.len() as u16;
    let packed =
        [&[0, 0, 1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), content.as_bytes(), b"junk and more"];
    let resources = "/Font<</F-1<</Subtype/Type1/BaseFont/Helvetica>>/F#20 6 0 R/G 6 0 R/H 6 0 R>>";
    let more = vec![stream("/Filter/FlateDecode", packed.concat()), "<</Subtype/Type1/BaseFont/Courier>>".into()];
    Foreign { page: "/Contents[5 0 R]", resources, more, ..Foreign::default() }.bytes()
}

/// The packed and the plain content of such a page, once it is appended.
fn appended(content: &str) -> (Vec<u8>, String) {
    let pdf = lopdf::Document::load_mem(&write(appendix(&stored(content)).unwrap(), false).unwrap().0).unwrap();
    let mut streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    let packed = streams.find(|stream| stream.dict.has(b"BBox")).unwrap().content.clone();
    let mut buffer = vec![0; 1 << 17];
    let (plain, status) = zlib_rs::decompress_slice(&mut buffer, &packed, zlib_rs::InflateConfig::default());
    assert_eq!(status, zlib_rs::ReturnCode::Ok);
    (packed, String::from_utf8(plain.to_vec()).unwrap())
}

#[test]
fn a_page_that_needs_no_change_is_not_packed_anew() {
    let long = format!("BT/G 9 Tf[{}]TJ ET", "<4a>-1.5(b)".repeat(4000));
    for content in ["q +1 w\r0 0 9 9 re f Q", "BT/F-1 9 Tf[(a\\051)-2<4a>]TJ/G 9 Tf(b)' ET\n", &long] {
        let (packed, plain) = appended(content);
        assert_eq!((plain.as_str(), packed.len()), (content, 2 + 5 + content.len() + 4));
    }
}

#[test]
fn a_page_is_written_anew_for_any_word_that_must_change() {
    for (content, expected) in [
        ("1 w 2J 3 j", "1 w 2 J 3 j"),
        ("1 w %secret\n3 j", "1 w 3 j"),
        ("1 w 3 j%secret", "1 w 3 j"),
        ("1 w (secret)", "1 w"),
        ("1 w (secret) novel 3 j", "1 w 3 j"),
        ("1 w/secret 3 j", "1 w 3 j"),
        ("1 w (secret) f", "1 w f"),
        ("Q q 1 w", "q 1 w Q"),
        ("/P<</MCID 0>>BDC 1 w EMC 3 j", "1 w 3 j"),
        ("BT/G 9 Tf<4>Tj ET", "BT/G 9 Tf <40>Tj ET"),
        ("/F#20 9 Tf", "/~0 9 Tf"),
        ("/G 9 Tf/H 8 Tf", "/G 9 Tf /G 8 Tf"),
    ] {
        assert_eq!(Vec::from_iter(appended(content).1.split_whitespace()).join(" "), expected);
    }
}

#[test]
fn a_flaw_costs_the_claim_or_else_the_document() {
    for (name, file) in foreign::sound() {
        assert!(dump(&write(appendix(&file.bytes()).unwrap(), false).unwrap().0).contains("pdfaid:part"), "{name}");
    }
    for (cause, file) in foreign::flawed() {
        let (written, warnings) = write(appendix(&file.bytes()).unwrap(), false).unwrap();
        assert!(!dump(&written).contains("pdfaid:part") && warnings[0].key == "pdf-a-lost", "{cause}");
        let problem = write(stationery(&file.bytes(), Under::All), true).unwrap_err();
        assert!(problem.kind == ProblemKind::RenderNotConforming && problem.detail.contains(cause), "{problem}");
    }
}

#[test]
fn an_accessible_document_takes_no_appendix_and_no_glyph_without_a_character() {
    let (_, boxes) = foreign::sound().into_iter().find(|(name, _)| *name == "drawn-glyphs").unwrap();
    for (additions, cause) in [
        (appendix(&Foreign::default().bytes()).unwrap(), "tags"),
        (stationery(&boxes.bytes(), Under::First), "character"),
    ] {
        let problem = write(additions, true).unwrap_err();
        assert!(problem.kind == ProblemKind::RenderNotConforming && problem.detail.contains(cause), "{problem}");
    }
}

#[test]
fn what_would_be_lost_is_refused() {
    let on_page = |page| Foreign { page, more: vec![stream("/BBox[0 0 9 9]", "BT(Bob)Tj ET")], ..Foreign::default() };
    let field = "/Annots[<</Subtype/Widget/FT/Tx/T(name)/V(Ada)/Rect[0 0 9 9]/AP<</N 5 0 R>>>>]";
    let cut_off = [0x78, 0x01, 0x00, 0x09, 0x00, 0xf6, 0xff, b'q'];
    let cases = [
        (
            on_page("/Annots[<</Subtype/Widget/Parent<</FT/Tx/T(name)/V(Ada)>>/Rect[0 0 9 9]>>]"),
            "\"name\" is filled in",
        ),
        (on_page("/Annots[<</Subtype/Widget/FT/Btn/T(box)/V/Yes/Rect[0 0 9 9]>>]"), "\"box\" is filled in"),
        (Foreign { catalog: "/AcroForm<</NeedAppearances true>>", ..on_page(field) }, "\"name\" is filled in"),
        (
            on_page("/Annots[<</Subtype/Widget/FT/Btn/T(box)/V/Yes/AS/Yes/AP<</N<</on 5 0 R>>>>/Rect[0 0 9 9]>>]"),
            "\"box\"",
        ),
        (on_page("/Annots[<</Subtype/Highlight/Rect[0 0 9 9]>>]"), "\"Highlight\""),
        (Foreign { catalog: "/NeedsRendering true", ..Foreign::default() }, "XFA"),
        (on_page("/Contents[4 0 R 9 0 R]"), "a part of a page is missing"),
        (Foreign { more: vec![stream("/Filter/FlateDecode", cut_off)], ..on_page("/Contents[5 0 R]") }, "cut off"),
        (Foreign { more: vec![stream("/F(other)", "")], ..on_page("/Contents[5 0 R]") }, "another file"),
        (on_page("/Kids[2 0 R]"), "loop"),
        (Foreign::drawing("/Logo Do"), "XObject that is not there"),
        (Foreign::drawing("BT (open"), "does not end"),
    ];
    for (file, cause) in cases {
        let problem = refusal(&file.bytes());
        assert!(problem.kind == ProblemKind::RenderPdfInvalid && problem.detail.contains(cause), "{cause}: {problem}");
    }
    assert_eq!(refusal(b"<html>").detail, "\"asset:a.pdf\" cannot be added: it is not a PDF");
    let problem = ImportedPdf::read("a", &Foreign::default().bytes(), Some(1..=2), &Budget::default()).err().unwrap();
    assert!(problem.detail.ends_with("it has no page 2"));
}

#[test]
fn a_damaged_table_of_objects_is_rebuilt() {
    let whole = foreign::annotated().bytes();
    let written = |file: &[u8]| write(appendix(file).unwrap(), false).unwrap().0;
    let find = |word: &str| whole.windows(word.len()).position(|window| window == word.as_bytes()).unwrap();
    let (table, late) = (find("xref\n"), find("7 0 obj"));
    let one_entry_wrong =
        String::from_utf8_lossy(&whole).replace(&format!("{late:010}"), &format!("{:010}", late + 30));
    let damaged = [
        whole[..table].to_vec(),
        [b"Content-Type: application/pdf\r\n\r\n", &whole[..], b"\0\0\0"].concat(),
        [&whole[..late], b"% moves the last objects\n", &whole[late..]].concat(),
        one_entry_wrong.into_bytes(),
    ];
    damaged.iter().enumerate().for_each(|(case, file)| assert!(written(file) == written(&whole), "{case}"));
    assert_eq!(refusal(&whole[..late]).kind, ProblemKind::RenderPdfInvalid);
}

#[test]
fn cycles_and_bombs_end_at_a_limit() {
    let draws = |resources, more| Foreign { resources, more, ..Foreign::drawing("/X Do") };
    let own_form = draws("/XObject<</X 5 0 R>>", vec![stream("/Subtype/Form", "/X Do")]);
    let own_mask = draws("/XObject<</X 5 0 R>>", vec![stream("/Subtype/Image/SMask 5 0 R", "")]);
    // Each array holds the next twice.
    let arrays = (7..47).map(|next| format!("[{next} 0 R {next} 0 R]").into_bytes());
    let doubling =
        draws("/XObject<</X 5 0 R>>", [stream("/Subtype/Image/Decode 6 0 R", "")].into_iter().chain(arrays).collect());
    // Two bytes unpack to 128, three times over.
    let runs = "/Filter[/RunLengthDecode/RunLengthDecode/RunLengthDecode]/Subtype/Form";
    let packed = draws("/XObject<</X 5 0 R>>", vec![stream(runs, [0x81; 2200])]);
    for (file, limit) in [(own_form, "levels"), (own_mask, "levels"), (doubling, "unpacked"), (packed, "unpacked")] {
        let problem = refusal(&file.bytes());
        assert!(problem.kind == ProblemKind::RenderLimitExceeded && problem.detail.contains(limit), "{problem}");
    }
}

#[test]
fn a_mutated_file_is_added_or_refused() {
    let mut seeds = Vec::from_iter(foreign::sound().into_iter().chain(foreign::flawed()).map(|(_, file)| file.bytes()));
    seeds.push(bytes(&[page([text("Größe", None)])], &Document::default(), &Budget::default()).unwrap());
    let words =
        ["0", "-1", "99999999999", "5 0 R", "2 0 R", "[", "]", "<<", ">>", "(", "/", "null", ".", " ", "Q", "BI", "ID"];
    let rounds = std::env::var("PDF_MUTATIONS").map_or(1500, |rounds| rounds.parse().unwrap());
    let (mut random, mut added) = (fastrand::Rng::with_seed(10), 0);
    for _ in 0..rounds {
        let mut file = random.choice(&seeds).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..file.len());
            match random.u8(..4) {
                0 => file[at] = random.u8(..),
                1 => drop(file.drain(at..(at + random.usize(..12)).min(file.len()))),
                2 => drop(file.splice(at..=at, random.choice(words).unwrap().bytes())),
                _ => file[at..]
                    .iter_mut()
                    .filter(|byte| byte.is_ascii_digit())
                    .take(1)
                    .for_each(|digit| *digit = random.u8(b'0'..=b'9')),
            }
        }
        match appendix(&file).and_then(|additions| write(additions, false)) {
            Ok((written, _)) => {
                let volume = merge([written.into()], false, &Budget::default()).unwrap();
                assert!(lopdf::Document::load_mem(&volume).unwrap().get_pages().len() > 3);
                added += 1;
            }
            Err(problem) => {
                assert!(
                    matches!(problem.kind, ProblemKind::RenderPdfInvalid | ProblemKind::RenderLimitExceeded),
                    "{problem:?}"
                );
            }
        }
    }
    assert!((rounds / 4..rounds).contains(&added), "{added}");
}
