//! Built-ins that look for something in text, plainly or by a regular expression.

use std::ops::Range;
use std::rc::Rc;

use memchr::memmem;

use super::Implementation::{Any, Text as OnText};
use super::{Answer, BuiltIn, Call, method, property, text_method};
use crate::fault::{Fault, Outcome};
use crate::interpreter::Interpreter;
use crate::regex::{Flags, Matches, Search};
use crate::scan;
use crate::value::{Sequence, Text, Utf16, Value};

pub(super) const TABLE: &[BuiltIn] = &[
    method("contains", 1, 1, OnText(|call, text| Ok(text.contains(call.text(0)?).into()))),
    method("index_of", 1, 2, OnText(index_of)),
    method("last_index_of", 1, 2, OnText(last_index_of)),
    method("keep_before", 1, 2, OnText(|call, text| keep(call, text, Keep::Before, false))),
    method("keep_after", 1, 2, OnText(|call, text| keep(call, text, Keep::After, false))),
    method("keep_before_last", 1, 2, OnText(|call, text| keep(call, text, Keep::Before, true))),
    method("keep_after_last", 1, 2, OnText(|call, text| keep(call, text, Keep::After, true))),
    method("ensure_starts_with", 1, 3, OnText(ensure_starts_with)),
    text_method("split", 1, 2, OnText(split)),
    text_method("replace", 2, 3, OnText(replace)),
    text_method("matches", 1, 2, OnText(matches)),
    property("groups", Any(groups)),
];

/// In time linear in both lengths.
#[inline(always)]
fn find(text: &str, needle: &str) -> Option<usize> {
    match needle.as_bytes() {
        // For a short needle in a short text, setting up a clever search costs more than it saves.
        [first, rest @ ..] if rest.len() < 8 && text.len() < 256 => {
            let (bytes, mut start) = (text.as_bytes(), 0);
            loop {
                start += scan::position(&bytes[start..], |word| word.equal(*first))?;
                if bytes[start + 1..].iter().take(rest.len()).eq(rest) {
                    return Some(start);
                }
                start += 1;
            }
        }
        needle => memmem::find(text.as_bytes(), needle),
    }
}

/// The letters of a built-in's last argument.
#[derive(Clone, Copy, Default)]
struct Letters {
    flags: Flags,
    is_regex: bool,
    only_first: bool,
}

impl Letters {
    /// Unknown letters are ignored, as in FreeMarker.
    fn read(letters: &str) -> Self {
        let mut this = Self::default();
        for letter in letters.bytes() {
            match letter {
                b'i' => this.flags.ignores_case = true,
                b'm' => this.flags.is_multiline = true,
                b's' => this.flags.dot_matches_all = true,
                b'c' => this.flags.allows_comments = true,
                b'r' => this.is_regex = true,
                b'f' => this.only_first = true,
                _ => {}
            }
        }
        this
    }

    #[inline]
    fn of_argument(call: &Call<'_, '_>, index: usize) -> Outcome<Self> {
        Ok(call.optional_text(index)?.map(Self::read).unwrap_or_default())
    }

    /// The built-ins that keep a part refuse the letters that would have no effect.
    fn strictly(self) -> Outcome<Self> {
        let Flags { is_multiline, dot_matches_all, allows_comments, .. } = self.flags;
        if !self.is_regex && (is_multiline || dot_matches_all || allows_comments) {
            return Err(Fault::new("the flags m, s and c need the flag r"));
        }
        Ok(self)
    }
}

/// The matches of a needle, one after the other.
enum Finder<'t> {
    Plain { text: &'t str, needle: &'t str, next_start: usize },
    Regex(Search<'t>),
}

impl<'t> Finder<'t> {
    #[inline]
    fn new<'a: 't>(call: &Call<'t, 'a>, text: &'t str, letters: Letters) -> Outcome<Self> {
        let needle = call.text(0)?;
        let flags = match letters {
            Letters { is_regex: true, flags, .. } => flags,
            _ if letters.flags.ignores_case => {
                Flags { ignores_case: true, folds_unicode: true, is_literal: true, ..Flags::default() }
            }
            _ => return Ok(Self::Plain { text, needle, next_start: 0 }),
        };
        Search::new(needle, flags, text, call.run.budget).map(Self::Regex)
    }

