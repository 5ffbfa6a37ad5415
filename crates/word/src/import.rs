//! A `.docx` to one Flat OPC source plus assets.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crms_base::{Budget, Files, Result, abridged};
use crms_office::put;
use crms_office::xml::{DECLARATION, Escaped};
use roxmltree::{Document, Node};

use crate::names::{
    DOCUMENT_TYPE, PACKAGE, TEMPLATE_TYPE, WORD, has_code, is_definitions, part_key, relationships_source, resolve,
    story,
};
use crate::package::{Fields, Relationship};
use crate::policy;
use crate::unzip::{not_docx, unzip};

const CONTENT_TYPES: &str = "[content_types].xml";

/// A Word template as a revision holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// Flat OPC.
    pub source: String,
    /// The parts that are not XML, such as `word/media/image1.png`.
    pub assets: Files,
}

/// Reads a `.docx` or `.dotx`, or refuses it with `render-word-invalid` or `render-resource-refused`.
pub fn import(docx: &[u8], budget: &Budget) -> Result<Imported> {
    let mut files = BTreeMap::new();
    for (name, content) in unzip(docx, budget)? {
        if let Some((name, _)) = files.insert(part_key(&name), (name, content)) {
            return Err(not_docx(format_args!("it has the part {} twice", abridged(&name))));
        }
    }
    let (name, types) = files.remove(CONTENT_TYPES).ok_or_else(|| not_docx("it is no Office document"))?;
    let types = ContentTypes::read(&parse(&name, text(&name, &types)?)?);
    for (key, (name, _)) in &files {
        policy::check_part(name, types.of(key), &[])?;
    }
    if !files.keys().any(|key| types.of(key) == DOCUMENT_TYPE) {
        return Err(not_docx("it is an Office document of another kind"));
    }

    let mut importer = Importer::default();
    let is_xml = |(key, _): &(&String, _)| types.of(key).ends_with("xml");
    importer.result.source.reserve(files.iter().filter(is_xml).map(|(_, (_, content))| content.len() + 256).sum());
    put!(importer.result.source, "{DECLARATION}<pkg:package xmlns:pkg=\"{PACKAGE}\">\n");
    let mut files: Vec<_> = files.into_iter().collect();
    // Relationships say what is left out. The body comes next, so that headers see what it assigns.
    files.sort_by_key(|(key, _)| (relationships_source(key).is_none(), types.of(key) != DOCUMENT_TYPE));
    for (key, (name, content)) in files {
        budget.charge(content.len() / 16)?;
        if !types.of(&key).is_empty() && !importer.left_out.contains(&key) {
            importer.part(&name, types.of(&key), content)?;
        }
    }
    importer.result.source.push_str("</pkg:package>\n");
    Ok(importer.result)
}

#[derive(Default)]
struct Importer {
    result: Imported,
    /// The keys of parts that no document should inherit.
    left_out: BTreeSet<String>,
    /// Whether the settings name a template that is left out.
    is_detached: bool,
}

