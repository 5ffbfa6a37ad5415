//! Telling tags, comments and interpolations from the text around them.

use super::lexer::{Enclosure, is_blank};
use crate::fault::{Fault, Outcome};

/// What may follow the name of a directive.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// White space and parameters.
    Parameters,
    /// Only `>`.
    Bare,
    /// `>` or `/>`.
    Empty,
    /// Either `Parameters` or `Empty`.
    Optional,
}

/// Each directive, its shape, and whether it has an end tag.
const DIRECTIVES: [(&str, Shape, bool); 45] = [
    ("assign", Shape::Parameters, true),
    ("attempt", Shape::Bare, true),
    ("autoesc", Shape::Bare, true),
    ("break", Shape::Empty, false),
    ("call", Shape::Parameters, false),
    ("case", Shape::Parameters, false),
    ("comment", Shape::Bare, true),
    ("compress", Shape::Bare, true),
    ("continue", Shape::Empty, false),
    ("default", Shape::Bare, false),
    ("else", Shape::Empty, false),
    ("elseif", Shape::Parameters, false),
    ("escape", Shape::Parameters, true),
    ("fallback", Shape::Empty, false),
    ("flush", Shape::Empty, false),
    ("foreach", Shape::Parameters, true),
    ("ftl", Shape::Optional, false),
    ("function", Shape::Parameters, true),
    ("global", Shape::Parameters, true),
    ("if", Shape::Parameters, true),
    ("import", Shape::Parameters, false),
    ("include", Shape::Parameters, false),
    ("items", Shape::Parameters, true),
    ("list", Shape::Parameters, true),
    ("local", Shape::Parameters, true),
    ("lt", Shape::Empty, false),
    ("macro", Shape::Parameters, true),
    ("nested", Shape::Optional, false),
    ("noautoesc", Shape::Bare, true),
    ("noescape", Shape::Bare, true),
    ("noparse", Shape::Bare, true),
    ("nt", Shape::Empty, false),
    ("on", Shape::Parameters, false),
    ("outputformat", Shape::Parameters, true),
    ("recover", Shape::Bare, true),
    ("recurse", Shape::Optional, false),
    ("return", Shape::Optional, false),
    ("rt", Shape::Empty, false),
    ("sep", Shape::Bare, true),
    ("setting", Shape::Parameters, false),
    ("stop", Shape::Optional, false),
    ("switch", Shape::Parameters, true),
    ("t", Shape::Empty, false),
    ("transform", Shape::Parameters, true),
    ("visit", Shape::Parameters, false),
];

/// The directives whose names have two words, in camel case.
const CAMEL_CASE: [&str; 7] = ["autoEsc", "elseIf", "forEach", "noAutoEsc", "noEscape", "noParse", "outputFormat"];

/// The name of a tag that calls a macro.
pub(super) const CALL: &str = "@";

#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub enclosure: Enclosure,
    /// Without it, the `#` may be left out.
    pub is_strict: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Construct {
    Interpolation { is_numeric: bool },
    Comment,
    Tag(Tag),
}

#[derive(Clone, Copy)]
pub(super) struct Tag {
    /// In lower case.
    pub name: &'static str,
    pub is_end: bool,
    pub start: usize,
    /// Where the parameters start or, if the tag has none, where it ends.
    pub rest: usize,
    pub has_parameters: bool,
    /// Whether it is in camel case, for the few names that show it.
    pub is_camel_case: Option<bool>,
}

impl Syntax {
    /// The next construct at or after `offset`, and where it starts.
    pub fn find(self, source: &str, offset: usize) -> Outcome<Option<(usize, Construct)>> {
        let opener = if self.enclosure == Enclosure::SquareTag { b'[' } else { b'<' };
        let rest = &source.as_bytes()[offset..];
        // Markup is full of brackets, so the search is for the rarer sign after them, unless that may be left out.
        let third = if self.is_strict { b'#' } else { opener };
        for found in memchr::memchr3_iter(b'{', b'@', third, rest) {
            let length = match rest[..=found] {
                [.., b'$' | b'#', b'{'] => 2,
                [.., b'{'] => continue,
                [.., last] if last == opener => 1,
                [.., bracket, _] if bracket == opener => 2,
                [.., bracket, b'/', _] if bracket == opener => 3,
                _ => continue,
            };
            let start = offset + found + 1 - length;
            let construct = match source.as_bytes()[start..] {
                [sigil @ (b'$' | b'#'), ..] => Some(Construct::Interpolation { is_numeric: sigil == b'#' }),
                [_, b'#', b'-', b'-', ..] => Some(Construct::Comment),
                _ => self.tag(source, start)?.map(Construct::Tag),
            };
            if let Some(construct) = construct {
                return Ok(Some((start, construct)));
            }
        }
        Ok(None)
    }

