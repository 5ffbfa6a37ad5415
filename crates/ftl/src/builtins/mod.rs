//! Everything that is written after a `?`. Each module has a table of its built-ins, by the type of their target.

mod any;
mod date;
mod encode;
mod number;
mod search;
mod sequence;
mod sort;
mod text;
mod truncate;

use std::mem::ManuallyDrop;

use crate::fault::{Fault, Outcome};
use crate::interpreter::{Callable, CallableKind, Cursor, Interpreter, Stage, Stream};
use crate::limits::afford;
use crate::syntax::{self, Application, Arguments, Binding, Expression, ExpressionKind};
use crate::value::{Date, Hash, Items, Number, Text, Value};

const TABLES: [&[BuiltIn]; 8] = [
    any::TABLE,
    text::TABLE,
    sequence::TABLE,
    number::TABLE,
    date::TABLE,
    search::TABLE,
    encode::TABLE,
    truncate::TABLE,
];

#[derive(Debug)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub implementation: Implementation,
    /// The fewest and most arguments, if it takes any. With a least of 0 the parentheses may be left out.
    pub arity: Option<(usize, usize)>,
    /// Its argument is a format, which may also be written `.name` or `["name"]`.
    pub takes_key: bool,
    /// An argument that is a number or a date is formatted, where the newer built-ins refuse it.
    formats_arguments: bool,
    /// Gives the same as the implementation, for the targets that can be counted at once. Conditions mostly ask for that.
    pub quick_count: Option<fn(&Value<'_>) -> Option<usize>>,
}

type Answer<'a> = Outcome<Value<'a>>;
pub(crate) type TextFunction = for<'a> fn(&mut Call<'_, 'a>, &Text<'a>) -> Answer<'a>;

/// The variant says what the target must be, and converts it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Implementation {
    /// Numbers, dates and booleans are formatted first.
    Text(TextFunction),
    Number(for<'a> fn(&mut Call<'_, 'a>, &Number) -> Answer<'a>),
    Date(for<'a> fn(&mut Call<'_, 'a>, Date) -> Answer<'a>),
    Items(for<'a> fn(&mut Call<'_, 'a>, &Items<'a>) -> Answer<'a>),
    /// A sequence of which not every item may be needed.
    Stream(for<'a> fn(&mut Call<'_, 'a>, Stream<'a>) -> Answer<'a>),
    Hash(for<'a> fn(&mut Call<'_, 'a>, &Hash<'a>) -> Answer<'a>),
    /// Any value that exists.
    Any(for<'a> fn(&mut Call<'_, 'a>, &Value<'a>) -> Answer<'a>),
    /// Also a missing one.
    Optional(for<'a> fn(&mut Call<'_, 'a>, &Value<'a>) -> Answer<'a>),
    /// A loop variable.
    Loop(for<'a> fn(&mut Call<'_, 'a>, Cursor) -> Answer<'a>),
    /// Takes a lambda.
    Stage(Stage),
    /// Evaluates only the arguments that it needs.
    Lazy(for<'a> fn(&mut Interpreter<'a>, &'a Expression, &'a [Expression]) -> Answer<'a>),
}

const ANY_NUMBER: usize = usize::MAX;
/// The most arguments that a built-in for text takes.
const MAX_LITERALS: usize = 3;

const fn property(name: &'static str, implementation: Implementation) -> BuiltIn {
    BuiltIn { name, implementation, arity: None, takes_key: false, formats_arguments: false, quick_count: None }
}

const fn count(
    name: &'static str,
    implementation: Implementation,
    quickly: fn(&Value<'_>) -> Option<usize>,
) -> BuiltIn {
    BuiltIn { quick_count: Some(quickly), ..property(name, implementation) }
}

const fn method(name: &'static str, fewest: usize, most: usize, implementation: Implementation) -> BuiltIn {
    BuiltIn { arity: Some((fewest, most)), ..property(name, implementation) }
}

const fn text_method(name: &'static str, fewest: usize, most: usize, implementation: Implementation) -> BuiltIn {
    BuiltIn { formats_arguments: true, ..method(name, fewest, most, implementation) }
}

const fn with_format(name: &'static str, most: usize, implementation: Implementation) -> BuiltIn {
    BuiltIn { takes_key: true, ..text_method(name, 0, most, implementation) }
}

fn all() -> impl Iterator<Item = &'static BuiltIn> {
    TABLES.into_iter().flatten()
}

