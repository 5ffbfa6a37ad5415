//! Which parts of the payload a template reads.

use std::collections::BTreeSet;
use std::ptr;

use hashbrown::HashMap;

use crate::syntax::{
    Application, Binding, Block, Expression, ExpressionKind, List, ListBody, NodeKind, Program, Slot, Source, Special,
    Symbol, Target,
};

/// A variable that is assigned from itself again and again would otherwise grow without end.
pub(super) const MAX_PATH: usize = 300;

/// Starts a path that begins at a macro's parameter, not at the payload.
const PARAMETER: char = '\0';

/// The built-ins that give some of their target's items, and those that give one.
const SELECTING: [&str; 7] = ["filter", "take_while", "drop_while", "sort", "sort_by", "reverse", "sequence"];
const PICKING: [&str; 2] = ["first", "last"];

/// Sorted, and without a path that only leads to others. `[]` stands for any item or key.
pub(crate) fn payload_paths(program: &Program) -> Vec<String> {
    let paths = read(program).all;
    let leads_on = |path: &String, step: &str| {
        let prefix = format!("{path}{step}");
        paths.range(prefix.clone()..).next().is_some_and(|longer| longer.starts_with(&prefix))
    };
    paths.iter().filter(|path| !is_parameter(path) && !leads_on(path, ".") && !leads_on(path, "[")).cloned().collect()
}

/// The paths in a template.
#[derive(Default)]
pub(super) struct Paths {
    pub all: BTreeSet<String>,
    by_expression: HashMap<*const Expression, String>,
}

impl Paths {
    pub fn of(&self, expression: &Expression) -> Option<&str> {
        self.by_expression.get(&ptr::from_ref(expression)).map(String::as_str)
    }
}

/// The path that stands for whatever is passed to a parameter.
pub(super) fn parameter(definition: &str, name: &str) -> String {
    format!("{PARAMETER}{definition} {name}")
}

pub(super) fn is_parameter(path: &str) -> bool {
    path.starts_with(PARAMETER)
}

pub(super) fn read(program: &Program) -> Paths {
    let symbols = program.macros.iter().map(|definition| (definition.symbol, None)).collect();
    let mut reader = Reader { program, paths: Paths::default(), symbols, slots: HashMap::new() };
    reader.block(program.main);
    for definition in &program.macros {
        reader.slots =
            definition.parameters.iter().map(|it| (it.slot, Some(parameter(&definition.name, &it.name)))).collect();
        definition
            .parameters
            .iter()
            .filter_map(|parameter| parameter.default.as_ref())
            .for_each(|default| reader.read(default));
        reader.block(definition.body);
    }
    reader.paths
}

struct Reader<'p> {
    program: &'p Program,
    paths: Paths,
    /// The variables that the template has set so far, each with the path that it stands for.
    symbols: HashMap<Symbol, Option<String>>,
    slots: HashMap<Slot, Option<String>>,
}

impl Reader<'_> {
    fn block(&mut self, block: Block) {
        for node in &self.program.blocks[block.0] {
            match &node.kind {
                NodeKind::List(list) => self.list(list),
                NodeKind::Items(list, body) => self.bind_item(*list, body.value.unwrap_or(body.item)),
                NodeKind::Assign(assignment) => {
                    let path = assignment.source.operand().and_then(|operand| self.path(operand));
                    let path = path.filter(|_| matches!(assignment.source, Source::Value(_)));
                    match assignment.target {
                        Target::Local(slot) => self.slots.insert(slot, path),
                        Target::Namespace(symbol) | Target::Global(symbol) => self.symbols.insert(symbol, path),
                    };
                }
                // A macro that is not defined here is a mistake, not data.
                NodeKind::Call(call) => {
                    call.positional.iter().chain(call.named.iter().map(|it| &it.1)).for_each(|it| self.read(it))
                }
                other => other.operands().into_iter().for_each(|operand| self.read(operand)),
            }
            node.kind.blocks().into_iter().for_each(|block| self.block(block));
        }
    }

    fn list(&mut self, list: &List) {
        let path = self.path(&list.source);
        self.slots.insert(list.slot, path);
        if let ListBody::Loop(body) = &list.body {
            self.bind_item(list.slot, body.value.unwrap_or(body.item));
        }
    }

    fn bind_item(&mut self, list: Slot, item: Slot) {
        let path = self.slots.get(&list).cloned().flatten().map(|list| list + "[]");
        self.slots.insert(item, path);
    }

    fn read(&mut self, expression: &Expression) {
        self.path(expression);
    }

    /// Notes every path in the expression, and gives the one that the whole stands for.
    fn path(&mut self, expression: &Expression) -> Option<String> {
        let path = match &expression.kind {
            ExpressionKind::Variable(name, Binding::Symbol(symbol)) => {
                self.symbols.get(symbol).cloned().unwrap_or_else(|| (&**name != "crms").then(|| name.to_string()))
            }
            ExpressionKind::Variable(_, Binding::Slot(slot) | Binding::Parameter(slot)) => {
                self.slots.get(slot)?.clone()
            }
            ExpressionKind::Member(target, name) => self.member(target, name),
            ExpressionKind::Index(operands) => match &operands[1].kind {
                ExpressionKind::Text(name) => self.member(&operands[0], name),
                key => {
                    self.read(&operands[1]);
                    Some(self.path(&operands[0])? + if matches!(key, ExpressionKind::Range(..)) { "" } else { "[]" })
                }
            },
            ExpressionKind::Parenthesized(inner) => self.path(inner),
            ExpressionKind::Default(value, default) => {
                default.iter().for_each(|default| self.read(default));
                self.path(value)
            }
            ExpressionKind::BuiltIn(application) => self.application(application),
            other => {
                other.for_each_operand(|operand| self.read(operand));
                None
            }
        };
        let path = path.filter(|path| path.len() <= MAX_PATH);
        self.paths.all.extend(path.clone());
        self.paths.by_expression.extend(path.clone().map(|path| (ptr::from_ref(expression), path)));
        path
    }

    fn member(&mut self, target: &Expression, name: &str) -> Option<String> {
        match target.kind {
            ExpressionKind::Special(Special::DataModel) => Some(name.into()),
            _ => Some(format!("{}.{name}", self.path(target)?)),
        }
    }

    fn application(&mut self, Application { built_in, target, arguments, .. }: &Application) -> Option<String> {
        let target = self.path(target);
        let item = target.as_ref().map(|list| format!("{list}[]"));
        for argument in arguments.as_slice() {
            match (&argument.kind, &item) {
                (ExpressionKind::Lambda(parameter, _), _) => drop(self.slots.insert(*parameter, item.clone())),
                (ExpressionKind::Text(key), Some(item)) if built_in.name == "sort_by" => {
                    self.paths.all.extend([format!("{item}.{key}")])
                }
                _ => {}
            }
            self.read(argument);
        }
        target.filter(|_| SELECTING.contains(&built_in.name)).or(item.filter(|_| PICKING.contains(&built_in.name)))
    }
}
