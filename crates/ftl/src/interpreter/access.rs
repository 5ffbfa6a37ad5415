//! `hash.key`, `list[index]` and slices.

use std::rc::Rc;

use super::stream::is_staged;
use super::variables::Variables;
use super::{Interpreter, Namespace};
use crate::fault::{Fault, Outcome};
use crate::limits::afford;
use crate::syntax::{Expression, ExpressionKind};
use crate::value::{Hash, Range, RangeEnd, Sequence, Text, Utf16, Value};

/// The value of a plain path such as `item.price` or `row[2]`, without copying anything on the way. `None` if it is not
/// that simple.
#[inline(always)]
pub(super) fn peek<'v, 'a>(variables: &'v Variables<'a>, expression: &Expression) -> Option<&'v Value<'a>> {
    match &expression.kind {
        ExpressionKind::Variable(_, binding) => variables.peek(*binding),
        ExpressionKind::Member(..) | ExpressionKind::Index(_) => peek_inside(variables, expression),
        _ => None,
    }
}

#[inline(never)]
fn peek_inside<'v, 'a>(variables: &'v Variables<'a>, expression: &Expression) -> Option<&'v Value<'a>> {
    // A failure is retried at each level, so the depth must be small.
    if expression.height > 8 {
        return None;
    }
    match &expression.kind {
        ExpressionKind::Member(target, name) if let Value::Hash(hash) = peek(variables, target)? => hash.get(name),
        ExpressionKind::Index(operands)
            if let ExpressionKind::Number(index) = &operands[1].kind
                && let Value::Sequence(sequence) = peek(variables, &operands[0])? =>
        {
            sequence.get(usize::try_from(index.as_integer()?).ok()?)
        }
        _ => None,
    }
}

