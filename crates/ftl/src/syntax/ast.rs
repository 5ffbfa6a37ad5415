//! The tree that the interpreter walks.

use super::{Binding, Layout, Symbol, Symbols};
use crate::Escaping;
use crate::builtins::{BuiltIn, TextFunction};
use crate::output::StaticText;
use crate::value::{Number, RangeEnd};

/// Bytes of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

#[derive(Debug)]
pub(crate) struct Program {
    pub source: Box<str>,
    pub escaping: Escaping,
    pub main: Block,
    pub layout: Layout,
    /// Lying side by side, blocks can be visited and dropped without recursion.
    pub blocks: Vec<Vec<Node>>,
    pub macros: Vec<Macro>,
    pub symbols: Symbols,
}

/// What `?eval` has compiled.
#[derive(Debug)]
pub(crate) struct Fragment {
    pub source: Box<str>,
    pub expression: Expression,
    pub layout: Layout,
}

/// An index into [`Program::blocks`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block(pub usize);

/// An index into the slots of the running macro, or of the template itself.
pub(crate) type Slot = u32;

#[derive(Debug)]
pub(crate) struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum NodeKind {
    Text(StaticText),
    Interpolation(Expression),
    If(Vec<Branch>),
    Switch(Box<Switch>),
    List(Box<List>),
    /// `<#items>`, with the slot of its `<#list>`.
    Items(Slot, Loop),
    /// `<#sep>`, with the slot of its `<#list>`.
    Separator(Slot, Block),
    Break,
    Continue,
    Assign(Box<Assignment>),
    /// An index into [`Program::macros`].
    Define(usize),
    Call(Box<MacroCall>),
    Nested(Vec<Expression>),
    Return(Option<Expression>),
    Attempt {
        attempt: Block,
        recover: Block,
    },
    Compress(Block),
    /// `<#autoesc>` and `<#outputformat>`, which can only confirm what holds already.
    Group(Block),
    Setting(Setting, Expression),
    Stop(Option<Expression>),
    /// `<#include>` and `<#import>`, which find nothing.
    Include {
        name: Expression,
        ignore_missing: Option<Box<Expression>>,
    },
    /// `<#visit>`, `<#recurse>` and `<#fallback>`, which need XML nodes.
    Visit(Option<Expression>),
}

