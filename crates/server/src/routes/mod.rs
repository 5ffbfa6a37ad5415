//! The routes, a module for each resource. The `table` takes them and describes them with the `schemas`.
//!
//! Each handler names the permission that it needs in its `Allowed` argument, or takes `Anyone`.

mod batches;
mod documents;
mod keys;
mod node;
mod profiles;
mod render;
mod reports;
mod schemas;
mod seals;
mod table;
mod templates;
mod tenants;
mod users;

use std::sync::Arc;

use axum::Router;
use axum::http::Method;
use crms_base::{Problem, ProblemKind};

pub(crate) use self::table::{DELETE, GET, PATCH, POST, PUT, Table};
use crate::app::App;
use crate::extract::no_route;
use crate::pages;
use crate::problem::Refusal;

/// The start of the paths that never wait for other requests.
pub(crate) const HEALTH: &str = "/health/";
/// The one route that still answers during a shutdown.
pub(crate) const LIVE: &str = "/health/live";

/// The start of the paths for programs.
pub(crate) const API: &str = "/crms/";
pub(crate) const METRICS: &str = "/metrics";
pub(crate) const STATUS: &str = "/crms/status";

pub(crate) type Shared = axum::extract::State<Arc<App>>;

pub(crate) fn router(app: Arc<App>) -> Router {
    table()
        .router
        .fallback(async || Refusal::from(no_route()))
        .method_not_allowed_fallback(wrong_method)
        .with_state(app)
}

fn table() -> Table {
    let mut table = Table::default();
    for add_to in [
        node::add_to,
        render::add_to,
        templates::add_to,
        documents::add_to,
        seals::add_to,
        batches::add_to,
        tenants::add_to,
        profiles::add_to,
        keys::add_to,
        users::add_to,
        reports::add_to,
        pages::add_to,
    ] {
        add_to(&mut table);
    }
    table
}

async fn wrong_method(method: Method) -> Refusal {
    Problem::new(ProblemKind::MethodNotAllowed, format!("this path does not take {method}"))
        .with_hint("Use a method from the header Allow")
        .into()
}
