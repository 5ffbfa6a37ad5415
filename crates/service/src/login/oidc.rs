//! Login by an OpenID provider: the authorization code flow with PKCE.
//!
//! The browser keeps one secret during a login. The state, the nonce and the code verifier are derived from it, so a
//! login that one node begins can end on another.

use std::net::IpAddr;
use std::time::SystemTime;

use crms_base::{Problem, ProblemKind, Result};
use serde::Deserialize;
use serde_json::Value;
use ureq::http::Request;
use url::{Url, form_urlencoded};

use super::SignedIn;
use super::id_token::{self, Expected};
use super::sessions::Person;
use crate::names::is_holder;
use crate::outbound::Outbound;
use crate::{Role, Service, TokenHash, random_token};

/// What an operator sets.
pub struct OidcOptions {
    /// Exactly as the provider writes it.
    pub issuer: String,
    /// Our name at the provider.
    pub client_id: String,
    /// None for a public client.
    pub client_secret: Option<String>,
    /// Where the provider sends the browser back to.
    pub redirect_uri: String,
    /// With spaces between.
    pub scopes: String,
    /// The claim with the user's name.
    pub user_claim: String,
    /// The claim with the tenant's name.
    pub tenant_claim: String,
    /// The tenant of everyone, whatever the claims say.
    pub tenant: Option<String>,
    /// The claim with the roles or groups.
    pub roles_claim: String,
    /// The role for each value of that claim. Without any, the values are the roles' names.
    pub role_map: Vec<(String, Role)>,
}

/// A provider whose endpoints are known.
pub struct Provider {
    client: Outbound,
    options: OidcOptions,
    authorization_endpoint: Url,
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Metadata {
    issuer: String,
    authorization_endpoint: String,
    token_endpoint: String,
    jwks_uri: String,
}

#[derive(Deserialize)]
struct Tokens {
    id_token: String,
}

#[derive(Deserialize)]
struct KeySet {
    keys: Vec<Value>,
}

/// The start of a login.
pub struct OidcStart {
    /// Where the browser goes.
    pub url: Url,
    /// What it keeps until it comes back.
    pub secret: String,
}

impl Provider {
    /// Reads the provider's metadata (OpenID Connect Discovery 1.0).
    pub async fn discover(options: OidcOptions) -> Result<Self> {
        let client = Outbound::new("the OpenID provider");
        let address = format!("{}/.well-known/openid-configuration", options.issuer.trim_end_matches('/'));
        let metadata: Metadata = client.read(&client.call(Request::get(address), None).await?)?;
        if metadata.issuer != options.issuer {
            return Err(Problem::new(
                ProblemKind::SettingsInvalid,
                format!("the provider calls itself {}", metadata.issuer),
            )
            .with_hint("Write OIDC_ISSUER exactly like that"));
        }
        let authorization_endpoint =
            metadata.authorization_endpoint.parse().map_err(|error| client.unavailable(error))?;
        Ok(Self { client, options, authorization_endpoint, metadata })
    }

    /// Begins a login.
    pub fn start(&self) -> Result<OidcStart> {
        let (mut url, secret) = (self.authorization_endpoint.clone(), random_token()?);
        url.query_pairs_mut()
            .append_pair("response_type", "code")
            .append_pair("client_id", &self.options.client_id)
            .append_pair("redirect_uri", &self.options.redirect_uri)
            .append_pair("scope", &self.options.scopes)
            .append_pair("state", &TokenHash::derive("state", &secret))
            .append_pair("nonce", &TokenHash::derive("nonce", &secret))
            .append_pair("code_challenge", &TokenHash::of(&TokenHash::derive("verifier", &secret)).to_base64())
            .append_pair("code_challenge_method", "S256");
        Ok(OidcStart { url, secret })
    }

