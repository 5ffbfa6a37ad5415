//! Where the master key comes from: the setting, or else a file beside an embedded database.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crms_base::{Problem, ProblemKind, Result, decode_text};
use crms_service::{MasterKey, random_token};
use crms_store::Store;

use crate::data_dir;
use crate::settings::{self, Settings};

/// Its name in the data directory.
pub const FILE: &str = "master.key";

/// Generates the file at an installation's first start, and never later: a new key would open nothing.
pub async fn find(settings: &Settings, store: &Store) -> Result<MasterKey> {
    if let Some(secret) = &settings.master_key {
        return MasterKey::new(secret);
    }
    if settings.database_url.as_ref().is_some_and(|url| !url.starts_with("sqlite:")) {
        return Err(Problem::new(
            ProblemKind::SettingsInvalid,
            "PostgreSQL needs MASTER_KEY, which encrypts seal keys",
        )
        .with_hint(
            "Make one with `openssl rand -base64 32`, set CODAMAI_CRMS_MASTER_KEY on every node, and keep a copy",
        ));
    }
    let path = settings.data_dir.join(FILE);
    let unusable = |error: io::Error| {
        Problem::new(ProblemKind::LaunchFailed, format!("the master key {} cannot be used: {error}", path.display()))
            .with_hint("Restore the file from your backup, or set CODAMAI_CRMS_MASTER_KEY to this database's key")
    };
    if store.seal_root().await?.is_none() && !path.exists() {
        create(&settings.data_dir, &random_token()?).map_err(unusable)?;
    }
    data_dir::keep_private(&File::open(&path).map_err(unusable)?).map_err(unusable)?;
    let content = fs::read(&path).map_err(unusable)?;
    let text = decode_text(FILE, &content, ProblemKind::LaunchFailed)?;
    let secret = text.trim();
    // An empty file, as a container's mount may leave one, would protect nothing.
    settings::token(secret).map_err(|expected| unusable(io::Error::other(format!("it must hold {expected}"))))?;
    MasterKey::new(secret)
}

/// The file appears whole or not at all, and is on the disk before anything is encrypted with it.
pub fn create(folder: &Path, secret: &str) -> io::Result<()> {
    data_dir::create(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{secret}")?;
    match data_dir::persist(file, &folder.join(FILE)) {
        // Another node that starts on this directory has been quicker.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        outcome => outcome,
    }
}