impl Importer {
    fn part(&mut self, name: &str, content_type: &str, content: Vec<u8>) -> Result<()> {
        let attributes = format!(r#"pkg:name="/{}" pkg:contentType="{}""#, Escaped(name), Escaped(content_type));
        put!(self.result.source, "<pkg:part {}>", without_code(&attributes));
        if content_type.ends_with("xml") && !content_type.starts_with("image/") && !is_utf16(&content) {
            let xml = match text(name, &content)? {
                // The packager parses these when the template is compiled, and once is enough.
                text if is_definitions(content_type) => without_code(without_declaration(text)),
                text => self.xml(name, content_type, text)?.into(),
            };
            self.result.source.extend(["<pkg:xmlData>", &xml, "</pkg:xmlData>"]);
        } else {
            policy::check_part(name, content_type, &content)?;
            if story(content_type).is_some() {
                return Err(not_docx(format_args!("its part {} is not UTF-8", abridged(name))));
            }
            self.result.assets.insert(name.to_owned(), content.into());
            put!(
                self.result.source,
                "<pkg:binaryData>asset:{}</pkg:binaryData>",
                without_code(&Escaped(name).to_string())
            );
        }
        self.result.source.push_str("</pkg:part>\n");
        Ok(())
    }

    fn xml(&mut self, name: &str, content_type: &str, text: &str) -> Result<String> {
        let document = parse(name, text)?;
        let root = document.root_element();
        if content_type == DOCUMENT_TYPE && !root.has_tag_name((WORD, "document")) {
            return Err(not_docx("it is Strict Open XML"));
        }
        Fields::check_all(root)?;
        let source = relationships_source(name);
        let (mut xml, mut copied) = (String::new(), root.range().start);
        for child in root.children().filter(Node::is_element) {
            let is_kept = match &source {
                Some(source) => self.keeps_relationship(source, child)?,
                None => !(self.is_detached && child.has_tag_name((WORD, "attachedTemplate"))),
            };
            if !is_kept {
                xml.push_str(&text[copied..child.range().start]);
                copied = child.range().end;
            }
        }
        xml.push_str(&text[copied..root.range().end]);
        Ok(if source.is_some() || story(content_type).is_some() { xml } else { without_code(&xml).into_owned() })
    }

    fn keeps_relationship(&mut self, source: &str, element: Node<'_, '_>) -> Result<bool> {
        let relationship = Relationship::read(element)?;
        let Relationship { target, is_external, .. } = &relationship;
        match relationship.kind() {
            // Word notes the letterhead on the author's own disk from which a document was started.
            "attachedTemplate" if *is_external && is_local(target) => self.is_detached = true,
            // A picture of the template's first page.
            "thumbnail" if !is_external => drop(self.left_out.insert(resolve(source, target))),
            kind => return policy::check_relationship(source, kind, target, *is_external).map(|()| true),
        }
        Ok(false)
    }
}

fn is_local(target: &str) -> bool {
    let path = target.strip_prefix("file:///").unwrap_or(target);
    let path = if path.as_bytes().get(1) == Some(&b':') { &path[1..][1..] } else { path };
    !path.contains(':') && !path.starts_with("\\\\") && !path.starts_with("//")
}

/// The same XML, spelled so that FreeMarker finds no tag in it.
fn without_code(xml: &str) -> Cow<'_, str> {
    const INERT: [(&str, &str); 5] =
        [("${", "$&#123;"), ("#{", "#&#123;"), ("[#", "[&#35;"), ("[@", "[&#64;"), ("[/", "[&#47;")];
    if has_code(xml) {
        INERT.iter().fold(xml.into(), |xml, (code, inert)| xml.replace(code, inert).into())
    } else {
        xml.into()
    }
}

fn without_declaration(xml: &str) -> &str {
    let xml = xml.trim_start_matches('\u{feff}');
    xml.strip_prefix("<?xml ").and_then(|declaration| declaration.split_once("?>")).map_or(xml, |(_, rest)| rest).trim()
}

/// SharePoint writes its custom XML this way.
fn is_utf16(content: &[u8]) -> bool {
    matches!(content, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

fn text<'a>(name: &str, content: &'a [u8]) -> Result<&'a str> {
    str::from_utf8(content).map_err(|_| not_docx(format_args!("its part {} is not UTF-8", abridged(name))))
}

fn parse<'a>(name: &str, text: &'a str) -> Result<Document<'a>> {
    Document::parse(text).map_err(|error| not_docx(format_args!("its part {} is broken: {error}", abridged(name))))
}

/// By the key of a part, or by `*.ending`.
struct ContentTypes(BTreeMap<String, String>);

impl ContentTypes {
    fn read(document: &Document<'_>) -> Self {
        let entry = |element: Node<'_, '_>| {
            let ending = || element.attribute("Extension").map(|ending| format!("*.{}", ending.to_ascii_lowercase()));
            let content_type = element.attribute("ContentType")?.replace(TEMPLATE_TYPE, DOCUMENT_TYPE);
            Some((element.attribute("PartName").map(part_key).or_else(ending)?, content_type))
        };
        Self(document.root_element().children().filter_map(entry).collect())
    }

    /// Empty for a file that is no part, such as those that archivers add.
    fn of(&self, key: &str) -> &str {
        let by_ending = || self.0.get(&format!("*.{}", key.rsplit_once('.')?.1));
        self.0.get(key).or_else(by_ending).filter(|_| !key.starts_with("__macosx/")).map_or("", String::as_str)
    }
}
