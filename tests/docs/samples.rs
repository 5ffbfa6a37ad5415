//! The blocks that need no shell: templates, style sheets, payloads, settings and excerpts.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::pages::{self, Block, Page, ROOT, assert_no_faults};
use crate::{crms, crms_text, shown};

/// The page and first line of each block that is marked `untested`, and why.
const UNTESTED: [(&str, &str, &str); 4] = [
    ("README.md", "cargo install --locked --path .", "it is a release build"),
    ("docs/architecture.md", "HTTP or command line", "it is a diagram"),
    ("docs/operations.md", "docker build", "it needs a container engine"),
    ("docs/scaling.md", "cd deploy", "it needs a container engine"),
];

const PAGE: &str = include_str!("given/page.html");
const RENDER: &[&str] = &["render", ".", "--profile", "tenant"];

/// A template folder with the files that the samples take for granted.
fn furnished() -> TempDir {
    let (folder, given) = (TempDir::new().unwrap(), Path::new(ROOT).join("tests/docs/given"));
    let copy = |from: &Path, to: &Path| {
        let to = folder.path().join(to);
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    };
    for entry in WalkDir::new(&given).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        copy(entry.path(), entry.path().strip_prefix(&given).unwrap());
    }
    for name in ["assets/logo.svg", "tenant/assets/logo.svg"] {
        copy(&Path::new(ROOT).join("examples/invoice/assets/logo.svg"), name.as_ref());
    }
    for (font, name) in [("Regular", "assets/brand.ttf"), ("Bold", "assets/brand-bold.ttf")] {
        copy(&Path::new(ROOT).join(format!("crates/text/fonts/LiberationMono-{font}.ttf")), name.as_ref());
    }
    crms(folder.path(), &["render", "sheets.html", "-o", "sample/drawing.pdf"]).unwrap();
    for name in ["tenant/assets/letterhead", "assets/terms", "assets/terms-en", "assets/first", "assets/following"] {
        copy(&folder.path().join("sample/drawing.pdf"), format!("{name}.pdf").as_ref());
    }
    folder
}

fn check_template(folder: &Path, block: &Block) -> Result<(), String> {
    fs::write(folder.join("template.ftl"), &block.text).unwrap();
    let shown_format = if block.language == "xml" {
        fs::write(folder.join("template.toml"), "kind = \"TABLE\"").unwrap();
        "csv"
    } else {
        "markup"
    };
    crms(folder, RENDER)?;
    shown::compare(block, &crms_text(folder, &[RENDER, &["--format", shown_format]].concat())?)
}

/// CSS that matches nothing gives no warning, so it must also change what is drawn.
fn check_style(folder: &Path, css: &str) -> Result<(), String> {
    let drawn = |css: &str| {
        fs::write(folder.join("template.ftl"), format!("<style>{css}</style>{PAGE}")).unwrap();
        let pdf = lopdf::Document::load_mem(&crms(folder, RENDER)?).unwrap();
        Ok::<Vec<_>, String>(pdf.page_iter().map(|page| pdf.get_page_content(page)).collect())
    };
    (drawn(css)? != drawn("")?).then_some(()).ok_or("it changes nothing on given/page.html".into())
}

/// `crms archive check` reads the settings, and then stops at an empty data directory before it calls any service.
fn check_settings(folder: &Path) -> Result<(), String> {
    let settings = fs::read_to_string(folder.join("crms.toml")).unwrap();
    if settings.contains("database_url") || settings.contains("vault_") {
        return Err("these settings would be used at once, so show them in a command".into());
    }
    let refusal = crms(folder, &["archive", "check", "--config", "crms.toml", "--data-dir", "empty"]).unwrap_err();
    refusal.contains("empty holds no crms.db").then_some(()).ok_or(refusal)
}

fn check_file(folder: &Path, name: &str, later: &[Block]) -> Result<(), String> {
    let top = name.split('/').next().unwrap();
    match top {
        "crms.toml" => check_settings(folder),
        // Checked together, once the page has given them all.
        "template.toml" | "sample.json" | "messages" => Ok(()),
        _ if later.iter().any(|block| block.is_command() && block.text.contains(top)) => Ok(()),
        _ => Err(format!("no command uses {name}")),
    }
}

fn check_excerpt(excerpt: &str, path: &str) -> Result<(), String> {
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let source = fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    words(&source).contains(&words(excerpt)).then_some(()).ok_or_else(|| format!("it is not in {path}"))
}

fn check_block(folder: &Path, block: &Block, later: &[Block]) -> Result<(), String> {
    block.save_in(folder);
    let is_for_the_services = || {
        block.place.starts_with("docs/seals.md")
            && include_str!("../services/seals.rs").contains(&format!("\"```{}\"", block.language))
    };
    match (block.value("file"), block.value("from"), block.language.as_str()) {
        (None, None, "sh") if block.is("fails") && block.output.is_none() => Err("show how it fails".into()),
        (None, None, "sh") if block.is_command() => Ok(()),
        (None, None, "ftl" | "html" | "xml") => check_template(folder, block),
        _ if block.output.is_some() => Err("only commands and templates have an output".into()),
        _ if block.is("untested") || is_for_the_services() => Ok(()),
        (None, None, "css") => check_style(folder, &block.text),
        (Some(name), ..) => check_file(folder, name, later),
        (_, Some(path), _) => check_excerpt(&block.text, path),
        _ => Err("nothing tests this block; docs/testing.md says how to mark it".into()),
    }
}

fn faults_of(page: &Page) -> Vec<String> {
    let blocks = page.blocks();
    if blocks.is_empty() {
        return Vec::new();
    }
    let folder = furnished();
    let results = blocks.iter().enumerate().map(|(index, block)| {
        check_block(folder.path(), block, &blocks[index + 1..]).map_err(|fault| format!("{}: {fault}", block.place))
    });
    let mut faults: Vec<_> = results.filter_map(Result::err).collect();
    if blocks.iter().any(|block| block.value("file").is_some()) {
        fs::write(folder.path().join("template.ftl"), "<title>Title</title>Text").unwrap();
        faults.extend(crms(folder.path(), &["check", "."]).err().map(|fault| format!("{}: {fault}", page.name)));
    }
    faults
}

#[test]
fn every_sample_works() {
    assert_no_faults(pages::manual().iter().flat_map(faults_of));
}

#[test]
fn only_the_listed_blocks_are_untested() {
    let blocks: Vec<_> = pages::manual().iter().flat_map(Page::blocks).filter(|block| block.is("untested")).collect();
    assert_eq!(blocks.len(), UNTESTED.len());
    for (block, (page, start, _)) in blocks.iter().zip(UNTESTED) {
        assert!(block.place.starts_with(page) && block.text.starts_with(start), "{}", block.place);
    }
}
