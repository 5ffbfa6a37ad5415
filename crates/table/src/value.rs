//! A cell's value, read from its machine form.

use crms_base::{Result, abridged};
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::invalid;

/// What a spreadsheet keeps of a number.
pub(crate) const MAX_DIGITS: usize = 15;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Type {
    #[default]
    Text,
    Number,
    Boolean,
    Date,
    Time,
    DateTime,
}

impl Type {
    pub const NAMES: [(&str, Self); 6] = [
        ("text", Self::Text),
        ("number", Self::Number),
        ("boolean", Self::Boolean),
        ("date", Self::Date),
        ("time", Self::Time),
        ("datetime", Self::DateTime),
    ];
}

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Empty,
    Text(&'a str),
    Number(Number<'a>),
    Boolean(bool),
    Date(Date),
    Time(Time),
    /// On the clocks of the render's zone.
    DateTime(DateTime),
}

impl<'a> Value<'a> {
    /// Stands in for what a viewer will compute, when a format is chosen and a column fitted.
    pub fn example(kind: Type) -> Self {
        match kind {
            Type::Text => Self::Empty,
            Type::Number => Number::parse("1000000.00").map_or(Self::Empty, Self::Number),
            Type::Boolean => Self::Boolean(false),
            Type::Date => Self::Date(Date::ZERO),
            Type::Time => Self::Time(Time::MIN),
            Type::DateTime => Self::DateTime(DateTime::ZERO),
        }
    }
    #[inline]
    pub fn parse(content: &'a str, kind: Type, zone: &TimeZone) -> Result<Self> {
        let text = if kind == Type::Text { content } else { content.trim_ascii() };
        let (value, what, example) = match kind {
            _ if text.is_empty() => return Ok(Self::Empty),
            Type::Text => return Ok(Self::Text(text)),
            Type::Number => (Number::parse(text).map(Self::Number), "number", "-1234.5, without leading zeros"),
            Type::Boolean => (parse_boolean(text).map(Self::Boolean), "boolean", "true or false"),
            Type::Date => (parse_date(text).map(Self::Date), "date", "2026-12-31"),
            Type::Time => (parse_time(text).map(Self::Time), "time", "13:30:00"),
            Type::DateTime => (parse_datetime(text, zone).map(Self::DateTime), "datetime", "2026-12-31T13:30:00Z"),
        };
        value.ok_or_else(|| {
            let hint = format!("Write a {what} as {example}, or leave the type out to keep the value as text");
            invalid(format!("{} is not a {what}", abridged(text)), hint)
        })
    }
}

/// A decimal as JSON writes it. It stays text, so no digit changes on its way into the file.
#[derive(Clone, Copy)]
pub(crate) struct Number<'a> {
    pub text: &'a str,
    /// How many digits stand before the point, once the exponent is applied.
    pub integer_digits: usize,
    pub is_integer: bool,
    /// Whether a spreadsheet would change a digit before the point.
    pub is_too_long: bool,
}

impl<'a> Number<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let digits = |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (integer, rest) = digits(text.strip_prefix('-').unwrap_or(text));
        let (fraction, rest) = match rest.strip_prefix('.') {
            Some(rest) => Some(digits(rest)).filter(|(fraction, _)| !fraction.is_empty())?,
            None => ("", rest),
        };
        if integer.is_empty() || (integer.len() > 1 && integer.starts_with('0')) {
            return None;
        }
        let exponent: i16 = if rest.is_empty() { 0 } else { rest.strip_prefix(['e', 'E'])?.parse().ok()? };
        let integer_digits = integer.len().saturating_add_signed(exponent.into());
        let mut beyond = integer.bytes().chain(fraction.bytes()).skip(MAX_DIGITS);
        let is_too_long =
            integer_digits > MAX_DIGITS && (integer_digits > f64::MAX_10_EXP as usize || beyond.any(|x| x != b'0'));
        Some(Self { text, integer_digits, is_integer: fraction.is_empty() && rest.is_empty(), is_too_long })
    }
}

pub(crate) fn parse_boolean(text: &str) -> Option<bool> {
    [false, true].into_iter().find(|value| text.eq_ignore_ascii_case(if *value { "true" } else { "false" }))
}

fn parse_date(text: &str) -> Option<Date> {
    (text.len() == "2026-12-31".len()).then(|| text.parse().ok())?
}

/// Without a date no offset can be applied, and `${x}` writes a time in the render's zone already.
fn parse_time(text: &str) -> Option<Time> {
    (text.as_bytes().get(2) == Some(&b':')).then(|| text.trim_end_matches('Z').parse().ok())?
}

fn parse_datetime(text: &str, zone: &TimeZone) -> Option<DateTime> {
    let has_offset = text.get("2026-12-31".len()..)?.contains(['Z', 'z', '+', '-']);
    let local = if has_offset { zone.to_datetime(text.parse::<Timestamp>().ok()?) } else { text.parse().ok()? };
    (local.year() >= 0).then_some(local)
}

/// The part of a day that has passed.
pub(crate) fn day_fraction(time: Time) -> f64 {
    time.duration_since(Time::MIN).div_duration_f64(SignedDuration::from_hours(24))
}
