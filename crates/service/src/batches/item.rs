//! One item of a batch. It is stored as the JSON that was sent, so its fields keep their names.

use std::borrow::Cow;

use crms_base::{Problem, Result, Violation, abridged};
use crms_render::Submission;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::report::StoredProblem;
use super::terms::Terms;
use crate::{Filing, Identifier, Labels, internal_error};

/// Starts the content of an item whose row in a file could not be read. Its problem follows.
pub(super) const UNREADABLE: &str = "unreadable:";

/// An item as callers write it. That text is stored, so reading it checks no more than its shape.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = r#"an item such as {"payload": {}}"#)]
pub struct BatchItem<'a> {
    #[serde(borrow)]
    payload: Option<&'a RawValue>,
    language: Option<String>,
    time_zone: Option<String>,
    #[serde(borrow)]
    attachments: Option<Vec<Attachment<'a>>>,
    reference: Option<Identifier>,
    labels: Option<Labels>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Attachment<'a> {
    name: String,
    #[serde(borrow)]
    data: Cow<'a, str>,
    #[serde(rename = "contentType")]
    _content_type: Option<IgnoredAny>,
}

impl BatchItem<'_> {
    /// What lists and file names show of it.
    pub fn reference(self) -> Option<String> {
        self.reference.map(String::from).and_then(Self::shown)
    }

    /// An item whose reference is not valid fails when its turn comes.
    pub(super) fn shown(reference: String) -> Option<String> {
        let filing = Filing { reference: Some(reference), ..Filing::default() };
        filing.check().ok().and(filing.reference)
    }

    pub(super) fn read(content: &[u8], terms: &Terms) -> Result<(Submission, Filing)> {
        if let Some(problem) = content.strip_prefix(UNREADABLE.as_bytes()) {
            return Err(StoredProblem::read(&String::from_utf8_lossy(problem))?.0);
        }
        let item: BatchItem = serde_json::from_slice(content).map_err(internal_error)?;
        let filing = Filing { reference: item.reference.map(String::from), labels: item.labels.unwrap_or_default() };
        filing.check()?;
        let attachments = item.attachments.into_iter().flatten().enumerate().map(|(index, attachment)| {
            let content = base64_simd::forgiving_decode_to_vec(attachment.data.as_bytes());
            let content = content.map_err(|_| not_base64(index, &attachment.name))?;
            Ok((attachment.name, content.into()))
        });
        let submission = Submission {
            format: Some(terms.pinned.format.clone()),
            mode: Some(terms.pinned.mode.clone()),
            language: item.language.or_else(|| terms.language.clone()),
            time_zone: item.time_zone.or_else(|| terms.time_zone.clone()),
            payload: item.payload.map(RawValue::get).unwrap_or_default().to_owned(),
            attachments: attachments.collect::<Result<_>>()?,
            allow_clipped: terms.allow_clipped,
        };
        Ok((submission, filing))
    }
}

/// The refusal of an attachment that cannot be decoded.
pub fn not_base64(index: usize, name: &str) -> Problem {
    Problem::payload_rejected(vec![Violation {
        key: "attachment-not-base64".to_owned(),
        path: format!("attachments/{index}/data"),
        detail: format!("the attachment {} is not in standard Base64, without a data: prefix", abridged(name)),
    }])
}
