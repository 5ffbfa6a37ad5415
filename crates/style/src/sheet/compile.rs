//! From CSS text to a [`Sheet`]. Nested rules are flattened, and conditional ones decided, on the way.

use std::sync::Arc;
use std::time::Duration;

use crms_base::{Budget, Limits, Result};
use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, SourceLocation, StyleSheetParser,
};
use selectors::context::QuirksMode;
use selectors::parser::{AncestorHashes, Combinator, Component, ParseRelative};

use super::blocks::Blocks;
use super::conditions::{is_supported, media_matches, supports_feature};
use super::page::{PagePart, PagePattern};
use super::selector::{Dialect, PseudoClass, PseudoElement, Selector, SelectorList, Survey};
use super::{Import, Layer, LocalLayer, PageRule, Registration, Rule, Sheet};
use crate::computed::FontFace;
use crate::properties::{Block, Written};
use crate::remarks::Remark;
use crate::tokens::{Token, css_parser, tokenize};

/// About what one token, declaration or simple selector takes in a compiled sheet.
const BYTES_PER_PART: usize = 64;

/// The longest body of a rule that is compiled late, when there is no budget to charge.
const MAX_DEFERRED: usize = 16 << 10;

const START: SourceLocation = SourceLocation { line: 0, column: 1 };

type Parsed<T = ()> = std::result::Result<T, ParseError<()>>;

pub(crate) fn compile_sheet(text: &str, budget: &Budget) -> Result<Sheet> {
    let mut compiler = Compiler::new(Scope::Sheet, budget);
    compiler.sheet.text = text.into();
    compiler.sheet.blocks = Blocks::of(Arc::clone(&compiler.sheet.text));
    let mut input = css_parser(text);
    let mut rules = StyleSheetParser::new(&mut input, &mut compiler);
    while let Some(rule) = rules.next() {
        budget.tick()?;
        if let Err((_, source, place)) = rule {
            rules.parser.reject(source, place);
        }
    }
    compiler.sheet.weight += text.len();
    // A budget that ran out in the last rule has left a part of a sheet.
    budget.tick().map(|()| compiler.sheet)
}

/// The value of a `style` attribute.
pub(crate) fn compile_declarations(text: &str, budget: &Budget) -> Result<Block> {
    let mut compiler = Compiler::new(Scope::Declarations, budget);
    compiler.items(&mut css_parser(text));
    budget.tick().map(|()| compiler.pending)
}

/// The body of a rule that holds no other and stands at `origin` in its sheet, and about how many bytes it then takes.
pub(super) fn compile_body(text: &str, origin: SourceLocation) -> (Block, usize) {
    let endless = Budget::new(Limits { timeout: Duration::MAX, ..Limits::default() });
    let mut compiler = Compiler { origin, ..Compiler::new(Scope::Declarations, &endless) };
    compiler.items(&mut css_parser(text));
    compiler.spend(compiler.pending.declarations.len() + compiler.pending.remarks.len());
    (compiler.pending, compiler.sheet.weight)
}

/// What the declarations being read belong to.
#[derive(Clone)]
enum Scope {
    /// There are none here, only rules.
    Sheet,
    /// There are no rules here.
    Declarations,
    Style(SelectorList),
    Page(Vec<PagePattern>, PagePart),
    FontFace(Box<FontFace>),
    Property(Registration),
}

enum AtRule {
    /// `@media` or `@supports`.
    Conditional(bool),
    /// Each name is a path.
    Layers(Vec<Vec<Arc<str>>>),
    Import(Vec<Token>),
    Page(Vec<PagePattern>, PagePart),
    FontFace,
    Property(Registration),
    Harmless,
    Unsupported(String),
}

struct Compiler<'a> {
    sheet: Sheet,
    budget: &'a Budget,
    scope: Scope,
    layer: LocalLayer,
    /// The declarations since the last rule began or ended.
    pending: Block,
    /// Where the text that is being read starts in its sheet.
    origin: SourceLocation,
}

impl<'a> Compiler<'a> {
    fn new(scope: Scope, budget: &'a Budget) -> Self {
        Self { sheet: Sheet::default(), budget, scope, layer: 0, pending: Block::default(), origin: START }
    }

    fn in_sheet(&self, SourceLocation { line, column }: SourceLocation) -> SourceLocation {
        let indent = if line == START.line { self.origin.column - START.column } else { 0 };
        SourceLocation { line: self.origin.line + line, column: column + indent }
    }

