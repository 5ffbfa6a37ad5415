//! JSON to values. Numbers stay exact, keys keep their order, and text without escapes is not copied.

use std::rc::Rc;

use crms_base::Budget;

use super::{Hash, Number, Sequence, Text, Value};
use crate::fault::{Fault, Outcome};
use crate::limits::MAX_VALUE_DEPTH;
use crate::scan;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// RFC 8259.
    Strict,
    /// `?eval_json` also takes comments and no-break spaces.
    WithComments,
}

/// A mistake is a syntax fault with its offset into `source`.
pub(crate) fn parse<'a>(source: &Text<'a>, dialect: Dialect, budget: &Budget) -> Outcome<Value<'a>> {
    let offset = if source.starts_with('\u{FEFF}') { '\u{FEFF}'.len_utf8() } else { 0 };
    let (items, members) = (Vec::new(), Vec::new());
    let mut reader = Reader { source, bytes: source.as_bytes(), offset, dialect, budget, items, members };
    reader.value(0, |reader, value| reader.items.push(value))?;
    match reader.next_token() {
        None => Ok(reader.items.pop().unwrap_or_default()),
        Some(_) => Err(reader.expected("nothing more")),
    }
}

struct Reader<'r, 'a> {
    source: &'r Text<'a>,
    bytes: &'r [u8],
    offset: usize,
    dialect: Dialect,
    budget: &'r Budget,
    /// What the open arrays and objects hold, so that each is allocated once, at its final size.
    items: Vec<Value<'a>>,
    members: Vec<(Text<'a>, Value<'a>)>,
}

impl<'r, 'a> Reader<'r, 'a> {
    /// Hands the value to `keep`. Returned instead, each would be copied through memory twice.
    #[inline(always)]
    fn value(&mut self, depth: usize, keep: impl FnOnce(&mut Self, Value<'a>)) -> Outcome<()> {
        self.budget.tick()?;
        match self.next_token() {
            Some(b'"') => self.string().map(|text| keep(self, text.into())),
            Some(b'-' | b'0'..=b'9') => self.number().map(|number| keep(self, number.into())),
            Some(b'[' | b'{') if depth >= MAX_VALUE_DEPTH => {
                Err(self.mistake(format!("more than {MAX_VALUE_DEPTH} lists or objects lie inside one another")))
            }
            Some(b'[') => self.array(depth + 1).map(|array| keep(self, Value::Sequence(array))),
            Some(b'{') => self.object(depth + 1).map(|object| keep(self, Value::Hash(object))),
            _ => self.keyword().map(|boolean| keep(self, boolean.map_or(Value::Missing, Value::Boolean))),
        }
    }

    /// `None` for `null`.
    fn keyword(&mut self) -> Outcome<Option<bool>> {
        match () {
            () if self.eat("true") => Ok(Some(true)),
            () if self.eat("false") => Ok(Some(false)),
            () if self.eat("null") => Ok(None),
            () => Err(self.expected("a value")),
        }
    }

    fn array(&mut self, depth: usize) -> Outcome<Rc<Sequence<'a>>> {
        let first = self.items.len();
        let mut goes_on = self.open(b']');
        while goes_on {
            self.budget.check_allocation(2 * size_of_val(self.items.as_slice()))?;
            self.value(depth, |this, item| this.items.push(item))?;
            goes_on = self.separator(b']')?;
        }
        Sequence::new(self.items.split_off(first)).map(Rc::new)
    }

