//! Expressions, by precedence climbing.

use super::lexer::{Enclosure, Kind, Lexer, Token};
use super::parser::Shared;
use super::scope::Role;
use super::{Application, Arguments, Arithmetic, Binding, Comparison, Expression, ExpressionKind, Span, Special};
use crate::builtins::{self, BuiltIn, Implementation};
use crate::fault::{Fault, Outcome};
use crate::limits::MAX_CHAIN;
use crate::value::{Number, RangeEnd};

const SPECIAL_VARIABLES: [(&str, Special); 27] = [
    ("args", Special::Args),
    ("auto_esc", Special::AutoEsc),
    ("caller_template_name", Special::CallerTemplateName),
    ("current_node", Special::Node),
    ("current_template_name", Special::TemplateName),
    ("data_model", Special::DataModel),
    ("error", Special::Error),
    ("get_optional_template", Special::GetOptionalTemplate),
    ("globals", Special::Globals),
    ("incompatible_improvements", Special::IncompatibleImprovements),
    ("lang", Special::Lang),
    ("locale", Special::Locale),
    ("locale_object", Special::LocaleObject),
    ("locals", Special::Locals),
    ("main", Special::Namespace),
    ("main_template_name", Special::TemplateName),
    ("namespace", Special::Namespace),
    ("node", Special::Node),
    ("now", Special::Now),
    ("output_encoding", Special::OutputEncoding),
    ("output_format", Special::OutputFormat),
    ("pass", Special::Pass),
    ("template_name", Special::TemplateName),
    ("time_zone", Special::TimeZone),
    ("url_escaping_charset", Special::UrlEscapingCharset),
    ("vars", Special::Vars),
    ("version", Special::Version),
];

#[derive(Clone, Copy)]
enum Operator {
    Or,
    And,
    Comparison(Comparison),
    Range(RangeEnd),
    Arithmetic(Arithmetic),
}

/// The operator of a token and how tightly it binds.
fn operator(kind: Kind) -> Option<(Operator, u8)> {
    let Kind::Mark(mark) = kind else { return None };
    Some(match mark {
        "||" => (Operator::Or, 1),
        "&&" => (Operator::And, 2),
        "==" | "=" => (Operator::Comparison(Comparison::Equal), 3),
        "!=" => (Operator::Comparison(Comparison::NotEqual), 3),
        "<" => (Operator::Comparison(Comparison::Less), 4),
        "<=" => (Operator::Comparison(Comparison::LessOrEqual), 4),
        ">" => (Operator::Comparison(Comparison::Greater), 4),
        ">=" => (Operator::Comparison(Comparison::GreaterOrEqual), 4),
        ".." => (Operator::Range(RangeEnd::Inclusive), 5),
        "..<" => (Operator::Range(RangeEnd::Exclusive), 5),
        "..*" => (Operator::Range(RangeEnd::Limited), 5),
        "+" => (Operator::Arithmetic(Arithmetic::Add), 6),
        "-" => (Operator::Arithmetic(Arithmetic::Subtract), 6),
        "*" => (Operator::Arithmetic(Arithmetic::Multiply), 7),
        "/" => (Operator::Arithmetic(Arithmetic::Divide), 7),
        "%" => (Operator::Arithmetic(Arithmetic::Remainder), 7),
        _ => return None,
    })
}

/// Reads the inside of one tag or interpolation.
pub(super) struct Tokens<'p, 'b, 's> {
    pub shared: &'p mut Shared<'b>,
    pub lexer: Lexer<'s>,
    /// The next token. Nothing after it has been looked at.
    pub token: Token<'s>,
    previous: Span,
}

impl<'p, 'b, 's> Tokens<'p, 'b, 's> {
    pub fn new(shared: &'p mut Shared<'b>, mut lexer: Lexer<'s>) -> Self {
        let token = lexer.next();
        Self { shared, lexer, token, previous: token.span }
    }

