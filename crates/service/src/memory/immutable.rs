//! A memory of what never changes, and so never goes out of date. Its size is bounded in bytes.

use std::hash::Hash;
use std::sync::Arc;

use crms_base::Result;
use quick_cache::Weighter;
use quick_cache::sync::Cache;

const MAX_BYTES: u64 = 256 << 20;
/// What a small item weighs with its bookkeeping.
const MIN_WEIGHT: usize = 16 << 10;

pub(crate) trait Weighed {
    /// The bytes that it holds.
    fn weight(&self) -> usize;
}

pub(crate) struct Immutables<K, V>(Cache<K, Arc<V>, ByWeight>);

#[derive(Clone)]
struct ByWeight;

impl<K, V: Weighed> Weighter<K, Arc<V>> for ByWeight {
    fn weight(&self, _: &K, value: &Arc<V>) -> u64 {
        (MIN_WEIGHT + value.weight()) as u64
    }
}

impl<K: Eq + Hash + Clone, V: Weighed> Immutables<K, V> {
    pub fn new() -> Self {
        // The cache divides itself by the number of items, and an item must fit into one part. So few make one part.
        Self(Cache::with_weighter(32, MAX_BYTES, ByWeight))
    }

    /// Of many callers who miss the same key at once, only one loads it.
    pub async fn get<F: Future<Output = Result<V>>>(&self, key: &K, load: impl FnOnce() -> F) -> Result<Arc<V>> {
        // Boxed, so that the rare load does not make every request's future large.
        self.0.get_or_insert_async(key, async { Box::pin(load()).await.map(Arc::new) }).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::templates::Ready;

    #[test]
    fn one_item_may_fill_the_whole_memory() {
        assert_eq!(Immutables::<i64, Ready>::new().0.shard_capacity(), MAX_BYTES);
    }
}