pub(crate) fn find(name: &str) -> Option<&'static BuiltIn> {
    all().find(|built_in| built_in.name == name)
}

/// Why there is no built-in of this name.
pub(crate) fn unknown(name: &str, offset: usize) -> Fault {
    match name {
        "no_esc" | "interpret" => syntax::escaping_is_fixed(offset),
        "html" | "xhtml" | "xml" | "rtf" | "web_safe" => {
            Fault::syntax(offset, "values are escaped already").hint(format!("Remove ?{name}"))
        }
        _ => Fault::syntax(offset, format!("there is no built-in {}", crms_base::abridged(name)))
            .hint("Look it up in the template reference")
            .suggest(name, all().map(|built_in| built_in.name)),
    }
}

impl BuiltIn {
    /// Its function, if it works on text and can take these arguments as they are written.
    pub fn shortcut(&self, arguments: &[Expression]) -> Option<TextFunction> {
        let Implementation::Text(function) = self.implementation else { return None };
        let is_ready = |argument: &Expression| match argument.kind {
            ExpressionKind::Text(_) => true,
            ExpressionKind::Number(Number::Small { .. }) => !self.formats_arguments,
            _ => false,
        };
        let (fewest, most) = self.arity.unwrap_or_default();
        ((fewest..=most.min(MAX_LITERALS)).contains(&arguments.len()) && arguments.iter().all(is_ready))
            .then_some(function)
    }
    #[inline]
    pub fn check_arity(&self, count: usize) -> Outcome<()> {
        let (fewest, most) = self.arity.unwrap_or_default();
        if (fewest..=most).contains(&count) { Ok(()) } else { Err(self.wrong_arity(count)) }
    }

    #[cold]
    fn wrong_arity(&self, count: usize) -> Fault {
        let expected = match self.arity.unwrap_or_default() {
            (1, 1) => "1 argument".into(),
            (fewest, ANY_NUMBER) => format!("{fewest} or more arguments"),
            (fewest, most) if fewest == most => format!("{most} arguments"),
            (fewest, most) => format!("{fewest} to {most} arguments"),
        };
        Fault::new(format!("?{} takes {expected}, but is given {count}", self.name))
    }

    /// `?string` formats a number or a date, and `?date` and its kin read anything that is no date yet.
    fn takes_format(&self, target: &Value<'_>) -> bool {
        match target {
            Value::Number(_) => true,
            Value::Date(_) => self.name == "string",
            _ => self.name != "string",
        }
    }
}

/// One use of a built-in.
pub(crate) struct Call<'c, 'a> {
    run: &'c mut Interpreter<'a>,
    built_in: &'static BuiltIn,
    arguments: &'c [Value<'a>],
    /// The target's expression. A built-in that was put into a variable has lost it.
    source: Option<&'c Expression>,
}

#[inline(always)]
pub(crate) fn evaluate<'a>(run: &mut Interpreter<'a>, application: &'a Application) -> Answer<'a> {
    match application.shortcut {
        Some(function) => evaluate_with_literals(run, application, function),
        None => evaluate_with_any(run, application),
    }
}

