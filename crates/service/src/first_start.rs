//! What a new installation gets before it serves.

use crms_base::{ProblemKind, Result};
use crms_pool::PackedRevision;
use crms_render::Revision;
use crms_store::Paging;

use crate::access::HOME_TENANT;
use crate::{Caller, NewRevision, Service};

/// What a start has set up, for the operator to read.
pub struct Welcome {
    /// A new key for the operator, who had none.
    pub operator_token: Option<String>,
    /// The token of the invitation for the first account, which is the operator's.
    pub invitation: Option<String>,
    /// The example was published.
    pub example: bool,
}

impl Service {
    /// Proves that a worker runs, and adds what an installation still lacks: the operator's tenant, the example, a key
    /// and an account. Each is asked for on its own, so a start that was cut short is completed by the next.
    pub async fn prepare(&self, example_name: &str, example: Revision) -> Result<Welcome> {
        let operator = Caller::operator();
        match self.pool.compile(&operator.tenant, &PackedRevision::new(&Revision::default())?).await {
            Err(problem) if problem.kind == ProblemKind::RenderFailed => return Err(problem),
            // A worker that refuses a job under tight limits is working.
            _ => {}
        }
        let _alone = self.store.lock_setup().await?;
        self.seal_root().await?;
        self.store.add_tenant(HOME_TENANT).await?;

        let first = Paging { after: None, limit: 1 };
        let is_new = self.store.templates(&operator.namespaces(None), &first).await?.items.is_empty();
        if is_new {
            let example = NewRevision {
                template: example_name.to_owned(),
                revision: example,
                publish: true,
                ..NewRevision::default()
            };
            self.store_revision(&operator, example).await?;
        }

        let operator_token = self.issue_first_key().await?;
        let invitation = self.invite_first_user().await?;
        Ok(Welcome { operator_token, invitation, example: is_new })
    }
}
