//! Work that would hold up the async threads, and with them every other request.

use crms_base::Result;

use crate::unexpected::blocking;
use crate::{Caller, Service};

/// Work on more bytes than this leaves the async threads. Below it, the hand-over would cost more than the work.
const INLINE_BYTES: usize = 64 << 10;

impl Service {
    /// Does work that is in proportion to `bytes` without holding up other requests.
    pub async fn crunch<T: Send + 'static>(
        &self,
        caller: &Caller,
        bytes: usize,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if bytes <= INLINE_BYTES { work() } else { self.offload(caller, work).await }
    }

    /// Does work off the async threads. As much of it runs at once as renders do.
    pub(crate) async fn offload<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.offloaded.take(&caller.tenant, 1).await?;
        let work = move || {
            // The turn lasts as long as the work, even if the caller goes away.
            let _turn = turn;
            work()
        };
        blocking(work).await
    }
}
