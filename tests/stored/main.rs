//! What each release stored opens, whole, in this version.
//!
//! A folder such as `0.1.0` was made by that release with `make.py`, and never changes. The tests start this version
//! on a copy, and ask it everything that the release was asked. With `CRMS_TEST_ON_POSTGRES`, as `.ci/services` sets
//! it, the installation is the release's PostgreSQL dump.

// A test's helpers fail it by panicking, as the tests do.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../server/batches/client.rs"]
mod batch;
#[allow(dead_code)]
#[path = "../server/browser.rs"]
mod browser;
#[allow(dead_code)]
#[path = "../server/client.rs"]
mod client;
#[allow(dead_code)]
#[path = "../server/node.rs"]
mod node;
#[path = "../server/postgres.rs"]
mod postgres;

mod whole;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::node::{crms, embedded};
use crate::whole::Stored;

fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let releases: Vec<_> = paths.filter(|path| path.join("sqlite").is_dir()).collect();
    assert!(releases.iter().any(|release| release.ends_with("0.1.0")));
    releases
}

fn copy_of(folder: &Path) -> TempDir {
    let copy = TempDir::new().unwrap();
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

fn on_sqlite(data_dir: &Path, arguments: &[&str], settings: &str) -> Command {
    let mut command = crms(arguments, settings);
    embedded(&mut command).arg("--data-dir").arg(data_dir);
    command
}

#[test]
fn every_releases_installation_is_whole() {
    for release in releases() {
        if std::env::var_os("CRMS_TEST_ON_POSTGRES").is_some() {
            let (stored, name) = (Stored::read(&release.join("postgresql")), TempDir::new().unwrap());
            let url = postgres::database_for(name.path());
            let dump = release.join("postgresql/dump.sql");
            postgres::output(Command::new("psql").args([&url, "-Xv", "ON_ERROR_STOP=1", "-f"]).arg(dump));
            let database = format!("DATABASE_URL={url} MASTER_KEY={}", stored.master_key());
            stored.assert_whole(|arguments, settings| crms(arguments, &format!("{database} {settings}")));
        } else {
            let data = copy_of(&release.join("sqlite/data"));
            let stored = Stored::read(&release.join("sqlite"));
            stored.assert_whole(|arguments, settings| on_sqlite(data.path(), arguments, settings));
        }
    }
}

#[test]
fn every_releases_backup_restores_whole() {
    for release in releases() {
        let (backup, folder) = (copy_of(&release.join("sqlite/backup")), TempDir::new().unwrap());
        let data = folder.path().join("data");
        postgres::output(on_sqlite(&data, &["restore"], "").arg(backup.path()));
        Stored::read(&release.join("sqlite")).assert_whole(|arguments, settings| on_sqlite(&data, arguments, settings));
    }
}
