//! Values of the font and text properties.

use std::sync::Arc;

use crms_text::Family;

use super::{
    Input, angle, auto_or, custom_ident, keyword, length_percentage, number, pixels, positive_integer, positive_length,
    positive_number, positive_pixels, string,
};
use crate::computed::*;
use crate::properties::ComputedStyle;

/// The step of `larger` and `smaller`.
const FONT_SIZE_STEP: f32 = 1.2;

/// What the font-relative units measure, as parts of the font size.
pub(crate) struct FontProportions {
    pub x_height: f32,
    pub cap_height: f32,
    pub digit_width: f32,
    pub line_height: f32,
}

pub(crate) fn font_proportions(style: &ComputedStyle) -> FontProportions {
    let family = style.font_family.iter().find_map(|name| Family::named(name)).unwrap_or(Family::Serif);
    let font = family.face(style.font_weight >= 600, style.font_style == FontStyle::Italic);
    let metrics = font.metrics();
    FontProportions {
        x_height: metrics.x_height,
        cap_height: metrics.cap_height,
        digit_width: font.advance_of('0').unwrap_or(0.5),
        line_height: metrics.ascent + metrics.descent + metrics.line_gap,
    }
}

pub(crate) fn font_family(input: &mut Input<'_>) -> Option<Arc<[Arc<str>]>> {
    Some(input.separated(family_name)?.into())
}

pub(crate) fn family_name(input: &mut Input<'_>) -> Option<Arc<str>> {
    input.attempt(string).or_else(|| {
        let mut words = input.repeated(custom_ident)?;
        if words.len() == 1 { words.pop() } else { Some(words.join(" ").into()) }
    })
}

pub(crate) fn font_size(input: &mut Input<'_>) -> Option<f32> {
    let inherited = input.context.style.font_size;
    let px = match input.attempt(Input::word) {
        None => positive_pixels(input, Some(inherited))?,
        Some("xx-small") => 9.0,
        Some("x-small") => 10.0,
        Some("small") => 13.0,
        Some("medium") => 16.0,
        Some("large") => 18.0,
        Some("x-large") => 24.0,
        Some("xx-large") => 32.0,
        Some("xxx-large") => 48.0,
        Some("larger") => inherited * FONT_SIZE_STEP,
        Some("smaller") => inherited / FONT_SIZE_STEP,
        Some(_) => return None,
    };
    Some(px.min(MAX_FONT_SIZE))
}

/// <https://drafts.csswg.org/css-fonts-4/#relative-weights>
pub(crate) fn font_weight(input: &mut Input<'_>) -> Option<u16> {
    Some(match (input.attempt(Input::word), input.context.style.font_weight) {
        (None, _) => number(input).filter(|weight| (1.0..=1000.0).contains(weight))? as u16,
        (Some("normal"), _) | (Some("bolder"), ..350) | (Some("lighter"), 550..750) => 400,
        (Some("bold"), _) | (Some("bolder"), 350..550) | (Some("lighter"), 750..) => 700,
        (Some("bolder"), inherited) => inherited.max(900),
        (Some("lighter"), inherited) => inherited.min(100),
        _ => return None,
    })
}

pub(crate) fn font_style(input: &mut Input<'_>) -> Option<FontStyle> {
    if !input.eat("oblique") {
        return keyword(input);
    }
    Some(if input.attempt(angle) == Some(0.0) { FontStyle::Normal } else { FontStyle::Italic })
}

pub(crate) fn font_kerning(input: &mut Input<'_>) -> Option<bool> {
    match input.word()? {
        "auto" | "normal" => Some(true),
        "none" => Some(false),
        _ => None,
    }
}

pub(crate) fn line_height(input: &mut Input<'_>) -> Option<LineHeight> {
    if input.eat("normal") {
        return Some(LineHeight::Normal);
    }
    let font_size = input.context.style.font_size;
    input
        .attempt(positive_number)
        .map(LineHeight::Number)
        .or_else(|| Some(LineHeight::Length(Length::specified(positive_pixels(input, Some(font_size))?))))
}

pub(crate) fn spacing(input: &mut Input<'_>) -> Option<f32> {
    if input.eat("normal") { Some(0.0) } else { pixels(input, Some(input.context.style.font_size)) }
}

pub(crate) fn text_align(input: &mut Input<'_>) -> Option<TextAlign> {
    let inherited = input.context.style.text_align;
    match input.word()? {
        "match-parent" | "-webkit-match-parent" => Some(inherited),
        // What HTML asks of `<th>`, and no standard keyword can say.
        "-crms-center-unless-inherited" if inherited == TextAlign::Start => Some(TextAlign::Center),
        "-crms-center-unless-inherited" => Some(inherited),
        word => TextAlign::named(word),
    }
}

pub(crate) fn tab_size(input: &mut Input<'_>) -> Option<TabSize> {
    input.attempt(positive_number).map(TabSize::Spaces).or_else(|| positive_length(input).map(TabSize::Length))
}

pub(crate) fn text_decoration_line(input: &mut Input<'_>) -> Option<TextDecorationLine> {
    let mut lines = TextDecorationLine::default();
    if !input.eat("none") {
        input.repeated(|input| {
            let line = match input.word()? {
                "underline" => &mut lines.underline,
                "overline" => &mut lines.overline,
                "line-through" => &mut lines.line_through,
                "blink" => return Some(()),
                _ => return None,
            };
            (!std::mem::replace(line, true)).then_some(())
        })?;
    }
    Some(lines)
}

/// `auto`, or a length whose percentage is of the font size.
pub(crate) fn decoration_length(input: &mut Input<'_>) -> Option<Option<Length>> {
    auto_or(|input: &mut Input<'_>| pixels(input, Some(input.context.style.font_size)).map(Length::from_px))(input)
}

pub(crate) fn decoration_thickness(input: &mut Input<'_>) -> Option<Option<Length>> {
    if input.eat("from-font") { Some(None) } else { decoration_length(input) }
}

pub(crate) fn hyphenate_limit_chars(input: &mut Input<'_>) -> Option<HyphenateLimits> {
    let limit = auto_or(positive_integer);
    let word = limit(input)?;
    let before = input.attempt(&limit).flatten();
    Some(HyphenateLimits { word, before, after: input.attempt(&limit).unwrap_or(before) })
}

/// An empty tag says that the language is unknown.
pub(crate) fn language(input: &mut Input<'_>) -> Option<Option<Arc<str>>> {
    string(input).map(|tag| Some(tag).filter(|tag| !tag.is_empty()))
}

pub(crate) fn vertical_align(input: &mut Input<'_>) -> Option<VerticalAlign> {
    Some(match input.attempt(Input::word) {
        None => VerticalAlign::Raise(length_percentage(input)?),
        Some("baseline") => VerticalAlign::Baseline,
        Some("sub") => VerticalAlign::Sub,
        Some("super") => VerticalAlign::Super,
        Some("text-top") => VerticalAlign::TextTop,
        Some("text-bottom") => VerticalAlign::TextBottom,
        Some("middle") => VerticalAlign::Middle,
        Some("top") => VerticalAlign::Top,
        Some("bottom") => VerticalAlign::Bottom,
        Some(_) => return None,
    })
}
