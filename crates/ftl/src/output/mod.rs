//! What a template writes. Every value is escaped for the place where it lands.
//!
//! The output knows its [`Context`]: element content, an attribute, a CSS string. Static text moves the context by a
//! transition that is worked out only once, and a value in an ordinary place cannot move it, so
//! the usual cost is one comparison a write.
//!
//! A capture cannot know where it will be written. It escapes as for element content and remembers which parts were
//! values, and those are escaped anew if the markup ends up somewhere else.

mod compress;
mod context;
pub(crate) mod escape;
mod formula;
mod markup;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use crms_base::Budget;

pub(crate) use compress::compress;
pub(crate) use context::{Context, Hazard};
pub(crate) use markup::{Markup, Piece};

use self::context::CssPlace;
use crate::Escaping;
use crate::fault::Outcome;

const MAX_UNMEASURED: usize = 1024;

/// Text of the template's own, with where it leads.
#[derive(Debug)]
pub(crate) struct StaticText {
    text: Box<str>,
    after_content: Context,
    /// What [`formula::ends_in_cell_tag`] says of it.
    ends_in_cell_tag: Option<bool>,
    /// From the first other contexts in which the text has been written. Few texts ever meet a second.
    transitions: [OnceLock<(Context, Context)>; 3],
}

impl StaticText {
    pub fn new(text: &str, escaping: Escaping) -> Self {
        Self {
            text: text.into(),
            after_content: Context::Content.after(text, escaping),
            ends_in_cell_tag: formula::ends_in_cell_tag(text, escaping),
            transitions: Default::default(),
        }
    }

    #[inline]
    pub fn leads_from(&self, context: Context, escaping: Escaping) -> Context {
        if matches!(context, Context::Content) { self.after_content } else { self.leads_from_other(context, escaping) }
    }

    fn leads_from_other(&self, context: Context, escaping: Escaping) -> Context {
        let scan = || context.after(&self.text, escaping);
        let mut known = self.transitions.iter().map(|transition| transition.get_or_init(|| (context, scan())));
        known.find(|(from, _)| *from == context).map_or_else(scan, |(_, to)| *to)
    }
}

pub(crate) struct Output<'a> {
    /// The document so far, followed by the text of each open capture.
    text: String,
    state: State,
    /// Where the values lie in the open captures.
    values: Vec<Range<usize>>,
    pub escaping: Escaping,
    budget: &'a Budget,
}

#[derive(Clone, Copy)]
struct State {
    context: Context,
    is_capturing: bool,
    /// A value in this capture stands where escaping for element content is not enough.
    needs_replay: bool,
    /// False only if the start tag of a table's cell is surely not open, so that no value can land in a formula.
    may_be_in_cell_tag: bool,
}

impl State {
    const START: Self =
        Self { context: Context::Content, is_capturing: false, needs_replay: false, may_be_in_cell_tag: false };
}

/// A point to go back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    length: usize,
    values: usize,
    state: State,
}

