//! Flat OPC to DOCX.

mod edits;
mod fields;
mod ids;
mod part;
mod picture;
mod relationships;
mod story;

use std::collections::BTreeMap;

use crms_base::{Budget, Files, Resources, Result, Warnings, abridged};
use crms_office::opc::ContentTypes;
use crms_office::xml::without_forbidden;
use crms_office::{Archive, put};
use memchr::memmem;
use roxmltree::{Document, Node};

pub(crate) use self::fields::Fields;
use self::part::{Content, Part, Source};
use self::picture::Pictures;
pub(crate) use self::relationships::Relationship;
use self::relationships::Relationships;
use self::story::Shared;
use crate::invalid;
use crate::names::{DOCUMENT_TYPE, PACKAGE, has_code, part_key, relationships_source, story};

const PART_START: &str = "<pkg:part ";
const PART_END: &str = "</pkg:part>";
/// The target of the processing instruction that stands in for a constant part.
const CONSTANT: &str = "crms-constant-part";
const SEE_MARKUP: &str = "Look at what the template wrote, with the format MARKUP";

/// Makes the DOCX files of one template. It is `Send` and `Sync`.
///
/// Most of a Word file is styles, a theme and settings, which no payload changes. They are checked and compressed once.
#[derive(Default)]
pub struct Packager {
    /// Each with the text that the template writes for it.
    constants: Vec<(String, Part)>,
}

impl Packager {
    /// Finds the constant parts of a prepared template. Broken XML in one is refused, and any other fault is left for a
    /// render to report.
    pub fn new(template: &str, assets: &Files, budget: &Budget) -> Result<Self> {
        let (mut constants, mut rest) = (Vec::new(), template);
        while let Some(start) = memmem::find(rest.as_bytes(), PART_START.as_bytes())
            && let Some(length) = memmem::find(&rest.as_bytes()[start..], PART_END.as_bytes())
        {
            let text = &rest[start..start + length + PART_END.len()];
            budget.charge(text.len() / 16)?;
            if !has_code(text) {
                constants.extend(constant_part(text, assets, budget)?.map(|part| (text.to_owned(), part)));
            }
            rest = &rest[start + text.len()..];
        }
        Ok(Self { constants })
    }

    /// Makes a DOCX of what the template wrote.
    pub fn write(
        &self,
        markup: &str,
        resources: Resources<'_>,
        budget: &Budget,
        warnings: &Warnings,
    ) -> Result<Vec<u8>> {
        let text = self.without_constants(markup.trim_start_matches(|x: char| x.is_whitespace() || x == '\u{feff}'));
        budget.charge(text.len() / 16)?;
        let document = Document::parse(&text).map_err(|error| broken(&error, &text))?;
        let (constants, sources) = self.read_parts(document.root_element())?;

        let mut types = BTreeMap::new();
        let names = constants.iter().map(|part| (&part.name, &part.content_type[..]));
        for (name, content_type) in names.chain(sources.iter().map(|source| (&source.name, source.content_type))) {
            if types.insert(part_key(name), content_type).is_some() {
                return Err(invalid(format!("there are two parts named {}", abridged(name)), "Rename one of them"));
            }
        }
        let (lists, mut sources): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|x| relationships_source(&x.name).is_some());
        let mut lists =
            lists.iter().map(|list| Relationships::read(list, &types)).collect::<Result<BTreeMap<_, _>>>()?;
        if lists.get("").and_then(Relationships::main_part).and_then(|main| types.get(&main)) != Some(&DOCUMENT_TYPE) {
            return Err(invalid("the package has no main document", "Start from a file that Word saved as Word XML"));
        }

