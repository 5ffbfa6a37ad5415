//! Numbers, lengths, percentages and angles. What leaves here is finite and within a sane range.

use super::Input;
use super::calc::{Kind, Quantity, quantity};
use crate::computed::{Length, LengthPercentage, MAX_SPECIFIED_PX};
use crate::tokens::Token;

fn sane(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-MAX_SPECIFIED_PX, MAX_SPECIFIED_PX) }
}

/// A quantity of one kind. A bare `0` is also a length and an angle.
fn of_kind(input: &mut Input<'_>, kind: Kind, base: Option<f32>) -> Option<Quantity> {
    let is_zero = matches!(input.peek()?, Token::Number { value: 0.0, .. });
    quantity(input, base).filter(|found| is_zero || found.kind == kind)
}

fn absolute(input: &mut Input<'_>, kind: Kind, base: Option<f32>) -> Option<f32> {
    of_kind(input, kind, base).filter(|found| found.fraction.is_none()).map(|found| sane(found.value))
}

/// A negative literal is invalid where a negative result of `calc()` is only clamped.
fn refuse_negative(input: &Input<'_>) -> Option<()> {
    match *input.peek()? {
        Token::Number { value, .. } | Token::Percentage(value) | Token::Dimension(value, _) if value < 0.0 => None,
        _ => Some(()),
    }
}

pub(crate) fn number(input: &mut Input<'_>) -> Option<f32> {
    absolute(input, Kind::Number, None)
}

pub(crate) fn positive_number(input: &mut Input<'_>) -> Option<f32> {
    refuse_negative(input)?;
    Some(number(input)?.max(0.0))
}

pub(crate) fn integer(input: &mut Input<'_>) -> Option<i32> {
    match *input.peek()? {
        Token::Number { integer, .. } => input.token().and(integer),
        _ => Some(number(input)?.round() as i32),
    }
}

pub(crate) fn positive_integer(input: &mut Input<'_>) -> Option<u32> {
    integer(input)?.try_into().ok().filter(|&value| value > 0)
}

/// A plain percentage, as a fraction.
pub(crate) fn percentage(input: &mut Input<'_>) -> Option<f32> {
    length_percentage(input)?.as_percentage()
}

/// A number, or a percentage of 1.
pub(crate) fn factor(input: &mut Input<'_>) -> Option<f32> {
    input.attempt(number).or_else(|| percentage(input))
}

/// In radians.
pub(crate) fn angle(input: &mut Input<'_>) -> Option<f32> {
    absolute(input, Kind::Angle, None).map(f32::to_radians)
}

/// In dots per pixel.
pub(crate) fn resolution(input: &mut Input<'_>) -> Option<f32> {
    absolute(input, Kind::Resolution, None)
}

/// A length in pixels. With a `base`, a percentage of that is one too.
pub(crate) fn pixels(input: &mut Input<'_>, base: Option<f32>) -> Option<f32> {
    absolute(input, Kind::Length, base)
}

pub(crate) fn positive_pixels(input: &mut Input<'_>, base: Option<f32>) -> Option<f32> {
    refuse_negative(input)?;
    Some(pixels(input, base)?.max(0.0))
}

pub(crate) fn length(input: &mut Input<'_>) -> Option<Length> {
    pixels(input, None).map(Length::specified)
}

pub(crate) fn positive_length(input: &mut Input<'_>) -> Option<Length> {
    positive_pixels(input, None).map(Length::specified)
}

pub(crate) fn length_percentage(input: &mut Input<'_>) -> Option<LengthPercentage> {
    of_kind(input, Kind::Length, None).map(computed)
}

pub(crate) fn positive_length_percentage(input: &mut Input<'_>) -> Option<LengthPercentage> {
    refuse_negative(input)?;
    let mut found = of_kind(input, Kind::Length, None)?;
    match found.fraction {
        None => found.value = found.value.max(0.0),
        Some(fraction) if fraction < 0.0 || found.value < 0.0 || found.is_bounded() => {
            found.least = found.least.max(0.0);
        }
        Some(_) => {}
    }
    Some(computed(found))
}

fn computed(found: Quantity) -> LengthPercentage {
    let length = Length::specified(found.value);
    let Some(fraction) = found.fraction else { return length.into() };
    let bound = |px: f32, otherwise| if px.is_finite() { Length::specified(px) } else { otherwise };
    LengthPercentage::sum(length, sane(fraction))
        .bounded(bound(found.least, Length::MIN), bound(found.most, Length::MAX))
}
