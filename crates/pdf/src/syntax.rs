//! PDF's tokens (7.3), kept within PDF/A's limits whatever value they are given.

use crms_graphics::{Point, Rect, Transform};

/// Appends values to a `Vec<u8>`. A `&str` is syntax and is copied as it is; anything that a user wrote goes through
/// [`Text`] or [`Literal`]. Numbers and references bring their own leading space where one is needed.
macro_rules! put {
    ($out:expr, $($value:expr),+ $(,)?) => {{
        let out: &mut Vec<u8> = $out;
        $($crate::syntax::Token::put(&$value, out);)+
    }};
}

/// Like [`put!`], into a new `Vec<u8>`.
macro_rules! syntax {
    ($($value:expr),+ $(,)?) => {{
        let mut out = Vec::with_capacity(256);
        put!(&mut out, $($value),+);
        out
    }};
}

/// The longest string that PDF/A allows, in bytes.
pub const MAX_STRING: usize = 32_767;

/// Far beyond any page, and small enough for the difference of two numbers to be a PDF integer.
const MAX_NUMBER: f64 = 1e9;

const POWERS_OF_TEN: [f64; 13] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12];

/// What [`put!`] can write.
pub trait Token {
    fn put(&self, out: &mut Vec<u8>);
}

/// The number of an indirect object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ref(pub u32);

/// A number with a fixed count of decimals, so that sums of relative moves do not drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixed {
    units: i64,
    decimals: u8,
}

/// A text string (7.9.2.2), cut short if it is longer than a string may be.
pub struct Text<'a>(pub &'a str);

/// A string of bytes.
pub struct Literal<'a>(pub &'a [u8]);

/// A name (7.3.5), without its solidus.
pub struct Name<'a>(pub &'a [u8]);

/// Hexadecimal digits, without the brackets.
pub struct Hex<'a>(pub &'a [u8]);

/// Digits that continue the token before them.
pub struct Digits(pub u32);

/// A dictionary entry that is left out if it has no value.
pub struct Entry<T>(pub &'static str, pub Option<T>);

impl Fixed {
    /// Rounds to at most twelve decimals. Infinities are clamped, and NaN is 0.
    #[inline]
    pub fn new(value: f32, decimals: u8) -> Self {
        let scaled = f64::from(value).clamp(-MAX_NUMBER, MAX_NUMBER) * POWERS_OF_TEN[usize::from(decimals)];
        Self { units: (scaled + 0.5f64.copysign(scaled)) as i64, decimals }
    }

    /// The distance from a number with as many decimals.
    pub fn minus(self, other: Self) -> Self {
        Self { units: self.units - other.units, ..self }
    }
}

#[inline]
fn separate(out: &mut Vec<u8>) {
    if !matches!(out.last(), None | Some(b' ' | b'\n' | b'[' | b']' | b')' | b'>')) {
        out.push(b' ');
    }
}

/// Most of a file is short numbers of lengths that no processor can foresee. So all eight digits are worked out in one
/// register without a branch, stored together, and the surplus is cut off.
#[inline]
fn put_digits(value: u64, at_least: usize, out: &mut Vec<u8>) {
    const EIGHT_DIGITS: u64 = 100_000_000;
    if value >= EIGHT_DIGITS || at_least > 8 {
        return out.extend_from_slice(format!("{value:0at_least$}").as_bytes());
    }
    // Each step halves every lane: the quotient stays, and the remainder moves to the lane's upper half.
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | ((twos - 10 * tens) << 8);

    let zeros = (digits.trailing_zeros() / 8).min(8 - at_least as u32);
    let end = out.len() + 8 - zeros as usize;
    out.extend_from_slice(&(digits | u64::from_le_bytes([b'0'; 8])).unbounded_shr(8 * zeros).to_le_bytes());
    out.truncate(end);
}

/// Appends one byte of a literal string.
#[inline]
pub fn put_escaped(byte: u8, out: &mut Vec<u8>) {
    match byte {
        b'(' | b')' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
        b'\r' => out.extend_from_slice(b"\\r"),
        _ => out.push(byte),
    }
}

impl Token for Fixed {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        separate(out);
        if self.units < 0 {
            out.push(b'-');
        }
        let (mut units, mut decimals) = (self.units.unsigned_abs(), usize::from(self.decimals));
        while decimals > 0 && units.is_multiple_of(10) {
            (units, decimals) = (units / 10, decimals - 1);
        }
        if decimals == 0 {
            return put_digits(units, 1, out);
        }
        let one = POWERS_OF_TEN[decimals] as u64;
        put_digits(units / one, 0, out);
        out.push(b'.');
        put_digits(units % one, decimals, out);
    }
}

