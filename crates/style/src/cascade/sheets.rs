//! The style sheets of one document, in cascade order, with their layers ranked.

use std::sync::Arc;

use crms_base::{Problem, ProblemKind, Result, abridged, decode_text};
use html5ever::local_name;
use rustc_hash::FxHashSet;

use super::Applicable;
use crate::StyleContext;
use crate::dom::{Dom, Kind, NodeId};
use crate::remarks::Source;
use crate::sheet::{Layer, LocalLayer, Sheet, media_attribute_matches};

const MAX_LOADED_SHEETS: usize = 1000;
const MAX_IMPORT_DEPTH: usize = 16;
const MAX_LAYERS: usize = 1000;

/// The user-agent sheet comes first.
#[derive(Debug)]
pub(crate) struct Sheets(pub Vec<UsedSheet>);

#[derive(Debug)]
pub(crate) struct UsedSheet {
    pub sheet: Arc<Sheet>,
    pub source: Source,
    /// For each [`LocalLayer`], its rank among all the document's layers. A higher one wins.
    layers: Vec<u32>,
}

impl UsedSheet {
    /// One of its blocks, with what it brings to the cascade.
    pub(crate) fn applicable(&self, block: u32, layer: LocalLayer, specificity: u32) -> Applicable<'_> {
        Applicable {
            block: &self.sheet.blocks[block as usize],
            source: &self.source,
            layer: self.layers[layer as usize],
            specificity,
        }
    }
}

impl Sheets {
    pub(crate) fn gather(dom: &Dom, context: StyleContext<'_>) -> Result<Self> {
        let top = LayerNode { name: None, children: Vec::new() };
        let mut gatherer =
            Gatherer { context, sheets: Vec::new(), layers: vec![top], importing: Vec::new(), loaded: 0 };
        for element in dom.notable_elements() {
            gatherer.add_element(dom, element)?;
        }
        Ok(gatherer.finish())
    }
}

struct LayerNode {
    name: Option<Arc<str>>,
    children: Vec<u32>,
}

struct Gatherer<'a> {
    context: StyleContext<'a>,
    /// Until `finish`, their `layers` are indices into `layers`.
    sheets: Vec<UsedSheet>,
    /// A tree whose first node stands for the rules outside of any layer.
    layers: Vec<LayerNode>,
    importing: Vec<Arc<str>>,
    loaded: usize,
}

impl Gatherer<'_> {
    fn add_element(&mut self, dom: &Dom, element: NodeId) -> Result<()> {
        let attribute = |name| dom.attribute(element, &name);
        let is_css = attribute(local_name!("type"))
            .and_then(|kind| kind.split(';').next())
            .is_none_or(|kind| kind.trim().is_empty() || kind.trim().eq_ignore_ascii_case("text/css"));
        let is_for_print = || is_css && attribute(local_name!("media")).is_none_or(media_attribute_matches);
        match dom[element].name {
            local_name!("style") if is_for_print() => {
                let sheet = self.context.sheets.compiled(dom.raw_text(element), self.context.budget)?;
                self.add(Source::Element(Arc::clone(&sheet.text)), sheet, 0)
            }
            local_name!("link") if dom[element].kind == Kind::Html => {
                let relations = attribute(local_name!("rel")).unwrap_or_default();
                let is =
                    |relation: &str| relations.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case(relation));
                let is_used = is("stylesheet") && !is("alternate") && attribute(local_name!("disabled")).is_none();
                match attribute(local_name!("href")).map(str::trim) {
                    Some(address) if is_used && !address.is_empty() && is_for_print() => self.load(&address.into(), 0),
                    _ => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    fn load(&mut self, address: &Arc<str>, layer: u32) -> Result<()> {
        if self.importing.contains(address) {
            return Ok(());
        }
        self.loaded += 1;
        if self.loaded > MAX_LOADED_SHEETS {
            return Err(Problem::limit_exceeded("linked and imported style sheets", MAX_LOADED_SHEETS));
        }
        if self.importing.len() >= MAX_IMPORT_DEPTH {
            return Err(Problem::limit_exceeded("levels of @import", MAX_IMPORT_DEPTH));
        }
        let bytes = self.context.resources.load(address)?;
        let text = decode_text(&abridged(address), &bytes, ProblemKind::RenderResourceRefused)?;
        let sheet = self.context.sheets.compiled(&text, self.context.budget)?;
        self.importing.push(Arc::clone(address));
        self.add(Source::Address(Arc::clone(address)), sheet, layer)?;
        self.importing.pop();
        Ok(())
    }

    fn add(&mut self, source: Source, sheet: Arc<Sheet>, layer: u32) -> Result<()> {
        let mut layers = vec![layer];
        for import in &sheet.imports {
            self.declare(&sheet.layers[..import.layers_before], &mut layers)?;
            self.load(&import.address, layers[import.layer as usize])?;
        }
        self.declare(&sheet.layers, &mut layers)?;
        self.sheets.push(UsedSheet { sheet, source, layers });
        Ok(())
    }

    /// Finds or makes the node of each of a sheet's layers that `nodes` does not have yet.
    fn declare(&mut self, mentioned: &[Layer], nodes: &mut Vec<u32>) -> Result<()> {
        for Layer { parent, name } in &mentioned[nodes.len() - 1..] {
            let parent = nodes[*parent as usize] as usize;
            let siblings = &self.layers[parent].children;
            self.context.budget.charge(siblings.len())?;
            let known =
                siblings.iter().copied().find(|&node| name.is_some() && self.layers[node as usize].name == *name);
            if known.is_none() && self.layers.len() > MAX_LAYERS {
                return Err(Problem::limit_exceeded("cascade layers", MAX_LAYERS));
            }
            nodes.push(known.unwrap_or_else(|| {
                let node = self.layers.len() as u32;
                self.layers.push(LayerNode { name: name.clone(), children: Vec::new() });
                self.layers[parent].children.push(node);
                node
            }));
        }
        Ok(())
    }

    fn finish(mut self) -> Sheets {
        // A layer beats its sublayers, and a later one an earlier one, so this visits them from the highest down.
        let mut ranks = vec![0; self.layers.len()];
        let (mut waiting, mut rank) = (vec![0], self.layers.len() as u32);
        while let Some(node) = waiting.pop() {
            ranks[node as usize] = Applicable::HINTS_LAYER + rank;
            rank -= 1;
            waiting.extend(&self.layers[node as usize].children);
        }
        // A `<style>` in a template's loop repeats one sheet many times, and only the last of them can win.
        let mut seen = FxHashSet::default();
        self.sheets.reverse();
        self.sheets.retain(|used| seen.insert((Arc::as_ptr(&used.sheet), used.layers.clone())));
        for layer in self.sheets.iter_mut().flat_map(|used| &mut used.layers) {
            *layer = ranks[*layer as usize];
        }
        let layers = vec![Applicable::USER_AGENT_LAYER];
        self.sheets.push(UsedSheet { sheet: Sheet::user_agent(), source: Source::BuiltIn, layers });
        self.sheets.reverse();
        Sheets(self.sheets)
    }
}
