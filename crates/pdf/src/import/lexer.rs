//! The tokens of a content stream or a CMap (7.2, 7.8.2), read one at a time and without copying.

use std::borrow::Cow;

use crms_base::Result;
use lopdf::{Dictionary, Object};
use memchr::memmem;

use super::damaged;

/// Each holds its bytes as they are written, a name without its solidus and a string without its brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Number(&'a [u8]),
    Name(&'a [u8]),
    Literal(&'a [u8]),
    Hex(&'a [u8]),
    /// A bracket of an array or a dictionary, `true`, `false` or `null`.
    Mark(&'a [u8]),
    Operator(&'a [u8]),
}

pub struct Lexer<'a> {
    rest: &'a [u8],
}

const SPACE: u8 = 16;
const DELIMITER: u8 = 32;
const OTHER: u8 = 64;

/// For each byte, its class (7.2.2), or else its value as a hexadecimal digit.
static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([OTHER; 256], 0u8);
    while byte.is_ascii() {
        classes[byte as usize] = match (byte, (byte as char).to_digit(16)) {
            (_, Some(value)) => value as u8,
            (b' ' | b'\n' | b'\r' | b'\t' | b'\x0c' | 0, _) => SPACE,
            (b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'{' | b'}' | b'/' | b'%', _) => DELIMITER,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

#[inline]
pub fn is_space(byte: u8) -> bool {
    CLASSES[usize::from(byte)] == SPACE
}

#[inline]
pub fn is_regular(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & (SPACE | DELIMITER) == 0
}

#[inline]
pub fn hex_byte(high: u8, low: u8) -> Option<u8> {
    let (high, low) = (CLASSES[usize::from(high)], CLASSES[usize::from(low)]);
    (high | low < 16).then_some(high << 4 | low)
}

/// Each delimiter, and each run of regular characters. Syntax with the same words means the same to every reader.
pub fn words(syntax: &[u8]) -> impl Iterator<Item = &[u8]> {
    syntax.chunk_by(|&one, &next| is_regular(one) && is_regular(next)).filter(|word| !is_space(word[0]))
}

impl<'a> Lexer<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        Self { rest: data }
    }

    /// What is not read yet.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Reads up to the next operator and returns it. Its operands replace those in the list.
    pub fn operation(&mut self, operands: &mut Vec<Token<'a>>) -> Result<Option<&'a [u8]>> {
        /// Far more than the kerned text of any line, or the entries of a CMap's section.
        const MAX_OPERANDS: usize = 1 << 20;
        operands.clear();
        while let Some(token) = self.token()? {
            match token {
                Token::Operator(operator) => return Ok(Some(operator)),
                _ if operands.len() == MAX_OPERANDS => return Err(damaged("an operator has too many operands")),
                operand => operands.push(operand),
            }
        }
        Ok(None)
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, skip: usize, belongs: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(skip + self.rest[skip..].iter().take_while(|&&byte| belongs(byte)).count())
    }

    #[inline]
    pub fn token(&mut self) -> Result<Option<Token<'a>>> {
        self.take_while(0, is_space);
        while self.rest.first() == Some(&b'%') {
            self.take_while(0, |byte| !matches!(byte, b'\n' | b'\r'));
            self.take_while(0, is_space);
        }
        Ok(Some(match self.rest {
            [] => return Ok(None),
            // Some writers leave no space between a number and its operator.
            [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => {
                Token::Number(self.take_while(1, |byte| matches!(byte, b'0'..=b'9' | b'-' | b'.')))
            }
            [b'/', ..] => Token::Name(&self.take_while(1, is_regular)[1..]),
            [b'<', b'<', ..] | [b'>', b'>', ..] => Token::Mark(self.take(2)),
            [b'[' | b']', ..] => Token::Mark(self.take(1)),
            [b'(', ..] => Token::Literal(self.enclosed(literal_end(self.rest))?),
            [b'<', ..] => Token::Hex(self.enclosed(memchr::memchr(b'>', self.rest))?),
            _ => match self.take_while(1, is_regular) {
                word @ (b"true" | b"false" | b"null") => Token::Mark(word),
                word => Token::Operator(word),
            },
        }))
    }

    fn enclosed(&mut self, end: Option<usize>) -> Result<&'a [u8]> {
        let end = end.ok_or_else(|| damaged("a string on a page does not end"))?;
        Ok(&self.take(end + 1)[1..end])
    }

    /// The data of an inline image (8.9.7), which follows `ID` and has at least so many bytes.
    pub fn image_data(&mut self, at_least: usize) -> Result<&'a [u8]> {
        // Nothing tells the length of filtered data. It ends at the first `EI` that text follows.
        let ends_image = |after: &[u8]| {
            let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
            after.first().is_none_or(u8::is_ascii_whitespace) && after.iter().take(8).all(is_text)
        };
        let data = self.rest.get(1..).unwrap_or_default();
        let mut ends = memmem::find_iter(data, b"EI").filter(|&end| end >= at_least && ends_image(&data[end + 2..]));
        let end = ends.next().ok_or_else(|| damaged("a picture on a page does not end"))?;
        self.rest = &data[end + 2..];
        Ok(&data[..end])
    }
}

/// The place of the bracket that closes the first.
fn literal_end(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut index) = (0usize, 0);
    loop {
        match bytes.get(index)? {
            b'\\' => index += 1,
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(index),
            b')' => depth -= 1,
            _ => {}
        }
        index += 1;
    }
}

impl<'a> Token<'a> {
    pub fn number(self) -> Option<f32> {
        let Self::Number(digits) = self else { return None };
        str::from_utf8(digits).ok()?.parse().ok()
    }

    pub fn name(self) -> Option<Cow<'a, [u8]>> {
        let Self::Name(written) = self else { return None };
        if !written.contains(&b'#') {
            return Some(written.into());
        }
        let mut parts = written.split(|&byte| byte == b'#');
        let mut name = parts.next().unwrap_or_default().to_vec();
        for part in parts {
            match part {
                [high, low, rest @ ..] if let Some(byte) = hex_byte(*high, *low) => {
                    name.extend([byte].iter().chain(rest))
                }
                _ => name.extend([b'#'].iter().chain(part)),
            }
        }
        Some(name.into())
    }

    pub fn string(self) -> Option<Vec<u8>> {
        let mut string = Vec::new();
        self.put_string(&mut string).then_some(string)
    }

    /// Appends the bytes of a string, if it is one. Kerned text has a string for each glyph, too many to allocate.
    #[inline]
    pub fn put_string(self, out: &mut Vec<u8>) -> bool {
        match self {
            Self::Hex(digits) => unhex(digits, out),
            Self::Literal(written) if written.iter().any(|byte| matches!(byte, b'\\' | b'\r')) => {
                unescape(written, out)
            }
            Self::Literal(written) => out.extend_from_slice(written),
            _ => return false,
        }
        true
    }
}