/// Neither a borrowed text nor a literal has to be dropped, so the function writes its answer straight to our caller.
#[inline(never)]
fn evaluate_with_literals<'a>(
    run: &mut Interpreter<'a>,
    application: &'a Application,
    function: TextFunction,
) -> Answer<'a> {
    let text = match run.evaluate_text(&application.target)? {
        Text::Borrowed(text) => text,
        owned => return apply_to_text(run, application, function, owned),
    };
    run.budget.charge(1 + text.len() / 64)?;
    let (one, two, three): (ManuallyDrop<[_; 1]>, ManuallyDrop<[_; 2]>, ManuallyDrop<[_; MAX_LITERALS]>);
    let arguments: &[Value<'a>] = match application.arguments.as_slice() {
        [] => &[],
        [first] => {
            one = ManuallyDrop::new([literal(first)]);
            &*one
        }
        [first, second] => {
            two = ManuallyDrop::new([literal(first), literal(second)]);
            &*two
        }
        [first, second, third, ..] => {
            three = ManuallyDrop::new([literal(first), literal(second), literal(third)]);
            &*three
        }
    };
    let mut call = Call { run, built_in: application.built_in, arguments, source: Some(&application.target) };
    function(&mut call, &ManuallyDrop::new(Text::Borrowed(text)))
}

#[inline(always)]
fn literal(argument: &Expression) -> Value<'_> {
    match argument.kind {
        ExpressionKind::Text(ref text) => Value::from(&**text),
        ExpressionKind::Number(Number::Small { units, scale }) => Number::Small { units, scale }.into(),
        _ => Value::Missing,
    }
}

#[inline(never)]
fn evaluate_with_any<'a>(run: &mut Interpreter<'a>, application: &'a Application) -> Answer<'a> {
    let Application { built_in, target, arguments, .. } = application;
    match (built_in.implementation, arguments) {
        (Implementation::Lazy(lazy), _) => lazy(run, target, arguments.as_slice()),
        (Implementation::Stage(_) | Implementation::Loop(_), _) => evaluate_unusual(run, application),
        (_, Arguments::None) if built_in.arity.is_some_and(|(fewest, _)| fewest > 0) => store(run, application),
        (Implementation::Stream(_), _) => evaluate_unusual(run, application),
        (Implementation::Text(function), _) => {
            let text = run.evaluate_text(target)?;
            apply_to_text(run, application, function, text)
        }
        _ => evaluate_on_value(run, application),
    }
}

#[inline(never)]
fn apply_to_text<'a>(
    run: &mut Interpreter<'a>,
    application: &'a Application,
    function: TextFunction,
    text: Text<'a>,
) -> Answer<'a> {
    run.budget.charge(1 + text.len() / 64)?;
    with_call(run, application, |call| {
        call.built_in.check_arity(call.arguments.len())?;
        function(call, &text)
    })
}

#[inline(never)]
fn evaluate_on_value<'a>(run: &mut Interpreter<'a>, application: &'a Application) -> Answer<'a> {
    let Application { built_in, target: source, arguments, .. } = application;
    let target = match built_in.implementation {
        Implementation::Optional(_) => run.evaluate_leniently(source)?,
        _ => run.evaluate_present(source)?,
    };
    let apply = |run: &mut Interpreter<'a>, arguments: &[Value<'a>]| {
        Call { run, built_in, arguments, source: Some(source) }.apply(&target)
    };
    match arguments {
        Arguments::List(none) if none.is_empty() && built_in.takes_key => Err(built_in.wrong_arity(0)),
        Arguments::None | Arguments::List(_) => with_call(run, application, |call| call.apply(&target)),
        Arguments::Key(key_source) => match run.evaluate_present(key_source)? {
            key if key.as_str().is_some() && built_in.takes_format(&target) => apply(run, &[key]),
            key => apply(run, &[]).and_then(|value| run.index(&value, &key, source, key_source)),
        },
    }
}

/// A built-in without its arguments is a function.
#[inline(never)]
fn store<'a>(run: &mut Interpreter<'a>, application: &'a Application) -> Answer<'a> {
    let target = run.evaluate(&application.target)?;
    with_call(run, application, |call| call.check_target(&target).map(|()| Value::Missing))?;
    let depth = target.enclosing_depth()?;
    Ok(Callable::value(CallableKind::Method(application.built_in, target), depth))
}