impl<'a> Interpreter<'a> {
    /// A text that is at hand and outlives the render, as nearly all are.
    #[inline(always)]
    pub fn peek_text(&self, expression: &'a Expression) -> Option<&'a str> {
        match (&expression.kind, peek(&self.variables, expression)) {
            (_, Some(Value::Text(Text::Borrowed(text)))) => Some(text),
            (ExpressionKind::Text(literal), _) => Some(literal),
            _ => None,
        }
    }
    /// A whole number that is at hand, or is the length or size of what is.
    #[inline(always)]
    pub(super) fn peek_integer(&self, expression: &Expression) -> Option<i64> {
        match &expression.kind {
            ExpressionKind::Number(number) => number.as_integer(),
            ExpressionKind::BuiltIn(application) => {
                application.built_in.quick_count?(peek(&self.variables, &application.target)?).map(|count| count as i64)
            }
            _ => {
                if let Value::Number(number) = peek(&self.variables, expression)? {
                    number.as_integer()
                } else {
                    None
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn evaluate_member(&mut self, target: &'a Expression, name: &str) -> Outcome<Value<'a>> {
        let value = self.evaluate(target)?;
        self.member(&value, name, Some(target))
    }

    pub fn member(&self, target: &Value<'a>, name: &str, source: Option<&Expression>) -> Outcome<Value<'a>> {
        match target {
            Value::Hash(hash) => Ok(hash.get(name).cloned().unwrap_or_default()),
            Value::Namespace(namespace) => self.member_of_namespace(*namespace, name),
            Value::Nothing => Ok(Value::Missing),
            Value::Missing if self.settings.is_classic => Ok(Value::Missing),
            Value::Missing => Err(self.mismatch(source, target, "a map")),
            _ => Err(match name {
                "size" | "length" if target.is_sequence() => self.mismatch(source, target, "a map").hint("Write ?size"),
                "size" | "length" => self.mismatch(source, target, "a map").hint("Write ?length"),
                _ => self.mismatch(source, target, "a map"),
            }),
        }
    }

    #[inline(never)]
    pub(super) fn member_of_namespace(&self, namespace: Namespace, name: &str) -> Outcome<Value<'a>> {
        if namespace == Namespace::Crms {
            return Ok(self.member_of_crms(name));
        }
        self.budget.charge(self.variables.search_cost() + name.len() / 64)?;
        Ok(self.variables.in_namespace(namespace, name))
    }

    /// The entries of a value whose keys can be listed.
    pub fn hash_of(&self, value: &Value<'a>) -> Outcome<Option<Rc<Hash<'a>>>> {
        Ok(Some(match value {
            Value::Hash(hash) => hash.clone(),
            Value::Nothing => Rc::default(),
            Value::Namespace(Namespace::Main) => self.collect_hash(self.variables.assigned())?.into(),
            Value::Namespace(Namespace::DataModel) => {
                self.budget.charge(self.variables.payload.entries().len())?;
                self.variables.payload.clone().into()
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn collect_hash<'v>(&self, entries: impl Iterator<Item = (&'a str, &'v Value<'a>)>) -> Outcome<Hash<'a>>
    where
        'a: 'v,
    {
        let mut hash = Hash::default();
        for (key, value) in entries {
            self.budget.tick()?;
            hash.insert(Text::Borrowed(key), value.clone())?;
        }
        Ok(hash)
    }

    #[inline(never)]
    pub(super) fn evaluate_index(&mut self, [target, key]: &'a [Expression; 2]) -> Outcome<Value<'a>> {
        if is_staged(target) {
            let (stream, key_value) = (self.stream(target)?, self.evaluate_present(key)?);
            let needed = match &key_value {
                Value::Number(index) => i64::from(index.to_i32()) + 1,
                Value::Range(range) if range.descends => i64::from(range.start) + 1,
                Value::Range(range) => range.at(range.length as usize),
                _ => 0,
            };
            let head = stream.take(needed.max(0) as usize, self)?.into();
            return self.index(&head, &key_value, target, key);
        }
        if let Some(text) = self.peek_text(target) {
            afford(self.budget, text.len())?;
            if let ExpressionKind::Range(end, start, bound) = &key.kind {
                let range = self.evaluate_range(*end, start, bound.as_deref())?;
                return slice_text(&Text::Borrowed(text), range).map_err(|fault| fault.at(key.span));
            } else if let Some(index) = self.peek_integer(key) {
                return character(&Text::Borrowed(text), index as i32);
            }
        }
        match self.evaluate(target)? {
            Value::Missing if self.settings.is_classic => Ok(Value::Missing),
            Value::Missing => Err(self.missing(target)),
            value => self.evaluate_present(key).and_then(|key_value| self.index(&value, &key_value, target, key)),
        }
    }

    pub fn index(
        &mut self,
        value: &Value<'a>,
        key: &Value<'a>,
        target: &Expression,
        key_source: &Expression,
    ) -> Outcome<Value<'a>> {
        match key {
            Value::Number(index) => self.item(value, index.to_i32(), target),
            Value::Range(range) => {
                self.slice(value, *range, target).and_then(|slice| slice.map_err(|it| it.at(key_source.span)))
            }
            _ => match key.as_str() {
                Some(name) => afford(self.budget, name.len()).and_then(|()| self.member(value, name, Some(target))),
                None => Err(self.mismatch(Some(key_source), key, "a number, a range or text")),
            },
        }
    }

    fn item(&mut self, value: &Value<'a>, index: i32, target: &Expression) -> Outcome<Value<'a>> {
        match value.items(self.budget)? {
            Some(items) => Ok(items.get(usize::try_from(index).unwrap_or(usize::MAX))),
            None => character(&self.sliceable_text(value, target)?, index),
        }
    }

    fn sliceable_text(&mut self, value: &Value<'a>, target: &Expression) -> Outcome<Text<'a>> {
        if value.is_hash() || matches!(value, Value::Markup(_) | Value::Macro(_) | Value::Callable(_)) {
            return Err(self.mismatch(Some(target), value, "a list or text"));
        }
        let text = self.text_of(value, Some(target))?;
        afford(self.budget, text.len()).map(|()| text)
    }

    /// The inner fault is the range's.
    fn slice(&mut self, value: &Value<'a>, range: Range, target: &Expression) -> Outcome<Outcome<Value<'a>>> {
        if let Some(items) = value.items(self.budget)? {
            return Ok(slice_length(range, items.len()).and_then(|length| {
                let picked = (0..length).map(|offset| items.get(range.at(offset) as usize));
                Sequence::collect(picked, self.budget).map(Value::from)
            }));
        }
        let text = self.sliceable_text(value, target)?;
        Ok(slice_text(&text, range))
    }
}

#[inline]
fn character<'a>(text: &Text<'a>, index: i32) -> Outcome<Value<'a>> {
    match usize::try_from(index).ok().filter(|at| *at < text.len()).map(|at| text.utf16_slice(at..at + 1)) {
        Some(character) if !character.is_empty() => Ok(character.into()),
        _ => Err(Fault::new(format!("there is no character {index} in a text of length {}", text.utf16_len()))),
    }
}

#[inline]
fn slice_text<'a>(text: &Text<'a>, range: Range) -> Outcome<Value<'a>> {
    match slice_length(range, text.utf16_len())? {
        0 => Ok("".into()),
        // FreeMarker keeps this old mistake, so that `text[0..length - 1]` works for a length of 0.
        2 if range.descends && range.end == RangeEnd::Inclusive => Ok("".into()),
        2.. if range.descends => Err(Fault::new("a slice of text cannot run backwards")),
        length => Ok(text.utf16_slice(range.start as usize..range.start as usize + length).into()),
    }
}

/// How many of `size` items a range picks. Only `a..` and `a..*n` may reach past the end.
fn slice_length(range: Range, size: usize) -> Outcome<usize> {
    let (start, length, size) = (i64::from(range.start), i64::from(range.length), size as i64);
    let is_adaptive = matches!(range.end, RangeEnd::Open | RangeEnd::Limited);
    let available = if range.descends { start + 1 } else { size - start };
    let outside = |index| Fault::new(format!("the range reaches index {index}, but the length is {size}"));
    match length {
        0 => Ok(0),
        _ if start < 0 || start >= size + i64::from(is_adaptive && !range.descends) => Err(outside(start)),
        _ if length > available && !is_adaptive => {
            Err(outside(range.at(length as usize - 1)).hint("Write start..*length to take at most that many"))
        }
        _ => Ok(length.min(available) as usize),
    }
}
