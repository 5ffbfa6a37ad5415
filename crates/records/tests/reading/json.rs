//! JSON Lines and lists.

use crms_records::{Fields, Options};

use crate::{read, read_with, records, rows, utf16};

const PAYLOADS: [&str; 2] = [r#"{"b": 0.10, "a": 12345678901234567890123}"#, r#"{"a": "Zoë"}"#];

#[test]
fn payloads_pass_on_as_they_are_written() {
    let [first, second] = PAYLOADS;
    for (file, numbers) in [
        (format!("{first}\n{second}"), [1, 2]),
        (format!("\u{feff}\r\n{first}\r\n  \r\n\u{feff}{second}\r\n\r\n"), [2, 4]),
        (format!("[{first},{second}]"), [1, 2]),
        (format!("\u{feff} [\n  {first},\n  {second}\n]\n"), [1, 2]),
    ] {
        assert_eq!(read(&file, &Fields::default()), PAYLOADS, "{file}");
        assert_eq!(rows(&file, &Fields::default()), numbers);
    }
    assert_eq!(read(utf16(&format!("\u{feff}{first}\r\n{second}"), u16::to_le_bytes), &Fields::default()), PAYLOADS);
    assert_eq!(read("{\n \"a\": 1\n}\n{\n}", &Fields::default()), ["{\n \"a\": 1\n}", "{\n}"]);
}

#[test]
fn a_broken_line_spoils_no_other() {
    let small = Options { max_payload_bytes: 20, ..Options::default() };
    let file = format!("{{\"a\": 1\n{{\"a\": \"{}\"}}\n{{}}\n", "x".repeat(100));
    let first = "row 1 is not valid JSON: EOF while parsing an object at column 7";
    assert_eq!(
        read_with(file, &Fields::default(), &small),
        [first, "row 2 is larger than the limit of 20 bytes", "{}"]
    );
    assert!(
        read("{}\n{“a”: 1}", &Fields::default())[1]
            .ends_with("at column 2; write straight quotes, not typographic ones")
    );
    for file in ["oops\n{}\n", "{oops\n{}\n", "[1, 2]\n{}\n", "{\"a\":\n\n{\"a\": 1}"] {
        assert_eq!(read(file, &Fields::default()).len(), 2, "{file}");
    }
}

#[test]
fn a_broken_list_is_refused_whole() {
    let small = Options { max_payload_bytes: 20, ..Options::default() };
    for (file, message) in [
        (
            "[{},\n]".into(),
            "the file is not valid JSON: trailing comma at line 2 column 1; remove the comma before the closing bracket",
        ),
        (
            "// March\n[\n{}]".into(),
            "the file is not valid JSON: expected value at line 1 column 1; remove the comment",
        ),
        (
            "[{},\n{},\n{'a': 1}]".into(),
            "the file is not valid JSON: key must be a string at line 3 column 2; write double quotes",
        ),
        ("[{}] {}".into(), "the file is not valid JSON: trailing characters at line 1 column 6"),
        ("[ ]".into(), "the file has no rows of data"),
        (format!("[{{}}, \"{}\"]", "x".repeat(2000)), "row 2 is larger than the limit of 20 bytes"),
    ] {
        assert_eq!(read_with(file, &Fields::default(), &small), [format!("file: {message}")]);
    }
}

#[test]
fn values_are_picked_by_their_paths() {
    let picks = ["to.name", "items[1]", "to", "nothing"].map(String::from).to_vec();
    let options = Options { picks, language_from: Some("lang".into()), ..Options::default() };
    let file = br#"{"to": {"n\u0061me": "Zo\u00eb"}, "items": [1, 2.50], "lang": "de"}"#;
    let record = records(file, &Fields::default(), &options).unwrap().remove(0);
    assert_eq!(
        (record.picked, record.language),
        (["Zoë", "2.50", "", ""].map(String::from).to_vec(), Some("de".into()))
    );
}
