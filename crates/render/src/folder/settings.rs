//! `template.toml`: the kind and the settings, as a person writes them.

use crms_base::{Problem, Result, toml_fault};
use serde::Deserialize;
use toml::de::{DeTable, Deserializer, Error, ValueDeserializer};

use crate::revision::invalid;
use crate::{Kind, Settings};

pub(super) fn read(text: &str) -> Result<(Option<Kind>, Settings)> {
    let refuse = |error: Error| {
        let message = error.message().replace("expected u8", "expected a whole number up to 255");
        let fault = toml_fault(text, error.span().unwrap_or_default().start, &message);
        let hint = "Write lines such as language = \"de-DE\" or retention = 8; docs/revisions.md lists the keys";
        invalid(format!("template.toml, {fault}"), hint)
    };
    let mut table = DeTable::parse(text).map_err(refuse)?;
    let kind = table.get_mut().remove("kind").map(|kind| String::deserialize(ValueDeserializer::from(kind)));
    let kind = kind.transpose().map_err(refuse)?.map(|name| name.parse()).transpose()?;
    Ok((kind, Settings::deserialize(Deserializer::from(table)).map_err(refuse)?))
}

pub(super) fn write(kind: Kind, settings: &Settings) -> Result<String> {
    let table = |settings: &Settings| toml::Table::try_from(settings).map_err(Problem::render_failed);
    Ok(format!("kind = \"{kind}\"\n{}", as_written(table(settings)?, &table(&Settings::default())?)))
}

/// Settings as a person writes them: only what is not the default, and `time_zone` for `timeZone`.
fn as_written(table: toml::Table, defaults: &toml::Table) -> toml::Table {
    let chosen = table.into_iter().filter(|(key, value)| defaults.get(key) != Some(value));
    let written = chosen.map(|(key, value)| {
        let value = match (value, defaults.get(&key)) {
            (toml::Value::Table(inner), Some(toml::Value::Table(defaults))) => as_written(inner, defaults).into(),
            (toml::Value::Table(inner), _) => as_written(inner, &toml::Table::new()).into(),
            (value, _) => value,
        };
        let letters = key.chars().flat_map(|c| [c.is_ascii_uppercase().then_some('_'), Some(c.to_ascii_lowercase())]);
        (letters.flatten().collect(), value)
    });
    written.collect()
}
