//! What the node says about itself and about the caller.

use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use crms_render::{Format, Kind, Mode};
use crms_service::{Interval, Role, STATUS_INTERVAL, Status, may};
use crms_text::Family;
use serde_json::{Value, json};

use crate::access::{Allowed, Anyone};
use crate::json::{answer, timestamp};
use crate::problem::Reply;
use crate::response::respond;
use crate::routes::{GET, LIVE, METRICS, STATUS, Shared, Table};

pub(super) fn add_to(table: &mut Table) {
    table.api(GET, LIVE, health).is("live", "Whether the process serves").gives(200, "Health");
    table.api(GET, "/health/ready", health).is("ready", "Whether it takes new requests").gives(200, "Health");
    table
        .api(GET, "/crms/capabilities", capabilities)
        .is("capabilities", "What can be asked for, within which limits")
        .gives(200, "Capabilities");
    table.api(GET, "/crms/session", session).is("session", "Who the caller is").gives(200, "Session");
    table.api(GET, STATUS, status).is("status", "The last hour of this node's render pool").gives(200, "Status");
    table.api(GET, "/crms/load", load).is("load", "The jobs on this node").gives(200, "Load");
    table.api(GET, "/crms/openapi.json", openapi).is("openapi", "This description").gives_content(
        200,
        "application/json",
        json!({"type": "object"}),
    );
    table
        .api(GET, "/crms/e-invoice/schema.json", invoice_schema)
        .is("invoiceSchema", "The JSON Schema of the payload of an e-invoice")
        .gives_content(200, "application/schema+json", json!({"type": "object"}));
    table.api(GET, METRICS, metrics).is("metrics", "This node's metrics, for Prometheus").gives_content(
        200,
        "application/openmetrics-text",
        json!({"type": "string"}),
    );
}

/// The node answers. Being busy does not make it unready: the queue refuses quickly, and other nodes are busy too.
async fn health(_: Shared, _: Anyone) -> Response {
    answer(StatusCode::OK, &json!({"status": "up"}))
}

/// What can be asked for, and within which limits.
async fn capabilities(State(app): Shared, _: Allowed<may::Introspect>) -> Response {
    let (pool, request) = (app.service.pool_options(), app.service.request_limits());
    let seconds = |time: Duration| -> Value {
        if time.subsec_nanos() == 0 { time.as_secs().into() } else { time.as_secs_f64().into() }
    };
    let capabilities = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "kinds": Kind::ALL.iter().map(|kind| kind.name()).collect::<Value>(),
        "formats": Format::ALL.iter().map(|format| format.name()).collect::<Value>(),
        "modes": Mode::ALL.iter().map(|mode| mode.name()).collect::<Value>(),
        "fonts": Family::ALL.map(Family::name),
        "limits": {
            "renderThreads": pool.threads,
            "renderQueue": pool.queue,
            "renderTimeoutSeconds": seconds(pool.limits.timeout),
            "renderMaxOutputBytes": pool.limits.max_output,
            "renderMaxMemoryBytes": pool.limits.max_memory,
            "payloadMaxBytes": request.payload_max_bytes,
            "attachmentsMaxCount": request.attachments_max_count,
            "attachmentsMaxBytes": request.attachments_max_bytes,
            "requestMaxBytes": app.request_max_bytes(),
            "batchMaxItems": app.service.batch_limits().max_items,
            "batchMaxBytes": app.service.batch_limits().max_bytes,
            "batchRetentionSeconds": seconds(app.service.batch_limits().retention),
            "maxConnections": app.options.max_connections,
            "clientTimeoutSeconds": seconds(app.options.client_timeout),
            "transferMemoryBytes": app.options.transfer_memory,
        },
    });
    answer(StatusCode::OK, &capabilities)
}

/// Who the caller is.
async fn session(_: Shared, Allowed(caller): Allowed<may::Introspect>) -> Response {
    let (role, permissions) = (caller.role.map(Role::name), caller.permissions.names().collect::<Value>());
    let mut session = json!({"user": caller.user, "tenant": caller.tenant, "role": role, "permissions": permissions});
    if let Some(id) = caller.session_id.as_deref() {
        session["sessionId"] = id.into();
    }
    answer(StatusCode::OK, &session)
}

/// How many jobs are running and waiting on this node.
async fn load(State(app): Shared, Allowed(caller): Allowed<may::Operate>) -> Response {
    let load = app.service.load(&caller);
    answer(StatusCode::OK, &json!({"running": load.running, "waiting": load.waiting}))
}

/// This node's render pool, now and over the last hour.
async fn status(State(app): Shared, Allowed(caller): Allowed<may::ReadMetrics>) -> Response {
    let Status { started_at, load, intervals } = app.service.status(&caller);
    let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
    let interval = |interval: Interval| {
        let [waited, worked, slowest] = [interval.waited, interval.worked, interval.slowest].map(ms);
        json!({"jobs": interval.jobs, "waitedMs": waited, "workedMs": worked, "slowestMs": slowest})
    };
    let status = json!({
        "startedAt": timestamp(started_at),
        "running": load.running,
        "waiting": load.waiting,
        "intervalSeconds": STATUS_INTERVAL.as_secs(),
        "intervals": intervals.into_iter().map(interval).collect::<Value>(),
    });
    answer(StatusCode::OK, &status)
}

/// The description of the API, made from the table of routes.
async fn openapi(State(app): Shared, _: Allowed<may::Introspect>) -> Response {
    answer(StatusCode::OK, &super::table().description(&app.options.session_cookie))
}

/// The form of an e-invoice.
async fn invoice_schema(_: Shared, _: Allowed<may::Introspect>) -> Response {
    respond(StatusCode::OK, "application/schema+json", crms_render::invoice_schema().into())
}

/// This node's metrics.
async fn metrics(State(app): Shared, Allowed(caller): Allowed<may::ReadMetrics>) -> Reply {
    let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(respond(StatusCode::OK, media_type, app.service.metrics(&caller)?.into()))
}
