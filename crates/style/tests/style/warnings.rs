//! What is said about CSS that was not applied.

use crms_base::Position;

use crate::*;

fn places(warnings: &[Warning]) -> Vec<(u32, u32)> {
    warnings.iter().filter_map(|warning| warning.position).map(|Position { line, column }| (line, column)).collect()
}

#[test]
fn each_fault_has_its_key() {
    for (css, key) in [
        ("p { grid-template-columns: subgrid }", "css-unsupported"),
        ("p { filter: blur(1px) }", "css-unsupported"),
        ("p { writing-mode: vertical-rl }", "css-unsupported"),
        ("p { rotate: x 1deg }", "css-unsupported"),
        ("p { background: repeating-conic-gradient(red, blue) }", "css-unsupported"),
        ("p { footnote-display: inline }", "css-unsupported"),
        ("p::after { content: image-set('a' 1x) }", "css-unsupported"),
        ("p::first-line { color: red }", "css-unsupported"),
        ("p::first-letter { initial-letter: 2 }", "css-unsupported"),
        ("@font-face { font-family: Own; src: url(a); size-adjust: 90% }", "css-unsupported"),
        ("@page :nth(1 of chapter) { margin: 0 }", "css-unsupported"),
        ("@page { @top-left { filter: blur(1px) } }", "css-unsupported"),
        ("@container (width > 0) { p { color: red } }", "css-unsupported"),
        ("p { colour: red }", "css-invalid"),
        ("p { width: 10 }", "css-invalid"),
        ("p { padding: -1px }", "css-invalid"),
        ("p { color: }", "css-invalid"),
        ("p { color red }", "css-invalid"),
        ("p { --a: 1px; color: var(--a) }", "css-invalid"),
        ("p:unheard-of { color: red }", "css-invalid"),
    ] {
        let (_, warnings) = with_warnings(&format!("<style>{css}</style><p>"));
        assert_eq!((keys(&warnings), places(&warnings).len()), (vec![key], 1), "{css}");
    }
}

#[test]
fn what_cannot_change_the_page_passes_in_silence() {
    parse(
        r"<style>
        p { cursor: pointer; transition: all 1s; mso-line-height-rule: exactly; -moz-osx-font-smoothing: grayscale;
            *zoom: 1; _height: 1px; width: 1px\9; display: -ms-flexbox; box-shadow: none; outline: 0; hyphens: manual;
            filter: progid:DXImageTransform.Microsoft.gradient(enabled=false); text-align: var(--undefined) }
        p:hover, .unused, p::selection, p::before, h1::first-line { filter: blur(1px); zoom: 2 }
        p::-moz-focus-inner { border: 0 }
        @font-face { font-family: Icons; src: url(a) }
        @keyframes spin { to { rotate: 1turn } }
        @media screen { p { nonsense: 1 } }
        </style><p>",
    );
}

#[test]
fn an_invalid_declaration_leaves_the_one_before_it() {
    let (document, warnings) = with_warnings("<p id=x style='color: green; color: 1px; order: 1'>");
    assert_eq!((subject_style(&document).color, subject_style(&document).order), (GREEN, 1));
    assert_eq!(warnings[0].detail, "`color: 1px` is not valid CSS and was ignored");
}

#[test]
fn places_are_in_the_markup_also_when_the_sheet_is_cached() {
    let html = "<title>ä</title><style>p { a: b;\r\n  c: d }</style>\r\n<p style=\"e: f; font-family: &quot;g&quot;\">";
    let sheets = &SheetCache::default();
    for lines_before in 0..2 {
        let warnings = Warnings::default();
        let context =
            StyleContext { resources: Resources::default(), sheets, budget: &Budget::default(), warnings: &warnings };
        StyledDocument::parse(&("\n".repeat(lines_before as usize) + html), context).unwrap();
        assert_eq!(
            places(&warnings.into_vec()),
            [(1, 28), (2, 3), (3, 11)].map(|(line, column)| (line + lines_before, column))
        );
    }
}

#[test]
fn a_linked_sheet_is_named() {
    let (_, warnings) = attempt("<p><link rel=stylesheet href='asset:a.css'>", &[("a.css", "\np { a: b }")]).unwrap();
    assert_eq!(warnings[0].detail, "`a: b` is not valid CSS and was ignored, in line 2, column 5 of \"asset:a.css\"");
    assert_eq!(places(&warnings), [(1, 31)]);
}

/// A rule that may hold others is compiled with its sheet, and any other when it first matches.
#[test]
fn declarations_mean_the_same_whenever_they_are_compiled() {
    let pieces = Vec::from_iter(
        "color: red|width: 1px|--a: 2px|height: var(--a)|*zoom: 1|filter: blur(1px)|a: b|ä| !important|:|;|;|;|;\n|(a)|'a'|&"
            .split('|'),
    );
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..300 {
        let body = String::from_iter((0..random.usize(..9)).map(|_| pieces[random.usize(..pieces.len())]));
        let [late, early] = ["/* */", "/*@*/"].map(|comment| {
            let (document, warnings) = with_warnings(&format!("<style>\n #x {{{comment}{body}}}</style><p id=x>"));
            (subject_style(&document), warnings)
        });
        assert_eq!(late, early, "{body}");
    }
}
