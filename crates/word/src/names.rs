//! Namespaces, content types and the names of parts (ECMA-376).

use percent_encoding::percent_decode_str;

pub(crate) const PACKAGE: &str = "http://schemas.microsoft.com/office/2006/xmlPackage";
pub(crate) const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
pub(crate) const WORD_2010: &str = "http://schemas.microsoft.com/office/word/2010/wordml";
pub(crate) const WORD_DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing";
pub(crate) const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006/main";

const WORD_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.";
pub(crate) const DOCUMENT_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";
pub(crate) const TEMPLATE_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml";

/// The two kinds of note. Their parts, elements and references are named after these words.
pub(crate) const NOTES: [&str; 2] = ["footnote", "endnote"];

/// For a part that holds the document's text, which one it is: `document.main`, `header`, `footnotes` and so on.
pub(crate) fn story(content_type: &str) -> Option<&str> {
    let name = content_type.strip_prefix(WORD_TYPE)?.strip_suffix("+xml")?;
    ["document.main", "header", "footer", "footnotes", "endnotes"].contains(&name).then_some(name)
}

/// Whether a part only defines how things look. Such parts are most of a file, and hold none of the document's text.
pub(crate) fn is_definitions(content_type: &str) -> bool {
    matches!(content_type.strip_prefix(WORD_TYPE), Some("styles+xml" | "numbering+xml" | "fontTable+xml"))
        || matches!(
            content_type,
            "application/vnd.ms-word.stylesWithEffects+xml" | "application/vnd.openxmlformats-officedocument.theme+xml"
        )
}

/// Whether Word interprets a part of this type, so that it may not hide from the checks as binary data.
pub(crate) fn is_checked_xml(content_type: &str) -> bool {
    content_type.to_ascii_lowercase().ends_with("+xml") && !content_type.starts_with("image/")
}

/// What makes two names of parts the same.
pub(crate) fn part_key(name: &str) -> String {
    percent_decode_str(name.trim_start_matches('/')).decode_utf8_lossy().to_ascii_lowercase()
}

/// For a part that lists relationships, the name of the part that they belong to. The package has the empty name.
pub(crate) fn relationships_source(name: &str) -> Option<String> {
    let (folder, file) = name.trim_start_matches('/').rsplit_once("_rels/")?;
    let file = file.strip_suffix(".rels").filter(|file| !file.contains('/'))?;
    (folder.is_empty() || folder.ends_with('/')).then(|| format!("{folder}{file}"))
}

/// The key of the part that a relationship of `source` leads to.
pub(crate) fn resolve(source: &str, target: &str) -> String {
    let folder = if target.starts_with('/') { "" } else { source.rsplit_once('/').map_or("", |(folder, _)| folder) };
    let mut steps = Vec::new();
    for step in folder.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    part_key(&steps.join("/"))
}

/// Whether a text could hold a tag as FreeMarker reads it.
pub(crate) fn has_code(text: &str) -> bool {
    memchr::memchr3_iter(b'{', b'#', b'@', text.as_bytes()).any(|offset| {
        matches!(text.as_bytes()[..=offset], [.., b'$' | b'#', b'{'] | [.., b'<' | b'[', b'#' | b'@'])
            || matches!(text.as_bytes()[..=offset], [.., b'<' | b'[', b'/', b'#' | b'@'])
    })
}
