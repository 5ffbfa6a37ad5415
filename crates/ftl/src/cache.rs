//! A few parsed patterns, kept by their text.

use crate::fault::Outcome;
use crate::value::is_same_name;

/// More than a real template uses, and few enough to search in a row.
const CAPACITY: usize = 48;

/// `Variant` is whatever else decides how the text is parsed.
pub(crate) struct Cache<Variant, Parsed>(Vec<(Box<str>, Variant, Parsed)>);

impl<Variant: PartialEq, Parsed: Clone> Cache<Variant, Parsed> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub fn get(&mut self, text: &str, variant: Variant, parse: impl FnOnce() -> Outcome<Parsed>) -> Outcome<Parsed> {
        if let Some((.., parsed)) = self.0.iter().find(|entry| is_same_name(&entry.0, text) && entry.1 == variant) {
            return Ok(parsed.clone());
        }
        let parsed = parse()?;
        // The newest entry gives way, so that a cycle of patterns that is a little too long still mostly hits.
        self.0.truncate(CAPACITY - 1);
        self.0.push((text.into(), variant, parsed.clone()));
        Ok(parsed)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
