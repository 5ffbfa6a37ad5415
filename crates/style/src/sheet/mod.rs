//! A compiled style sheet. It depends on nothing but its text, so documents and threads share it.

mod blocks;
mod cache;
mod compile;
mod conditions;
mod font_face;
mod page;
mod registration;
mod selector;

use std::sync::{Arc, LazyLock};

use crms_base::Budget;
use html5ever::LocalName;
use rustc_hash::{FxHashMap, FxHashSet};
use selectors::parser::{AncestorHashes, Combinator, Component};
use smallvec::SmallVec;

use self::blocks::Blocks;
pub use self::cache::SheetCache;
pub(crate) use self::compile::{compile_declarations, compile_sheet};
pub(crate) use self::conditions::media_attribute_matches;
pub(crate) use self::page::{PagePart, PageRule};
pub(crate) use self::registration::Registration;
pub(crate) use self::selector::{Dialect, Name, PseudoClass, PseudoElement, Selector, Tag, name_hash};
use crate::Pseudo;
use crate::computed::FontFace;
use crate::remarks::Remark;

/// A layer as one sheet counts them: 0 is the sheet's own level, and n is the nth of its [`Sheet::layers`].
pub(crate) type LocalLayer = u32;

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub text: Arc<str>,
    /// In the order of the text.
    pub rules: Vec<Rule>,
    pub blocks: Blocks,
    pub page_rules: Vec<PageRule>,
    /// Those whose conditions hold.
    pub imports: Vec<Import>,
    /// Each mention of a layer, in the order of the text.
    pub layers: Vec<Layer>,
    /// Every id that a selector names.
    pub ids: FxHashSet<Box<str>>,
    /// Worth a warning wherever the sheet is used.
    pub remarks: Vec<Remark>,
    /// In the order of the text.
    pub font_faces: Vec<FontFace>,
    /// In the order of the text.
    pub registrations: Vec<Registration>,
    buckets: Buckets,
    /// About how many bytes it took when it was compiled.
    weight: usize,
}

/// One selector of a style rule.
#[derive(Debug)]
pub(crate) struct Rule {
    pub selector: Selector,
    pub ancestor_hashes: AncestorHashes,
    pub pseudo: Option<Pseudo>,
    /// Whether it asks about more than the names, ids and classes of an element and its ancestors.
    pub looks_around: bool,
    /// Whether it has a `~` outside of parentheses.
    pub has_later_sibling: bool,
    /// How many components, from the right, belong to the pseudo-element.
    pub subject_offset: usize,
    pub block: u32,
    pub layer: LocalLayer,
}

#[derive(Debug)]
pub(crate) struct Import {
    pub address: Arc<str>,
    pub layer: LocalLayer,
    /// How many of the sheet's layers were mentioned before the imported sheet's own.
    pub layers_before: usize,
}

#[derive(Debug)]
pub(crate) struct Layer {
    pub parent: LocalLayer,
    pub name: Option<Arc<str>>,
}

/// Rules by the rarest thing that their subject must have.
#[derive(Debug, Default)]
struct Buckets {
    by_id: FxHashMap<Box<str>, Bucket>,
    by_class: FxHashMap<Box<str>, Bucket>,
    by_tag: FxHashMap<LocalName, Bucket>,
    others: Bucket,
}

type Bucket = SmallVec<[u32; 4]>;

impl Buckets {
    fn insert(&mut self, selector: &Selector, rule: u32) {
        let (mut id, mut class, mut tag) = (None, None, None);
        for component in selector.iter_raw_match_order() {
            match component {
                Component::ID(name) => id = Some(name),
                Component::Class(name) => class = Some(name),
                Component::LocalName(name) => tag = Some(&name.lower_name),
                Component::Combinator(combinator) if *combinator != Combinator::PseudoElement => break,
                _ => {}
            }
        }
        let bucket = match (id, class, tag) {
            (Some(id), ..) => self.by_id.entry(id.0.clone()).or_default(),
            (_, Some(class), _) => self.by_class.entry(class.0.clone()).or_default(),
            (.., Some(tag)) => self.by_tag.entry(tag.0.clone()).or_default(),
            _ => &mut self.others,
        };
        bucket.push(rule);
    }
}

impl Sheet {
    pub(crate) fn user_agent() -> Arc<Self> {
        static SHEET: LazyLock<Arc<Sheet>> = LazyLock::new(|| {
            let sheet = compile_sheet(include_str!("user_agent.css"), &Budget::default());
            Arc::new(sheet.expect("a fresh budget has time for a hundred rules"))
        });
        Arc::clone(&SHEET)
    }

    /// About how many bytes it takes by now.
    fn weight(&self) -> usize {
        self.weight + self.blocks.late_weight()
    }

    /// The tags, classes and ids by which it has candidates, and `None` if it has some for any element.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = Option<&str>> {
        let Buckets { by_id, by_class, by_tag, others } = &self.buckets;
        let names = by_id.keys().chain(by_class.keys()).map(|name| &**name).chain(by_tag.keys().map(|tag| &**tag));
        names.map(Some).chain(others.first().map(|_| None))
    }

    /// The rules whose subject might be such an element. The tag is in lower case.
    pub(crate) fn candidates(&self, tag: &LocalName, id: Option<&str>, classes: &str) -> impl Iterator<Item = u32> {
        let Buckets { by_id, by_class, by_tag, others } = &self.buckets;
        let by_id = id.and_then(|id| by_id.get(id));
        let by_class = classes.split_ascii_whitespace().filter_map(|class| by_class.get(class));
        by_id.into_iter().chain(by_class).chain(by_tag.get(tag)).chain([others]).flatten().copied()
    }
}
