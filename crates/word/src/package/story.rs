//! One XML part, made fit for Word: line breaks as elements, unique ids, links, pictures, notes, and no container that
//! a loop or a condition has left empty.

use crms_base::{Budget, Result, abridged};
use crms_office::opc::RELATIONSHIP;
use crms_office::put;
use crms_office::xml::{DECLARATION, Escaped};
use roxmltree::{NS_XML_URI, Node};

use super::edits::{Edits, content, declarations, declares, prefix};
use super::fields::Fields;
use super::ids::{Bookmarks, Ids, Space};
use super::picture::Pictures;
use super::relationships::Relationships;
use crate::names::{DRAWING, WORD, WORD_2010, WORD_DRAWING};
use crate::{MAX_DEPTH, invalid, too_deep};

/// What all parts of one document have in common.
pub(super) struct Shared<'d> {
    pub ids: Ids,
    pub pictures: Pictures<'d>,
    /// For the footnotes and for the endnotes, if the document has a part for them.
    notes: Vec<Notes<'d>>,
    budget: &'d Budget,
}

struct Notes<'d> {
    root: Node<'d, 'd>,
    last_id: i64,
    /// The references that hold their notes, with their new ids.
    inline: Vec<(Node<'d, 'd>, i64)>,
}

impl<'d> Shared<'d> {
    pub fn new(pictures: Pictures<'d>, budget: &'d Budget, notes: impl IntoIterator<Item = Node<'d, 'd>>) -> Self {
        let id = |note: Node<'_, '_>| note.attribute((WORD, "id"))?.parse::<i32>().ok();
        let last_id = |root: Node<'_, '_>| root.children().filter_map(id).fold(0, i32::max).into();
        let notes = notes.into_iter().map(|root| Notes { root, last_id: last_id(root), inline: Vec::new() }).collect();
        Self { ids: Ids::default(), pictures, notes, budget }
    }
}

