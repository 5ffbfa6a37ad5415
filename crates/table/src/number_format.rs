//! Excel's number format codes (ECMA-376 part 1, 18.8.31). XLSX takes a code as it is, but a wrong one damages the
//! file, and ODS and the widths of columns need its parts.

use crms_base::{Result, abridged};

use crate::invalid;
use crate::style::Rgb;
use crate::width::text_width;

const MAX_LENGTH: usize = 255;
const COLORS: [(&str, u32); 8] = [
    ("black", 0x000000),
    ("blue", 0x0000ff),
    ("cyan", 0x00ffff),
    ("green", 0x00ff00),
    ("magenta", 0xff00ff),
    ("red", 0xff0000),
    ("white", 0xffffff),
    ("yellow", 0xffff00),
];

pub(crate) struct NumberFormat {
    pub code: String,
    /// For positive numbers, negative ones, zero and text, unless conditions say otherwise.
    pub sections: Vec<Section>,
    /// The width of what does not grow with the number.
    fixed_width: f32,
}

#[derive(Default)]
pub(crate) struct Section {
    pub tokens: Vec<Token>,
    pub color: Option<Rgb>,
    /// Such as `>=100`.
    pub condition: Option<String>,
}

#[derive(PartialEq)]
pub(crate) enum Token {
    Literal(String),
    General,
    /// `@`, the cell's text.
    Text,
    /// Placeholders with their separators, exponent or fraction: `#,##0.00`, `0.0E+00`, `# ?/?`.
    Digits(String),
    Percent,
    /// With the number of its letters.
    Field(Field, usize),
    /// Makes the first field count on past its usual end: `[h]`.
    Elapsed,
    AmPm,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Field {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second { decimals: usize },
}

impl NumberFormat {
    pub fn parse(code: &str) -> Result<Self> {
        let sections = sections(code).map_err(|why| {
            let hint = "Write a code as English Excel does, with words in quotes: #,##0.00 \"kg\" or dd.mm.yyyy";
            invalid(format!("the number format {} {why}", abridged(code)), hint)
        })?;
        let fixed_width = sections.iter().map(|section| section.tokens.iter().map(Token::width).sum());
        Ok(Self { code: code.to_owned(), fixed_width: fixed_width.fold(0.0, f32::max), sections })
    }

    /// Room for a value with this many digits before the point, their separators and a sign.
    pub fn width(&self, integer_digits: usize) -> f32 {
        self.fixed_width + integer_digits as f32 * 1.2
    }
}

impl Token {
    fn width(&self) -> f32 {
        match self {
            Self::Literal(text) => text_width(text),
            Self::Digits(digits) => digits.trim_start_matches(['#', ',']).len() as f32,
            Self::General => 11.0,
            Self::Percent | Self::AmPm | Self::Field(Field::Year, _) | Self::Field(_, 3) => 4.0,
            Self::Field(Field::Second { decimals }, _) => 2.5 + *decimals as f32,
            Self::Field(_, 4..) => 11.0,
            Self::Field(..) | Self::Elapsed => 2.0,
            Self::Text => 0.0,
        }
    }
}

fn sections(code: &str) -> Result<Vec<Section>, String> {
    if code.chars().count() > MAX_LENGTH || code.contains(char::is_control) {
        return Err(format!("has a control character or more than {MAX_LENGTH} characters"));
    }
    let (mut sections, mut section, mut rest) = (Vec::new(), Section::default(), code);
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(';') {
            sections.push(std::mem::take(&mut section).finish()?);
            rest = after;
        } else {
            rest = section.read(rest)?;
        }
    }
    sections.push(section.finish()?);
    if sections.len() > 4 { Err("has more than four sections".to_owned()) } else { Ok(sections) }
}

