//! Payloads that are JSON already. They pass on as they are written, so that numbers stay exact.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufRead, Read};

use crms_base::{Budget, Problem, Result, json_fault, with_slip};
use serde::Deserialize;
use serde::de::{Deserializer as _, Error as _, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::input::{decoded, unreadable};
use crate::wording::Hint;
use crate::{Input, Options, Record, invalid, too_large};

/// Longer lines are a program's, which makes none of the slips that a message could name.
const MAX_REREAD: u64 = 1 << 20;

/// How the objects follow one another.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// JSON Lines. A broken line spoils no other.
    Lines,
    /// Objects of several lines each, as `jq` writes them.
    Objects,
    List,
}

pub(crate) struct Json<'a> {
    input: &'a Input<'a>,
    layout: Layout,
    options: &'a Options,
    budget: &'a Budget,
}

/// Takes a row's number and its text, which is `None` if it is too large.
type Visit<'v> = &'v mut dyn FnMut(u64, Option<&str>) -> Result<()>;

impl<'a> Json<'a> {
    pub fn new(input: &'a Input<'a>, layout: Layout, options: &'a Options, budget: &'a Budget) -> Result<Self> {
        if options.group_by.is_some() {
            return Err(invalid("JSON has no rows to group", options.wording.hint(Hint::NoGroups)));
        }
        Ok(Self { input, layout, options, budget })
    }

    pub fn count(&self) -> Result<u64> {
        let mut count = 0;
        self.each(&mut |_, _| {
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    pub fn read(&self, take: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
        self.each(&mut |row, text| {
            let read = text.ok_or_else(|| too_large(row, self.options)).and_then(|text| self.payload(row, text));
            take(Record::new(row, read, self.options))
        })
    }

    fn payload(&self, row: u64, text: &str) -> Result<(String, Vec<String>)> {
        let value: &RawValue = serde_json::from_str(text).map_err(|error| {
            let fault = json_fault(text.as_bytes(), &error, error.line(), error.column())
                .replace(" at line 1 column", " at column");
            let detail = format!("row {row} is not valid JSON: {fault}");
            invalid(detail, "Write one whole object on each line, with no comma after it")
        })?;
        let picked = self.options.wanted().map(|path| pick(value, path).unwrap_or_default());
        Ok((text.to_owned(), picked.collect()))
    }

    fn each(&self, visit: Visit<'_>) -> Result<()> {
        let visit = &mut |row, text: Option<&str>| {
            self.budget.charge(1 + text.map_or(self.options.max_payload_bytes, str::len) / 32)?;
            visit(row, text)
        };
        match self.layout {
            Layout::Lines => self.lines(visit),
            Layout::Objects | Layout::List => self.values(visit),
        }
    }

    fn lines(&self, visit: Visit<'_>) -> Result<()> {
        let (mut text, mut line) = (self.input.text(self.options)?, Vec::new());
        let limit = self.options.max_payload_bytes.saturating_add("\r\n".len());
        for row in 1.. {
            line.clear();
            self.budget.tick()?;
            match text.by_ref().take(limit as u64).read_until(b'\n', &mut line).map_err(unreadable)? {
                0 => break,
                length if length == limit && !line.ends_with(b"\n") => {
                    text.skip_until(b'\n').map_err(unreadable)?;
                    visit(row, None)?;
                }
                // Files that were joined keep their byte order marks.
                _ => match decoded(&line, row, self.options)?.trim_start_matches('\u{feff}').trim() {
                    "" => {}
                    object => visit(row, Some(object))?,
                },
            }
        }
        Ok(())
    }

    fn values(&self, visit: Visit<'_>) -> Result<()> {
        let spent = Cell::new(0);
        let limit = self.options.max_payload_bytes.saturating_add(1024);
        let mut parser =
            Deserializer::from_reader(Metered { text: self.input.text(self.options)?, spent: &spent, limit });
        let (mut row, mut stopped) = (0, None);
        let mut item = |value: Box<RawValue>| {
            row += 1;
            spent.set(0);
            stopped = decoded(value.get().as_bytes(), row, self.options).and_then(|text| visit(row, Some(&text))).err();
            if stopped.is_some() { Err(serde_json::Error::custom("stopped")) } else { Ok(()) }
        };
        let parsed = match self.layout {
            Layout::List => parser.deserialize_seq(Items(&mut item)).and_then(|()| parser.end()),
            _ => parser.into_iter().try_for_each(|value| item(value?)),
        };
        parsed.map_err(|error| match stopped {
            Some(problem) => problem,
            None if spent.get() > limit => too_large(row + 1, self.options),
            None => self.malformed(&error),
        })
    }

    /// The parser has let go of the text, so the place of the fault is read again.
    fn malformed(&self, error: &serde_json::Error) -> Problem {
        let around = || {
            let (mut text, mut before, mut rest) = (self.input.text(self.options).ok()?, Vec::new(), Vec::new());
            for _ in 2..error.line() {
                text.skip_until(b'\n').ok()?;
            }
            let mut text = text.take(MAX_REREAD);
            if error.line() > 1 {
                text.read_until(b'\n', &mut before).ok()?;
            }
            text.by_ref().take(error.column().checked_sub(1)? as u64).read_to_end(&mut before).ok()?;
            text.read_until(b'\n', &mut rest).ok()?;
            Some(with_slip(error, &before, &rest))
        };
        let detail = format!("the file is not valid JSON: {}", around().unwrap_or_else(|| error.to_string()));
        invalid(detail, "Write a list of objects, or one object on each line")
    }
}

/// The text, number or boolean at a path such as `customer.name` or `items[0].name`.
fn pick(mut value: &RawValue, path: &str) -> Option<String> {
    #[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
    struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        value = match value.get().as_bytes().first()? {
            b'[' => {
                serde_json::from_str::<Vec<&RawValue>>(value.get()).ok()?.get(step.parse::<usize>().ok()?).copied()?
            }
            _ => serde_json::from_str::<BTreeMap<Name<'_>, &RawValue>>(value.get())
                .ok()?
                .remove(&Name(step.to_owned().into()))?,
        };
    }
    match value.get().as_bytes().first()? {
        b'"' => serde_json::from_str(value.get()).ok(),
        b'{' | b'[' | b'n' => None,
        _ => Some(value.get().to_owned()),
    }
}

/// Ends a value that is too large before the parser has gathered it.
struct Metered<'a, R> {
    text: R,
    spent: &'a Cell<usize>,
    limit: usize,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        self.spent.set(self.spent.get().saturating_add(length));
        if self.spent.get() > self.limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(length) }
    }
}

/// Hands over the items of a list one by one.
struct Items<F>(F);

impl<'de, F: FnMut(Box<RawValue>) -> serde_json::Result<()>> Visitor<'de> for Items<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            (self.0)(item).map_err(A::Error::custom)?;
        }
        Ok(())
    }
}