    #[inline]
    fn next(&mut self) -> Outcome<Option<Range<usize>>> {
        match self {
            Self::Regex(search) => search.next_match(),
            Self::Plain { text, needle, next_start } => {
                let start =
                    text.get(*next_start..).and_then(|rest| find(rest, needle)).map(|found| *next_start + found);
                Ok(start.map(|start| {
                    let step = text[start..].chars().next().map_or(1, char::len_utf8);
                    *next_start = start + if needle.is_empty() { step } else { needle.len() };
                    start..start + needle.len()
                }))
            }
        }
    }

    /// The match that starts last, even if it overlaps another.
    fn last(self) -> Outcome<Option<Range<usize>>> {
        match self {
            Self::Plain { text, needle, .. } => Ok(text.rfind(needle).map(|start| start..start + needle.len())),
            Self::Regex(mut search) => {
                let mut last = None;
                while let Some(found) = search.next_match()? {
                    search.resume_after(found.start);
                    last = Some(found);
                }
                Ok(last)
            }
        }
    }
}

fn position(text: &str, offset: Option<usize>) -> Value<'static> {
    offset.map_or((-1_i64).into(), |offset| text[..offset].utf16_len().into())
}

fn index_of<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let needle = call.text(0)?;
    let (start, _) = text.locate_unit(call.optional_integer(1)?.unwrap_or(0).max(0) as usize);
    Ok(position(text, find(&text[start..], needle).map(|found| start + found)))
}

fn last_index_of<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let needle = call.text(0)?;
    let latest = usize::try_from(call.optional_integer(1)?.unwrap_or(i32::MAX.into())).ok().map(|index| {
        let (boundary, is_split) = text.locate_unit(index);
        boundary - usize::from(is_split)
    });
    Ok(position(text, latest.and_then(|latest| text[..text.floor_char_boundary(latest + needle.len())].rfind(needle))))
}

#[derive(Clone, Copy)]
enum Keep {
    Before,
    After,
}

fn keep<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>, side: Keep, is_last: bool) -> Answer<'a> {
    let mut finder = Finder::new(call, text, Letters::of_argument(call, 1)?.strictly()?)?;
    Ok(match (side, if is_last { finder.last()? } else { finder.next()? }) {
        (Keep::Before, found) => text.slice(0..found.map_or(text.len(), |found| found.start)),
        (Keep::After, found) => text.slice(found.map_or(text.len(), |found| found.end)..text.len()),
    }
    .into())
}

/// With two arguments the first is a regular expression.
fn ensure_starts_with<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let letters = Letters::read(call.optional_text(2)?.unwrap_or(if call.arguments.len() == 2 { "r" } else { "" }));
    let prefix = call.text(usize::from(call.arguments.len() > 1))?;
    let is_there = Finder::new(call, text, letters.strictly()?)?.next()?.is_some_and(|found| found.start == 0);
    if is_there { Ok(text.clone().into()) } else { call.join(&[prefix, text]) }
}

fn split<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let (letters, budget) = (Letters::of_argument(call, 1)?, call.run.budget);
    let mut parts = Sequence::default();
    if !letters.is_regex && call.text(0)?.is_empty() {
        for unit in text.encode_utf16() {
            let character = char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            parts.push(Text::copy(character.encode_utf8(&mut [0; 4])).into(), budget)?;
        }
        return Ok(parts.into());
    }
    let (mut finder, mut start) = (Finder::new(call, text, letters)?, 0);
    // `Pattern.split` drops empty parts at the end, so those wait until another part follows.
    let mut waiting = 0;
    let mut add = |part: Range<usize>| {
        if letters.is_regex && part.is_empty() && !text.is_empty() {
            waiting += 1;
            return Ok(());
        }
        (0..std::mem::take(&mut waiting)).try_for_each(|_| parts.push("".into(), budget))?;
        parts.push(text.slice(part).into(), budget)
    };
    while let Some(found) = finder.next()? {
        if found.end > 0 {
            add(std::mem::replace(&mut start, found.end)..found.start)?;
        }
    }
    add(start..text.len())?;
    Ok(parts.into())
}

