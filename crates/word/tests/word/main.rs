//! Word templates from source to file. `tests/office` has other programs read the files.
#![cfg(test)]

mod directives;
mod importing;
mod packaging;

use std::collections::BTreeMap;

use crms_base::{Budget, Files, Resources, Result, Warnings};
use crms_ftl::{Escaping, Options, Payload, Template};
use crms_word::{Packager, prepare};
use roxmltree::{Document, Node};

const RELATIONSHIP: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const WORD_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml";
const NAMESPACES: &str = concat!(
    r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main""#,
    r#" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships""#,
    r#" xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing""#,
    r#" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main""#,
);
const DATA: &str = r#"{"yes": true, "no": false, "none": [], "xs": ["a", "b"], "name": "N"}"#;

fn part(name: &str, content_type: &str, xml: &str) -> String {
    format!(
        r#"<pkg:part pkg:name="{name}" pkg:contentType="{content_type}"><pkg:xmlData>{xml}</pkg:xmlData></pkg:part>"#
    )
}

/// Each is an id, the last step of a type, and a target.
fn relationships(name: &str, list: &[(&str, &str, &str)]) -> String {
    let one = |(id, kind, target): &(&str, &str, &str)| {
        let mode = if target.contains(':') { r#" TargetMode="External""# } else { "" };
        format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIP}/{kind}" Target="{target}"{mode}/>"#)
    };
    let list: String = list.iter().map(one).collect();
    let xml = format!(
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{list}</Relationships>"#
    );
    part(name, "application/vnd.openxmlformats-package.relationships+xml", &xml)
}

fn body_relationships(list: &[(&str, &str, &str)]) -> String {
    relationships("/word/_rels/document.xml.rels", list)
}

fn package(body: &str, more: &str) -> String {
    let root = relationships("/_rels/.rels", &[("r1", "officeDocument", "word/document.xml")]);
    let document = format!("<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>");
    let document = part("/word/document.xml", &format!("{WORD_TYPE}.document.main+xml"), &document);
    format!(
        r#"<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">{root}{document}{more}</pkg:package>"#
    )
}

/// Runs as Word saves them: `|` starts another, and `*` at the start of one makes it bold.
fn runs(text: &str) -> String {
    let run = |text: &str| {
        let (properties, text) = text.strip_prefix('*').map_or(("", text), |text| ("<w:rPr><w:b/></w:rPr>", text));
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        format!(r#"<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>"#)
    };
    text.split('|').map(run).collect()
}

/// `¶` starts another paragraph.
fn paragraphs(text: &str) -> String {
    text.split('¶').map(|text| format!("<w:p><w:pPr/>{}</w:p>", runs(text))).collect()
}

fn table(rows: &[&[&str]]) -> String {
    let cell = |text: &&str| format!("<w:tc><w:tcPr/>{}</w:tc>", paragraphs(text));
    let rows: String =
        rows.iter().map(|cells| format!("<w:tr>{}</w:tr>", cells.iter().map(cell).collect::<String>())).collect();
    format!("<w:tbl><w:tblPr/>{rows}</w:tbl>")
}

fn write(source: &str, payload: &str, resources: Resources<'_>) -> Result<Vec<u8>> {
    let budget = Budget::default();
    let prepared = prepare(source, &budget)?;
    let markup = Template::compile(&prepared.text, Escaping::Xml, &budget)
        .and_then(|template| template.render(&Payload::parse(payload, &budget)?, &Options::default(), &budget))
        .map_err(|problem| prepared.origins.explain(problem))?;
    Packager::new(&prepared.text, resources.assets, &budget)?.write(&markup, resources, &budget, &Warnings::default())
}

/// The parts of the file that a source gives.
fn render_with(source: &str, payload: &str, attachments: &Files) -> Result<BTreeMap<String, String>> {
    let file = write(source, payload, Resources { attachments, ..Resources::default() })?;
    let archive = rawzip::ZipArchive::from_slice(&file).unwrap();
    let part = |entry: rawzip::ZipFileHeaderRecord<'_>| {
        let mut content = archive.get_entry(entry.wayfinder()).unwrap().data().to_vec();
        if entry.compression_method() == rawzip::CompressionMethod::DEFLATE {
            let packed = std::mem::replace(&mut content, vec![0; entry.uncompressed_size_hint() as usize]);
            zlib_rs::decompress_slice(&mut content, &packed, zlib_rs::InflateConfig { window_bits: -15 });
        }
        assert_eq!(rawzip::crc32(&content), entry.crc32());
        let [name, text] = [entry.file_path().as_bytes(), &content].map(|x| String::from_utf8_lossy(x).into_owned());
        assert!(name.contains("media") || Document::parse(&text).is_ok(), "{text}");
        (name, text)
    };
    Ok(archive.entries().map(|entry| part(entry.unwrap())).collect())
}

fn render(body: &str, more: &str) -> Result<BTreeMap<String, String>> {
    render_with(&package(body, more), DATA, &Files::new())
}

/// What a body shows: `¶` ends a paragraph, rows are `[…]`, cells `(…)`, bold text `*…*` and links `<…>`.
fn shown(body: &str) -> String {
    outline(&render(body, "").unwrap_or_else(|problem| panic!("{problem}\n{body}"))["word/document.xml"])
}

fn outline(xml: &str) -> String {
    fn of(node: Node<'_, '_>) -> String {
        let inside: String = node.children().map(of).collect();
        let parent = node.parent().map_or("", |parent| parent.tag_name().name());
        match (node.tag_name().name(), parent) {
            ("t", "r") => node.text().unwrap_or_default().to_owned(),
            ("br", _) => "⏎".to_owned(),
            ("r", "p" | "hyperlink") if !inside.is_empty() && node.descendants().any(|x| x.has_tag_name("b")) => {
                format!("*{inside}*")
            }
            ("r", "p" | "hyperlink") => inside,
            ("hyperlink", "p") => format!("<{inside}>"),
            ("p", "body" | "tc" | "txbxContent" | "footnote" | "sdtContent") => format!("{inside}¶"),
            ("tc", "tr") => format!("({inside})"),
            ("tr", "tbl") => format!("[{inside}]"),
            (name @ ("t" | "r" | "p" | "tc" | "tr"), _) => panic!("{name} in {parent}"),
            _ => inside,
        }
    }
    of(Document::parse(xml).unwrap().root()).replace("**", "")
}

/// The values of an attribute on all elements of a name.
fn values(xml: &str, element: &str, attribute: &str) -> Vec<String> {
    let document = Document::parse(xml).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(element));
    elements.filter_map(|node| Some(node.attributes().find(|x| x.name() == attribute)?.value().to_owned())).collect()
}
