//! The operator's settings. Later wins: defaults, config files, Vault, variables, flags.

mod archive;
mod file;
mod login;
mod read;
mod seals;
mod vault;

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, thread};

use crms_base::{Limits, Problem, ProblemKind, Result};
use crms_render::RequestLimits;
use crms_service::{BatchLimits, MonitorOptions, Role, ServiceOptions};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;
use url::Url;

use self::read::Expected;
pub use self::read::token;

const PREFIX: &str = "CODAMAI_CRMS_";

/// Declares each setting once: its key in the config file, its type, its default and its reader.
macro_rules! settings {
    ($($key:ident: $type:ty = $default:expr, $read:ident;)*) => {
        /// Every setting. It has no `Debug`, so that its secrets cannot reach a log.
        pub struct Settings {
            $(pub $key: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl Settings {
            const KEYS: &[&str] = &[$(stringify!($key),)*];

            /// `None` if there is no such key. An error says what was expected, and never repeats the value.
            fn assign(&mut self, key: &str, text: &str) -> Option<Result<(), Expected>> {
                match key {
                    $(stringify!($key) => Some(read::$read(text).map(|value| self.$key = value)),)*
                    _ => None,
                }
            }
        }
    };
}

settings! {
    listen: SocketAddr = ([127, 0, 0, 1], 8080).into(), address;
    data_dir: PathBuf = "crms-data".into(), path;
    database_url: Option<String> = None, database_url;
    archive_url: Option<(String, String)> = None, bucket;
    admin_token: Option<String> = None, token;
    master_key: Option<String> = None, token;
    log_level: LevelFilter = LevelFilter::INFO, level;
    shutdown_grace: Duration = Duration::from_secs(30), duration;

    render_threads: Option<NonZeroUsize> = None, threads;
    render_queue: usize = 50, count;
    render_timeout: Duration = Limits::default().timeout, time_limit;
    render_max_output: usize = Limits::default().max_output, size_limit;
    render_max_memory: usize = Limits::default().max_memory, size_limit;

    payload_max_bytes: usize = RequestLimits::default().payload_max_bytes, size_limit;
    attachments_max_count: usize = RequestLimits::default().attachments_max_count, file_count;
    attachments_max_bytes: usize = RequestLimits::default().attachments_max_bytes, size;

    batch_max_items: usize = BatchLimits::default().max_items, count_limit;
    batch_max_bytes: usize = BatchLimits::default().max_bytes, size_limit;
    batch_retention: Duration = BatchLimits::default().retention, retention;

    max_connections: usize = 2048, count_limit;
    client_timeout: Duration = Duration::from_secs(30), time_limit;
    transfer_memory: usize = 384 << 20, size_limit;

    activity_retention: Duration = MonitorOptions::default().activity_retention, retention;
    exception_retention: Duration = MonitorOptions::default().exception_retention, retention;
    activities_max_count: usize = MonitorOptions::default().activities_max_count, record_count;
    exceptions_max_count: usize = MonitorOptions::default().exceptions_max_count, record_count;

    public_url: Option<Url> = None, origin;
    trusted_proxies: Vec<IpNet> = Vec::new(), networks;
    session_lifetime: Duration = ServiceOptions::SESSION_LIFETIME, time_limit;
    session_cookie: String = "crms_session".into(), cookie_name;
    session_service_url: Option<Url> = None, url;
    login_url: Option<Url> = None, url;

    oidc_issuer: Option<String> = None, issuer;
    oidc_client_id: Option<String> = None, some_line;
    oidc_client_secret: Option<String> = None, some_line;
    oidc_scopes: String = "openid profile email".into(), line;
    oidc_user_claim: String = "sub".into(), line;
    oidc_tenant_claim: String = "tenant".into(), line;
    oidc_tenant: Option<String> = None, some_line;
    oidc_roles_claim: String = "roles".into(), line;
    oidc_role_map: Vec<(String, Role)> = Vec::new(), role_map;

    seal_tsa_url: Option<Url> = None, url;
    seal_transit_mount: Option<String> = None, some_line;

    vault_addr: Option<Url> = None, url;
    vault_path: Option<String> = None, some_line;
    vault_namespace: Option<String> = None, some_line;
    vault_token: Option<String> = None, some_line;
    vault_role_id: Option<String> = None, some_line;
    vault_secret_id: Option<String> = None, some_line;
}

impl Settings {
    /// The defaults, overridden by the variables.
    pub fn from_environment() -> Result<Self> {
        let mut settings = Self::default();
        settings.read_variables().map(|()| settings)
    }

    /// The defaults, overridden by the config files in order, then by Vault, then by the variables.
    pub fn gather(files: &[PathBuf]) -> Result<Self> {
        let mut settings = Self::default();
        files.iter().try_for_each(|path| settings.read_file(path))?;
        // The variables may say how to reach Vault, and they also win over it.
        settings.read_variables()?;
        settings.read_vault()?;
        settings.read_variables().map(|()| settings)
    }

    fn read_variables(&mut self) -> Result<()> {
        for (name, value) in env::vars_os() {
            let name = name.to_string_lossy();
            let Some(key) = name.strip_prefix(PREFIX) else { continue };
            let value = value.to_str().ok_or_else(|| invalid(format!("{name} is not valid Unicode")))?.trim();
            // A shell takes quotes off, and Docker's --env-file does not. A key must not depend on which has read it.
            if ['"', '\''].iter().any(|&quote| value.len() > 1 && value.starts_with(quote) && value.ends_with(quote)) {
                let hint = "Remove them; Docker's --env-file and the set command of Windows keep them in the value";
                return Err(invalid(format!("{name} has quotes around its value")).with_hint(hint));
            }
            // Compose files leave empty what they do not set. But a lost address must not start an empty database.
            if !value.is_empty() || key == "DATABASE_URL" {
                self.set(key, value, &name)?;
            }
        }
        Ok(())
    }

    /// Sets one setting from text. `origin` is what the operator wrote, such as a variable's name.
    pub fn set(&mut self, key: &str, text: &str, origin: &str) -> Result<()> {
        match self.assign(&key.to_ascii_lowercase(), text.trim()) {
            Some(assigned) => assigned.map_err(|expected| invalid(format!("{origin} must be {expected}"))),
            None => {
                let keys = Self::KEYS.join(", ");
                let keys = if key.contains(char::is_lowercase) { keys } else { keys.to_uppercase() };
                Err(invalid(format!("{origin} is not a setting"))
                    .with_hint(format!("Remove it, or use one of: {keys}")))
            }
        }
    }

    /// The limits of one job.
    pub fn limits(&self) -> Limits {
        Limits { timeout: self.render_timeout, max_output: self.render_max_output, max_memory: self.render_max_memory }
    }

    /// The limits of one request.
    pub fn request_limits(&self) -> RequestLimits {
        let Self { payload_max_bytes, attachments_max_count, attachments_max_bytes, .. } = *self;
        RequestLimits { payload_max_bytes, attachments_max_count, attachments_max_bytes }
    }

    /// The limits of batches.
    pub fn batch_limits(&self) -> BatchLimits {
        BatchLimits {
            max_items: self.batch_max_items,
            max_bytes: self.batch_max_bytes,
            retention: self.batch_retention,
        }
    }

    /// How long and how many audit records are kept.
    pub fn monitor_options(&self) -> MonitorOptions {
        let Self { activity_retention, exception_retention, activities_max_count, exceptions_max_count, .. } = *self;
        MonitorOptions { activity_retention, exception_retention, activities_max_count, exceptions_max_count }
    }

    /// The number of workers. Counting the processors reads several files, so it waits until it is needed.
    pub fn threads(&self) -> NonZeroUsize {
        self.render_threads.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// The value of a variable that is not one of the settings, unless it is blank.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn needed<T: Clone>(value: &Option<T>, name: &str, by: &str) -> Result<T> {
    let hint = || format!("Set {PREFIX}{name}, or {} in the config file", name.to_lowercase());
    value.clone().ok_or_else(|| invalid(format!("{by} needs {name}")).with_hint(hint()))
}

fn invalid(detail: String) -> Problem {
    Problem::new(ProblemKind::SettingsInvalid, detail).with_hint("Correct the setting; docs/settings.md lists them all")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_setting() {
        let manual = include_str!("../../docs/settings.md");
        for key in Settings::KEYS {
            assert!(manual.contains(&format!("| `{key}` |")), "{key}");
        }
    }
}
