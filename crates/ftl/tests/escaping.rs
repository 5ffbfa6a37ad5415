//! Values in CSS, where entities protect nothing.

#![cfg(test)]

mod common;

use common::render;
use cssparser::{Parser, Token};

fn with_value(source: &str, value: &str) -> String {
    render(source, &serde_json::json!({ "x": value }).to_string()).unwrap()
}

/// Ways in which `${x}` can reach the place of `@`.
fn routes(place: &str) -> [String; 8] {
    let (before, after) = place.split_once('@').unwrap();
    [
        format!("{before}${{x}}{after}"),
        format!("<#macro m v>${{v}}</#macro>{before}<@m x/>{after}"),
        format!("<#macro m>{before}<#nested>{after}</#macro><@m>${{x}}</@m>"),
        format!("<#assign c>${{x}}</#assign>{before}${{c}}{after}"),
        format!("<#assign c>{before}${{x}}{after}</#assign>${{c}}"),
        format!("<#assign a>{before}</#assign><#assign b>${{a + x}}{after}</#assign>${{b}}"),
        format!("{before}${{x?esc}}{after}"),
        format!("<#attempt><style>'${{absent}}<#recover></#attempt>{before}${{x}}{after}"),
    ]
}

fn hostile_values() -> impl Iterator<Item = String> {
    const PARTS: [&str; 22] = [
        "\"", "'", "\\", "\n", "\r", "\u{C}", "</style>", "}", "{", ";", "/*", "*/", "&quot;", "&", " ", "ü", "a", "(",
        ")", "url(", "@import", ":",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    (0..300).map(move |_| (0..random.usize(1..6)).map(|_| PARTS[random.usize(..PARTS.len())]).collect())
}

/// The tokens of a declaration list as a real CSS parser sees them, without white space.
fn tokens(css: &str) -> Vec<Token<'_>> {
    let mut parser = Parser::new(css);
    std::iter::from_fn(|| parser.next().ok().cloned()).collect()
}

#[test]
fn a_value_in_a_css_string_reads_as_itself() {
    let places = [
        ("<style>p{content:\"@\";x:y}</style>", "<style>p{", "}</style>"),
        ("<STYLE media='a>b'>/* \" */p{content:'@';x:y}</STYLE>", "<STYLE media='a>b'>/* \" */p{", "}</STYLE>"),
        ("<p style=\"content:'@';x:y\">", "<p style=\"", "\">"),
        ("<p class=a style='content:&quot;@&quot;;x:y'>", "<p class=a style='", "'>"),
    ];
    for value in hostile_values() {
        for (place, before, after) in places {
            for source in routes(place) {
                let output = with_value(&source, &value);
                let css = output.strip_prefix(before).unwrap().strip_suffix(after).unwrap().replace("&quot;", "\"");
                assert!(!css.contains('<'), "{source}: {output}");
                let found = tokens(&css);
                assert_eq!(
                    (found.len(), &found[2]),
                    (7, &Token::QuotedString(value.as_str().into())),
                    "{source}: {output}"
                );
            }
        }
    }
}

#[test]
fn a_bare_value_cannot_leave_its_declaration() {
    for value in hostile_values() {
        for source in routes("<style>p{color:@;x:y}</style>") {
            let output = with_value(&source, &value);
            let css = output.strip_prefix("<style>p{").unwrap().strip_suffix("}</style>").unwrap();
            let found = tokens(css);
            let is_active = |token: &&Token<'_>| {
                matches!(
                    token,
                    Token::Semicolon | Token::CloseCurlyBracket | Token::CurlyBracketBlock | Token::UnquotedUrl(_)
                )
            };
            assert_eq!(found.iter().filter(is_active).count(), 1, "{output}");
            assert!(found.last() == Some(&Token::Ident("y".into())) && !css.contains('<'), "{output}");
        }
    }
}

#[test]
fn honest_values_stay_as_they_are() {
    let cases = [
        ("<style>p::after{content:\"${x}\"}</style>", "Müller & Söhne"),
        ("<style>p{color:${x}}</style>", "#14467c"),
        ("<style>p{color:${x}}</style>", "rgb(20 70 124 / 50%) !important"),
        ("<style>p{font-family:${x}}</style>", "\"Liberation Sans\", serif"),
        ("<style>p{${x}}</style>", "color: red; margin: 0"),
        ("<p style=\"${x}\">", "color: red; background: url(asset:logo.svg)"),
        ("<p style=\"width: ${x}\">", "12.5mm"),
        ("<style/>${x}", "a: b (c);"),
        ("<!-- <style> -->${x}", "a: b {c}"),
        ("<title><style></title><p title='<style>'>${x}", "a: b {c}"),
        ("<style>p{content:'}</style>${x}", "a: b {c}"),
    ];
    for (source, value) in cases {
        assert_eq!(with_value(source, value), source.replace("${x}", value));
    }
}

#[test]
fn compressing_and_computed_tag_names_keep_the_context() {
    let expected = "<style>p{content:'a\\27 b'}</style>";
    assert_eq!(with_value("<#compress> <style>p{content:'${x}'}</style> </#compress>", "a'b"), expected);
    assert_eq!(with_value("<${'style'}>p{content:'${x}'}</style>", "a'b"), expected);
}

#[test]
fn lines_in_a_css_string_break_as_css_does() {
    let sheet = with_value("<style>p::after { content: '${crms.lines(x)}' }</style>", "a\r\nb");
    assert_eq!(sheet, r"<style>p::after { content: 'a\a b' }</style>");
}

#[test]
fn a_value_cannot_leave_an_attribute_without_quotes() {
    for source in routes("<p class=@ id=x>") {
        assert_eq!(with_value(&source, "a hidden\n>"), "<p class=a&#32;hidden&#10;&gt; id=x>", "{source}");
    }
}
