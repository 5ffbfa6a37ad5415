//! `crms new`.

use crate::{Desk, text};

#[test]
fn an_example_is_written_once_and_renders_as_it_says() {
    let desk = Desk::with(&[]);
    let advice = text(&desk.command("new contract lease").output().unwrap().stderr);
    assert_eq!(advice, "Wrote lease; render it with: crms render lease -o contract.docx\n");
    desk.succeeds("render lease -o contract.docx");

    desk.put("lease/sample.json", b"mine");
    desk.is_refused("new contract lease", "already-exists");
    assert_eq!(std::fs::read(desk.path("lease/sample.json")).unwrap(), b"mine");
}

#[test]
fn without_a_known_name_it_lists_them() {
    for line in ["new", "new nothing"] {
        let output = Desk::with(&[]).command(line).output().unwrap();
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains("invoice, labels"), "{output:?}");
    }
}
