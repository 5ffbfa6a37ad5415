//! Ids are UUIDs of version 7, so a span of time is a range of ids and needs no index of its own.

use std::ops::Range;
use std::time::{Duration, SystemTime};

use uuid::{Builder, Uuid};

use crate::sql::millis;

/// No id starts with a letter after f.
pub(crate) const AFTER_ALL: &str = "g";

/// A span of time, which may be open at either end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Period {
    /// From this time on.
    pub since: Option<SystemTime>,
    /// Before this time.
    pub until: Option<SystemTime>,
}

impl Period {
    /// Its ids, but only those before a cursor.
    pub(crate) fn ids(self, cursor: Option<&str>) -> Range<String> {
        let end = self.until.map_or_else(|| AFTER_ALL.to_owned(), first_id_at);
        self.since.map(first_id_at).unwrap_or_default()..cursor.unwrap_or(AFTER_ALL).min(&end).to_owned()
    }
}

/// The least id that something of this time can have.
pub(crate) fn first_id_at(time: SystemTime) -> String {
    Builder::from_unix_timestamp_millis(millis(time).unsigned_abs(), &[0; 10]).into_uuid().to_string()
}

/// The time in an id.
pub fn time_of(id: Uuid) -> SystemTime {
    let (seconds, nanoseconds) = id.get_timestamp().map(|time| time.to_unix()).unwrap_or_default();
    SystemTime::UNIX_EPOCH + Duration::new(seconds, nanoseconds)
}
