//! Templates, and which revision of each is published.

use std::time::SystemTime;

use crms_base::Result;
use sqlx::any::AnyRow;
use sqlx::{Row, query, query_scalar};

use crate::failure::OrUnavailable;
use crate::sql::{now, time};
use crate::{Namespace, Page, Paging, Scope, Store, TemplateId, Transaction};

/// A template in a list.
#[derive(Clone, Debug)]
pub struct TemplateEntry {
    /// Unique within its scope.
    pub name: String,
    /// Who sees it.
    pub scope: Scope,
    /// The name of its newest revision's kind.
    pub kind: String,
    /// The number of its newest revision. Revisions count from 1, without gaps, and are never deleted.
    pub latest: i64,
    /// The number of the revision that renders use.
    pub published: Option<i64>,
    /// When a revision was last added, published or withdrawn.
    pub updated_at: SystemTime,
}

/// The start of every query that [`read`] reads. `$1` to `$3` are namespaces, which [`keys`] gives.
macro_rules! select_templates {
    ($condition:literal) => {
        query(concat!(
            "SELECT name, scope, kind, latest, published, updated_at FROM templates
             WHERE namespace IN ($1, $2, $3) AND ",
            $condition
        ))
    };
}

/// A caller sees at most one namespace of each scope.
fn keys(namespaces: &[Namespace]) -> [&str; 3] {
    std::array::from_fn(|index| namespaces.get(index).map_or("", Namespace::key))
}

impl Store {
    /// The templates of one name, the narrowest first.
    pub async fn templates_named(&self, namespaces: &[Namespace], name: &str) -> Result<Vec<TemplateEntry>> {
        let [first, second, third] = keys(namespaces);
        let select = select_templates!("name = $4 ORDER BY scope DESC").bind(first).bind(second).bind(third);
        select.bind(name).try_map(|row| read(&row)).fetch_all(&self.pool).await.or_unavailable()
    }

    /// The templates by name, and those of one name from the widest to the narrowest.
    pub async fn templates(&self, namespaces: &[Namespace], paging: &Paging<String>) -> Result<Page<TemplateEntry>> {
        let [first, second, third] = keys(namespaces);
        let (name, scope) = paging.after().split_once('~').unwrap_or((paging.after(), ""));
        let select = select_templates!("(name, scope) > ($4, $5) ORDER BY name, scope LIMIT $6");
        let select = select.bind(first).bind(second).bind(third).bind(name).bind(scope).bind(paging.rows());
        paging.page(select.fetch_all(&self.pool).await, read, |entry| format!("{}~{}", entry.name, entry.scope))
    }

    /// Makes a revision the one that renders use, if it exists (else `false`).
    pub async fn publish(&self, template: &TemplateId, number: i64) -> Result<bool> {
        let mut transaction = self.begin_brief().await?;
        let exists = transaction.set_published(template, number).await?;
        transaction.commit_generation().await.map(|()| exists)
    }

    /// Goes from the published revision `from` to the newest older one that has ever been published, and gives its
    /// number. Changes nothing if there is none, or if `from` is no longer published.
    pub async fn roll_back(&self, template: &TemplateId, from: i64) -> Result<Option<i64>> {
        let mut transaction = self.begin_brief().await?;
        // This write keeps others away from the template until the commit.
        let hold = query("UPDATE templates SET published = $3 WHERE namespace = $1 AND name = $2 AND published = $3");
        let hold = hold.bind(template.namespace.key()).bind(&*template.name).bind(from);
        if hold.execute(transaction.connection()).await.or_unavailable()?.rows_affected() == 0 {
            return Ok(None);
        }
        let select = query_scalar(
            "SELECT number FROM revisions WHERE namespace = $1 AND template = $2 AND number < $3
                 AND published_at IS NOT NULL ORDER BY number DESC LIMIT 1",
        );
        let select = select.bind(template.namespace.key()).bind(&*template.name).bind(from);
        let Some(number) = select.fetch_optional(transaction.connection()).await.or_unavailable()? else {
            return Ok(None);
        };
        transaction.set_published(template, number).await?;
        transaction.commit_generation().await.map(|()| Some(number))
    }

    /// Leaves a template without a published revision.
    pub async fn withdraw(&self, template: &TemplateId) -> Result<()> {
        let mut transaction = self.begin_brief().await?;
        let update = query("UPDATE templates SET published = NULL, updated_at = $3 WHERE namespace = $1 AND name = $2");
        let update = update.bind(template.namespace.key()).bind(&*template.name).bind(now());
        update.execute(transaction.connection()).await.or_unavailable()?;
        transaction.commit_generation().await
    }
}

impl Transaction {
    pub(super) async fn set_published(&mut self, template: &TemplateId, number: i64) -> Result<bool> {
        let now = now();
        let update =
            |sql: &'static str| query(sql).bind(template.namespace.key()).bind(&*template.name).bind(number).bind(now);
        let pointer = update(
            "UPDATE templates SET published = $3, updated_at = $4
             WHERE namespace = $1 AND name = $2 AND $3 BETWEEN 1 AND latest",
        );
        pointer.execute(self.connection()).await.or_unavailable()?;
        let mark =
            update("UPDATE revisions SET published_at = $4 WHERE namespace = $1 AND template = $2 AND number = $3");
        Ok(mark.execute(self.connection()).await.or_unavailable()?.rows_affected() == 1)
    }
}

fn read(row: &AnyRow) -> sqlx::Result<TemplateEntry> {
    Ok(TemplateEntry {
        name: row.try_get("name")?,
        scope: row.try_get::<String, _>("scope")?.parse().map_err(sqlx::Error::decode)?,
        kind: row.try_get("kind")?,
        latest: row.try_get("latest")?,
        published: row.try_get("published")?,
        updated_at: time(row, "updated_at")?,
    })
}
