//! Calling macros and functions.

use std::rc::Rc;

use smallvec::SmallVec;

use super::helpers::Helper;
use super::transforms::Transform;
use super::{Flow, Interpreter, stack_position};
use crate::builtins::{self, BuiltIn};
use crate::fault::{Fault, Outcome};
use crate::limits::{MAX_CALLS, MAX_STACK};
use crate::syntax::{Expression, Layout, Macro, MacroCall, Span};
use crate::value::{Hash, Items, Sequence, Text, Value, is_same_name};

/// Something to call that is no plain macro or function.
#[derive(Debug)]
pub(crate) struct Callable<'a> {
    pub kind: CallableKind<'a>,
    /// Like that of a container, since it holds values.
    pub depth: usize,
}

#[derive(Debug)]
pub(crate) enum CallableKind<'a> {
    /// A built-in with its target, still without arguments: `text?left_pad`.
    Method(&'static BuiltIn, Value<'a>),
    /// What `?with_args` and `?with_args_last` give.
    Bound {
        callee: Value<'a>,
        arguments: BoundArguments<'a>,
        is_last: bool,
    },
    Helper(Helper),
    Transform(Transform),
}

#[derive(Debug)]
pub(crate) enum BoundArguments<'a> {
    Positional(Items<'a>),
    Named(Rc<Hash<'a>>),
}

impl<'a> Callable<'a> {
    pub fn value(kind: CallableKind<'a>, depth: usize) -> Value<'a> {
        Value::Callable(Rc::new(Self { kind, depth }))
    }
}

impl<'a> Value<'a> {
    /// What is called in the end, beneath any `?with_args`.
    pub fn unbound(&self) -> &Self {
        match self {
            Self::Callable(callable) => match &callable.kind {
                CallableKind::Bound { callee, .. } => callee.unbound(),
                _ => self,
            },
            _ => self,
        }
    }

    pub fn as_transform(&self) -> Option<Transform> {
        match self.unbound() {
            Self::Callable(callable) => match callable.kind {
                CallableKind::Transform(transform) => Some(transform),
                _ => None,
            },
            _ => None,
        }
    }
}

/// Arguments that have been evaluated before their parameters are known.
#[derive(Default)]
struct Gathered<'a> {
    positional: Vec<Value<'a>>,
    named: Hash<'a>,
}

/// A call whose frame is being filled.
struct Invocation<'a> {
    definition: &'a Macro,
    base: usize,
    /// How many arguments have been passed by position.
    passed: usize,
    /// What goes to the parameter with `...`.
    rest: Option<Box<Gathered<'a>>>,
    has_names: bool,
}

impl<'a> Interpreter<'a> {
    #[inline(never)]
    pub(super) fn call_macro(&mut self, call: &'a MacroCall, site: Span) -> Outcome<Flow> {
        let callee = self.evaluate(&call.callee)?;
        let flow = match (&callee, callee.unbound()) {
            (_, Value::Macro(function)) if function.is_function => {
                return Err(Fault::new(format!("{} is a function", function.name))
                    .hint(format!("Call it in an expression, as in ${{{}(…)}}", function.name)));
            }
            (Value::Macro(definition), _) => self.invoke(definition, Some(call), site, |this, invocation| {
                for argument in &call.positional {
                    let value = this.evaluate(argument)?;
                    this.pass(invocation, value)?;
                }
                call.named.iter().try_for_each(|(name, argument)| {
                    let value = this.evaluate(argument)?;
                    this.pass_named(invocation, &Text::Borrowed(name), value)
                })
            })?,
            _ => self.call_indirectly(&callee, call, site)?,
        };
        // A `<#break>` in the body reaches the caller's loop, while a `<#return>` there ends only the macro.
        Ok(if flow == Flow::Return { Flow::Next } else { flow })
    }

    #[inline(never)]
    fn call_indirectly(&mut self, callee: &Value<'a>, call: &'a MacroCall, site: Span) -> Outcome<Flow> {
        if !matches!(callee.unbound(), Value::Macro(_)) && callee.as_transform().is_none() {
            return Err(self.mismatch(Some(&call.callee), callee, "a macro"));
        }
        let mut arguments =
            Gathered { positional: self.evaluate_all(&call.positional)?.into_vec(), ..Gathered::default() };
        for (name, argument) in &call.named {
            arguments.named.insert(Text::Borrowed(name), self.evaluate(argument)?)?;
        }
        self.add_bound(callee, &mut arguments)?;
        match (callee.unbound(), callee.as_transform()) {
            (_, Some(transform)) => self.transform(transform, &arguments.named, call.body),
            (Value::Macro(definition), _) => self.invoke(definition, Some(call), site, |this, invocation| {
                // An argument by position wins over a bound one by name.
                let by_position = &definition.parameters[..arguments.positional.len().min(definition.parameters.len())];
                let is_open = |name: &str| !call.named.is_empty() || by_position.iter().all(|it| *it.name != *name);
                let mut named = arguments.named.entries().iter().filter(|(name, _)| is_open(name));
                arguments.positional.iter().try_for_each(|value| this.pass(invocation, value.clone()))?;
                named.try_for_each(|(name, value)| this.pass_named(invocation, name, value.clone()))
            }),
            _ => Ok(Flow::Next),
        }
    }

