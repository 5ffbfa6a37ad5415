//! A revision as JSON, for the server and for its clients.

use std::collections::BTreeMap;
use std::fmt::Display;

use bytes::Bytes;
use crms_base::{Files, Problem, ProblemKind, Result, abridged};
use crms_render::{Kind, Revision, Settings};
use crms_service::{NewRevision, Scope};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::json::{self, Base64, Capped, Decoded, Entry, FileBody, MAX_FILES};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct RevisionBody<'a> {
    kind: Option<String>,
    source: Option<String>,
    docx: Option<Decoded>,
    assets: Option<Capped<FileBody>>,
    settings: Option<Settings>,
    #[serde(borrow)]
    schema: Option<&'a RawValue>,
    #[serde(borrow)]
    messages: Option<Capped<Entry<&'a RawValue>>>,
    #[serde(borrow)]
    sample: Option<&'a RawValue>,
    sample_attachments: Option<Capped<FileBody>>,
    scope: Option<String>,
    note: Option<String>,
    base: Option<i64>,
    publish: Option<bool>,
}

/// The content's fields of [`RevisionBody`], so that what is read can be sent again. `F` is the form of its files.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RevisionJson<'a, F> {
    kind: &'a str,
    source: &'a str,
    assets: F,
    settings: &'a Settings,
    schema: Option<&'a RawValue>,
    messages: BTreeMap<&'a str, &'a RawValue>,
    sample: Option<&'a RawValue>,
    sample_attachments: F,
}

#[derive(Serialize)]
struct NewRevisionJson<'a> {
    #[serde(flatten)]
    content: RevisionJson<'a, Vec<FileJson<'a>>>,
    scope: &'a str,
    note: Option<&'a str>,
    base: Option<i64>,
    publish: bool,
}

#[derive(Serialize)]
pub(crate) struct FileJson<'a> {
    name: &'a str,
    data: Base64<'a>,
}

/// Reads the body that adds a revision, or the answer that holds one. `scope` is the one that the query names.
pub fn read_new_revision(template: String, scope: Option<Scope>, body: &[u8]) -> Result<NewRevision> {
    let body: RevisionBody = json::parse(body)?;
    let named = body.scope.as_deref().map(str::parse::<Scope>).transpose();
    let named = named.map_err(|problem| invalid(problem.detail.clone(), "Use system, tenant or user"))?;
    if named.zip(scope).is_some_and(|(in_body, in_query)| in_body != in_query) {
        let problem = Problem::new(ProblemKind::RequestInvalid, "the body and the query name different scopes");
        return Err(problem.with_hint("Name the scope once"));
    }
    let (source, docx, kind) = match (body.source, body.docx) {
        (Some(source), None) => (source, None, Kind::Document),
        (None, Some(docx)) => (String::new(), Some(file_content(docx, "docx")?), Kind::Word),
        _ => {
            let problem = Problem::new(ProblemKind::RequestInvalid, "the body needs either source or docx");
            return Err(problem.with_hint("Send exactly one of them"));
        }
    };
    let revision = Revision {
        kind: body.kind.as_deref().map(str::parse).transpose()?.unwrap_or(kind),
        source,
        docx,
        finished: false,
        assets: read_files("assets", body.assets)?,
        settings: body.settings.unwrap_or_default(),
        schema: body.schema.map(text),
        messages: read_messages(body.messages.unwrap_or_default())?,
        sample: body.sample.map(text),
        sample_attachments: read_files("sampleAttachments", body.sample_attachments)?,
    };
    let (scope, publish) = (named.or(scope).unwrap_or_default(), body.publish.unwrap_or_default());
    Ok(NewRevision { template, scope, revision, note: body.note, base: body.base, publish })
}

/// Writes the body that adds a revision. A Word file must have been imported.
pub fn write_new_revision(new: &NewRevision) -> Result<Bytes> {
    let NewRevision { template: _, scope, revision, note, base, publish } = new;
    let content = RevisionJson::new(revision, files_json)?;
    let body = NewRevisionJson { content, scope: scope.name(), note: note.as_deref(), base: *base, publish: *publish };
    Ok(json::encode(&body, 0))
}

impl<'a, F> RevisionJson<'a, F> {
    pub fn new(revision: &'a Revision, mut files: impl FnMut(&'a Files) -> F) -> Result<Self> {
        let messages = revision.messages.iter();
        let messages =
            messages.map(|(language, texts)| Ok((&**language, raw(&format!("messages/{language}"), texts)?)));
        Ok(Self {
            kind: revision.kind.name(),
            source: &revision.source,
            assets: files(&revision.assets),
            settings: &revision.settings,
            schema: revision.schema.as_deref().map(|schema| raw("the schema", schema)).transpose()?,
            messages: messages.collect::<Result<_>>()?,
            sample: revision.sample.as_deref().map(|sample| raw("the sample", sample)).transpose()?,
            sample_attachments: files(&revision.sample_attachments),
        })
    }
}

pub(crate) fn files_json(files: &Files) -> Vec<FileJson<'_>> {
    files.iter().map(|(name, content)| FileJson { name, data: Base64(content) }).collect()
}

/// JSON text as it stands, so that numbers stay exact and keys keep their order.
pub(crate) fn raw<'a>(part: &str, text: &'a str) -> Result<&'a RawValue> {
    serde_json::from_str(text).map_err(|error| invalid(format!("{part} is not valid JSON: {error}"), "Correct it"))
}

pub(crate) fn text(json: &RawValue) -> String {
    json.get().to_owned()
}

pub(super) fn read_messages(messages: Capped<Entry<&RawValue>>) -> Result<BTreeMap<String, String>> {
    by_name("messages", messages.0.into_iter().map(|Entry(language, texts)| (language, text(texts))).collect())
}

pub(crate) fn read_files(field: &str, files: Option<Capped<FileBody>>) -> Result<Files> {
    let decoded = files.unwrap_or_default().0.into_iter().map(|FileBody { name, data, .. }| {
        let content = file_content(data, format_args!("{} in {field}", abridged(&name)))?;
        Ok((name, content))
    });
    by_name(field, decoded.collect::<Result<_>>()?)
}

pub(crate) fn file_content(Decoded(content): Decoded, what: impl Display) -> Result<Bytes> {
    content.ok_or_else(|| invalid(format!("{what} is not in standard Base64"), "Encode the file again"))
}

pub(super) fn by_name<T>(field: &str, entries: Vec<(String, T)>) -> Result<BTreeMap<String, T>> {
    if entries.len() > MAX_FILES {
        return Err(invalid(format!("{field} has more than {MAX_FILES} entries"), "Leave out what is not used"));
    }
    let mut named = BTreeMap::new();
    for (name, value) in entries {
        if named.contains_key(&name) {
            return Err(invalid(format!("{field} has {} twice", abridged(&name)), "Give each its own name"));
        }
        named.insert(name, value);
    }
    Ok(named)
}

pub(super) fn invalid(detail: String, hint: &str) -> Problem {
    Problem::new(ProblemKind::RevisionInvalid, detail).with_hint(hint)
}
