//! A batch's items from a file of records: CSV, XLSX, or JSON Lines of bare payloads.

use std::sync::Arc;

use bytes::Bytes;
use crms_base::{Result, Warning};
use crms_pool::RecordList;
use crms_records::{Options, Record};
use crms_store::NewItem;
use uuid::Uuid;

use super::item::UNREADABLE;
use super::report::StoredProblem;
use super::terms::Terms;
use super::{BatchItem, Intake};
use crate::internal_error;

impl Intake {
    /// Appends an item for each record, and says what of the file was left out. A row that cannot be read becomes an
    /// item that fails. The first of the options' picks is each item's reference.
    pub async fn add_file(&mut self, file: Bytes, mut options: Options) -> Result<Vec<Warning>> {
        let Options {
            encoding, sheet, decimal, date_order, percent, hidden_rows, group_by, language_from, picks, ..
        } = &options;
        let choices = (encoding, sheet, decimal, date_order, percent, hidden_rows, group_by, language_from, picks);
        let choices = serde_json::to_vec(&choices).map_err(internal_error)?;
        self.hash(vec![choices.into(), file.clone()]).await?;
        let Some(new) = &self.new else { return Ok(Vec::new()) };

        let (service, Terms { language, time_zone, .. }) = (Arc::clone(&self.service), &new.terms);
        (options.language, options.time_zone) = (language.clone(), time_zone.clone());
        options.max_payload_bytes = service.request_limits.payload_max_bytes;
        let RecordList { records, warnings } =
            service.pool.read_records(&self.caller.tenant, &new.ready.packed, file, options).await?;
        let items = service.offload(&self.caller, move || records.into_iter().map(item).collect()).await?;
        self.store(items).await.map(|()| warnings)
    }
}

fn item(Record { row, payload, language, picked }: Record) -> Result<NewItem> {
    let reference = picked.into_iter().next().filter(|reference| !reference.is_empty());
    let content = match payload {
        Ok(payload) => {
            let (language, reference) = (serde_json::json!(language), serde_json::json!(reference));
            format!(r#"{{"payload":{payload},"language":{language},"reference":{reference}}}"#)
        }
        Err(problem) => format!("{UNREADABLE}{}", StoredProblem::write(&problem, Uuid::nil())?),
    };
    let reference = reference.and_then(BatchItem::shown);
    Ok(NewItem { row: i64::try_from(row).ok(), reference, content: content.into() })
}