fn replace<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let replacement = call.text(1)?;
    if call.arguments.len() == 2 && find(text, call.text(0)?).is_none() {
        return Ok(text.clone().into());
    }
    replace_matches(call, text, replacement)
}

#[inline(never)]
fn replace_matches<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>, replacement: &str) -> Answer<'a> {
    let letters = Letters::of_argument(call, 2)?;
    let mut finder = Finder::new(call, text, letters)?;
    if let Finder::Regex(search) = &mut finder
        && letters.is_regex
        && replacement.contains(['$', '\\'])
    {
        let replaced = call.build(|run, out| replace_with_groups(run, search, text, replacement, letters, out));
        return replaced.map_err(|fault| call.blamed(fault));
    }
    let Some(first) = finder.next()? else { return Ok(text.clone().into()) };
    call.build(|run, out| {
        let (mut next, mut written) = (Some(first), 0);
        while let Some(found) = next {
            run.append(out, &text[std::mem::replace(&mut written, found.end)..found.start])?;
            run.append(out, replacement)?;
            next = if letters.only_first { None } else { finder.next()? };
        }
        run.append(out, &text[written..])
    })
}

fn replace_with_groups(
    run: &Interpreter<'_>,
    search: &mut Search<'_>,
    text: &str,
    replacement: &str,
    letters: Letters,
    out: &mut String,
) -> Outcome<()> {
    let mut written = 0;
    while let Some(groups) = search.next_groups()? {
        let whole = groups[0].clone().unwrap_or_default();
        run.append(out, &text[written..whole.start.max(written)])?;
        written = whole.end;
        let mut rest = replacement;
        while let Some(special) = rest.find(['$', '\\']) {
            run.append(out, &rest[..special])?;
            let after = &rest[special + 1..];
            let inserted;
            (inserted, rest) = match rest.as_bytes()[special] {
                b'\\' if !after.is_empty() => after.split_at(after.ceil_char_boundary(1)),
                _ => group_reference(after, search)
                    .map(|(group, rest)| (&text[groups[group].clone().unwrap_or_default()], rest))?,
            };
            run.append(out, inserted)?;
        }
        run.append(out, rest)?;
        if letters.only_first {
            break;
        }
    }
    run.append(out, &text[written..])
}

/// Reads what follows a `$`: `{name}`, or as many digits as still name a group.
fn group_reference<'r>(text: &'r str, search: &Search<'_>) -> Outcome<(usize, &'r str)> {
    let by_number = (1..=text.bytes().take_while(u8::is_ascii_digit).count().min(9)).map_while(|length| {
        Some((text[..length].parse().ok().filter(|group| *group < search.group_count())?, &text[length..]))
    });
    let by_name =
        || text.strip_prefix('{')?.split_once('}').and_then(|(name, rest)| Some((search.group_named(name)?, rest)));
    by_number.last().or_else(by_name).ok_or_else(|| {
        Fault::new("a $ or \\ in the replacement refers to no group")
            .hint("Write r\"\\$\" for a dollar sign, and r\"\\\\\" for a backslash")
    })
}

fn matches<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>) -> Answer<'a> {
    let pattern = call.arguments[0].as_text().ok_or_else(|| call.bad_argument(0, "text"))?;
    let matches = Matches::new(text.clone(), pattern, Letters::of_argument(call, 1)?.flags, call.run.budget);
    matches.map(|matches| Value::Matches(Rc::new(matches)))
}

fn groups<'a>(call: &mut Call<'_, 'a>, value: &Value<'a>) -> Answer<'a> {
    let budget = call.run.budget;
    let texts = |matches: &Matches<'a>, groups: &[Option<Range<usize>>]| {
        let texts = groups.iter().map(|group| matches.text.slice(group.clone().unwrap_or_default()).into());
        Sequence::collect(texts, budget).map(Value::from)
    };
    match value {
        Value::Match(matches, index) => texts(matches, matches.found_groups(*index)),
        Value::Matches(matches) => match matches.whole_groups(budget)? {
            Ok(groups) => texts(matches, &groups),
            // There are as many groups as ever, but none can be read.
            Err(count) => Ok(Sequence::new(vec![Value::Missing; count])?.into()),
        },
        other => Err(call.needs("the result of ?matches", other)),
    }
}
