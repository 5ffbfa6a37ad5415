//! The scopes. From the inside out: loop variables, locals, the namespace, globals, and the payload.

use super::transforms::Transform;
use super::{Callable, CallableKind};
use crate::syntax::{Binding, Layout, MacroCall, Program, Slot, Symbols, Target};
use crate::value::{Hash, Value};

/// A scope seen as a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    /// `.main` and `.namespace`: what `<#assign>` has set.
    Main,
    Globals,
    DataModel,
    /// `.vars`: whatever a name would find.
    All,
    /// The reserved variable `crms`.
    Crms,
}

/// The position of a loop.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub index: u32,
    pub has_next: bool,
}

#[derive(Default)]
struct Cell<'a> {
    value: Value<'a>,
    cursor: Cursor,
}

/// What one name stands for outside any macro or loop.
struct Named<'a> {
    assigned: Value<'a>,
    global: Value<'a>,
    data: Value<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    /// Where its slots start.
    base: usize,
    layout: &'a Layout,
    /// The frame that was running when this one began.
    pub caller: usize,
    pub call: Option<&'a MacroCall>,
    /// `?eval` sees the variables around it.
    sees_caller: bool,
}

pub(super) struct Variables<'a> {
    symbols: &'a Symbols,
    named: Vec<Named<'a>>,
    pub payload: &'a Hash<'a>,
    cells: Vec<Cell<'a>>,
    frames: Vec<Frame<'a>>,
    /// Not the last frame while a macro runs its caller's body.
    running: usize,
    /// Copied from the running frame, since every lookup needs them.
    base: usize,
    has_late_locals: bool,
}

impl<'a> Variables<'a> {
    pub fn new(program: &'a Program, payload: &'a Hash<'a>) -> Self {
        let unassigned = |name| Named { assigned: Value::Missing, global: Value::Missing, data: data(payload, name) };
        let mut variables = Self {
            symbols: &program.symbols,
            named: program.symbols.names().map(unassigned).collect(),
            payload,
            cells: Vec::with_capacity(program.layout.slots.len() + 16),
            frames: Vec::with_capacity(4),
            running: 0,
            base: 0,
            has_late_locals: false,
        };
        variables.reserve(&program.layout);
        variables.begin(0, &program.layout, None, false);
        // A macro can be called before the line that defines it.
        for definition in &program.macros {
            *variables.place(Target::Namespace(definition.symbol)) = Value::Macro(definition);
        }
        variables
    }

