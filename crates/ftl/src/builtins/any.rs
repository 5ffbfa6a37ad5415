//! Built-ins for any type, for missing values, booleans, markup and loop variables.

use std::borrow::Cow;

use super::Implementation::{Any, Lazy, Loop, Optional, Text as OnText};
use super::{ANY_NUMBER, Answer, BuiltIn, Call, count, method, property, with_format};
use crate::fault::{Fault, Outcome};
use crate::format::escape_literal;
use crate::interpreter::{Interpreter, Namespace};
use crate::output::Markup;
use crate::syntax::{Comparison, Expression};
use crate::value::{DateKind, Value, is_java_blank, is_java_whitespace};

/// A built-in that tests its target against a pattern.
macro_rules! is {
    ($name:literal, $value:ident => $test:expr) => {
        property($name, Any(|_, $value| Ok($test.into())))
    };
}

pub(super) const TABLE: &[BuiltIn] = &[
    with_format("string", 2, Any(string)),
    property("c", Any(computer)),
    property(
        "cn",
        Optional(
            |call, value| {
                if value.is_missing() { Ok(call.run.settings.c_format.null().into()) } else { computer(call, value) }
            },
        ),
    ),
    count("size", Any(size), |value| if let Value::Sequence(items) = value { Some(items.len()) } else { None }),
    method("then", 2, 2, Lazy(then)),
    method("switch", 2, ANY_NUMBER, Lazy(switch)),
    // Missing values
    property("has_content", Optional(|call, value| call.run.has_content(value).map(Value::from))),
    property("exists", Optional(|_, value| Ok((!value.is_missing()).into()))),
    property("if_exists", Optional(|_, value| Ok(if value.is_missing() { Value::Nothing } else { value.clone() }))),
    method("default", 1, ANY_NUMBER, Optional(first_present)),
    property("empty_to_null", Optional(|call, value| unless_empty(call, value, |text| text))),
    property(
        "trim_to_null",
        Optional(|call, value| unless_empty(call, value, |text| text.trim_matches(is_java_blank))),
    ),
    property(
        "blank_to_null",
        Optional(|call, value| {
            unless_empty(call, value, |text| if text.chars().all(is_blank) { &text[..0] } else { text })
        }),
    ),
    // Loop variables
    property("index", Loop(|_, at| Ok(i64::from(at.index).into()))),
    property("counter", Loop(|_, at| Ok((i64::from(at.index) + 1).into()))),
    property("has_next", Loop(|_, at| Ok(at.has_next.into()))),
    property("is_first", Loop(|_, at| Ok((at.index == 0).into()))),
    property("is_last", Loop(|_, at| Ok((!at.has_next).into()))),
    property("is_odd_item", Loop(|_, at| Ok((at.index % 2 == 0).into()))),
    property("is_even_item", Loop(|_, at| Ok((at.index % 2 == 1).into()))),
    property("item_parity", Loop(|_, at| Ok(["odd", "even"][at.index as usize % 2].into()))),
    property("item_parity_cap", Loop(|_, at| Ok(["Odd", "Even"][at.index as usize % 2].into()))),
    method(
        "item_cycle",
        1,
        ANY_NUMBER,
        Loop(|call, at| Ok(call.arguments[at.index as usize % call.arguments.len()].clone())),
    ),
    // Markup and macros
    property("esc", Any(escape)),
    property("markup_string", Any(markup_string)),
    method("with_args", 1, 1, Any(|call, callee| with_arguments(call, callee, false))),
    method("with_args_last", 1, 1, Any(|call, callee| with_arguments(call, callee, true))),
    property("namespace", Any(namespace)),
    // Types
    is!("is_string", value => value.as_str().is_some()),
    is!("is_number", value => matches!(value, Value::Number(_))),
    is!("is_boolean", value => value.as_boolean().is_some()),
    is!("is_date", value => matches!(value, Value::Date(_))),
    is!("is_date_like", value => matches!(value, Value::Date(_))),
    is!("is_date_only", value => matches!(value, Value::Date(date) if date.kind == DateKind::Date)),
    is!("is_time", value => matches!(value, Value::Date(date) if date.kind == DateKind::Time)),
    is!("is_datetime", value => matches!(value, Value::Date(date) if date.kind == DateKind::DateTime)),
    is!("is_unknown_date_like", _value => false),
    is!("is_markup_output", value => matches!(value, Value::Markup(_))),
    is!("is_sequence", value => value.is_sequence()),
    is!("is_indexable", value => value.is_sequence()),
    is!("is_enumerable", value => value.is_sequence()),
    is!("is_collection", value => is_collection(value)),
    is!("is_collection_ex", _value => false),
    is!("is_hash", value => value.is_hash()),
    is!("is_hash_ex", value => value.is_hash() && !matches!(value, Value::Namespace(Namespace::Globals | Namespace::All | Namespace::Crms))),
    is!("is_macro", value => is_macro(value)),
    is!("is_directive", value => is_macro(value) || value.as_transform().is_some()),
    is!("is_transform", value => !is_macro(value) && value.as_transform().is_some()),
    is!("is_method", value => matches!(value.unbound(), Value::Callable(_)) && value.as_transform().is_none()),
    is!("is_node", _value => false),
    // What the sandbox does not have
    is!("has_api", _value => false),
    property("api", Any(|call, _| Err(call.blamed(no_java())))),
    property("new", OnText(|_, _| Err(no_java()))),
    property("ancestors", Any(no_node)),
    property("children", Any(no_node)),
    property("next_sibling", Any(no_node)),
    property("node_name", Any(no_node)),
    property("node_namespace", Any(no_node)),
    property("node_type", Any(no_node)),
    property("parent", Any(no_node)),
    property("previous_sibling", Any(no_node)),
    property("root", Any(no_node)),
];

