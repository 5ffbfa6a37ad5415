//! Settings from a TOML config file.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crms_base::{ProblemKind, Result, abridged, decode_text, toml_fault};
use toml::Value;

use super::{Settings, invalid};

/// The settings whose items have commas between them. In TOML they may be lists too.
const LISTS: [&str; 2] = ["trusted_proxies", "oidc_role_map"];

impl Settings {
    pub(super) fn read_file(&mut self, path: &Path) -> Result<()> {
        let name = path.display().to_string();
        let content =
            fs::read(path).map_err(|error| invalid(format!("the config file {name} cannot be read: {error}")))?;
        self.read_toml(&decode_text(&name, &content, ProblemKind::SettingsInvalid)?, &name)
    }

    fn read_toml(&mut self, text: &str, file: &str) -> Result<()> {
        // The parser's own report quotes the line, which may hold a secret.
        let table: toml::Table = toml::from_str(text).map_err(|error| {
            let fault = toml_fault(text, error.span().unwrap_or_default().start, error.message());
            invalid(format!("{file} is not valid TOML in {fault}"))
                .with_hint("Write one setting a line, with text in quotes: render_timeout = \"30s\"")
        })?;
        let mut seen = HashSet::new();
        for (key, value) in table {
            let origin = format!("{} in {file}", abridged(&key));
            if !seen.insert(key.to_ascii_lowercase()) {
                return Err(invalid(format!("{origin} is set twice, in different letter case")));
            }
            let is_list = LISTS.iter().any(|list| list.eq_ignore_ascii_case(&key));
            let text = match value {
                Value::String(text) => text,
                Value::Integer(number) => number.to_string(),
                Value::Float(number) => number.to_string(),
                Value::Array(items) if is_list && items.iter().all(Value::is_str) => {
                    Vec::from_iter(items.iter().filter_map(Value::as_str)).join(",")
                }
                Value::Table(_) => {
                    return Err(invalid(format!("{origin} must be a string or a number, not a table"))
                        .with_hint("The config file has no sections: write render_queue = 50"));
                }
                _ => return Err(invalid(format!("{origin} must be a string or a number"))),
            };
            self.set(&key, &text, &origin)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn configured(text: &str) -> Result<Settings> {
        let mut settings = Settings::default();
        settings.read_toml(text, "crms.toml").map(|()| settings)
    }

    #[test]
    fn a_bare_number_is_seconds_or_bytes() {
        for (text, millis) in [("30", 30_000), ("0.5", 500), ("'30s'", 30_000), ("'2 min'", 120_000), ("'5ms'", 5)] {
            assert_eq!(configured(&format!("render_timeout = {text}")).unwrap().render_timeout.as_millis(), millis);
        }
        for (text, bytes) in [("1000", 1000), ("'50MiB'", 50 << 20), ("'1.5 gib'", 3 << 29), ("'2MB'", 2_000_000)] {
            assert_eq!(configured(&format!("render_max_output = {text}")).unwrap().render_max_output, bytes);
        }
    }

    #[test]
    fn a_file_may_have_a_byte_order_mark_crlf_and_capitals() {
        assert_eq!(configured("\u{feff}# limits\r\nRENDER_QUEUE = 7\r\n").unwrap().render_queue, 7);
    }

    #[test]
    fn a_list_may_be_written_as_one() {
        let proxies = |value| configured(&format!("trusted_proxies = {value}")).unwrap().trusted_proxies;
        assert_eq!(
            proxies("['127.0.0.1', '10.0.0.0/8']"),
            ["127.0.0.1/32", "10.0.0.0/8"].map(|it| it.parse().unwrap())
        );
    }

    #[test]
    fn a_retention_is_never_shorter_than_it_may_be_meant() {
        let seconds = |value| Some(configured(&format!("batch_retention = {value}")).ok()?.batch_retention.as_secs());
        assert_eq!(["'30s'", "'6min'", "'1d'", "86400"].map(seconds), [30, 360, 86_400, 86_400].map(Some));
        assert_eq!(["30", "'6m'"].map(seconds), [None; 2]);
    }

    #[test]
    fn refusals_name_the_setting_but_never_its_value() {
        for (text, detail) in [
            ("render_qeue = 1", "\"render_qeue\" in crms.toml is not a setting"),
            ("render_threads = 0", "\"render_threads\" in crms.toml must be a whole number from 1 to 4096"),
            ("render_timeout = -1", "\"render_timeout\" in crms.toml must be a time above 0"),
            ("render_max_memory = 'lots'", "\"render_max_memory\" in crms.toml must be a size"),
            ("render_max_output = '500.000'", "\"render_max_output\" in crms.toml must be a size"),
            (r#"data_dir = "D:\new""#, "\"data_dir\" in crms.toml must be the path of a folder; in TOML"),
            ("render_queue = 1\nRENDER_QUEUE = 2", "\"render_queue\" in crms.toml is set twice"),
            ("[render]\nqueue = 1", "\"render\" in crms.toml must be a string or a number, not a table"),
            ("admin_token = 'secret'", "\"admin_token\" in crms.toml must be at least 16 characters"),
            ("database_url = 'mysql://a:secret@example.com'", "\"database_url\" in crms.toml must be a SQLite"),
            ("\nadmin_token = secret", "crms.toml is not valid TOML in line 2"),
        ] {
            let problem = configured(text).err().unwrap();
            assert!(problem.detail.starts_with(detail) && !problem.detail.contains("secret"), "{problem}");
        }
    }
}
