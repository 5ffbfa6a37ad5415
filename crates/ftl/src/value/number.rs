//! Exact decimals that calculate like FreeMarker's `BigDecimal` engine, in machine words while they fit.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, Sign};

use crate::fault::{Fault, Outcome};
use crate::limits::MAX_DIGITS;

/// Products are rounded to this many places, and quotients have at least as many.
const PRECISION: u32 = 12;
/// Two small numbers can then be aligned or multiplied within 128 bits.
const MAX_SMALL_SCALE: u32 = 18;

const POWERS_OF_TEN: [i128; 37] = {
    let mut powers = [1; 37];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// A decimal is `units / 10^scale`. Trailing zeros matter only beyond [`PRECISION`], where they lengthen a quotient.
#[derive(Clone, Debug)]
pub(crate) enum Number {
    Small {
        units: i64,
        scale: u32,
    },
    Big(Arc<Decimal>),
    /// Only `?double`, `?float` and `"INF"?number` make binary numbers.
    Double(f64),
    Float(f32),
}

#[derive(Clone, Debug)]
pub(crate) struct Decimal {
    pub units: BigInt,
    pub scale: u32,
}

impl Decimal {
    fn units_at(&self, scale: u32) -> BigInt {
        &self.units * power_of_ten(scale - self.scale)
    }

    fn into_number(self) -> Outcome<Number> {
        match i64::try_from(&self.units) {
            Ok(units) if self.scale <= MAX_SMALL_SCALE => Ok(Number::Small { units, scale: self.scale }),
            // A decimal digit holds a little less than 10/3 bits.
            _ if self.units.bits() as usize > (MAX_DIGITS + self.scale as usize) * 10 / 3 => Err(too_many_digits()),
            _ => Ok(Number::Big(Arc::new(self))),
        }
    }
}

impl Number {
    #[inline]
    pub const fn integer(units: i64) -> Self {
        Self::Small { units, scale: 0 }
    }

    /// `None` if it has a point or does not fit into a machine word.
    #[inline(always)]
    pub fn as_integer(&self) -> Option<i64> {
        if let Self::Small { units, scale: 0 } = *self { Some(units) } else { None }
    }

    /// Reads `-12.5`, `.5` or `1e3`. `None` if the text is no number.
    #[inline]
    pub fn parse(text: &str) -> Outcome<Option<Self>> {
        match Self::parse_short(text) {
            Some(number) => Ok(Some(number)),
            None => Self::parse_any(text),
        }
    }

    #[inline]
    fn parse_short(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
        if digits.len() > 18 || !digits.first()?.is_ascii_digit() {
            return None;
        }
        let (mut units, mut scale) = (0, None);
        for (index, byte) in digits.iter().enumerate() {
            match byte {
                b'0'..=b'9' => units = units * 10 + i64::from(byte - b'0'),
                b'.' if scale.is_none() => scale = Some((digits.len() - index - 1) as u32),
                _ => return None,
            }
        }
        Some(Self::Small { units: if digits.len() < text.len() { -units } else { units }, scale: scale.unwrap_or(0) })
    }

    fn parse_any(text: &str) -> Outcome<Option<Self>> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = [whole, fraction].concat();
        let is_numeral = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let Some(exponent) = exponent.parse::<i32>().ok().filter(|_| is_numeral) else { return Ok(None) };
        let scale = fraction.len() as i64 - i64::from(exponent);
        let significant = digits.trim_start_matches('0');
        if scale.max(significant.len() as i64 - scale) > MAX_DIGITS as i64 {
            return Err(too_many_digits());
        }
        let units = significant.parse::<BigInt>().unwrap_or_default() * power_of_ten((-scale).max(0) as u32);
        let units = if mantissa.starts_with('-') { -units } else { units };
        Decimal { units, scale: scale.max(0) as u32 }.into_number().map(Some)
    }

    /// A binary number counts as the shortest decimal that identifies it.
    pub fn to_decimal(&self) -> Outcome<Decimal> {
        match self {
            Self::Small { units, scale } => Ok(Decimal { units: BigInt::from(*units), scale: *scale }),
            Self::Big(decimal) => Ok(Decimal::clone(decimal)),
            Self::Double(_) | Self::Float(_) => match Self::parse(&self.to_string())? {
                Some(number) => number.to_decimal(),
                None => Err(Fault::new("infinity and NaN cannot be calculated with")),
            },
        }
    }

    pub fn to_f64(&self) -> f64 {
        match *self {
            Self::Double(double) => double,
            Self::Float(float) => f64::from(float),
            _ => self.to_string().parse().unwrap_or(f64::NAN),
        }
    }

    /// Java's `longValue`: the fraction is cut off, and of a decimal only the low 64 bits are kept.
    #[inline]
    pub fn to_i64(&self) -> i64 {
        match self {
            Self::Small { units, scale: 0 } => *units,
            Self::Small { units, scale } => units / POWERS_OF_TEN[*scale as usize] as i64,
            Self::Big(decimal) => {
                let whole = &decimal.units / power_of_ten(decimal.scale);
                let low = whole.iter_u64_digits().next().unwrap_or(0) as i64;
                if whole.sign() == Sign::Minus { low.wrapping_neg() } else { low }
            }
            Self::Double(_) | Self::Float(_) => self.to_f64() as i64,
        }
    }

    /// Java's `intValue`, which wraps a decimal and saturates a binary number.
    #[inline(always)]
    pub fn to_i32(&self) -> i32 {
        if let Some(integer) = self.as_integer() {
            return integer as i32;
        }
        if self.is_binary() { self.to_f64() as i32 } else { self.to_i64() as i32 }
    }

    pub fn is_binary(&self) -> bool {
        matches!(self, Self::Double(_) | Self::Float(_))
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Self::Small { units, .. } => *units < 0,
            Self::Big(decimal) => decimal.units.sign() == Sign::Minus,
            Self::Double(_) | Self::Float(_) => self.to_f64() < 0.0,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.compare(&Self::integer(self.to_i64())).is_ok_and(Ordering::is_eq)
    }

    /// The budget units that one operation on this number is worth.
    #[inline]
    pub fn cost(&self) -> usize {
        match self {
            Self::Small { .. } => 0,
            Self::Big(decimal) => 8 + decimal.units.bits() as usize / 16 + decimal.scale as usize / 4,
            Self::Double(_) | Self::Float(_) => 16,
        }
    }

    #[inline]
    fn from_wide(units: i128, scale: u32) -> Outcome<Self> {
        match i64::try_from(units) {
            Ok(units) if scale <= MAX_SMALL_SCALE => Ok(Self::Small { units, scale }),
            _ => Decimal { units: units.into(), scale }.into_number(),
        }
    }

    /// The units of two small numbers at their common scale.
    #[inline(always)]
    fn aligned(&self, other: &Self) -> Option<(i128, i128, u32)> {
        let (&Self::Small { units: left, scale: left_scale }, &Self::Small { units: right, scale: right_scale }) =
            (self, other)
        else {
            return None;
        };
        if left_scale == right_scale {
            return Some((left.into(), right.into(), left_scale));
        }
        let scale = left_scale.max(right_scale);
        let widen = |units: i64, own: u32| i128::from(units) * POWERS_OF_TEN[(scale - own) as usize];
        Some((widen(left, left_scale), widen(right, right_scale), scale))
    }

    fn aligned_big(&self, other: &Self) -> Outcome<(BigInt, BigInt, u32)> {
        let (left, right) = (self.to_decimal()?, other.to_decimal()?);
        let scale = left.scale.max(right.scale);
        Ok((left.units_at(scale), right.units_at(scale), scale))
    }

    #[inline]
    pub fn add(&self, other: &Self) -> Outcome<Self> {
        match self.aligned(other) {
            Some((left, right, scale)) => Self::from_wide(left + right, scale),
            None => self.aligned_big(other).and_then(|(left, right, scale)| Self::from_big(left + right, scale)),
        }
    }

    #[inline]
    pub fn subtract(&self, other: &Self) -> Outcome<Self> {
        match self.aligned(other) {
            Some((left, right, scale)) => Self::from_wide(left - right, scale),
            None => self.aligned_big(other).and_then(|(left, right, scale)| Self::from_big(left - right, scale)),
        }
    }

    fn from_big(units: BigInt, scale: u32) -> Outcome<Self> {
        Decimal { units, scale }.into_number()
    }

    pub fn multiply(&self, other: &Self) -> Outcome<Self> {
        if let (&Self::Small { units: left, scale: left_scale }, &Self::Small { units: right, scale }) = (self, other) {
            let (units, scale) = (i128::from(left) * i128::from(right), left_scale + scale);
            return match scale.checked_sub(PRECISION) {
                None | Some(0) => Self::from_wide(units, scale),
                Some(excess) => Self::from_wide(divide_half_up(units, POWERS_OF_TEN[excess as usize]), PRECISION),
            };
        }
        let (left, right) = (self.to_decimal()?, other.to_decimal()?);
        let scale = left.scale + right.scale;
        let excess = power_of_ten(scale.saturating_sub(PRECISION));
        Self::from_big(divide_big_half_up(left.units * right.units, &excess), scale.min(PRECISION))
    }

    /// The product with a whole number, which is never rounded.
    pub fn multiply_exactly(&self, factor: i32) -> Outcome<Self> {
        match self {
            Self::Small { units, scale } => Self::from_wide(i128::from(*units) * i128::from(factor), *scale),
            Self::Big(decimal) => Self::from_big(&decimal.units * factor, decimal.scale),
            Self::Double(_) | Self::Float(_) => Ok(Self::Double(self.to_f64() * f64::from(factor))),
        }
    }

    pub fn divide(&self, other: &Self) -> Outcome<Self> {
        if let Some((left, right, scale)) = self.aligned(other)
            && right != 0
            && let Some(dividend) = left.checked_mul(POWERS_OF_TEN[scale.max(PRECISION) as usize])
        {
            let (mut units, mut scale) = (divide_half_up(dividend, right), scale.max(PRECISION));
            // Dropping zeros keeps the likes of `cents / 100` small.
            for places in [8, 4, 2, 1] {
                if (places..=PRECISION).contains(&scale) && units % POWERS_OF_TEN[places as usize] == 0 {
                    (units, scale) = (units / POWERS_OF_TEN[places as usize], scale - places);
                }
            }
            return Self::from_wide(units, scale);
        }
        let (left, right, scale) = self.aligned_big(other)?;
        if right.sign() == Sign::NoSign {
            return Err(division_by_zero());
        }
        let scale = scale.max(PRECISION);
        Self::from_big(divide_big_half_up(left * power_of_ten(scale), &right), scale)
    }

    /// Both sides are cut to 64-bit integers first.
    pub fn remainder(&self, other: &Self) -> Outcome<Self> {
        match other.to_i64() {
            0 => Err(division_by_zero()),
            divisor => Ok(Self::integer(self.to_i64().wrapping_rem(divisor))),
        }
    }

    /// FreeMarker multiplies by -1 in the number's own type, so nothing is rounded.
    pub fn negate(&self) -> Outcome<Self> {
        match self {
            Self::Float(float) => Ok(Self::Float(-float)),
            other => other.multiply_exactly(-1),
        }
    }

    #[inline]
    pub fn compare(&self, other: &Self) -> Outcome<Ordering> {
        self.compare_small(other).map_or_else(|| self.compare_big(other), Ok)
    }

    /// `None` unless both fit into a machine word.
    #[inline(always)]
    pub fn compare_small(&self, other: &Self) -> Option<Ordering> {
        self.aligned(other).map(|(left, right, _)| left.cmp(&right))
    }

    fn compare_big(&self, other: &Self) -> Outcome<Ordering> {
        if [self, other].iter().any(|number| number.is_binary() && !number.to_f64().is_finite()) {
            return self.to_f64().partial_cmp(&other.to_f64()).ok_or_else(|| Fault::new("NaN cannot be compared"));
        }
        self.aligned_big(other).map(|(left, right, _)| left.cmp(&right))
    }

    /// The whole number at or below `self + tenths / 10`.
    pub fn floor_after_adding(&self, tenths: i64) -> Outcome<Self> {
        // FreeMarker rounds by way of a double, which changes nothing up to 15 digits.
        if let Self::Small { units, scale } = *self
            && units.unsigned_abs() < 10_u64.pow(15)
        {
            let one = POWERS_OF_TEN[scale as usize];
            let shifted = i128::from(units) * 10 + i128::from(tenths) * one;
            return Self::from_wide(shifted.div_euclid(10 * one), 0);
        }
        let double = self.to_f64();
        let floor = double.floor() + f64::from(tenths > 0 && double - double.floor() >= 1.0 - tenths as f64 / 10.0);
        Self::parse(&format!("{floor:.0}"))?.ok_or_else(|| Fault::new("infinity and NaN cannot be rounded"))
    }
}

