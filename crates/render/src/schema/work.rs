//! The bound on a schema's work. It counts steps, not time, so a busy server rejects no payload that an idle one takes.

use serde_json::value::RawValue;

use crate::json::Json;

/// Arrays and objects inside each other, in a value that is compared as a whole.
pub(super) const MAX_VALUE_DEPTH: usize = 128;

/// What is left to spend. A unit is about ten nanoseconds.
pub(super) struct Work(usize);

/// Why a value could not be judged.
#[derive(Debug)]
pub(super) enum Undecided {
    TooComplex,
    /// A string escapes half a surrogate pair, which only shows when it is read.
    Malformed,
}

impl From<serde_json::Error> for Undecided {
    fn from(_: serde_json::Error) -> Self {
        Self::Malformed
    }
}

impl Work {
    /// Ordinary schemas need two or three units for each byte of a payload, and twenty alternatives for each item ten.
    pub(super) fn for_text(text: &str) -> Self {
        Self(text.len().saturating_mul(20).saturating_add(2_000_000))
    }

    pub(super) fn charge(&mut self, units: usize) -> Result<(), Undecided> {
        self.0 = self.0.checked_sub(units).ok_or(Undecided::TooComplex)?;
        Ok(())
    }

    /// Charges one pass over a text.
    pub(super) fn scan(&mut self, text: &str) -> Result<(), Undecided> {
        self.charge(1 + text.len() / 8)
    }

    /// Reads one level of a value, which means skipping all that is inside it and sorting its members.
    pub(super) fn read<'a>(&mut self, text: &'a RawValue) -> Result<Json<'a>, Undecided> {
        self.charge(2 + text.get().len() / 4)?;
        let value = Json::of_child(text)?;
        let count = value.child_count();
        self.charge(if matches!(value, Json::Object(_)) { count * (count + 1).ilog2() as usize } else { count })?;
        Ok(value)
    }
}