/// Six significant digits, about all that an `f32` has.
impl Token for f32 {
    fn put(&self, out: &mut Vec<u8>) {
        let magnitude = f64::from(self.abs());
        let decimals = POWERS_OF_TEN.iter().position(|power| magnitude * power >= 1e5).unwrap_or(12);
        Fixed::new(*self, decimals as u8).put(out);
    }
}

impl Token for u32 {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        separate(out);
        Digits(*self).put(out);
    }
}

impl Token for usize {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        separate(out);
        put_digits(*self as u64, 1, out);
    }
}

impl Token for i64 {
    fn put(&self, out: &mut Vec<u8>) {
        Fixed { units: (*self).clamp(i32::MIN.into(), i32::MAX.into()), decimals: 0 }.put(out);
    }
}

impl Token for Digits {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        put_digits(self.0.into(), 1, out);
    }
}

impl Token for Ref {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        put!(out, self.0, " 0 R");
    }
}

impl Token for Point {
    fn put(&self, out: &mut Vec<u8>) {
        put!(out, self.x, self.y);
    }
}

/// An array of two opposite corners (7.9.5).
impl Token for Rect {
    fn put(&self, out: &mut Vec<u8>) {
        put!(out, "[", self.x, self.y, self.x + self.width, self.y + self.height, "]");
    }
}

impl Token for Transform {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }
}

impl Token for &str {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_bytes());
    }
}

/// Syntax that was written earlier.
impl Token for Vec<u8> {
    fn put(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }
}

impl<T: Token, const N: usize> Token for [T; N] {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }
}

impl<T: Token> Token for &[T] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }
}

impl<T: Token> Token for Entry<T> {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        if let Some(value) = &self.1 {
            put!(out, self.0, *value);
        }
    }
}

impl Token for Literal<'_> {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(b'(');
        self.0.iter().take(MAX_STRING).for_each(|&byte| put_escaped(byte, out));
        out.push(b')');
    }
}

impl Token for Name<'_> {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(b'/');
        for &byte in self.0 {
            if byte.is_ascii_alphanumeric() || byte.is_ascii_graphic() && !b"()<>[]{}/%#".contains(&byte) {
                out.push(byte);
            } else {
                put!(out, "#", Hex(&[byte]));
            }
        }
    }
}

impl Token for Hex<'_> {
    fn put(&self, out: &mut Vec<u8>) {
        let digit = |value: u8| b"0123456789ABCDEF"[usize::from(value)];
        out.extend(self.0.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
    }
}

impl Token for Text<'_> {
    fn put(&self, out: &mut Vec<u8>) {
        if self.0.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Literal(self.0.as_bytes()).put(out);
        }
        // An escape character would start a language code.
        let characters = self.0.chars().filter(|&character| character != '\u{1b}');
        put!(out, "<FEFF", Hex(&utf16(characters, MAX_STRING - 2)), ">");
    }
}

/// As many whole characters as fit into `limit` bytes of UTF-16BE.
pub fn utf16(characters: impl Iterator<Item = char>, limit: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in characters {
        if bytes.len() + 2 * character.len_utf16() > limit {
            break;
        }
        bytes.extend(character.encode_utf16(&mut [0; 2]).iter().flat_map(|unit| unit.to_be_bytes()));
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(token: impl Token) -> String {
        String::from_utf8(syntax!(token)).unwrap()
    }

    #[test]
    fn numbers_are_short_and_always_finite() {
        let fixed = [0.0, -0.001, 1.5, -0.05, 12.345_6, 100.0].map(|value| Fixed::new(value, 2));
        assert_eq!(written(fixed), "0 0 1.5 -.05 12.35 100");
        assert_eq!(written([f32::NAN, f32::INFINITY, f32::MIN, 1e-30]), "0 1000000000 -1000000000 0");
        assert_eq!(written([0.75, 0.000_012_345_6, 841.889_8]), ".75 .0000123456 841.89");
    }

    #[test]
    fn integers_have_the_digits_that_the_standard_library_gives() {
        for value in (0..30_000).chain((30_000..110_000_000_u32).step_by(9973)).chain([99_999_999, u32::MAX]) {
            assert_eq!(written(value), value.to_string());
        }
    }

    #[test]
    fn numbers_read_back_as_they_were() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let value = (random.f32() - 0.5) * 10f32.powi(random.i32(-4..9));
            let read: f32 = written(value).parse().unwrap();
            assert!((read - value).abs() <= value.abs() * 1e-5 + 1e-12, "{value} became {read}");
        }
    }

    #[test]
    fn text_cannot_leave_its_string() {
        assert_eq!(written(Text(r"a) \ (b")), r"(a\) \\ \(b)");
        assert_eq!(written(Text("ä\u{1b}😀")), "<FEFF00E4D83DDE00>");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        let hex = written(Text(&"😀".repeat(10_000)));
        assert!(hex.len() / 2 - 1 <= MAX_STRING && hex.ends_with("D83DDE00>"));
    }
}
