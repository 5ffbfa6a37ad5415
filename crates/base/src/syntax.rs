//! Words the syntax errors of JSON and TOML. A parser says what it expected; a person needs to know what to retype.
//!
//! The text itself is never quoted, as it may hold a secret or a customer's data.

use std::fmt::Display;

/// The parser's message, and the usual slip that stands at its place. Columns count bytes, from 1.
pub fn json_fault(text: &[u8], error: impl Display, line: usize, column: usize) -> String {
    let lines_before = text.split_inclusive(|&byte| byte == b'\n').take(line.saturating_sub(1));
    let offset = lines_before.map(<[u8]>::len).sum::<usize>() + column;
    let (before, rest) = text.split_at(offset.saturating_sub(1).min(text.len()));
    match str::from_utf8(text) {
        Ok(text) if text.trim().is_empty() => "it is empty".to_owned(),
        Ok(text) if !text.contains('\0') => with_slip(error, before, rest),
        _ => format!("{error}; it is not in UTF-8"),
    }
}

/// Such as `line 2: expected a value`, and the usual slip that stands there.
pub fn toml_fault(text: &str, offset: usize, message: &str) -> String {
    let (before, rest) = text.as_bytes().split_at(offset.min(text.len()));
    let line = before.split(|&byte| byte == b'\n').count();
    with_slip(format_args!("line {line}: {message}"), before, rest)
}

/// Adds to a parser's message what to retype, given some of the text before its fault and from there on.
pub fn with_slip(message: impl Display, before: &[u8], rest: &[u8]) -> String {
    let starts_with = |any: &[&str]| any.iter().any(|start| rest.starts_with(start.as_bytes()));
    let word = rest.split(|byte| byte.is_ascii_whitespace() || *byte == b'"').next().unwrap_or_default();
    let advice = match () {
        () if starts_with(&["“", "”", "„", "‘", "’", "«"]) => "write straight quotes, not typographic ones",
        () if starts_with(&["'"]) => "write double quotes",
        () if starts_with(&["//", "/*", "#"]) => "remove the comment",
        () if starts_with(&["```"]) => "remove the lines of ``` around it",
        () if starts_with(&["}", "]"]) && before.trim_ascii_end().ends_with(b",") => {
            "remove the comma before the closing bracket"
        }
        () if starts_with(&["NaN", "Infinity", "None", "undefined"]) => "write null for a missing value",
        () if starts_with(&["True", "False"]) => "write true and false in lower case",
        () if before.iter().rev().take(2).any(|&byte| byte == b'\\') => "write each backslash twice",
        () if word.windows(2).any(|pair| pair == "\u{a0}".as_bytes()) => "replace the no-break space by a plain one",
        () => return message.to_string(),
    };
    format!("{message}; {advice}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_slips_are_named() {
        for (text, expected) in [
            ("{\n “a”: 1}".as_bytes(), "at line 2 column 2; write straight quotes, not typographic ones"),
            (b"{'a': 1}", "; write double quotes"),
            (b"// a\n{}", "; remove the comment"),
            (b"```json\n{}\n```", "; remove the lines of ``` around it"),
            (b"{\"a\": [1,\r\n]}", "; remove the comma before the closing bracket"),
            (b"[NaN]", "; write null for a missing value"),
            (b"[True]", "; write true and false in lower case"),
            (br#"["C:\data"]"#, "; write each backslash twice"),
            ("[1,\u{a0}2]".as_bytes(), "; replace the no-break space by a plain one"),
            (b"[\"f\xFC\"]", "; it is not in UTF-8"),
            (b"[\0]\0", "; it is not in UTF-8"),
            (b"\r\n", "it is empty"),
            (b"[1 2]", "at line 1 column 4"),
            (b"[1,", "at line 1 column 3"),
        ] {
            let error = serde_json::from_slice::<&serde_json::value::RawValue>(text).unwrap_err();
            let fault = json_fault(text, &error, error.line(), error.column());
            assert!(fault.ends_with(expected), "{fault}");
        }
    }
}