    /// The tag whose bracket is at `start`, if it is one.
    pub fn tag(self, source: &str, start: usize) -> Outcome<Option<Tag>> {
        let after_bracket = &source[start + 1..];
        let after_slash = after_bracket.strip_prefix('/').unwrap_or(after_bracket);
        let is_end = after_slash.len() < after_bracket.len();
        let offset_of = |rest: &str| source.len() - rest.len();
        if let Some(rest) = after_slash.strip_prefix('@') {
            let rest = offset_of(rest);
            return Ok(Some(Tag { name: CALL, is_end, start, rest, has_parameters: true, is_camel_case: None }));
        }
        let has_hash = after_slash.starts_with('#');
        if !has_hash && (self.is_strict || self.enclosure == Enclosure::SquareTag) {
            return Ok(None);
        }
        let text = &after_slash[usize::from(has_hash)..];
        let (word, rest) =
            text.split_at(text.bytes().take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'_').count());
        let camel_case = CAMEL_CASE.iter().find(|name| name.eq_ignore_ascii_case(word));
        let is_camel_case = camel_case.map(|name| *name == word);
        let is_spelled = |name: &str| name == word || (is_camel_case == Some(true) && name.eq_ignore_ascii_case(word));
        let known = DIRECTIVES.iter().find(|(name, _, has_end)| is_spelled(name) && (*has_end || !is_end));
        let closer = if self.enclosure == Enclosure::SquareTag { ']' } else { '>' };
        let tag = known.and_then(|&(name, shape, _)| {
            let (rest, has_parameters) = shape_end(if is_end { Shape::Bare } else { shape }, rest, closer)?;
            Some(Tag { name, is_end, start, rest: offset_of(rest), has_parameters, is_camel_case })
        });
        match tag {
            None if has_hash && !word.is_empty() => Err(unknown_directive(word, start + 1)),
            tag => Ok(tag),
        }
    }
}

/// What follows the fixed part of a tag, and whether that is parameters. `None` if the tag is not of the shape.
fn shape_end(shape: Shape, after_name: &str, closer: char) -> Option<(&str, bool)> {
    let trimmed = after_name.trim_start_matches(is_blank);
    let before_bracket = trimmed.strip_prefix('/').filter(|_| shape != Shape::Bare).unwrap_or(trimmed);
    let without_parameters = before_bracket.strip_prefix(closer).map(|rest| (rest, false));
    let with_parameters = (trimmed.len() < after_name.len()).then_some((trimmed, true));
    match shape {
        Shape::Parameters => with_parameters,
        Shape::Bare | Shape::Empty => without_parameters,
        Shape::Optional => without_parameters.or(with_parameters),
    }
}

fn unknown_directive(word: &str, offset: usize) -> Fault {
    let word = &word[..word.len().min(80)];
    if DIRECTIVES.iter().any(|directive| directive.0.eq_ignore_ascii_case(word)) {
        return Fault::syntax(offset, format!("the tag of #{word} is malformed"))
            .hint("Check its letter case and parameters, and whether it takes an end tag");
    }
    let fault = Fault::syntax(offset, format!("there is no directive #{word}"));
    match word {
        "set" | "var" | "let" => fault.hint("Write <#assign name = value>"),
        "for" | "each" | "while" => fault.hint("Write <#list items as item>"),
        "elif" | "else_if" => fault.hint("Did you mean elseif?"),
        _ => fault.hint("To call a macro, write <@name/>").suggest(word, DIRECTIVES.iter().map(|known| known.0)),
    }
}
