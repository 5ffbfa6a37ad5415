//! The tokens inside a tag or an interpolation.

use std::borrow::Cow;

use super::Span;

/// Each spelling and the operator that it stands for. A longer spelling comes before its prefixes.
#[rustfmt::skip]
const MARKS: [(&str, &str); 55] = [
    ("...", "..."), ("..<", "..<"), ("..!", "..<"), ("..*", "..*"), ("..", ".."), (".", "."),
    ("??", "??"), ("?", "?"), ("(", "("), (")", ")"), (",", ","), ("==", "=="), ("=", "="), ("!=", "!="), ("!", "!"),
    ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"), (";", ";"), (":", ":"),
    ("++", "++"), ("+=", "+="), ("+", "+"), ("--", "--"), ("-=", "-="), ("->", "->"), ("-&gt;", "->"), ("-", "-"),
    ("**", "**"), ("*=", "*="), ("*", "*"), ("/=", "/="), ("/", "/"), ("%=", "%="), ("%", "%"),
    ("<=", "<="), ("<", "<"), (">=", ">="), (">", ">"),
    ("&lt;=", "<="), ("&lt;", "<"), ("&gt;=", ">="), ("&gt;", ">"),
    ("\\lte", "<="), ("\\lt", "<"), ("\\gte", ">="), ("\\gt", ">"),
    ("&amp;&amp;", "&&"), ("&&", "&&"), ("&", "&&"), ("\\and", "&&"), ("||", "||"), ("|", "||"), ("${", "${"),
];

#[rustfmt::skip]
const KEYWORDS: [(&str, &str); 9] = [
    ("true", "true"), ("false", "false"), ("in", "in"), ("as", "as"), ("using", "using"),
    ("lt", "<"), ("lte", "<="), ("gt", ">"), ("gte", ">="),
];

/// What may follow a backslash inside a name.
const ESCAPABLE_IN_NAMES: [char; 4] = ['-', '.', ':', '#'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    String,
    RawString,
    /// An operator, a bracket or a keyword, in its usual spelling.
    Mark(&'static str),
    /// A `!` before a space among named arguments, where the next name is no default value.
    FinalBang,
    /// White space after the name of a called macro.
    Space,
    TagEnd,
    EmptyTagEnd,
    End,
    Invalid(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub span: Span,
}

impl<'s> Token<'s> {
    /// A name without its backslashes.
    pub fn name(&self) -> Cow<'s, str> {
        if self.text.contains('\\') { self.text.replace('\\', "").into() } else { self.text.into() }
    }
}

/// What encloses the tokens, which decides the meaning of `>`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Enclosure {
    AngleTag,
    SquareTag,
    Interpolation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Ordinary,
    Callee,
    NamedArguments,
}

#[derive(Clone, Copy)]
pub(super) struct Lexer<'s> {
    text: &'s str,
    offset: usize,
    /// Where `text` lies in the template. It is not 0 inside a string literal.
    base: usize,
    pub enclosure: Enclosure,
    pub mode: Mode,
    pub open_parentheses: usize,
}

impl<'s> Lexer<'s> {
    pub fn new(text: &'s str, offset: usize, base: usize, enclosure: Enclosure) -> Self {
        Self { text, offset, base, enclosure, mode: Mode::Ordinary, open_parentheses: 0 }
    }

