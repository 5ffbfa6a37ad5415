//! Each example stands alone, so some code and files are in several. Their copies must not drift apart.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use crate::crms_text;
use crate::pages::{ROOT, files_in};

fn examples() -> Vec<PathBuf> {
    files_in(format!("{ROOT}/examples"))
}

/// Gives the number of copies.
fn assert_equal_by_name(parts: impl Iterator<Item = (String, String)>) -> usize {
    let mut first = BTreeMap::new();
    let count = parts.map(|(name, text)| assert_eq!(first.entry(name).or_insert_with(|| text.clone()), &text)).count();
    count - first.len()
}

#[test]
fn the_functions_that_read_the_profile_are_the_same_everywhere() {
    let sources = examples().into_iter().filter_map(|folder| fs::read_to_string(folder.join("template.ftl")).ok());
    let ends: Vec<_> = sources.filter_map(|source| Some(source.split_once("</html>")?.1.to_owned())).collect();
    let functions = ends.iter().flat_map(|end| end.split("<#function ").skip(1)).map(|rest| {
        let (name, body) = rest.split_once([' ', '>']).unwrap();
        (name.to_owned(), body.split_once("</#function>").unwrap().0.to_owned())
    });
    assert!(assert_equal_by_name(functions) > 0);
}

#[test]
fn assets_of_one_name_are_the_same_everywhere() {
    let folders = examples().into_iter().map(|folder| folder.join("assets")).filter(|folder| folder.exists());
    let assets = folders
        .flat_map(files_in)
        .map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(&path).unwrap()));
    assert!(assert_equal_by_name(assets) > 0);
}

/// WCAG's relative luminance.
fn luminance(color: impl Iterator<Item = f64>) -> f64 {
    let parts = color.map(|part| part / 255.0);
    let linear = parts.map(|part| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) });
    linear.zip([0.2126, 0.7152, 0.0722]).map(|(part, weight)| part * weight).sum()
}

#[test]
fn a_letters_headings_are_readable_in_any_colour() {
    let folder = TempDir::new().unwrap();
    let render = ["render", &format!("{ROOT}/examples/reminder"), "--profile", ".", "--format", "markup"];
    let darkest_tint = luminance([0.94 * 255.0; 3].into_iter());
    for primary in ["#fff", "#000", "#fe0", "#f00", "#00f", "#0a0", "#6c6c6c", "#777", "#f8c8dc"] {
        fs::write(folder.path().join("data.json"), json!({"colors": {"primary": primary}}).to_string()).unwrap();
        let markup = crms_text(folder.path(), &render).unwrap();
        let (ink, _) = markup.split_once("--ink: rgb(").unwrap().1.split_once(')').unwrap();
        let contrast = (darkest_tint + 0.05) / (luminance(ink.split(", ").map(|part| part.parse().unwrap())) + 0.05);
        assert!(contrast >= 4.5, "{primary}: {contrast}");
    }
}