    /// Adds what `?with_args` has bound. The arguments of the call win over it.
    fn add_bound(&self, mut callee: &Value<'a>, arguments: &mut Gathered<'a>) -> Outcome<()> {
        while let Value::Callable(callable) = callee
            && let CallableKind::Bound { callee: inner, arguments: bound, is_last } = &callable.kind
        {
            match bound {
                BoundArguments::Positional(items) => {
                    if *is_last && items.len() > 0 && !arguments.named.entries().is_empty() {
                        return Err(Fault::new("arguments by name cannot come before the list of ?with_args_last"));
                    }
                    crate::limits::afford(
                        self.budget,
                        (arguments.positional.len() + items.len()) * size_of::<Value<'_>>(),
                    )?;
                    let at = if *is_last { arguments.positional.len() } else { 0 };
                    arguments.positional.splice(at..at, items.iter());
                }
                BoundArguments::Named(hash) => {
                    let own = std::mem::take(&mut arguments.named);
                    self.budget.charge(hash.entries().len() + own.entries().len())?;
                    let first = if *is_last { own.entries() } else { &[] };
                    for (name, value) in first.iter().chain(hash.entries()).chain(own.entries()) {
                        arguments.named.insert(name.clone(), value.clone())?;
                    }
                }
            }
            callee = inner;
        }
        Ok(())
    }

