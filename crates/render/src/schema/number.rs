//! JSON numbers compared digit by digit: exact, and no slower for `1e999999999`.

use std::cmp::Ordering;
use std::fmt;

use smallvec::SmallVec;

/// Far past any length of digits, and far from overflow when such a length is added.
const MAX_EXPONENT: i64 = 1 << 60;

/// The value 0.`digits` × 10^`point`. The digits neither start nor end with 0, so equal values are equal fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Number {
    negative: bool,
    digits: SmallVec<[u8; 24]>,
    point: i64,
}

impl Number {
    /// Reads the text of a valid JSON number.
    pub(super) fn new(text: &str) -> Self {
        let (mut digits, mut point, mut is_fraction) = (SmallVec::new(), 0, false);
        for (index, byte) in text.bytes().enumerate() {
            match byte {
                b'-' => {}
                b'.' => is_fraction = true,
                b'e' | b'E' => {
                    let exponent = &text[index + 1..];
                    let overflow = if exponent.starts_with('-') { i64::MIN } else { i64::MAX };
                    point += exponent.parse().unwrap_or(overflow).clamp(-MAX_EXPONENT, MAX_EXPONENT);
                    break;
                }
                b'0' if digits.is_empty() => point -= i64::from(is_fraction),
                digit => {
                    digits.push(digit);
                    point += i64::from(!is_fraction);
                }
            }
        }
        let Some(last) = digits.iter().rposition(|&digit| digit != b'0') else { return Self::default() };
        digits.truncate(last + 1);
        Self { negative: text.starts_with('-'), digits, point }
    }

    pub(super) fn is_integer(&self) -> bool {
        self.last_place() >= 0
    }

    /// The value as a count of things. One too large for memory is as good as the largest.
    pub(super) fn to_count(&self) -> Option<usize> {
        let zeros = std::iter::repeat_n(&b'0', self.last_place().clamp(0, 20) as usize);
        let push = |count: usize, digit: &u8| count.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
        (self.is_integer() && !self.negative).then(|| self.digits.iter().chain(zeros).fold(0, push))
    }

    /// The value as a divisor, if it is positive and has at most 18 digits.
    pub(super) fn to_divisor(&self) -> Option<Divisor> {
        (!self.negative && (1..=18).contains(&self.digits.len())).then(|| Divisor {
            digits: self.digits.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0')),
            last_place: self.last_place(),
        })
    }

    pub(super) fn is_multiple_of(&self, divisor: Divisor) -> bool {
        let shift = self.last_place() - divisor.last_place;
        // Zeros supply only twos and fives, and a divisor holds fewer than 64 of either.
        let zeros = std::iter::repeat_n(&b'0', shift.clamp(0, 64) as usize);
        let push = |rest: u64, digit: &u8| (rest * 10 + u64::from(digit - b'0')) % divisor.digits;
        self.digits.is_empty() || (shift >= 0 && self.digits.iter().chain(zeros).fold(0, push) == 0)
    }

    /// The power of ten of the last digit.
    fn last_place(&self) -> i64 {
        self.point - self.digits.len() as i64
    }

    fn sign(&self) -> i8 {
        if self.negative { -1 } else { i8::from(!self.digits.is_empty()) }
    }
}

/// The value `digits` × 10^`last_place`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Divisor {
    digits: u64,
    last_place: i64,
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let magnitude = (self.point, &self.digits).cmp(&(other.point, &other.digits));
        self.sign().cmp(&other.sign()).then(if self.negative { magnitude.reverse() } else { magnitude })
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The one spelling that equal values share.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.negative { "-" } else { "" };
        write!(formatter, "{sign}0.{}e{}", String::from_utf8_lossy(&self.digits), self.point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_and_division_agree_with_integers() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sample = |limit: i128| {
            let (digits, places) = (random.i128(-limit..=limit), random.u32(0..5));
            (digits * 10_i128.pow(4 - places), Number::new(&format!("{digits}.0e-{places}")))
        };
        for _ in 0..20_000 {
            let ((a, number), (b, other)) = (sample(2000), sample(40));
            assert_eq!(number.cmp(&other), a.cmp(&b), "{a} {b}");
            assert_eq!(number.is_integer(), a % 10_000 == 0, "{a}");
            assert_eq!(other.to_divisor().map(|by| number.is_multiple_of(by)), (b > 0).then(|| a % b == 0), "{a} {b}");
        }
    }

    #[test]
    fn what_a_float_would_lose_is_kept() {
        assert!(Number::new("9007199254740993") > Number::new("9007199254740992"));
        assert!(Number::new("1e-99999999999999999999") > Number::new("-0.0"));
        assert!(Number::new("1e999999999").is_multiple_of(Number::new("0.0625").to_divisor().unwrap()));
        assert_eq!(Number::new("-0.0250"), Number::new("-25e-3"));
        assert_eq!(Number::new("1.20E+2").to_count(), Some(120));
    }
}
