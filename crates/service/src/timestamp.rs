//! The one spelling of a time, in stored records and in answers.

use std::time::{Duration, SystemTime};

/// The end of the year 9999, after which RFC 3339 has no spelling.
const LAST: Duration = Duration::from_millis(253_402_300_799_999);

/// A time as RFC 3339 writes it, in UTC and to the millisecond. One outside the years 1970 to 9999 becomes the nearest.
pub fn timestamp(time: SystemTime) -> String {
    humantime::format_rfc3339_millis(time.clamp(SystemTime::UNIX_EPOCH, SystemTime::UNIX_EPOCH + LAST)).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_time_has_a_spelling() {
        assert_eq!(timestamp(SystemTime::UNIX_EPOCH - Duration::from_secs(1)), "1970-01-01T00:00:00.000Z");
        assert_eq!(timestamp(SystemTime::UNIX_EPOCH + LAST * 2), "9999-12-31T23:59:59.999Z");
    }
}
