//! `crms backup` and `crms restore`: both copy an embedded installation to a folder that does not hold one yet.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crms_store::Store;
use tempfile::NamedTempFile;

use crate::data_dir::{self, DATABASE};
use crate::installation::Installation;
use crate::master_key;
use crate::terminal::{self, Failure};

/// Copy an embedded installation to a new folder, also while it runs
#[derive(clap::Args)]
pub struct BackupArgs {
    /// The folder for the backup
    #[arg(value_name = "BACKUP")]
    target: PathBuf,
    #[command(flatten)]
    installation: Installation,
}

/// Make a new data directory of a backup
#[derive(clap::Args)]
pub struct RestoreArgs {
    /// The folder that crms backup wrote
    #[arg(value_name = "BACKUP")]
    source: PathBuf,
    #[command(flatten)]
    installation: Installation,
}

pub fn back_up(BackupArgs { target, installation }: BackupArgs) -> ExitCode {
    terminal::conclude(embedded_data_dir(installation).and_then(|data_dir| copy(&data_dir, &target)), None)
}

pub fn restore(RestoreArgs { source, installation }: RestoreArgs) -> ExitCode {
    terminal::conclude(embedded_data_dir(installation).and_then(|data_dir| copy(&source, &data_dir)), None)
}

fn embedded_data_dir(installation: Installation) -> Result<PathBuf, Failure> {
    let settings = installation.settings()?;
    if settings.database_url.is_some() {
        let usage = "DATABASE_URL is set, so the data is not in the data directory; for PostgreSQL, use pg_dump";
        return Err(Failure::Usage(usage.to_owned()));
    }
    Ok(settings.data_dir)
}

/// The database gets its name last, so a copy that was cut short is never taken for an installation.
fn copy(from: &Path, to: &Path) -> Result<(), Failure> {
    if !from.join(DATABASE).is_file() {
        return Err(Failure::Usage(format!("{} holds no {DATABASE}; check the folder's name", from.display())));
    }
    // A journal that is left over would be applied to the copy.
    if let Some(name) = [DATABASE, "crms.db-wal", master_key::FILE].into_iter().find(|name| to.join(name).exists()) {
        let usage = format!("{} holds a {name} already, which is never replaced; name a new folder", to.display());
        return Err(Failure::Usage(usage));
    }
    let failed = |error: io::Error| Failure::Output(format!("cannot copy to {}: {error}", to.display()));
    let partial = data_dir::create(to).and_then(|()| NamedTempFile::new_in(to)).map_err(failed)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    runtime.block_on(Store::copy(&from.join(DATABASE), partial.path())).map_err(|problem| {
        problem.with_hint("Check that the source is an undamaged CRMS database, and that the target's disk has room")
    })?;
    let key = Some(from.join(master_key::FILE)).filter(|key| key.exists());
    finish(partial, key.as_deref(), to).map_err(failed)?;
    let key = if key.is_some() { "and the master key, so guard it like the original" } else { "but not MASTER_KEY" };
    drop(writeln!(io::stdout(), "{} holds the database {key}.", to.display()));
    Ok(())
}

fn finish(database: NamedTempFile, key: Option<&Path>, to: &Path) -> io::Result<()> {
    if let Some(key) = key {
        master_key::create(to, fs::read_to_string(key)?.trim())?;
    }
    data_dir::persist(database, &to.join(DATABASE))
}
