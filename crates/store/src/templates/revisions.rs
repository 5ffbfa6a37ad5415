//! The immutable revisions of templates.

use std::time::SystemTime;

use crms_base::{Files, Result};
use sqlx::any::AnyRow;
use sqlx::{Row, query, query_scalar};

use crate::failure::OrUnavailable;
use crate::sql::{millis, now, optional_time, time};
use crate::{Page, Paging, Store, TemplateId};

/// Where a revision came from.
#[derive(Clone, Debug)]
pub struct Provenance {
    /// Who added it.
    pub author: String,
    /// What the author said about it.
    pub note: Option<String>,
    /// When it was added.
    pub created_at: SystemTime,
    /// When it was last published, if ever.
    pub published_at: Option<SystemTime>,
    /// Who brought it here in a file. The rest is then that file's word.
    pub imported_by: Option<String>,
}

/// A revision in a list.
#[derive(Clone, Debug)]
pub struct RevisionEntry {
    /// Counts from 1 for each template.
    pub number: i64,
    /// Whether renders use it now.
    pub published: bool,
    /// Where it came from.
    pub provenance: Provenance,
}

/// Revisions that join a template's history together or not at all.
#[derive(Debug)]
pub struct Addition {
    /// The number that the newest revision must have so far; 0 for a new template.
    pub base: Option<i64>,
    /// The oldest first, each with its definition, into which the store does not look.
    pub revisions: Vec<(Provenance, String)>,
    /// The files that the definitions name, by their hashes.
    pub files: Files,
    /// The name of the last one's kind.
    pub kind: &'static str,
    /// The revision to publish, as its distance from the newest.
    pub publish: Option<i64>,
}

/// What became of an [`Addition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    /// The newest revision now has this number.
    UpTo(i64),
    /// Nothing was added, because the newest revision has this number and not the base.
    Overtaken(i64),
}

impl Store {
    /// Adds a template's next revisions, and the template if it is new.
    pub async fn add_revisions(&self, template: &TemplateId, addition: Addition) -> Result<Added> {
        let Addition { base, revisions, files, kind, publish } = addition;
        let (namespace, name, count) = (template.namespace.key(), &*template.name, revisions.len() as i64);
        let mut transaction = self.begin_brief().await?;
        // This write takes the lock that makes the numbers unique.
        let reserve = query_scalar(
            "INSERT INTO templates (namespace, name, scope, kind, latest, updated_at)
                 VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (namespace, name)
                 DO UPDATE SET kind = $4, latest = templates.latest + $5, updated_at = $6 RETURNING latest",
        );
        let reserve = reserve.bind(namespace).bind(name).bind(template.scope().name()).bind(kind).bind(count);
        let latest: i64 = reserve.bind(now()).fetch_one(transaction.connection()).await.or_unavailable()?;
        let before = latest - count;
        if base.is_some_and(|base| base != before) {
            return Ok(Added::Overtaken(before));
        }
        for ((provenance, definition), number) in revisions.into_iter().zip(before + 1..) {
            query(
                "INSERT INTO revisions
                     (namespace, template, number, author, note, created_at, published_at, imported_by, definition)
                     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
            )
            .bind(namespace)
            .bind(name)
            .bind(number)
            .bind(provenance.author)
            .bind(provenance.note)
            .bind(millis(provenance.created_at))
            .bind(provenance.published_at.map(millis))
            .bind(provenance.imported_by)
            .bind(definition)
            .execute(transaction.connection())
            .await
            .or_unavailable()?;
        }
        transaction.add_files(&template.namespace, files).await?;
        if let Some(distance) = publish {
            transaction.set_published(template, latest - distance).await?;
        }
        transaction.commit_generation().await.map(|()| Added::UpTo(latest))
    }

    /// A template's revisions, the newest first.
    pub async fn revisions(&self, template: &TemplateId, paging: &Paging<i64>) -> Result<Page<RevisionEntry>> {
        let select = query(
            "SELECT r.number, r.author, r.note, r.created_at, r.published_at, r.imported_by, t.published
             FROM revisions r JOIN templates t ON t.namespace = r.namespace AND t.name = r.template
             WHERE r.namespace = $1 AND r.template = $2 AND r.number < $3 ORDER BY r.number DESC LIMIT $4",
        );
        let select = select.bind(template.namespace.key()).bind(&*template.name);
        let select = select.bind(paging.after.unwrap_or(i64::MAX)).bind(paging.rows());
        paging.page(select.fetch_all(&self.pool).await, read, |revision| revision.number.to_string())
    }

    /// The definition of one revision.
    pub async fn definition(&self, template: &TemplateId, number: i64) -> Result<Option<String>> {
        let select =
            query_scalar("SELECT definition FROM revisions WHERE namespace = $1 AND template = $2 AND number = $3");
        let select = select.bind(template.namespace.key()).bind(&*template.name).bind(number);
        select.fetch_optional(&self.pool).await.or_unavailable()
    }
}

fn read(row: &AnyRow) -> sqlx::Result<RevisionEntry> {
    let number = row.try_get("number")?;
    let provenance = Provenance {
        author: row.try_get("author")?,
        note: row.try_get("note")?,
        created_at: time(row, "created_at")?,
        published_at: optional_time(row, "published_at")?,
        imported_by: row.try_get("imported_by")?,
    };
    Ok(RevisionEntry { number, published: row.try_get::<Option<i64>, _>("published")? == Some(number), provenance })
}