fn string<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    let arguments = call.arguments;
    match (value, value.as_boolean(), arguments) {
        (Value::Number(_) | Value::Date(_), _, [_, _]) => Err(Fault::new("?string takes one format")),
        (Value::Number(number), ..) => {
            let format = format_argument(call)?;
            call.run.budget.charge(number.cost())?;
            call.build(|run, out| run.settings.write_number(number, format.as_deref(), out))
        }
        (Value::Date(date), ..) => {
            let format = format_argument(call)?;
            call.build(|run, out| run.settings.write_date(*date, format.as_deref(), out))
        }
        (_, Some(boolean), []) => Ok(call.run.settings.boolean_or_default(boolean).into()),
        (_, Some(boolean), [yes, no]) => call.run.text_of(if boolean { yes } else { no }, None).map(Value::Text),
        (_, Some(_), _) => Err(Fault::new("?string of a boolean takes two words, for true and for false")),
        (_, _, []) => {
            value.as_text().map(Value::Text).ok_or_else(|| call.needs("text, a number, a date or a boolean", value))
        }
        _ => Err(call
            .needs("a number, a date or a boolean", value)
            .hint("Convert text first, with ?number or ?date.iso")),
    }
}

#[inline(always)]
pub(super) fn format_argument<'c>(call: &mut Call<'c, '_>) -> Outcome<Option<Cow<'c, str>>> {
    let format = match call.arguments {
        [] => return Ok(None),
        [Value::Text(format), ..] => Cow::Borrowed(&**format),
        [other, ..] => call.run.text_of(other, None)?.to_string().into(),
    };
    // Finding the name of a zone, the costliest field, takes about as long as reading this much text.
    call.run.budget.charge(format.len() / 4)?;
    Ok(Some(format))
}

fn computer<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    let format = call.run.settings.c_format;
    match (value, value.as_boolean(), value.as_str().zip(format.quoting())) {
        (Value::Number(number), ..) => {
            call.run.budget.charge(number.cost())?;
            call.build(|_, out| format.write_number(number, out))
        }
        (_, Some(boolean), _) => Ok(if boolean { "true" } else { "false" }.into()),
        (.., Some((text, quoting))) => call.build(|run, out| {
            run.reserve(6 * text.len())?;
            out.push('"');
            escape_literal(text, quoting, out);
            run.append(out, "\"")
        }),
        _ => value.as_text().map(Value::Text).ok_or_else(|| call.needs("a number, a boolean or text", value)),
    }
}

