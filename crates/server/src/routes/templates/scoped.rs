//! The query of a template's route: `?scope=`, and whatever else the route takes.

use std::str::FromStr;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{Paging, Scope};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use url::form_urlencoded;

use crate::extract::paging;
use crate::problem::Refusal;

/// Each method gives the scope only if the rest is valid: a misspelt `scope` must not mean another template.
pub(crate) struct Scoped {
    scope: Option<Scope>,
    rest: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Nothing {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Range {
    from: Option<i64>,
    to: Option<i64>,
}

/// The numbers `from` and `to`.
pub(crate) type Ends = (Option<i64>, Option<i64>);

impl<S: Sync> FromRequestParts<S> for Scoped {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let (mut scope, mut rest) = (None, form_urlencoded::Serializer::new(String::new()));
        for (name, value) in form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()) {
            if name == "scope" && scope.is_none() {
                scope = Some(value.parse()?);
            } else {
                rest.append_pair(&name, &value);
            }
        }
        Ok(Self { scope, rest: rest.finish() })
    }
}

impl Scoped {
    pub fn alone(self) -> Result<Option<Scope>> {
        self.with("Use only scope, and that once").map(|(scope, Nothing {})| scope)
    }

    pub fn with_paging<Key: FromStr>(self) -> Result<(Option<Scope>, Paging<Key>)> {
        Ok((self.scope, paging(&self.rest)?))
    }

    pub fn with_ends(self) -> Result<(Option<Scope>, Ends)> {
        let (scope, Range { from, to }) = self.with("Use scope, and the numbers of revisions as from and to")?;
        Ok((scope, (from, to)))
    }

    pub fn with<T: DeserializeOwned>(self, hint: &str) -> Result<(Option<Scope>, T)> {
        let invalid = |_| Problem::new(ProblemKind::RequestInvalid, "the query is not valid for this route");
        let rest =
            serde_urlencoded::from_str(&self.rest).map_err(invalid).map_err(|problem| problem.with_hint(hint))?;
        Ok((self.scope, rest))
    }
}
