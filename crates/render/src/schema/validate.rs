//! Applies a schema to a payload and words what does not fit.

use std::collections::HashMap;
use std::fmt;

use crms_base::Violation;
use serde_json::value::RawValue;

use super::Schema;
use super::keyword::{Assertion, Keyword, PatternId, Properties, SchemaId};
use super::number::Number;
use super::pattern::States;
use super::value::{Types, describe, identity};
use super::work::{Undecided, Work};
use crate::json::{Json, Step, excerpt, order};

/// Enough to see what is wrong with a long list; validation ends when it has found this many.
pub(crate) const MAX_VIOLATIONS: usize = 100;

/// Subschemas being applied at once. It keeps a recursive schema on a deep payload within a small thread's stack.
const MAX_DEPTH: usize = 256;

/// Whether a value fits.
type Verdict = Result<bool, Undecided>;

/// A value and the way to it.
#[derive(Clone, Copy)]
struct Instance<'a> {
    value: &'a Json<'a>,
    from: Option<(&'a Instance<'a>, Step<'a>)>,
}

/// Its JSON Pointer.
impl fmt::Display for Instance<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from.map_or(Ok(()), |(parent, step)| write!(formatter, "{parent}{step}"))
    }
}

/// For each child of a value, whether a keyword has judged it. Empty unless the schema uses `unevaluated…`.
#[derive(Default)]
struct Evaluated(Vec<bool>);

impl Evaluated {
    fn mark(&mut self, child: usize) {
        if let Some(mark) = self.0.get_mut(child) {
            *mark = true;
        }
    }
}

pub(super) struct Validation<'a> {
    schema: &'a Schema,
    work: Work,
    states: Vec<Option<States>>,
    depth: usize,
    /// Only the verdict counts, as inside `anyOf`: nothing is reported, and the first fault decides.
    trying: bool,
    pub(super) violations: Vec<Violation>,
}

impl<'a> Validation<'a> {
    pub(super) fn new(schema: &'a Schema, work: Work) -> Self {
        let states = schema.patterns.iter().map(|_| None).collect();
        Self { schema, work, states, depth: 0, trying: false, violations: Vec::new() }
    }

    pub(super) fn run(&mut self, payload: &Json<'_>) -> Verdict {
        self.apply(0, &Instance { value: payload, from: None }, &mut Evaluated::default())
    }

    fn apply(&mut self, id: SchemaId, at: &Instance<'_>, evaluated: &mut Evaluated) -> Verdict {
        let schema = &self.schema.subschemas[id];
        self.pay_for(at.value)?;
        if schema.types == Types::NONE {
            return self.report(at, || "is not allowed".to_owned());
        }
        if !schema.types.admit(at.value) {
            return self.report(at, || format!("must be {}, not {}", schema.types, describe(at.value)));
        }
        if self.depth == MAX_DEPTH {
            return Err(Undecided::TooComplex);
        }
        if schema.keywords.is_empty() {
            return Ok(true);
        }
        let mut own = Evaluated(vec![false; if self.schema.tracks_evaluated { at.value.child_count() } else { 0 }]);
        self.work.charge(own.0.len() / 16)?;
        self.depth += 1;
        let fits = self.all(&schema.keywords, |this, keyword| this.keyword(keyword, at, &mut own))?;
        self.depth -= 1;
        // A failed attempt has judged nothing. A reported fault stands anyway, and need not be "not allowed" as well.
        if fits || !self.trying {
            evaluated.0.iter_mut().zip(own.0).for_each(|(outer, inner)| *outer |= inner);
        }
        Ok(fits)
    }