fn unhex(written: &[u8], out: &mut Vec<u8>) {
    let mut digits = written.iter().filter_map(|&byte| char::from(byte).to_digit(16));
    while let Some(high) = digits.next() {
        out.push((high << 4 | digits.next().unwrap_or(0)) as u8);
    }
}

fn unescape(mut written: &[u8], string: &mut Vec<u8>) {
    while let [first, rest @ ..] = written {
        let (byte, length) = match first {
            b'\\' => escape(rest),
            b'\r' => (Some(b'\n'), usize::from(rest.starts_with(b"\n"))),
            _ => (Some(*first), 0),
        };
        string.extend(byte);
        written = &rest[length..];
    }
}

/// The byte that a backslash in a string stands for (7.3.4.2), and how many of the bytes after it tell that.
pub fn escape(after: &[u8]) -> (Option<u8>, usize) {
    match after {
        [] => (None, 0),
        [b'\r', b'\n', ..] => (None, 2),
        [b'\r' | b'\n', ..] => (None, 1),
        [b'0'..=b'7', ..] => {
            let digits = after.iter().take(3).take_while(|byte| matches!(byte, b'0'..=b'7'));
            (Some(digits.clone().fold(0, |value, digit| value << 3 | (digit - b'0'))), digits.count())
        }
        [b'n', ..] => (Some(b'\n'), 1),
        [b'r', ..] => (Some(b'\r'), 1),
        [b't', ..] => (Some(b'\t'), 1),
        [b'b', ..] => (Some(8), 1),
        [b'f', ..] => (Some(12), 1),
        [other, ..] => (Some(*other), 1),
    }
}

/// Keys and values up to a closing bracket or the end.
pub fn dictionary<'a>(tokens: &mut impl Iterator<Item = Token<'a>>, depth: usize) -> Dictionary {
    std::iter::from_fn(|| Some((tokens.next()?.name()?.into_owned(), object(tokens, depth)?))).collect()
}

fn object<'a>(tokens: &mut impl Iterator<Item = Token<'a>>, depth: usize) -> Option<Object> {
    let (token, depth) = (tokens.next()?, depth.checked_sub(1)?);
    Some(match token {
        Token::Number(digits) if digits.contains(&b'.') => token.number()?.into(),
        Token::Number(_) => Object::Integer(token.number()? as i64),
        Token::Name(_) => Object::Name(token.name()?.into_owned()),
        Token::Literal(_) | Token::Hex(_) => Object::string_literal(token.string()?),
        Token::Mark(b"[") => Object::Array(std::iter::from_fn(|| object(tokens, depth)).collect()),
        Token::Mark(b"<<") => dictionary(tokens, depth).into(),
        Token::Mark(b"null") => Object::Null,
        Token::Mark(word @ (b"true" | b"false")) => Object::Boolean(word == b"true"),
        Token::Mark(_) | Token::Operator(_) => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_are_read_however_they_are_spelled() {
        let mut operands = Vec::new();
        let mut lexer = Lexer::new(b"% (\r/A#20b#zz[(a(b)\\)\\101\\\r\nc\\0\r)-.5<4 1F>]1w");
        assert_eq!(lexer.operation(&mut operands).unwrap(), Some(&b"w"[..]));
        assert_eq!(*operands[0].name().unwrap(), *b"A b#zz");
        assert_eq!(*operands[2].string().unwrap(), *b"a(b))Ac\0\n");
        assert_eq!((operands[3].number(), operands[6].number()), (Some(-0.5), Some(1.0)));
        assert_eq!(*operands[4].string().unwrap(), *b"A\xf0");
        assert_eq!(lexer.operation(&mut operands).unwrap(), None);
    }

    #[test]
    fn an_inline_image_may_hold_the_word_that_ends_it() {
        assert_eq!(Lexer::new(b" a EI \x80\x81 EI Q").image_data(0).unwrap(), b"a EI \x80\x81 ");
        assert_eq!(Lexer::new(b" a EI b EI Q").image_data(6).unwrap(), b"a EI b ");
        assert!(Lexer::new(b" abc").image_data(0).is_err());
    }
}
