//! Lengths. They are integers, so that "does it fit" has one answer.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A length in a style sheet is clamped to this many pixels, in either direction.
pub const MAX_SPECIFIED_PX: f32 = 1_000_000.0;

/// A distance in sixtieths of a CSS pixel. All arithmetic saturates.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(i32);

impl Length {
    /// No distance.
    pub const ZERO: Self = Self(0);
    /// The greatest length, about 35 million pixels.
    pub const MAX: Self = Self(i32::MAX);
    /// The least length.
    pub const MIN: Self = Self(i32::MIN);
    /// Raw units in one CSS pixel.
    pub const PER_PX: i32 = 60;

    /// The nearest length. NaN gives zero.
    #[inline]
    pub const fn from_px(px: f32) -> Self {
        Self::nearest(px as f64 * Self::PER_PX as f64)
    }

    /// The nearest length to so many millimetres.
    pub const fn from_mm(mm: f32) -> Self {
        Self::from_px(mm * (96.0 / 25.4))
    }

    /// In CSS pixels.
    #[inline]
    pub const fn px(self) -> f32 {
        self.0 as f32 / Self::PER_PX as f32
    }

    /// From sixtieths of a pixel.
    #[inline]
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// In sixtieths of a pixel.
    #[inline]
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// The nearest length to this one times `factor`.
    #[inline]
    #[must_use]
    pub const fn scale(self, factor: f32) -> Self {
        Self::nearest(self.0 as f64 * factor as f64)
    }

    /// Without its sign.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// A length as a style sheet may give it.
    pub(crate) fn specified(px: f32) -> Self {
        Self::at_most(f64::from(px.clamp(-MAX_SPECIFIED_PX, MAX_SPECIFIED_PX)) * f64::from(Self::PER_PX))
    }

    /// `f64::round` is a library call on baseline x86-64; the cast saturates and turns NaN into zero.
    #[inline]
    const fn nearest(raw: f64) -> Self {
        Self((raw + 0.5_f64.copysign(raw)) as i32)
    }

    /// Rounds down, so that parts such as three thirds, or `calc(50% - 2mm)` twice with a gap, never add up to more than
    /// their whole. The nudge makes up for the error of an `f32`.
    #[inline]
    const fn at_most(raw: f64) -> Self {
        Self((raw + (raw.abs() * 2e-7).min(0.1)).floor() as i32)
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}px", self.px())
    }
}

impl Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Length {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Length {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl AddAssign for Length {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Length {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<i32> for Length {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

impl Div<i32> for Length {
    type Output = Self;

    /// Rounds toward zero. Sharing among none gives zero.
    #[inline]
    fn div(self, divisor: i32) -> Self {
        if divisor == 0 { Self::ZERO } else { Self(self.0.saturating_div(divisor)) }
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Length {
    fn sum<I: Iterator<Item = &'a Self>>(lengths: I) -> Self {
        lengths.copied().sum()
    }
}

/// A length plus a share of a base that only layout knows, kept between two bounds.
///
/// That covers `10px`, `50%`, `calc(50% - 10px)` and `min(100%, 600px)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LengthPercentage {
    length: Length,
    fraction: f32,
    least: Length,
    most: Length,
    /// `0%` is not `0px`: against an indefinite base it acts as `auto`.
    has_percentage: bool,
}

impl LengthPercentage {
    /// `0px`.
    pub const ZERO: Self = Self::length(Length::ZERO);

    /// A plain length.
    pub const fn length(length: Length) -> Self {
        Self { length, fraction: 0.0, least: Length::MIN, most: Length::MAX, has_percentage: false }
    }

    /// A plain percentage: 0.5 is `50%`.
    pub const fn percentage(fraction: f32) -> Self {
        Self::sum(Length::ZERO, fraction)
    }

    /// `calc(length + percentage)`.
    pub const fn sum(length: Length, fraction: f32) -> Self {
        Self { fraction, has_percentage: true, ..Self::length(length) }
    }

    /// Its value where 100% is `base`.
    #[inline]
    pub fn resolve(self, base: Length) -> Length {
        if !self.has_percentage {
            return self.length;
        }
        let share = Length::at_most(f64::from(base.0) * f64::from(self.fraction));
        (self.length + share).min(self.most).max(self.least)
    }

    /// Its value, unless it needs a base and there is none.
    #[inline]
    pub fn resolve_definite(self, base: Option<Length>) -> Option<Length> {
        base.map_or(self.as_length(), |base| Some(self.resolve(base)))
    }

    /// Its value, if it needs no base.
    #[inline]
    pub fn as_length(self) -> Option<Length> {
        (!self.has_percentage).then_some(self.length)
    }

    /// Its fraction (0.5 for `50%`), if it is a plain percentage.
    #[inline]
    pub fn as_percentage(self) -> Option<f32> {
        (self == Self::percentage(self.fraction)).then_some(self.fraction)
    }

    /// `clamp(least, self, most)`, for a value with a percentage.
    pub(crate) fn bounded(self, least: Length, most: Length) -> Self {
        Self { least, most, ..self }
    }

    /// `calc(100% - self)`: an offset from the far edge.
    pub(crate) fn mirrored(self) -> Self {
        Self::sum(-self.length, 1.0 - self.fraction)
    }
}

impl Default for LengthPercentage {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<Length> for LengthPercentage {
    fn from(length: Length) -> Self {
        Self::length(length)
    }
}

/// A width or height, or a bound on one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Size {
    /// `auto`, and `none` for a maximum.
    #[default]
    Auto,
    /// Never resolves to less than zero.
    LengthPercentage(LengthPercentage),
    /// `min-content`.
    MinContent,
    /// `max-content`.
    MaxContent,
    /// `fit-content`.
    FitContent,
}

impl Size {
    /// The length or percentage, if it is one.
    #[inline]
    pub fn length_percentage(self) -> Option<LengthPercentage> {
        match self {
            Self::LengthPercentage(value) => Some(value),
            _ => None,
        }
    }

    /// Its value, unless it is a keyword or needs a base that there is not.
    #[inline]
    pub fn resolve_definite(self, base: Option<Length>) -> Option<Length> {
        self.length_percentage()?.resolve_definite(base)
    }
}

/// The shape that a box prefers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AspectRatio {
    /// Width by height. Finite and above zero.
    pub ratio: f32,
    /// `auto <ratio>`: a picture's own ratio wins, and the ratio is that of the content box.
    pub prefers_natural: bool,
}

/// The default paper.
pub const A4: super::Axes<Length> = super::Axes { x: Length::from_mm(210.0), y: Length::from_mm(297.0) };