/// Evaluates the arguments, on the stack if they are few.
#[inline(always)]
fn with_call<'a>(
    run: &mut Interpreter<'a>,
    application: &'a Application,
    then: impl FnOnce(&mut Call<'_, 'a>) -> Answer<'a>,
) -> Answer<'a> {
    let Application { built_in, target, arguments, .. } = application;
    let mut argument = |argument| evaluate_argument(run, built_in, argument);
    let (one, two, more): ([_; 1], [_; 2], Vec<_>);
    let arguments: &[Value<'a>] = match arguments.as_slice() {
        [] => &[],
        [first] => {
            one = [argument(first)?];
            &one
        }
        [first, second] => {
            two = [argument(first)?, argument(second)?];
            &two
        }
        several => {
            more = several.iter().map(argument).collect::<Outcome<_>>()?;
            &more
        }
    };
    then(&mut Call { run, built_in, arguments, source: Some(target) })
}

#[inline(always)]
fn evaluate_argument<'a>(run: &mut Interpreter<'a>, built_in: &BuiltIn, argument: &'a Expression) -> Answer<'a> {
    match &argument.kind {
        ExpressionKind::Text(literal) => Ok(Value::from(&**literal)),
        _ => evaluate_computed_argument(run, built_in, argument),
    }
}

#[inline(never)]
fn evaluate_computed_argument<'a>(
    run: &mut Interpreter<'a>,
    built_in: &BuiltIn,
    argument: &'a Expression,
) -> Answer<'a> {
    if built_in.formats_arguments { run.evaluate_text(argument).map(Value::Text) } else { run.evaluate(argument) }
}

/// The built-ins whose target is not a value.
#[inline(never)]
fn evaluate_unusual<'a>(run: &mut Interpreter<'a>, application: &'a Application) -> Answer<'a> {
    let Application { built_in, target, .. } = application;
    let stream = match built_in.implementation {
        Implementation::Stage(stage) => {
            return run.stage(stage, application, false)?.take(usize::MAX, run).map(Value::from);
        }
        Implementation::Stream(_) => Some(run.stream(target)?),
        _ => None,
    };
    with_call(run, application, |call| {
        built_in.check_arity(call.arguments.len())?;
        match (built_in.implementation, stream, &target.kind) {
            (Implementation::Stream(function), Some(stream), _) => function(call, stream),
            (Implementation::Loop(function), _, ExpressionKind::Variable(_, Binding::Slot(list))) => {
                let cursor = call.run.cursor(*list);
                function(call, cursor)
            }
            _ => Err(call.cannot_be_stored()),
        }
    })
}

/// Calls a built-in that was put into a variable together with its target.
pub(crate) fn call_method<'a>(
    run: &mut Interpreter<'a>,
    built_in: &'static BuiltIn,
    target: &Value<'a>,
    arguments: &[Value<'a>],
) -> Answer<'a> {
    Call { run, built_in, arguments, source: None }.apply(target)
}

