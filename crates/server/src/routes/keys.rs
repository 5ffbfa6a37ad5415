//! A tenant's API keys, and the service keys that act for any tenant.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use crms_service::{ApiKey, IssuedKey, may};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::access::Allowed;
use crate::extract::{Listing, Segments};
use crate::json;
use crate::problem::Reply;
use crate::routes::{DELETE, GET, POST, Shared, Table};
use crate::transport::receive_small;

/// A new key or user.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grant {
    pub name: String,
    pub role: String,
}

pub(super) fn add_to(table: &mut Table) {
    let path = "/crms/service-keys";
    table.api(GET, path, list_service_keys).is("listServiceKeys", "The service keys").lists("Key", &[]);
    table
        .api(POST, path, issue_service_key)
        .is("issueServiceKey", "Issues a key that acts for the tenant in the header CRMS-Tenant")
        .takes("Grant")
        .gives(201, "Key");
    table
        .api(DELETE, &format!("{path}/{{id}}"), revoke_service_key)
        .is("revokeServiceKey", "Revokes a service key")
        .gives_nothing();
    let path = "/crms/tenants/{name}/keys";
    table.api(GET, path, list_keys).is("listKeys", "A tenant's API keys").lists("Key", &[]);
    table.api(POST, path, issue_key).is("issueKey", "Issues a key").takes("Grant").gives(201, "Key");
    table.api(DELETE, &format!("{path}/{{id}}"), revoke_key).is("revokeKey", "Revokes a key").gives_nothing();
}

/// A tenant's keys, the oldest first.
async fn list_keys(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageKeys>,
    Segments(tenant): Segments<String>,
    Listing(paging): Listing<String>,
) -> Reply {
    Ok(json::list(&app.service.keys(&caller, &tenant, &paging).await?, key_json))
}

/// Issues a key. This answer is the only place where its token ever appears.
async fn issue_key(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageKeys>,
    Segments(tenant): Segments<String>,
    request: Request,
) -> Reply {
    let Grant { name, role } = receive_small(&app, &caller, request).await?;
    Ok(issued(app.service.issue_key(&caller, &tenant, &name, role.parse()?).await?))
}

/// Revokes a key.
async fn revoke_key(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageKeys>,
    Segments((tenant, id)): Segments<(String, String)>,
) -> Reply {
    app.service.revoke_key(&caller, &tenant, &id).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// The service keys, the oldest first.
async fn list_service_keys(
    State(app): Shared,
    Allowed(caller): Allowed<may::Operate>,
    Listing(paging): Listing<String>,
) -> Reply {
    Ok(json::list(&app.service.service_keys(&caller, &paging).await?, key_json))
}

/// Issues a service key.
async fn issue_service_key(State(app): Shared, Allowed(caller): Allowed<may::Operate>, request: Request) -> Reply {
    let Grant { name, role } = receive_small(&app, &caller, request).await?;
    Ok(issued(app.service.issue_service_key(&caller, &name, role.parse()?).await?))
}

/// Revokes a service key.
async fn revoke_service_key(
    State(app): Shared,
    Allowed(caller): Allowed<may::Operate>,
    Segments(id): Segments<String>,
) -> Reply {
    app.service.revoke_service_key(&caller, &id).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

fn issued(IssuedKey { key, token }: IssuedKey) -> Response {
    let mut answer = key_json(&key);
    answer["token"] = token.into();
    json::answer(StatusCode::CREATED, &answer)
}

fn key_json(key: &ApiKey) -> Value {
    json!({"id": key.id, "name": key.name, "role": key.role, "createdAt": json::timestamp(key.created_at)})
}