    fn items(&mut self, input: &mut Parser<'_>) {
        let mut items = RuleBodyParser::new(input, self);
        while items.parser.budget.tick().is_ok()
            && let Some(item) = items.next()
        {
            if let Err((_, source, place)) = item {
                items.parser.reject(source, place);
            }
        }
    }

    /// Reads a rule's body, and gives back the scope with what its descriptors said. Declarations before and after the
    /// rule become rules of their own, which keeps their order.
    fn body(&mut self, input: &mut Parser<'_>, scope: Scope, layer: LocalLayer) -> Scope {
        self.flush();
        let outer_scope = std::mem::replace(&mut self.scope, scope);
        let outer_layer = std::mem::replace(&mut self.layer, layer);
        self.items(input);
        self.flush();
        self.layer = outer_layer;
        std::mem::replace(&mut self.scope, outer_scope)
    }

    fn reject(&mut self, source: &str, place: SourceLocation) {
        let (head, place) = (source.split('{').next().unwrap_or(source), self.in_sheet(place));
        // `*zoom: 1` and `::-moz-focus-inner` are meant to be dropped by all but one browser.
        let is_hack = head.contains(":-") || (head.starts_with(['*', '#']) && !source.contains('{'));
        match self.scope {
            _ if is_hack => {}
            Scope::Sheet | Scope::FontFace(_) | Scope::Property(_) => {
                self.sheet.remarks.push(Remark::invalid(head, place))
            }
            _ => self.pending.remarks.push(Remark::invalid(head, place)),
        }
    }

    fn spend(&mut self, parts: usize) {
        self.sheet.weight += parts * BYTES_PER_PART;
        self.charge(parts);
    }

    fn charge(&self, parts: usize) {
        // A spent budget fails the next tick too, and that one ends the loop.
        let _ = self.budget.charge(parts);
    }

    fn flush(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let mut pending = std::mem::take(&mut self.pending);
        self.spend(pending.declarations.len() + pending.remarks.len());
        let (block, layer) = (self.sheet.blocks.next_index(), self.layer);
        match self.scope.clone() {
            Scope::Style(selectors) => self.add_rules(&selectors),
            Scope::Page(patterns, part) => {
                // Pages are styled during layout, when warnings about the markup can no longer be placed.
                self.sheet.remarks.append(&mut pending.remarks);
                self.spend(patterns.len());
                self.sheet.page_rules.extend(patterns.into_iter().map(|pattern| PageRule {
                    pattern,
                    part,
                    block,
                    layer,
                }));
            }
            Scope::Sheet | Scope::Declarations | Scope::FontFace(_) | Scope::Property(_) => return,
        }
        self.sheet.blocks.push(pending);
    }

    /// Skips the body of a rule that can be compiled later, and tells whether it could.
    fn defer(&mut self, selectors: &SelectorList, input: &mut Parser<'_>) -> bool {
        let start = input.state();
        skip_rest(input);
        let body = input.slice_from(start.position());
        if body.len() > MAX_DEFERRED || memchr::memchr2(b'{', b'@', body.as_bytes()).is_some() {
            input.reset(&start);
            return false;
        }
        let (offset, length) = (start.position().byte_index(), body.len());
        self.spend(1 + length / BYTES_PER_PART);
        self.add_rules(selectors);
        self.sheet.blocks.defer(offset..offset + length, start.source_location());
        true
    }

    /// Adds the rules for the next block.
    fn add_rules(&mut self, selectors: &SelectorList) {
        selectors.slice().iter().filter(|selector| !is_unsupported(selector)).for_each(|one| self.add_rule(one));
    }

    fn add_rule(&mut self, selector: &Selector) {
        let never_matches = selector.iter_raw_match_order().any(|component| {
            matches!(
                component,
                Component::NonTSPseudoClass(PseudoClass::Never) | Component::PseudoElement(PseudoElement::Never)
            )
        });
        let Some(survey) = Survey::of(selector).filter(|_| !never_matches) else { return };
        self.spend(survey.components + 1);
        self.sheet.ids.extend(survey.ids);
        self.sheet.buckets.insert(selector, self.sheet.rules.len() as u32);
        let place_of = |wanted| selector.iter_raw_match_order().position(|one| one.as_combinator() == Some(wanted));
        self.sheet.rules.push(Rule {
            selector: selector.clone(),
            ancestor_hashes: AncestorHashes::new(selector, QuirksMode::NoQuirks),
            pseudo: match selector.pseudo_element() {
                Some(PseudoElement::Generated(pseudo)) => Some(*pseudo),
                _ => None,
            },
            looks_around: survey.looks_around,
            has_later_sibling: place_of(Combinator::LaterSibling).is_some(),
            subject_offset: place_of(Combinator::PseudoElement).map_or(0, |place| place + 1),
            block: self.sheet.blocks.next_index(),
            layer: self.layer,
        });
    }

