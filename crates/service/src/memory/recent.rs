//! Answers that hold for a second, unless this node itself changes them.

use std::hash::Hash;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use crms_base::Result;

use super::Answers;

/// How long a change that another node made can go unnoticed.
const LIFETIME: Duration = Duration::from_secs(1);

pub(crate) struct Recent<K, V> {
    answers: Answers<K, V>,
    own_changes: AtomicI64,
}

impl<K: Eq + Hash + Clone, V: Clone> Recent<K, V> {
    pub fn new() -> Self {
        Self { answers: Answers::lasting(LIFETIME), own_changes: AtomicI64::new(0) }
    }

    pub async fn get<F: Future<Output = Result<V>>>(&self, key: K, query: impl FnOnce() -> F) -> Result<V> {
        self.answers.get(self.own_changes.load(Ordering::Acquire), key, query).await
    }

    /// Call it after a change is committed and before it is acknowledged.
    pub fn forget(&self) {
        self.own_changes.fetch_add(1, Ordering::Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_answer_that_a_change_overtook_is_not_served_again() {
        let recent = Recent::new();
        let overtaken = async {
            recent.forget();
            Ok("old")
        };
        assert_eq!(recent.get("key", || overtaken).await, Ok("old"));
        assert_eq!(recent.get("key", async || Ok("new")).await, Ok("new"));
    }
}
