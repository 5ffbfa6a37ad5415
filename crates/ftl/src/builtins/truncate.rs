//! `?truncate` and its variants, with the defaults of FreeMarker's algorithm.

use super::Implementation::Text as OnText;
use super::{Answer, BuiltIn, Call, method};
use crate::fault::Fault;
use crate::scan;
use crate::value::{Text, Utf16, Value, is_java_whitespace};

pub(super) const TABLE: &[BuiltIn] = &[
    method("truncate", 1, 3, OnText(|call, text| truncate(call, text, Boundary::Either, false))),
    method("truncate_w", 1, 3, OnText(|call, text| truncate(call, text, Boundary::Word, false))),
    method("truncate_c", 1, 3, OnText(|call, text| truncate(call, text, Boundary::Character, false))),
    method("truncate_m", 1, 3, OnText(|call, text| truncate(call, text, Boundary::Either, true))),
    method("truncate_w_m", 1, 3, OnText(|call, text| truncate(call, text, Boundary::Word, true))),
    method("truncate_c_m", 1, 3, OnText(|call, text| truncate(call, text, Boundary::Character, true))),
];

const DOTS: [char; 2] = ['.', '…'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Boundary {
    Word,
    Character,
    /// A word's end, if three quarters of the length are then used.
    Either,
}

fn truncate<'a>(call: &mut Call<'_, 'a>, text: &Text<'a>, boundary: Boundary, allows_markup: bool) -> Answer<'a> {
    let length_at = |index| match call.optional_integer(index)? {
        Some(..0) => Err(Fault::new(format!("argument {} of ?{} is negative", index + 1, call.built_in.name))),
        length => Ok(length.map(|length| length as usize)),
    };
    let (limit, stated_length) = (length_at(0)?.unwrap_or(0), length_at(2)?);
    let terminator = call.arguments.get(1).cloned().unwrap_or("[...]".into());
    let shown = match &terminator {
        Value::Markup(markup) if allows_markup => Text::copy(&visible_text(markup.as_str())),
        other => other.as_text().ok_or_else(|| call.bad_argument(1, "text"))?,
    };
    if text.utf16_len() <= limit {
        return Ok(text.clone().into());
    } else if allows_markup && call.arguments.len() == 1 {
        return Err(
            Fault::new(format!("?{} needs a terminator", call.built_in.name)).hint("Pass one, or leave out the _m")
        );
    }
    call.run.reserve(4 * limit + shown.len())?;
    let terminator_length = stated_length.unwrap_or_else(|| shown.utf16_len());
    let units: Vec<_> = match text.get(..=limit).filter(|head| scan::is_ascii(head.as_bytes())) {
        Some(head) => head.bytes().map(char::from).collect(),
        None => text.encode_utf16().take(limit + 1).map(|unit| char::from_u32(unit.into()).unwrap_or('?')).collect(),
    };
    let cutter = Cutter { units: &units, limit, terminator_length, removes_dots: shown.starts_with(DOTS) };
    let Some(end) = cutter.end(boundary) else { return Ok(terminator) };
    let (kept, space) = (text.utf16_slice(0..end), if cutter.takes_space(end) { " " } else { "" });
    match terminator.as_str() {
        Some(terminator) => call.join(&[&kept, space, terminator]),
        None => call.run.add(Text::concat(&[&kept, space]).into(), &terminator, [None; 2]),
    }
}

/// Markup without its tags, and with one character for each entity.
fn visible_text(markup: &str) -> String {
    let (mut visible, mut rest) = (String::new(), markup);
    while let Some(start) = rest.find(['<', '&']) {
        visible.push_str(&rest[..start]);
        let is_tag = rest[start..].starts_with('<');
        let (inside, after) = rest[start + 1..].split_once(if is_tag { '>' } else { ';' }).unwrap_or_default();
        visible.extend((!is_tag).then_some(if matches!(inside, "hellip" | "#8230" | "#x2026" | "#46") {
            '…'
        } else {
            '?'
        }));
        rest = after;
    }
    visible + rest
}

struct Cutter<'u> {
    /// One for each UTF-16 unit, up to the first that must go.
    units: &'u [char],
    limit: usize,
    terminator_length: usize,
    /// A terminator that starts with dots swallows those before it.
    removes_dots: bool,
}

impl Cutter<'_> {
    /// How much to keep. `None` if that is nothing.
    fn end(&self, boundary: Boundary) -> Option<usize> {
        let room = self.limit.checked_sub(self.terminator_length)?;
        if boundary != Boundary::Character {
            let reserved = self.terminator_length + usize::from(self.terminator_length > 0);
            let shortest =
                if boundary == Boundary::Word { 0 } else { (3 * self.limit).div_ceil(4).saturating_sub(reserved) };
            let at_word = (shortest.max(1)..=self.limit.saturating_sub(reserved)).rfind(|end| self.ends_word(*end));
            if at_word.is_some() || boundary == Boundary::Word {
                return at_word;
            }
        }
        let mut end = room - usize::from(self.takes_space(room));
        while let Some(last) = end.checked_sub(1).map(|last| self.units[last]) {
            let is_swallowed = self.removes_dots && DOTS.contains(&last) && !self.takes_space(end);
            if !is_java_whitespace(last) && !is_swallowed {
                return Some(end);
            }
            end -= 1;
        }
        None
    }

    #[inline(always)]
    fn ends_word(&self, end: usize) -> bool {
        end > 0 && !is_java_whitespace(self.units[end - 1]) && is_java_whitespace(self.units[end])
    }

    /// After a whole word, a space comes before the terminator.
    fn takes_space(&self, end: usize) -> bool {
        self.terminator_length > 0 && self.ends_word(end)
    }
}
