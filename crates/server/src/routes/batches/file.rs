//! `POST /crms/batches/from-file`: a mail merge, with a file of records as the body.

use std::str::FromStr;

use axum::extract::{Request, State};
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{BatchOrder, RecordOptions, may};
use serde_json::{Value, json};
use url::form_urlencoded;

use super::submit::{Head, accepted, read_query};
use crate::access::Allowed;
use crate::problem::Reply;
use crate::routes::Shared;
use crate::transport::receive_file;

pub(super) const PARAMETERS: &[&str] = &[
    "template",
    "scope",
    "revision",
    "format",
    "mode",
    "language",
    "timeZone",
    "allowClipped",
    "encoding",
    "sheet",
    "decimal",
    "dateOrder",
    "percent",
    "hiddenRows",
    "groupBy",
    "languageFrom",
    "referenceFrom",
];

pub async fn submit(State(app): Shared, Allowed(caller): Allowed<may::Render>, request: Request) -> Reply {
    let (head, (order, options)) = (Head::of(&request)?, read_options(request.uri().query().unwrap_or_default())?);
    let (file, reservation) = receive_file(&app, &caller, request, app.request_max_bytes()).await?;
    let mut intake = head.open(&app, &caller, order).await?;
    let warnings = intake.add_file(file, options).await?;
    drop(reservation);
    let batch = intake.finish().await?;
    let mut answer = json!(batch);
    answer["warnings"] =
        Value::from_iter(warnings.iter().map(|warning| json!({"key": warning.key, "detail": warning.detail})));
    accepted(&batch.id, &answer)
}

/// Takes what is said of the file out of the query. The rest is the order.
fn read_options(query: &str) -> Result<(BatchOrder, RecordOptions)> {
    let (mut options, mut rest) = (RecordOptions::default(), form_urlencoded::Serializer::new(String::new()));
    for (name, value) in form_urlencoded::parse(query.as_bytes()).into_owned() {
        match &*name {
            "encoding" => options.encoding = Some(value),
            "sheet" => options.sheet = Some(value),
            "decimal" => options.decimal = Some(choice(&name, &value)?),
            "dateOrder" => options.date_order = Some(choice(&name, &value)?),
            "percent" => options.percent = Some(choice(&name, &value)?),
            "hiddenRows" => options.hidden_rows = Some(choice(&name, &value)?),
            "groupBy" => options.group_by = Some(value),
            "languageFrom" => options.language_from = Some(value),
            "referenceFrom" => options.picks = vec![value],
            _ => drop(rest.append_pair(&name, &value)),
        }
    }
    let order =
        read_query(&rest.finish()).map_err(|problem| problem.with_hint(format!("Use {}", PARAMETERS.join(", "))))?;
    Ok((order, options))
}

fn choice<T: FromStr<Err = &'static str>>(name: &str, value: &str) -> Result<T> {
    value.parse().map_err(|advice| {
        Problem::new(ProblemKind::RequestInvalid, format!("the query's {name} is not valid"))
            .with_hint(format!("For {name}, {advice}"))
    })
}
