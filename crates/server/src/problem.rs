//! The one place where a refusal becomes a response (RFC 9457).

use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use crms_base::{Position, Problem, Violation};
use crms_service::hint_of;
use serde::Serialize;
use uuid::Uuid;

use crate::json;
use crate::response::respond;

pub(crate) const MEDIA_TYPE: &str = "application/problem+json";

/// What a handler gives, so that it can be a straight run of `?`.
pub(crate) type Reply = Result<Response, Refusal>;

/// A problem on its way out. It stays in the response's extensions for the audit.
#[derive(Clone)]
pub(crate) struct Refusal {
    pub problem: Problem,
    /// The id of its exception record.
    pub id: Uuid,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ProblemJson<'a> {
    r#type: String,
    title: &'a str,
    status: u16,
    key: String,
    #[serde(flatten)]
    position: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instance: Option<String>,
    detail: &'a str,
    hint: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source_line: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    call_chain: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    violations: &'a [Violation],
}

impl<'a> ProblemJson<'a> {
    /// `id` is that of its exception record.
    pub fn new(problem: &'a Problem, id: Uuid) -> Self {
        Self { instance: Some(id.urn().to_string()), ..Self::unrecorded(problem) }
    }

    /// For a problem that is part of a successful answer, and so has no exception record.
    pub fn unrecorded(problem: &'a Problem) -> Self {
        let kind = problem.kind;
        Self {
            r#type: format!("urn:crms:problem:{}", kind.key()),
            title: kind.title(),
            status: kind.status(),
            key: problem.key(),
            position: problem.position,
            instance: None,
            detail: &problem.detail,
            hint: hint_of(problem),
            source_line: problem.source_line.as_deref(),
            call_chain: &problem.call_chain,
            violations: &problem.violations,
        }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { problem, id: Uuid::now_v7() }
    }
}

impl Refusal {
    /// Makes a response, whatever its body, stand for this refusal.
    pub fn mark(self, mut response: Response) -> Response {
        let status = StatusCode::from_u16(self.problem.kind.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let header = match status {
            StatusCode::UNAUTHORIZED => Some((WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS => Some((RETRY_AFTER, "60")),
            StatusCode::SERVICE_UNAVAILABLE => Some((RETRY_AFTER, "1")),
            _ => None,
        };
        *response.status_mut() = status;
        response.headers_mut().extend(header.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response.extensions_mut().insert(self);
        response
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = ProblemJson::new(&self.problem, self.id);
        let response = respond(StatusCode::OK, MEDIA_TYPE, json::encode(&body, 0));
        self.mark(response)
    }
}
