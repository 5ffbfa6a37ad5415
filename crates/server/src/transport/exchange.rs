//! One request and its answer: what happens around every route.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Router;
use axum::body::HttpBody;
use axum::http::header::{CONNECTION, CONTENT_TYPE};
use axum::http::{HeaderValue, Request};
use axum::response::{IntoResponse, Response};
use crms_base::{Problem, ProblemKind};
use crms_service::{catching, shutting_down};
use hyper::body::Incoming;
use tokio::sync::Semaphore;
use tokio::task::yield_now;
use tower_service::Service;

use super::Phase;
use super::pace::Pace;
use crate::app::App;
use crate::headers::accepts_html;
use crate::problem::{self, Refusal};
use crate::visit::{REQUEST_ID, Visit};
use crate::{pages, routes};

/// How many requests go on in one round of the scheduler while jobs are waiting.
const TURNSTILE_WIDTH: usize = 4;

/// Answers the requests of all connections.
pub(super) struct Dispatcher {
    pub app: Arc<App>,
    router: Router,
    unanswered: AtomicUsize,
    turnstile: Semaphore,
}

/// Hyper drops a request's future when its client disconnects. That stops the job, and this guard records it.
struct Exchange<'a> {
    dispatcher: &'a Dispatcher,
    visit: Arc<Visit>,
    answered: bool,
}

impl Dispatcher {
    pub fn new(app: Arc<App>) -> Self {
        Self {
            router: routes::router(Arc::clone(&app)),
            app,
            unanswered: AtomicUsize::new(0),
            turnstile: Semaphore::new(TURNSTILE_WIDTH),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.unanswered.load(Ordering::Relaxed) == 0
    }

    pub async fn answer(&self, peer: IpAddr, pace: &Arc<Pace>, mut request: Request<Incoming>) -> Response {
        self.unanswered.fetch_add(1, Ordering::Relaxed);
        let visit = Arc::new(Visit::open(&request, peer, &self.app.options));
        let wants_page = !request.uri().path().starts_with(routes::API) && accepts_html(request.headers());
        request.extensions_mut().insert(Arc::clone(&visit));
        let mut exchange = Exchange { dispatcher: self, visit, answered: false };
        pace.work();
        pace.set_body_unread(!request.body().is_end_stream());
        request.extensions_mut().insert(Arc::clone(pace));

        let routed = catching(pin!(self.route(request))).await.flatten();
        let mut response = routed.unwrap_or_else(|problem| Refusal::from(problem).into_response());
        if wants_page {
            response = for_people(response);
        }

        exchange.finalise(&response);
        if let Ok(id) = HeaderValue::from_str(&exchange.visit.request_id) {
            response.headers_mut().insert(REQUEST_ID, id);
        }
        if pace.is_body_unread() {
            // The rest of the body is in the way of a next request, and the client must know that beforehand.
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        pace.wait_for_client();
        response
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Response, Problem> {
        let mut phase = self.app.phase.subscribe();
        if *phase.borrow() != Phase::Serving && request.uri().path() != routes::LIVE {
            return Err(shutting_down());
        }
        if self.app.service.is_busy() && !request.uri().path().starts_with(routes::HEALTH) {
            self.pass_turnstile().await;
        }
        tokio::select! {
            biased;
            Ok(response) = self.router.clone().call(request) => Ok(response),
            _ = phase.wait_for(|&phase| phase == Phase::Closing) => {
                Err(Problem::new(ProblemKind::RenderInterrupted, "the server shut down before it had the answer")
                    .with_hint("Send the request again"))
            }
        }
    }

    /// Keeps a flood out of the scheduler's own queue. There it would stand before the task that takes a finished
    /// document from a worker, and the workers would idle while the server writes refusals.
    async fn pass_turnstile(&self) {
        let _turn = self.turnstile.acquire().await;
        yield_now().await;
    }
}

impl Exchange<'_> {
    fn finalise(&mut self, response: &Response) {
        self.answered = true;
        let (refusal, path) = (response.extensions().get::<Refusal>(), self.visit.uri.path());
        // Machines ask for these around the clock, and they show nothing of any tenant.
        let is_routine = [routes::HEALTH, pages::STATIC].iter().any(|start| path.starts_with(start))
            || [routes::METRICS, routes::STATUS].contains(&path);
        if refusal.is_some() || !is_routine {
            let problem = refusal.map(|refusal| (&refusal.problem, refusal.id));
            self.visit.finalise(self.dispatcher.app.service.monitor(), response.status().as_u16(), problem);
        }
    }
}

impl Drop for Exchange<'_> {
    fn drop(&mut self) {
        self.dispatcher.unanswered.fetch_sub(1, Ordering::Relaxed);
        if !self.answered {
            self.finalise(&Refusal::from(Problem::interrupted()).into_response());
        }
    }
}

/// Puts a page in the place of a problem's JSON.
fn for_people(response: Response) -> Response {
    let is_json = response.headers().get(CONTENT_TYPE).is_some_and(|media_type| media_type == problem::MEDIA_TYPE);
    let refusal = response.extensions().get::<Refusal>().filter(|_| is_json).cloned();
    refusal.and_then(|refusal| pages::problem_page(refusal).ok()).unwrap_or(response)
}
