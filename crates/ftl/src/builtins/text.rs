//! Built-ins that measure, cut, pad and convert text.

use crms_base::abridged;
use smallvec::SmallVec;

use super::Implementation::Text as OnText;
use super::{Answer, BuiltIn, Call, count, method, property};
use crate::Language;
use crate::fault::Fault;
use crate::scan;
use crate::value::{Number, Sequence, Text, Utf16, Value, is_java_blank, is_java_whitespace, json};

pub(super) const TABLE: &[BuiltIn] = &[
    count("length", OnText(|_, text| Ok(text.utf16_len().into())), |value| match value {
        Value::Text(short) if short.len() < 64 => Some(short.utf16_len()),
        _ => None,
    }),
    property("trim", OnText(|_, text| Ok(text.part(text.trim_matches(is_java_blank)).into()))),
    property("chop_linebreak", OnText(chop_linebreak)),
    property("upper_case", OnText(|call, text| change_case(call, text, Case::Upper, true))),
    property("lower_case", OnText(|call, text| change_case(call, text, Case::Lower, true))),
    property("c_upper_case", OnText(|call, text| change_case(call, text, Case::Upper, false))),
    property("c_lower_case", OnText(|call, text| change_case(call, text, Case::Lower, false))),
    property("cap_first", OnText(|call, text| change_first(call, text, Case::Upper))),
    property("uncap_first", OnText(|call, text| change_first(call, text, Case::Lower))),
    property("capitalize", OnText(capitalize)),
    property("word_list", OnText(word_list)),
    method("left_pad", 1, 2, OnText(|call, text| pad(call, text, true))),
    method("right_pad", 1, 2, OnText(|call, text| pad(call, text, false))),
    method("substring", 1, 2, OnText(substring)),
    method("starts_with", 1, 1, OnText(|call, text| Ok(text.starts_with(call.text(0)?).into()))),
    method("ends_with", 1, 1, OnText(|call, text| Ok(text.ends_with(call.text(0)?).into()))),
    method(
        "remove_beginning",
        1,
        1,
        OnText(|call, text| Ok(text.part(text.strip_prefix(call.text(0)?).unwrap_or(text)).into())),
    ),
    method(
        "remove_ending",
        1,
        1,
        OnText(|call, text| Ok(text.part(text.strip_suffix(call.text(0)?).unwrap_or(text)).into())),
    ),
    method("ensure_ends_with", 1, 1, OnText(ensure_ends_with)),
    property("boolean", OnText(boolean)),
    property("number", OnText(number)),
    property("eval", OnText(eval)),
    property("eval_json", OnText(eval_json)),
    method("absolute_template_name", 0, 1, OnText(absolute_template_name)),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Upper,
    Lower,
}

impl Case {
    fn of_text(self, text: &str, language: Option<&Language>) -> String {
        let has_dotless_i = language.is_some_and(has_dotless_i);
        match self {
            Self::Upper if has_dotless_i => text.replace('i', "İ").to_uppercase(),
            Self::Lower if has_dotless_i => text.replace('I', "ı").replace('İ', "i").to_lowercase(),
            Self::Upper => text.to_uppercase(),
            Self::Lower => text.to_lowercase(),
        }
    }

    fn of_ascii(self, text: &mut str) {
        match self {
            Self::Upper => text.make_ascii_uppercase(),
            Self::Lower => text.make_ascii_lowercase(),
        }
    }

    /// Java changes one UTF-16 unit into one other, so `ß` stays.
    fn of_character(self, character: char) -> char {
        let mut upper = character.to_uppercase();
        match self {
            _ if character.len_utf16() > 1 => None,
            Self::Upper => upper.next().filter(|_| upper.next().is_none()),
            Self::Lower => character.to_lowercase().next(),
        }
        .unwrap_or(character)
    }
}

fn has_dotless_i(language: &Language) -> bool {
    matches!(language.code(), "tr" | "az")
}

fn change_case<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>, case: Case, is_local: bool) -> Answer<'a> {
    // One character can become three.
    call.run.reserve(3 * text.len())?;
    if scan::is_ascii(text.as_bytes()) && !(is_local && has_dotless_i(&call.run.settings.language)) {
        return call.run.edited(text, |text| case.of_ascii(text)).map(Value::Text);
    }
    let changed = case.of_text(text, is_local.then_some(&call.run.settings.language));
    call.run.edited(&changed, |_| {}).map(Value::Text)
}

fn change_first<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>, case: Case) -> Answer<'a> {
    if text.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
        return call.run.edited(text, |text| case.of_ascii(&mut text[..1])).map(Value::Text);
    }
    let mut rest = text.trim_start_matches(is_java_whitespace).chars();
    let spaces = &text[..text.len() - rest.as_str().len()];
    match rest.next().map(|first| (first, case.of_character(first))) {
        Some((first, changed)) if changed != first => {
            call.join(&[spaces, changed.encode_utf8(&mut [0; 4]), rest.as_str()])
        }
        _ => Ok(text.clone().into()),
    }
}

