//! What an author supplies: a revision of a template, and a tenant's profile.

use std::collections::BTreeMap;
use std::fmt;

use bytes::Bytes;
use crms_base::{Budget, Files, Problem, ProblemKind, Result, abridged};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::json::Json;
use crate::{CsvSettings, InvoiceSettings, Kind};

const MAX_NAME_BYTES: usize = 255;

/// One immutable state of a template.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    /// What the source writes.
    pub kind: Kind,
    /// The FreeMarker source.
    pub source: String,
    /// A Word file that stands in for the source until it is [imported](Self::import).
    pub docx: Option<Bytes>,
    /// The source is finished markup, in which `${` and `<#` mean nothing.
    pub finished: bool,
    /// Reached as `asset:<name>`.
    pub assets: Files,
    /// What holds unless a request says otherwise.
    pub settings: Settings,
    /// The JSON Schema of the payload, as JSON text.
    pub schema: Option<String>,
    /// The texts for `crms.t`: for each language tag, a JSON object as text.
    pub messages: BTreeMap<String, String>,
    /// The payload used when none is given, as JSON text.
    pub sample: Option<String>,
    /// The attachments that go with the sample.
    pub sample_attachments: Files,
}

/// The settings of a revision: the keys of `template.toml`, or the JSON object `settings`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    /// A BCP 47 tag such as `de-DE`.
    pub language: Option<String>,
    /// An IANA name such as `Europe/Berlin`.
    #[serde(alias = "time_zone")]
    pub time_zone: Option<String>,
    /// For how many years after the end of their year its FINAL documents must be kept.
    pub retention: Option<u8>,
    /// Whether the archive keeps the payload of a FINAL document too.
    #[serde(alias = "keep_payload")]
    pub keep_payload: bool,
    /// That the payload holds an e-invoice.
    pub invoice: Option<InvoiceSettings>,
    /// What only the PDF format reads.
    pub pdf: PdfSettings,
    /// What only the CSV format reads.
    pub csv: CsvSettings,
}

/// The table `[pdf]` of the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PdfSettings {
    /// Whether a PDF is PDF/A-3a and PDF/UA-1, or else refused.
    pub accessible: bool,
}

/// A tenant's own data and assets, so that one template serves every tenant's brand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Seen as `crms.tenant`: a JSON object as text.
    pub data: Option<String>,
    /// Reached as `asset:tenant/<name>`.
    pub assets: Files,
}

/// The SHA-256 of a whole revision or profile. Tenants share workers, so nobody may be able to forge a collision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ContentHash(pub [u8; 32]);

impl Revision {
    /// A `DOCUMENT` revision that has nothing but its source.
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    /// A `WORD` revision that has nothing but a `.docx`.
    pub fn from_docx(docx: Bytes) -> Self {
        Self { kind: Kind::Word, docx: Some(docx), ..Self::default() }
    }

    /// Turns the Word file, if there is one, into the source and assets. An asset that is there already stays.
    pub fn import(mut self, budget: &Budget) -> Result<Self> {
        let Some(docx) = self.docx.take() else { return Ok(self) };
        if self.kind != Kind::Word {
            return Err(invalid(
                format!("a .docx cannot be a {} template", self.kind),
                "Use the kind WORD, or name none",
            ));
        }
        let crms_word::Imported { source, mut assets } = crms_word::import(&docx, budget)?;
        assets.append(&mut self.assets);
        Ok(Self { source, assets, ..self })
    }

    /// Reads the whole revision, so keep the result.
    pub fn content_hash(&self) -> ContentHash {
        let Self { kind, source, docx, finished, assets, settings, schema, messages, sample, sample_attachments } =
            self;
        let mut hasher = Hasher::default();
        hasher.part(kind.name());
        hasher.part(source);
        hasher.part([u8::from(*finished)]);
        // Writing to memory fails only for a map whose keys are not text, and the settings have none.
        hasher.part(serde_json::to_vec(settings).unwrap_or_default());
        hasher.named(docx.iter().map(|docx| ("", docx)));
        for text in [schema, sample] {
            hasher.named(text.iter().map(|text| ("", text)));
        }
        hasher.named(messages.iter());
        hasher.named(assets.iter());
        hasher.named(sample_attachments.iter());
        ContentHash(hasher.0.finalize().into())
    }
}

