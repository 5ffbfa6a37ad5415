//! Finding documents by their terms and their time.
//!
//! A search walks the index of one term from the newest document back, so its cost depends on the page and not on the
//! size of the archive.

use crms_base::Result;
use sqlx::{AssertSqlSafe, query, query_scalar};

use super::DocumentEntry;
use super::documents::{columns, read};
use crate::failure::OrUnavailable;
use crate::{Page, Paging, Period, Store, Transaction};

/// How many documents of each term are counted back to find the rarest.
const SAMPLE: i64 = 500;

impl Transaction {
    pub(super) async fn add_terms(&mut self, entry: &DocumentEntry, terms: &[String]) -> Result<()> {
        let rows: Vec<_> = (3..).take(terms.len()).map(|term| format!("($1, $2, ${term})")).collect();
        let sql = format!("INSERT INTO document_terms (tenant, document, term) VALUES {}", rows.join(", "));
        let insert = query(AssertSqlSafe(sql)).bind(&entry.tenant).bind(&entry.id);
        let insert = terms.iter().fold(insert, |insert, term| insert.bind(term));
        insert.execute(self.connection()).await.or_unavailable().map(drop)
    }
}

impl Store {
    /// A tenant's documents that have all of the terms and lie in the period, the newest first.
    pub async fn documents(
        &self,
        tenant: &str,
        mut terms: Vec<String>,
        period: Period,
        paging: &Paging<String>,
    ) -> Result<Page<DocumentEntry>> {
        let ids = period.ids(paging.after.as_deref());
        if terms.len() > 1 {
            let rarest = self.rarest(tenant, &terms, &ids.end).await?;
            terms.swap(0, rarest);
        }
        let select = query(AssertSqlSafe(search_sql(terms.len())));
        let select = select.bind(tenant).bind(ids.start).bind(ids.end).bind(paging.rows());
        let select = terms.iter().fold(select, |select, term| select.bind(term));
        paging.page(select.fetch_all(&self.pool).await, read, |entry| entry.id.clone())
    }

    /// The term whose last documents reach furthest back.
    async fn rarest(&self, tenant: &str, terms: &[String], before: &str) -> Result<usize> {
        let mut reaches = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            let select = query_scalar::<_, String>(
                "SELECT document FROM document_terms WHERE tenant = $1 AND term = $2 AND document < $3
                 ORDER BY document DESC LIMIT 1 OFFSET $4",
            );
            let select = select.bind(tenant).bind(term).bind(before).bind(SAMPLE);
            reaches.push((select.fetch_optional(&self.pool).await.or_unavailable()?, index));
        }
        Ok(reaches.into_iter().min().map_or(0, |(_, index)| index))
    }
}

/// It holds nothing but placeholders. Scalar subqueries leave neither planner a choice of the index to walk.
fn search_sql(terms: usize) -> String {
    if terms == 0 {
        let all = "FROM documents d WHERE tenant = $1 AND id >= $2 AND id < $3 ORDER BY id DESC LIMIT $4";
        return format!("SELECT {} {all}", columns!());
    }
    let has = |term| {
        format!(
            " AND (SELECT 1 FROM document_terms WHERE tenant = $1 AND term = ${term} AND document = t.document) = 1"
        )
    };
    let others: String = (6..).take(terms - 1).map(has).collect();
    format!(
        "SELECT {} FROM (
             SELECT document FROM document_terms t
             WHERE tenant = $1 AND term = $5 AND document >= $2 AND document < $3{others}
             ORDER BY document DESC LIMIT $4
         ) found CROSS JOIN documents d WHERE d.tenant = $1 AND d.id = found.document ORDER BY found.document DESC",
        columns!()
    )
}
