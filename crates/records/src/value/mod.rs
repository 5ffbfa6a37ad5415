//! One cell to one value of the type that its field has. Nothing is guessed: in doubt, the cell is refused.

mod date;
mod habit;
mod number;

use std::borrow::Cow;
use std::collections::BTreeMap;

use crms_base::{Result, abridged};
use crms_ftl::{Language, TimeZone};
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use jiff::civil::Time;

pub(crate) use self::date::Moment;
use self::date::Months;
use self::habit::{Doubt, Habit};
pub(crate) use self::number::{Decimal, is_currency};
use crate::grid::Cell;
use crate::wording::Hint;
use crate::{Fields, Kind, Options, Percent, Wording};

const YES: [&str; 12] = ["true", "yes", "y", "1", "x", "wahr", "ja", "j", "vrai", "oui", "sí", "si"];
const NO: [&str; 8] = ["false", "no", "n", "0", "falsch", "nein", "faux", "non"];

/// What English, German and French spreadsheets show for a formula that fails, and save to CSV.
const ERRORS: [&str; 19] = [
    "#DIV/0!",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#VALUE!",
    "#SPILL!",
    "#CALC!",
    "#ERROR!",
    "#NV",
    "#ZAHL!",
    "#BEZUG!",
    "#WERT!",
    "#ÜBERLAUF!",
    "#NOM?",
    "#NOMBRE!",
    "#VALEUR!",
    "Err:502",
];
const AS_TEXT: &str = "Format the column as text, and enter or import its values again";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Text(String),
    /// A number, a boolean or a list, as JSON.
    Literal(String),
}

impl Value {
    pub fn as_str(&self) -> &str {
        let (Self::Text(text) | Self::Literal(text)) = self;
        text
    }

    pub fn to_json(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => quoted(text).into(),
            Self::Literal(literal) => literal.into(),
        }
    }
}

pub(crate) fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

/// Why a cell has no value, and what to do about it.
#[derive(Debug)]
pub(crate) struct Complaint {
    pub cause: String,
    pub hint: &'static str,
    /// Nothing in the file says how it is meant.
    pub is_open_question: bool,
}

impl Complaint {
    pub fn new(cause: impl Into<String>, hint: &'static str) -> Self {
        Self { cause: cause.into(), hint, is_open_question: false }
    }
}

type Reading<T> = Result<T, Complaint>;

/// Reads the cells of one file, with what the file as a whole shows about its spelling.
#[derive(Clone)]
pub(crate) struct Spelling {
    decimal_mark: Habit,
    date_order: Habit,
    percent: Option<Percent>,
    /// The first currency in each column. The template is not told, so all must be the same.
    currencies: BTreeMap<usize, (String, bool)>,
    months: Months,
    language: Language,
    time_zone: TimeZone,
    wording: Wording,
}

impl Spelling {
    pub fn new(fields: &Fields, options: &Options) -> Result<Self> {
        let language =
            Language::parse(options.language.as_ref().or(fields.language.as_ref()).map_or("en-US", |it| it))?;
        let time_zone = options.time_zone.as_ref().or(fields.time_zone.as_ref()).map_or("UTC", |it| it);
        Ok(Self {
            decimal_mark: Habit::new(options.decimal.map(|mark| mark as usize)),
            date_order: Habit::new(options.date_order.map(|order| order as usize)),
            percent: options.percent,
            currencies: BTreeMap::new(),
            months: Months::new([&language, &Language::default()]),
            language,
            time_zone: TimeZone::parse(time_zone)?,
            wording: options.wording,
        })
    }

    /// Learns from a cell's text. Returns whether its meaning depends on others that may not exist.
    pub fn observe(&mut self, text: &str, column: usize, kind: Kind) -> bool {
        match kind {
            Kind::Number => number::parse(&plain(text)).is_some_and(|typed| {
                self.decimal_mark.observe(&typed.readings);
                if !matches!(typed.unit, "" | "%") {
                    let (first, is_mixed) = self.currencies.entry(column).or_insert_with(|| (typed.unit.into(), false));
                    *is_mixed |= first != typed.unit;
                }
                self.decimal_mark.is_unknown() && typed.readings[0] != typed.readings[1]
            }),
            Kind::Date | Kind::DateTime | Kind::Instant => {
                date::parse(&plain(text), &self.months).is_some_and(|readings| {
                    self.date_order.observe(&readings);
                    self.date_order.is_unknown() && readings[0] != readings[1]
                })
            }
            _ => false,
        }
    }