    pub fn next(&mut self) -> Token<'s> {
        let rest = &self.text[self.offset..];
        if self.mode == Mode::Callee && self.open_parentheses == 0 && rest.starts_with(is_blank) {
            return self.token(Kind::Space, 0);
        }
        self.skip_blanks_and_comments();
        let rest = &self.text[self.offset..];
        let (kind, length) = match rest.as_bytes() {
            [] => return self.end(Kind::End),
            [b'"' | b'\'', ..] => return self.string(),
            [b'r', quote @ (b'"' | b'\''), content @ ..] => match memchr::memchr(*quote, content) {
                Some(length) => (Kind::RawString, length + "r''".len()),
                None => return self.unclosed_string(),
            },
            [b'#', b'{', ..] => (Kind::Mark("${"), 2),
            [b'0'..=b'9', ..] => (Kind::Number, number_length(rest)),
            _ => self.punctuation(rest).unwrap_or_else(|| word(rest)),
        };
        match kind {
            // These could have begun a token, so FreeMarker blames what follows.
            Kind::Invalid(_) if rest.starts_with(['#', '\\']) => self.offset += 1,
            Kind::Mark("(") => self.open_parentheses += 1,
            Kind::Mark(")") => self.open_parentheses = self.open_parentheses.saturating_sub(1),
            _ => {}
        }
        self.token(kind, length)
    }

    fn punctuation(&self, rest: &str) -> Option<(Kind, usize)> {
        match rest.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z', ..] => return None,
            _ if self.open_parentheses > 0 => {}
            [b'/', b'>' | b']', ..] => return Some((Kind::EmptyTagEnd, 2)),
            [b'>', ..] if self.enclosure == Enclosure::AngleTag => return Some((Kind::TagEnd, 1)),
            // FreeMarker knows `>=` only in parentheses.
            [b'>', ..] => return Some((Kind::Mark(">"), 1)),
            [b'!', ..] if self.mode == Mode::NamedArguments && rest[1..].starts_with(is_blank) => {
                return Some((Kind::FinalBang, 1));
            }
            _ => {}
        }
        let mut candidates = MARKS.iter().filter(|mark| rest.as_bytes().first() == mark.0.as_bytes().first());
        candidates.find(|mark| rest.starts_with(mark.0)).map(|(spelling, mark)| (Kind::Mark(mark), spelling.len()))
    }

    fn string(&mut self) -> Token<'s> {
        let bytes = &self.text.as_bytes()[self.offset..];
        let mut length = 1;
        while let Some(found) = memchr::memchr2(bytes[0], b'\\', &bytes[length..]) {
            length += found + 1;
            match bytes[length - 1..] {
                [b'\\', b'x', digit, ..] if digit.is_ascii_hexdigit() => {}
                [b'\\', escaped, ..] if b"ntrfbgla\\'\"{=".contains(&escaped) => length += 1,
                [b'\\', ..] => {
                    self.offset += length + usize::from(bytes.get(length) == Some(&b'x'));
                    return self.token(Kind::Invalid("a backslash starts no known escape; write \\\\, or r\"…\""), 0);
                }
                _ => return self.token(Kind::String, length),
            }
        }
        self.unclosed_string()
    }

    fn unclosed_string(&mut self) -> Token<'s> {
        self.offset = self.text.len();
        self.token(Kind::Invalid("a string lacks its closing quote"), 0)
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            let rest = self.text[self.offset..].trim_start_matches(is_blank);
            self.offset = self.text.len() - rest.len();
            let [b'<' | b'[', b'#' | b'!', b'-', b'-', comment @ ..] = rest.as_bytes() else { return };
            let end = comment.windows(3).position(|window| matches!(window, b"-->" | b"--]"));
            self.offset += end.map_or(rest.len(), |end| end + "<#---->".len());
        }
    }

    /// FreeMarker blames the last character for an early end.
    fn end(&self, kind: Kind) -> Token<'s> {
        let end = self.base + self.text.len();
        Token { kind, text: "", span: Span::new(end.saturating_sub(1), end) }
    }

    fn token(&mut self, kind: Kind, length: usize) -> Token<'s> {
        let start = self.offset;
        self.offset += length;
        Token {
            kind,
            text: &self.text[start..self.offset],
            span: Span::new(self.base + start, self.base + self.offset),
        }
    }
}

pub(super) fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        None | Some(0) => whole,
        Some(fraction) => whole + 1 + fraction,
    }
}

pub(super) fn name_length(text: &str) -> usize {
    let mut characters = text.char_indices().peekable();
    while let Some((offset, character)) = characters.next() {
        let belongs = match character {
            '\\' => characters.next_if(|(_, escaped)| ESCAPABLE_IN_NAMES.contains(escaped)).is_some(),
            _ => character.is_alphanumeric() || matches!(character, '_' | '$' | '@'),
        };
        if !belongs {
            return offset;
        }
    }
    text.len()
}

fn word(text: &str) -> (Kind, usize) {
    let length = name_length(text);
    match KEYWORDS.iter().find(|keyword| keyword.0 == &text[..length]) {
        Some((_, mark)) => (Kind::Mark(mark), length),
        None if length > 0 => (Kind::Name, length),
        None if text.starts_with(['“', '”', '„', '‘', '’']) => {
            (Kind::Invalid("strings need straight quotes"), 0)
        }
        None if text.starts_with(|first: char| first.is_whitespace() || matches!(first, '\u{200B}' | '\u{FEFF}')) => {
            (Kind::Invalid("a no-break or invisible space stands here; type an ordinary one"), 0)
        }
        None => (Kind::Invalid("this character has no meaning in an expression"), 0),
    }
}
