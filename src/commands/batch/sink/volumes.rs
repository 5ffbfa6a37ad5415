//! The documents joined for a print shop: `letters.pdf`, and if that is full `letters-2.pdf` and so on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use crms_base::{Problem, Warning};
use crms_pool::Pool;
use crms_render::VolumeCutter;
use tempfile::TempPath;
use tokio::task::JoinHandle;

use crate::local::Local;
use crate::output::{draft, draft_with, publish, taken};
use crate::terminal::{self, Failure};

pub struct Volumes {
    first: PathBuf,
    may_overwrite: bool,
    duplex: bool,
    pool: Arc<Pool>,
    tenant: Arc<str>,
    cutter: VolumeCutter,
    /// One volume is merged while the letters of the next are made.
    merging: Option<JoinHandle<Result<Bytes, Problem>>>,
    /// They get their names together, so that nobody prints the start of a run that was stopped.
    drafts: Vec<TempPath>,
}

impl Volumes {
    pub fn new(first: &Path, local: &Local, may_overwrite: bool, duplex: bool) -> Result<Self, Failure> {
        let (pool, tenant) = (local.pool().clone(), local.tenant().clone());
        let cutter = VolumeCutter::new(&pool.options().limits);
        let first = first.to_owned();
        let volumes = Self { first, may_overwrite, duplex, pool, tenant, cutter, merging: None, drafts: Vec::new() };
        // Even if it is not needed, it would pass for a part of this run.
        if !may_overwrite && volumes.path(1).exists() {
            return Err(taken(&volumes.path(1)).into());
        }
        draft(&volumes.first).map(|_| volumes)
    }

    pub async fn add(&mut self, letter: Bytes) -> Result<(), Failure> {
        match self.cutter.push(letter) {
            Some(full) => self.merge(Some(full)).await,
            None => Ok(()),
        }
    }

    pub async fn finish(mut self) -> Result<String, Failure> {
        let last = self.cutter.finish();
        self.merge(last).await?;
        self.merge(None).await?;
        let count = self.drafts.len();
        for (index, draft) in std::mem::take(&mut self.drafts).into_iter().enumerate().rev() {
            publish(draft, &self.path(index), self.may_overwrite || index == 0)?;
        }
        if count > 0 && self.path(count).exists() {
            let detail = format!("{} and any later volumes are from another run", self.path(count).display());
            terminal::warn(&[Warning { key: "volume-stale".to_owned(), detail, position: None }]);
        }
        Ok(match count {
            ..2 => self.first.display().to_string(),
            _ => format!("{count} volumes, {} to {}", self.first.display(), self.path(count - 1).display()),
        })
    }

    /// Writes the volume that is being merged, and starts on the next.
    async fn merge(&mut self, next: Option<Vec<Bytes>>) -> Result<(), Failure> {
        if let Some(merging) = self.merging.take() {
            let volume = merging.await.map_err(Problem::render_failed)??;
            self.drafts.push(draft_with(&self.path(self.drafts.len()), &volume)?);
        }
        let (pool, tenant, duplex) = (self.pool.clone(), self.tenant.clone(), self.duplex);
        self.merging = next.map(|letters| tokio::spawn(async move { pool.merge(&tenant, letters, duplex).await }));
        Ok(())
    }

    fn path(&self, index: usize) -> PathBuf {
        if index == 0 {
            return self.first.clone();
        }
        let mut name = self.first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}.pdf", index + 1));
        self.first.with_file_name(name)
    }
}
