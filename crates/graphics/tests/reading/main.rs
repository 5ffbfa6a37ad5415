//! Pictures as users send them, sound and broken.
//!
//! Unless its name says otherwise, each file in `../pictures` shows 48 × 32 pixels: red and green above, blue and then
//! white or nothing below.
#![allow(clippy::unwrap_used)]

mod clean;
mod png_rows;
mod raster;
mod svg;

use std::path::Path;

use crms_base::{Budget, Files, Problem, Resources, Result, Warnings};
use crms_graphics::Picture;

fn file(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(name)).unwrap()
}

fn decode_with(assets: &Files, warnings: &Warnings, file: impl Into<Vec<u8>>) -> Result<Picture> {
    let resources = Resources { assets, ..Resources::default() };
    Picture::decode("asset:logo", file.into().into(), &resources, &Budget::default(), warnings)
}

fn decode(file: impl Into<Vec<u8>>) -> Result<Picture> {
    decode_with(&Files::new(), &Warnings::default(), file)
}

/// Asserts that a problem has a key, names the picture, and says the cause.
#[track_caller]
fn assert_refused(problem: &Problem, key: &str, cause: &str) {
    assert_eq!(problem.key(), key, "{problem}");
    assert!(problem.detail.contains("\"asset:logo\"") && problem.detail.contains(cause), "{problem}");
    assert!(problem.hint.is_some());
}
