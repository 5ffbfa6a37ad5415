//! Text that stands alone in its block takes short cuts, and must come out as it does inside an inline box.

use crate::harness::try_lay_out;

const WORDS: [&str; 12] = [
    "a",
    "To",
    "AVA",
    "well-made",
    "1.234,50\u{a0}€",
    "(x)",
    "Müller",
    "office",
    "a/b",
    "x\u{ad}y",
    "Schifffahrt",
    " ",
];

const DECLARATIONS: [&str; 20] = [
    "font-family: serif",
    "text-align: right",
    "text-align: center",
    "text-align: justify",
    "text-align-last: justify",
    "direction: rtl",
    "letter-spacing: 1px",
    "word-spacing: 3px",
    "white-space: nowrap",
    "white-space: pre-wrap",
    "word-break: break-all",
    "overflow-wrap: anywhere",
    "hyphens: auto",
    "text-indent: 7px",
    "line-height: 0",
    "line-height: 30px",
    "width: min-content",
    "width: 40px",
    "float: left",
    "text-transform: uppercase",
];

#[test]
fn a_span_around_all_the_text_changes_nothing() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..150 {
        let mut block = |tag: &str| {
            let style = random.choose_multiple(DECLARATIONS, 2).join(";");
            let text = Vec::from_iter((0..random.usize(1..6)).map(|_| WORDS[random.usize(..WORDS.len())])).join(" ");
            format!("<{tag} style='{style}'>[W{text}]</{tag}>")
        };
        let cells = ["td"; 5].map(&mut block).concat();
        let html = format!("<table><tr>{cells}</table>{}", ["p"; 8].map(block).concat());
        let words = |open, close| {
            let pages = try_lay_out(&html.replace('[', open).replace(']', close), true).unwrap();
            Vec::from_iter(pages.words.into_iter().map(|word| (word.text, word.page, word.left, word.baseline)))
        };
        assert_eq!(words("", ""), words("<span>", "</span>"), "{html}");
    }
}
