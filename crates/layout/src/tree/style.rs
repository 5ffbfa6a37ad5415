//! A computed style together with what layout derives from it once.

use std::ops::Deref;

use crms_style::{
    ComputedStyle, ContentAlignment, Direction, Display, Float, Length, LineHeight, Overflow, Position, Sides,
};
use crms_text::{Font, TextStyle};

use crate::context::Context;

/// A computed style with its font chosen and measured.
pub struct Style<'a> {
    computed: &'a ComputedStyle,
    pub text: TextStyle<'a>,
    /// The first available font, whose metrics size the line.
    pub font: &'a Font,
    /// The font's ascent and descent.
    pub content_area: Extent,
    /// The content area with half the leading on each side (CSS 2.1, section 10.8.1).
    pub strut: Extent,
    pub has_background: bool,
    pub has_border: bool,
    pub is_anonymous: bool,
}

/// How far something reaches above and below its baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub above: Length,
    pub below: Length,
}

impl Extent {
    /// The ascent and descent of a font.
    fn of_font(font: &Font, size: f32) -> Self {
        Self {
            above: Length::from_px(font.metrics().ascent * size),
            below: Length::from_px(font.metrics().descent * size),
        }
    }

    /// What a font asks of a line under `line-height: normal`.
    pub fn normal(font: &Font, size: f32) -> Self {
        let area = Self::of_font(font, size);
        area.with_leading(area.height() + Length::from_px(font.metrics().line_gap.max(0.0) * size))
    }

    fn with_leading(self, line_height: Length) -> Self {
        let above = self.above + (line_height - self.height()) / 2;
        Self { above, below: line_height - above }
    }

    pub fn height(self) -> Length {
        self.above + self.below
    }
}

impl<'a> Style<'a> {
    pub fn new(cx: &Context<'a>, computed: &'a ComputedStyle) -> Self {
        let (text, font) = cx.text_style(computed);
        let content_area = Extent::of_font(font, computed.font_size);
        let strut = match computed.line_height {
            LineHeight::Normal => Extent::normal(font, computed.font_size),
            LineHeight::Number(ems) => content_area.with_leading(Length::from_px(ems * computed.font_size)),
            LineHeight::Length(length) => content_area.with_leading(length),
        };
        Self {
            computed,
            text,
            font,
            content_area,
            strut,
            has_background: computed.background_color.is_visible() || !computed.background_image.is_empty(),
            has_border: computed.border.into_array().iter().any(|side| side.width > Length::ZERO),
            is_anonymous: false,
        }
    }

    /// What ends a line at which a word is divided.
    pub fn hyphen(&self) -> &'a str {
        self.computed.typography.hyphenate_character.as_deref().unwrap_or("\u{ad}")
    }

    /// Whether even an empty box with this style can be seen.
    pub fn is_decorated(&self) -> bool {
        self.has_background || self.has_border
    }

    /// Whether an inline box with this style takes room on its line even when it is empty.
    pub fn has_inline_edges(&self) -> bool {
        let base = Length::from_px(100.0);
        let Sides { left, right, .. } = self.margin_in(base) + self.border_widths() + self.padding_in(base);
        left != Length::ZERO || right != Length::ZERO
    }

    pub fn is_in_flow(&self) -> bool {
        self.float == Float::None && !self.position.is_absolute()
    }

    /// Whether a block container with this style takes part in the formatting context around it.
    pub fn is_plain_block(&self) -> bool {
        matches!(self.display, Display::Block | Display::ListItem)
            && !self.overflow.x.is_scrollable()
            && self.align_content == ContentAlignment::Normal
            && self.is_in_flow()
    }

    pub fn is_right_to_left(&self) -> bool {
        self.direction == Direction::Rtl
    }

    pub fn clips(&self) -> bool {
        self.overflow.x != Overflow::Visible || self.overflow.y != Overflow::Visible
    }

    /// Whether what overflows it is meant to be gone. What a screen would scroll to is not.
    pub fn hides_overflow(&self) -> bool {
        self.clips() && self.overflow.y != Overflow::Scroll
    }

    /// Whether it is the containing block of absolutely positioned descendants.
    pub fn contains_absolutes(&self) -> bool {
        self.position != Position::Static || !self.transform.is_empty()
    }

    pub fn border_widths(&self) -> Sides<Length> {
        self.border.map(|side| side.width)
    }

    pub fn padding_in(&self, containing_width: Length) -> Sides<Length> {
        self.padding.map(|side| side.resolve(containing_width).max(Length::ZERO))
    }

    /// With `auto` as zero.
    pub fn margin_in(&self, containing_width: Length) -> Sides<Length> {
        self.margin.map(|side| side.map_or(Length::ZERO, |side| side.resolve(containing_width)))
    }
}

impl Deref for Style<'_> {
    type Target = ComputedStyle;

    fn deref(&self) -> &ComputedStyle {
        self.computed
    }
}
