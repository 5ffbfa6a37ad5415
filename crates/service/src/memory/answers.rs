//! Answers that hold until something changes.

use std::hash::Hash;
use std::time::{Duration, Instant};

use crms_base::Result;
use quick_cache::sync::Cache;

/// How long a change that someone makes in the database by hand can go unnoticed.
const LIFETIME: Duration = Duration::from_mins(1);
const MAX_ENTRIES: usize = 50_000;

/// Remembers what was found. What was not found is asked again, so that new things work at once on every node.
pub(crate) struct Answers<K, V> {
    entries: Cache<K, Entry<V>>,
    lifetime: Duration,
}

#[derive(Clone)]
struct Entry<V> {
    value: V,
    /// Both are from before the query, so an answer that a change overtook is out of date on arrival.
    generation: i64,
    asked: Instant,
}

impl<K: Eq + Hash + Clone, V: Clone> Answers<K, V> {
    pub fn new() -> Self {
        Self::lasting(LIFETIME)
    }

    pub(super) fn lasting(lifetime: Duration) -> Self {
        Self { entries: Cache::new(MAX_ENTRIES), lifetime }
    }

    /// The answer from this generation, or else a new one.
    pub async fn get<F>(&self, generation: i64, key: K, query: impl FnOnce() -> F) -> Result<V>
    where
        F: Future<Output = Result<V>>,
    {
        let asked = Instant::now();
        if let Some(entry) = self.entries.get(&key)
            && entry.generation == generation
            && asked.duration_since(entry.asked) < self.lifetime
        {
            return Ok(entry.value);
        }
        // Boxed, so that the rare query does not make every request's future large.
        let value = Box::pin(query()).await?;
        self.entries.insert(key, Entry { value: value.clone(), generation, asked });
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_answer_holds_for_its_generation_and_its_lifetime() {
        for (lifetime, generation, expected) in
            [(Duration::MAX, 1, "old"), (Duration::MAX, 2, "new"), (Duration::ZERO, 1, "new")]
        {
            let answers = Answers::lasting(lifetime);
            assert_eq!(answers.get(1, "key", async || Ok("old")).await, Ok("old"));
            assert_eq!(answers.get(generation, "key", async || Ok("new")).await, Ok(expected));
        }
    }
}
