//! `crms licenses`. That `licenses/crates.txt` is up to date is checked by `.ci/run`.

use std::fs;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::Desk;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn every_licence_file_beside_the_sources_is_printed() {
    let printed = Desk::with(&[]).succeeds("licenses");
    let is_shipped = |entry: &DirEntry| !["tests", "node_modules"].iter().any(|name| entry.file_name() == *name);
    let entries = ["crates", "examples", "licenses"]
        .iter()
        .flat_map(|folder| WalkDir::new(Path::new(ROOT).join(folder)).into_iter().filter_entry(is_shipped));
    let mut count = 0;
    for path in entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()) {
        let name = path.strip_prefix(ROOT).unwrap().to_string_lossy().to_lowercase();
        if ["license", "licence", "copying", "ofl.txt"].iter().any(|word| name.contains(word)) {
            assert!(printed.contains(&fs::read_to_string(&path).unwrap()), "add {name} to src/commands/licenses.rs");
            count += 1;
        }
    }
    assert!(count >= 8, "only {count} files were found");
}

#[test]
fn the_patterns_of_every_hyphenated_language_have_their_notice() {
    let printed = Desk::with(&[]).succeeds("licenses").to_lowercase();
    let manifest: toml::Table = toml::from_str(include_str!("../../crates/text/Cargo.toml")).unwrap();
    for feature in manifest["dependencies"]["hypher"]["features"].as_array().unwrap() {
        let language = feature.as_str().unwrap();
        assert!(language == "alloc" || printed.contains(&format!("-- {language}\ncopyright:")), "{language}");
    }
}
