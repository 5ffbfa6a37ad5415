//! Built-ins for sequences and hashes.

use std::cmp::Ordering;

use super::Implementation::{Any, Hash as OnHash, Items as OnItems, Stage as Staged, Stream as OnStream};
use super::{Answer, BuiltIn, Call, method, property, sort};
use crate::fault::{Fault, Outcome};
use crate::interpreter::{Stage, Stream};
use crate::value::{Items, Sequence, Value};

pub(super) const TABLE: &[BuiltIn] = &[
    property("first", OnStream(|call, mut stream| Ok(stream.next(call.run)?.unwrap_or_default()))),
    property("last", OnItems(|_, items| Ok(items.get(items.len().wrapping_sub(1))))),
    property("reverse", OnItems(|call, items| Sequence::collect(items.iter().rev(), call.run.budget).map(Value::from))),
    property(
        "sequence",
        Any(|call, value| if value.is_sequence() { Ok(value.clone()) } else { Err(call.needs("a list", value)) }),
    ),
    property("min", OnStream(|call, stream| extreme(call, stream, Ordering::Less))),
    property("max", OnStream(|call, stream| extreme(call, stream, Ordering::Greater))),
    property("sort", OnItems(|call, items| sort::sort(call, items, &[]))),
    method("sort_by", 1, super::ANY_NUMBER, OnItems(sort::sort_by)),
    method("join", 1, 3, OnStream(join)),
    method("chunk", 1, 2, OnItems(chunk)),
    method("seq_contains", 1, 1, OnStream(|call, stream| Ok((first_index(call, stream)? >= 0).into()))),
    method("seq_index_of", 1, 2, OnStream(|call, stream| first_index(call, stream).map(Value::from))),
    method("seq_last_index_of", 1, 2, OnItems(last_index)),
    method("filter", 1, 1, Staged(Stage::Filter)),
    method("map", 1, 1, Staged(Stage::Map)),
    method("take_while", 1, 1, Staged(Stage::TakeWhile)),
    method("drop_while", 1, 1, Staged(Stage::DropWhile)),
    property("keys", OnHash(|call, hash| collection(call, hash.entries().iter().map(|(key, _)| key.clone().into())))),
    property("values", OnHash(|call, hash| collection(call, hash.entries().iter().map(|(_, value)| value.clone())))),
];

fn collection<'a>(call: &Call<'_, 'a>, values: impl ExactSizeIterator<Item = Value<'a>>) -> Answer<'a> {
    let mut sequence = Sequence::collect(values, call.run.budget)?;
    sequence.is_collection = true;
    Ok(sequence.into())
}

fn extreme<'a>(call: &mut Call<'_, 'a>, mut stream: Stream<'a>, better: Ordering) -> Answer<'a> {
    let mut best = Value::Missing;
    while let Some(item) = stream.next(call.run)? {
        if item.is_missing() {
            continue;
        }
        let unordered = || Fault::new(format!("?{} needs only numbers or only dates", call.built_in.name));
        let order = || call.run.order(&item, &best, false)?.ok_or_else(unordered);
        if best.is_missing() || order().map_err(|fault| call.blamed(fault))? == better {
            best = item;
        }
    }
    Ok(best)
}

fn join<'a>(call: &mut Call<'_, 'a>, mut stream: Stream<'a>) -> Answer<'a> {
    let (separator, when_empty, suffix) = (call.text(0)?, call.optional_text(1)?, call.optional_text(2)?);
    call.build(|run, out| {
        let mut is_empty = true;
        while let Some(item) = stream.next(run)? {
            if !item.is_missing() {
                run.append(out, if std::mem::take(&mut is_empty) { "" } else { separator })?;
                match &item {
                    Value::Text(text) => run.append(out, text)?,
                    other => run.format(other, None, out)?,
                }
            }
            item.discard();
        }
        run.append(out, if is_empty { when_empty } else { suffix }.unwrap_or_default())
    })
}

fn chunk<'a>(call: &mut Call<'_, 'a>, items: &Items<'a>) -> Answer<'a> {
    let (size, budget) = (call.integer(0)?.max(0) as usize, call.run.budget);
    if size == 0 {
        return Err(Fault::new("?chunk needs a size of at least 1"));
    }
    let filler = call.arguments.get(1).filter(|filler| !filler.is_missing());
    budget.check_allocation(items.len() * size_of::<Value<'_>>() + items.len() / size * size_of::<Sequence<'_>>())?;
    let mut chunks = Sequence::default();
    for start in (0..items.len()).step_by(size) {
        let end = if filler.is_some() { start + size } else { items.len().min(start + size) };
        let item = |index| filler.filter(|_| index >= items.len()).cloned().unwrap_or_else(|| items.get(index));
        chunks.push(Sequence::collect((start..end).map(item), budget)?.into(), budget)?;
    }
    Ok(chunks.into())
}

/// Here, unlike with `==`, values of different types are simply not equal.
fn is_wanted<'a>(call: &Call<'_, 'a>, item: &Value<'a>) -> Outcome<bool> {
    Ok(call.run.order(item, &call.arguments[0], true)? == Some(Ordering::Equal))
}

fn first_index<'a>(call: &mut Call<'_, 'a>, mut stream: Stream<'a>) -> Outcome<i64> {
    let (start, mut index) = (call.optional_integer(1)?.unwrap_or(0), 0);
    while let Some(item) = stream.next(call.run)? {
        if index >= start && is_wanted(call, &item)? {
            return Ok(index);
        }
        index += 1;
    }
    Ok(-1)
}

fn last_index<'a>(call: &mut Call<'_, 'a>, items: &Items<'a>) -> Answer<'a> {
    let end = call.optional_integer(1)?.map_or(items.len(), |start| items.len().min((start + 1).max(0) as usize));
    for index in (0..end).rev() {
        call.run.budget.tick()?;
        if is_wanted(call, &items.get(index))? {
            return Ok(index.into());
        }
    }
    Ok((-1_i64).into())
}
