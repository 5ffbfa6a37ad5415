//! One template on a server, through the HTTP API.

use std::fmt::Display;
use std::time::Duration;

use crms_base::{Position, Problem, ProblemKind, Result, Violation};
use crms_render::Revision;
use crms_server::{read_new_revision, write_new_revision};
use crms_service::{NewRevision, Scope, http_client};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::Agent;
use ureq::http::{Method, Request};
use url::Url;

use crate::settings::variable;
use crate::terminal::Failure;

/// A key on the command line would show in the list of processes and in the shell's history.
const KEY_VARIABLE: &str = "CRMS_API_KEY";
const SERVER_VARIABLE: &str = "CRMS_URL";
const DEFAULT_SERVER: &str = "http://127.0.0.1:8080";

const TIMEOUT: Duration = Duration::from_secs(600);
/// How long a body waits to be asked for.
const CONTINUE_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: u64 = 1 << 30;

pub struct Remote {
    client: Agent,
    server: Url,
    key: String,
    tenant: Option<String>,
    name: String,
}

/// How a template stands on the server.
pub struct TemplateState {
    pub scope: Scope,
    pub latest: i64,
    pub published: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProblemJson {
    key: String,
    detail: String,
    hint: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
    source_line: Option<String>,
    #[serde(default)]
    violations: Vec<Violation>,
}

impl Remote {
    pub fn new(server: Option<String>, tenant: Option<String>, name: String) -> Result<Self, Failure> {
        let key = variable(KEY_VARIABLE).ok_or_else(|| Failure::Usage(format!("set {KEY_VARIABLE} to an API key")))?;
        let server = server.or_else(|| variable(SERVER_VARIABLE));
        let server = Url::parse(server.as_deref().unwrap_or(DEFAULT_SERVER)).ok();
        // The address is written into the folder and into messages, so it must hold no secret.
        let is_plain = |url: &Url| url.username().is_empty() && url.password().is_none() && url.query().is_none();
        let server = server.filter(|url| matches!(url.scheme(), "http" | "https") && is_plain(url));
        let server =
            server.ok_or_else(|| Failure::Usage("name the server as https://host or http://host:port".into()))?;
        Ok(Self { client: http_client(TIMEOUT), server, key, tenant, name })
    }

    pub fn server(&self) -> String {
        self.server.as_str().trim_end_matches('/').to_owned()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tenant for which the key acts.
    pub fn tenant(&self) -> Result<String> {
        #[derive(Deserialize)]
        struct Session {
            tenant: String,
        }
        self.read(Method::GET, self.address(&["session"]), None).map(|Session { tenant }| tenant)
    }

    /// Without a scope, the narrowest template of the name.
    pub fn state(&self, scope: Option<Scope>) -> Result<TemplateState> {
        #[derive(Deserialize)]
        struct Template {
            scope: String,
            latest: i64,
            published: Option<i64>,
        }
        let Template { scope, latest, published } = self.read(Method::GET, self.template(&[], scope), None)?;
        Ok(TemplateState { scope: scope.parse()?, latest, published })
    }

    /// When a revision was added, if it exists.
    pub fn created_at(&self, scope: Scope, number: i64) -> Result<Option<String>> {
        #[derive(Deserialize)]
        struct List {
            items: Vec<Entry>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Entry {
            revision: i64,
            created_at: String,
        }
        let mut address = self.template(&["revisions"], Some(scope));
        address
            .query_pairs_mut()
            .append_pair("limit", "1")
            .append_pair("cursor", &number.saturating_add(1).to_string());
        let List { items } = self.read(Method::GET, address, None)?;
        Ok(items.into_iter().find(|entry| entry.revision == number).map(|entry| entry.created_at))
    }

    pub fn revision(&self, scope: Scope, number: i64) -> Result<Revision> {
        let answer = self.call(Method::GET, self.template(&["revisions", &number.to_string()], Some(scope)), None)?;
        let read = read_new_revision(String::new(), None, &answer).map(|new| new.revision);
        read.map_err(|problem| self.unavailable(format!("this version of crms cannot read it: {}", problem.detail)))
    }

    /// Gives the new revision's number.
    pub fn add(&self, new: &NewRevision) -> Result<i64> {
        #[derive(Deserialize)]
        struct Added {
            revision: i64,
        }
        let body = write_new_revision(new)?;
        self.read(Method::POST, self.template(&["revisions"], None), Some(&body)).map(|Added { revision }| revision)
    }

    pub fn publish(&self, scope: Scope, number: i64) -> Result<()> {
        let address = self.template(&["revisions", &number.to_string(), "publish"], Some(scope));
        self.call(Method::POST, address, Some(b"")).map(drop)
    }

    fn template(&self, steps: &[&str], scope: Option<Scope>) -> Url {
        let mut address = self.address(&[&["templates", &self.name], steps].concat());
        address.set_query(scope.map(|scope| format!("scope={scope}")).as_deref());
        address
    }

    fn address(&self, steps: &[&str]) -> Url {
        let mut address = self.server.clone();
        if let Ok(mut path) = address.path_segments_mut() {
            path.pop_if_empty().push("crms").extend(steps);
        }
        address
    }

    fn read<T: DeserializeOwned>(&self, method: Method, address: Url, body: Option<&[u8]>) -> Result<T> {
        serde_json::from_slice(&self.call(method, address, body)?).map_err(|_| self.unavailable("it is not CRMS's"))
    }

    fn call(&self, method: Method, address: Url, body: Option<&[u8]>) -> Result<Vec<u8>> {
        let mut request = Request::builder().method(method).uri(address.as_str());
        request = request.header("Authorization", format!("Bearer {}", self.key));
        if let Some(tenant) = &self.tenant {
            request = request.header("CRMS-Tenant", tenant);
        }
        let exchange = || -> Result<_, ureq::Error> {
            let mut response = match body {
                Some([]) => self.client.run(request.body(&[][..])?)?,
                // A server that refuses a large body unread would cut off its own explanation.
                Some(body) => {
                    let request = request.header("Content-Type", "application/json").header("Expect", "100-continue");
                    let request = self.client.configure_request(request.body(body)?);
                    self.client.run(request.timeout_await_100(Some(CONTINUE_TIMEOUT)).build())?
                }
                None => self.client.run(request.body(())?)?,
            };
            Ok((response.status(), response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?))
        };
        match exchange().map_err(|error| self.unavailable(error))? {
            (status, answer) if status.is_success() => Ok(answer),
            (status, answer) => {
                Err(problem(&answer).unwrap_or_else(|| self.unavailable(format!("it has the status {status}"))))
            }
        }
    }

    fn unavailable(&self, cause: impl Display) -> Problem {
        let mut problem =
            Problem::new(ProblemKind::ServiceUnavailable, format!("{} gave no usable answer", self.server()))
                .with_hint(format!("Check that the server runs, and its address in --server or {SERVER_VARIABLE}"));
        problem.cause = Some(cause.to_string());
        problem
    }
}

/// The server's refusal, which then reads like one of our own.
fn problem(answer: &[u8]) -> Option<Problem> {
    let ProblemJson { key, detail, hint, line, column, source_line, violations } =
        serde_json::from_slice(answer).ok()?;
    let kind = ProblemKind::ALL.iter().find(|kind| key.split('|').next() == Some(kind.key()));
    let mut problem = Problem::new(kind.copied().unwrap_or(ProblemKind::ServiceUnavailable), detail);
    problem.position = line.zip(column).map(|(line, column)| Position { line, column });
    (problem.hint, problem.source_line, problem.violations) = (hint, source_line, violations);
    Some(problem)
}
