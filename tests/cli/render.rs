//! What `crms render` reads and writes.

use std::fs::{self, File};

use crate::{Desk, text};

#[test]
fn a_folder_brings_its_settings_messages_and_sample() {
    let desk = Desk::with(&[
        ("t/template.ftl", "${crms.t('sum')} ${sum} ${at?datetime.iso?string('HH:mm')}"),
        ("t/template.toml", "language = 'de-DE'\ntime_zone = 'Europe/Berlin'"),
        ("t/messages/de.json", r#"{"sum": "Summe"}"#),
        ("t/messages/en.json", r#"{"sum": "Total"}"#),
        ("t/sample.json", r#"{"sum": 1234.5, "at": "2027-01-01T12:00:00Z"}"#),
        ("other.json", r#"{"sum": 1, "at": "2027-07-01T12:00:00Z"}"#),
    ]);
    assert_eq!(desk.succeeds("render t --format markup"), "Summe 1.234,5 13:00");
    assert_eq!(desk.succeeds("render t --format markup --payload other.json"), "Summe 1 14:00");
    assert_eq!(desk.succeeds("render t --format MARKUP --language en --time-zone UTC"), "Total 1,234.5 12:00");
}

#[test]
fn an_html_file_is_a_template_only_with_a_payload() {
    let desk = Desk::with(&[("page.HTML", "${a}"), ("a.json", r#"{"a": "<b>"}"#)]);
    assert_eq!(desk.succeeds("render page.HTML --format markup"), "${a}");
    assert_eq!(desk.succeeds("render page.HTML --format markup --payload a.json"), "&lt;b&gt;");
}

#[test]
fn the_payload_may_come_from_standard_input() {
    let desk = Desk::with(&[("t.ftl", "${a}"), ("a.json", r#"{"a": 7}"#)]);
    let mut command = desk.command("render t.ftl --format markup --payload -");
    assert_eq!(command.stdin(File::open(desk.path("a.json")).unwrap()).output().unwrap().stdout, b"7");
}

#[test]
fn the_format_comes_from_the_flag_else_the_ending_else_the_kind() {
    let desk = Desk::with(&[("t.ftl", "<p>a</p>")]);
    for (options, file, start) in [
        ("--format markup", "a.pdf", "<p>"),
        ("--language de", "b.HTML", "<!DOCTYPE html>"),
        ("--language de", "b.xhtml", "<!DOCTYPE html>"),
        ("--language de", "c.pdf", "%PDF-"),
        ("--language de", "d", "%PDF-"),
    ] {
        assert_eq!(desk.succeeds(&format!("render t.ftl {options} -o {file}")), "");
        assert!(text(&fs::read(desk.path(file)).unwrap()).starts_with(start), "{file}");
    }
    desk.is_refused("render t.ftl -o a.xls", "format-unsupported");
}

#[test]
fn assets_attachments_and_the_profile_are_reached_by_name() {
    let sources = ["asset:icons/a", "asset:b", "asset:tenant/c", "attachment:d", "attachment:e"];
    let template = sources.map(|source| format!("<img src='{source}'>")).concat() + "${crms.tenant.name}";
    let desk = Desk::with(&[
        ("t/template.ftl", &template),
        ("t/assets/icons/a", "aaa"),
        ("t/sample/d", "ddd"),
        ("t/sample/e", "old"),
        ("brand/data.json", r#"{"name": "Lark"}"#),
        ("brand/assets/c", "ccc"),
        ("b", "bbb"),
        ("e", "eee"),
    ]);
    let page = desk.succeeds("render t --format html --asset b=b --attach e=e --profile brand");
    let contents: Vec<&str> = page.split("base64,").skip(1).map(|rest| &rest[..4]).collect();
    assert_eq!(contents, ["YWFh", "YmJi", "Y2Nj", "ZGRk", "ZWVl"]);
    assert!(page.ends_with("Lark"));
    desk.is_refused("render t --format html --profile brand", "render-asset-unknown");
}

#[test]
fn a_pdf_loads_nothing_from_the_disk() {
    let desk =
        Desk::with(&[("page.html", "<img src='a.svg'>"), ("a.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")]);
    desk.is_refused("render page.html", "render-resource-refused");
}

#[test]
fn a_payload_becomes_markup_only_as_a_clean_picture() {
    let picture =
        "<svg xmlns='http://www.w3.org/2000/svg' onload='a()'><script>b()</script><rect width='5' height='5'/></svg>";
    let desk = Desk::with(&[("t.ftl", "${crms.svg(a)}"), ("a.json", &format!(r#"{{"a": "{picture}"}}"#))]);
    let markup = desk.succeeds("render t.ftl --payload a.json --format markup");
    assert!(markup.starts_with("<svg") && !markup.contains("onload") && !markup.contains("script"), "{markup}");
}

#[cfg(unix)]
#[test]
fn a_link_may_not_leave_the_folder() {
    use std::os::unix::fs::symlink;

    let desk = Desk::with(&[("t/template.ftl", "<img src=asset:b>"), ("t/assets/a", "aaa"), ("private", "")]);
    symlink("a", desk.path("t/assets/b")).unwrap();
    symlink("nowhere", desk.path("t/assets/.#lock")).unwrap();
    assert!(desk.succeeds("render t --format html").contains("YWFh"));
    symlink("../../private", desk.path("t/assets/c")).unwrap();
    assert!(desk.is_refused("render t", "revision-invalid").contains("assets/c is a link that leaves the folder"));
}

#[test]
fn a_refusal_shows_its_place_and_leaves_files_alone() {
    let desk = Desk::with(&[("t.ftl", "<p>\n  ${street}"), ("old.pdf", "old")]);
    for file in ["old.pdf", "new.pdf"] {
        let message = desk.is_refused(&format!("render t.ftl -o {file}"), "template-render-failed|2|5");
        assert!(message.contains("--> t.ftl:2:5\n  2 |   ${street}\n    |     ^\n"), "{message}");
    }
    assert_eq!(fs::read(desk.path("old.pdf")).unwrap(), b"old");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn a_rejected_payload_lists_every_violation() {
    let schema = r#"{"required": ["a"], "properties": {"b": {"type": "string"}}}"#;
    let desk = Desk::with(&[("t/template.ftl", ""), ("t/schema.json", schema), ("b.json", r#"{"b": 1}"#)]);
    let message = desk.is_refused("render t --payload b.json", "payload-rejected");
    assert!(message.contains("- /a is missing") && message.contains("- /b must be a string, not 1"), "{message}");
}

#[test]
fn an_unknown_language_or_zone_is_refused() {
    let desk = Desk::with(&[("t.ftl", "")]);
    desk.is_refused("render t.ftl --language 12", "language-invalid");
    desk.is_refused("render t.ftl --time-zone Europe/Atlantis", "time-zone-invalid");
}

#[test]
fn wrong_usage_exits_with_2() {
    let desk = Desk::with(&[("page.html", "mine")]);
    for line in ["render", "render gone.ftl", "render page.html --asset a", "render page.html -o ./page.html"] {
        assert_eq!(desk.command(line).output().unwrap().status.code(), Some(2), "{line}");
    }
    assert_eq!(fs::read(desk.path("page.html")).unwrap(), b"mine");
}
