//! Expressions.

use std::time::{SystemTime, UNIX_EPOCH};

use super::access::peek;
use super::helpers::Helper;
use super::transforms::Transform;
use super::{Callable, CallableKind, Interpreter, Namespace};
use crate::builtins;
use crate::fault::{Fault, Outcome};
use crate::format::NumberFormat;
use crate::syntax::{self, Arithmetic, Expression, ExpressionKind, Fragment, Special};
use crate::value::{Date, DateKind, Hash, Number, Range, RangeEnd, Sequence, Text, Value};

/// What the tree of an expression may take for each byte of its source.
const TREE_BYTES_PER_SOURCE_BYTE: usize = 64;

impl<'a> Interpreter<'a> {
    /// The value, which may be missing.
    #[inline(always)]
    pub fn evaluate(&mut self, expression: &'a Expression) -> Outcome<Value<'a>> {
        // Most expressions are these, and they are spared a call or its second half.
        match &expression.kind {
            ExpressionKind::Variable(_, binding) if let Some(value) = self.variables.peek(*binding) => {
                Ok(value.share())
            }
            ExpressionKind::BuiltIn(application) => builtins::evaluate(self, application),
            _ => self.evaluate_any(expression),
        }
    }

    fn evaluate_any(&mut self, expression: &'a Expression) -> Outcome<Value<'a>> {
        use ExpressionKind as E;
        match &expression.kind {
            E::Text(text) => Ok(Value::from(&**text)),
            E::Number(number) => Ok(number.clone().into()),
            E::Boolean(boolean) => Ok((*boolean).into()),
            E::Variable(name, _) => self.member_of_namespace(Namespace::All, name),
            E::Member(target, name) => match peek(&self.variables, expression) {
                Some(value) => Ok(value.share()),
                None => self.evaluate_member(target, name),
            },
            E::Index(operands) => match peek(&self.variables, expression) {
                Some(value) => Ok(value.share()),
                None => self.evaluate_index(operands),
            },
            E::Call(callee, arguments) => self.evaluate_call(callee, arguments),
            E::Parenthesized(inner) => self.evaluate(inner),
            E::Arithmetic(operator, operands) => self.arithmetic(*operator, operands),
            E::Comparison(..) | E::And(_) | E::Or(_) | E::Not(_) | E::Exists(_) => {
                self.evaluate_boolean(expression).map(Value::Boolean)
            }
            E::Default(value, default) => match self.evaluate_leniently(value)? {
                Value::Missing => default.as_ref().map_or(Ok(Value::Nothing), |default| self.evaluate(default)),
                present => Ok(present),
            },
            E::Interpolated(parts) => self.interpolated(parts),
            _ => self.evaluate_rare(expression),
        }
    }

    /// Kept apart so that the stack frame of [`Self::evaluate_any`] stays small.
    #[inline(never)]
    fn evaluate_rare(&mut self, expression: &'a Expression) -> Outcome<Value<'a>> {
        match &expression.kind {
            ExpressionKind::Sequence(items) => {
                let mut sequence = Sequence::with_capacity(items.len(), self.budget)?;
                items.iter().try_for_each(|item| sequence.push(self.evaluate_present(item)?, self.budget))?;
                Ok(sequence.into())
            }
            ExpressionKind::Hash(entries) => {
                self.budget.charge(entries.len())?;
                let entry =
                    |[key, value]: &'a [Expression; 2]| Ok((self.evaluate_text(key)?, self.evaluate_present(value)?));
                Hash::new(entries.iter().map(entry).collect::<Outcome<_>>()?).map(Value::from)
            }
            ExpressionKind::Range(end, start, bound) => {
                self.evaluate_range(*end, start, bound.as_deref()).map(Value::Range)
            }
            ExpressionKind::Sign { operand, is_minus } => {
                let number = self.evaluate_number(operand)?;
                Ok(if *is_minus { number.negate()? } else { number }.into())
            }
            ExpressionKind::Numeric { value, min_fraction, max_fraction } => {
                let number = self.evaluate_number(value)?;
                let format = NumberFormat::ungrouped(*min_fraction, *max_fraction, &self.settings.language)?;
                self.build_text(|_, out| format.write(&number, out)).map(Value::Text)
            }
            ExpressionKind::Special(special) => self.special(*special),
            _ => Err(Fault::new("a lambda can only be the argument of ?filter, ?map, ?take_while or ?drop_while")),
        }
    }

    #[inline]
    pub(super) fn evaluate_range(
        &mut self,
        end: RangeEnd,
        start: &'a Expression,
        bound: Option<&'a Expression>,
    ) -> Outcome<Range> {
        let start = self.evaluate_i32(start)?;
        Ok(Range::new(start, bound.map_or(Ok(0), |bound| self.evaluate_i32(bound))?, end))
    }

    #[inline(never)]
    fn evaluate_i32(&mut self, expression: &'a Expression) -> Outcome<i32> {
        self.evaluate_number(expression).map(|number| number.to_i32())
    }

    #[inline(never)]
    fn arithmetic(&mut self, operator: Arithmetic, [left, right]: &'a [Expression; 2]) -> Outcome<Value<'a>> {
        if operator == Arithmetic::Add {
            let values = (self.evaluate(left)?, self.evaluate(right)?);
            return self.add(values.0, &values.1, [Some(left), Some(right)]);
        }
        let (left, right) = (self.evaluate_number(left)?, self.evaluate_number(right)?);
        self.calculate(operator, &left, &right).map(Value::Number)
    }

    #[inline(never)]
    fn interpolated(&mut self, parts: &'a [Expression]) -> Outcome<Value<'a>> {
        let mut parts = parts.iter();
        let mut first_markup = None;
        let text = self.build_text(|this, out| {
            for part in parts.by_ref() {
                if let Some(text) = this.peek_text(part) {
                    this.append(out, text)?;
                    continue;
                }
                match this.evaluate(part)? {
                    markup @ Value::Markup(_) => {
                        first_markup = Some(markup);
                        break;
                    }
                    value => this.format(&value, Some(part), out)?,
                }
            }
            Ok(())
        })?;
        let Some(markup) = first_markup else { return Ok(text.into()) };
        parts.try_fold(self.add(text.into(), &markup, [None; 2])?, |so_far, part| {
            let value = self.evaluate(part)?;
            self.add(so_far, &value, [None, Some(part)])
        })
    }

    /// The value, which must not be missing.
    #[inline(always)]
    pub fn evaluate_present(&mut self, expression: &'a Expression) -> Outcome<Value<'a>> {
        match self.evaluate(expression)? {
            Value::Missing if self.settings.is_classic => Ok("".into()),
            Value::Missing => Err(self.missing(expression)),
            present => Ok(present),
        }
    }

    /// The operand of `!` and `??`. In parentheses, anything on the way to it may be missing too.
    #[inline]
    pub fn evaluate_leniently(&mut self, expression: &'a Expression) -> Outcome<Value<'a>> {
        if !matches!(expression.kind, ExpressionKind::Parenthesized(_)) {
            return self.evaluate(expression);
        }
        self.leniency += 1;
        let value = self.evaluate(expression);
        self.leniency -= 1;
        value.or_else(|fault| if fault.is_missing_value() { Ok(Value::Missing) } else { Err(fault) })
    }

    #[inline(always)]
    pub fn evaluate_boolean(&mut self, expression: &'a Expression) -> Outcome<bool> {
        match &expression.kind {
            ExpressionKind::Comparison(comparison, pair) => {
                self.comparison(*comparison, &pair[0], &pair[1], expression.span)
            }
            _ => self.evaluate_logic(expression),
        }
    }

    fn evaluate_logic(&mut self, expression: &'a Expression) -> Outcome<bool> {
        match &expression.kind {
            ExpressionKind::And(pair) => Ok(self.evaluate_boolean(&pair[0])? && self.evaluate_boolean(&pair[1])?),
            ExpressionKind::Or(pair) => Ok(self.evaluate_boolean(&pair[0])? || self.evaluate_boolean(&pair[1])?),
            ExpressionKind::Parenthesized(inner) => self.evaluate_boolean(inner),
            ExpressionKind::Not(operand) => Ok(!self.evaluate_boolean(operand)?),
            ExpressionKind::Exists(operand) => Ok(!self.evaluate_leniently(operand)?.is_missing()),
            _ => match self.evaluate(expression)? {
                Value::Boolean(boolean) => Ok(boolean),
                value => match value.as_boolean() {
                    Some(boolean) => Ok(boolean),
                    None if self.settings.is_classic => self.has_content(&value),
                    None => Err(self.mismatch(Some(expression), &value, "a boolean")),
                },
            },
        }
    }

    #[inline(always)]
    pub fn evaluate_number(&mut self, expression: &'a Expression) -> Outcome<Number> {
        self.peek_integer(expression)
            .map_or_else(|| self.evaluate_any_number(expression), |integer| Ok(Number::integer(integer)))
    }

    #[inline(never)]
    fn evaluate_any_number(&mut self, expression: &'a Expression) -> Outcome<Number> {
        match self.evaluate(expression)? {
            Value::Number(number) => Ok(number),
            other => Err(self.mismatch(Some(expression), &other, "a number")),
        }
    }

    #[inline(always)]
    pub fn evaluate_text(&mut self, expression: &'a Expression) -> Outcome<Text<'a>> {
        if let Some(text) = self.peek_text(expression) {
            return Ok(Text::Borrowed(text));
        }
        match self.evaluate(expression)? {
            Value::Text(text) => Ok(text),
            other => self.text_of(&other, Some(expression)),
        }
    }

    /// Text as it is, and a number, date or boolean in its present format.
    #[inline]
    pub fn text_of(&mut self, value: &Value<'a>, source: Option<&Expression>) -> Outcome<Text<'a>> {
        match value {
            Value::Text(text) => Ok(text.clone()),
            other => self.build_text(|this, out| this.format(other, source, out)),
        }
    }

    /// Appends what [`Self::text_of`] gives.
    pub fn format(&mut self, value: &Value<'a>, source: Option<&Expression>, out: &mut String) -> Outcome<()> {
        match value {
            Value::Number(number) => {
                if let (Some(_), Some(source)) = (&self.checker, source) {
                    self.check_grouping(number, source);
                }
                self.budget.charge(1 + number.cost())?;
                self.settings.write_number(number, None, out)
            }
            Value::Date(date) => self.settings.write_date(*date, None, out),
            Value::Missing if self.settings.is_classic => Ok(()),
            _ => match (value.as_str(), value.as_boolean()) {
                (Some(text), _) => self.append(out, text),
                (_, Some(boolean)) => self.settings.boolean(boolean).and_then(|word| self.append(out, &word)),
                _ => Err(self.mismatch(source, value, "text, a number or a date")),
            },
        }
    }

    pub fn has_content(&self, value: &Value<'a>) -> Outcome<bool> {
        Ok(match value {
            Value::Missing | Value::Nothing | Value::Macro(_) | Value::Callable(_) => false,
            Value::Markup(markup) => !markup.as_str().is_empty(),
            Value::Hash(hash) => !hash.entries().is_empty(),
            Value::Namespace(Namespace::Main) => self.variables.assigned().next().is_some(),
            _ => value.as_str() != Some("") && value.items(self.budget)?.is_none_or(|items| items.len() > 0),
        })
    }

    fn special(&mut self, special: Special) -> Outcome<Value<'a>> {
        Ok(match special {
            Special::Args => self.variables.arguments().cloned().unwrap_or_default(),
            Special::AutoEsc => true.into(),
            Special::CallerTemplateName if !self.variables.is_in_macro() => {
                return Err(Fault::new(".caller_template_name exists only in a macro or function"));
            }
            Special::CallerTemplateName | Special::TemplateName => "template".into(),
            Special::DataModel => Value::Namespace(Namespace::DataModel),
            Special::Error => match self.recovered.last() {
                Some(message) => message.clone().into(),
                None => return Err(Fault::new(".error exists only after <#recover>")),
            },
            Special::GetOptionalTemplate => Callable::value(CallableKind::Helper(Helper::OptionalTemplate), 0),
            Special::Globals => Value::Namespace(Namespace::Globals),
            Special::IncompatibleImprovements => "2.3.31".into(),
            Special::Lang => self.settings.language.code().to_owned().into(),
            Special::Locale => self.settings.language.as_str().replace('-', "_").into(),
            Special::LocaleObject => {
                return Err(Fault::new("there are no Java objects here").hint("Use .locale or .lang"));
            }
            Special::Locals => match self.variables.locals() {
                Some(locals) => self.collect_hash(locals)?.into(),
                None => Value::Missing,
            },
            Special::Namespace => Value::Namespace(Namespace::Main),
            Special::Node => Value::Missing,
            Special::Now => {
                let now = self.options.now.unwrap_or_else(SystemTime::now);
                let millis = now.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
                Date { millis, kind: DateKind::DateTime }.into()
            }
            Special::OutputEncoding => self.settings.output_encoding.clone().into(),
            Special::OutputFormat => self.output.escaping.name().into(),
            Special::Pass => Callable::value(CallableKind::Transform(Transform::Pass), 0),
            Special::TimeZone => self.settings.zone.as_str().to_owned().into(),
            Special::UrlEscapingCharset => self.settings.url_charset.clone().map(Value::Text).unwrap_or_default(),
            Special::Vars => Value::Namespace(Namespace::All),
            Special::Version => "2.3.34".into(),
        })
    }

    /// `?eval`
    pub fn evaluate_source(&mut self, source: &str) -> Outcome<Value<'a>> {
        let fragment = self.compile_fragment(source)?;
        self.check_depth(&fragment.layout)?;
        let base = self.variables.reserve(&fragment.layout);
        self.variables.begin(base, &fragment.layout, None, true);
        let outer = std::mem::replace(&mut self.source, &fragment.source);
        // No `!` outside covers what is missing in here.
        let leniency = std::mem::take(&mut self.leniency);
        let value = self.evaluate(&fragment.expression);
        (self.source, self.leniency) = (outer, leniency);
        self.variables.end();
        self.variables.release(base);
        value
    }

    fn compile_fragment(&mut self, source: &str) -> Outcome<&'a Fragment> {
        if let Some(fragment) = self.fragments.by_source.get(source) {
            return Ok(fragment);
        }
        self.fragments.bytes += size_of::<Fragment>() + source.len() * TREE_BYTES_PER_SOURCE_BYTE;
        self.budget.check_allocation(self.fragments.bytes)?;
        let fragment = &*self.fragments.arena.alloc(syntax::parse_fragment(source, self.budget)?);
        self.fragments.by_source.insert(&fragment.source, fragment);
        Ok(fragment)
    }
}