impl Section {
    /// Reads the first token and gives what follows it.
    fn read<'a>(&mut self, text: &'a str) -> Result<&'a str, String> {
        let mut characters = text.chars();
        let (Some(first), after) = (characters.next(), characters.as_str()) else { return Ok(text) };
        let keyword = |word: &str| text.split_at_checked(word.len()).filter(|(x, _)| x.eq_ignore_ascii_case(word));
        let (token, rest) = match first.to_ascii_lowercase() {
            _ if let Some((_, rest)) = keyword("General") => (Token::General, rest),
            _ if let Some((_, rest)) = keyword("AM/PM").or(keyword("A/P")) => (Token::AmPm, rest),
            '"' => {
                let (literal, rest) = after.split_once('"').ok_or("has a quote that is not closed")?;
                (Token::Literal(literal.to_owned()), rest)
            }
            '[' => {
                let (inside, rest) = after.split_once(']').ok_or("has a bracket that is not closed")?;
                return self.read_bracket(inside).map(|()| rest);
            }
            '\\' | '_' | '*' => {
                let next = characters.next().ok_or_else(|| format!("ends in {first}"))?;
                (Token::Literal(if first == '\\' { next } else { ' ' }.to_string()), characters.as_str())
            }
            '@' => (Token::Text, after),
            '%' => (Token::Percent, after),
            '.' if let Some(Token::Field(Field::Second { decimals }, _)) = self.tokens.last_mut() => {
                let rest = after.trim_start_matches('0');
                *decimals = after.len() - rest.len();
                return Ok(rest);
            }
            '0' | '#' | '?' | '.' if first != '.' || after.starts_with(['0', '#', '?']) => {
                let (digits, rest) = text.split_at(digits_length(text));
                if has_decimal_comma(digits) {
                    return Err(
                        "seems to have a decimal comma, and the viewer chooses the separators itself".to_owned()
                    );
                }
                (Token::Digits(digits.to_ascii_uppercase()), rest)
            }
            letter if let Some(field) = Field::of(letter) => {
                let rest = text.trim_start_matches(|other: char| other.eq_ignore_ascii_case(&letter));
                (Token::Field(field, text.len() - rest.len()), rest)
            }
            'a'..='z' => return Err(format!("has the letter {first} outside quotes")),
            _ => (Token::Literal(first.to_string()), after),
        };
        self.tokens.push(token);
        Ok(rest)
    }

    fn read_bracket(&mut self, inside: &str) -> Result<(), String> {
        let operand = ["<=", ">=", "<>", "<", ">", "="].iter().find_map(|operator| inside.strip_prefix(operator));
        let lower = inside.to_ascii_lowercase();
        if let Some(currency) = inside.strip_prefix('$') {
            self.tokens.push(Token::Literal(currency.split('-').next().unwrap_or_default().to_owned()));
        } else if let Some((_, color)) = COLORS.iter().find(|(name, _)| *name == lower) {
            self.color = Some(Rgb(*color));
        } else if operand.is_some_and(|number| number.parse().is_ok_and(f64::is_finite)) {
            self.condition = Some(inside.to_owned());
        } else if let "h" | "hh" | "m" | "mm" | "s" | "ss" = lower.as_str() {
            let field = lower.chars().find_map(Field::of).filter(|field| *field != Field::Month);
            self.tokens.extend([Token::Elapsed, Token::Field(field.unwrap_or(Field::Minute), lower.len())]);
        } else {
            return Err(format!("has the unknown part [{inside}]"));
        }
        Ok(())
    }

    /// `m` is the minute after an hour or before a second, and otherwise the month.
    fn finish(mut self) -> Result<Self, String> {
        let has_number = self.tokens.iter().any(|token| matches!(token, Token::Digits(_) | Token::General));
        let has_text = self.tokens.contains(&Token::Text);
        let mut fields: Vec<(&mut Field, usize)> = (self.tokens.iter_mut())
            .filter_map(|token| if let Token::Field(field, length) = token { Some((field, *length)) } else { None })
            .collect();
        if u8::from(has_number) + u8::from(has_text) + u8::from(!fields.is_empty()) > 1 {
            return Err("mixes digits, parts of a date and @".to_owned());
        }
        for index in 0..fields.len() {
            let follows_hour = index > 0 && *fields[index - 1].0 == Field::Hour;
            let precedes_second = matches!(fields.get(index + 1), Some((Field::Second { .. }, _)));
            if matches!(fields[index], (Field::Month, ..=2)) && (follows_hour || precedes_second) {
                *fields[index].0 = Field::Minute;
            }
        }
        Ok(self)
    }
}

impl Field {
    fn of(letter: char) -> Option<Self> {
        Some(match letter {
            'y' => Self::Year,
            'm' => Self::Month,
            'd' => Self::Day,
            'h' => Self::Hour,
            's' => Self::Second { decimals: 0 },
            _ => return None,
        })
    }
}

/// In `#.##0,00` and `0,0`, as German or French Excel shows a code, English Excel would see thousands.
fn has_decimal_comma(digits: &str) -> bool {
    let Some((before, after)) = digits.trim_end_matches(',').rsplit_once(',') else { return false };
    before.contains('.') || (matches!(after.len(), 1 | 2) && !after.contains('.'))
}

fn digits_length(text: &str) -> usize {
    let placeholders = |text| str::trim_start_matches(text, ['0', '#', '?', ',', '.']);
    let rest = placeholders(text);
    let exponent = rest.strip_prefix(['e', 'E']).and_then(|rest| rest.strip_prefix(['+', '-'])).map(placeholders);
    let denominator = placeholders(rest.strip_prefix(' ').unwrap_or(rest)).strip_prefix('/');
    let fraction = denominator.map(|rest| rest.trim_start_matches(|x: char| x.is_ascii_digit() || "#?".contains(x)));
    text.len() - exponent.or(fraction).unwrap_or(rest).len()
}
