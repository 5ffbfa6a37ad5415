//! The file that holds a template's history. People keep such files, so every later release must read this form.
//!
//! Assets and sample attachments stand once, in `files`, and revisions name them by their place in that list.

use std::collections::{BTreeMap, HashMap};
use std::time::SystemTime;

use bytes::Bytes;
use crms_base::{Files, Problem, Result, abridged};
use crms_render::{Revision, Settings};
use crms_service::{History, Provenance, history_too_large};
use jiff::Timestamp;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::revision::{RevisionJson, by_name, invalid, read_messages, text};
use crate::json::{self, Base64, Capped, Decoded, Entry, MAX_FILES};

const FORMAT: &str = "crms-template-1";
/// Assets, attachments and languages, counted for each revision. Read, they take many times the memory of their text.
const MAX_NAMES: usize = 1_000_000;

#[derive(Serialize)]
struct ExportJson<'a> {
    format: &'a str,
    name: &'a str,
    published: Option<i64>,
    revisions: Vec<EntryJson<'a>>,
    files: Vec<Base64<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct EntryJson<'a> {
    revision: i64,
    author: &'a str,
    note: Option<&'a str>,
    created_at: String,
    published_at: Option<String>,
    #[serde(flatten)]
    content: RevisionJson<'a, BTreeMap<&'a str, usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExportBody<'a> {
    format: String,
    /// The route names the template.
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
    published: Option<i64>,
    #[serde(borrow)]
    revisions: Capped<&'a RawValue>,
    files: Capped<Decoded>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct EntryBody<'a> {
    revision: i64,
    author: String,
    note: Option<String>,
    created_at: String,
    published_at: Option<String>,
    kind: String,
    source: String,
    assets: Capped<Entry<usize>>,
    settings: Settings,
    #[serde(borrow)]
    schema: Option<&'a RawValue>,
    #[serde(borrow)]
    messages: Capped<Entry<&'a RawValue>>,
    #[serde(borrow)]
    sample: Option<&'a RawValue>,
    sample_attachments: Capped<Entry<usize>>,
}

/// Refuses what [`read`] would, or what is larger than a request may be.
pub(crate) fn write<'a>(name: &str, history: &'a History, max_bytes: usize) -> Result<Bytes> {
    let (mut files, mut places) = (Vec::new(), HashMap::new());
    let mut refer = |named: &'a Files| {
        let references = named.iter().map(|(name, content)| {
            // Revisions that share a file share its memory, so its address tells it from the others.
            let place = places.entry(content.as_ptr_range()).or_insert_with(|| {
                files.push(Base64(content));
                files.len() - 1
            });
            (name.as_str(), *place)
        });
        references.collect()
    };
    let revisions = history.revisions.iter().zip(history.first..).map(|((provenance, revision), number)| {
        Ok(EntryJson {
            revision: number,
            author: &provenance.author,
            note: provenance.note.as_deref(),
            created_at: json::timestamp(provenance.created_at),
            published_at: provenance.published_at.map(json::timestamp),
            content: RevisionJson::new(revision, &mut refer)?,
        })
    });
    let revisions = revisions.collect::<Result<_>>()?;
    let names: usize = history.revisions.iter().map(|(_, revision)| names_in(revision)).sum();
    if files.len() > MAX_FILES || names > MAX_NAMES {
        return Err(history_too_large());
    }
    let file = json::encode(&ExportJson { format: FORMAT, name, published: history.published, revisions, files }, 0);
    if file.len() > max_bytes { Err(history_too_large()) } else { Ok(file) }
}

pub(crate) fn read(body: &[u8]) -> Result<History> {
    let ExportBody { format, published, revisions, files, .. } = json::parse(body)?;
    if format != FORMAT {
        let detail = format!("the file has the format {}, not {FORMAT}", abridged(&format));
        return Err(invalid(detail, "Import it with a version of CRMS that is as new as the one that exported it"));
    }
    if files.0.len() > MAX_FILES {
        return Err(history_too_large());
    }
    let (mut history, mut names) = (History { first: 0, revisions: Vec::new(), published }, 0);
    for (entry, index) in revisions.0.into_iter().zip(0..) {
        let entry: EntryBody = json::parse(entry.get().as_bytes())?;
        if index == 0 {
            history.first = entry.revision;
        } else if Some(entry.revision) != history.first.checked_add(index) {
            return Err(damaged(format!("revision {} does not follow the one before it", entry.revision)));
        }
        let (provenance, revision) = read_entry(entry, &files.0)?;
        names += names_in(&revision);
        if names > MAX_NAMES {
            return Err(history_too_large());
        }
        history.revisions.push((provenance, revision));
    }
    Ok(history)
}

fn names_in(revision: &Revision) -> usize {
    revision.assets.len() + revision.sample_attachments.len() + revision.messages.len()
}

fn read_entry(entry: EntryBody<'_>, files: &[Decoded]) -> Result<(Provenance, Revision)> {
    let fetch = |field, references: Capped<Entry<usize>>| {
        let found = references.0.into_iter().map(|Entry(name, place)| match files.get(place) {
            Some(Decoded(Some(content))) => Ok((name, content.clone())),
            _ => Err(damaged(format!("the content of {} is missing or not in Base64", abridged(&name)))),
        });
        by_name(field, found.collect::<Result<_>>()?)
    };
    let provenance = Provenance {
        author: entry.author,
        note: entry.note,
        created_at: time(&entry.created_at)?,
        published_at: entry.published_at.as_deref().map(time).transpose()?,
        imported_by: None,
    };
    let revision = Revision {
        kind: entry.kind.parse()?,
        source: entry.source,
        docx: None,
        finished: false,
        assets: fetch("assets", entry.assets)?,
        settings: entry.settings,
        schema: entry.schema.map(text),
        messages: read_messages(entry.messages)?,
        sample: entry.sample.map(text),
        sample_attachments: fetch("sampleAttachments", entry.sample_attachments)?,
    };
    Ok((provenance, revision))
}

/// Tools that reformat JSON also respell its times, so any offset will do.
fn time(text: &str) -> Result<SystemTime> {
    let time = text.parse::<Timestamp>().ok().and_then(|time| time.try_into().ok());
    let time = time.filter(|time: &SystemTime| *time >= SystemTime::UNIX_EPOCH);
    time.ok_or_else(|| damaged(format!("{} is not a time such as 2027-01-31T08:00:00Z", abridged(text))))
}

fn damaged(detail: String) -> Problem {
    invalid(detail, "Export the template again, and import the file unchanged")
}
