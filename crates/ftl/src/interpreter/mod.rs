//! Runs a tree.
//!
//! `execute` does directives and `evaluate` expressions. Both lean on `variables` for the scopes, `call` for macros and
//! functions, `stream` for anything that is walked, and `settings` for formats.

mod access;
mod call;
mod complaints;
mod evaluate;
mod execute;
mod helpers;
mod operators;
mod settings;
mod stream;
mod transforms;
mod variables;

use bumpalo::Bump;
use crms_base::Budget;
use hashbrown::HashMap;
use typed_arena::Arena;

pub(crate) use call::{Callable, CallableKind};
pub(crate) use settings::{Settings, yes_or_no};
pub(crate) use stream::{Stage, Stream};
pub(crate) use variables::{Cursor, Namespace};

use self::execute::Listing;
use self::variables::Variables;
use crate::Options;
use crate::check::Checker;
use crate::fault::Outcome;
use crate::output::Output;
use crate::syntax::{Fragment, Program, Slot};
use crate::value::{Hash, Text, Value};

/// The arena frees nothing until the render ends, so it takes only short texts, and only so many.
const MAX_ARENA_TEXT: usize = 512;
const MAX_ARENA: usize = 1 << 20;

pub(crate) struct Interpreter<'a> {
    program: &'a Program,
    options: &'a Options<'a>,
    pub budget: &'a Budget,
    pub output: Output<'a>,
    pub settings: Settings<'a>,
    variables: Variables<'a>,
    /// The text that the running expressions were read from: the template's, or that given to `?eval`.
    source: &'a str,
    fragments: Fragments<'a>,
    /// What the last `<#return>` gave.
    returned: Value<'a>,
    /// The lists that wait for their `<#items>`, each with the place of its slot.
    waiting: Vec<(usize, Option<Listing<'a>>)>,
    /// The messages of the running `<#recover>` blocks.
    recovered: Vec<Text<'a>>,
    /// How many `(…)!` and `(…)??` are being evaluated. In there, nobody will read a message.
    leniency: u32,
    /// Bytes of text built so far, whether or not they are still alive.
    built: usize,
    stack_start: usize,
    checker: Option<Checker<'a>>,
    /// Short texts, which are then borrowed like those of the payload: nothing to count, copy or drop.
    texts: &'a Bump,
    /// Saves an allocation for each formatted value.
    scratch: String,
}

/// What `?eval` has compiled. Values may borrow from it, so it lives as long as the render.
struct Fragments<'a> {
    arena: &'a Arena<Fragment>,
    by_source: HashMap<&'a str, &'a Fragment>,
    bytes: usize,
}

/// How a block ended. As wide as a fault, so that either is returned in a register.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(usize)]
enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

pub(crate) fn run(program: &Program, payload: &Hash<'_>, options: &Options<'_>, budget: &Budget) -> Outcome<String> {
    let (arena, texts) = (Arena::with_capacity(0), Bump::new());
    let mut interpreter = Interpreter {
        program,
        options,
        budget,
        output: Output::new(2 * program.source.len(), program.escaping, budget),
        settings: Settings::new(options),
        variables: Variables::new(program, payload),
        source: &program.source,
        fragments: Fragments { arena: &arena, by_source: HashMap::new(), bytes: 0 },
        returned: Value::Missing,
        waiting: Vec::new(),
        recovered: Vec::new(),
        leniency: 0,
        built: 0,
        stack_start: stack_position(),
        checker: options.warnings.map(|warnings| Checker::new(&program.source, warnings)),
        texts: &texts,
        scratch: String::new(),
    };
    interpreter.execute(program.main)?;
    Ok(interpreter.output.finish())
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}

impl<'a> Interpreter<'a> {
    /// The position of the loop whose `<#list>` has this slot.
    #[inline]
    pub fn cursor(&mut self, list: Slot) -> Cursor {
        *self.variables.cursor(list)
    }

    /// Accounts for a text of `length` bytes before it is built.
    #[inline]
    pub fn reserve(&mut self, length: usize) -> Outcome<()> {
        self.built = self.built.saturating_add(length);
        crate::limits::afford(self.budget, length)
    }

    #[inline]
    fn fits_arena(&self, length: usize) -> bool {
        length <= MAX_ARENA_TEXT && self.texts.allocated_bytes() < MAX_ARENA
    }

    /// A copy of `text` that `edit` has changed in place.
    #[inline(always)]
    pub fn edited(&mut self, text: &str, edit: impl FnOnce(&mut str)) -> Outcome<Text<'a>> {
        self.reserve(text.len())?;
        if !self.fits_arena(text.len()) {
            return Ok(Text::edited(text, edit));
        }
        let copy = self.texts.alloc_str(text);
        edit(copy);
        Ok(Text::Borrowed(copy))
    }

    #[inline]
    pub fn joined(&mut self, parts: &[&str]) -> Outcome<Text<'a>> {
        let length = parts.iter().map(|part| part.len()).sum();
        self.reserve(length)?;
        if !self.fits_arena(length) {
            return Ok(Text::concat(parts));
        }
        let mut text = bumpalo::collections::String::with_capacity_in(length, self.texts);
        parts.iter().for_each(|part| text.push_str(part));
        Ok(Text::Borrowed(text.into_bump_str()))
    }

    /// The text that `write` puts into an empty buffer.
    #[inline]
    pub fn build_text(&mut self, write: impl FnOnce(&mut Self, &mut String) -> Outcome<()>) -> Outcome<Text<'a>> {
        self.with_scratch(|this, scratch| {
            write(this, scratch)?;
            this.edited(scratch, |_| {})
        })
    }

    #[inline]
    fn with_scratch<T>(&mut self, then: impl FnOnce(&mut Self, &mut String) -> T) -> T {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.clear();
        let result = then(self, &mut scratch);
        self.scratch = scratch;
        result
    }

    /// Adds to a text that is being built, if the result fits into memory.
    #[inline]
    pub fn append(&self, out: &mut String, tail: &str) -> Outcome<()> {
        self.budget.check_allocation(out.len() + tail.len())?;
        self.budget.charge(1 + tail.len() / 64)?;
        out.push_str(tail);
        Ok(())
    }
}