/// The content of the part with this root element.
pub(super) fn write<'d>(
    root: Node<'d, 'd>,
    relationships: &mut Relationships,
    shared: &mut Shared<'d>,
) -> Result<String> {
    let mut edits = Story::new(relationships, shared).edit([root])?;
    if let Some(outside) = root.parent() {
        edits.add_attributes(root, declarations(outside, |name, _| !declares(root, name)));
    }
    let text = root.document().input_text();
    let own_notes = shared.notes.iter_mut().find(|notes| notes.root == root);
    let (mut added, w, name) = (String::new(), prefix(root), root.tag_name().name().trim_end_matches('s'));
    for (reference, id) in own_notes.map(|notes| std::mem::take(&mut notes.inline)).unwrap_or_default() {
        let namespaces =
            declarations(reference, |name, uri| root.lookup_namespace_uri(name.strip_prefix("xmlns:")) != Some(uri));
        put!(added, r#"<{w}{name}{namespaces} {w}id="{id}">"#);
        Story::new(relationships, shared).edit(reference.children())?.apply(text, content(reference), &mut added);
        put!(added, "</{w}{name}>");
    }
    if !added.is_empty() {
        edits.append(root, &added);
    }
    let mut out = String::with_capacity(DECLARATION.len() + root.range().len() * 9 / 8) + DECLARATION;
    edits.apply(text, root.range(), &mut out);
    Ok(out)
}

struct Story<'s, 'd> {
    relationships: &'s mut Relationships,
    shared: &'s mut Shared<'d>,
    edits: Edits,
    fields: Fields,
    bookmarks: Bookmarks<'d>,
    /// An element further on that has been replaced already.
    replaced: Option<Node<'d, 'd>>,
}

impl<'s, 'd> Story<'s, 'd> {
    fn new(relationships: &'s mut Relationships, shared: &'s mut Shared<'d>) -> Self {
        let (edits, fields, bookmarks) = Default::default();
        Self { relationships, shared, edits, fields, bookmarks, replaced: None }
    }

    fn edit(mut self, nodes: impl IntoIterator<Item = Node<'d, 'd>>) -> Result<Edits> {
        nodes.into_iter().filter(Node::is_element).try_for_each(|node| self.visit(node, 0))?;
        self.fields.finish()?;
        self.bookmarks.finish(&mut self.edits);
        Ok(self.edits)
    }

    fn visit(&mut self, element: Node<'d, 'd>, depth: usize) -> Result<()> {
        self.shared.budget.tick()?;
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let name = element.tag_name();
        let is_word = name.namespace() == Some(WORD);
        let enters = match (name.namespace(), name.name()) {
            _ if is_word => self.word_element(element)?,
            (Some(WORD_DRAWING), "inline" | "anchor") => {
                self.replaced = self.shared.pictures.place(element, self.relationships, &mut self.edits)?;
                true
            }
            (Some(WORD_DRAWING), "docPr") => self.claim(Space::Drawing, element.attribute_node("id")),
            (Some(DRAWING), "hlinkClick") => self.link(element),
            _ => true,
        };
        if !enters || self.replaced == Some(element) {
            return Ok(());
        }
        self.attributes(element)?;
        let holds_no_text = is_word && matches!(name.name(), "body" | "hdr" | "ftr" | "tbl" | "tr" | "tc" | "p" | "r");
        for child in element.children() {
            if child.is_element() {
                self.visit(child, depth + 1)?;
            } else if let Some(text) = child.text().filter(|x| holds_no_text && child.is_text() && !x.trim().is_empty())
            {
                let detail = format!("the text {} stands outside a <w:t>", abridged(text.trim()));
                return Err(invalid(detail, "Put it into a paragraph, as in <w:p><w:r><w:t>…</w:t></w:r></w:p>"));
            }
        }
        Ok(())
    }

    /// Whether what the element holds is still to be looked at.
    fn word_element(&mut self, element: Node<'d, 'd>) -> Result<bool> {
        let id = || element.attribute_node((WORD, "id"));
        match element.tag_name().name() {
            "t" => {
                self.fields.visit(element, &mut self.edits)?;
                return self.text(element).map(|()| false);
            }
            "fldChar" | "fldSimple" | "instrText" | "delInstrText" => self.fields.visit(element, &mut self.edits)?,
            "hyperlink" => return Ok(self.link(element)),
            "bookmarkStart" => self.bookmarks.start(element, &mut self.shared.ids, &mut self.edits),
            "bookmarkEnd" => self.bookmarks.end(element, &mut self.edits),
            "footnoteReference" | "endnoteReference" if element.first_element_child().is_some() => {
                return self.note(element).map(|()| false);
            }
            "ins" | "del" | "moveFrom" | "moveTo" | "rPrChange" | "pPrChange" => {
                return Ok(self.claim(Space::Annotation, id()));
            }
            "id" => return Ok(self.claim(Space::ContentControl, element.attribute_node((WORD, "val")))),
            name @ ("commentRangeStart" | "commentRangeEnd" | "commentReference") => {
                let kind = ["Start", "End"].into_iter().find(|end| name.ends_with(end)).unwrap_or("Reference");
                if id().is_some_and(|id| !self.shared.ids.is_first(kind, id.value())) {
                    self.edits.remove(element.range());
                }
            }
            "tbl" | "tr" if !has_cell(element) => {
                self.edits.remove(element.range());
                return Ok(false);
            }
            // Word makes one table of two that touch, as they do once a directive's paragraph has gone from between them.
            "tbl" if follows_table(element) => {
                let w = prefix(element);
                let spacing = format!(r#"<{w}spacing {w}before="0" {w}after="0" {w}line="20" {w}lineRule="exact"/>"#);
                self.edits.insert(element.range().start, format!("<{w}p><{w}pPr>{spacing}</{w}pPr></{w}p>"));
            }
            "tc" | "hdr" | "ftr" | "footnote" | "endnote" | "txbxContent"
                if !ends_with_paragraph(element, MAX_DEPTH) =>
            {
                self.edits.append(element, &format!("<{}p/>", prefix(element)));
            }
            _ => {}
        }
        Ok(true)
    }

    fn attributes(&mut self, element: Node<'d, 'd>) -> Result<()> {
        for attribute in element.attributes() {
            match (attribute.namespace(), attribute.name(), attribute.value()) {
                (Some(RELATIONSHIP), _, id) if !id.is_empty() && !self.relationships.allows(id)? => {
                    self.remove_link(element);
                }
                (Some(WORD_2010), "paraId", id) if !self.shared.ids.is_first("paraId", id) => {
                    self.edits.remove(attribute.range());
                }
                // VML names what it loads or links to without a relationship.
                (_, "src" | "href" | "althref", address) if is_vml(element) && !address.is_empty() => {
                    let is_link = attribute.name() == "href" && element.tag_name().name() != "imagedata";
                    if !is_link || !crms_base::is_hyperlink(address) {
                        self.edits.remove(attribute.range());
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn claim(&mut self, space: Space, attribute: Option<roxmltree::Attribute<'_, '_>>) -> bool {
        if let Some(attribute) = attribute {
            self.shared.ids.claim(space, &attribute, &mut self.edits);
        }
        true
    }

    fn text(&mut self, element: Node<'d, 'd>) -> Result<()> {
        if element.first_element_child().is_some() {
            let hint = "Call a macro that writes paragraphs as <@name/>, and keep a capture within one paragraph";
            return Err(invalid("a text holds paragraphs or other markup", hint));
        }
        let pieces = || element.children().filter(Node::is_text).filter_map(|piece| piece.text());
        if pieces().any(|text| text.bytes().any(|byte| byte < b' ')) {
            let (text, w, mut markup) =
                (pieces().collect::<String>().replace("\r\n", "\n"), prefix(element), String::new());
            for piece in text.split_inclusive(['\n', '\r', '\t']) {
                let words = piece.trim_end_matches(['\n', '\r', '\t']);
                if !words.is_empty() {
                    put!(markup, r#"<{w}t xml:space="preserve">{}</{w}t>"#, Escaped(words));
                }
                if words.len() < piece.len() {
                    put!(markup, "<{w}{}/>", if piece.ends_with('\t') { "tab" } else { "br" });
                }
            }
            self.edits.replace(element.range(), markup);
        } else if !element.has_attribute((NS_XML_URI, "space"))
            && pieces().any(|text| text.trim().len() < text.len() || text.contains("  "))
        {
            self.edits.add_attributes(element, r#" xml:space="preserve""#);
        }
        Ok(())
    }

    /// Turns `href` into a relationship or an anchor.
    fn link(&mut self, element: Node<'d, 'd>) -> bool {
        let Some(href) = element.attribute_node("href") else { return true };
        let anchor = href.value().trim().strip_prefix('#').filter(|_| element.has_tag_name((WORD, "hyperlink")));
        if let Some(anchor) = anchor.filter(|_| !element.has_attribute((WORD, "anchor"))) {
            self.edits.replace(href.range(), format!(r#"{}anchor="{}""#, prefix(element), Escaped(anchor)));
        } else if !element.has_attribute((RELATIONSHIP, "id"))
            && let Some(id) = self.relationships.link(href.value())
        {
            let declaration =
                if declares(element, "xmlns:r") { String::new() } else { format!(r#"xmlns:r="{RELATIONSHIP}" "#) };
            self.edits.replace(href.range(), format!(r#"{declaration}r:id="{id}""#));
        } else {
            self.remove_link(element);
        }
        true
    }

    fn remove_link(&mut self, element: Node<'d, 'd>) {
        if element.has_tag_name((WORD, "hyperlink")) {
            self.edits.unwrap(element);
        } else {
            self.edits.remove(element.range());
        }
    }

    fn note(&mut self, reference: Node<'d, 'd>) -> Result<()> {
        let name = reference.tag_name().name();
        let kind = name.trim_end_matches("Reference");
        let notes = self.shared.notes.iter_mut().find(|notes| notes.root.tag_name().name().starts_with(kind));
        let is_in_body = reference.ancestors().skip(1).all(|outer| !outer.tag_name().name().contains("note"));
        let notes = notes.filter(|_| is_in_body).ok_or_else(|| {
            invalid(
                format!("a {kind} has no part to go into"),
                format!("Add /word/{kind}s.xml, and put no note into a note"),
            )
        })?;
        notes.last_id += 1;
        notes.inline.push((reference, notes.last_id));
        let w = prefix(reference);
        let mark = reference.attribute((WORD, "customMarkFollows"));
        let mark = mark.map(|value| format!(r#" {w}customMarkFollows="{}""#, Escaped(value))).unwrap_or_default();
        self.edits.replace(reference.range(), format!(r#"<{w}{name}{mark} {w}id="{}"/>"#, notes.last_id));
        Ok(())
    }
}

fn is_vml(element: Node<'_, '_>) -> bool {
    element.tag_name().namespace() == Some("urn:schemas-microsoft-com:vml")
}

fn has_cell(element: Node<'_, '_>) -> bool {
    element.descendants().any(|inner| inner.has_tag_name((WORD, "tc")))
}

fn is_block(node: &Node<'_, '_>) -> bool {
    matches!(node.tag_name().name(), "p" | "tbl" | "sdt" | "sdtContent" | "customXml")
}

fn follows_table(table: Node<'_, '_>) -> bool {
    let mut before = table.prev_siblings().skip(1).filter(is_block).map(|block| (block.tag_name().name(), block));
    before.find(|(name, block)| *name != "tbl" || has_cell(*block)).is_some_and(|(name, _)| name == "tbl")
}

fn ends_with_paragraph(container: Node<'_, '_>, depth: usize) -> bool {
    container.children().rfind(is_block).is_some_and(|last| match last.tag_name().name() {
        "p" => true,
        "tbl" => false,
        _ => depth > 0 && ends_with_paragraph(last, depth - 1),
    })
}
