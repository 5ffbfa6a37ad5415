//! Revisions and profiles as the database and an export hold them. What a release has stored must open in every
//! later one, so these forms are spelled out here and do not follow the fields of [`Revision`] by themselves.
//!
//! A definition names its files by their SHA-256, and they are stored beside it.

use std::collections::BTreeMap;

use crms_base::{Files, Problem, Result};
use crms_render::{Profile, Revision, Settings};
use crms_store::{Namespace, Store};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::internal_error;

/// The hashes of files, by their names.
type Manifest = BTreeMap<String, String>;

/// The parts that are JSON themselves stay text, so that they come back to the letter.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Definition {
    kind: String,
    source: String,
    finished: bool,
    settings: Settings,
    schema: Option<String>,
    messages: BTreeMap<String, String>,
    sample: Option<String>,
    assets: Manifest,
    sample_attachments: Manifest,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ProfileDefinition {
    data: Option<String>,
    assets: Manifest,
}

impl Definition {
    /// Also gives the files by their hashes. A Word file must have been imported.
    fn of(revision: Revision) -> (Self, Files) {
        let Revision {
            kind,
            source,
            docx: _,
            finished,
            assets,
            settings,
            schema,
            messages,
            sample,
            sample_attachments,
        } = revision;
        let mut files = Files::new();
        let (assets, sample_attachments) = (list(assets, &mut files), list(sample_attachments, &mut files));
        let kind = kind.name().to_owned();
        (Self { kind, source, finished, settings, schema, messages, sample, assets, sample_attachments }, files)
    }

    /// What the store takes of a revision.
    pub fn stored(revision: Revision) -> Result<(String, Files)> {
        let (definition, files) = Self::of(revision);
        Ok((encode(&definition)?, files))
    }

    /// The hash of each of its files.
    pub fn hashes(&self) -> impl Iterator<Item = &String> {
        self.assets.values().chain(self.sample_attachments.values())
    }

    pub fn into_revision(self, files: &Files) -> Result<Revision> {
        let Self { kind, source, finished, settings, schema, messages, sample, assets, sample_attachments } = self;
        Ok(Revision {
            kind: kind.parse()?,
            source,
            docx: None,
            finished,
            assets: fill(assets, files)?,
            settings,
            schema,
            messages,
            sample,
            sample_attachments: fill(sample_attachments, files)?,
        })
    }
}

impl ProfileDefinition {
    /// Also gives the files by their hashes.
    pub fn of(Profile { data, assets }: Profile) -> (Self, Files) {
        let mut files = Files::new();
        (Self { data, assets: list(assets, &mut files) }, files)
    }

    /// The hash of each of its files.
    pub fn hashes(&self) -> impl Iterator<Item = &String> {
        self.assets.values()
    }

    pub fn into_profile(self, files: &Files) -> Result<Profile> {
        Ok(Profile { data: self.data, assets: fill(self.assets, files)? })
    }
}

pub(super) fn encode(definition: &impl Serialize) -> Result<String> {
    serde_json::to_string(definition).map_err(internal_error)
}

pub(super) fn decode<'a, T: Deserialize<'a>>(stored: &'a str) -> Result<T> {
    serde_json::from_str(stored).map_err(internal_error)
}

/// The name under which a file is stored.
fn hash_of(content: &[u8]) -> String {
    hex::encode(Sha256::digest(content))
}

/// Reads those of the files that `files` does not have yet. Gives how many bytes that were.
pub(super) async fn fetch(
    store: &Store,
    namespace: &Namespace,
    hashes: Vec<&String>,
    files: &mut Files,
) -> Result<usize> {
    let mut size = 0;
    for hash in hashes {
        if !files.contains_key(hash) {
            let content = store.file(namespace, hash).await?.ok_or_else(|| missing(hash))?;
            size += content.len();
            files.insert(hash.clone(), content);
        }
    }
    Ok(size)
}

fn list(named: Files, by_hash: &mut Files) -> Manifest {
    let entries = named.into_iter().map(|(name, content)| {
        let hash = hash_of(&content);
        by_hash.insert(hash.clone(), content);
        (name, hash)
    });
    entries.collect()
}

fn fill(manifest: Manifest, by_hash: &Files) -> Result<Files> {
    let entries = manifest.into_iter();
    entries.map(|(name, hash)| Ok((name, by_hash.get(&hash).ok_or_else(|| missing(&hash))?.clone()))).collect()
}

fn missing(hash: &str) -> Problem {
    internal_error(format!("the stored file {hash} is missing"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    fn files() -> Files {
        [(ABC.to_owned(), "abc".into())].into()
    }

    #[test]
    fn the_stored_form_of_a_revision_stays_readable() {
        let stored = r#"{"kind": "DOCUMENT", "source": "${n}", "finished": false,
            "settings": {"language": "de-DE", "timeZone": null},
            "schema": "{ }", "messages": {"de": "{}"}, "sample": "{\"n\": 1.10}",
            "assets": {"a/b.svg": "ABC"}, "sampleAttachments": {"c": "ABC"}}"#
            .replace("ABC", ABC);
        let revision = decode::<Definition>(&stored).unwrap().into_revision(&files()).unwrap();
        assert_eq!((&*revision.source, revision.settings.language.as_deref()), ("${n}", Some("de-DE")));
        assert_eq!((revision.schema.as_deref(), revision.sample.as_deref()), (Some("{ }"), Some(r#"{"n": 1.10}"#)));
        assert_eq!([&revision.assets["a/b.svg"], &revision.sample_attachments["c"]], ["abc"; 2]);
        assert_eq!(Definition::of(revision), (decode(&stored).unwrap(), files()));
    }

    #[test]
    fn the_stored_form_of_a_profile_stays_readable() {
        let stored = r#"{"data": "{\"fee\": 1.10}", "assets": {"logo.svg": "ABC"}}"#.replace("ABC", ABC);
        let profile = decode::<ProfileDefinition>(&stored).unwrap().into_profile(&files()).unwrap();
        assert_eq!((profile.data.as_deref(), &*profile.assets["logo.svg"]), (Some(r#"{"fee": 1.10}"#), &b"abc"[..]));
        assert_eq!(ProfileDefinition::of(profile), (decode(&stored).unwrap(), files()));
    }
}
