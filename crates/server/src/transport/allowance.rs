//! Memory for large bodies and answers, shared so that no tenant can take all of it.

use std::sync::Arc;

use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{Held, Shares};

/// Up to this size nothing is counted: the number of connections is the bound.
pub(crate) const SMALL: usize = 64 << 10;

/// Memory is counted in these, since there can be at most 2³² of them.
const UNIT: usize = 1024;

/// One tenant may hold three quarters. What is larger than that takes all three, so that the limits of one request
/// alone decide its fate.
pub(crate) struct Allowance(Shares);

/// Memory that is taken until this is dropped.
#[derive(Default)]
pub(crate) struct Reservation(Option<Held>);

impl Allowance {
    pub fn new(bytes: usize) -> Self {
        let units = u32::try_from(bytes.div_ceil(UNIT)).unwrap_or(u32::MAX);
        Self(Shares::new(units, units - units / 4))
    }

    /// Waits until there is room. All is taken at once, so bodies that are half read never wait for each other.
    pub async fn reserve(&self, tenant: &Arc<str>, bytes: usize) -> Result<Reservation> {
        if bytes <= SMALL {
            return Ok(Reservation(None));
        }
        self.0.take(tenant, bytes.div_ceil(UNIT)).await.map(Some).map(Reservation)
    }

    /// Refuses if there is no room now. It is for bytes that exist already, and that waiting would only keep alive.
    pub fn try_reserve(&self, tenant: &Arc<str>, bytes: usize) -> Result<Reservation> {
        if bytes <= SMALL {
            return Ok(Reservation(None));
        }
        self.0.try_take(tenant, bytes.div_ceil(UNIT)).ok_or_else(Self::exhausted).map(Some).map(Reservation)
    }

    /// The same until the last of these bytes has been sent.
    pub fn try_hold(&self, tenant: &Arc<str>, bytes: Bytes) -> Result<Bytes> {
        Ok(self.try_reserve(tenant, bytes.len())?.attach(bytes))
    }

    pub fn exhausted() -> Problem {
        Problem::new(ProblemKind::RenderCapacityExhausted, "too many large requests or answers are under way")
            .with_hint("Send the request again in a moment, or ask the operator to raise TRANSFER_MEMORY")
    }
}

impl Reservation {
    /// Gives back what is more than `bytes`.
    pub fn shrink_to(&mut self, bytes: usize) {
        if let Some(held) = &mut self.0 {
            held.shrink_to(bytes.div_ceil(UNIT));
        }
    }

    /// Keeps the reservation until the last of these bytes has been sent or dropped.
    pub fn attach(self, bytes: Bytes) -> Bytes {
        struct Counted {
            bytes: Bytes,
            _reservation: Reservation,
        }

        impl AsRef<[u8]> for Counted {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }

        if self.0.is_some() { Bytes::from_owner(Counted { bytes, _reservation: self }) } else { bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;

    #[test]
    fn a_tenant_leaves_a_quarter_to_the_others() {
        let (allowance, greedy, other) = (Allowance::new(4 * MIB), "greedy".into(), "other".into());
        let mut held = allowance.try_reserve(&greedy, 100 * MIB).unwrap();
        assert!(allowance.try_reserve(&greedy, SMALL).is_ok());
        assert!(allowance.try_reserve(&greedy, SMALL + 1).is_err());
        assert!(allowance.try_reserve(&other, MIB).is_ok());
        assert!(allowance.try_reserve(&other, MIB + 1).is_err());

        held.shrink_to(MIB);
        let bytes = held.attach("answer".into());
        assert!(allowance.try_reserve(&greedy, 2 * MIB).is_ok());
        assert!(allowance.try_reserve(&greedy, 3 * MIB).is_err());
        drop(bytes);
        assert!(allowance.try_reserve(&greedy, 3 * MIB).is_ok());
    }
}