fn size<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    let size = match value.items(call.run.budget)? {
        Some(items) => Some(items.len()),
        None => call.run.hash_of(value)?.map(|hash| hash.entries().len()),
    };
    size.map(Value::from).ok_or_else(|| call.needs("a list or a map", value).hint("For text, write ?length"))
}

fn then<'a>(run: &mut Interpreter<'a>, condition: &'a Expression, choices: &'a [Expression]) -> Answer<'a> {
    let choice = usize::from(!run.evaluate_boolean(condition)?);
    run.evaluate_present(&choices[choice])
}

fn switch<'a>(run: &mut Interpreter<'a>, subject: &'a Expression, arguments: &'a [Expression]) -> Answer<'a> {
    let value = run.evaluate_present(subject)?;
    let (cases, default) = arguments.as_chunks();
    for [case, result] in cases {
        let candidate = run.evaluate_present(case)?;
        if run.compare(Comparison::Equal, [&value, &candidate], [subject, case], subject.span)? {
            return run.evaluate_present(result);
        }
    }
    let unmatched = |run: &Interpreter<'a>| {
        Fault::new(format!("{} matches no case of ?switch", run.quote(subject)))
            .hint("Add a last argument as the default")
    };
    match default {
        [default] => run.evaluate_present(default),
        _ => Err(unmatched(run).at(subject.span)),
    }
}

fn first_present<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    Ok([value].into_iter().chain(call.arguments).find(|value| !value.is_missing()).cloned().unwrap_or_default())
}

/// For `?blank_to_null`, which counts no-break spaces too.
fn is_blank(character: char) -> bool {
    is_java_whitespace(character) || matches!(character, '\u{A0}' | '\u{2007}' | '\u{202F}')
}

fn unless_empty<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>, reduce: fn(&str) -> &str) -> Answer<'a> {
    if value.is_missing() {
        return Ok(Value::Missing);
    }
    let text = call.run.text_of(value, call.source)?;
    call.run.reserve(text.len())?;
    Ok(Some(reduce(&text)).filter(|rest| !rest.is_empty()).map(|rest| text.part(rest).into()).unwrap_or_default())
}

fn escape<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    if let Value::Markup(_) = value {
        return Ok(value.clone());
    }
    call.run.add(Markup::EMPTY.into(), value, [None, call.source])
}

fn markup_string<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    match value {
        Value::Markup(markup) => call.join(&[markup.as_str()]),
        other => Err(call.needs("markup", other)),
    }
}

fn with_arguments<'a>(call: &mut Call<'_, 'a>, callee: &Value<'a>, is_last: bool) -> Answer<'a> {
    match callee {
        Value::Macro(_) | Value::Callable(_) => call.run.bind(callee, &call.arguments[0], is_last),
        other => Err(call.needs("a macro or a function", other)),
    }
}

fn namespace<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    if is_macro(value) {
        Ok(Value::Namespace(Namespace::Main))
    } else {
        Err(call.needs("a macro or a function", value))
    }
}

fn is_macro(value: &Value<'_>) -> bool {
    matches!(value.unbound(), Value::Macro(_)) || value.as_transform().is_some_and(|transform| transform.is_macro())
}

fn is_collection(value: &Value<'_>) -> bool {
    match value {
        Value::Sequence(sequence) => sequence.is_collection,
        Value::Range(range) => range.end == crate::value::RangeEnd::Open,
        other => matches!(other, Value::Matches(_)),
    }
}

fn no_java() -> Fault {
    Fault::new("there are no Java objects here")
        .hint("A template sees only text, numbers, booleans, dates, lists and maps")
}

fn no_node<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    Err(call.needs("an XML node", value).hint("A template sees only JSON"))
}
