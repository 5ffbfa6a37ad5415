//! What a template does with the payload's values, as far as that shows their types.

use std::collections::{BTreeMap, BTreeSet};

use super::paths::{self, MAX_PATH, Paths};
use crate::builtins::Implementation;
use crate::syntax::{
    Application, Arithmetic, Block, Comparison, Expression, ExpressionKind, NodeKind, Program, Source,
};

/// Macros that pass parts of their parameters to each other could otherwise multiply the paths without end.
const MAX_STEPS: usize = 1_000_000;

/// What a value must be for the template to work. Of two uses of one value, the later variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// Anything that prints.
    Any,
    /// Added or sorted, which works with numbers and with text, but gives different results.
    Either,
    /// Read with `?date.iso`.
    Date,
    /// Read with `?datetime.iso`.
    DateTime,
    /// Computed with, or given a number's format.
    Number,
    /// A condition.
    Boolean,
}

/// Every path that the template reads, also inside its macros and functions.
pub(crate) fn payload_uses(program: &Program) -> BTreeMap<String, Use> {
    let paths = paths::read(program);
    let uses = paths.all.iter().map(|path| (path.clone(), Use::Any)).collect();
    let mut finder = Finder { program, paths: &paths, uses, arguments: BTreeSet::new() };
    let bodies = program.macros.iter().map(|definition| definition.body);
    bodies.chain([program.main]).for_each(|block| finder.block(block));
    finder.resolve_parameters()
}

struct Finder<'p> {
    program: &'p Program,
    paths: &'p Paths,
    uses: BTreeMap<String, Use>,
    /// The path that stands for a parameter, and that of a value which some call passes to it.
    arguments: BTreeSet<(String, &'p str)>,
}

impl<'p> Finder<'p> {
    fn block(&mut self, block: Block) {
        for node in &self.program.blocks[block.0] {
            match &node.kind {
                NodeKind::List(list) => self.expression(&list.source, Use::Any),
                NodeKind::Assign(assignment) => match &assignment.source {
                    Source::Update(Arithmetic::Add, operand) => self.expression(operand, Use::Either),
                    Source::Update(_, operand) => self.expression(operand, Use::Number),
                    other => other.operand().into_iter().for_each(|operand| self.expression(operand, Use::Any)),
                },
                NodeKind::Call(call) => self.call(&call.callee, &call.positional, &call.named),
                NodeKind::Switch(switch) => {
                    let first = switch.cases.iter().find_map(|case| case.values.first());
                    self.expression(&switch.subject, first.map_or(Use::Any, like));
                }
                other => {
                    let wanted = if matches!(other, NodeKind::If(_)) { Use::Boolean } else { Use::Any };
                    other.operands().into_iter().for_each(|operand| self.expression(operand, wanted));
                }
            }
            node.kind.blocks().into_iter().for_each(|block| self.block(block));
        }
    }

    fn expression(&mut self, expression: &Expression, wanted: Use) {
        if let Some(path) = self.paths.of(expression) {
            self.note(path, wanted);
        }
        let of_operands = match &expression.kind {
            ExpressionKind::BuiltIn(application) => return self.application(application),
            ExpressionKind::Call(callee, arguments) => return self.call(callee, arguments, &[]),
            ExpressionKind::Parenthesized(_) => wanted,
            ExpressionKind::Default(_, default) => wanted.max(default.as_deref().map_or(Use::Any, like)),
            ExpressionKind::Not(_) | ExpressionKind::And(_) | ExpressionKind::Or(_) => Use::Boolean,
            ExpressionKind::Arithmetic(Arithmetic::Add, _) if is_text(expression) => Use::Any,
            ExpressionKind::Arithmetic(Arithmetic::Add, _) if wanted == Use::Number => Use::Number,
            ExpressionKind::Arithmetic(Arithmetic::Add, pair) => Use::Either.max(like(&pair[0])).max(like(&pair[1])),
            ExpressionKind::Comparison(Comparison::Equal | Comparison::NotEqual, pair) => {
                like(&pair[0]).max(like(&pair[1]))
            }
            ExpressionKind::Arithmetic(..)
            | ExpressionKind::Comparison(..)
            | ExpressionKind::Sign { .. }
            | ExpressionKind::Numeric { .. }
            | ExpressionKind::Range(..) => Use::Number,
            _ => Use::Any,
        };
        expression.kind.for_each_operand(|operand| self.expression(operand, of_operands));
    }

    fn application(&mut self, Application { built_in, target, arguments, .. }: &Application) {
        let arguments = arguments.as_slice();
        let format = arguments.first().and_then(|first| match &first.kind {
            ExpressionKind::Text(text) => Some(&**text),
            _ => None,
        });
        let wanted = match (built_in.name, arguments.len(), format) {
            ("date", _, Some("iso" | "yyyy-MM-dd")) => Use::Date,
            ("datetime", _, Some("iso")) => Use::DateTime,
            ("then", ..) | ("string", 2, _) => Use::Boolean,
            ("c" | "cn", ..) | ("string", 1, _) => Use::Number,
            _ if matches!(built_in.implementation, Implementation::Number(_)) => Use::Number,
            _ => Use::Any,
        };
        if let (Some(list), "sort" | "sort_by") = (self.paths.of(target), built_in.name) {
            self.note(&format.map_or_else(|| format!("{list}[]"), |key| format!("{list}[].{key}")), Use::Either);
        }
        self.expression(target, wanted);
        arguments.iter().for_each(|argument| self.expression(argument, Use::Any));
    }

