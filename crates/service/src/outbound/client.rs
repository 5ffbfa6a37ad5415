//! An HTTP client with bounds on time, size and the number of calls.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use ureq::Agent;
use ureq::http::HeaderMap;
use ureq::http::request::Builder;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::internal_error;
use crate::unexpected::blocking;

const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_ANSWER_BYTES: usize = 1 << 20;

/// Strangers can cause calls, and each takes a thread and a descriptor.
const MAX_CALLS: usize = 16;

/// A client for one service.
#[derive(Clone)]
pub(crate) struct Outbound {
    service: &'static str,
    agent: Agent,
    turns: Arc<Semaphore>,
}

/// An answer of any status.
pub(crate) struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

/// An HTTP client that trusts the system's certificates, follows no redirect and gives answers of any status.
pub fn http_client(timeout: Duration) -> Agent {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<_> = roots.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds in a fraction of aws-lc's time")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(RootCerts::new_with_certs(&roots));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .timeout_global(Some(timeout))
        .timeout_connect(Some(TIMEOUT))
        .max_idle_connections(MAX_CALLS)
        .max_idle_connections_per_host(MAX_CALLS)
        .http_status_as_error(false)
        .max_redirects(0)
        .accept("application/json")
        .user_agent(concat!("crms/", env!("CARGO_PKG_VERSION")));
    config.build().new_agent()
}

impl Outbound {
    /// `service` is how messages call it.
    pub fn new(service: &'static str) -> Self {
        Self::with_timeout(service, TIMEOUT)
    }

    /// For a service whose calls carry whole documents.
    pub fn with_timeout(service: &'static str, timeout: Duration) -> Self {
        Self { service, agent: http_client(timeout), turns: Arc::new(Semaphore::new(MAX_CALLS)) }
    }

    /// Waits on this thread.
    pub fn call_blocking(&self, request: Builder, body: Option<String>) -> Result<Answer> {
        self.exchange(request, body.as_deref().map(str::as_bytes), MAX_ANSWER_BYTES)
    }

    fn exchange(&self, request: Builder, body: Option<&[u8]>, max_answer: usize) -> Result<Answer> {
        let call = || -> Result<Answer, ureq::Error> {
            let mut response = match body {
                Some(body) => self.agent.run(request.body(body)?)?,
                None => self.agent.run(request.body(())?)?,
            };
            let body = response.body_mut().with_config().limit(max_answer as u64).read_to_vec()?;
            Ok(Answer { status: response.status().as_u16(), headers: response.into_parts().0.headers, body })
        };
        call().map_err(|error| self.unavailable(error))
    }

    pub async fn call(&self, request: Builder, body: Option<String>) -> Result<Answer> {
        self.call_for(request, body.map(Bytes::from), MAX_ANSWER_BYTES).await
    }

    /// A call with a binary body, whose answer may have up to `max_answer` bytes.
    pub async fn call_for(&self, request: Builder, body: Option<Bytes>, max_answer: usize) -> Result<Answer> {
        let turn = tokio::time::timeout(TIMEOUT, Arc::clone(&self.turns).acquire_owned()).await;
        let turn = turn.map_err(|_| self.unavailable("too many calls are waiting for it"))?.map_err(internal_error)?;
        let client = self.clone();
        blocking(move || {
            let _turn = turn;
            client.exchange(request, body.as_deref(), max_answer)
        })
        .await
    }

    /// Reads an answer that must be a success. The parser's own report may quote a secret, so it is not passed on.
    pub fn read<T: DeserializeOwned>(&self, answer: &Answer) -> Result<T> {
        if answer.status != 200 {
            return Err(self.unavailable(format!("it answered with status {}", answer.status)));
        }
        serde_json::from_slice(&answer.body).map_err(|_| self.unavailable("its answer is not the expected JSON"))
    }

    pub fn unavailable(&self, cause: impl Display) -> Problem {
        let detail = format!("{} failed or did not answer", self.service);
        let mut problem = Problem::new(ProblemKind::ServiceUnavailable, detail)
            .with_hint("Try again in a moment, and contact the help desk if it lasts");
        problem.cause = Some(cause.to_string());
        problem
    }
}
