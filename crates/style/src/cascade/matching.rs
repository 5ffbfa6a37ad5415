//! Finds the rules that match an element.
//!
//! Most selectors ask only about the names, ids and classes of an element and its ancestors: its *lineage*. All the
//! cells of a long table have one of a few lineages, so those selectors are tested once for each lineage, and only
//! the ones that look around (at siblings, positions, other attributes) are tested for each element.

use std::rc::Rc;

use crms_base::{Budget, Result};
use html5ever::LocalName;
use rustc_hash::FxHashMap;
use selectors::bloom::{BLOOM_HASH_MASK, BloomFilter};
use selectors::matching::selector_may_match;

use super::Sheets;
use super::directory::Directory;
use super::tester::Tester;
use crate::dom::{Dom, Kind, NodeId};
use crate::sheet::{Rule, name_hash};

/// A rule of one of the document's sheets. Their order is that of the cascade's last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RuleId {
    pub sheet: u32,
    pub rule: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct LineageId(u32);

/// A set of rules, interned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RuleSetId(u32);

/// An element's own part of a lineage, and its parent's lineage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity<'a> {
    pub parent: Option<LineageId>,
    pub name: &'a LocalName,
    pub kind: Kind,
    pub id: Option<&'a str>,
    /// Not an empty string for none: comparing those is slow, as `memcmp` touches their dangling pointer.
    pub classes: Option<&'a str>,
}

impl Identity<'_> {
    fn hashes(&self) -> impl Iterator<Item = u32> {
        let names = self.classes.unwrap_or_default().split_ascii_whitespace().chain(self.id).chain([&**self.name]);
        names.map(|name| name_hash(name) & BLOOM_HASH_MASK)
    }
}

struct Lineage<'a> {
    identity: Identity<'a>,
    /// The rules that match every element of this lineage.
    certain: RuleSetId,
    /// The rules that may match one.
    doubtful: Vec<(RuleId, &'a Rule)>,
}

pub(super) struct Matcher<'a> {
    sheets: &'a Sheets,
    budget: &'a Budget,
    directory: Directory<'a>,
    tester: Tester<'a>,
    lineages: Vec<Lineage<'a>>,
    lineage_ids: FxHashMap<Identity<'a>, LineageId>,
    rule_sets: Vec<Rc<[RuleId]>>,
    rule_set_ids: FxHashMap<Rc<[RuleId]>, RuleSetId>,
    /// A set and one more rule to the set of them all.
    unions: FxHashMap<(RuleSetId, RuleId), RuleSetId>,
    ancestor_filter: Box<BloomFilter>,
    /// What is in the filter, from the root down. It is brought up to date only when a new lineage needs it.
    filtered: Vec<LineageId>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(dom: &'a Dom, sheets: &'a Sheets, budget: &'a Budget) -> Self {
        Self {
            sheets,
            budget,
            directory: Directory::of(sheets),
            tester: Tester::new(dom, budget),
            lineages: Vec::with_capacity(64),
            lineage_ids: FxHashMap::with_capacity_and_hasher(56, Default::default()),
            rule_sets: Vec::with_capacity(64),
            rule_set_ids: FxHashMap::with_capacity_and_hasher(56, Default::default()),
            unions: FxHashMap::default(),
            ancestor_filter: Box::default(),
            filtered: Vec::new(),
        }
    }

    /// In the order of their ids.
    pub(super) fn rules(&self, set: RuleSetId) -> Rc<[RuleId]> {
        Rc::clone(&self.rule_sets[set.0 as usize])
    }

    #[inline]
    pub(super) fn find(&mut self, element: NodeId, mut identity: Identity<'a>) -> Result<(LineageId, RuleSetId)> {
        // Rows numbered by id would each start a lineage, though no selector tells them apart.
        identity.id = identity.id.filter(|&id| self.directory.names_id(id));
        let lineage = match self.lineage_ids.get(&identity) {
            Some(&known) => known,
            None => self.new_lineage(element, identity)?,
        };
        let mut set = self.lineages[lineage.0 as usize].certain;
        let doubtful = self.lineages[lineage.0 as usize].doubtful.len();
        self.budget.charge(1 + doubtful)?;
        for index in 0..doubtful {
            let (id, rule) = self.lineages[lineage.0 as usize].doubtful[index];
            if self.tester.matches(rule, element) {
                set = self.union(set, id)?;
            }
        }
        Ok((lineage, set))
    }

    fn new_lineage(&mut self, element: NodeId, identity: Identity<'a>) -> Result<LineageId> {
        self.filter_ancestors(identity.parent);
        let tag = if identity.kind == Kind::Html { identity.name.clone() } else { identity.name.to_ascii_lowercase() };
        let (mut certain, mut doubtful) = (Vec::new(), Vec::new());
        let classes = identity.classes.unwrap_or_default();
        for sheet in self.directory.sheets_for(classes.split_ascii_whitespace().chain(identity.id).chain([&*tag])) {
            let used = &self.sheets.0[sheet as usize];
            self.budget.tick()?;
            for rule in used.sheet.candidates(&tag, identity.id, classes) {
                self.budget.tick()?;
                let id = RuleId { sheet, rule };
                let rule = &used.sheet.rules[rule as usize];
                if !selector_may_match(&rule.ancestor_hashes, &self.ancestor_filter) {
                    continue;
                }
                if rule.looks_around {
                    self.tester.prepare(rule);
                    doubtful.push((id, rule));
                } else if self.tester.matches(rule, element) {
                    certain.push(id);
                }
            }
        }
        let (id, certain) = (LineageId(self.lineages.len() as u32), self.intern(certain));
        self.lineages.push(Lineage { identity, certain, doubtful });
        self.lineage_ids.insert(identity, id);
        Ok(id)
    }

    /// Makes the filter hold a lineage.
    fn filter_ancestors(&mut self, lineage: Option<LineageId>) {
        let identity = |id: LineageId| &self.lineages[id.0 as usize].identity;
        let wanted = std::iter::successors(lineage, |&id| identity(id).parent);
        // A lineage is made after its parent, so `filtered` is sorted.
        let missing: Vec<LineageId> =
            wanted.take_while(|id| self.filtered.binary_search_by_key(&id.0, |known| known.0).is_err()).collect();
        let shared = missing.last().map_or(lineage, |&highest| identity(highest).parent);
        while let Some(stale) = self.filtered.pop_if(|last| Some(*last) != shared) {
            identity(stale).hashes().for_each(|hash| self.ancestor_filter.remove_hash(hash));
        }
        for id in missing.into_iter().rev() {
            identity(id).hashes().for_each(|hash| self.ancestor_filter.insert_hash(hash));
            self.filtered.push(id);
        }
    }

    fn union(&mut self, set: RuleSetId, rule: RuleId) -> Result<RuleSetId> {
        if let Some(&known) = self.unions.get(&(set, rule)) {
            return Ok(known);
        }
        let rules = [&self.rules(set)[..], &[rule]].concat();
        self.budget.charge(rules.len())?;
        let union = self.intern(rules);
        self.unions.insert((set, rule), union);
        Ok(union)
    }

    fn intern(&mut self, mut rules: Vec<RuleId>) -> RuleSetId {
        rules.sort_unstable();
        rules.dedup();
        if let Some(&known) = self.rule_set_ids.get(rules.as_slice()) {
            return known;
        }
        let (id, rules) = (RuleSetId(self.rule_sets.len() as u32), Rc::<[RuleId]>::from(rules));
        self.rule_sets.push(Rc::clone(&rules));
        self.rule_set_ids.insert(rules, id);
        id
    }
}
