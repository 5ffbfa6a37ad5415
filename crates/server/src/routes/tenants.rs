//! Tenants.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use crms_service::may;
use serde::Deserialize;
use serde_json::json;

use crate::access::Allowed;
use crate::extract::Listing;
use crate::json;
use crate::problem::Reply;
use crate::routes::{GET, POST, Shared, Table};
use crate::transport::receive_small;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TenantBody {
    name: String,
}

pub(super) fn add_to(table: &mut Table) {
    let path = "/crms/tenants";
    table.api(GET, path, list).is("listTenants", "The tenants").lists("Tenant", &[]);
    table.api(POST, path, add).is("addTenant", "Adds a tenant").takes("NewTenant").gives(201, "Tenant");
}

/// The tenants by name.
async fn list(State(app): Shared, Allowed(caller): Allowed<may::Operate>, Listing(paging): Listing<String>) -> Reply {
    let page = app.service.tenants(&caller, &paging).await?;
    Ok(json::list(&page, |tenant| json!({"name": tenant.name, "createdAt": json::timestamp(tenant.created_at)})))
}

/// Adds a tenant.
async fn add(State(app): Shared, Allowed(caller): Allowed<may::Operate>, request: Request) -> Reply {
    let TenantBody { name } = receive_small(&app, &caller, request).await?;
    app.service.add_tenant(&caller, &name).await?;
    Ok(json::answer(StatusCode::CREATED, &json!({"name": name})))
}
