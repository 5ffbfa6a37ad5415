//! The cache for what is costly to read, such as fonts and logos: short, shared by threads, and rid of what was not
//! used for longest.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Values by key, up to a total weight.
pub struct Recent<K, V> {
    /// The most recently used first.
    entries: Mutex<VecDeque<Entry<K, V>>>,
    capacity: usize,
}

struct Entry<K, V> {
    key: K,
    value: V,
    weight: usize,
}

impl<K, V: Clone> Recent<K, V> {
    /// An empty one. It is searched from end to end, so give small values a least weight.
    pub const fn new(capacity: usize) -> Self {
        Self { entries: Mutex::new(VecDeque::new()), capacity }
    }

    /// The value whose key passes the test, which is now the most recently used.
    pub fn find(&self, is_key: impl Fn(&K) -> bool) -> Option<V> {
        let mut entries = self.lock();
        let index = entries.iter().position(|entry| is_key(&entry.key))?;
        let entry = entries.remove(index)?;
        let value = entry.value.clone();
        entries.push_front(entry);
        Some(value)
    }

    /// Remembers a value, unless it alone is too heavy, and hands it back.
    pub fn keep(&self, key: K, value: V, weight: usize) -> V {
        if weight <= self.capacity {
            let (mut entries, mut total) = (self.lock(), 0);
            entries.push_front(Entry { key, value: value.clone(), weight });
            entries.retain(|entry| {
                total += entry.weight;
                total <= self.capacity
            });
        }
        value
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Entry<K, V>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_not_used_for_longest_makes_room() {
        let recent = Recent::new(4);
        let find = |key| recent.find(|known| *known == key);
        recent.keep('a', 1, 2);
        recent.keep('b', 2, 2);
        find('a');
        recent.keep('c', 3, 2);
        recent.keep('d', 4, 5);
        assert_eq!(['a', 'b', 'c', 'd'].map(find), [Some(1), None, Some(3), None]);
    }
}
