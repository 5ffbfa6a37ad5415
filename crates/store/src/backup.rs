//! Copies of an embedded database. Neither function migrates, so any version can copy any other's data.

use std::path::Path;

use crms_base::{Problem, ProblemKind, Result};
use sqlx::{AnyConnection, Connection, query, query_scalar, raw_sql};

use crate::Store;
use crate::failure::OrUnavailable;

impl Store {
    /// Writes the database as it is at one moment into an empty file, while others go on using it.
    pub async fn copy(source: &Path, target: &Path) -> Result<()> {
        let mut original = connect(source).await?;
        query("VACUUM INTO $1")
            .bind(Self::sqlite_url(target).replacen("sqlite:", "file:", 1))
            .execute(&mut original)
            .await
            .or_unavailable()?;
        original.close().await.or_unavailable()?;

        // The original may yet give these objects to documents, so a restored copy must never sweep them.
        let mut copy = connect(target).await?;
        raw_sql("DELETE FROM loose_objects WHERE abandoned = 0").execute(&mut copy).await.or_unavailable()?;
        let verdict: String = query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut copy).await.or_unavailable()?;
        if verdict != "ok" {
            return Err(Problem::new(ProblemKind::ArchiveDamaged, format!("the database is damaged: {verdict}"))
                .with_hint("Use an older backup"));
        }
        copy.close().await.or_unavailable()
    }
}

async fn connect(file: &Path) -> Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(&Store::sqlite_url(file)).await.or_unavailable()
}