    /// The variable, if it is where the parser expected it. Else [`Self::search`] has the last word.
    #[inline]
    pub fn peek(&self, binding: Binding) -> Option<&Value<'a>> {
        match binding {
            Binding::Slot(slot) => {
                Some(&self.cells[self.base + slot as usize].value).filter(|value| !value.is_missing())
            }
            Binding::Parameter(slot) => Some(&self.cells[self.base + slot as usize].value),
            Binding::Symbol(symbol) if !self.has_late_locals => {
                let Named { assigned, global, data } = &self.named[symbol.index()];
                Some([assigned, global].into_iter().find(|value| !value.is_missing()).unwrap_or(data))
            }
            _ => None,
        }
    }

    /// Looks for a name in every scope.
    pub fn search(&self, name: &str) -> Value<'a> {
        let in_slots = self
            .visible_frames()
            .flat_map(|frame| frame.layout.slots_named(name).map(|slot| &self.cells[frame.base + slot].value));
        let assigned = self.symbols.get(name).map(|symbol| &self.named[symbol.index()].assigned);
        let found = in_slots.chain(assigned).find(|value| !value.is_missing());
        found.cloned().unwrap_or_else(|| self.in_namespace(Namespace::Globals, name))
    }

    /// The budget units that [`Self::search`] is worth.
    pub fn search_cost(&self) -> usize {
        self.visible_frames().map(|frame| 1 + frame.layout.slots.len() / 8).sum()
    }

    fn visible_frames(&self) -> impl Iterator<Item = &Frame<'a>> {
        std::iter::successors(Some(self.frame()), |frame| frame.sees_caller.then(|| &self.frames[frame.caller]))
    }

    pub fn in_namespace(&self, namespace: Namespace, name: &str) -> Value<'a> {
        let named = self.symbols.get(name).map(|symbol| &self.named[symbol.index()]);
        match (namespace, named) {
            (Namespace::All, _) => self.search(name),
            (Namespace::Main, _) => named.map(|named| named.assigned.clone()).unwrap_or_default(),
            (Namespace::Globals, Some(named)) if !named.global.is_missing() => named.global.clone(),
            _ => data(self.payload, name),
        }
    }

    /// What `<#assign>` has set.
    pub fn assigned(&self) -> impl Iterator<Item = (&'a str, &Value<'a>)> {
        self.symbols
            .names()
            .zip(&self.named)
            .map(|(name, named)| (name, &named.assigned))
            .filter(|it| !it.1.is_missing())
    }

    /// The locals of the running macro. `None` outside any.
    pub fn locals(&self) -> Option<impl Iterator<Item = (&'a str, &Value<'a>)>> {
        let frame = self.visible_frames().last().filter(|frame| !std::ptr::eq(*frame, &self.frames[0]))?;
        let locals = frame.layout.locals().map(|(slot, name)| (name, &self.cells[frame.base + slot].value));
        Some(locals.filter(|(_, value)| !value.is_missing()))
    }

    /// Every name that has a value now, for "did you mean".
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let slots = self.frame().layout.slots.iter().zip(&self.cells[self.base..]);
        let in_slots = slots.filter(|(_, cell)| !cell.value.is_missing()).map(|((name, _), _)| &**name);
        let named = self.symbols.names().zip(&self.named);
        let set = named.filter(|(_, named)| !named.assigned.is_missing() || !named.global.is_missing());
        in_slots.chain(set.map(|(name, _)| name)).chain(self.payload.keys()).chain(["crms"])
    }

    #[inline]
    pub fn place(&mut self, target: Target) -> &mut Value<'a> {
        match target {
            Target::Local(slot) => self.slot(slot),
            Target::Namespace(symbol) => &mut self.named[symbol.index()].assigned,
            Target::Global(symbol) => &mut self.named[symbol.index()].global,
        }
    }

    #[inline]
    pub fn slot(&mut self, slot: Slot) -> &mut Value<'a> {
        self.slot_at(self.base, slot)
    }

    /// A slot of a frame that is reserved and need not be running.
    #[inline]
    pub fn slot_at(&mut self, base: usize, slot: Slot) -> &mut Value<'a> {
        &mut self.cells[base + slot as usize].value
    }

    #[inline]
    pub fn cursor(&mut self, slot: Slot) -> &mut Cursor {
        &mut self.cells[self.base + slot as usize].cursor
    }

    /// Tells a slot of the running frame from the same slot of any other.
    pub fn address(&self, slot: Slot) -> usize {
        self.base + slot as usize
    }

    /// Makes room for a frame, so that arguments can be evaluated straight into it. Gives its base.
    #[inline]
    pub fn reserve(&mut self, layout: &Layout) -> usize {
        let base = self.cells.len();
        self.cells.resize_with(base + layout.slots.len() + usize::from(layout.reads_args), Cell::default);
        base
    }

    #[inline]
    pub fn release(&mut self, base: usize) {
        while self.cells.len() > base
            && let Some(cell) = self.cells.pop()
        {
            cell.value.discard();
        }
    }

    #[inline(always)]
    pub fn begin(&mut self, base: usize, layout: &'a Layout, call: Option<&'a MacroCall>, sees_caller: bool) {
        self.frames.push(Frame { base, layout, caller: self.running, call, sees_caller });
        self.switch_to(self.frames.len() - 1);
    }

    #[inline]
    pub fn end(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.switch_to(frame.caller);
        }
    }

    /// Runs in another frame, and gives the one to come back to.
    #[inline]
    pub fn switch_to(&mut self, frame: usize) -> usize {
        (self.base, self.has_late_locals) = (self.frames[frame].base, self.frames[frame].layout.has_late_locals);
        std::mem::replace(&mut self.running, frame)
    }

    #[inline]
    pub fn frame(&self) -> &Frame<'a> {
        &self.frames[self.running]
    }

    /// `.args`, which lies after the slots of a macro that reads it.
    pub fn arguments(&mut self) -> Option<&mut Value<'a>> {
        let layout = self.frame().layout;
        layout.reads_args.then(|| self.slot(layout.slots.len() as Slot))
    }

    pub fn is_in_macro(&self) -> bool {
        self.running > 0
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The bytes that the slots of all frames take.
    #[inline]
    pub fn size(&self) -> usize {
        size_of_val(self.cells.as_slice())
    }
}

fn data<'a>(payload: &Hash<'a>, name: &str) -> Value<'a> {
    match payload.get(name) {
        _ if name == "crms" => Value::Namespace(Namespace::Crms),
        Some(value) => value.clone(),
        None => Transform::named(name).map(|it| Callable::value(CallableKind::Transform(it), 0)).unwrap_or_default(),
    }
}
