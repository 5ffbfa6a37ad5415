//! What a request's headers say of its body, and of the answer that it wants.

use axum::http::HeaderMap;
use axum::http::header::{ACCEPT, CONTENT_TYPE};

use crate::{json, problem};

/// Whether the body is declared as one of these.
pub(crate) fn has_media_type(headers: &HeaderMap, names: &[&str]) -> bool {
    let declared = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    declared.is_some_and(|declared| names.iter().any(|name| name.eq_ignore_ascii_case(declared.trim())))
}

/// Only a type that is named counts, since programs send `*/*`.
pub(crate) fn accepts_html(headers: &HeaderMap) -> bool {
    accepted(headers).any(|name| name.eq_ignore_ascii_case("text/html"))
}

/// Many HTTP libraries send `application/json, */*` unasked, and their users expect the document. So JSON is given
/// only to a caller that accepts nothing else but problems.
pub(crate) fn prefers_json(headers: &HeaderMap) -> bool {
    let mut names = accepted(headers).filter(|name| !name.eq_ignore_ascii_case(problem::MEDIA_TYPE)).peekable();
    names.peek().is_some() && names.all(|name| name.eq_ignore_ascii_case(json::MEDIA_TYPE))
}

/// The media ranges in `Accept`, but for those of quality 0, which are refused (RFC 9110, 12.4.2).
fn accepted(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(ACCEPT).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).filter_map(|range| {
        let mut parts = range.split(';').map(str::trim);
        let is_refusal = |part: &str| part.strip_prefix("q=").is_some_and(|quality| quality.parse() == Ok(0.0));
        parts.next().filter(|_| !parts.any(is_refusal))
    })
}

/// The header's own draft standard puts the key in quotes, and most clients do not.
pub(crate) fn idempotency_key(headers: &HeaderMap) -> Option<String> {
    let key = headers.get("idempotency-key")?.as_bytes();
    let key = key.strip_prefix(b"\"").and_then(|key| key.strip_suffix(b"\"")).unwrap_or(key);
    // Escaped, so that different bytes stay different keys.
    Some(key.escape_ascii().to_string())
}
