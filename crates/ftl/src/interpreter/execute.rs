//! Directives.

use std::rc::Rc;

use super::access::peek;
use super::stream::is_staged;
use super::{Cursor, Flow, Interpreter, Namespace, Stream};
use crate::fault::{Fault, Outcome};
use crate::output::{self, Markup};
use crate::syntax::{
    Arithmetic, Assignment, Block, Branch, Comparison, Expression, ExpressionKind, List, ListBody, Loop, Node,
    NodeKind, Slot, Source, Switch, Target,
};
use crate::value::{Hash, Items, Number, Sequence, Text, Value};

/// What a `<#list>` walks.
pub(super) enum Listing<'a> {
    Items(Stream<'a>),
    Entries(Rc<Hash<'a>>),
}

impl<'a> Interpreter<'a> {
    pub(super) fn execute(&mut self, block: Block) -> Outcome<Flow> {
        let nodes = &self.program.blocks[block.0];
        self.budget.charge(1 + nodes.len())?;
        for node in nodes {
            let flow = match &node.kind {
                NodeKind::Text(text) => self.output.write_static(text).map(|()| Flow::Next),
                NodeKind::Interpolation(value) => self.interpolate(value).map(|()| Flow::Next),
                _ => self.directive(node),
            };
            match flow {
                Ok(Flow::Next) => {}
                other => return other.map_err(|fault| fault.at(node.span)),
            }
        }
        Ok(Flow::Next)
    }

    #[inline]
    fn interpolate(&mut self, expression: &'a Expression) -> Outcome<()> {
        if self.checker.is_some() {
            self.check_place(expression);
        }
        let value = match peek(&self.variables, expression) {
            Some(Value::Text(text)) => return self.output.write_value(text),
            Some(value) => value.share(),
            None => self.evaluate(expression)?,
        };
        let written = match &value {
            Value::Text(text) => self.output.write_value(text),
            Value::Markup(markup) => self.output.write_markup(markup),
            other => self.with_scratch(|this, scratch| {
                this.format(other, Some(expression), scratch)?;
                this.output.write_value(scratch)
            }),
        };
        value.discard();
        written
    }

    #[inline]
    fn directive(&mut self, node: &'a Node) -> Outcome<Flow> {
        match &node.kind {
            NodeKind::If(branches) => self.conditional(branches),
            NodeKind::Assign(assignment) => self.assign(assignment),
            NodeKind::Call(call) => self.call_macro(call, node.span),
            NodeKind::List(list) => self.list(list),
            NodeKind::Separator(list, _) if !self.variables.cursor(*list).has_next => Ok(Flow::Next),
            NodeKind::Separator(_, body) | NodeKind::Group(body) => self.execute(*body),
            NodeKind::Nested(arguments) => self.nested(arguments),
            NodeKind::Break => Ok(Flow::Break),
            NodeKind::Continue => Ok(Flow::Continue),
            NodeKind::Return(value) => {
                let value = value.as_ref().map_or(Ok(Value::Missing), |value| self.evaluate(value))?;
                self.returned.set(value);
                Ok(Flow::Return)
            }
            rare => self.rare_directive(rare),
        }
    }

    #[inline(never)]
    fn rare_directive(&mut self, kind: &'a NodeKind) -> Outcome<Flow> {
        match kind {
            NodeKind::Switch(switch) => return self.switch(switch),
            NodeKind::Items(list, body) => return self.items(*list, body),
            NodeKind::Attempt { attempt, recover } => return self.attempt(*attempt, *recover),
            NodeKind::Compress(body) => {
                let (markup, flow) = self.capture(*body)?;
                return output::compress(&markup, false, &mut self.output).map(|()| flow);
            }
            NodeKind::Define(index) => {
                let definition = &self.program.macros[*index];
                *self.variables.place(Target::Namespace(definition.symbol)) = Value::Macro(definition);
            }
            NodeKind::Setting(setting, expression) => {
                let value = match self.evaluate(expression)? {
                    Value::Boolean(boolean) => Text::Borrowed(if boolean { "true" } else { "false" }),
                    Value::Number(number) => Text::copy(&number.to_string()),
                    other => self.text_of(&other, Some(expression))?,
                };
                self.budget.check()?;
                self.settings.set(*setting, value)?;
            }
            NodeKind::Stop(reason) => {
                let reason = reason.as_ref().map(|reason| self.evaluate_text(reason)).transpose()?;
                let reason = reason.as_deref().unwrap_or("the template has stopped itself");
                return Err(Fault::new(&reason[..reason.floor_char_boundary(1000)])
                    .hint("The template refuses this payload; correct it, or ask the template's author"));
            }
            NodeKind::Include { name, ignore_missing } => self.include(name, ignore_missing.as_deref())?,
            NodeKind::Visit(Some(node)) => {
                let value = self.evaluate(node)?;
                return Err(self.mismatch(Some(node), &value, "an XML node"));
            }
            _ => return Err(Fault::new("there is no XML node to visit: a template sees only JSON")),
        }
        Ok(Flow::Next)
    }

    fn include(&mut self, name: &'a Expression, ignore_missing: Option<&'a Expression>) -> Outcome<()> {
        let name = self.evaluate_text(name)?;
        if ignore_missing.map_or(Ok(false), |flag| self.evaluate_boolean(flag))? {
            return Ok(());
        }
        Err(Fault::new(format!("there is no template {}: a revision has one source", crms_base::abridged(&name)))
            .hint("Copy its text or macros into this template"))
    }

    #[inline]
    fn conditional(&mut self, branches: &'a [Branch]) -> Outcome<Flow> {
        for Branch { condition, body, span } in branches {
            if condition.as_ref().map_or(Ok(true), |it| self.evaluate_boolean(it)).map_err(|fault| fault.at(*span))? {
                return self.execute(*body);
            }
        }
        Ok(Flow::Next)
    }

    fn switch(&mut self, switch: &'a Switch) -> Outcome<Flow> {
        let first = self.matching_case(switch)?;
        let default = || switch.cases.iter().position(|case| case.values.is_empty());
        let cases = match first {
            Some(first) if switch.falls_through => &switch.cases[first..],
            _ => first.or_else(default).map_or(&[][..], |only| &switch.cases[only..=only]),
        };
        for case in cases {
            match self.execute(case.body)? {
                Flow::Next => {}
                // FreeMarker's `<#case>` swallows `<#continue>` too.
                Flow::Break | Flow::Continue if switch.falls_through => break,
                other => return Ok(other),
            }
        }
        Ok(Flow::Next)
    }

    fn matching_case(&mut self, switch: &'a Switch) -> Outcome<Option<usize>> {
        for (index, case) in switch.cases.iter().enumerate() {
            for value in &case.values {
                if self.comparison(Comparison::Equal, &switch.subject, value, value.span)? {
                    return Ok(Some(index));
                }
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn list(&mut self, list: &'a List) -> Outcome<Flow> {
        let mut listing = self.listing(list)?;
        let is_empty = match &mut listing {
            Listing::Items(stream) => !stream.has_next(self)?,
            Listing::Entries(hash) => hash.entries().is_empty(),
        };
        match &list.body {
            _ if is_empty => list.otherwise.map_or(Ok(Flow::Next), |otherwise| self.execute(otherwise)),
            ListBody::Loop(body) => self.repeat(list.slot, body, listing),
            ListBody::Frame(body) => {
                self.waiting.push((self.variables.address(list.slot), Some(listing)));
                let flow = self.execute(*body);
                self.waiting.pop();
                flow
            }
        }
    }

    fn listing(&mut self, list: &'a List) -> Outcome<Listing<'a>> {
        if !list.lists_hash && is_staged(&list.source) {
            return self.stream(&list.source).map(Listing::Items);
        }
        if !list.lists_hash
            && let Some(Value::Sequence(sequence)) = peek(&self.variables, &list.source)
        {
            return Ok(Listing::Items(Items::Stored(sequence.clone()).into()));
        }
        let value = self.evaluate(&list.source)?;
        let listing = match list.lists_hash {
            true => self.hash_of(&value)?.map(Listing::Entries),
            false => value.items(self.budget)?.map(|items| Listing::Items(items.into())),
        };
        match listing {
            Some(listing) => Ok(listing),
            None if list.lists_hash && value.is_sequence() => {
                Err(Fault::new(format!("{} is a list, which has no keys", self.quote(&list.source)))
                    .hint("Use one loop variable, and ?index for the position"))
            }
            None if !list.lists_hash && matches!(value, Value::Hash(_)) => Err(Fault::new(format!(
                "{} is a map, so listing it takes two loop variables",
                self.quote(&list.source)
            ))
            .hint("Write <#list … as key, value>")),
            None if self.settings.is_classic && !list.lists_hash => {
                let only = Sequence::new(Vec::from_iter(Some(value).filter(|it| !it.is_missing())))?;
                Ok(Listing::Items(Items::Stored(only.into()).into()))
            }
            None => Err(self.mismatch(Some(&list.source), &value, if list.lists_hash { "a map" } else { "a list" })),
        }
    }

    fn items(&mut self, list: Slot, body: &'a Loop) -> Outcome<Flow> {
        let address = self.variables.address(list);
        let listing =
            self.waiting.iter_mut().rfind(|waiting| waiting.0 == address).and_then(|waiting| waiting.1.take());
        self.repeat(
            list,
            body,
            listing.ok_or_else(|| Fault::new("the items of this <#list> have been listed already"))?,
        )
    }

    fn repeat(&mut self, list: Slot, body: &'a Loop, listing: Listing<'a>) -> Outcome<Flow> {
        let flow = self.iterate(list, body, listing);
        self.variables.slot(body.item).clear();
        body.value.into_iter().for_each(|slot| self.variables.slot(slot).clear());
        *self.variables.cursor(list) = Cursor::default();
        flow
    }

    #[inline]
    fn iterate(&mut self, list: Slot, body: &'a Loop, mut listing: Listing<'a>) -> Outcome<Flow> {
        for index in 0..=u32::MAX {
            let (item, has_next) = match &mut listing {
                Listing::Items(stream) => match stream.next(self)? {
                    Some(item) => (item, stream.has_next(self)?),
                    None => break,
                },
                Listing::Entries(hash) => {
                    let [(key, value), rest @ ..] = &hash.entries()[index as usize..] else { break };
                    body.value.into_iter().for_each(|slot| *self.variables.slot(slot) = value.clone());
                    (key.clone().into(), !rest.is_empty())
                }
            };
            self.variables.slot(body.item).set(item);
            *self.variables.cursor(list) = Cursor { index, has_next };
            match self.execute(body.body)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => break,
                Flow::Return => return Ok(Flow::Return),
            }
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn assign(&mut self, assignment: &'a Assignment) -> Outcome<Flow> {
        if let Some(namespace) = &assignment.namespace {
            match self.evaluate(namespace)? {
                Value::Namespace(Namespace::Main) => {}
                other => return Err(self.mismatch(Some(namespace), &other, "a namespace")),
            }
        }
        let value = match &assignment.source {
            Source::Value(Expression { kind: ExpressionKind::Arithmetic(Arithmetic::Add, operands), .. }) => {
                let left = self.evaluate(&operands[0])?;
                self.add_in_place(assignment.target, left, Some(&operands[0]), &operands[1])?
            }
            Source::Value(expression) => self.evaluate_present(expression)?,
            Source::Update(Arithmetic::Add, operand) => {
                let left = self.updated(assignment)?;
                self.add_in_place(assignment.target, left, None, operand)?
            }
            Source::Update(operator, operand) => {
                let (left, right) = (self.updated_number(assignment)?, self.evaluate_number(operand)?);
                self.calculate(*operator, &left, &right)?.into()
            }
            Source::Step(step) => self.updated_number(assignment)?.add(&Number::integer(*step))?.into(),
            Source::Capture(body) => match self.capture(*body)? {
                (markup, Flow::Next) => markup.into(),
                (_, left_early) => return Ok(left_early),
            },
        };
        self.variables.place(assignment.target).set(value);
        Ok(Flow::Next)
    }

    /// The variable lets go of its old value first, so that `list = list + [item]` appends instead of copying.
    #[inline]
    fn add_in_place(
        &mut self,
        target: Target,
        left: Value<'a>,
        left_source: Option<&'a Expression>,
        operand: &'a Expression,
    ) -> Outcome<Value<'a>> {
        let right = self.evaluate(operand)?;
        // Only a limit can keep two of a kind from being joined, and then nothing can see the variable any more.
        if let (Value::Text(_) | Value::Markup(_), Value::Text(_) | Value::Markup(_))
        | (Value::Sequence(_), Value::Sequence(_))
        | (Value::Hash(_), Value::Hash(_)) = (&left, &right)
        {
            self.variables.place(target).clear();
        }
        let sum = self.add(left, &right, [left_source, Some(operand)]);
        right.discard();
        sum
    }

    /// The value that `+=` and its kin start from. Outer scopes do not count.
    #[inline]
    fn updated(&mut self, assignment: &Assignment) -> Outcome<Value<'a>> {
        match self.variables.place(assignment.target).share() {
            Value::Missing if self.settings.is_classic => Ok("".into()),
            Value::Missing => Err(Fault::missing(format!("{} has not been assigned in this scope", assignment.name))
                .hint("Give it a first value with the same directive")),
            value => Ok(value),
        }
    }

    fn updated_number(&mut self, assignment: &Assignment) -> Outcome<Number> {
        match self.updated(assignment)? {
            Value::Number(number) => Ok(number),
            other => Err(Fault::new(format!("{} is {}, but a number is needed", assignment.name, other.type_name()))),
        }
    }

    pub(super) fn capture(&mut self, body: Block) -> Outcome<(Markup, Flow)> {
        let mark = self.output.begin_capture();
        let flow = self.execute(body);
        let markup = self.output.end_capture(mark);
        flow.and_then(|flow| self.reserve(markup.size()).map(|()| (markup, flow)))
    }

    fn attempt(&mut self, attempt: Block, recover: Block) -> Outcome<Flow> {
        let mark = self.output.mark();
        // The message may be read through `.error`.
        let leniency = std::mem::take(&mut self.leniency);
        let outcome = self.execute(attempt);
        self.leniency = leniency;
        // Leaving early loses the output as well.
        if !matches!(outcome, Ok(Flow::Next)) {
            self.output.rewind(mark);
        }
        match outcome {
            Err(fault) if fault.is_mistake() => {
                // Working out the hint took time that nothing has counted.
                self.budget.check()?;
                self.recovered.push(Text::copy(fault.detail()));
                let flow = self.execute(recover);
                self.recovered.pop();
                flow
            }
            other => other,
        }
    }
}
