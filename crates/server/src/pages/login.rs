//! Signing in and out.

use std::time::Duration;

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use base64_simd::URL_SAFE_NO_PAD;
use crms_base::{Problem, ProblemKind, abridged};
use crms_service::{Credentials, Login, MIN_PASSWORD_LENGTH, SignedIn, User, may};

use super::form::{Browser, Form};
use super::{Alert, Notice, show};
use crate::access::{Allowed, Anyone};
use crate::app::App;
use crate::browser::{cookie, redirect, return_address, set_cookie, to_login};
use crate::extract::no_route;
use crate::problem::{Refusal, Reply};
use crate::routes::Shared;

/// Holds the secret and the return address while the browser is at the OpenID provider.
const OIDC_COOKIE: &str = "crms_login";
const OIDC_LIFETIME: Duration = Duration::from_mins(15);

#[derive(Default, Template)]
#[template(path = "login.html")]
struct LoginPage<'a> {
    csrf: &'a str,
    next: &'a str,
    tenant: &'a str,
    user: &'a str,
    alert: Option<Alert>,
}

#[derive(Template)]
#[template(path = "invitation.html")]
struct InvitationPage<'a> {
    csrf: &'a str,
    token: &'a str,
    user: &'a User,
    min_length: usize,
    alert: Option<Alert>,
}

/// Shows the form, or passes the browser on to whoever signs people in.
pub(super) async fn begin(State(app): Shared, _: Anyone, browser: Browser) -> Reply {
    let (next, tenant) = (browser.parameter("next"), browser.parameter("tenant"));
    let next = return_address(&next);
    match app.service.login() {
        Login::Local => {
            Ok(browser.show(&LoginPage { csrf: &browser.csrf, next, tenant: &tenant, ..Default::default() })?)
        }
        Login::Central(_) => Ok(to_login(&app, next)),
        Login::Oidc(provider) => {
            let start = provider.start()?;
            let mut response = redirect(StatusCode::SEE_OTHER, start.url.as_str());
            let kept = format!("{}.{}", start.secret, URL_SAFE_NO_PAD.encode_to_string(next));
            set_cookie(&mut response, &browser.visit, (OIDC_COOKIE, &kept), OIDC_LIFETIME);
            Ok(response)
        }
    }
}

pub(super) async fn check_password(State(app): Shared, _: Anyone, form: Form) -> Reply {
    let ([tenant, user, password, next], browser) =
        (["tenant", "user", "password", "next"].map(|name| form.field(name)), &form.browser);
    let credentials = Credentials { tenant: tenant.clone(), user: user.clone(), password };
    match app.service.sign_in(credentials, browser.visit.client).await.map_err(Refusal::from) {
        Ok(signed_in) => Ok(enter(&app, browser, signed_in, &next)),
        Err(refusal) => {
            let (next, alert) = (return_address(&next), Some(Alert::of(&refusal)));
            Ok(refusal.mark(browser.show(&LoginPage {
                csrf: &browser.csrf,
                next,
                tenant: &tenant,
                user: &user,
                alert,
            })?))
        }
    }
}

pub(super) async fn callback(State(app): Shared, _: Anyone, browser: Browser, headers: HeaderMap) -> Reply {
    let Login::Oidc(provider) = app.service.login() else { return Err(no_route().into()) };
    let [code, state, error] = ["code", "state", "error"].map(|name| browser.parameter(name));
    if !error.is_empty() {
        let detail = format!("the provider has refused the login with {}", abridged(&error));
        return Err(Problem::new(ProblemKind::Unauthenticated, detail).with_hint("Sign in again").into());
    }
    let (secret, next) = cookie(&headers, OIDC_COOKIE).and_then(|kept| kept.split_once('.')).unwrap_or_default();
    let signed_in = app.service.finish_oidc(provider, (&code, &state), secret, browser.visit.client).await?;
    let next = URL_SAFE_NO_PAD.decode_to_vec(next).unwrap_or_default();
    let mut response = enter(&app, &browser, signed_in, &String::from_utf8_lossy(&next));
    set_cookie(&mut response, &browser.visit, (OIDC_COOKIE, ""), Duration::ZERO);
    Ok(response)
}

/// Looking does not use the invitation up, since mail scanners follow links.
pub(super) async fn show_invitation(State(app): Shared, _: Anyone, browser: Browser) -> Reply {
    invitation_page(&app, &browser, &browser.parameter("token"), None).await
}

pub(super) async fn accept_invitation(State(app): Shared, _: Anyone, form: Form) -> Reply {
    let token = form.field("token");
    match app.service.accept_invitation(&token, form.field("password")).await.map_err(Refusal::from) {
        Ok(signed_in) => Ok(enter(&app, &form.browser, signed_in, "/")),
        Err(refusal) => {
            let page = invitation_page(&app, &form.browser, &token, Some(Alert::of(&refusal))).await?;
            Ok(refusal.mark(page))
        }
    }
}

/// It does not lead to the login, where a provider would sign the person in again at once.
pub(super) async fn sign_out(State(app): Shared, Allowed(caller): Allowed<may::Introspect>, form: Form) -> Reply {
    if matches!(app.service.login(), Login::Central(_)) {
        return Err(no_route().with_hint("Sign out in the application that signed you in").into());
    }
    app.service.sign_out(&caller).await?;
    let mut response = redirect(StatusCode::SEE_OTHER, "/signed-out");
    set_cookie(&mut response, &form.browser.visit, (&app.options.session_cookie, ""), Duration::ZERO);
    Ok(response)
}

pub(super) async fn signed_out(_: Shared, _: Anyone) -> Reply {
    Ok(show(&Notice { title: "You have signed out", alert: None })?)
}

async fn invitation_page(app: &App, browser: &Browser, token: &str, alert: Option<Alert>) -> Reply {
    let user = &app.service.invited_user(token).await?;
    Ok(browser.show(&InvitationPage { csrf: &browser.csrf, token, user, min_length: MIN_PASSWORD_LENGTH, alert })?)
}

fn enter(app: &App, browser: &Browser, SignedIn { token, lifetime, caller }: SignedIn, next: &str) -> Response {
    browser.visit.caller.get_or_init(|| caller);
    let mut response = redirect(StatusCode::SEE_OTHER, return_address(next));
    set_cookie(&mut response, &browser.visit, (&app.options.session_cookie, &token), lifetime);
    response
}
