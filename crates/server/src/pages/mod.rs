//! The pages for people. They load nothing from outside, and only the `studio` runs a script.

mod form;
mod login;
mod statics;
mod studio;

use askama::Template;
use axum::http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY};
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use crms_base::Result;
use crms_service::{hint_of, internal_error};

use crate::problem::Refusal;
use crate::response::respond;
use crate::routes::{GET, POST, Table};

/// Where an OpenID provider sends the browser back to.
pub const CALLBACK_PATH: &str = "/login/callback";

/// The start of the paths of style sheets, scripts and fonts.
pub(crate) const STATIC: &str = "/static/";

const POLICY: &str = "default-src 'none'; style-src 'self'; font-src 'self'; img-src data:; form-action 'self'; \
    base-uri 'none'; frame-ancestors 'none'";

/// Where the owner of an account chooses its password.
pub fn invitation_path(token: &str) -> String {
    format!("/invitation?token={token}")
}

pub(crate) fn add_to(table: &mut Table) {
    table.page(GET, "/", studio::page);
    table.page(GET, "/studio/{*place}", studio::page);
    table.page(GET, "/static/{name}", statics::file);
    table.page(GET, "/login", login::begin);
    // A 307 keeps its method, so a form that was sent after its session had ended arrives as a POST.
    table.page(POST, "/login", login::begin);
    table.page(POST, "/login/password", login::check_password);
    table.page(GET, CALLBACK_PATH, login::callback);
    table.page(GET, "/invitation", login::show_invitation);
    table.page(POST, "/invitation", login::accept_invitation);
    table.page(POST, "/logout", login::sign_out);
    table.page(GET, "/signed-out", login::signed_out);
}

/// A refusal, as a person reads it.
struct Alert {
    detail: String,
    hint: String,
    reference: String,
}

#[derive(Template)]
#[template(path = "notice.html")]
struct Notice<'a> {
    title: &'a str,
    alert: Option<Alert>,
}

impl Alert {
    fn of(Refusal { problem, id }: &Refusal) -> Self {
        Self { detail: problem.detail.clone(), hint: hint_of(problem).to_owned(), reference: id.to_string() }
    }
}

/// The page that stands for a problem's JSON.
pub(crate) fn problem_page(refusal: Refusal) -> Result<Response> {
    let page = show(&Notice { title: refusal.problem.kind.title(), alert: Some(Alert::of(&refusal)) })?;
    Ok(refusal.mark(page))
}

fn show(page: &impl Template) -> Result<Response> {
    let mut response =
        respond(StatusCode::OK, "text/html; charset=utf-8", page.render().map_err(internal_error)?.into());
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    response.headers_mut().insert(REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    Ok(response)
}