impl<'c, 'a> Call<'c, 'a> {
    #[inline]
    fn apply(&mut self, target: &Value<'a>) -> Answer<'a> {
        let budget = self.run.budget;
        let arity = self.built_in.check_arity(self.arguments.len());
        match (self.built_in.implementation, target) {
            (Implementation::Any(function) | Implementation::Optional(function), _) => {
                arity.and_then(|()| function(self, target))
            }
            (Implementation::Text(function), _) => {
                let text = self.run.text_of(target, self.source)?;
                afford(budget, text.len()).and(arity).and_then(|()| function(self, &text))
            }
            (Implementation::Number(function), Value::Number(number)) => {
                budget.charge(1 + number.cost())?;
                function(self, number)
            }
            (Implementation::Number(_), _) => Err(self.needs("a number", target)),
            (Implementation::Date(function), Value::Date(date)) => arity.and_then(|()| function(self, *date)),
            (Implementation::Date(_), _) => Err(self.needs("a date", target)),
            (Implementation::Items(function), _) => {
                let items = target.items(budget)?.ok_or_else(|| self.needs("a list", target))?;
                arity.and_then(|()| function(self, &items))
            }
            (Implementation::Stream(function), _) => {
                let items = target.items(budget)?.ok_or_else(|| self.needs("a list", target))?;
                arity.and_then(|()| function(self, items.into()))
            }
            (Implementation::Hash(function), _) => {
                let hash = self.run.hash_of(target)?.ok_or_else(|| self.needs("a map", target))?;
                function(self, &hash)
            }
            (Implementation::Loop(_) | Implementation::Stage(_) | Implementation::Lazy(_), _) => {
                Err(self.cannot_be_stored())
            }
        }
    }

    /// A built-in without its arguments refuses a wrong target at once.
    fn check_target(&mut self, target: &Value<'a>) -> Outcome<()> {
        let wanted = match self.built_in.implementation {
            Implementation::Text(_) => return self.run.text_of(target, self.source).map(drop),
            Implementation::Date(_) if !matches!(target, Value::Date(_)) => "a date",
            Implementation::Items(_) | Implementation::Stream(_) if !target.is_sequence() => "a list",
            _ => return Ok(()),
        };
        Err(self.needs(wanted, target))
    }

    fn cannot_be_stored(&self) -> Fault {
        Fault::new(format!("?{} must be applied directly", self.built_in.name))
    }

    /// The target is not of the type that is needed.
    #[cold]
    fn needs(&self, wanted: &str, target: &Value<'a>) -> Fault {
        self.run.mismatch(self.source, target, wanted)
    }

    /// Puts the fault on the built-in's expression. FreeMarker leaves most on the directive.
    fn blamed(&self, fault: Fault) -> Fault {
        match self.source {
            Some(source) => fault.at(source.span),
            None => fault,
        }
    }

    #[cold]
    fn bad_argument(&self, index: usize, wanted: &str) -> Fault {
        let found = self.arguments.get(index).unwrap_or(&Value::Missing).type_name();
        Fault::new(format!("argument {} of ?{} is {found}, but {wanted} is needed", index + 1, self.built_in.name))
    }

    #[inline]
    fn text(&self, index: usize) -> Outcome<&'c str> {
        let text = self.arguments.get(index).and_then(Value::as_str).ok_or_else(|| self.bad_argument(index, "text"))?;
        self.run.budget.charge(text.len() / 64)?;
        Ok(text)
    }

    #[inline]
    fn optional_text(&self, index: usize) -> Outcome<Option<&'c str>> {
        self.arguments.get(index).map(|_| self.text(index)).transpose()
    }

    #[inline]
    fn integer(&self, index: usize) -> Outcome<i64> {
        match self.arguments.get(index) {
            Some(Value::Number(number)) => Ok(number.to_i32().into()),
            _ => Err(self.bad_argument(index, "a number")),
        }
    }

    fn optional_integer(&self, index: usize) -> Outcome<Option<i64>> {
        self.arguments.get(index).map(|_| self.integer(index)).transpose()
    }

    #[inline]
    fn build(&mut self, write: impl FnOnce(&mut Interpreter<'a>, &mut String) -> Outcome<()>) -> Answer<'a> {
        self.run.build_text(write).map(Value::Text)
    }

    fn join(&mut self, parts: &[&str]) -> Answer<'a> {
        self.run.joined(parts).map(Value::Text)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_built_in_is_listed_once_and_documented() {
        let manual = include_str!("../../../../docs/templates.md");
        for built_in in super::all() {
            assert!(std::ptr::eq(super::find(built_in.name).unwrap(), built_in), "{} is there twice", built_in.name);
            let is_iso_variant = built_in.name.starts_with("iso_");
            let is_named = ["`", "("].iter().any(|end| manual.contains(&format!("`{}{end}", built_in.name)));
            assert!(is_named || is_iso_variant, "{} is not in the manual", built_in.name);
        }
    }
}
