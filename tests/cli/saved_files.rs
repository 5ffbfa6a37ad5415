//! Files and variables as people, editors and shells leave them: the same result, or a message that names the cause.

use crate::Desk;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn files_are_read_as_users_save_them() {
    let desk = Desk::with(&[
        ("t/Template.FTL", "\u{feff}${crms.t('a')}${b}"),
        ("t/template.toml", "\u{feff}language = 'de'\r\n"),
        ("t/schema.json", "\u{feff}{\r\n}"),
        ("t/messages/de.JSON", "\u{feff}{\"a\": \"ä\"}\r\n"),
        ("t/sample.json", "\u{feff}{\"b\": 0.5}\r\n"),
    ]);
    desk.put("t/messages/._de.json", b"\0\xFF");
    assert_eq!(desk.succeeds("render t --format markup"), "ä0,5");
}

#[test]
fn what_powershell_writes_is_read() {
    let desk = Desk::with(&[]);
    for (name, text) in [
        ("t/template.ftl", "${crms.t('a')} ${b} ${crms.tenant.c} ß"),
        ("t/template.toml", "language = 'de'\r\n"),
        ("t/messages/de.json", r#"{"a": "ä"}"#),
        ("payload.json", r#"{"b": 0.5}"#),
        ("p/data.json", r#"{"c": "€"}"#),
    ] {
        desk.put(name, &utf16(text));
    }
    assert_eq!(desk.succeeds("render t --payload payload.json --profile p --format markup"), "ä 0,5 € ß");
}

#[test]
fn a_style_sheet_is_decoded_or_refused() {
    let sheet = "p::before { content: 'Grüße' }";
    let desk =
        Desk::with(&[("a.html", "<link rel=stylesheet href=asset:a.css><p>"), ("plain.css", sheet), ("empty.css", "")]);
    desk.put("wide.css", &utf16(sheet));
    desk.put("ansi.css", &Vec::from_iter(sheet.chars().map(|character| character as u8)));

    let html = desk.succeeds("render a.html --asset a.css=wide.css --format html");
    assert!(html.contains(&base64_simd::STANDARD.encode_to_string(sheet)), "{html}");
    let drawn = |name| {
        desk.succeeds(&format!("render a.html --asset a.css={name} -o a.pdf"));
        let pdf = lopdf::Document::load(desk.path("a.pdf")).unwrap();
        pdf.get_page_content(pdf.get_pages()[&1])
    };
    assert_eq!(drawn("wide.css"), drawn("plain.css"));
    assert_ne!(drawn("wide.css"), drawn("empty.css"));

    for format in ["pdf", "html"] {
        let line = format!("render a.html --asset a.css=ansi.css --format {format}");
        assert!(desk.is_refused(&line, "render-resource-refused").contains("\"asset:a.css\" is not UTF-8 text"));
    }
}

#[test]
fn an_asset_is_found_however_its_letters_are_composed() {
    for (stored, typed) in [("Bu\u{308}ro", "Büro"), ("Büro", "Bu\u{308}ro")] {
        let desk = Desk::with(&[("t/template.ftl", &format!("<img src=asset:{typed}>"))]);
        desk.put(&format!("t/assets/{stored}"), b"hi");
        assert!(desk.succeeds("render t --format html").contains(";base64,aGk="));
    }
}

#[test]
fn backups_and_lock_files_are_no_assets() {
    let desk = Desk::with(&[("t/template.ftl", "<img src=asset:b>"), ("t/assets/a", "")]);
    for name in ["a~", "#a#", "~$a.docx", ".DS_Store", "Thumbs.db", "__MACOSX/a"] {
        desk.put(&format!("t/assets/{name}"), b"");
    }
    assert!(desk.is_refused("render t --format html", "render-asset-unknown").ends_with("use one of: a\n"));
}

#[test]
fn a_slip_is_named_with_its_file() {
    for (file, content, key, remarks) in [
        ("sample.json", "{“a”: 1}", "payload-rejected", ["sample.json", "straight quotes"]),
        ("schema.json", "{\"not\": {\"type\": [],}}", "revision-invalid", ["the schema", "remove the comma"]),
        ("template.toml", "language = “de”", "revision-invalid", ["template.toml, line 1", "straight quotes"]),
        ("template.toml", "language\u{a0}= 'de'", "revision-invalid", ["template.toml, line 1", "no-break space"]),
        ("template.toml.txt", "language = 'de'", "revision-invalid", ["template.toml.txt", "Rename it"]),
        ("template.ftl", "${name}", "template-render-failed|1|3", ["name is missing", "No payload was given"]),
    ] {
        let message = Desk::with(&[("template.ftl", ""), (file, content)]).is_refused("render .", key);
        assert!(remarks.iter().all(|remark| message.contains(remark)), "{message}");
    }
    let desk = Desk::with(&[("a.ftl", ""), ("p/data.json.txt", "{}"), ("p/assets/logo.svg", "")]);
    assert!(desk.is_refused("render a.ftl --profile p", "revision-invalid").contains("Rename it to data.json"));
}

#[test]
fn quotes_never_become_part_of_a_variable() {
    let desk = Desk::with(&[("a.ftl", "")]);
    let message = desk.is_refused("MASTER_KEY=\"0123456789abcdef\" render a.ftl", "settings-invalid");
    assert!(message.contains("MASTER_KEY has quotes") && !message.contains("0123"), "{message}");
}