/// Plain notation, exact.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, scale) = match self {
            Self::Small { units, scale } => (units.unsigned_abs().to_string(), *scale as usize),
            Self::Big(decimal) => (decimal.units.magnitude().to_string(), decimal.scale as usize),
            Self::Double(double) => return double.fmt(formatter),
            Self::Float(float) => return float.fmt(formatter),
        };
        let digits = format!("{digits:0>width$}", width = scale + 1);
        let (whole, fraction) = digits.split_at(digits.len() - scale);
        let (sign, point) = (if self.is_negative() { "-" } else { "" }, if scale > 0 { "." } else { "" });
        write!(formatter, "{sign}{whole}{point}{fraction}")
    }
}

fn power_of_ten(exponent: u32) -> BigInt {
    BigInt::from(10).pow(exponent)
}

fn divide_half_up(dividend: i128, divisor: i128) -> i128 {
    let rounds_away = (dividend % divisor).unsigned_abs() * 2 >= divisor.unsigned_abs();
    dividend / divisor + i128::from(rounds_away) * dividend.signum() * divisor.signum()
}

fn divide_big_half_up(dividend: BigInt, divisor: &BigInt) -> BigInt {
    let magnitude = (dividend.magnitude() * 2_u32 + divisor.magnitude()) / (divisor.magnitude() * 2_u32);
    BigInt::from_biguint(dividend.sign() * divisor.sign(), magnitude)
}

fn too_many_digits() -> Fault {
    Fault::limit("digits before or after a number's point", MAX_DIGITS)
}

fn division_by_zero() -> Fault {
    Fault::new("division by zero").hint("Test the divisor first, as in (count == 0)?then(0, total / count)")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn as_big(number: &Number) -> Number {
        Number::Big(Arc::new(number.to_decimal().unwrap()))
    }

    #[test]
    fn machine_words_and_big_decimals_agree() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = || Number::Small { units: random.i64(..) >> random.u32(..64), scale: random.u32(..=18) };
        for _ in 0..5000 {
            let (left, right) = (number(), number());
            let (big_left, big_right) = (as_big(&left), as_big(&right));
            assert_eq!(left.compare(&right).unwrap(), big_left.compare(&big_right).unwrap());
            for operation in [Number::add, Number::subtract, Number::multiply, Number::divide, Number::remainder] {
                match (operation(&left, &right), operation(&big_left, &big_right)) {
                    (Ok(small), Ok(big)) => assert!(small.compare(&big).unwrap().is_eq(), "{left}, {right}"),
                    (small, big) => assert!(small.is_err() && big.is_err(), "{left}, {right}"),
                }
            }
        }
    }
}
