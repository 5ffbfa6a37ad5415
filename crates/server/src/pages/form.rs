//! Forms, and their protection from other sites: each carries the token that the browser also has as a cookie.

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::response::Response;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{TokenHash, random_token};
use url::form_urlencoded;

use super::show;
use crate::app::App;
use crate::browser::{check_same_origin, cookie, set_cookie};
use crate::problem::Refusal;
use crate::transport::receive_form;
use crate::visit::Visit;

const CSRF_COOKIE: &str = "crms_csrf";
const CSRF_LIFETIME: Duration = Duration::from_hours(30 * 24);

/// The browser that asks for a page.
pub(super) struct Browser {
    pub visit: Arc<Visit>,
    /// For the field `csrf` of every form.
    pub csrf: String,
}

/// A form that one of our own pages has sent.
pub(super) struct Form {
    pub browser: Browser,
    body: Vec<u8>,
}

impl Browser {
    pub fn parameter(&self, name: &str) -> String {
        field(self.visit.uri.query().unwrap_or_default().as_bytes(), name)
    }

    /// Shows a page that has a form.
    pub fn show(&self, page: &impl Template) -> Result<Response> {
        let mut response = show(page)?;
        set_cookie(&mut response, &self.visit, (CSRF_COOKIE, &self.csrf), CSRF_LIFETIME);
        Ok(response)
    }
}

impl Form {
    pub fn field(&self, name: &str) -> String {
        field(&self.body, name)
    }
}

impl<S: Sync> FromRequestParts<S> for Browser {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let csrf = cookie(&parts.headers, CSRF_COOKIE).map_or_else(random_token, |known| Ok(known.to_owned()))?;
        Ok(Self { visit: Arc::clone(Visit::of(&parts.extensions)?), csrf })
    }
}

impl FromRequest<Arc<App>> for Form {
    type Rejection = Refusal;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Refusal> {
        let (mut parts, body) = request.into_parts();
        let browser = Browser::from_request_parts(&mut parts, app).await?;
        check_same_origin(&parts.headers, &app.options)?;
        let form = Self { browser, body: receive_form(app, Request::from_parts(parts, body)).await? };
        if TokenHash::of(&form.field("csrf")) == TokenHash::of(&form.browser.csrf) {
            return Ok(form);
        }
        let problem = Problem::new(ProblemKind::PermissionDenied, "the form is out of date, or is not this server's");
        Err(problem.with_hint("Allow this site's cookies, load the page again and send it once more").into())
    }
}

/// Empty if there is none.
fn field(encoded: &[u8], name: &str) -> String {
    form_urlencoded::parse(encoded).find(|(known, _)| known == name).map(|(_, value)| value.into()).unwrap_or_default()
}