    /// Mentions a layer below the current one. An empty path is an anonymous layer.
    fn add_layer(&mut self, path: Vec<Arc<str>>) -> LocalLayer {
        let names: Vec<_> = if path.is_empty() { vec![None] } else { path.into_iter().map(Some).collect() };
        names.into_iter().fold(self.layer, |parent, name| {
            self.sheet.layers.push(Layer { parent, name });
            self.sheet.layers.len() as LocalLayer
        })
    }

    /// `@import <address> [layer | layer(<name>)] [supports(<condition>)] [<media queries>]`
    fn add_import(&mut self, prelude: &[Token]) -> Option<()> {
        let [Token::String(address) | Token::Url(address), rest @ ..] = prelude else { return None };
        if !matches!(self.scope, Scope::Sheet) || self.sheet.blocks.next_index() > 0 {
            return None;
        }
        let (path, rest) = match rest {
            [Token::Function(name, path), rest @ ..] if &**name == "layer" => (Some(layer_path(path)?), rest),
            [first, rest @ ..] if first.word() == Some("layer") => (Some(Vec::new()), rest),
            _ => (None, rest),
        };
        let (supported, media) = match rest {
            [Token::Function(name, test), rest @ ..] if &**name == "supports" => {
                (supports_feature(test) || is_supported(test), rest)
            }
            _ => (true, rest),
        };
        if supported && media_matches(media) {
            let layer = path.map_or(self.layer, |path| self.add_layer(path));
            self.sheet.imports.push(Import {
                address: Arc::clone(address),
                layer,
                layers_before: self.sheet.layers.len(),
            });
        }
        Some(())
    }
}

fn is_unsupported(selector: &Selector) -> bool {
    selector.pseudo_element() == Some(&PseudoElement::Unsupported)
}

fn layer_path(tokens: &[Token]) -> Option<Vec<Arc<str>>> {
    let name = |part: &[Token]| match part {
        [Token::Ident { written, .. }] => Some(Arc::clone(written)),
        _ => None,
    };
    tokens.split(|token| *token == Token::Delimiter('.')).map(name).collect()
}

fn valid<T>(value: Option<T>) -> Parsed<T> {
    value.ok_or_else(ParseError::unexpected_token)
}

fn skip_rest(input: &mut Parser<'_>) {
    while input.next().is_ok() {}
}

impl<'i> DeclarationParser<'i> for Compiler<'_> {
    type Declaration = ();
    type Error = ();

    fn parse_value(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>, start: &ParserState) -> Parsed {
        if let Scope::FontFace(face) = &mut self.scope
            && name.eq_ignore_ascii_case("unicode-range")
        {
            return face.describe_range(input);
        }
        let value = tokenize(input)?;
        self.spend(value.len());
        let (source, place) = (input.slice_from(start.position()), self.in_sheet(start.source_location()));
        let verdict = match &mut self.scope {
            Scope::FontFace(face) => face.describe(&name.to_ascii_lowercase(), &value),
            Scope::Property(registration) => registration.describe(&name.to_ascii_lowercase(), &value),
            // The specification's example says this, and it is where footnotes go anyway.
            Scope::Page(_, PagePart::Footnotes) if &*name == "float" && value == [Token::ident("bottom")] => {
                return Ok(());
            }
            _ => {
                self.pending.declare(Written { name: &name, value: &value, source, place });
                return Ok(());
            }
        };
        self.sheet.remarks.extend(Remark::of(verdict, source, place));
        Ok(())
    }
}

