//! Tests one selector on one element, in time that does not grow with the number of its siblings.

use crms_base::Budget;
use rustc_hash::FxHashMap;
use selectors::Element as _;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::{SubjectOrPseudoElement, matches_compound_selector, matches_selector};
use selectors::parser::{Combinator, Component, RelativeSelector, SelectorIter};
use selectors::relative_selector::cache::RelativeSelectorCachedMatch::{Matched, NotMatched};
use selectors::visitor::SelectorVisitor;

use super::element::Element;
use crate::dom::{Dom, NodeId};
use crate::sheet::{Dialect, Rule};

pub(super) struct Tester<'a> {
    dom: &'a Dom,
    budget: &'a Budget,
    /// Makes `:nth-child()` linear over a run of siblings, and remembers the answers of `:has()`.
    caches: SelectorCaches,
    /// Does the same for `~`, where the library would walk back to the first row from every row of a table: whether a
    /// rule's selector, from a component on, matches an element or one further along the combinator before that.
    reaches: FxHashMap<(*const Rule, usize, NodeId), bool>,
}

impl<'a> Tester<'a> {
    pub(super) fn new(dom: &'a Dom, budget: &'a Budget) -> Self {
        Self { dom, budget, caches: SelectorCaches::default(), reaches: FxHashMap::default() }
    }

    /// Answers a rule's `:has(~ x)` for all elements at once, where the library would walk from every row of a table to
    /// the last.
    pub(super) fn prepare(&mut self, rule: &Rule) {
        rule.selector.visit(self);
    }

    /// For a pseudo-element's rule, whether it is one of this element.
    pub(super) fn matches(&mut self, rule: &'a Rule, element: NodeId) -> bool {
        let element = Element { dom: self.dom, budget: self.budget, id: element };
        if rule.has_later_sibling {
            return self.matches_from(rule, rule.subject_offset, element);
        }
        matches_selector(&rule.selector, rule.subject_offset, None, element, &mut self.context())
    }

    fn context(&mut self) -> MatchingContext<'_, Dialect> {
        let (flags, invalidation) = (NeedsSelectorFlags::No, MatchingForInvalidation::No);
        MatchingContext::new(MatchingMode::Normal, None, &mut self.caches, QuirksMode::NoQuirks, flags, invalidation)
    }

    fn matches_compound(&mut self, rest: &mut SelectorIter<'_, Dialect>, element: Element<'_>) -> bool {
        matches_compound_selector(rest, element, &mut self.context(), SubjectOrPseudoElement::No).to_bool(false)
    }

    /// `offset` counts components from the right.
    fn matches_from(&mut self, rule: &'a Rule, offset: usize, element: Element<'a>) -> bool {
        let mut rest = rule.selector.iter_from(offset);
        if !self.matches_compound(&mut rest, element) {
            return false;
        }
        let Some(combinator) = rest.next_sequence() else { return true };
        let offset = rule.selector.len() - rest.selector_length();
        let step = if combinator.is_sibling() { Element::prev_sibling_element } else { Element::parent_element };
        if matches!(combinator, Combinator::Child | Combinator::NextSibling) {
            return step(&element).is_some_and(|next| self.matches_from(rule, offset, next));
        }
        let mut visited = Vec::new();
        let answer = std::iter::successors(step(&element), step).find_map(|next| {
            let key = (std::ptr::from_ref(rule), offset, next.id);
            self.reaches.get(&key).copied().or_else(|| {
                visited.push(key);
                self.matches_from(rule, offset, next).then_some(true)
            })
        });
        let answer = answer.unwrap_or(false);
        self.reaches.extend(visited.into_iter().map(|key| (key, answer)));
        answer
    }
}

impl SelectorVisitor for Tester<'_> {
    type Impl = Dialect;

    fn visit_relative_selector_list(&mut self, list: &[RelativeSelector<Dialect>]) -> bool {
        let (dom, budget) = (self.dom, self.budget);
        let element = |id| Element { dom, budget, id };
        for relative in list.iter().filter(|relative| asks_for_a_later_sibling(relative)) {
            let is_known = self.caches.relative_selector.lookup(element(dom.root()).opaque(), relative).is_some();
            if is_known || budget.charge(dom.len()).is_err() {
                continue;
            }
            let elements = dom.subtree(dom.root()).filter(|&id| dom[id].is_element()).map(element);
            for last in elements.filter(|element| element.next_sibling_element().is_none()) {
                let mut is_found = false;
                for sibling in std::iter::successors(Some(last), Element::prev_sibling_element) {
                    let answer = if is_found { Matched } else { NotMatched };
                    self.caches.relative_selector.add(sibling.opaque(), relative, answer);
                    is_found = is_found || self.matches_compound(&mut relative.selector.iter(), sibling);
                }
            }
        }
        true
    }
}

/// Whether it is `~` and one compound selector.
fn asks_for_a_later_sibling(relative: &RelativeSelector<Dialect>) -> bool {
    let combinators = relative.selector.iter_raw_match_order().filter_map(Component::as_combinator);
    combinators.eq([Combinator::LaterSibling])
}