    /// An empty cell is a missing value.
    pub fn read(&self, cell: &Cell<'_>, column: usize, kind: Kind, choices: &[String]) -> Reading<Option<Value>> {
        match cell {
            Cell::Empty => return Ok(None),
            Cell::Fault(cause, hint) => return Err(Complaint::new(&**cause, hint)),
            Cell::Text(text) => check_intact(text)?,
            _ => {}
        }
        Ok(Some(match (kind, cell) {
            (Kind::Number, _) | (Kind::Either, Cell::Number(_)) => {
                Value::Literal(self.number(cell, column)?.to_string())
            }
            (Kind::Unknown, Cell::Number(figure)) if figure.is_amount() => {
                Value::Literal(self.number(cell, column)?.to_string())
            }
            (Kind::Boolean, _) | (Kind::Unknown | Kind::Either, Cell::Boolean(_)) => {
                Value::Literal(self.boolean(cell)?.to_string())
            }
            (Kind::Date | Kind::DateTime | Kind::Instant, _) => Value::Text(self.moment(cell, kind)?.to_string()),
            (Kind::Either, Cell::Text(text)) if is_number(text) => {
                let cause = format!("the template adds or sorts {}, which may be a number or text", abridged(text));
                return Err(Complaint::new(cause, "Give the template a sample.json or a schema.json with this field"));
            }
            (Kind::Text | Kind::Unknown | Kind::Either, _) => Value::Text(choose(self.text(cell)?, choices)),
        }))
    }

    fn text(&self, cell: &Cell<'_>) -> Reading<String> {
        Ok(match cell {
            Cell::Text(text) => {
                // That is how exports keep Excel from dropping leading zeros.
                let text = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
                Normalizer::new_nfc().normalize(text).into_owned()
            }
            Cell::Number(figure) => figure
                .shown(self.language.decimal_separator())
                .ok_or_else(|| Complaint::new("the number has more than the 15 digits that a sheet keeps", AS_TEXT))?,
            Cell::Boolean(truth) => truth.to_string(),
            Cell::Moment(moment) => moment.to_string(),
            Cell::Empty | Cell::Fault(..) => String::new(),
        })
    }

    fn boolean(&self, cell: &Cell<'_>) -> Reading<bool> {
        let text = self.text(cell)?;
        match plain(&text).to_lowercase().trim_end_matches('.') {
            word if YES.contains(&word) => Ok(true),
            word if NO.contains(&word) => Ok(false),
            _ => Err(Complaint::new(format!("{} is neither true nor false", abridged(&text)), "Write yes or no")),
        }
    }

    fn number(&self, cell: &Cell<'_>, column: usize) -> Reading<Decimal> {
        let not_one = || {
            let cause = format!("{} is not a number", abridged(&self.text(cell).unwrap_or_default()));
            Complaint::new(cause, "Write it like 1234.50 or 1.234,50, with no unit but a currency")
        };
        let text = match cell {
            Cell::Number(figure) if figure.is_time() => return Err(not_one()),
            Cell::Number(figure) if figure.is_percent() => return self.percentage(figure.decimal().shifted(2)),
            Cell::Number(figure) => return Ok(figure.decimal()),
            Cell::Text(text) => plain(text),
            _ => return Err(not_one()),
        };
        // A postcode or an account, which a template has taken for a number because its sample had no zero.
        if text.len() > 3 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let cause = format!("as a number, {} would lose its leading zeros", abridged(&text));
            return Err(Complaint::new(cause, "Make the field a string in the template's sample or schema"));
        }
        let typed = number::parse(&text).ok_or_else(not_one)?;
        let hint = self.wording.hint(Hint::Decimal);
        let number = settle(&self.decimal_mark, typed.readings, &text, hint)?.ok_or_else(not_one)?;
        match (typed.unit, self.currencies.get(&column)) {
            ("%", _) => self.percentage(number),
            (_, Some((_, true))) => {
                Err(Complaint::new("the column has several currencies", "Put the currency in a column of its own"))
            }
            _ => Ok(number),
        }
    }

    fn percentage(&self, points: Decimal) -> Reading<Decimal> {
        let fraction = points.clone().shifted(-2);
        match self.percent {
            Some(Percent::Points) => Ok(points),
            Some(Percent::Fraction) => Ok(fraction),
            None => Err(Complaint::new(
                format!("{points}% may be {points} or {fraction} to the template"),
                self.wording.hint(Hint::Percent),
            )),
        }
    }

    fn moment(&self, cell: &Cell<'_>, kind: Kind) -> Reading<Moment> {
        let not_one = || {
            let cause = format!("{} is not a date", abridged(&self.text(cell).unwrap_or_default()));
            Complaint::new(cause, "Write it like 2027-03-12 or 12.03.2027, with a year of four digits")
        };
        let moment = match cell {
            Cell::Moment(moment) => *moment,
            Cell::Text(text) => {
                let readings = date::parse(&plain(text), &self.months).ok_or_else(not_one)?;
                let hint = self.wording.hint(Hint::DateOrder);
                settle(&self.date_order, readings, text, hint)?.ok_or_else(not_one)?
            }
            _ => return Err(not_one()),
        };
        let time = moment.time.unwrap_or(Time::MIN);
        let (local, zone) = (moment.date.to_datetime(time), self.time_zone.rules());
        let unclear = |_| {
            let cause = format!("{moment} is not one certain time in {}", self.time_zone.as_str());
            Complaint::new(cause, "Write it with its offset, as in 2027-10-31T02:30+01:00")
        };
        Ok(match (kind, moment.offset) {
            // Databases export a day as its midnight, and mean no instant by it.
            (Kind::Date, Some(offset)) if time != Time::MIN => {
                let date = zone.to_datetime(offset.to_timestamp(local).map_err(unclear)?).date();
                Moment { date, time: None, offset: None }
            }
            (Kind::Date, _) => Moment { time: None, offset: None, ..moment },
            (Kind::Instant, None) => {
                let instant = zone.to_ambiguous_timestamp(local).unambiguous().map_err(unclear)?;
                Moment { time: Some(time), offset: Some(zone.to_offset(instant)), ..moment }
            }
            _ => Moment { time: Some(time), ..moment },
        })
    }
}

