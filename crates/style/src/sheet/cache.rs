//! Compiled sheets by their text. A template can interpolate into `<style>`, so the cache must be bounded.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crms_base::{Budget, Result};
use rustc_hash::FxHashMap;

use super::Sheet;
use super::compile::compile_sheet;

const GENERATION_BYTES: usize = 16 << 20;
const GENERATION_SHEETS: usize = 256;

/// The style sheets that were used lately, compiled. Whenever one is added, it keeps about 32 MiB at most.
#[derive(Debug, Default)]
pub struct SheetCache(Mutex<Generations>);

/// When the young generation is full it becomes the old one, and what was not used since the last time is dropped.
#[derive(Debug, Default)]
struct Generations {
    young: FxHashMap<Arc<str>, Arc<Sheet>>,
    old: FxHashMap<Arc<str>, Arc<Sheet>>,
}

impl SheetCache {
    pub(crate) fn compiled(&self, text: &str, budget: &Budget) -> Result<Arc<Sheet>> {
        budget.charge(text.len() / 256)?;
        let old = {
            let mut generations = self.lock();
            if let Some(sheet) = generations.young.get(text) {
                return Ok(Arc::clone(sheet));
            }
            generations.old.remove(text)
        };
        let sheet = old.map_or_else(|| compile_sheet(text, budget).map(Arc::new), Ok)?;
        self.lock().keep(&sheet);
        Ok(sheet)
    }

    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Generations {
    fn keep(&mut self, sheet: &Arc<Sheet>) {
        if sheet.weight() > GENERATION_BYTES {
            return;
        }
        let young_bytes: usize = self.young.values().map(|young| young.weight()).sum();
        if young_bytes + sheet.weight() > GENERATION_BYTES || self.young.len() >= GENERATION_SHEETS {
            self.old = std::mem::take(&mut self.young);
        }
        self.young.insert(Arc::clone(&sheet.text), Arc::clone(sheet));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_in_use_outlives_any_number_of_others() {
        let (cache, budget) = (SheetCache::default(), Budget::default());
        let favourite = cache.compiled("p { color: red }", &budget).unwrap();
        let forgotten = cache.compiled("p { color: blue }", &budget).unwrap();
        for order in 0..3 * GENERATION_SHEETS {
            cache.compiled(&format!("p {{ order: {order} }}"), &budget).unwrap();
            assert!(Arc::ptr_eq(&favourite, &cache.compiled("p { color: red }", &budget).unwrap()));
        }
        assert_eq!(Arc::strong_count(&forgotten), 1);
    }

    #[test]
    fn declarations_weigh_only_once_they_are_used() {
        let (cache, budget) = (SheetCache::default(), Budget::default());
        let text = String::from_iter((0..3000).map(|n| format!(".c{n} {{ {} }}", "border: 0;".repeat(10))));
        let sheet = cache.compiled(&text, &budget).unwrap();
        assert!(Arc::ptr_eq(&sheet, &cache.compiled(&text, &budget).unwrap()));
        let before = sheet.weight();
        assert_eq!(sheet.blocks[7].declarations.len(), 120);
        assert!((sheet.weight() - before) * 3000 > GENERATION_BYTES);
    }
}