    async fn redeem(&self, code: &str, secret: &str) -> Result<Value> {
        let OidcOptions { issuer, client_id, client_secret, redirect_uri, .. } = &self.options;
        let verifier = TokenHash::derive("verifier", secret);
        let mut fields = vec![
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", redirect_uri),
            ("code_verifier", &verifier),
        ];
        let mut request =
            Request::post(&self.metadata.token_endpoint).header("Content-Type", "application/x-www-form-urlencoded");
        match client_secret {
            Some(client_secret) => request = request.header("Authorization", basic(client_id, client_secret)),
            None => fields.push(("client_id", client_id)),
        }
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let answer = self.client.call(request, Some(body)).await?;
        if serde_json::from_slice::<Value>(&answer.body).is_ok_and(|refusal| refusal["error"] == "invalid_grant") {
            return Err(stale());
        }
        let Tokens { id_token } = self.client.read(&answer)?;

        // Logins are rare, so the keys are read each time, and a rotation needs no care.
        let KeySet { keys } =
            self.client.read(&self.client.call(Request::get(&self.metadata.jwks_uri), None).await?)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
        let expected = Expected { issuer, client_id, nonce: &TokenHash::derive("nonce", secret), now };
        id_token::validate(&id_token, &keys, &expected)
            .map_err(|fault| self.client.unavailable(format!("its ID token is refused: {fault}")))
    }

    fn roles(&self, claims: &Value) -> Vec<Role> {
        let (value, map) = (claim(claims, &self.options.roles_claim), &self.options.role_map);
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let is_granted = |role: &Role| match map.as_slice() {
            [] => values.iter().any(|value| value == role.name()),
            map => map.iter().any(|(group, mapped)| mapped == role && values.iter().any(|value| value == group)),
        };
        Role::ALL.into_iter().filter(is_granted).collect()
    }
}

impl Service {
    /// Ends a login with what the provider has sent back and the secret that the browser has kept.
    pub async fn finish_oidc(
        &self,
        provider: &Provider,
        (code, state): (&str, &str),
        secret: &str,
        address: IpAddr,
    ) -> Result<SignedIn> {
        if secret.is_empty() || TokenHash::of(state) != TokenHash::of(&TokenHash::derive("state", secret)) {
            return Err(stale());
        }
        let attempt = self.logins.attempts.begin(address, None)?;
        let (claims, options) = (provider.redeem(code, secret).await?, &provider.options);
        attempt.forgive();

        let text = |name: &str| {
            claim(&claims, name).as_str().filter(|text| is_holder(text)).ok_or_else(|| lacks("usable text", name))
        };
        let user = text(&options.user_claim)?;
        let tenant = options.tenant.as_deref().map_or_else(|| text(&options.tenant_claim), Ok)?;
        self.check_vouched_tenant(tenant).await?;
        let roles: Vec<&str> = provider.roles(&claims).into_iter().map(Role::name).collect();
        if roles.is_empty() {
            return Err(lacks("role for this server", &options.roles_claim));
        }
        let exact = |name| claims[name].as_str().map(str::to_owned).ok_or_else(|| lacks("usable text", name));
        let person = Person::Subject { issuer: exact("iss")?, subject: exact("sub")? };
        self.open_session((tenant.to_owned(), user.to_owned()), person, roles.join(" ")).await
    }
}

/// A claim by its name, which may have dots, or else by a path such as `realm_access.roles`.
fn claim<'a>(claims: &'a Value, name: &str) -> &'a Value {
    claims.get(name).unwrap_or_else(|| name.split('.').fold(claims, |value, key| &value[key]))
}

/// RFC 6749, section 2.3.1, has both parts form-encoded first.
fn basic(client_id: &str, client_secret: &str) -> String {
    let parts =
        [client_id, client_secret].map(|part| form_urlencoded::byte_serialize(part.as_bytes()).collect::<String>());
    format!("Basic {}", base64_simd::STANDARD.encode_to_string(parts.join(":")))
}

fn stale() -> Problem {
    Problem::new(ProblemKind::Unauthenticated, "this login has expired, is used up, or was begun in another window")
        .with_hint("Sign in again")
}

fn lacks(what: &str, claim: &str) -> Problem {
    Problem::new(ProblemKind::PermissionDenied, format!("your login has no {what} in the claim {claim}"))
        .with_hint("Ask the help desk for access")
}