/// The one meaning of a text, or `None` if it has none.
fn settle<T: PartialEq + std::fmt::Display>(
    habit: &Habit,
    readings: habit::Readings<T>,
    text: &str,
    hint: &'static str,
) -> Reading<Option<T>> {
    match habit.choose(readings) {
        Ok(meaning) => Ok(Some(meaning)),
        Err(Doubt::Neither) => Ok(None),
        Err(Doubt::Contrary) => Err(Complaint::new(format!("{} is not written as stated", abridged(text)), hint)),
        Err(Doubt::Both(first, second)) => {
            let cause = format!("{} may be {first} or {second}", abridged(text));
            Err(Complaint { cause, hint, is_open_question: habit.is_unknown() })
        }
    }
}

/// Refuses what a spreadsheet has written in place of a value.
fn check_intact(text: &str) -> Reading<()> {
    let is_error = || ERRORS.contains(&text) || (text.len() > 3 && text.bytes().all(|byte| byte == b'#'));
    if text.starts_with(['#', 'E']) && is_error() {
        return Err(Complaint::new(format!("the cell shows the error {}", abridged(text)), "Correct its formula"));
    }
    if number::is_shortened(text) {
        return Err(Complaint::new(format!("a spreadsheet has shortened the digits to {}", abridged(text)), AS_TEXT));
    }
    Ok(())
}

/// About what a text is as a number, with a decimal point and with a comma. If only one fits, it counts for both.
pub(crate) fn amounts(text: &str) -> Option<[f64; 2]> {
    let text = text.contains(char::is_numeric).then(|| plain(text))?;
    let [point, comma] = number::parse(&text)?.readings.map(|reading| reading?.approximate());
    Some([point.or(comma)?, comma.or(point)?])
}

fn is_number(text: &str) -> bool {
    number::parse(&plain(text)).is_some_and(|typed| typed.readings != [None, None])
}

/// With plain digits and spaces in place of wide and unbreakable ones.
fn plain(text: &str) -> Cow<'_, str> {
    // NFKC would also turn 10² into 102, and ½ into three characters.
    let narrow = |character| match character {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(character as u32 - 0xfee0).unwrap_or(character),
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    if text.is_ascii() { text.into() } else { Normalizer::new_nfc().normalize_iter(text.chars()).map(narrow).collect() }
}

/// The schema's spelling of a keyword.
fn choose(text: String, choices: &[String]) -> String {
    if choices.is_empty() || choices.contains(&text) {
        return text;
    }
    let typed = plain(&text).to_lowercase();
    let mut alike = choices.iter().filter(|choice| choice.to_lowercase() == typed);
    alike.next().filter(|first| alike.all(|other| other == *first)).cloned().unwrap_or(text)
}
