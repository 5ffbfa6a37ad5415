//! Removing from the bucket what no document has: after a crash, a rollback, a lost race or a deletion.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crms_base::Result;
use crms_store::{Object, Store};

use super::Bucket;
use crate::Monitor;

const PERIOD: Duration = Duration::from_mins(15);

/// Far longer than writing an object can take. It only spares slow transactions a retry: the database decides the race.
const GRACE: Duration = Duration::from_hours(1);

/// Sweeps at the start and then regularly, until a shutdown begins.
pub(crate) async fn sweep_regularly(monitor: Arc<Monitor>, store: Store, bucket: Option<Arc<Bucket>>) {
    let Some(bucket) = bucket else { return };
    monitor.repeat("sweep-bucket", PERIOD, || sweep(Arc::clone(&monitor), store.clone(), Arc::clone(&bucket))).await;
}

async fn sweep(monitor: Arc<Monitor>, store: Store, bucket: Arc<Bucket>) -> Result<()> {
    store.abandon_objects(SystemTime::now() - GRACE).await?;
    let (mut after, mut outcome) = (String::new(), Ok(()));
    loop {
        let objects = store.abandoned_objects(&after).await?;
        if objects.is_empty() {
            return outcome;
        }
        for object in objects {
            if monitor.is_draining() {
                return outcome;
            }
            // An object that the bucket has locked must not keep the others from going.
            outcome = outcome.and(bucket.discard(&store, &object).await);
            after = object.name;
        }
    }
}

impl Bucket {
    /// Removes an abandoned object, and then the note of it.
    pub(super) async fn discard(&self, store: &Store, object: &Object) -> Result<()> {
        self.remove(object).await?;
        store.forget_object(&object.name).await
    }
}
