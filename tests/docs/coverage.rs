//! What the product has, the manual names. Routes, settings and built-ins are checked beside their own tests.

use std::path::Path;

use crms_base::ProblemKind;

use crate::crms_text;
use crate::pages::{self, ROOT, assert_no_faults};

#[test]
fn the_error_keys_are_listed_with_their_statuses() {
    let page = include_str!("../../docs/errors.md");
    let rows = page.lines().filter_map(|line| {
        let mut cells = line.split(" | ");
        let status: u16 = cells.next()?.strip_prefix("| ")?.parse().ok()?;
        Some(cells.next()?.split(", ").map(move |key| (status, key.trim_matches('`'))))
    });
    let mut listed: Vec<_> = rows.flatten().collect();
    let mut kinds: Vec<_> = ProblemKind::ALL.iter().map(|kind| (kind.status(), kind.key())).collect();
    listed.sort();
    kinds.sort();
    assert_eq!(listed, kinds);
}

#[test]
fn every_command_and_option_is_described() {
    let manual: String = pages::manual().into_iter().map(|page| page.text).collect();
    let help = |arguments: &[&str]| crms_text(Path::new(ROOT), arguments).unwrap();
    let overview = help(&["--help"]);
    let lines = overview.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = lines.map(|line| line.split_whitespace().next().unwrap()).collect();
    assert!(commands.contains(&"render"));

    let mut missing = Vec::new();
    for command in commands.into_iter().filter(|&command| command != "help") {
        if !include_str!("../../docs/cli.md").contains(&format!("`crms {command}")) {
            missing.push(format!("crms {command}"));
        }
        let text = help(&[command, "--help"]);
        let options = text.split([' ', '\n', ',', ';', ']']).filter(|word| word.starts_with("--") && *word != "--help");
        missing.extend(options.filter(|option| !manual.contains(option)).map(|option| format!("{command} {option}")));
    }
    assert_no_faults(missing);
}

#[test]
fn every_example_is_listed() {
    for folder in pages::files_in(format!("{ROOT}/examples")) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        assert!(include_str!("../../docs/examples.md").contains(&format!("\n| `{name}` |")), "{name}");
    }
}