impl<'a> Output<'a> {
    pub fn new(capacity: usize, escaping: Escaping, budget: &'a Budget) -> Self {
        Self { text: String::with_capacity(capacity), state: State::START, values: Vec::new(), escaping, budget }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// What is risky about writing a value now. Inside a capture that is not known yet.
    pub fn hazard(&self) -> Option<Hazard> {
        self.state.context.hazard().filter(|_| !self.state.is_capturing)
    }

    pub fn is_in_ordinary_place(&self) -> bool {
        self.state.context.is_ordinary()
    }

    /// Writes a value that has entities for `&`, `<`, `>` and `"` already. The place must be an ordinary one.
    pub fn write_escaped_value(&mut self, escaped: &str) -> Outcome<()> {
        let start = self.text.len();
        self.write_piece(Piece::Static(escaped))?;
        if self.state.is_capturing {
            self.values.push(start..self.text.len());
        }
        Ok(())
    }

    #[inline]
    pub fn write_static(&mut self, text: &StaticText) -> Outcome<()> {
        self.make_room(text.text.len())?;
        self.text.push_str(&text.text);
        self.state.context = text.leads_from(self.state.context, self.escaping);
        self.state.may_be_in_cell_tag = text.ends_in_cell_tag.unwrap_or(self.state.may_be_in_cell_tag);
        Ok(())
    }

    #[inline]
    pub fn write_value(&mut self, value: &str) -> Outcome<()> {
        self.make_room(value.len())?;
        let State { context, is_capturing, may_be_in_cell_tag, .. } = self.state;
        if is_capturing || may_be_in_cell_tag || !context.is_ordinary() || !escape::is_inert(value) {
            return self.write_unusual_value(value);
        }
        self.text.push_str(value);
        Ok(())
    }

    fn write_escaped(&mut self, value: &str) -> Outcome<()> {
        if escape::is_inert(value) {
            self.text.push_str(value);
            return Ok(());
        }
        // Measuring first is worth its time only for a value that could grow by much.
        if value.len() > MAX_UNMEASURED {
            self.make_room(escape::entities_length(value, self.escaping))?;
        }
        escape::entities(value, self.escaping, &mut self.text);
        self.make_room(0)
    }

    /// The value as an operand, if the output ends in a formula.
    #[cold]
    fn as_operand<'v>(&mut self, value: &'v str) -> Outcome<Option<Cow<'v, str>>> {
        let tag = formula::last_cell_tag(&self.text);
        self.budget.charge(tag.unwrap_or(&self.text).len() / 16)?;
        self.state.may_be_in_cell_tag =
            formula::ends_in_cell_tag(tag.unwrap_or(&self.text), self.escaping) == Some(true);
        tag.and_then(formula::open_formula).map(|formula| formula::operand(formula, value)).transpose()
    }

    #[inline(never)]
    fn write_unusual_value(&mut self, value: &str) -> Outcome<()> {
        // A capture keeps an operand as text of the template's, or a replay would double its quotes again.
        if self.state.may_be_in_cell_tag
            && let Some(operand) = self.as_operand(value)?
        {
            self.make_room(operand.len())?;
            return self.write_escaped(&operand);
        }
        let (start, context) = (self.text.len(), self.state.context);
        match context.css_place().filter(|_| !self.state.is_capturing) {
            Some(place) if !escape::is_plain_css(value, place) => {
                self.make_room(escape::css_length(value))?;
                escape::css(value, &mut self.text);
            }
            Some(_) if matches!(context, Context::StyleSheet(_)) => self.text.push_str(value),
            _ => self.write_escaped(value)?,
        }
        let is_unquoted = context.hazard() == Some(Hazard::UnquotedAttribute);
        if is_unquoted && !self.state.is_capturing {
            let written = self.text.split_off(start);
            escape::white_space(&written, &mut self.text);
            self.make_room(0)?;
        }
        if self.state.is_capturing {
            self.budget.check_allocation(2 * size_of_val(self.values.as_slice()))?;
            self.values.push(start..self.text.len());
            self.state.needs_replay |= is_unquoted || context.css_place().is_some();
        }
        if !context.is_ordinary() {
            self.state.context = context.after(&self.text[start..], self.escaping);
        }
        Ok(())
    }

    /// Whether an element can start here.
    pub fn takes_elements(&self) -> bool {
        matches!(self.state.context, Context::Content)
    }

    pub fn write_markup(&mut self, markup: &Markup) -> Outcome<()> {
        match markup.exit {
            Some(exit) if self.takes_elements() => {
                self.make_room(markup.text.len())?;
                if self.state.is_capturing {
                    self.budget.charge(markup.values.len())?;
                    self.budget.check_allocation(2 * size_of_val(self.values.as_slice()))?;
                    self.values.extend(markup.values_from(self.text.len()));
                }
                self.push_markup(&markup.text, exit);
                Ok(())
            }
            _ => markup.pieces().try_for_each(|piece| self.write_piece(piece)),
        }
    }

    pub fn write_piece(&mut self, piece: Piece<'_>) -> Outcome<()> {
        match piece {
            Piece::Value(escaped) => self.write_value(&escape::without_entities(escaped)),
            // What `crms.lines` joins with. A CSS string, such as a page's footer, knows no elements.
            Piece::Static("<br/>") if self.state.context.css_place() == Some(CssPlace::Quoted) => {
                self.write_value("\n")
            }
            Piece::Static(text) => {
                self.make_room(text.len())?;
                self.push_markup(text, self.state.context.after(text, self.escaping));
                Ok(())
            }
        }
    }

    #[inline]
    fn push_markup(&mut self, text: &str, exit: Context) {
        self.text.push_str(text);
        self.state.context = exit;
        self.state.may_be_in_cell_tag =
            formula::ends_in_cell_tag(text, self.escaping).unwrap_or(self.state.may_be_in_cell_tag);
    }

    #[inline]
    fn make_room(&self, bytes: usize) -> Outcome<()> {
        self.budget.check_output(self.text.len() + bytes)?;
        Ok(self.budget.charge(1 + bytes / 64)?)
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { length: self.text.len(), values: self.values.len(), state: self.state }
    }

    /// Forgets what was written since the mark.
    #[inline]
    pub fn rewind(&mut self, mark: Mark) {
        self.text.truncate(mark.length);
        self.values.truncate(mark.values);
        self.state = mark.state;
    }

    pub fn begin_capture(&mut self) -> Mark {
        let mark = self.mark();
        self.state = State { is_capturing: true, ..State::START };
        mark
    }

    pub fn end_capture(&mut self, mark: Mark) -> Markup {
        let values = self.values[mark.values..].iter().map(|at| at.start - mark.length..at.end - mark.length);
        let markup = Markup {
            text: self.text[mark.length..].to_owned(),
            values: values.collect(),
            exit: Some(self.state.context).filter(|_| !self.state.needs_replay),
        };
        self.rewind(mark);
        markup
    }
}