fn capitalize<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    const GAPS: [char; 4] = [' ', '\t', '\n', '\r'];
    call.build(|run, out| {
        run.reserve(3 * text.len())?;
        if scan::is_ascii(text.as_bytes()) {
            let mut starts_word = true;
            out.extend(text.bytes().map(|byte| {
                let letter = if starts_word { byte.to_ascii_uppercase() } else { byte.to_ascii_lowercase() };
                starts_word = GAPS.contains(&byte.into());
                char::from(letter & 0x7F)
            }));
            return Ok(());
        }
        text.split_inclusive(GAPS).try_for_each(|word| {
            let (first, rest) = word.split_at(word.ceil_char_boundary(1));
            out.extend(first.chars().flat_map(char::to_uppercase));
            run.append(out, &rest.to_lowercase())
        })
    })
}

fn chop_linebreak<'a>(_: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    Ok(text.part(text.strip_suffix("\r\n").or_else(|| text.strip_suffix(['\n', '\r'])).unwrap_or(text)).into())
}

fn word_list<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    // No text has more words than every second byte.
    call.run.budget.check_allocation(text.len() / 2 * size_of::<Value<'_>>())?;
    let (bytes, mut words) = (text.as_bytes(), SmallVec::<[_; 32]>::new());
    let (mut start, mut end) = (0, 0);
    while end < bytes.len() {
        end += scan::position(&bytes[end..], |word| word.below(b'!')).unwrap_or(bytes.len() - end);
        if bytes.get(end).is_none_or(u8::is_ascii_whitespace) {
            if start < end {
                words.push(start..end);
            }
            start = end + 1;
        }
        end += 1;
    }
    if start < bytes.len() {
        words.push(start..bytes.len());
    }
    call.run.budget.charge(words.len())?;
    Ok(Sequence::of_texts(words.iter().map(|word| text.slice(word.clone()))).into())
}

/// The filler lies under the whole width like a ruler, so on the right it need not start with its first character.
fn pad<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>, is_left: bool) -> Answer<'a> {
    let (width, filler) = (call.integer(0)?.max(0) as usize, call.optional_text(1)?.unwrap_or(" "));
    let length = text.utf16_len();
    if width <= length {
        return Ok(text.clone().into());
    } else if filler.is_empty() {
        return Err(Fault::new(format!("the filler of ?{} is empty", call.built_in.name)));
    }
    call.build(|run, out| {
        run.reserve(text.len() + (width - length) * if filler.len() == 1 { 1 } else { 3 })?;
        if !is_left {
            out.push_str(text);
        }
        let count = width - length;
        if let &[byte] = filler.as_bytes() {
            out.extend(std::iter::repeat_n(char::from(byte & 0x7F), count));
        } else {
            let skipped = if is_left { 0 } else { length % filler.utf16_len() };
            let units = filler.encode_utf16().cycle().skip(skipped).take(count);
            out.extend(char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)));
        }
        if is_left {
            out.push_str(text);
        }
        Ok(())
    })
}

fn substring<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let length = text.utf16_len() as i64;
    let (start, end) = (call.integer(0)?, call.optional_integer(1)?.unwrap_or(length));
    if !(0 <= start && start <= end && end <= length) {
        return Err(Fault::new(format!("a text of length {length} has no part from {start} to {end}"))
            .hint("Write text[start..*length] to take at most that many characters"));
    }
    Ok(text.utf16_slice(start as usize..end as usize).into())
}

fn ensure_ends_with<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let suffix = call.text(0)?;
    if text.ends_with(suffix) { Ok(text.clone().into()) } else { call.join(&[text, suffix]) }
}

fn boolean<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let by_setting =
        || [true, false].into_iter().find(|boolean| *call.run.settings.boolean_or_default(*boolean) == **text);
    let boolean = text.parse::<bool>().ok().or_else(by_setting);
    boolean
        .map(Value::from)
        .ok_or_else(|| call.blamed(Fault::new(format!("{} is neither true nor false", abridged(text)))))
}

fn number<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let number = match &**text {
        "INF" | "Infinity" => Number::Double(f64::INFINITY),
        "-INF" | "-Infinity" => Number::Double(f64::NEG_INFINITY),
        "NaN" => Number::Double(f64::NAN),
        _ => Number::parse(text)?.ok_or_else(|| {
            Fault::new(format!("{} is not a number", abridged(text)))
                .hint("Write it with a point and no grouping: 1234.5")
        })?,
    };
    call.run.budget.charge(number.cost())?;
    Ok(number.into())
}

fn eval<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    call.run.evaluate_source(text).map_err(|fault| match fault.is_syntax_error() {
        true => call.blamed(fault.within("?eval cannot read its text")),
        false => fault.within("?eval failed"),
    })
}

fn eval_json<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    call.run.reserve(text.len() * size_of::<Value<'_>>())?;
    json::parse(text, json::Dialect::WithComments, call.run.budget)
        .map_err(|it| call.blamed(it.within("?eval_json failed")))
}

fn absolute_template_name<'a>(call: &mut Call<'_, 'a>, name: &Text<'a>) -> Answer<'a> {
    let base = call.optional_text(0)?.unwrap_or_default();
    let scheme_length = |name: &str| name.find("://").filter(|at| *at > 0).map(|at| at + "://".len());
    if scheme_length(name).is_some() {
        return Ok(name.clone().into());
    }
    let (root, path) = scheme_length(base).map_or(("/", base.trim_start_matches('/')), |length| base.split_at(length));
    match name.strip_prefix('/') {
        Some(from_root) => call.join(&[root, from_root]),
        None => call.join(&[root, &path[..path.rfind('/').map_or(0, |slash| slash + 1)], name]),
    }
}