    fn object(&mut self, depth: usize) -> Outcome<Rc<Hash<'a>>> {
        let first = self.members.len();
        let mut goes_on = self.open(b'}');
        while goes_on {
            if self.next_token() != Some(b'"') {
                return Err(self.expected("a key in double quotes"));
            }
            let key = self.string()?;
            if self.next_token() != Some(b':') {
                return Err(self.expected("a colon"));
            }
            self.offset += 1;
            self.value(depth, |this, value| this.members.push((key, value)))?;
            goes_on = self.separator(b'}')?;
        }
        Hash::new(self.members.split_off(first)).map(Rc::new)
    }

    /// Passes an opening bracket, and its closing one if nothing lies between. Whether something does.
    fn open(&mut self, closer: u8) -> bool {
        self.offset += 1;
        let is_empty = self.next_token() == Some(closer);
        self.offset += usize::from(is_empty);
        !is_empty
    }

    /// Passes a comma or the closing bracket. Whether it was a comma.
    #[inline(always)]
    fn separator(&mut self, closer: u8) -> Outcome<bool> {
        match self.next_token() {
            Some(token) if token == b',' || token == closer => {
                self.offset += 1;
                Ok(token == b',')
            }
            _ => Err(self.expected(&format!("a comma or {}", char::from(closer)))),
        }
    }

    #[inline(always)]
    fn string(&mut self) -> Outcome<Text<'a>> {
        self.offset += 1;
        let start = self.offset;
        self.skip_unescaped();
        if self.bytes.get(self.offset) != Some(&b'"') {
            return Ok(Text::copy(&self.escaped_string(start)?));
        }
        self.offset += 1;
        Ok(self.source.slice(start..self.offset - 1))
    }

    #[inline(never)]
    fn escaped_string(&mut self, mut start: usize) -> Outcome<String> {
        let mut text = String::new();
        loop {
            text.push_str(&self.source[start..self.offset]);
            if self.eat("\"") {
                return Ok(text);
            } else if !self.eat("\\") {
                return Err(self.expected("a closing quote (write a line break as \\n)"));
            }
            text.push(self.escape()?);
            start = self.offset;
            self.skip_unescaped();
        }
    }

    #[inline(always)]
    fn skip_unescaped(&mut self) {
        let rest = &self.bytes[self.offset..];
        let stop = scan::position(rest, |word| word.equal(b'"') | word.equal(b'\\') | word.below(b' '));
        self.offset += stop.unwrap_or(rest.len());
    }

    fn escape(&mut self) -> Outcome<char> {
        let character = match self.bytes.get(self.offset) {
            Some(b'u') => return self.unicode_escape(),
            Some(&literal @ (b'"' | b'\\' | b'/')) => char::from(literal),
            Some(b'b') => '\u{8}',
            Some(b'f') => '\u{C}',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            _ => return Err(self.expected("one of \" \\ / b f n r t u after the backslash")),
        };
        self.offset += 1;
        Ok(character)
    }

    fn unicode_escape(&mut self) -> Outcome<char> {
        self.offset += 1;
        let first = self.code_unit()?;
        let second = if (0xD800..0xDC00).contains(&first) && self.eat("\\u") { self.code_unit()? } else { 0 };
        let decoded = char::decode_utf16([first, second]).next().and_then(Result::ok);
        decoded.ok_or_else(|| self.mistake("half of a surrogate pair stands alone"))
    }

    fn code_unit(&mut self) -> Outcome<u16> {
        let digits = self.source.get(self.offset..self.offset + 4).filter(|digits| !digits.starts_with('+'));
        let unit = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());
        let unit = unit.ok_or_else(|| self.expected("four hexadecimal digits"))?;
        self.offset += 4;
        Ok(unit)
    }

    #[inline(always)]
    fn number(&mut self) -> Outcome<Number> {
        let start = self.offset;
        self.eat_one(b"-");
        if !self.eat_one(b"0") {
            self.digits()?;
        }
        if self.eat_one(b".") {
            self.digits()?;
        }
        if self.eat_one(b"eE") {
            self.eat_one(b"+-");
            self.digits()?;
        }
        let Ok(Some(number)) = Number::parse(&self.source[start..self.offset]) else {
            return Err(Fault::syntax(start, "the number has too many digits"));
        };
        self.budget.charge(number.cost())?;
        Ok(number)
    }

    #[inline]
    fn digits(&mut self) -> Outcome<()> {
        let start = self.offset;
        self.skip_while(|byte| byte.is_ascii_digit());
        if self.offset > start { Ok(()) } else { Err(self.expected("a digit")) }
    }

    /// The next byte that is not white space, left unread.
    #[inline(always)]
    fn next_token(&mut self) -> Option<u8> {
        self.eat_one(b" ");
        match self.bytes.get(self.offset) {
            Some(&byte @ b'!'..=b'~') if byte != b'/' => Some(byte),
            _ => self.token_after_gap(),
        }
    }

    #[inline(never)]
    fn token_after_gap(&mut self) -> Option<u8> {
        loop {
            self.skip_while(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t'));
            if self.dialect == Dialect::Strict || !self.skip_comment() {
                return self.bytes.get(self.offset).copied();
            }
        }
    }

    fn skip_comment(&mut self) -> bool {
        if self.eat("//") {
            self.skip_while(|byte| byte != b'\n' && byte != b'\r');
            return true;
        }
        let length = self.source[self.offset..].strip_prefix("/*").and_then(|comment| comment.find("*/"));
        self.offset += length.map_or(0, |length| length + "/**/".len());
        length.is_some() || self.eat("\u{A0}") || self.eat("\u{FEFF}")
    }

    #[inline]
    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) {
        self.offset += self.bytes[self.offset..].iter().take_while(|byte| skips(**byte)).count();
    }

    #[inline(always)]
    fn eat_one(&mut self, choices: &[u8]) -> bool {
        let is_there = self.bytes.get(self.offset).is_some_and(|byte| choices.iter().any(|choice| choice == byte));
        self.offset += usize::from(is_there);
        is_there
    }

    #[inline]
    fn eat(&mut self, word: &str) -> bool {
        let is_there = self.bytes[self.offset..].starts_with(word.as_bytes());
        self.offset += if is_there { word.len() } else { 0 };
        is_there
    }

    #[cold]
    fn expected(&self, what: &str) -> Fault {
        let (before, rest) = self.source.split_at(self.offset);
        match rest.chars().next() {
            Some(']' | '}') if before.trim_end().ends_with(',') => {
                self.mistake("JSON allows no comma after the last item")
            }
            Some('/') if self.dialect == Dialect::Strict && rest[1..].starts_with(['/', '*']) => {
                self.mistake("JSON allows no comments")
            }
            Some('`') if rest.starts_with("```") => self.mistake("the ``` of a Markdown block are no part of JSON"),
            Some(found) => self.mistake(format!("expected {what}, but found {found:?}")),
            None => self.mistake(format!("expected {what}, but the JSON ends")),
        }
    }

    fn mistake(&self, detail: impl Into<String>) -> Fault {
        Fault::syntax(self.offset, detail)
    }
}
