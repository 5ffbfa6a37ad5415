//! Fits a column to its content. The viewer's fonts are not known, so widths are estimates that err on the wide side:
//! a number that does not fit is shown as `###`.

use crate::style::{LookId, Looks};
use crate::value::Value;
use crate::workbook::Column;

const MIN_WIDTH: f32 = 8.0;
const MAX_WIDTH: f32 = 80.0;
const MAX_WRAPPED_WIDTH: f32 = 50.0;
const PADDING: f32 = 1.5;
const FILTER_BUTTON: f32 = 2.5;
/// The width of the widest letters.
const WIDEST: f32 = 2.0;

impl Column {
    /// In digits of the default font.
    pub fn final_width(&self) -> f32 {
        self.width.unwrap_or_else(|| (self.content_width + PADDING).ceil().clamp(MIN_WIDTH, MAX_WIDTH))
    }

    /// Widens the column, if the value needs it.
    #[inline]
    pub fn fit(&mut self, value: Value<'_>, look: LookId, looks: &Looks, has_filter_button: bool) {
        let style = &looks[look];
        let scale = style.scale();
        let extra = 1.5 * f32::from(style.indent.unwrap_or(0)) + if has_filter_button { FILTER_BUTTON } else { 0.0 };
        let format = style.format.map(|format| &looks.formats[format]);
        let width = match (value, format) {
            (Value::Empty, _) => return,
            (Value::Text(text), _) if text.len() as f32 * WIDEST * scale + extra <= self.content_width => return,
            (Value::Text(text), _) if style.wrap == Some(true) => text_width(text).min(MAX_WRAPPED_WIDTH),
            (Value::Text(text), _) => text_width(text),
            (Value::Boolean(_), _) => 7.0,
            (Value::Number(number), Some(format)) => format.width(number.integer_digits),
            (Value::Number(number), None) => number.text.len().min(17) as f32,
            (_, format) => format.map_or(0.0, |format| format.width(0)),
        };
        self.content_width = self.content_width.max(width * scale + extra);
    }
}

/// The width of the longest line.
pub(crate) fn text_width(text: &str) -> f32 {
    let (mut longest, mut line) = (0, 0_usize);
    for character in text.chars() {
        let width = ASCII_TENTHS.get(character as usize).copied().unwrap_or_else(|| tenths(character));
        line = if character == '\n' { 0 } else { line + usize::from(width) };
        longest = longest.max(line);
    }
    longest as f32 / 10.0
}

/// Looking a letter up spares the branches of [`tenths`], which no processor can predict.
const ASCII_TENTHS: [u8; 128] = {
    let (mut widths, mut code) = ([0; 128], 0);
    while code < widths.len() {
        widths[code] = tenths(code as u8 as char);
        code += 1;
    }
    widths
};

const fn tenths(character: char) -> u8 {
    match character {
        ' ' | '.' | ',' | ':' | ';' | '!' | '\'' | '/' | 'f' | 'i' | 'j' | 'l' | 't' | 'I' => 5,
        'r' | '-' | '(' | ')' => 6,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 16,
        'A'..='Z' | '&' | 'À'..='Þ' | 'А'..='Я' => 13,
        '\u{2e80}'.. => 20,
        _ => 10,
    }
}