    fn apply_to_child(&mut self, id: SchemaId, parent: &Instance<'_>, (step, text): (Step<'_>, &RawValue)) -> Verdict {
        let value = self.work.read(text)?;
        self.apply(id, &Instance { value: &value, from: Some((parent, step)) }, &mut Evaluated::default())
    }

    fn keyword(&mut self, keyword: &Keyword, at: &Instance<'_>, evaluated: &mut Evaluated) -> Verdict {
        let children = at.value.children().enumerate();
        match (keyword, at.value) {
            (Keyword::Assertion(assertion), _) => self.assertion(assertion, at),
            (Keyword::Items { prefix, rest }, Json::Array(_)) => self.all(children, |this, (index, child)| {
                let Some(&schema) = prefix.get(index).or(rest.as_ref()) else { return Ok(true) };
                evaluated.mark(index);
                this.apply_to_child(schema, at, child)
            }),
            (&Keyword::Contains { schema, min, max }, Json::Array(_)) => self.contains(schema, min, max, at, evaluated),
            (Keyword::Properties(properties), Json::Object(_)) => self.properties(properties, at, evaluated),
            (&Keyword::PropertyNames(schema), Json::Object(members)) => self.all(members, |this, (name, _)| {
                let at = Instance { value: &Json::String(name.as_ref().into()), from: Some((at, Step::Member(name))) };
                let fits = this.attempt(|this| this.apply(schema, &at, &mut Evaluated::default()))?;
                this.require(fits, &at, || "has a name that is not allowed".to_owned())
            }),
            (Keyword::Required { names, because }, Json::Object(_)) => self.required(names, because.as_deref(), at),
            (Keyword::DependentSchema { name, schema }, Json::Object(_)) => {
                Ok(!self.has(at, name)? || self.apply(*schema, at, evaluated)?)
            }
            (Keyword::AllOf(schemas), _) => self.all(schemas, |this, &schema| this.apply(schema, at, evaluated)),
            (Keyword::Alternatives { schemas, exclusive }, _) => self.alternatives(schemas, *exclusive, at, evaluated),
            (&Keyword::Not(schema), _) => {
                let fits = self.attempt(|this| this.apply(schema, at, &mut Evaluated::default()))?;
                self.require(!fits, at, || "is a value that the schema rules out".to_owned())
            }
            (&Keyword::If { condition, then, otherwise }, _) => {
                let holds = self.attempt(|this| this.apply(condition, at, evaluated))?;
                (if holds { then } else { otherwise }).map_or(Ok(true), |schema| self.apply(schema, at, evaluated))
            }
            (&Keyword::Unevaluated { of, schema }, value) if of.admit(value) => {
                self.all(children, |this, (index, child)| {
                    Ok(std::mem::replace(&mut evaluated.0[index], true) || this.apply_to_child(schema, at, child)?)
                })
            }
            _ => Ok(true),
        }
    }

    fn assertion(&mut self, assertion: &Assertion, at: &Instance<'_>) -> Verdict {
        match (assertion, at.value) {
            (Assertion::Among { texts, identities, spelled }, value) => {
                let fits = match value {
                    Json::String(text) => {
                        self.work.charge((texts.len() + 1).ilog2() as usize * (1 + text.len() / 256))?;
                        texts.binary_search_by(|known| order(known, text)).is_ok()
                    }
                    _ => identities.contains(&identity(value, &mut self.work)?),
                };
                self.require(fits, at, || format!("must be {spelled}"))
            }
            (Assertion::Bound { limit, comparison, spelled }, Json::Number(text)) => {
                let fits = comparison.holds(Number::new(text).cmp(limit));
                self.require(fits, at, || format!("must be {} {spelled}, not {}", comparison.words(), excerpt(text)))
            }
            (Assertion::MultipleOf { divisor, spelled }, Json::Number(text)) => {
                let fits = Number::new(text).is_multiple_of(*divisor);
                self.require(fits, at, || format!("must be a multiple of {spelled}, not {}", excerpt(text)))
            }
            (&Assertion::Size { of, limit, comparison }, value) if of.admit(value) => {
                let (size, one, many) = match value {
                    Json::String(text) => (text.chars().count(), "character", "characters"),
                    Json::Array(items) => (items.len(), "item", "items"),
                    _ => (value.child_count(), "property", "properties"),
                };
                let unit = if limit == 1 { one } else { many };
                let fits = comparison.holds(size.cmp(&limit));
                self.require(fits, at, || format!("must have {} {limit} {unit}, not {size}", comparison.words()))
            }
            (&Assertion::Pattern(pattern), Json::String(text)) => {
                let (fits, source) = (self.matches(pattern, text)?, &self.schema.patterns[pattern].source);
                self.require(fits, at, || format!("must match the pattern {}", excerpt(source)))
            }
            (Assertion::Format(format), Json::String(text)) => {
                self.work.charge(2 + text.len() / 4)?;
                self.require((format.admits)(text), at, || format!("must be {}", format.description))
            }
            (Assertion::UniqueItems, Json::Array(items)) => self.unique_items(items, at),
            _ => Ok(true),
        }
    }

    fn properties(&mut self, properties: &Properties, at: &Instance<'_>, evaluated: &mut Evaluated) -> Verdict {
        let Properties { named, patterned, additional } = properties;
        self.all(at.value.children().enumerate(), |this, (index, child)| {
            let (Step::Member(name), _) = child else { return Ok(true) };
            this.work.scan(name)?;
            let own = named.binary_search_by(|(known, _)| order(known, name)).ok().map(|found| named[found].1);
            let mut matching = Vec::new();
            for &(pattern, schema) in patterned {
                matching.extend(this.matches(pattern, name)?.then_some(schema));
            }
            let own = own.or(additional.filter(|_| matching.is_empty()));
            this.all(own.into_iter().chain(matching), |this, schema| {
                evaluated.mark(index);
                this.apply_to_child(schema, at, child)
            })
        })
    }

    fn required(&mut self, names: &[String], because: Option<&str>, at: &Instance<'_>) -> Verdict {
        if !because.map_or(Ok(true), |name| self.has(at, name))? {
            return Ok(true);
        }
        self.all(names, |this, name| {
            let is_present = this.has(at, name)?;
            this.require(is_present, &Instance { value: &Json::Null, from: Some((at, Step::Member(name))) }, || {
                because.map_or("is missing".to_owned(), |other| format!("is missing, but {} needs it", excerpt(other)))
            })
        })
    }

    fn contains(&mut self, id: SchemaId, min: usize, max: usize, at: &Instance<'_>, marks: &mut Evaluated) -> Verdict {
        let mut count = 0;
        for (index, child) in at.value.children().enumerate() {
            if self.attempt(|this| this.apply_to_child(id, at, child))? {
                marks.mark(index);
                count += 1;
            }
        }
        let (words, limit) = if count < min { ("at least", min) } else { ("at most", max) };
        let fits = (min..=max).contains(&count);
        self.require(fits, at, || format!("must have {words} {limit} of the items in \"contains\", not {count}"))
    }

    fn unique_items(&mut self, items: &[&RawValue], at: &Instance<'_>) -> Verdict {
        let mut seen = HashMap::new();
        self.work.charge(items.len() * 24)?;
        for (index, item) in items.iter().enumerate() {
            if let Some(first) = seen.insert(identity(&self.work.read(item)?, &mut self.work)?, index) {
                return self.report(at, || format!("must not repeat an item, but {first} and {index} are equal"));
            }
        }
        Ok(true)
    }

    fn alternatives(&mut self, ids: &[SchemaId], exclusive: bool, at: &Instance<'_>, marks: &mut Evaluated) -> Verdict {
        let mut count = 0;
        for &id in ids {
            count += usize::from(self.attempt(|this| this.apply(id, at, marks))?);
            if count > 0 && !exclusive && !self.schema.tracks_evaluated {
                break;
            }
        }
        if count > 0 || self.trying {
            let fits = count == 1 || (count > 1 && !exclusive);
            return self.require(fits, at, || format!("must fit exactly one alternative, but fits {count}"));
        }
        // Often the type shows which one was meant, as in "an address or null", and its faults say more.
        let meant: Vec<_> = ids.iter().filter(|&&id| self.schema.types(id).admit(at.value)).collect();
        match meant.as_slice() {
            [only] => self.apply(**only, at, marks),
            _ => self.report(at, || format!("fits none of the {} alternatives", ids.len())),
        }
    }

    /// Whether every case fits. It goes on after a fault only while more faults are of use.
    fn all<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        mut judge: impl FnMut(&mut Self, T) -> Verdict,
    ) -> Verdict {
        let mut fits = true;
        for case in cases {
            self.work.charge(1)?;
            fits &= judge(self, case)?;
            if !fits && (self.trying || self.violations.len() >= MAX_VIOLATIONS) {
                break;
            }
        }
        Ok(fits)
    }

    fn attempt(&mut self, judge: impl FnOnce(&mut Self) -> Verdict) -> Verdict {
        let was_trying = std::mem::replace(&mut self.trying, true);
        let verdict = judge(self);
        self.trying = was_trying;
        verdict
    }

    fn require(&mut self, fits: bool, at: &Instance<'_>, fault: impl FnOnce() -> String) -> Verdict {
        if fits { Ok(true) } else { self.report(at, fault) }
    }

    /// Records a fault, given as the rest of a sentence about the value.
    fn report(&mut self, at: &Instance<'_>, fault: impl FnOnce() -> String) -> Verdict {
        if !self.trying && self.violations.len() < MAX_VIOLATIONS {
            let path = at.to_string();
            let detail = format!("{} {}", if path.is_empty() { "the payload" } else { &path }, fault());
            self.work.charge(10 + self.violations.len() / 4 + path.len())?;
            let violation = Violation { key: "payload-schema-violated".to_owned(), path, detail };
            if !self.violations.contains(&violation) {
                self.violations.push(violation);
            }
        }
        Ok(false)
    }

    /// Pays for a pass over a string or number, which each of a subschema's few keywords may make.
    fn pay_for(&mut self, value: &Json<'_>) -> Result<(), Undecided> {
        match value {
            Json::String(text) => self.work.scan(text),
            Json::Number(text) => self.work.charge(1 + text.len() / 4),
            _ => self.work.charge(1),
        }
    }

    fn has(&mut self, at: &Instance<'_>, name: &str) -> Verdict {
        self.work.charge(name.len() / 16)?;
        Ok(at.value.position(name).is_some())
    }

    fn matches(&mut self, pattern: PatternId, text: &str) -> Verdict {
        self.schema.patterns[pattern].is_match(text, &mut self.states[pattern], &mut self.work)
    }
}
