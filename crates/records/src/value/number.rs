//! Numbers as people and spreadsheets write them, to exact decimals.

use std::fmt;

use super::habit::Readings;

/// Far beyond any amount, and short enough to write out.
const MAX_EXPONENT: i32 = 330;
const MAX_UNIT_BYTES: usize = 3;
const CURRENCY_SIGNS: [char; 13] = ['$', '¢', '£', '¥', '₹', '₽', '₺', '₩', '₪', '₫', '₴', '฿', '€'];
const CURRENCY_WORDS: [&str; 22] = [
    "AUD", "BRL", "CAD", "CHF", "CNY", "CZK", "DKK", "EUR", "GBP", "HUF", "INR", "JPY", "NOK", "NZD", "PLN", "SEK",
    "USD", "Fr.", "Ft", "Kč", "kr", "zł",
];

/// Digits, and how many of them follow the point. A negative scale stands for zeros after them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decimal {
    is_negative: bool,
    digits: String,
    scale: i32,
}

impl Decimal {
    /// With the 15 digits that a spreadsheet keeps: the 0.30000000000000004 in its file is 0.3 to its user.
    pub fn from_float(value: f64) -> Self {
        // The shortest spelling is found much faster, and that of a typed number has no digit too many.
        let shortest = Some(format!("{:e}", value.abs())).filter(|text| text.find('e') <= Some("0.".len() + 14));
        let text = shortest.unwrap_or_else(|| format!("{:.14e}", value.abs()));
        let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
        let digits = mantissa.replace('.', "").trim_end_matches('0').to_owned();
        let scale = if digits.is_empty() { 0 } else { digits.len() as i32 - 1 - exponent.parse().unwrap_or(0) };
        Self { is_negative: value < 0.0, digits, scale }
    }

    /// Good for comparing, and not for a payload.
    pub fn approximate(&self) -> Option<f64> {
        let size = self.digits.parse::<f64>().ok()? / 10_f64.powi(self.scale);
        Some(if self.is_negative { -size } else { size })
    }

    /// Multiplied by a power of ten.
    pub fn shifted(self, exponent: i32) -> Self {
        Self { scale: self.scale - exponent, ..self }
    }
}

/// As JSON writes it, without an exponent.
impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.digits.trim_start_matches('0');
        let (sign, places) = (if self.is_negative && !digits.is_empty() { "-" } else { "" }, self.scale.unsigned_abs());
        let places = places as usize;
        match self.scale {
            ..=0 if digits.is_empty() => formatter.write_str("0"),
            ..=0 => write!(formatter, "{sign}{digits}{:0<places$}", ""),
            _ if digits.len() <= places => write!(formatter, "{sign}0.{digits:0>places$}"),
            _ => {
                let (whole, fraction) = digits.split_at(digits.len() - places);
                write!(formatter, "{sign}{whole}.{fraction}")
            }
        }
    }
}

/// A number with what was written around it.
pub(super) struct Typed<'a> {
    pub readings: Readings<Decimal>,
    /// A currency, `%`, or empty.
    pub unit: &'a str,
}

/// Takes text in which every digit and space is a plain one.
pub(super) fn parse(text: &str) -> Option<Typed<'_>> {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        let whole = Some(Decimal { is_negative: false, digits: text.to_owned(), scale: 0 });
        return Some(Typed { readings: [whole.clone(), whole], unit: "" });
    }
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let (mut text, mut signs, mut unit) = (bracketed.unwrap_or(text), Vec::new(), "");
    signs.extend(bracketed.map(|_| true));
    // A price tag's 12,– is no negative number.
    text = [",-", ".-", ",–", ".–"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    loop {
        text = text.trim_matches(' ');
        let is_minus = |character| matches!(character, '-' | '−' | '–');
        if let Some(rest) = text.strip_prefix(is_minus).or(text.strip_suffix(is_minus)).or(text.strip_prefix('+')) {
            signs.push(!text.starts_with('+'));
            text = rest;
        } else if let Some((rest, found)) = strip_unit(text).filter(|_| unit.is_empty()) {
            (text, unit) = (rest, found);
        } else {
            break;
        }
    }
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i32>().ok()?)),
        None => (text, None),
    };
    if signs.len() > 1 || !(-MAX_EXPONENT..=MAX_EXPONENT).contains(&exponent.unwrap_or(0)) {
        return None;
    }
    let read = |point| {
        let (digits, scale) = digits(mantissa, point, exponent.is_none())?;
        Some(Decimal { is_negative: signs == [true], digits, scale }.shifted(exponent.unwrap_or(0)))
    };
    Some(Typed { readings: ['.', ','].map(read), unit })
}

pub(crate) fn is_currency(text: &str) -> bool {
    text.len() <= MAX_UNIT_BYTES
        && !text.bytes().any(|byte| byte.is_ascii_digit())
        && text.parse::<char>().map_or_else(|_| CURRENCY_WORDS.contains(&text), |sign| CURRENCY_SIGNS.contains(&sign))
}

fn strip_unit(text: &str) -> Option<(&str, &str)> {
    if text.starts_with(|first: char| first.is_ascii_digit()) && text.ends_with(|last: char| last.is_ascii_digit()) {
        return None;
    }
    let is_unit = |word: &&str| *word == "%" || is_currency(word);
    (1..=MAX_UNIT_BYTES).find_map(|length| {
        let first = text.split_at_checked(length).filter(|(unit, _)| is_unit(unit)).map(|(unit, rest)| (rest, unit));
        first.or_else(|| text.split_at_checked(text.len().checked_sub(length)?).filter(|(_, unit)| is_unit(unit)))
    })
}

/// All the digits and the number of those after the point, if the text is a number with this point.
fn digits(text: &str, point: char, may_group: bool) -> Option<(String, i32)> {
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_whole = match whole.chars().find(|character| !character.is_ascii_digit()) {
        None => !(whole.is_empty() && fraction.is_empty()),
        Some(mark) if !may_group || !".,'’ ".contains(mark) || whole.starts_with('0') => false,
        Some(mark) => {
            let lengths: Vec<usize> = whole.split(mark).map(str::len).collect();
            // India groups by two before the last three.
            let is_even = |middle: &[usize]| [2, 3].iter().any(|size| middle.iter().all(|length| length == size));
            whole.split(mark).all(is_digits) && matches!(&lengths[..], [1..=3, middle @ .., 3] if is_even(middle))
        }
    };
    let digits = || whole.chars().filter(char::is_ascii_digit).chain(fraction.chars()).collect();
    let scale = i32::try_from(fraction.len()).ok().filter(|scale| *scale <= MAX_EXPONENT)?;
    (is_whole && is_digits(fraction)).then(|| (digits(), scale))
}

/// Excel saves twelve digits or more as it shows them, `4.00638E+12`, and the others are gone.
pub(super) fn is_shortened(text: &str) -> bool {
    let parts = text.split_once('+').and_then(|(mantissa, exponent)| Some((mantissa.strip_suffix('E')?, exponent)));
    parts.is_some_and(|(mantissa, exponent)| {
        let is_mantissa = match mantissa.trim_start_matches('-').as_bytes() {
            [b'1'..=b'9'] => true,
            [b'1'..=b'9', b'.' | b',', rest @ ..] => rest.len() <= 5 && rest.iter().all(u8::is_ascii_digit),
            _ => false,
        };
        is_mantissa && matches!(exponent.parse(), Ok(11..=99))
    })
}
