//! A tenant's local accounts.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use crms_service::{User, may};
use serde::Deserialize;
use serde_json::{Value, json};

use super::keys::Grant;
use crate::access::Allowed;
use crate::app::App;
use crate::extract::{Listing, Segments};
use crate::json;
use crate::pages::invitation_path;
use crate::problem::Reply;
use crate::routes::{DELETE, GET, PATCH, POST, Shared, Table};
use crate::transport::receive_small;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UserChange {
    role: String,
}

pub(super) fn add_to(table: &mut Table) {
    let path = "/crms/tenants/{name}/users";
    table.api(GET, path, list).is("listUsers", "A tenant's users").lists("User", &[]);
    table.api(POST, path, add).is("addUser", "Adds and invites a user").takes("Grant").gives(201, "User");
    let path = "/crms/tenants/{name}/users/{user}";
    table.api(PATCH, path, change).is("changeUser", "Changes a role").takes("UserChange").gives(200, "User");
    table.api(DELETE, path, remove).is("removeUser", "Removes a user").gives_nothing();
    table.api(POST, &format!("{path}/invitation"), invite).is("inviteUser", "Invites again").gives(201, "User");
}

/// A tenant's users by name.
async fn list(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageUsers>,
    Segments(tenant): Segments<String>,
    Listing(paging): Listing<String>,
) -> Reply {
    Ok(json::list(&app.service.users(&caller, &tenant, &paging).await?, user_json))
}

/// Adds a user, who chooses a password by following the invitation.
async fn add(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageUsers>,
    Segments(tenant): Segments<String>,
    request: Request,
) -> Reply {
    let Grant { name, role } = receive_small(&app, &caller, request).await?;
    Ok(invited(&app, app.service.add_user(&caller, &tenant, &name, role.parse()?).await?))
}

/// Changes a user's role.
async fn change(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageUsers>,
    Segments((tenant, name)): Segments<(String, String)>,
    request: Request,
) -> Reply {
    let UserChange { role } = receive_small(&app, &caller, request).await?;
    Ok(json::answer(StatusCode::OK, &user_json(&app.service.set_role(&caller, &tenant, &name, role.parse()?).await?)))
}

/// Removes a user.
async fn remove(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageUsers>,
    Segments((tenant, name)): Segments<(String, String)>,
) -> Reply {
    app.service.remove_user(&caller, &tenant, &name).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Replaces a user's invitation.
async fn invite(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageUsers>,
    Segments((tenant, name)): Segments<(String, String)>,
) -> Reply {
    Ok(invited(&app, app.service.invite_user(&caller, &tenant, &name).await?))
}

/// The `Host` header is the caller's to choose, so without a public address the link is only a path.
fn invited(app: &App, (user, token): (User, String)) -> Response {
    let origin = app.options.public_url.as_ref().map(|url| url.origin().ascii_serialization());
    let mut answer = user_json(&user);
    answer["invitation"] = (origin.unwrap_or_default() + &invitation_path(&token)).into();
    json::answer(StatusCode::CREATED, &answer)
}

fn user_json(user: &User) -> Value {
    let (has_password, created_at) = (user.password_hash.is_some(), json::timestamp(user.created_at));
    json!({"name": user.name, "role": user.role, "hasPassword": has_password, "createdAt": created_at})
}
