//! `+`, arithmetic and comparisons.

use std::cmp::Ordering;
use std::rc::Rc;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::Interpreter;
use crate::fault::{Fault, Outcome};
use crate::limits::afford;
use crate::output::Markup;
use crate::syntax::{Arithmetic, Comparison, Expression, ExpressionKind, Span};
use crate::value::{Number, Sequence, Text, Value, is_same_name};

/// The expressions that two operands came from, if they are to be blamed.
type Sources<'e> = [Option<&'e Expression>; 2];

impl<'a> Interpreter<'a> {
    #[inline]
    pub(super) fn calculate(&self, operator: Arithmetic, left: &Number, right: &Number) -> Outcome<Number> {
        self.budget.charge(left.cost() + right.cost())?;
        match operator {
            Arithmetic::Add => left.add(right),
            Arithmetic::Subtract => left.subtract(right),
            Arithmetic::Multiply => left.multiply(right),
            Arithmetic::Divide => left.divide(right),
            Arithmetic::Remainder => left.remainder(right),
        }
    }

    /// `left` grows in place if nothing else holds it.
    #[inline]
    pub fn add(&mut self, left: Value<'a>, right: &Value<'a>, sources: Sources<'_>) -> Outcome<Value<'a>> {
        match (&left, right) {
            (Value::Number(number), Value::Number(right)) => {
                let sum = self.calculate(Arithmetic::Add, number, right);
                left.discard();
                sum.map(Value::Number)
            }
            (&Value::Text(Text::Borrowed(left)), Value::Text(right)) => self.joined(&[left, right]).map(Value::Text),
            _ => self.concatenate(left, right, sources),
        }
    }

    fn concatenate(&mut self, left: Value<'a>, right: &Value<'a>, sources: Sources<'_>) -> Outcome<Value<'a>> {
        if left.is_sequence() && right.is_sequence() {
            return self.concatenate_sequences(left, right);
        }
        if left.is_hash() && right.is_hash() {
            return self.merge(left, right, sources);
        }
        if matches!(left, Value::Markup(_)) || matches!(right, Value::Markup(_)) {
            let mut markup = match left {
                Value::Markup(markup) => markup,
                other => self.push_to_markup(Markup::EMPTY.into(), &other, sources[0])?,
            };
            if Rc::get_mut(&mut markup).is_none() {
                self.reserve(markup.size())?;
            }
            return self.push_to_markup(markup, right, sources[1]).map(Value::Markup);
        }
        let mut text = match left {
            Value::Text(text) => text,
            other => self.text_of(&other, sources[0])?,
        };
        let formatted;
        let tail = match right {
            Value::Text(tail) => tail,
            other => {
                formatted = self.text_of(other, sources[1])?;
                &formatted
            }
        };
        if self.fits_arena(text.len() + tail.len()) {
            return self.joined(&[&text, tail]).map(Value::Text);
        }
        self.reserve(text.len() + tail.len())?;
        text.push_str(tail);
        Ok(text.into())
    }

    fn push_to_markup(
        &mut self,
        mut markup: Rc<Markup>,
        tail: &Value<'a>,
        source: Option<&Expression>,
    ) -> Outcome<Rc<Markup>> {
        match tail {
            Value::Markup(tail) => Rc::make_mut(&mut markup).push_markup(tail, self.budget)?,
            other => {
                let text = self.text_of(other, source)?;
                Rc::make_mut(&mut markup).push_value(&text, self.output.escaping, self.budget)?;
            }
        }
        Ok(markup)
    }

    fn concatenate_sequences(&self, left: Value<'a>, right: &Value<'a>) -> Outcome<Value<'a>> {
        let (mut sequence, head) = match left {
            Value::Sequence(sequence) => match Rc::try_unwrap(sequence) {
                Ok(sequence) => (sequence, Value::Missing),
                Err(shared) => (Sequence::default(), Value::Sequence(shared)),
            },
            other => (Sequence::default(), other),
        };
        sequence.is_collection = false;
        for items in [head.items(self.budget)?, right.items(self.budget)?].iter().flatten() {
            sequence.extend(items, self.budget)?;
        }
        Ok(sequence.into())
    }

    fn merge(&self, left: Value<'a>, right: &Value<'a>, sources: Sources<'_>) -> Outcome<Value<'a>> {
        let entries_of =
            |value, source| self.hash_of(value)?.ok_or_else(|| self.mismatch(source, value, "a map with keys"));
        let (mut merged, added) = (entries_of(&left, sources[0])?, entries_of(right, sources[1])?);
        drop(left);
        if Rc::get_mut(&mut merged).is_none() {
            afford(self.budget, size_of_val(merged.entries()))?;
        }
        let hash = Rc::make_mut(&mut merged);
        for (key, value) in added.entries() {
            afford(self.budget, key.len())?;
            if !value.is_missing() || hash.get(key).is_none() {
                hash.insert(key.clone(), value.clone())?;
            }
        }
        Ok(Value::Hash(merged))
    }

    #[inline(always)]
    pub fn comparison(
        &mut self,
        comparison: Comparison,
        left: &'a Expression,
        right: &'a Expression,
        blamed: Span,
    ) -> Outcome<bool> {
        if let ExpressionKind::Number(number) = &right.kind
            && let (Some(left), Some(right)) = (self.peek_integer(left), number.as_integer())
        {
            return Ok(comparison.holds(left.cmp(&right)));
        }
        self.any_comparison(comparison, left, right, blamed)
    }

    #[inline(never)]
    fn any_comparison(
        &mut self,
        comparison: Comparison,
        left: &'a Expression,
        right: &'a Expression,
        blamed: Span,
    ) -> Outcome<bool> {
        if let ExpressionKind::Text(literal) = &right.kind
            && let (Comparison::Equal | Comparison::NotEqual, Some(text)) = (comparison, self.peek_text(left))
        {
            return Ok(self.is_same_text(text, literal)? == (comparison == Comparison::Equal));
        }
        let left_value = self.evaluate(left)?;
        if let (Value::Number(left), ExpressionKind::Number(right)) = (&left_value, &right.kind)
            && let Some(ordering) = left.compare_small(right)
        {
            left_value.discard();
            return Ok(comparison.holds(ordering));
        }
        self.compare_with(comparison, left_value, [left, right], blamed)
    }

    #[inline(never)]
    fn compare_with(
        &mut self,
        comparison: Comparison,
        left: Value<'a>,
        sources: [&'a Expression; 2],
        blamed: Span,
    ) -> Outcome<bool> {
        let right = self.evaluate(sources[1])?;
        self.compare(comparison, [&left, &right], sources, blamed)
    }

    #[inline]
    pub fn compare(
        &mut self,
        comparison: Comparison,
        values: [&Value<'a>; 2],
        sources: [&Expression; 2],
        blamed: Span,
    ) -> Outcome<bool> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let ordering = match self.order(values[0], values[1], is_equality) {
            Ok(Some(ordering)) => ordering,
            Ok(None) => self.order_unlike(values, sources, is_equality).map_err(|it| it.at(blamed))?,
            Err(fault) => return Err(fault.at(blamed)),
        };
        Ok(comparison.holds(ordering))
    }

    /// `None` if the values cannot be compared. Texts and booleans can only be equal or not.
    #[inline]
    pub fn order(&self, left: &Value<'a>, right: &Value<'a>, is_equality: bool) -> Outcome<Option<Ordering>> {
        Ok(match (left, right) {
            (Value::Number(left), Value::Number(right)) => {
                self.budget.charge(left.cost() + right.cost())?;
                Some(left.compare(right)?)
            }
            (Value::Date(left), Value::Date(right)) if left.kind != right.kind => {
                return Err(Fault::new(format!("{} cannot be compared with {}", left.kind.name(), right.kind.name()))
                    .hint("Convert one of them with ?date or ?time"));
            }
            (Value::Date(left), Value::Date(right)) => Some(left.millis.cmp(&right.millis)),
            _ if !is_equality => None,
            _ => match left.as_str().zip(right.as_str()) {
                Some((left, right)) => {
                    Some(if self.is_same_text(left, right)? { Ordering::Equal } else { Ordering::Less })
                }
                None => left.as_boolean().zip(right.as_boolean()).map(|(left, right)| left.cmp(&right)),
            },
        })
    }

    /// Texts are equal if their NFKC forms are.
    #[inline]
    fn is_same_text(&self, left: &str, right: &str) -> Outcome<bool> {
        // ASCII and the letters of Latin-1, whose first byte is C3, are in that form already.
        let is_normal =
            |text: &str| text.bytes().fold(true, |is_normal, byte| is_normal & ((byte < 0xC2) | (byte == 0xC3)));
        self.budget.charge((left.len() + right.len()) / 16)?;
        Ok(is_same_name(left, right) || (!(is_normal(left) && is_normal(right)) && have_same_normal_form(left, right)))
    }

    #[cold]
    fn order_unlike(
        &mut self,
        values: [&Value<'a>; 2],
        sources: [&Expression; 2],
        is_equality: bool,
    ) -> Outcome<Ordering> {
        if self.settings.is_classic {
            let left = self.text_of(values[0], Some(sources[0]))?;
            return Ok((*left).cmp(&self.text_of(values[1], Some(sources[1]))?));
        }
        if let Some(side) = values.iter().position(|value| value.is_missing()) {
            return Err(self.missing(sources[side]));
        }
        let [left, right] = values.map(Value::type_name);
        let fault = Fault::new(match left == right && !is_equality {
            true => format!("{} is {left}, which is neither less nor greater than another", self.quote(sources[0])),
            false => format!(
                "{left} cannot be compared with {right}: {}, {}",
                self.quote(sources[0]),
                self.quote(sources[1])
            ),
        });
        Err(fault.hint("Convert with ?number, ?date.iso, ?c or ?markup_string"))
    }
}

fn have_same_normal_form(left: &str, right: &str) -> bool {
    let normalizer = ComposingNormalizerBorrowed::new_nfkc();
    normalizer.normalize_iter(left.chars()).eq(normalizer.normalize_iter(right.chars()))
}

impl Comparison {
    #[inline]
    fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::GreaterOrEqual => ordering.is_ge(),
        }
    }
}
