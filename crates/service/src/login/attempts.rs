//! The rate limit on signing in.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crms_base::{Problem, ProblemKind, Result};
use quick_cache::sync::Cache;

use crate::TokenHash;
use crate::throttle::{Rate, Throttle};

/// An office shares one address.
const PER_ADDRESS: Rate = Rate { burst: 50, interval: Duration::from_secs(6) };
const PER_ACCOUNT_AND_ADDRESS: Rate = Rate { burst: 5, interval: Duration::from_secs(60) };
/// Looser than the one before, so that a stranger at one address cannot lock the owner out.
const PER_ACCOUNT: Rate = Rate { burst: 20, interval: Duration::from_secs(30) };

const MAX_THROTTLES: usize = 100_000;

/// The recent attempts on this node.
pub(super) struct Attempts(Cache<TokenHash, Arc<Throttle>>);

/// It is counted before the password is looked at, so that guesses in parallel count too.
pub(super) struct Attempt(Vec<Arc<Throttle>>);

impl Attempts {
    pub fn new() -> Self {
        Self(Cache::new(MAX_THROTTLES))
    }

    pub fn begin(&self, address: IpAddr, account: Option<&str>) -> Result<Attempt> {
        let network = match address {
            // One subscriber has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let mut limits = vec![(network.to_string(), PER_ADDRESS)];
        if let Some(account) = account {
            limits.extend([
                (format!("{network} {account}"), PER_ACCOUNT_AND_ADDRESS),
                (format!(" {account}"), PER_ACCOUNT),
            ]);
        }
        let mut attempt = Attempt(Vec::new());
        for (key, rate) in limits {
            let throttle =
                self.0.get_or_insert_with(&TokenHash::of(&key), || Ok::<_, Problem>(Arc::new(Throttle::new(rate))))?;
            if !throttle.admits(Instant::now()) {
                attempt.forgive();
                return Err(Problem::new(ProblemKind::TooManyAttempts, "too many attempts to sign in have failed")
                    .with_hint("Wait a minute, and try again"));
            }
            attempt.0.push(throttle);
        }
        Ok(attempt)
    }
}

impl Attempt {
    /// Only guesses that were wrong count.
    pub fn forgive(self) {
        self.0.iter().for_each(|throttle| throttle.refund());
    }
}
