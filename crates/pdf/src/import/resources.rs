//! The resources (7.8.3) of a stream of ours, gathered from those of one of theirs.

use std::collections::BTreeMap;

use crms_base::Result;
use lopdf::{Dictionary, Object};
use rustc_hash::FxHashMap;

use super::damaged;
use super::importer::{Importer, MAX_NAME};
use super::lexer::Token;
use super::source::{Source, identity};
use crate::syntax::{self, Digits, Name};

/// Only the names that we make up have this sign.
const MADE_UP: &str = "~";

pub struct Resources<'s> {
    pub theirs: Option<&'s Dictionary>,
    pub uses_cmyk: bool,
    ours: Vec<(&'static str, ResourceName, Object)>,
    /// Their places in `ours`, by category and identity.
    known: FxHashMap<(&'static str, usize), usize>,
}

pub struct ResourceName(Vec<u8>);

impl syntax::Token for &ResourceName {
    fn put(&self, out: &mut Vec<u8>) {
        put!(out, Name(&self.0));
    }
}

impl<'s> Resources<'s> {
    pub fn new(theirs: Option<&'s Dictionary>) -> Self {
        Self { theirs, uses_cmyk: false, ours: Vec::new(), known: FxHashMap::default() }
    }

    /// What an operand names.
    pub fn find(&self, source: Source<'s>, category: &str, name: Option<&Token<'_>>) -> Result<&'s Object> {
        let name = name.and_then(|token| token.name()).unwrap_or_default();
        let found = self.theirs.and_then(|theirs| source.get(source.dictionary(theirs, category)?, &name));
        found.ok_or_else(|| damaged(&format!("a page uses a resource of the kind {category} that is not there")))
    }

    /// Adds an object under a new name.
    pub fn add(&mut self, category: &'static str, object: Object) -> &ResourceName {
        let name = ResourceName(syntax!(MADE_UP, Digits(self.ours.len() as u32)));
        &self.ours.push_mut((category, name, object)).1
    }

    /// The name of our copy of a resource, which `import` makes at its first use. It is the name by which it was found,
    /// if that is a plain one, so that the stream need not change.
    pub fn adopt(
        &mut self,
        category: &'static str,
        (name, theirs): (Option<&Token<'_>>, &'s Object),
        import: impl FnOnce() -> Result<Object>,
    ) -> Result<&ResourceName> {
        let key = (category, identity(theirs));
        if let Some(&place) = self.known.get(&key) {
            return Ok(&self.ours[place].1);
        }
        let object = import()?;
        self.known.insert(key, self.ours.len());
        Ok(match name {
            Some(Token::Name(name)) if is_plain(name) => {
                &self.ours.push_mut((category, ResourceName(name.to_vec()), object)).1
            }
            _ => self.add(category, object),
        })
    }
}

fn is_plain(name: &[u8]) -> bool {
    (1..=MAX_NAME).contains(&name.len())
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+-._".contains(byte))
}

impl<'s> Importer<'s> {
    pub fn resource_dictionary(&mut self, resources: Resources<'s>) -> Result<Dictionary> {
        let (source, mut categories) = (self.source, BTreeMap::<_, Dictionary>::new());
        for (category, ResourceName(name), object) in resources.ours {
            categories.entry(category).or_default().set(name, object);
        }
        let spaces = resources.theirs.and_then(|theirs| source.dictionary(theirs, "ColorSpace"));
        for default in ["DefaultGray", "DefaultRGB", "DefaultCMYK"] {
            let space = match spaces.and_then(|spaces| source.get(spaces, default)) {
                Some(theirs) => self.color_space(theirs)?,
                None if default == "DefaultCMYK" && resources.uses_cmyk => self.cmyk()?,
                None => continue,
            };
            categories.entry("ColorSpace").or_default().set(default, space);
        }
        Ok(categories.into_iter().map(|(category, members)| (category, Object::from(members))).collect())
    }
}
