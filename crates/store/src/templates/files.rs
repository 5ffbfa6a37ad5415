//! The files of revisions and profiles, by their SHA-256. A font that a hundred revisions share is stored once.
//!
//! Each namespace has its own, so that no answer and no timing shows what another owner has stored.

use bytes::Bytes;
use crms_base::{Files, Result};
use sqlx::{query, query_scalar};

use crate::failure::OrUnavailable;
use crate::{Namespace, Store, Transaction};

impl Store {
    /// The file with this hash.
    pub async fn file(&self, namespace: &Namespace, sha256: &str) -> Result<Option<Bytes>> {
        let select = query_scalar("SELECT content FROM files WHERE namespace = $1 AND sha256 = $2");
        let content: Option<Vec<u8>> =
            select.bind(namespace.key()).bind(sha256).fetch_optional(&self.pool).await.or_unavailable()?;
        Ok(content.map(Bytes::from))
    }
}

impl Transaction {
    /// Goes in the order of the hashes, so two transactions that add the same files cannot deadlock.
    pub(super) async fn add_files(&mut self, namespace: &Namespace, files: Files) -> Result<()> {
        for (sha256, content) in files {
            let insert =
                query("INSERT INTO files (namespace, sha256, content) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
            let insert = insert.bind(namespace.key()).bind(sha256).bind(Vec::from(content));
            insert.execute(self.connection()).await.or_unavailable()?;
        }
        Ok(())
    }
}
