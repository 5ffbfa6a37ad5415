use crms_base::{Files, ProblemKind, Warnings};
use crms_graphics::picture::Content;
use crms_graphics::{Rect, media_type};

use crate::{assert_refused, decode, decode_with, file};

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">{content}</svg>"#)
}

#[test]
fn natural_sizes_follow_css() {
    let cases = [
        (r#"width="1in" height="3em""#, (Some(96.0), Some(48.0), Some(2.0))),
        (r#"viewBox="5 5 30 10""#, (None, None, Some(3.0))),
        (r#"viewBox="0 0 30 10" width="100%" height="20""#, (None, Some(20.0), Some(3.0))),
        (r#"viewBox="0 0 30 10" width="10" height="10""#, (Some(10.0), Some(10.0), Some(1.0))),
        (r#"width="0" height="0""#, (Some(0.0), Some(0.0), None)),
        ("", (None, None, None)),
    ];
    for (attributes, expected) in cases {
        let picture = decode(format!("<svg {attributes}/>")).unwrap();
        assert_eq!((picture.width(), picture.height(), picture.ratio()), expected, "{attributes}");
    }
}

#[test]
fn a_drawing_fills_another_rectangle_as_in_a_browser() {
    let rect = Rect { x: 100.0, y: 0.0, width: 80.0, height: 40.0 };
    let cases = [
        (r#"viewBox="0 0 10 10""#, [120.0, 0.0, 40.0, 40.0]),
        (r#"viewBox="0 0 10 10" width="30" height="90""#, [120.0, 0.0, 40.0, 40.0]),
        (r#"viewBox="5 0 10 10" preserveAspectRatio="xMaxYMin""#, [120.0, 0.0, 40.0, 40.0]),
        (r#"viewBox="0 0 10 10" preserveAspectRatio="xMidYMax slice""#, [100.0, -40.0, 80.0, 80.0]),
        (r#"viewBox="0 0 10 10" preserveAspectRatio="none""#, [100.0, 0.0, 80.0, 40.0]),
        (r#"width="20" height="20""#, [100.0, 0.0, 40.0, 20.0]),
        ("", [100.0, 0.0, 10.0, 10.0]),
    ];
    for (attributes, expected) in cases {
        let picture = decode(format!(r#"<svg {attributes}><rect width="10" height="10"/></svg>"#)).unwrap();
        let Content::Svg(svg) = picture.content() else { panic!() };
        let ink = svg.tree(Default::default()).unwrap().root().abs_bounding_box().unwrap();
        let ink = Rect { x: ink.x(), y: ink.y(), width: ink.width(), height: ink.height() };
        let Rect { x, y, width, height } = svg.transform_into(rect).bounds(ink);
        assert_eq!([x, y, width, height].map(f32::round), expected, "{attributes}");
    }
}

#[test]
fn files_as_editors_save_them_are_read() {
    let saved = "\u{feff}\r\n<?xml version=\"1.0\"?>\r\n<!-- <html> -->\r\n\
        <!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd\" [\r\n\
        <!ENTITY ns \"http://www.w3.org/2000/svg\">]>\r\n<s:svg xmlns:s=\"&ns;\" width=\"7\"/>";
    assert_eq!(media_type(saved.as_bytes()), Some("image/svg+xml"));
    assert_eq!(decode(saved).unwrap().width(), Some(7.0));
}

#[test]
fn every_outside_address_is_refused() {
    let contents = [
        r#"<image href="https://example.com/a.png"/>"#,
        r#"<image xlink:href="Cargo.toml"/>"#,
        r#"<use href="file:///sprites.svg#a"/>"#,
        r#"<filter><feImage href="//example.com/a.png"/></filter>"#,
        r#"<rect fill="URL( 'https://example.com/a.svg#g' )"/>"#,
        r#"<rect style="mask: url(a.svg#m)"/>"#,
        r#"<style>rect { fill: url(https://example.com/a.svg#g) }</style><rect/>"#,
        r#"<style>@import "https://example.com/a.css";</style>"#,
        r#"<style>@IMPORT url(a.css);</style>"#,
        r#"<style>@font-face { font-family: a; src: local("a"), url(https://example.com/a.woff) }</style>"#,
        r#"<?xml-stylesheet type="text/css" href="a.css"?>"#,
    ];
    for content in contents {
        assert_refused(&decode(svg(content)).expect_err(content), "render-resource-refused", "lies outside");
    }
}

#[test]
fn an_address_that_would_not_be_loaded_is_no_fault() {
    let content = r#"<style>/* @import "a.css"; */ .unused { fill: url(a.svg#g) }</style>
        <a href="https://example.com"><text aria-label="url(a)">url(https://example.com)</text></a>"#;
    assert!(decode(svg(content)).is_ok());
}

#[test]
fn a_part_of_another_file_is_refused_and_a_background_is_not() {
    let assets = Files::from([("parts.svg".to_owned(), svg("<g id='a'/>").into())]);
    let with = |content| decode_with(&assets, &Warnings::default(), svg(content));
    assert_refused(&with("<use href='asset:parts.svg#a'/>").unwrap_err(), "render-resource-refused", "another file");
    assert!(with("<g style='background: url(asset:parts.svg)'/>").is_ok());
}

#[test]
fn images_come_from_the_resources_of_each_render() {
    let outer = svg(r#"<image href="asset:inner"/>"#);
    let with = |inner: Vec<u8>| {
        decode_with(&Files::from([("inner".to_owned(), inner.into())]), &Warnings::default(), outer.clone())
    };
    assert!(with(file("rgb.png")).is_ok());
    assert_refused(
        &with(b"GIF89a".to_vec()).unwrap_err(),
        "render-resource-refused",
        "\"asset:inner\" is not a valid GIF",
    );
    assert_refused(&with(outer.clone().into()).unwrap_err(), "render-limit-exceeded", "pictures within pictures");
    assert_refused(&decode(outer).unwrap_err(), "render-resource-refused", "does not exist");
}

#[test]
fn small_files_that_would_grow_huge_are_refused() {
    let levels = |level: &dyn Fn(usize) -> String| svg(&(0..12).map(level).collect::<String>());
    let uses = levels(&|n| format!("<g id='a{n}'>{}</g>", format!("<use href='#a{}'/>", n + 1).repeat(10)));
    let markers = levels(&|n| {
        format!("<marker id='a{n}'><path d='M0 0{}' marker-mid='url(#a{})'/></marker>", "h1".repeat(50), n + 1)
    });
    let wide = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>{}", "a".repeat(10_000), svg(&"&a;".repeat(10_000)));
    let deep = svg(&format!("{}{}", "<g>".repeat(50_000), "</g>".repeat(50_000)));
    for (file, cause) in [(uses, "as often as"), (markers, "as often as"), (wide, "entities"), (deep, "nested")] {
        assert_refused(&decode(file).unwrap_err(), "render-limit-exceeded", cause);
    }
    let nested = format!("<!DOCTYPE svg [<!ENTITY a 'a'><!ENTITY b '&a;&a;'>]>{}", svg("&b;"));
    assert_refused(&decode(nested).unwrap_err(), "render-resource-refused", "another entity");
    let external = format!("<!DOCTYPE svg [<!ENTITY a SYSTEM 'Cargo.toml'>]>{}", svg("<text>&a;</text>"));
    assert_refused(&decode(external).unwrap_err(), "render-resource-refused", "entity");
}

#[test]
fn spans_count_more_when_they_share_a_line() {
    let text = |span: &str| decode(svg(&format!("<text>{}</text>", span.repeat(4000))));
    assert_refused(&text("<tspan>abc</tspan>").unwrap_err(), "render-limit-exceeded", "elements and letters");
    text("<tspan x='0'>abc</tspan>").unwrap();
}

#[test]
fn numbers_that_overflow_are_refused() {
    let huge = svg(
        r#"<text x="200" y="360" font-size="1e38" font-family="Arial" font-weight="bold" stroke="red">Painted</text>"#,
    );
    assert_refused(&decode(huge).unwrap_err(), "render-resource-refused", "too large to draw");
}

#[test]
fn a_character_that_no_font_has_is_named() {
    for (text, cause) in [("to 東京 𒀭", "U+1202D"), ("a\u{1e944}", "U+1E944")] {
        assert_refused(&decode(svg(&format!("<text>{text}</text>"))).unwrap_err(), "render-glyph-missing", cause);
    }
    assert!(decode(svg("<text>1\u{202f}000\u{200d} €</text>")).is_ok());
}

#[test]
fn what_is_not_drawn_gives_a_warning_every_time() {
    let blurred = svg(r#"<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><circle r="9" filter="url(#f)"/>"#);
    for _ in 0..2 {
        let warnings = Warnings::default();
        decode_with(&Files::new(), &warnings, blurred.clone()).unwrap();
        let [warning] = &warnings.into_vec()[..] else { panic!("not one warning") };
        assert!(warning.key == "svg-unsupported" && warning.detail.contains("\"asset:logo\" has filters"));
    }
}

/// The sample with some of its attribute values replaced by odd ones.
pub fn mutations() -> impl Iterator<Item = String> {
    let sample = String::from_utf8(file("features.svg")).unwrap();
    let odd = ["", "0", "-1", "1e38", "1e-38", "100%", "url(#dots)", "url(#soft)", "#star", "url(", "é(", "scale(0)"];
    let mut random = fastrand::Rng::with_seed(5);
    (0..40).map(move |_| {
        let parts = sample.split('"').enumerate();
        let mut pick = |(index, part)| {
            if index % 2 == 1 && index > 4 && random.u8(..12) == 0 { odd[random.usize(..odd.len())] } else { part }
        };
        parts.map(&mut pick).collect::<Vec<_>>().join("\"")
    })
}

#[test]
fn odd_values_are_drawn_or_refused_as_their_senders_fault() {
    let problems: Vec<_> = mutations().filter_map(|text| decode(text).err()).collect();
    assert!(problems.len() < 30, "{problems:?}");
    assert!(problems.iter().all(|problem| problem.kind == ProblemKind::RenderResourceRefused), "{problems:?}");
}