#[derive(Debug)]
pub(crate) struct Branch {
    /// `None` for `<#else>`.
    pub condition: Option<Expression>,
    pub body: Block,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Switch {
    pub subject: Expression,
    pub cases: Vec<Case>,
    /// `<#case>` does, `<#on>` does not.
    pub falls_through: bool,
}

#[derive(Debug)]
pub(crate) struct Case {
    /// Empty for `<#default>`.
    pub values: Vec<Expression>,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct List {
    pub source: Expression,
    /// Holds the position of the loop.
    pub slot: Slot,
    pub body: ListBody,
    pub lists_hash: bool,
    pub otherwise: Option<Block>,
}

#[derive(Debug)]
pub(crate) enum ListBody {
    Loop(Loop),
    /// Runs once, and has `<#items>` somewhere inside.
    Frame(Block),
}

#[derive(Debug)]
pub(crate) struct Loop {
    /// The item, or the key.
    pub item: Slot,
    /// The value that belongs to the key.
    pub value: Option<Slot>,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct Assignment {
    pub name: Box<str>,
    pub target: Target,
    pub source: Source,
    /// What follows `in`.
    pub namespace: Option<std::sync::Arc<Expression>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Namespace(Symbol),
    Global(Symbol),
    Local(Slot),
}

#[derive(Debug)]
pub(crate) enum Source {
    Value(Expression),
    /// `+=` and its kin.
    Update(Arithmetic, Expression),
    /// `++` and `--`, which take only numbers.
    Step(i64),
    Capture(Block),
}

#[derive(Debug)]
pub(crate) struct Macro {
    pub name: Box<str>,
    pub symbol: Symbol,
    pub is_function: bool,
    pub parameters: Vec<Parameter>,
    /// The parameter written with `...`.
    pub rest: Option<Slot>,
    pub body: Block,
    pub layout: Layout,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: Box<str>,
    pub slot: Slot,
    pub default: Option<Expression>,
}

#[derive(Debug)]
pub(crate) struct MacroCall {
    pub callee: Expression,
    pub positional: Vec<Expression>,
    pub named: Vec<(Box<str>, Expression)>,
    pub body: Option<Block>,
    /// What `<#nested>` passes to the body.
    pub loop_variables: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Locale,
    NumberFormat,
    BooleanFormat,
    DateFormat,
    TimeFormat,
    DateTimeFormat,
    TimeZone,
    SqlTimeZone,
    UrlEscapingCharset,
    OutputEncoding,
    ClassicCompatible,
    CFormat,
}

#[derive(Debug)]
pub(crate) struct Expression {
    pub kind: ExpressionKind,
    pub span: Span,
    /// The longest way down to a leaf, which is how deep evaluating it recurses.
    pub height: u16,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum ExpressionKind {
    Boolean(bool),
    Number(Number),
    Text(Box<str>),
    /// A string literal with `${…}` in it.
    Interpolated(Vec<Expression>),
    /// `#{value; m1M2}`
    Numeric {
        value: Box<Expression>,
        min_fraction: u8,
        max_fraction: u8,
    },
    Sequence(Vec<Expression>),
    Hash(Vec<[Expression; 2]>),
    Variable(Box<str>, Binding),
    Special(Special),
    Member(Box<Expression>, Box<str>),
    /// The target and the key.
    Index(Box<[Expression; 2]>),
    Call(Box<Expression>, Vec<Expression>),
    BuiltIn(Box<Application>),
    Lambda(Slot, Box<Expression>),
    Default(Box<Expression>, Option<Box<Expression>>),
    Exists(Box<Expression>),
    /// Kept, because `(a.b)!` covers more than `a.b!` does.
    Parenthesized(Box<Expression>),
    Not(Box<Expression>),
    Sign {
        operand: Box<Expression>,
        is_minus: bool,
    },
    Arithmetic(Arithmetic, Box<[Expression; 2]>),
    Comparison(Comparison, Box<[Expression; 2]>),
    And(Box<[Expression; 2]>),
    Or(Box<[Expression; 2]>),
    Range(RangeEnd, Box<Expression>, Option<Box<Expression>>),
}

/// `target?name`, with what follows it directly.
#[derive(Debug)]
pub(crate) struct Application {
    pub built_in: &'static BuiltIn,
    pub target: Expression,
    pub arguments: Arguments,
    /// Its function, if it works on text and needs no argument evaluated or checked: most uses are such.
    pub shortcut: Option<TextFunction>,
}

impl Application {
    pub fn new(built_in: &'static BuiltIn, target: Expression, arguments: Arguments) -> Self {
        Self { built_in, target, shortcut: built_in.shortcut(arguments.as_slice()), arguments }
    }
}

#[derive(Debug)]
pub(crate) enum Arguments {
    None,
    List(Vec<Expression>),
    /// `?string.long` or `?date["iso"]`.
    Key(Expression),
}

impl Arguments {
    pub fn as_slice(&self) -> &[Expression] {
        match self {
            Self::None => &[],
            Self::List(arguments) => arguments,
            Self::Key(key) => std::slice::from_ref(key),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// A variable written with a dot before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    Args,
    AutoEsc,
    CallerTemplateName,
    DataModel,
    Error,
    GetOptionalTemplate,
    Globals,
    IncompatibleImprovements,
    Lang,
    Locale,
    LocaleObject,
    Locals,
    Namespace,
    Node,
    Now,
    OutputEncoding,
    OutputFormat,
    Pass,
    TemplateName,
    TimeZone,
    UrlEscapingCharset,
    Vars,
    Version,
}

impl ExpressionKind {
    pub fn for_each_operand<'e>(&'e self, mut visit: impl FnMut(&'e Expression)) {
        let (first, others): (Option<&Expression>, &[Expression]) = match self {
            Self::Boolean(_) | Self::Number(_) | Self::Text(_) | Self::Variable(..) | Self::Special(_) => (None, &[]),
            Self::Interpolated(operands) | Self::Sequence(operands) => (None, operands),
            Self::Hash(entries) => (None, entries.as_flattened()),
            Self::Numeric { value: operand, .. }
            | Self::Member(operand, _)
            | Self::Lambda(_, operand)
            | Self::Exists(operand)
            | Self::Parenthesized(operand)
            | Self::Not(operand)
            | Self::Sign { operand, .. } => (Some(operand), &[]),
            Self::Index(pair)
            | Self::Arithmetic(_, pair)
            | Self::Comparison(_, pair)
            | Self::And(pair)
            | Self::Or(pair) => (None, &pair[..]),
            Self::Call(callee, arguments) => (Some(callee), arguments),
            Self::BuiltIn(application) => (Some(&application.target), application.arguments.as_slice()),
            Self::Default(first, second) | Self::Range(_, first, second) => {
                (Some(first), second.as_deref().map_or(&[], std::slice::from_ref))
            }
        };
        first.into_iter().chain(others).for_each(&mut visit);
    }
}

impl Source {
    pub fn operand(&self) -> Option<&Expression> {
        match self {
            Self::Value(operand) | Self::Update(_, operand) => Some(operand),
            Self::Step(_) | Self::Capture(_) => None,
        }
    }
}

impl NodeKind {
    /// The blocks inside it, in the order of the source. A macro's body belongs to the macro.
    pub fn blocks(&self) -> Vec<Block> {
        match self {
            Self::If(branches) => branches.iter().map(|branch| branch.body).collect(),
            Self::Switch(switch) => switch.cases.iter().map(|case| case.body).collect(),
            Self::List(list) => {
                let (ListBody::Loop(Loop { body, .. }) | ListBody::Frame(body)) = list.body;
                [body].into_iter().chain(list.otherwise).collect()
            }
            Self::Items(_, Loop { body, .. }) | Self::Separator(_, body) | Self::Compress(body) | Self::Group(body) => {
                vec![*body]
            }
            Self::Attempt { attempt, recover } => vec![*attempt, *recover],
            Self::Call(call) => call.body.into_iter().collect(),
            Self::Assign(assignment) => {
                if let Source::Capture(body) = assignment.source {
                    vec![body]
                } else {
                    Vec::new()
                }
            }
            _ => Vec::new(),
        }
    }

    /// Its own expressions, unless it is a list, an assignment or a call, whose expressions have roles.
    pub fn operands(&self) -> Vec<&Expression> {
        match self {
            Self::Interpolation(value) | Self::Setting(_, value) | Self::Include { name: value, .. } => vec![value],
            Self::Return(value) | Self::Stop(value) | Self::Visit(value) => value.iter().collect(),
            Self::Nested(values) => values.iter().collect(),
            Self::If(branches) => branches.iter().filter_map(|branch| branch.condition.as_ref()).collect(),
            Self::Switch(switch) => {
                [&switch.subject].into_iter().chain(switch.cases.iter().flat_map(|case| &case.values)).collect()
            }
            _ => Vec::new(),
        }
    }
}