    fn call(&mut self, callee: &Expression, positional: &[Expression], named: &[(Box<str>, Expression)]) {
        let is_money = matches!(&callee.kind, ExpressionKind::Member(_, name) if &**name == "money");
        let definition = match &callee.kind {
            ExpressionKind::Variable(name, _) => self.program.macros.iter().find(|known| known.name == *name),
            _ => None,
        };
        let by_place = positional.iter().enumerate().map(|(place, value)| {
            let parameter = definition.and_then(|definition| definition.parameters.get(place));
            (parameter.map(|parameter| &parameter.name), value, is_money && place == 0)
        });
        for (parameter, value, is_amount) in by_place.chain(named.iter().map(|it| (Some(&it.0), &it.1, false))) {
            self.expression(value, if is_amount { Use::Number } else { Use::Any });
            if let (Some(definition), Some(parameter), Some(path)) = (definition, parameter, self.paths.of(value)) {
                self.arguments.insert((paths::parameter(&definition.name, parameter), path));
            }
        }
    }

    /// Whether this is news.
    fn note(&mut self, path: &str, wanted: Use) -> bool {
        let is_news = self.uses.get(path).is_none_or(|known| *known < wanted);
        if is_news {
            self.uses.insert(path.to_owned(), wanted);
        }
        is_news
    }

    /// Carries each use of a parameter over to the values that are passed to it.
    fn resolve_parameters(mut self) -> BTreeMap<String, Use> {
        let arguments = std::mem::take(&mut self.arguments);
        let mut open: Vec<String> = self.uses.keys().filter(|path| paths::is_parameter(path)).cloned().collect();
        let mut steps = 0;
        while let Some(path) = open.pop().filter(|_| steps < MAX_STEPS) {
            let wanted = self.uses.get(&path).copied().unwrap_or(Use::Any);
            let (parameter, rest) = path.split_at(path.find(['.', '[']).unwrap_or(path.len()));
            let passed = arguments.range((parameter.to_owned(), "")..).take_while(|(known, _)| known == parameter);
            for (_, argument) in passed {
                let outer = format!("{argument}{rest}");
                steps += outer.len();
                if outer.len() <= MAX_PATH && self.note(&outer, wanted) && paths::is_parameter(&outer) {
                    open.push(outer);
                }
            }
        }
        self.uses.retain(|path, _| !paths::is_parameter(path));
        self.uses
    }
}

/// What a value must be to go with this one.
fn like(expression: &Expression) -> Use {
    match expression.kind {
        ExpressionKind::Number(_) => Use::Number,
        ExpressionKind::Boolean(_) => Use::Boolean,
        _ => Use::Any,
    }
}

fn is_text(expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Text(_) | ExpressionKind::Interpolated(_) => true,
        ExpressionKind::Parenthesized(inner) => is_text(inner),
        ExpressionKind::Arithmetic(Arithmetic::Add, pair) => pair.iter().rev().any(is_text),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crms_base::Budget;

    use super::*;
    use crate::{Escaping, Template};

    fn uses(source: &str) -> String {
        let uses = Template::compile(source, Escaping::Xhtml, &Budget::default()).unwrap().uses();
        let telling = uses.iter().filter(|(_, wanted)| **wanted != Use::Any);
        telling.map(|(path, wanted)| format!("{path}:{wanted:?}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn operators_and_built_ins_show_types() {
        for (source, expected) in [
            ("${zip} ${zip + ' ' + city} ${name?upper_case} <#if note??></#if> ${n?number * 2}", ""),
            ("${a * b} ${c?string('0.00')} ${(d!0)}", "a:Number b:Number c:Number d:Number"),
            ("${a + b} ${crms.money(c + d, e)}", "a:Either b:Either c:Number d:Number"),
            ("<#if a && !b || c == 1 || d == 'x'></#if>", "a:Boolean b:Boolean c:Number"),
            ("${a?date.iso} ${b?date('dd.MM.yyyy')} ${c?datetime.iso}", "a:Date c:DateTime"),
            ("<#list rows?sort_by('n') as r>${r.price?round}</#list>", "rows[].n:Either rows[].price:Number"),
        ] {
            assert_eq!(uses(source), expected, "{source}");
        }
    }

    #[test]
    fn a_use_is_followed_out_of_macros_and_functions() {
        let source = "<#function half n><#return n / 2></#function>\
                      <#macro line it>${half(it.price)}<@line it=it.next/></#macro>${half(total)}";
        assert_eq!(uses(source), "total:Number");
        assert!(uses(&format!("{source}<@line order/>")).contains(" order.price:Number total:Number"));
    }
}