    /// `?with_args` and `?with_args_last`.
    pub fn bind(&self, callee: &Value<'a>, arguments: &Value<'a>, is_last: bool) -> Outcome<Value<'a>> {
        let takes_names =
            matches!(callee.unbound(), Value::Macro(it) if !it.is_function) || callee.as_transform().is_some();
        let depth = callee.enclosing_depth()?.max(arguments.enclosing_depth()?);
        let arguments = match (arguments.items(self.budget)?, self.hash_of(arguments)?) {
            (Some(items), _) => BoundArguments::Positional(items),
            (_, Some(hash)) if takes_names => BoundArguments::Named(hash),
            _ => return Err(self.mismatch(None, arguments, if takes_names { "a list or a map" } else { "a list" })),
        };
        Ok(Callable::value(CallableKind::Bound { callee: callee.clone(), arguments, is_last }, depth))
    }

    #[inline]
    pub fn evaluate_all(&mut self, expressions: &'a [Expression]) -> Outcome<SmallVec<[Value<'a>; 4]>> {
        let mut values = SmallVec::new();
        expressions.iter().try_for_each(|expression| self.evaluate(expression).map(|value| values.push(value)))?;
        Ok(values)
    }

    #[inline(never)]
    pub(super) fn evaluate_call(&mut self, callee: &'a Expression, arguments: &'a [Expression]) -> Outcome<Value<'a>> {
        match self.evaluate(callee)? {
            Value::Macro(function) if function.is_function => {
                self.run_function(function, callee.span, |this, invocation| {
                    arguments.iter().try_for_each(|it| this.evaluate(it).and_then(|value| this.pass(invocation, value)))
                })
            }
            Value::Callable(ref callable) if let CallableKind::Helper(helper) = callable.kind => {
                self.evaluate_helper_call(helper, arguments)
            }
            other @ (Value::Macro(_) | Value::Callable(_)) => {
                let arguments = self.evaluate_all(arguments)?;
                self.call_function(&other, &arguments, callee)
            }
            other => Err(self.mismatch(Some(callee), &other, "a function")),
        }
    }

    pub(super) fn call_function(
        &mut self,
        callee: &Value<'a>,
        arguments: &[Value<'a>],
        source: &Expression,
    ) -> Outcome<Value<'a>> {
        match callee {
            Value::Macro(function) if function.is_function => {
                self.run_function(function, source.span, |this, invocation| {
                    arguments.iter().try_for_each(|value| this.pass(invocation, value.clone()))
                })
            }
            Value::Macro(definition) => Err(Fault::new(format!("{} is a macro", definition.name))
                .hint(format!("Call it with <@{} …/>, or make it a <#function>", definition.name))),
            Value::Callable(callable) => match &callable.kind {
                CallableKind::Method(built_in, target) => builtins::call_method(self, built_in, target, arguments),
                CallableKind::Helper(helper) => self.call_helper(*helper, arguments),
                CallableKind::Bound { .. } => {
                    let mut all = Gathered { positional: arguments.to_vec(), ..Gathered::default() };
                    self.add_bound(callee, &mut all)?;
                    self.call_function(callee.unbound(), &all.positional, source)
                }
                CallableKind::Transform(_) => {
                    Err(Fault::new("a macro cannot be called in an expression").at(source.span))
                }
            },
            other => Err(self.mismatch(Some(source), other, "a function")),
        }
    }

    /// What a function writes is thrown away.
    #[inline]
    fn run_function(
        &mut self,
        function: &'a Macro,
        site: Span,
        pass_arguments: impl FnOnce(&mut Self, &mut Invocation<'a>) -> Outcome<()>,
    ) -> Outcome<Value<'a>> {
        let mark = self.output.mark();
        let flow = self.invoke(function, None, site, pass_arguments);
        self.output.rewind(mark);
        Ok(if flow? == Flow::Return { std::mem::take(&mut self.returned) } else { Value::Missing })
    }

    #[inline]
    fn invoke(
        &mut self,
        definition: &'a Macro,
        call: Option<&'a MacroCall>,
        site: Span,
        pass_arguments: impl FnOnce(&mut Self, &mut Invocation<'a>) -> Outcome<()>,
    ) -> Outcome<Flow> {
        self.check_depth(&definition.layout)?;
        let base = self.variables.reserve(&definition.layout);
        let mut invocation = Invocation { definition, base, passed: 0, rest: None, has_names: false };
        let flow = pass_arguments(self, &mut invocation).and_then(|()| self.run_body(&mut invocation, call, site));
        self.variables.release(base);
        flow
    }

    fn run_body(&mut self, invocation: &mut Invocation<'a>, call: Option<&'a MacroCall>, site: Span) -> Outcome<Flow> {
        let definition = invocation.definition;
        self.variables.begin(invocation.base, &definition.layout, call, false);
        let outer_source = std::mem::replace(&mut self.source, &self.program.source);
        let flow =
            self.complete(invocation).map_err(|it| it.at(definition.span)).and_then(|()| self.execute(definition.body));
        self.source = outer_source;
        self.variables.end();
        flow.map_err(|fault| {
            let kind = if definition.is_function { "function" } else { "macro" };
            fault.called_from(|| format!("{kind} {}", definition.name), site)
        })
    }

    #[inline]
    pub(super) fn check_depth(&self, layout: &Layout) -> Outcome<()> {
        self.budget.charge(1 + layout.slots.len() / 4)?;
        self.budget.check_allocation(self.variables.size())?;
        if self.variables.depth() > MAX_CALLS {
            return Err(Fault::limit("calls inside one another", MAX_CALLS).hint("Look for a recursion without an end"));
        }
        self.check_stack()
    }

    #[inline]
    fn check_stack(&self) -> Outcome<()> {
        if stack_position().abs_diff(self.stack_start) > MAX_STACK {
            return Err(Fault::limit("bytes of stack for calls", MAX_STACK).hint("Look for a recursion without an end"));
        }
        Ok(())
    }

    #[inline(always)]
    fn pass(&mut self, invocation: &mut Invocation<'a>, value: Value<'a>) -> Outcome<()> {
        let Macro { name, parameters, rest, .. } = invocation.definition;
        match parameters.get(invocation.passed) {
            Some(parameter) => self.variables.slot_at(invocation.base, parameter.slot).set(value),
            None if rest.is_some() => invocation.rest.get_or_insert_default().positional.push(value),
            None => return Err(Fault::new(format!("{name} has {} parameters, but is given more", parameters.len()))),
        }
        invocation.passed += 1;
        Ok(())
    }

    #[inline(always)]
    fn pass_named(&mut self, invocation: &mut Invocation<'a>, name: &Text<'a>, value: Value<'a>) -> Outcome<()> {
        let definition = invocation.definition;
        invocation.has_names = true;
        self.budget.charge(definition.parameters.len() / 8)?;
        match definition.parameters.iter().find(|parameter| is_same_name(&parameter.name, name)) {
            Some(parameter) => self.variables.slot_at(invocation.base, parameter.slot).set(value),
            None if definition.rest.is_some() => {
                invocation.rest.get_or_insert_default().named.insert(name.clone(), value)?
            }
            None => return Err(unknown_parameter(definition, name)),
        }
        Ok(())
    }

    /// Fills in what the call has left open. The new frame is running.
    #[inline]
    fn complete(&mut self, invocation: &mut Invocation<'a>) -> Outcome<()> {
        let definition = invocation.definition;
        if let Some(slot) = definition.rest {
            let Gathered { positional, named } = invocation.rest.take().map(|rest| *rest).unwrap_or_default();
            *self.variables.slot(slot) = match (positional.is_empty(), named.entries().is_empty()) {
                (false, false) => {
                    return Err(Fault::new("the parameter with ... cannot take both names and positions"));
                }
                (true, _) if invocation.has_names => named.into(),
                _ => Sequence::new(positional)?.into(),
            };
        }
        if definition.parameters.iter().any(|parameter| self.variables.slot(parameter.slot).is_missing()) {
            self.apply_defaults(definition)?;
        }
        if definition.layout.reads_args {
            let arguments = self.arguments_of(definition)?;
            if let Some(place) = self.variables.arguments() {
                *place = arguments;
            }
        }
        Ok(())
    }

    /// A default may use a later parameter, so they are tried until no more can be worked out.
    fn apply_defaults(&mut self, definition: &'a Macro) -> Outcome<()> {
        loop {
            let (mut has_progressed, mut first_fault) = (false, None);
            self.budget.charge(definition.parameters.len())?;
            for parameter in &definition.parameters {
                let value = match &parameter.default {
                    _ if !self.variables.slot(parameter.slot).is_missing() => continue,
                    Some(default) => self.evaluate_present(default),
                    None if self.settings.is_classic => continue,
                    None => return Err(missing_argument(definition, &parameter.name)),
                };
                match value {
                    Ok(value) => {
                        self.variables.slot(parameter.slot).set(value);
                        has_progressed = true;
                    }
                    Err(fault) if fault.is_missing_value() => first_fault = first_fault.or(Some(fault)),
                    Err(fault) => return Err(fault),
                }
            }
            if first_fault.is_none() || !has_progressed {
                return first_fault.map_or(Ok(()), Err);
            }
        }
    }

    /// `.args`: a hash in a macro, a sequence in a function.
    #[inline(never)]
    fn arguments_of(&mut self, definition: &'a Macro) -> Outcome<Value<'a>> {
        let rest = definition.rest.map(|slot| self.variables.slot(slot).clone()).unwrap_or(Value::Nothing);
        let mut declared = Hash::default();
        for parameter in &definition.parameters {
            declared.insert(Text::Borrowed(&parameter.name), self.variables.slot(parameter.slot).clone())?;
        }
        match rest.items(self.budget)? {
            _ if definition.is_function => {
                let values = Sequence::new(declared.entries().iter().map(|(_, value)| value.clone()).collect())?;
                self.add(values.into(), &rest, [None; 2])
            }
            Some(items) if items.len() > 0 => {
                Err(Fault::new("a macro that reads .args takes further arguments only by name"))
            }
            Some(_) => Ok(declared.into()),
            None => self.add(declared.into(), &rest, [None; 2]),
        }
    }

    /// `<#nested>` runs the body of the call, with the caller's variables.
    #[inline(never)]
    pub(super) fn nested(&mut self, arguments: &'a [Expression]) -> Outcome<Flow> {
        let mut values = self.evaluate_all(arguments)?;
        let frame = self.variables.frame();
        let Some(MacroCall { body: Some(body), loop_variables, .. }) = frame.call else { return Ok(Flow::Next) };
        self.check_stack()?;
        let own = self.variables.switch_to(frame.caller);
        loop_variables
            .iter()
            .zip(&mut values)
            .for_each(|(slot, value)| std::mem::swap(self.variables.slot(*slot), value));
        let flow = self.execute(*body);
        loop_variables.iter().for_each(|slot| self.variables.slot(*slot).clear());
        self.variables.switch_to(own);
        flow
    }
}

#[cold]
fn unknown_parameter(definition: &Macro, name: &str) -> Fault {
    let names = definition.parameters.iter().map(|parameter| &*parameter.name);
    Fault::new(format!("{} has no parameter {}", definition.name, crms_base::abridged(name)))
        .hint(format!("Its parameters are: {}", names.clone().collect::<Vec<_>>().join(", ")))
        .suggest(name, names)
}

#[cold]
fn missing_argument(definition: &Macro, parameter: &str) -> Fault {
    Fault::new(format!("{} needs a value for {parameter}, but it is missing", definition.name))
        .hint(format!("Pass a value that exists, or give the parameter a default: {parameter}=\"\""))
}