        // Pictures are known before they are used, and the body finds the notes before their parts are written.
        sources.sort_by_key(|source| (matches!(source.content, Content::Xml(_)), source.content_type != DOCUMENT_TYPE));
        let pictures = Pictures::new(types.keys(), resources, budget, warnings);
        let mut shared = Shared::new(pictures, budget, sources.iter().filter_map(Source::notes));
        let mut parts = Vec::new();
        for source in &sources {
            let list = lists.entry(part_key(&source.name)).or_insert_with(|| Relationships::new(&source.name));
            parts.push(source.finish(list, &mut shared)?);
        }
        let added = shared.pictures.into_parts();
        archive(parts.iter().rev().chain(constants).chain(&added), &lists, budget)
    }

    /// The markup with a short stand-in for each constant part, and without the characters that XML forbids.
    fn without_constants(&self, markup: &str) -> String {
        let (mut text, mut copied, mut read, mut expected) = (String::new(), 0, 0, 0);
        let finder = memmem::Finder::new(PART_START);
        while let Some(start) = finder.find(&markup.as_bytes()[read..]).map(|offset| read + offset) {
            read = start + PART_START.len();
            // They come in the order of the source, unless a condition has dropped some.
            let mut candidates = self.constants.iter().enumerate().skip(expected).take(8);
            if let Some((index, (constant, _))) = candidates.find(|(_, (text, _))| markup[start..].starts_with(text)) {
                put!(text, "{}<?{CONSTANT} {index}?>", without_forbidden(&markup[copied..start]));
                (copied, read, expected) = (start + constant.len(), start + constant.len(), index + 1);
            }
        }
        text + &without_forbidden(&markup[copied..])
    }

    fn read_parts<'d>(&self, root: Node<'d, 'd>) -> Result<(Vec<&Part>, Vec<Source<'d>>)> {
        if !root.has_tag_name((PACKAGE, "package")) {
            let hint = "Use a .docx, or save the file in Word as \"Word XML Document\", not as Word 2003 XML";
            return Err(invalid("the template wrote no <pkg:package>", hint));
        }
        let constant = |node: Node<'_, '_>| {
            let index: usize = node.pi().filter(|instruction| instruction.target == CONSTANT)?.value?.parse().ok()?;
            self.constants.get(index).map(|(_, part)| part)
        };
        let sources = root.children().filter(Node::is_element).map(Source::read).collect::<Result<_>>()?;
        Ok((root.children().filter_map(constant).collect(), sources))
    }
}

/// The finished part, if it depends on no other part and on nothing that a request brings.
fn constant_part(text: &str, assets: &Files, budget: &Budget) -> Result<Option<Part>> {
    let package = ["<pkg:package xmlns:pkg=\"", PACKAGE, "\">", text, "</pkg:package>"].concat();
    let package = without_forbidden(&package);
    match Document::parse(&package) {
        Ok(document) => Ok(finished_alone(&document, assets, budget)),
        // The real package may declare it.
        Err(roxmltree::Error::UnknownNamespace(..)) => Ok(None),
        Err(error) => {
            let name = text.split_once("pkg:name=").and_then(|(_, value)| value.split(['"', '\'']).nth(1));
            let problem = broken(&error, &package);
            let detail = format!("the part {}: {}", abridged(name.unwrap_or_default()), problem.detail);
            Err(invalid(detail, "Correct that part, or open the file in Word or LibreOffice and save it again"))
        }
    }
}

fn finished_alone(document: &Document<'_>, assets: &Files, budget: &Budget) -> Option<Part> {
    let source = Source::read(document.root_element().first_element_child()?).ok()?;
    if relationships_source(&source.name).is_some() || story(source.content_type).is_some() {
        return None;
    }
    let (warnings, mut relationships) = (Warnings::default(), Relationships::new(&source.name));
    let pictures = Pictures::new([].iter(), Resources { assets, ..Resources::default() }, budget, &warnings);
    let mut shared = Shared::new(pictures, budget, []);
    let part = source.finish(&mut relationships, &mut shared).ok()?;
    (shared.ids.is_empty() && relationships.is_empty()).then(|| part.compressed(budget).ok())?
}

fn archive<'p>(
    parts: impl Iterator<Item = &'p Part> + Clone,
    lists: &BTreeMap<String, Relationships>,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let (mut archive, mut types) = (Archive::new(budget), ContentTypes::default());
    parts.clone().for_each(|part| types.add(&part.name, &part.content_type));
    types.write(&mut archive)?;
    lists.values().try_for_each(|list| list.write(&mut archive))?;
    parts.into_iter().try_for_each(|part| part.write(&mut archive))?;
    archive.finish()
}

fn broken(error: &roxmltree::Error, text: &str) -> crms_base::Problem {
    if *error == roxmltree::Error::DtdDetected {
        return invalid("a Word document may have no DTD", "Remove <!DOCTYPE …>");
    }
    let roxmltree::TextPos { row, col } = error.pos();
    let line = text.split('\n').nth(row as usize - 1).unwrap_or_default();
    let near: String = line.chars().skip((col as usize).saturating_sub(40)).take(80).collect();
    // The line and column are not those of the markup, since its constant parts are left out.
    let why: String = error.to_string().replace(&format!(" at {row}:{col}"), "").chars().take(200).collect();
    let place = if (row, col) == (1, 1) { String::new() } else { format!(", near {}", abridged(&near)) };
    invalid(format!("the XML is broken: {why}{place}"), SEE_MARKUP)
}
