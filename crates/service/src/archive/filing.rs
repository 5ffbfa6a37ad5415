//! What a caller files a document under, and the terms by which a search finds it.

use std::collections::BTreeMap;

use crms_base::{Problem, ProblemKind, Result, abridged};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

const MAX_LABELS: usize = 32;
const MAX_CHARACTERS: usize = 255;

/// More text than any allowed labels have, even with every character escaped.
const MAX_LABELS_JSON: usize = 256 << 10;

/// The caller's own words for a document.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filing {
    /// Such as an invoice's number. It need not be unique.
    pub reference: Option<String>,
    /// Such as the customer's number.
    pub labels: Labels,
}

/// A reference or a label's value in JSON: a string, or a number, which stands for its digits as they are written.
#[derive(Debug)]
pub struct Identifier(pub String);

/// Names with values. In JSON, they are an object of [`Identifier`]s, or a list of `name` or `name=value`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Labels(pub BTreeMap<String, String>);

/// The terms are stored, so their spelling stays.
pub(super) enum Term<'a> {
    Template(&'a str),
    Caller(&'a str),
    Reference(&'a str),
    /// A `name`, which stands for any value, or `name=value`.
    Label(&'a str),
}

impl Term<'_> {
    pub fn text(self) -> String {
        match self {
            Self::Template(name) => format!("template={name}"),
            Self::Caller(name) => format!("caller={name}"),
            Self::Reference(text) => format!("reference={text}"),
            Self::Label(label) => format!("label={label}"),
        }
    }
}

impl Filing {
    /// Refuses what could not be stored or found again.
    pub fn check(&self) -> Result<()> {
        if let Some(reference) = &self.reference {
            check_line("the reference", reference)?;
        }
        if self.labels.0.len() > MAX_LABELS {
            return Err(invalid(format!("there are more than {MAX_LABELS} labels"), "Keep those that you search by"));
        }
        self.labels.0.iter().try_for_each(|(name, value)| {
            if name.is_empty() || name.contains('=') {
                return Err(invalid(format!("{} cannot name a label", abridged(name)), "Use a name without \"=\""));
            }
            check_line("a label's name", name).and_then(|()| check_line("a label's value", value))
        })
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = String> {
        let labels = self.labels.0.iter().flat_map(|(name, value)| [name.clone(), format!("{name}={value}")]);
        let reference = self.reference.iter().map(|reference| Term::Reference(reference).text());
        reference.chain(labels.map(|label| Term::Label(&label).text()))
    }
}

pub(super) fn check_line(what: &str, text: &str) -> Result<()> {
    if text.chars().nth(MAX_CHARACTERS).is_none() && !text.contains(char::is_control) {
        return Ok(());
    }
    let hint = format!("Use one line of up to {MAX_CHARACTERS} characters");
    Err(invalid(format!("{what} is too long or has a control character"), &hint))
}

fn invalid(detail: String, hint: &str) -> Problem {
    Problem::new(ProblemKind::RequestInvalid, detail).with_hint(hint)
}

impl<'de> Deserialize<'de> for Identifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A number that went through a float would lose its last digits.
        let json = Box::<RawValue>::deserialize(deserializer)?;
        if json.get().starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
            return Ok(Self(json.get().to_owned()));
        }
        serde_json::from_str(json.get()).map(Self).map_err(|_| D::Error::custom("expected a string or a number"))
    }
}

impl From<Identifier> for String {
    fn from(Identifier(text): Identifier) -> Self {
        text
    }
}

impl<'de> Deserialize<'de> for Labels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        if json.get().len() > MAX_LABELS_JSON {
            return Err(D::Error::custom(format!("expected up to {MAX_LABELS} short labels")));
        }
        let wrong =
            |_| D::Error::custom(r#"expected labels whose values are strings or numbers, as in {"customer": "4711"}"#);
        if !json.get().starts_with('[') {
            let labels: BTreeMap<String, Identifier> = serde_json::from_str(json.get()).map_err(wrong)?;
            return Ok(Self(labels.into_iter().map(|(name, Identifier(value))| (name, value)).collect()));
        }
        let mut labels = BTreeMap::new();
        for label in serde_json::from_str::<Vec<String>>(json.get()).map_err(wrong)? {
            let (name, value) = label.split_once('=').unwrap_or((&label, ""));
            if labels.insert(name.to_owned(), value.to_owned()).is_some_and(|other| other != value) {
                return Err(D::Error::custom(format!("the label {} has two values", abridged(name))));
            }
        }
        Ok(Self(labels))
    }
}
