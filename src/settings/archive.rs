//! `ARCHIVE_URL`, and the `AWS_*` variables that go with it.

use crms_base::Result;
use crms_service::BucketOptions;

use super::{Settings, invalid, read, variable};

impl Settings {
    /// The bucket, if one is set.
    pub fn bucket_options(&self) -> Result<Option<BucketOptions>> {
        let Some((name, prefix)) = self.archive_url.clone() else { return Ok(None) };
        let needed = |name| variable(name).ok_or_else(|| invalid(format!("ARCHIVE_URL needs the variable {name}")));
        let first = |names: &[&str]| names.iter().find_map(|name| variable(name));
        let endpoint = first(&["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT"])
            .map(|text| read::url(&text).map_err(|expected| invalid(format!("AWS_ENDPOINT_URL must be {expected}"))));
        Ok(Some(BucketOptions {
            name,
            prefix,
            endpoint: endpoint.transpose()?.flatten(),
            region: first(&["AWS_REGION", "AWS_DEFAULT_REGION"]).unwrap_or_else(|| "us-east-1".to_owned()),
            access_key_id: needed("AWS_ACCESS_KEY_ID")?,
            secret_access_key: needed("AWS_SECRET_ACCESS_KEY")?,
            session_token: variable("AWS_SESSION_TOKEN"),
        }))
    }
}
