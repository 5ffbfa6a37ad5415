//! What only browsers need: cookies, redirects, and protection from other sites.

use std::time::Duration;

use axum::http::header::{CACHE_CONTROL, COOKIE, HOST, LOCATION, ORIGIN, SET_COOKIE};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use crms_base::{Problem, ProblemKind, Result};
use crms_service::Login;
use url::form_urlencoded;

use crate::ServerOptions;
use crate::app::App;
use crate::visit::Visit;

/// It must fit into a cookie.
const MAX_RETURN_ADDRESS: usize = 2000;

pub(crate) fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    // Another application's cookie may hold any bytes, so the header as a whole is not text.
    let pairs = headers.get_all(COOKIE).into_iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut values = pairs.filter_map(|pair| str::from_utf8(pair).ok()?.trim().strip_prefix(name)?.strip_prefix('='));
    values.find(|value| !value.is_empty())
}

/// No script can read it, and no other site's form or frame sends it. A lifetime of zero removes it.
pub(crate) fn set_cookie(response: &mut Response, visit: &Visit, (name, value): (&str, &str), lifetime: Duration) {
    let (seconds, secure) = (lifetime.as_secs_f64().ceil(), if visit.is_secure { "; Secure" } else { "" });
    if let Ok(line) = format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}").try_into() {
        response.headers_mut().append(SET_COOKIE, line);
    }
}

/// Refuses what a page of another origin has made a browser send. `SameSite` alone would trust sibling domains.
pub(crate) fn check_same_origin(headers: &HeaderMap, options: &ServerOptions) -> Result<()> {
    let text = |value| HeaderValue::to_str(value).unwrap_or_default();
    let is_ours = |origin: &str| {
        options.public_url.as_ref().is_some_and(|url| url.origin().ascii_serialization() == origin)
            || origin.split_once("://").is_some_and(|(_, host)| headers.get(HOST).is_some_and(|ours| ours == host))
    };
    let is_same = match headers.get("sec-fetch-site") {
        Some(site) => matches!(text(site), "same-origin" | "none"),
        // Every browser sends one of the two headers with a request that changes something.
        None => headers.get(ORIGIN).is_none_or(|origin| is_ours(text(origin))),
    };
    if is_same {
        return Ok(());
    }
    Err(Problem::new(ProblemKind::PermissionDenied, "the request comes from a page of another site")
        .with_hint("Use this server's own pages, or an API key"))
}

/// The path if it is on this server, else the home page. Browsers read `\` as `/`, and skip tabs and line breaks.
pub(crate) fn return_address(wanted: &str) -> &str {
    let is_plain =
        wanted.len() <= MAX_RETURN_ADDRESS && wanted.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if is_plain && wanted.starts_with('/') && !wanted.starts_with("//") { wanted } else { "/" }
}

/// Sends a browser to the authentication service, which leads back to `wanted`.
pub(crate) fn to_login(app: &App, wanted: &str) -> Response {
    let wanted = return_address(wanted);
    let address = match (app.service.login(), &app.options.public_url) {
        (Login::Central(central), Some(public_url)) => {
            let mut url = central.login_url.clone();
            url.query_pairs_mut().append_pair("next", &(public_url.origin().ascii_serialization() + wanted));
            url.into()
        }
        _ => format!("/login?next={}", form_urlencoded::byte_serialize(wanted.as_bytes()).collect::<String>()),
    };
    redirect(StatusCode::TEMPORARY_REDIRECT, &address)
}

pub(crate) fn redirect(status: StatusCode, address: &str) -> Response {
    (status, [(LOCATION, address), (CACHE_CONTROL, "no-store")]).into_response()
}