    pub fn advance(&mut self) -> Token<'s> {
        self.previous = self.token.span;
        std::mem::replace(&mut self.token, self.lexer.next())
    }

    pub fn sees(&self, mark: &'static str) -> bool {
        self.token.kind == Kind::Mark(mark)
    }

    /// Whether these tokens come next.
    pub fn sees_all(&self, kinds: &[Kind]) -> bool {
        let mut ahead = self.lexer;
        self.token.kind == kinds[0] && kinds[1..].iter().all(|kind| ahead.next().kind == *kind)
    }

    pub fn sees_expression(&self) -> bool {
        matches!(
            self.token.kind,
            Kind::Name
                | Kind::Number
                | Kind::String
                | Kind::RawString
                | Kind::FinalBang
                | Kind::Mark("true" | "false" | "." | "+" | "-" | "!" | "(" | "[" | "{")
        )
    }

    pub fn eat(&mut self, mark: &'static str) -> bool {
        self.sees(mark).then(|| self.advance()).is_some()
    }

    pub fn expect(&mut self, mark: &'static str) -> Outcome<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(mark)) }
    }

    pub fn name(&mut self) -> Outcome<Token<'s>> {
        self.shared.budget.tick()?;
        if self.token.kind == Kind::Name { Ok(self.advance()) } else { Err(self.unexpected("a name")) }
    }

    /// The offset after the tag's `>`.
    pub fn end(self) -> Outcome<usize> {
        match (self.token.kind, self.lexer.enclosure) {
            (Kind::TagEnd, _) | (Kind::Mark("]"), Enclosure::SquareTag) => Ok(self.token.span.end as usize),
            _ => Err(self.unexpected("the end of the tag")),
        }
    }

    /// The same for a tag that may end in `/>`.
    pub fn loose_end(self) -> Outcome<usize> {
        if self.token.kind == Kind::EmptyTagEnd { Ok(self.token.span.end as usize) } else { self.end() }
    }

    #[cold]
    pub fn unexpected(&self, wanted: &str) -> Fault {
        let fault = |detail: String| Fault::syntax(self.token.span.start as usize, detail);
        match self.token.kind {
            Kind::Invalid(why) => fault(why.into()),
            Kind::End => fault(format!("expected {wanted}, but the text ends")),
            Kind::Mark("${") => fault("${…} cannot stand in an expression".into()).hint("Write the expression alone"),
            Kind::Mark("=") | Kind::TagEnd if self.previous.end == self.token.span.start && wanted == "a value" => {
                fault(format!("expected a value, but found {}", self.token.text))
                    .hint("Write gt and gte for > and >=, or put the comparison in parentheses")
            }
            _ => fault(format!("expected {wanted}, but found {}", crms_base::abridged(self.token.text))),
        }
    }

    pub fn node(&self, span: Span, kind: ExpressionKind) -> Outcome<Expression> {
        self.shared.budget.tick()?;
        let mut height = 1;
        kind.for_each_operand(|operand| height = height.max(operand.height + 1));
        if usize::from(height) > MAX_CHAIN {
            return Err(Fault::syntax(span.start as usize, format!("more than {MAX_CHAIN} operations are chained"))
                .hint("Split the expression with <#assign>"));
        }
        Ok(Expression { kind, span, height })
    }

    /// A node that reaches from `start` to the last token read.
    fn node_from(&self, start: Span, kind: ExpressionKind) -> Outcome<Expression> {
        self.node(start.to(self.previous), kind)
    }

    /// FreeMarker notices a literal of the wrong type before the template runs.
    pub fn refuse_literal(
        &self,
        operand: &Expression,
        wanted: &str,
        is_wrong: fn(&ExpressionKind) -> bool,
    ) -> Outcome<()> {
        let found = match operand.kind {
            ExpressionKind::Boolean(_) => "a boolean",
            ExpressionKind::Number(_) => "a number",
            ExpressionKind::Text(_) | ExpressionKind::Interpolated(_) => "text",
            ExpressionKind::Sequence(_) => "a list",
            ExpressionKind::Hash(_) => "a map",
            _ => return Ok(()),
        };
        match is_wrong(&operand.kind) {
            true => Err(Fault::syntax(operand.span.start as usize, format!("expected {wanted}, but found {found}"))),
            false => Ok(()),
        }
    }

    pub fn expression(&mut self) -> Outcome<Expression> {
        self.shared.enter(self.token.span.start as usize)?;
        let expression = self.binary(1);
        self.shared.leave();
        expression
    }

    fn binary(&mut self, loosest: u8) -> Outcome<Expression> {
        let mut left = self.unary()?;
        let mut tightest = u8::MAX;
        while let Some((operator, level)) = operator(self.token.kind).filter(|it| (loosest..=tightest).contains(&it.1))
        {
            self.advance();
            let is_open_range = matches!(operator, Operator::Range(RangeEnd::Inclusive)) && !self.sees_expression();
            let right = if is_open_range { None } else { Some(self.binary(level + 1)?) };
            left = self.combine(operator, left, right)?;
            // Comparisons and ranges do not chain.
            tightest = level - u8::from(matches!(operator, Operator::Comparison(_) | Operator::Range(_)));
        }
        Ok(left)
    }

    fn combine(&self, operator: Operator, left: Expression, right: Option<Expression>) -> Outcome<Expression> {
        use ExpressionKind as E;
        let (wanted, is_wrong): (_, fn(&E) -> bool) = match operator {
            Operator::Arithmetic(Arithmetic::Add) => ("", |_| false),
            Operator::Or | Operator::And => ("a boolean", |kind| !matches!(kind, E::Boolean(_))),
            Operator::Comparison(Comparison::Equal | Comparison::NotEqual) => {
                ("something to compare", |kind| matches!(kind, E::Sequence(_) | E::Hash(_)))
            }
            _ => ("a number", |kind| !matches!(kind, E::Number(_))),
        };
        [&left].into_iter().chain(&right).try_for_each(|operand| self.refuse_literal(operand, wanted, is_wrong))?;
        let start = left.span;
        let kind = match (operator, right) {
            (_, None) => E::Range(RangeEnd::Open, left.into(), None),
            (Operator::Range(end), Some(right)) => E::Range(end, left.into(), Some(right.into())),
            (Operator::Or, Some(right)) => E::Or([left, right].into()),
            (Operator::And, Some(right)) => E::And([left, right].into()),
            (Operator::Comparison(comparison), Some(right)) => E::Comparison(comparison, [left, right].into()),
            (Operator::Arithmetic(arithmetic), Some(right)) => E::Arithmetic(arithmetic, [left, right].into()),
        };
        self.node_from(start, kind)
    }

    fn unary(&mut self) -> Outcome<Expression> {
        if self.sees("-") || self.sees("+") {
            let sign = self.advance();
            let operand = self.postfix()?.into();
            return self.node_from(sign.span, ExpressionKind::Sign { operand, is_minus: sign.text == "-" });
        }
        let mut negations = Vec::new();
        while self.sees("!") || self.token.kind == Kind::FinalBang {
            negations.push(self.advance().span);
        }
        let operand = self.postfix()?;
        negations
            .into_iter()
            .rev()
            .try_fold(operand, |operand, not| self.node_from(not, ExpressionKind::Not(operand.into())))
    }

    fn postfix(&mut self) -> Outcome<Expression> {
        use ExpressionKind as E;
        let mut target = self.atom()?;
        loop {
            let start = target.span;
            let kind = if self.eat(".") {
                let name = self.member_name()?;
                self.refuse_literal(&target, "a map", |kind| !matches!(kind, E::Hash(_) | E::Number(_)))?;
                E::Member(target.into(), name)
            } else if self.eat("[") {
                let key = self.key()?;
                self.refuse_literal(&target, "a list or a map", |kind| matches!(kind, E::Boolean(_) | E::Number(_)))?;
                E::Index([target, key].into())
            } else if self.eat("(") {
                E::Call(target.into(), self.list_until(")")?)
            } else if self.eat("?") {
                self.application(target)?
            } else if self.eat("??") {
                E::Exists(target.into())
            } else if self.sees("!") || self.token.kind == Kind::FinalBang {
                let has_default = self.advance().kind != Kind::FinalBang && self.sees_expression();
                E::Default(target.into(), has_default.then(|| self.expression()).transpose()?.map(Box::new))
            } else {
                return Ok(target);
            };
            target = self.node_from(start, kind)?;
        }
    }

    /// After a dot, keywords are names too.
    fn member_name(&mut self) -> Outcome<Box<str>> {
        let is_word = matches!(self.token.kind, Kind::Mark(_)) && self.token.text.starts_with(char::is_alphabetic);
        Ok(if is_word || self.sees("*") || self.sees("**") { self.advance() } else { self.name()? }.name().into())
    }

    fn key(&mut self) -> Outcome<Expression> {
        let key = self.expression()?;
        self.expect("]").map(|()| key)
    }

    /// Expressions with optional commas between them.
    pub fn list(&mut self) -> Outcome<Vec<Expression>> {
        let mut list = Vec::new();
        while self.sees_expression() || (!list.is_empty() && self.eat(",")) {
            list.push(self.expression()?);
        }
        Ok(list)
    }

    fn list_until(&mut self, closer: &'static str) -> Outcome<Vec<Expression>> {
        let list = self.list()?;
        self.expect(closer).map(|()| list)
    }

    fn atom(&mut self) -> Outcome<Expression> {
        if !self.sees_expression() || matches!(self.token.kind, Kind::Mark("+" | "-" | "!") | Kind::FinalBang) {
            return Err(self.unexpected("a value"));
        }
        let token = self.advance();
        let kind = match token.kind {
            Kind::Name => return self.variable(&token.name(), token.span),
            Kind::String => return self.string_literal(token),
            Kind::RawString => ExpressionKind::Text(token.text[2..token.text.len() - 1].into()),
            Kind::Number => match Number::parse(token.text) {
                Ok(Some(number)) => ExpressionKind::Number(number),
                _ => return Err(Fault::syntax(token.span.start as usize, "the number has too many digits")),
            },
            Kind::Mark(".") => ExpressionKind::Special(self.special_variable()?),
            Kind::Mark("[") => ExpressionKind::Sequence(self.list_until("]")?),
            Kind::Mark("{") => ExpressionKind::Hash(self.entries()?),
            Kind::Mark("(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                ExpressionKind::Parenthesized(inner.into())
            }
            _ => ExpressionKind::Boolean(token.text == "true"),
        };
        self.node_from(token.span, kind)
    }

    pub fn variable(&mut self, name: &str, span: Span) -> Outcome<Expression> {
        let Shared { scope, symbols, budget, .. } = &mut *self.shared;
        budget.charge(scope.visible.len())?;
        // `item_index` and `item_has_next` are older spellings of `item?index` and `item?has_next`.
        for suffix in ["index", "has_next"] {
            if let Some(stem) = name.strip_suffix(suffix).and_then(|stem| stem.strip_suffix('_'))
                && let Some(slot) = scope.find_visible(stem).filter(|slot| Some(*slot) > scope.find_visible(name))
                && let (Role::LoopVariable(list), Some(built_in)) = (scope.role(slot), builtins::find(suffix))
            {
                let target = self.node(span, ExpressionKind::Variable(stem.into(), Binding::Slot(list)))?;
                let application = Application::new(built_in, target, Arguments::None);
                return self.node(span, ExpressionKind::BuiltIn(application.into()));
            }
        }
        let binding = scope.resolve(name, symbols);
        self.node(span, ExpressionKind::Variable(name.into(), binding))
    }

    fn special_variable(&mut self) -> Outcome<Special> {
        let token = self.name()?;
        let special = self.shared.choose(token, &SPECIAL_VARIABLES, "special variable")?;
        if special == Special::Args {
            if !self.shared.scope.is_routine() {
                return Err(Fault::syntax(token.span.start as usize, ".args exists only in a macro or function"));
            }
            self.shared.scope.layout.reads_args = true;
        }
        Ok(special)
    }

    fn entries(&mut self) -> Outcome<Vec<[Expression; 2]>> {
        let mut entries = Vec::new();
        while if entries.is_empty() { self.sees_expression() } else { self.eat(",") } {
            let key = self.expression()?;
            if !self.eat(",") {
                self.expect(":")?;
            }
            let value = self.expression()?;
            let is_no_text = |kind: &_| !matches!(kind, ExpressionKind::Text(_) | ExpressionKind::Interpolated(_));
            self.refuse_literal(&key, "text as a key", is_no_text)?;
            entries.push([key, value]);
        }
        self.expect("}").map(|()| entries)
    }

    fn application(&mut self, mut target: Expression) -> Outcome<ExpressionKind> {
        let token = self.name()?;
        let (offset, name) = (token.span.start as usize, self.shared.canonical(token.text, token.span.start as usize)?);
        let built_in = builtins::find(&name).ok_or_else(|| builtins::unknown(&name, offset))?;
        if matches!(built_in.implementation, Implementation::Loop(_)) {
            self.point_at_loop(&mut target, built_in)?;
        }
        let arguments = match built_in.implementation {
            Implementation::Lazy(_) | Implementation::Stage(_) => Arguments::List(self.required_arguments(built_in)?),
            _ if built_in.arity.is_some() && self.eat("(") => Arguments::List(self.list_until(")")?),
            _ if built_in.takes_key && self.eat("[") => Arguments::Key(self.key()?),
            _ if built_in.takes_key && self.eat(".") => {
                let name = self.member_name()?;
                Arguments::Key(self.node(self.previous, ExpressionKind::Text(name))?)
            }
            _ => Arguments::None,
        };
        Ok(ExpressionKind::BuiltIn(Application::new(built_in, target, arguments).into()))
    }

    /// Makes a loop variable stand for the position of its loop.
    fn point_at_loop(&self, target: &mut Expression, built_in: &BuiltIn) -> Outcome<()> {
        if let ExpressionKind::Variable(_, Binding::Slot(slot)) = &mut target.kind
            && let Role::LoopVariable(list) = self.shared.scope.role(*slot)
        {
            *slot = list;
            return Ok(());
        }
        Err(Fault::syntax(target.span.start as usize, format!("?{} needs the variable of a <#list>", built_in.name))
            .hint(format!("Write it as in <#list items as item>${{item?{}}}</#list>", built_in.name)))
    }

    /// The arguments of a built-in that decides itself when to evaluate them.
    fn required_arguments(&mut self, built_in: &BuiltIn) -> Outcome<Vec<Expression>> {
        let offset = self.token.span.start as usize;
        self.expect("(")?;
        let is_lambda = self.sees_all(&[Kind::Name, Kind::Mark("->")])
            || self.sees_all(&[Kind::Mark("("), Kind::Name, Kind::Mark(")"), Kind::Mark("->")]);
        let arguments = match built_in.implementation {
            Implementation::Stage(_) if is_lambda => vec![self.lambda()?],
            _ => self.list()?,
        };
        self.expect(")")?;
        built_in.check_arity(arguments.len()).map_err(|fault| Fault::syntax(offset, fault.detail()))?;
        Ok(arguments)
    }

    fn lambda(&mut self) -> Outcome<Expression> {
        let start = self.token.span;
        self.eat("(");
        let parameter = self.name()?;
        self.eat(")");
        self.expect("->")?;
        let slot = self.shared.scope.declare(&parameter.name(), Role::LambdaParameter);
        let body = self.expression()?;
        self.shared.scope.visible.pop();
        self.node_from(start, ExpressionKind::Lambda(slot, body.into()))
    }
}
