//! Reading and writing JSON bodies: `binary` fields, `capped` lists, and the forms of a `revision` and an `export`.

mod binary;
mod capped;
pub(crate) mod export;
pub(crate) mod revision;

use axum::http::StatusCode;
use axum::response::Response;
pub(crate) use binary::{Base64, Decoded, FileBody};
use bytes::Bytes;
pub use capped::MAX_FILES;
pub(crate) use capped::{Capped, Entry, FirstItems};
use crms_base::{Problem, ProblemKind, Result, json_fault};
use crms_service::Page;
pub(crate) use crms_service::timestamp;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;
use serde_path_to_error::Segment;

use crate::response::respond;

pub(crate) const MEDIA_TYPE: &str = "application/json";

/// The parser's messages quote the input, which can be megabytes long.
const MAX_MESSAGE: usize = 400;

/// Reads a body that is one object, borrowing from it where it can.
pub(crate) fn parse<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let explain = |error: &serde_json::Error| match error.classify() {
        Category::Syntax | Category::Eof => json_fault(body, error, error.line(), error.column()),
        Category::Data | Category::Io => error.to_string(),
    };
    if !body.trim_ascii_start().starts_with(b"{") {
        let fault = serde_json::from_slice::<IgnoredAny>(body).err().map(|error| format!(": {}", explain(&error)));
        return Err(invalid(&format!("the body is not a JSON object{}", fault.unwrap_or_default())));
    }
    serde_json::from_slice(body).map_err(|error| {
        // Tracking the path costs time, so only a body that has failed is read that way.
        match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(body)) {
            Err(tracked) if tracked.path().iter().any(|step| !matches!(step, Segment::Unknown)) => {
                invalid(&format!("{}: {}", tracked.path(), explain(tracked.inner())))
            }
            _ => invalid(&explain(&error)),
        }
    })
}

fn invalid(message: &str) -> Problem {
    let message = message.replace("expected i64", "expected a whole number");
    let shown = &message[..message.floor_char_boundary(MAX_MESSAGE)];
    Problem::new(ProblemKind::RequestInvalid, format!("{shown}{}", if shown == message { "" } else { "…" }))
        .with_hint("Send one JSON object in UTF-8, with the fields that this route takes")
}

/// Writes a value that is expected to take about `size` bytes.
pub(crate) fn encode(value: &impl Serialize, size: usize) -> Bytes {
    let mut json = Vec::with_capacity(size + 512);
    // Writing to memory fails only for a map whose keys are not text, and no answer has one.
    drop(serde_json::to_writer(&mut json, value));
    json.into()
}

/// A small answer.
pub(crate) fn answer(status: StatusCode, value: &impl Serialize) -> Response {
    respond(status, MEDIA_TYPE, encode(value, 0))
}

/// An answer that is encoded already, and may be large.
pub(crate) fn encoded(body: Bytes) -> Response {
    respond(StatusCode::OK, MEDIA_TYPE, body)
}

/// The answer of every list.
pub(crate) fn list<T, Item: Serialize>(page: &Page<T>, present: impl Fn(&T) -> Item) -> Response {
    let items: Vec<Item> = page.items.iter().map(present).collect();
    answer(StatusCode::OK, &serde_json::json!({"items": items, "next": page.next}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Deserialize)]
    struct Files {
        files: Capped<Decoded>,
    }

    #[test]
    fn base64_may_be_wrapped_escaped_or_unpadded() {
        let Files { files } = parse(br#"{"files": ["aGk/Pw==", "aGk\/\r\nPw==\n", "aGk/Pw", "a"]}"#).unwrap();
        let decoded: Vec<_> = files.0.iter().map(|file| file.0.as_deref()).collect();
        assert_eq!(decoded, [Some(&b"hi??"[..]), Some(b"hi??"), Some(b"hi??"), None]);
    }

    #[test]
    fn what_is_not_base64_is_marked_as_such() {
        let Files { files } = parse(b"{\"files\": [\"\xff\xfeab\", \"data:,ab\"]}").unwrap();
        assert!(matches!(files.0[..], [Decoded(None), Decoded(None)]));
        assert!(parse::<Files>(br#"{"files": [[104, 105]]}"#).is_err());
    }

    #[test]
    fn a_usual_slip_is_named() {
        let detail = |body: &[u8]| parse::<Files>(body).err().unwrap().detail.clone();
        let quoted = detail("{“files”: 1}".as_bytes());
        assert!(quoted.starts_with("key must be a string") && quoted.ends_with("not typographic ones"), "{quoted}");
        assert!(detail(b"\xff\xfe{\0}\0").ends_with("it is not in UTF-8"));
    }

    #[test]
    fn an_endless_list_is_kept_only_until_it_is_too_long() {
        let body = format!(r#"{{"files": [{}""]}}"#, r#""","#.repeat(3 * MAX_FILES));
        assert_eq!(parse::<Files>(body.as_bytes()).unwrap().files.0.len(), MAX_FILES + 1);
    }

    #[test]
    fn a_message_names_the_field_and_stays_short() {
        let body = format!(r#"{{"files": "{}"}}"#, "ü".repeat(100_000));
        let detail = parse::<Files>(body.as_bytes()).err().unwrap().detail.clone();
        assert!(detail.starts_with("files: invalid type") && detail.len() < 2 * MAX_MESSAGE, "{detail}");
    }
}
