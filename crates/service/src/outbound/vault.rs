//! HashiCorp Vault, as a source of settings and the keeper of seal keys.

use std::sync::{PoisonError, RwLock};

use crms_base::{Problem, ProblemKind, Result};
use serde_json::{Map, Value, json};
use ureq::http::request::Builder;
use ureq::http::{Method, Request};
use url::Url;

use super::{Answer, Outbound};

const APP_ROLE_LOGIN: &str = "auth/approle/login";

/// How to prove to Vault who is asking.
pub enum VaultLogin {
    /// A token.
    Token(String),
    /// The AppRole method, at its default path.
    AppRole {
        /// Names the role.
        role_id: String,
        /// None if the role is bound in another way.
        secret_id: Option<String>,
    },
}

/// A connection to Vault. Its public calls block.
pub struct Vault {
    client: Outbound,
    address: Url,
    namespace: Option<String>,
    /// The body of an AppRole's login, by which an expired token is replaced.
    app_role: Option<Value>,
    token: RwLock<Option<String>>,
}

impl Vault {
    /// Logs in.
    pub fn connect(address: Url, namespace: Option<String>, login: VaultLogin) -> Result<Self> {
        let (token, app_role) = match login {
            VaultLogin::Token(token) => (Some(token), None),
            VaultLogin::AppRole { role_id, secret_id } => {
                (None, Some(json!({"role_id": role_id, "secret_id": secret_id.unwrap_or_default()})))
            }
        };
        let vault = Self { client: Outbound::new("Vault"), address, namespace, app_role, token: token.into() };
        if let Some(app_role) = &vault.app_role {
            vault.keep_token(&vault.ask(APP_ROLE_LOGIN, Some(app_role))?);
        }
        Ok(vault)
    }

    /// The newest version of a secret in a key-value engine of version 2. The path starts with the engine's mount.
    pub fn secret(&self, path: &str) -> Result<Map<String, Value>> {
        // A mount's name may have slashes too, so Vault is asked where it ends, as its own command line does.
        let mount = self.ask(&format!("sys/internal/ui/mounts/{path}"), None)?;
        let (mount, version) = (mount["data"]["path"].as_str(), &mount["data"]["options"]["version"]);
        let Some((mount, name)) = mount.filter(|_| version == "2").and_then(|m| Some((m, path.strip_prefix(m)?)))
        else {
            return Err(refused(format!("{path} is not a secret in a KV engine of version 2")));
        };
        match self.ask(&format!("{mount}data/{name}"), None)?.pointer_mut("/data/data").map(Value::take) {
            Some(Value::Object(secret)) => Ok(secret),
            _ => Err(refused(format!("the secret {path} has no data"))),
        }
    }

    /// A call while the server runs, which may be long after the login.
    pub(crate) async fn call(&self, path: &str, body: Option<&Value>) -> Result<Value> {
        let send = |path, body: Option<&Value>| self.client.call(self.request(path, body), body.map(Value::to_string));
        let mut answer = send(path, body).await?;
        if let (403, Some(app_role)) = (answer.status, &self.app_role) {
            self.keep_token(&self.read(APP_ROLE_LOGIN, &send(APP_ROLE_LOGIN, Some(app_role)).await?)?);
            answer = send(path, body).await?;
        }
        self.read(path, &answer)
    }

    fn ask(&self, path: &str, body: Option<&Value>) -> Result<Value> {
        self.read(path, &self.client.call_blocking(self.request(path, body), body.map(Value::to_string))?)
    }

    fn keep_token(&self, login: &Value) {
        let token = login["auth"]["client_token"].as_str().map(str::to_owned);
        *self.token.write().unwrap_or_else(PoisonError::into_inner) = token;
    }

    fn request(&self, path: &str, body: Option<&Value>) -> Builder {
        let address = format!("{}/v1/{path}", self.address.as_str().trim_end_matches('/'));
        let mut request = Request::builder().method(if body.is_some() { Method::POST } else { Method::GET });
        let token = self.token.read().unwrap_or_else(PoisonError::into_inner);
        for (header, value) in [("X-Vault-Token", &*token), ("X-Vault-Namespace", &self.namespace)] {
            if let Some(value) = value {
                request = request.header(header, value);
            }
        }
        request.uri(address)
    }

    fn read(&self, path: &str, answer: &Answer) -> Result<Value> {
        match answer.status {
            400 | 403 => Err(refused(format!("Vault refuses these credentials at {path}"))),
            404 => Err(refused(format!("Vault has nothing at {path}"))),
            _ => self.client.read(answer),
        }
    }
}

fn refused(detail: String) -> Problem {
    Problem::new(ProblemKind::SettingsInvalid, detail)
        .with_hint("Check VAULT_PATH, the credentials, and that their policy may read the secret")
}