impl<'i> QualifiedRuleParser<'i> for Compiler<'_> {
    /// The selectors and their text.
    type Prelude = (SelectorList, &'i str);
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<Self::Prelude> {
        let start = input.position();
        let selectors = match &self.scope {
            Scope::Style(parent) => SelectorList::parse(&Dialect, input, ParseRelative::ForNesting)
                .map(|nested| nested.replace_parent_selector(parent)),
            _ => SelectorList::parse(&Dialect, input, ParseRelative::No),
        };
        Ok((valid(selectors.ok())?, input.slice_from(start)))
    }

    fn parse_block(
        &mut self,
        (selectors, source): Self::Prelude,
        start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed {
        let remark = || Remark::unsupported(source, start.source_location());
        for selector in selectors.slice() {
            let Some(survey) = Survey::of(selector).filter(|_| self.budget.tick().is_ok()) else {
                self.sheet.remarks.push(remark());
                skip_rest(input);
                return Ok(());
            };
            self.charge(survey.components);
            if is_unsupported(selector) {
                // A rule that only warns, and only if it finds an element.
                self.add_rule(selector);
                self.sheet.blocks.push(Block { remarks: vec![remark()], ..Block::default() });
            }
        }
        if !(matches!(self.scope, Scope::Sheet) && self.defer(&selectors, input)) {
            self.body(input, Scope::Style(selectors), self.layer);
        }
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for Compiler<'_> {
    type Prelude = AtRule;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Parsed<AtRule> {
        let start = input.position();
        let tokens = tokenize(input)?;
        let (name, prelude) = (name.to_ascii_lowercase(), input.slice_from(start));
        let unsupported = || AtRule::Unsupported(format!("@{name}{prelude}"));
        Ok(match (&self.scope, name.as_str()) {
            (Scope::Declarations | Scope::FontFace(_) | Scope::Property(_), _) => return valid(None),
            (_, "media") => AtRule::Conditional(media_matches(&tokens)),
            (_, "supports") => AtRule::Conditional(is_supported(&tokens)),
            (Scope::Page(patterns, PagePart::Page), name) => {
                PagePart::named(name).map_or_else(unsupported, |part| AtRule::Page(patterns.clone(), part))
            }
            (_, "layer") if tokens.is_empty() => AtRule::Layers(vec![Vec::new()]),
            (_, "layer") => AtRule::Layers(valid(tokens.split(Token::is_comma).map(layer_path).collect())?),
            (_, "import") => AtRule::Import(tokens),
            (Scope::Sheet, "page") => css_parser(prelude)
                .parse_comma_separated(PagePattern::parse)
                .map_or_else(|_| unsupported(), |patterns| AtRule::Page(patterns, PagePart::Page)),
            (Scope::Sheet, "property") => AtRule::Property(valid(Registration::of(&tokens))?),
            (_, "font-face") => AtRule::FontFace,
            // A use of a `@counter-style` has its own warning.
            (_, "charset" | "namespace" | "keyframes" | "counter-style" | "viewport" | "starting-style") => {
                AtRule::Harmless
            }
            (_, "view-transition" | "position-try" | "list") => AtRule::Harmless,
            (_, name) if name.starts_with('-') => AtRule::Harmless,
            _ => unsupported(),
        })
    }

    fn rule_without_block(&mut self, rule: AtRule, start: &ParserState) -> std::result::Result<(), ()> {
        match rule {
            AtRule::Layers(paths) => paths.into_iter().for_each(|path| _ = self.add_layer(path)),
            AtRule::Import(prelude) => self.add_import(&prelude).ok_or(())?,
            AtRule::Harmless => {}
            AtRule::Unsupported(source) => {
                self.sheet.remarks.push(Remark::unsupported(&source, start.source_location()))
            }
            _ => return Err(()),
        }
        Ok(())
    }

    fn parse_block(&mut self, rule: AtRule, start: &ParserState, input: &mut Parser<'i>) -> Parsed {
        match rule {
            AtRule::Conditional(true) => _ = self.body(input, self.scope.clone(), self.layer),
            AtRule::Layers(paths) => {
                let [path] = valid(<[_; 1]>::try_from(paths).ok())?;
                let layer = self.add_layer(path);
                self.body(input, self.scope.clone(), layer);
            }
            AtRule::Page(patterns, part) => _ = self.body(input, Scope::Page(patterns, part), self.layer),
            AtRule::FontFace => {
                if let Scope::FontFace(face) = self.body(input, Scope::FontFace(Box::default()), self.layer)
                    && !face.family.is_empty()
                    && !face.sources.is_empty()
                {
                    self.sheet.font_faces.push(*face);
                }
            }
            AtRule::Property(registration) => {
                if let Scope::Property(registration) = self.body(input, Scope::Property(registration), self.layer) {
                    self.sheet.registrations.push(registration);
                }
            }
            AtRule::Conditional(false) | AtRule::Harmless => {}
            AtRule::Unsupported(source) => {
                self.sheet.remarks.push(Remark::unsupported(&source, start.source_location()))
            }
            AtRule::Import(_) => return valid(None),
        }
        skip_rest(input);
        Ok(())
    }
}

impl RuleBodyItemParser<'_, (), ()> for Compiler<'_> {
    fn parse_declarations(&self) -> bool {
        !matches!(self.scope, Scope::Sheet)
    }

    fn parse_qualified(&self) -> bool {
        matches!(self.scope, Scope::Sheet | Scope::Style(_))
    }
}
