//! Request verification: from a key or a cookie to a caller with a permission, before any of the body is read.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method};
use axum::response::{IntoResponse, Response};
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{Caller, Permission, Permit};

use crate::app::App;
use crate::browser::{check_same_origin, cookie, to_login};
use crate::headers::accepts_html;
use crate::problem::Refusal;
use crate::routes::API;
use crate::visit::Visit;

/// Who may use a route. Every handler takes one of these, or it cannot be added to the table of routes.
pub(crate) trait Access {
    const PERMISSION: Option<&'static str>;
}

/// A caller with the permission `P`.
pub(crate) struct Allowed<P>(pub Permit<P>);

/// A route that is meant to need no credentials.
pub(crate) struct Anyone;

impl<P: Permission> Access for Allowed<P> {
    const PERMISSION: Option<&'static str> = Some(P::NAME);
}

impl Access for Anyone {
    const PERMISSION: Option<&'static str> = None;
}

impl FromRequestParts<Arc<App>> for Anyone {
    type Rejection = std::convert::Infallible;

    async fn from_request_parts(_: &mut Parts, _: &Arc<App>) -> Result<Self, Self::Rejection> {
        Ok(Self)
    }
}

impl<P: Permission> FromRequestParts<Arc<App>> for Allowed<P> {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Response> {
        verify(parts, app).await.and_then(Caller::permit).map(Self).map_err(|problem| turn_away(problem, parts, app))
    }
}

async fn verify(parts: &Parts, app: &App) -> Result<Caller> {
    let key = parts.headers.get(AUTHORIZATION).and_then(bearer_token);
    let tenant = named_tenant(&parts.headers)?;
    let caller = match (key, cookie(&parts.headers, &app.options.session_cookie)) {
        (Some(key), _) => app.service.authenticate_for(key, tenant).await?,
        (None, Some(session)) => app.service.resume_session(session).await?,
        (None, None) => {
            return Err(Problem::new(ProblemKind::Unauthenticated, "the request has no API key and no session")
                .with_hint("Send the header Authorization: Bearer <API key>"));
        }
    };
    Visit::of(&parts.extensions)?.caller.get_or_init(|| caller.clone());
    if key.is_none() && !parts.method.is_safe() {
        check_same_origin(&parts.headers, &app.options)?;
    }
    // Passing over it would give a document with the wrong tenant's templates.
    if tenant.is_some_and(|tenant| tenant != &*caller.tenant) {
        return Err(Problem::new(ProblemKind::NotFound, "the caller does not act for the tenant in CRMS-Tenant")
            .with_hint("Use a key of that tenant, or a service key"));
    }
    Ok(caller)
}

/// A gateway that adds its own header to the sender's must not leave the choice to the order of the two.
fn named_tenant(headers: &HeaderMap) -> Result<Option<&str>> {
    let mut names = headers.get_all("crms-tenant").into_iter().map(HeaderValue::to_str);
    match (names.next().transpose(), names.next()) {
        (Ok(name), None) => Ok(name),
        _ => Err(Problem::new(ProblemKind::RequestInvalid, "the header CRMS-Tenant is not one tenant's name")
            .with_hint("Send it once")),
    }
}

/// A person is sent to sign in. A program is not, or it would save the login page as its invoice.
fn turn_away(problem: Problem, parts: &Parts, app: &App) -> Response {
    let has_key = parts.headers.get(AUTHORIZATION).and_then(bearer_token).is_some();
    let is_program = has_key || (parts.uri.path().starts_with(API) && !accepts_html(&parts.headers));
    if problem.kind != ProblemKind::Unauthenticated || is_program {
        return Refusal::from(problem).into_response();
    }
    // The browser comes back with a GET, so no other request can be taken up again.
    let wanted = parts.uri.path_and_query().filter(|_| parts.method == Method::GET);
    to_login(app, wanted.map_or("/", |wanted| wanted.as_str()))
}

fn bearer_token(authorization: &HeaderValue) -> Option<&str> {
    let (scheme, token) = authorization.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
