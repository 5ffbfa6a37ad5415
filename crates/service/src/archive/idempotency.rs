//! Telling a repeated request from another one with the same `Idempotency-Key`.

use crms_base::{Problem, ProblemKind, Result};
use crms_render::Submission;
use crms_store::Idempotency;
use sha2::{Digest, Sha256};

use super::filing::check_line;
use crate::{Caller, RenderOrder, Service, internal_error};

impl Service {
    /// Takes the key out of an order, and gives it with the order's hash.
    pub(super) async fn identify(
        &self,
        caller: &Caller,
        mut order: RenderOrder,
    ) -> Result<(RenderOrder, Option<Idempotency>)> {
        let Some(key) = order.idempotency_key.take() else { return Ok((order, None)) };
        check_idempotency_key(&key)?;
        let Submission { payload, attachments, .. } = &order.submission;
        let size = payload.len() + attachments.iter().map(|(_, content)| content.len()).sum::<usize>();
        let identify =
            move || request_hash(&order).map(|request_hash| (order, Some(Idempotency { key, request_hash })));
        self.crunch(caller, size, identify).await
    }
}

/// Refuses an `Idempotency-Key` that cannot be stored. An empty one would make all of a client's requests the same.
pub(crate) fn check_idempotency_key(key: &str) -> Result<()> {
    if key.is_empty() {
        return Err(Problem::new(ProblemKind::RequestInvalid, "the idempotency key is empty")
            .with_hint("Send a key that names this one request, such as a UUID, or no key"));
    }
    check_line("the idempotency key", key)
}

/// Hashes are stored, so a field that is added later may count only where it is set.
fn request_hash(order: &RenderOrder) -> Result<Vec<u8>> {
    let RenderOrder { template, scope, revision, submission, filing, idempotency_key: _, origin: _ } = order;
    let Submission { format, language, time_zone, payload, attachments, mode: _, allow_clipped: _ } = submission;
    let sizes: Vec<_> = attachments.iter().map(|(name, content)| (name, content.len())).collect();
    let (scope, format) = (scope.map(|scope| scope.name()), format.as_deref().map(str::to_uppercase));
    let head = (template, scope, revision, format, language, time_zone, &filing.reference, &filing.labels, sizes);
    let mut hasher = Sha256::new_with_prefix(serde_json::to_vec(&head).map_err(internal_error)?);
    attachments.iter().for_each(|(_, content)| hasher.update(content));
    Ok(hasher.chain_update(payload).finalize().to_vec())
}

/// Refuses a key that came with another request at first. `what` is the thing that the request makes.
pub(crate) fn check_same_request(idempotency: &Idempotency, first_hash: &[u8], what: &str) -> Result<()> {
    if idempotency.request_hash == first_hash {
        return Ok(());
    }
    Err(Problem::new(ProblemKind::IdempotencyKeyReused, "this idempotency key was used with another request")
        .with_hint(format!("Repeat the first request unchanged, or use a new key for a new {what}")))
}
