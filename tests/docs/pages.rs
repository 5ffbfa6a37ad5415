//! The Markdown files of the project, and their blocks of code.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Page {
    /// Its path from the root, such as `docs/css.md`.
    pub name: String,
    pub text: String,
}

pub struct Block {
    /// Such as `docs/css.md:12`.
    pub place: String,
    pub language: String,
    marks: Vec<String>,
    pub text: String,
    /// The block marked `output` that follows it.
    pub output: Option<Box<Block>>,
}

pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Every Markdown file in the root and in `docs/`.
pub fn all() -> Vec<Page> {
    let paths = [files_in(ROOT), files_in(format!("{ROOT}/docs"))].concat().into_iter();
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).map(|path| Page {
        name: path.strip_prefix(ROOT).unwrap().to_str().unwrap().replace('\\', "/"),
        text: fs::read_to_string(&path).unwrap(),
    });
    pages.collect()
}

/// The pages whose blocks are tested. Those of `performance.md` are benchmarks.
pub fn manual() -> Vec<Page> {
    let is_manual = |name: &str| name == "README.md" || name.starts_with("docs/") && name != "docs/performance.md";
    all().into_iter().filter(|page| is_manual(&page.name)).collect()
}

#[track_caller]
pub fn assert_no_faults(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<_> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n\n"));
}

impl Page {
    pub fn parser(&self) -> Parser<'_> {
        Parser::new_ext(&self.text, Options::ENABLE_TABLES)
    }

    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks: Vec<Block> = Vec::new();
        let mut events = self.parser().into_offset_iter();
        while let Some((event, range)) = events.next() {
            let Event::Start(Tag::CodeBlock(kind)) = event else { continue };
            let place = format!("{}:{}", self.name, self.text[..range.start].matches('\n').count() + 1);
            let CodeBlockKind::Fenced(fence) = kind else { panic!("{place}: put the block between fences") };
            let mut words = fence.split(' ').map(str::to_owned);
            let pieces = events.by_ref().map_while(|(event, _)| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            let language = words.next().unwrap();
            let block = Block { place, language, marks: words.collect(), text: pieces.collect(), output: None };
            if block.is("output") {
                let source = blocks.last_mut().filter(|source| source.output.is_none());
                let source = source.unwrap_or_else(|| panic!("{}: the output of nothing", block.place));
                source.output = Some(block.into());
            } else {
                blocks.push(block);
            }
        }
        blocks
    }
}

impl Block {
    pub fn is(&self, mark: &str) -> bool {
        self.marks.iter().any(|word| word == mark)
    }

    /// The value of a mark such as `file=sample.json`.
    pub fn value(&self, mark: &str) -> Option<&str> {
        self.marks.iter().find_map(|word| word.strip_prefix(mark)?.strip_prefix('='))
    }

    pub fn is_command(&self) -> bool {
        self.language == "sh" && !self.is("untested")
    }

    /// Writes a block that is marked as a file.
    pub fn save_in(&self, folder: &Path) {
        let Some(name) = self.value("file") else { return };
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &self.text).unwrap();
    }
}
