//! Tenants' profiles.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use bytes::Bytes;
use crms_base::Result;
use crms_render::Profile;
use crms_service::{Permit, ProfileEntry, may};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::access::Allowed;
use crate::app::App;
use crate::extract::{Listing, Segments};
use crate::json::revision::{FileJson, files_json, raw, read_files, text};
use crate::json::{self, Capped, FileBody};
use crate::problem::Reply;
use crate::routes::{GET, PUT, Shared, Table};
use crate::transport::receive;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProfileBody<'a> {
    #[serde(borrow)]
    data: &'a RawValue,
    assets: Option<Capped<FileBody>>,
    /// The one that the sender has read. So what is read can be sent again, but not over another's change.
    version: Option<i64>,
}

#[derive(Serialize)]
struct ProfileJson<'a> {
    version: i64,
    data: &'a RawValue,
    assets: Vec<FileJson<'a>>,
}

pub(super) fn add_to(table: &mut Table) {
    let path = "/crms/tenants/{name}/profile";
    table.api(GET, path, read).is("readProfile", "The profile that renders use").gives(200, "Profile");
    table
        .api(PUT, path, set)
        .is("setProfile", "Replaces the profile with a new version")
        .takes("Profile")
        .gives(200, "ProfileState");
    table
        .api(GET, &format!("{path}/versions"), list_versions)
        .is("listProfileVersions", "The profile's versions, the newest first")
        .lists("ProfileEntry", &[]);
    table
        .api(GET, &format!("{path}/versions/{{version}}"), read_version)
        .is("readProfileVersion", "One version of the profile")
        .gives(200, "Profile");
}

/// Replaces a tenant's profile with a new version.
async fn set(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageTenant>,
    Segments(tenant): Segments<String>,
    request: Request,
) -> Reply {
    let ((profile, base), _reservation) =
        receive(&app, &caller, request, app.request_max_bytes(), read_profile).await?;
    let version = app.service.set_profile(&caller, &tenant, profile, base).await?;
    Ok(json::answer(StatusCode::OK, &json!({"version": version})))
}

/// The profile that renders use.
async fn read(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments(tenant): Segments<String>,
) -> Reply {
    answer(&app, &caller, &tenant, None).await
}

/// One version of it.
async fn read_version(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments((tenant, version)): Segments<(String, i64)>,
) -> Reply {
    answer(&app, &caller, &tenant, Some(version)).await
}

/// Its versions, the newest first.
async fn list_versions(
    State(app): Shared,
    Allowed(caller): Allowed<may::ReadTemplates>,
    Segments(tenant): Segments<String>,
    Listing(paging): Listing<i64>,
) -> Reply {
    Ok(json::list(&app.service.profiles(&caller, &tenant, &paging).await?, entry_json))
}

fn entry_json(entry: &ProfileEntry) -> Value {
    json!({"version": entry.version, "author": entry.author, "createdAt": json::timestamp(entry.created_at)})
}

async fn answer(app: &Arc<App>, caller: &Permit<may::ReadTemplates>, tenant: &str, version: Option<i64>) -> Reply {
    let (shared, reader) = (Arc::clone(app), Arc::clone(&caller.tenant));
    let present = move |version, profile: Profile| {
        let data = raw("the profile's data", profile.data.as_deref().unwrap_or("{}"))?;
        let answer = json::encode(&ProfileJson { version, data, assets: files_json(&profile.assets) }, 0);
        shared.answers.try_hold(&reader, answer)
    };
    let answer = app.service.read_profile(caller, tenant, version, present).await?;
    Ok(json::encoded(answer))
}

fn read_profile(body: &Bytes) -> Result<(Profile, Option<i64>)> {
    let ProfileBody { data, assets, version } = json::parse(body)?;
    Ok((Profile { data: Some(text(data)), assets: read_files("assets", assets)? }, version))
}