impl Profile {
    /// Reads the whole profile, so keep the result.
    pub fn content_hash(&self) -> ContentHash {
        let Self { data, assets } = self;
        let mut hasher = Hasher::default();
        hasher.named(data.iter().map(|data| ("", data)));
        hasher.named(assets.iter());
        ContentHash(hasher.0.finalize().into())
    }

    /// Refuses a profile that no template could use.
    pub fn validate(&self) -> Result<()> {
        match self.data.as_deref().map(Json::parse) {
            None | Some(Ok(Json::Object(_))) => validate_assets(&self.assets),
            Some(Ok(_)) => Err(invalid("the profile's data is not a JSON object", "Write {\"name\": …}")),
            Some(Err(fault)) => Err(invalid(format!("the profile's data is not valid JSON: {fault}"), "Correct it")),
        }
    }
}

/// Why no address could reach a file of this name, as the rest of a sentence about the name.
pub(crate) fn name_fault(name: &str) -> Option<&'static str> {
    if name.is_empty() || name.len() > MAX_NAME_BYTES {
        Some("must have 1 to 255 bytes")
    } else if name.trim() != name || name.contains(char::is_control) {
        Some("must hold no control character, and no space at either end")
    } else {
        None
    }
}

pub(crate) fn validate_assets(assets: &Files) -> Result<()> {
    assets.keys().try_for_each(|name| {
        let reserved = name.starts_with("tenant/").then_some("starts with tenant/, which names the profile's assets");
        let refusal = |why| invalid(format!("the asset name {} {why}", abridged(name)), "Rename the asset");
        name_fault(name).or(reserved).map(refusal).map_or(Ok(()), Err)
    })
}

pub(crate) fn invalid(detail: impl Into<String>, hint: &str) -> Problem {
    Problem::new(ProblemKind::RevisionInvalid, detail).with_hint(hint)
}

impl fmt::Display for ContentHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

/// Puts each part's length before it, so that no two revisions give the same stream of bytes.
#[derive(Default)]
struct Hasher(Sha256);

impl Hasher {
    fn part(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.update((bytes.as_ref().len() as u64).to_le_bytes());
        self.0.update(bytes);
    }

    fn named(&mut self, parts: impl ExactSizeIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>)>) {
        self.0.update((parts.len() as u64).to_le_bytes());
        for (name, content) in parts {
            self.part(name);
            self.part(content);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_part_changes_the_hash() {
        let text = || Some("a".to_owned());
        let files = |name: &str, content: &'static str| Files::from([(name.to_owned(), content.into())]);
        let with_csv = |csv| Revision { settings: Settings { csv, ..Settings::default() }, ..Revision::default() };
        let revisions = [
            Revision::default(),
            Revision::new("a"),
            Revision::from_docx("a".into()),
            Revision::from_docx("b".into()),
            with_csv(CsvSettings { bom: Some(false), ..CsvSettings::default() }),
            with_csv(CsvSettings { delimiter: Some(','), ..CsvSettings::default() }),
            with_csv(CsvSettings { sheet: text(), ..CsvSettings::default() }),
            Revision { finished: true, ..Revision::default() },
            Revision { assets: files("a", "b"), ..Revision::default() },
            Revision { assets: files("ab", ""), ..Revision::default() },
            Revision { sample_attachments: files("a", "b"), ..Revision::default() },
            Revision { messages: [("a".to_owned(), "b".to_owned())].into(), ..Revision::default() },
            Revision { schema: text(), ..Revision::default() },
            Revision { sample: text(), ..Revision::default() },
            Revision { settings: Settings { language: text(), ..Settings::default() }, ..Revision::default() },
            Revision { settings: Settings { time_zone: text(), ..Settings::default() }, ..Revision::default() },
            Revision {
                settings: Settings { pdf: PdfSettings { accessible: true }, ..Settings::default() },
                ..Revision::default()
            },
        ];
        let hashes: HashSet<_> = revisions.iter().map(Revision::content_hash).collect();
        assert_eq!(hashes.len(), revisions.len());
    }

    #[test]
    fn settings_take_both_spellings_and_no_unknown_key() {
        for json in [r#"{"timeZone": "UTC"}"#, r#"{"time_zone": "UTC"}"#] {
            assert_eq!(serde_json::from_str::<Settings>(json).unwrap().time_zone.as_deref(), Some("UTC"));
        }
        assert!(serde_json::from_str::<Settings>(r#"{"langauge": "de"}"#).is_err());
    }
}
