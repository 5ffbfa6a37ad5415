//! Items that are worked out as they are asked for, so that `(1..)?filter(…)?first` ends.

use super::Interpreter;
use crate::builtins::Implementation;
use crate::fault::{Fault, Outcome};
use crate::syntax::{Application, Expression, ExpressionKind};
use crate::value::{Items, Sequence, Text, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Map,
    Filter,
    TakeWhile,
    DropWhile,
}

pub(crate) enum Stream<'a> {
    Items { items: Items<'a>, next: usize },
    Staged(Box<Staged<'a>>),
}

pub(crate) struct Staged<'a> {
    stage: Stage,
    input: Stream<'a>,
    callback: Callback<'a>,
    /// An item that has passed the test and not been taken yet.
    ahead: Option<Value<'a>>,
    /// `?take_while` or `?drop_while` has met the item that ends its run.
    has_turned: bool,
}

struct Callback<'a> {
    /// A lambda, or what `function` came from.
    argument: &'a Expression,
    function: Value<'a>,
    /// The items are not collected at once. FreeMarker then puts the lambda's faults on the directive.
    is_lazy: bool,
}

#[inline]
fn staged(mut expression: &Expression) -> Option<(Stage, &Application)> {
    while let ExpressionKind::Parenthesized(inner) = &expression.kind {
        expression = inner;
    }
    match &expression.kind {
        ExpressionKind::BuiltIn(application) => match application.built_in.implementation {
            Implementation::Stage(stage) => Some((stage, application)),
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn is_staged(expression: &Expression) -> bool {
    staged(expression).is_some()
}

impl<'a> Interpreter<'a> {
    pub fn stream(&mut self, expression: &'a Expression) -> Outcome<Stream<'a>> {
        if let Some((stage, application)) = staged(expression) {
            return self.stage(stage, application, true);
        }
        let value = self.evaluate(expression)?;
        value.items(self.budget)?.map(Stream::from).ok_or_else(|| self.mismatch(Some(expression), &value, "a list"))
    }

    pub fn stage(&mut self, stage: Stage, application: &'a Application, is_lazy: bool) -> Outcome<Stream<'a>> {
        let input = self.stream(&application.target)?;
        let argument = &application.arguments.as_slice()[0];
        let function = match argument.kind {
            ExpressionKind::Lambda(..) => Value::Missing,
            _ => match self.evaluate(argument)? {
                function @ (Value::Macro(_) | Value::Callable(_)) => function,
                other => {
                    return Err(self.mismatch(Some(argument), &other, "a function or a lambda such as x -> x.name"));
                }
            },
        };
        let callback = Callback { argument, function, is_lazy };
        Ok(Stream::Staged(Staged { stage, input, callback, ahead: None, has_turned: false }.into()))
    }
}

impl<'a> From<Items<'a>> for Stream<'a> {
    fn from(items: Items<'a>) -> Self {
        Self::Items { items, next: 0 }
    }
}

impl<'a> Stream<'a> {
    #[inline]
    pub fn has_next(&mut self, run: &mut Interpreter<'a>) -> Outcome<bool> {
        match self {
            Self::Items { items, next } => Ok(*next < items.len()),
            Self::Staged(staged) => staged.has_next(run),
        }
    }

    #[inline(always)]
    pub fn next(&mut self, run: &mut Interpreter<'a>) -> Outcome<Option<Value<'a>>> {
        run.budget.tick()?;
        match self {
            Self::Items { items, next } if *next < items.len() => {
                Ok(Some(items.get(std::mem::replace(next, *next + 1))))
            }
            Self::Items { .. } => Ok(None),
            Self::Staged(staged) => staged.next(run),
        }
    }

    /// Up to `count` items.
    pub fn take(mut self, count: usize, run: &mut Interpreter<'a>) -> Outcome<Sequence<'a>> {
        let (mut sequence, mut kept_bytes) = (Sequence::default(), 0);
        while sequence.len() < count {
            let built_before = run.built;
            let Some(item) = self.next(run)? else { break };
            // Text that was built for an item lives on in it. Text that it shares does not count again.
            kept_bytes += item.as_str().map_or(0, str::len).min(run.built - built_before);
            run.budget.check_allocation(kept_bytes)?;
            sequence.push(item, run.budget)?;
        }
        Ok(sequence)
    }
}

impl<'a> Staged<'a> {
    fn has_next(&mut self, run: &mut Interpreter<'a>) -> Outcome<bool> {
        if self.stage == Stage::Map {
            return self.input.has_next(run);
        }
        if self.ahead.is_none() {
            self.ahead = self.next(run)?;
        }
        Ok(self.ahead.is_some())
    }

    #[inline(always)]
    fn next(&mut self, run: &mut Interpreter<'a>) -> Outcome<Option<Value<'a>>> {
        match self.stage {
            Stage::Map => self.next_mapped(run),
            _ if self.ahead.is_some() => Ok(self.ahead.take()),
            _ => self.next_passing(run),
        }
    }

    #[inline(never)]
    fn next_passing(&mut self, run: &mut Interpreter<'a>) -> Outcome<Option<Value<'a>>> {
        while !(self.stage == Stage::TakeWhile && self.has_turned) {
            // A stored item is tested where it lies, since most may fail.
            let produced;
            let item = match &mut self.input {
                Stream::Items { items: Items::Stored(sequence), next } => {
                    run.budget.tick()?;
                    sequence.get(*next).inspect(|_| *next += 1)
                }
                other => {
                    produced = other.next(run)?;
                    produced.as_ref()
                }
            };
            let Some(item) = item else { break };
            let holds = !self.has_turned && self.callback.holds_for(item, run)?;
            self.has_turned = !holds && self.stage != Stage::Filter;
            if holds != (self.stage == Stage::DropWhile) {
                return Ok(Some(item.share()));
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn next_mapped(&mut self, run: &mut Interpreter<'a>) -> Outcome<Option<Value<'a>>> {
        let Some(item) = self.input.next(run)? else { return Ok(None) };
        match self.callback.apply(item, run)? {
            Value::Text(Text::Borrowed(text)) => Ok(Some(text.into())),
            Value::Missing => Err(self.callback.complain("a value", &Value::Missing, run)),
            mapped => Ok(Some(mapped)),
        }
    }
}

impl<'a> Callback<'a> {
    #[inline(always)]
    fn holds_for(&self, item: &Value<'a>, run: &mut Interpreter<'a>) -> Outcome<bool> {
        if let ExpressionKind::Lambda(parameter, body) = &self.argument.kind
            && let ExpressionKind::Comparison(..) | ExpressionKind::And(_) | ExpressionKind::Or(_) = body.kind
        {
            let leniency = self.enter(run);
            run.variables.slot(*parameter).set(item.share());
            let verdict = run.evaluate_boolean(body);
            run.variables.slot(*parameter).clear();
            return self.leave(run, leniency, verdict);
        }
        let verdict = self.apply(item.share(), run)?;
        verdict.as_boolean().ok_or_else(|| self.complain("a boolean", &verdict, run))
    }

    #[inline(always)]
    fn apply(&self, item: Value<'a>, run: &mut Interpreter<'a>) -> Outcome<Value<'a>> {
        let leniency = self.enter(run);
        let result = match &self.argument.kind {
            ExpressionKind::Lambda(parameter, body) => {
                run.variables.slot(*parameter).set(item);
                let result = run.evaluate(body);
                run.variables.slot(*parameter).clear();
                result
            }
            _ => run.call_function(&self.function, &[item], self.argument),
        };
        self.leave(run, leniency, result)
    }

    /// Gives the leniency to go back to. No `!` outside covers a lazy callback.
    #[inline(always)]
    fn enter(&self, run: &mut Interpreter<'a>) -> u32 {
        if self.is_lazy { std::mem::take(&mut run.leniency) } else { run.leniency }
    }

    #[inline(always)]
    fn leave<T>(&self, run: &mut Interpreter<'a>, leniency: u32, result: Outcome<T>) -> Outcome<T> {
        run.leniency = leniency;
        result.map_err(|fault| if self.is_lazy { fault.unplaced() } else { fault })
    }

    #[cold]
    fn complain(&self, wanted: &str, found: &Value<'a>, run: &Interpreter<'a>) -> Fault {
        Fault::new(format!("{} must give {wanted}, but its result is {}", run.quote(self.argument), found.type_name()))
            .hint("Give a missing value a default, as in item.name!\"\"")
    }
}
