//! CSV (RFC 4180): the values of one sheet.

use crms_base::{Budget, Result, abridged};
use crms_office::put;

use crate::invalid;
use crate::reference::Reference;
use crate::style::LookId;
use crate::value::Value;
use crate::workbook::{Cell, Row, Sheet, Workbook, Writer};

/// How a CSV file is spelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// Stands between fields.
    pub delimiter: char,
    /// Stands before the decimals of a number.
    pub decimal: char,
    /// Starts the file with a byte order mark, without which Excel does not read UTF-8.
    pub bom: bool,
    /// Puts an apostrophe before text that a spreadsheet would run.
    pub escape_formulas: bool,
    /// The sheet to write, unless the workbook names one.
    pub sheet: Option<String>,
}

pub(crate) struct Csv<'a> {
    dialect: &'a Dialect,
    budget: &'a Budget,
    out: String,
    is_writing: bool,
    has_sheet: bool,
    /// The number of fields so far in this record.
    fields: usize,
    fewest_fields: usize,
    most_fields: usize,
}

impl<'a> Csv<'a> {
    pub fn new(dialect: &'a Dialect, budget: &'a Budget) -> Self {
        let out = if dialect.bom { "\u{feff}" } else { "" }.to_owned();
        let (fewest_fields, most_fields) = (usize::MAX, 0);
        Self { dialect, budget, out, is_writing: false, has_sheet: false, fields: 0, fewest_fields, most_fields }
    }

    fn wanted<'w>(&self, workbook: &'w Workbook) -> Option<&'w str>
    where
        'a: 'w,
    {
        workbook.csv_sheet.as_deref().or(self.dialect.sheet.as_deref())
    }

    fn field(&mut self, value: Value<'_>) {
        if !self.is_writing {
            return;
        }
        if self.fields > 0 {
            self.out.push(self.dialect.delimiter);
        }
        self.fields += 1;
        match value {
            Value::Empty => {}
            Value::Text(text) => self.text(text),
            Value::Number(number) => match number.text.split_once('.').filter(|_| self.dialect.decimal != '.') {
                Some((integer, fraction)) if self.dialect.decimal == self.dialect.delimiter => {
                    put!(self.out, "\"{integer}{}{fraction}\"", self.dialect.decimal);
                }
                Some((integer, fraction)) => put!(self.out, "{integer}{}{fraction}", self.dialect.decimal),
                None => self.out.push_str(number.text),
            },
            Value::Boolean(value) => put!(self.out, "{value}"),
            Value::Date(date) => put!(self.out, "{date}"),
            Value::Time(time) => put!(self.out, "{time}"),
            // Excel takes it for text if it has a T.
            Value::DateTime(moment) => put!(self.out, "{} {}", moment.date(), moment.time()),
        }
    }

    fn text(&mut self, text: &str) {
        let apostrophe = if self.dialect.escape_formulas && would_run(text) { "'" } else { "" };
        // A reader that expects another delimiter must not find the start of a field inside this one.
        let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b',') | (byte == b';') | (byte == b'|');
        if text.bytes().fold(false, |found, byte| found | is_special(byte)) {
            self.out.extend(["\"", apostrophe]);
            // Many readers end a field or the file at a NUL.
            for piece in text.split('\0').flat_map(|piece| piece.split_inclusive('"')) {
                self.out.extend([piece, if piece.ends_with('"') { "\"" } else { "" }]);
            }
            self.out.push('"');
        } else {
            self.out.extend([apostrophe, text]);
        }
    }

    /// RFC 4180 wants the same number of fields in every record, and only the last record tells how many that is.
    fn pad_records(&mut self) -> Result<()> {
        let (mut padded, mut is_quoted, mut fields) = (String::with_capacity(self.out.len()), false, 1);
        for character in self.out.chars() {
            match character {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                '\r' => {
                    self.budget.check_output(padded.len())?;
                    self.budget.charge(self.most_fields)?;
                    padded.extend((fields..self.most_fields).map(|_| self.dialect.delimiter));
                    fields = 1;
                }
                _ => fields += usize::from(character == self.dialect.delimiter),
            }
            padded.push(character);
        }
        self.out = padded;
        self.budget.check_output(self.out.len())
    }
}

/// Spreadsheets skip leading space, and some read the full-width signs too.
fn would_run(text: &str) -> bool {
    let visible = text.trim_start_matches(|character: char| character.is_whitespace() || character.is_control());
    text.starts_with(['\t', '\r', '\n']) || visible.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

impl Writer for Csv<'_> {
    type Output = Vec<u8>;

    const IS_SPREADSHEET: bool = false;

    fn start_sheet(&mut self, workbook: &Workbook, sheet: &Sheet) -> Result<()> {
        let is_named = |name: &str| [&sheet.name, &sheet.name_as_written].iter().any(|x| x.eq_ignore_ascii_case(name));
        self.is_writing = !self.has_sheet && self.wanted(workbook).is_none_or(is_named);
        self.has_sheet |= self.is_writing;
        Ok(())
    }

    fn start_row(&mut self, _: &Row) {
        self.fields = 0;
    }

    fn cell(&mut self, cell: &Cell<'_>) -> Result<()> {
        if self.is_writing && cell.formula.is_some() && matches!(cell.value, Value::Empty) {
            return Err(invalid("the formula has no value, and CSV holds only values", "Write its result in the cell"));
        }
        self.field(cell.value);
        Ok(())
    }

    fn covered_cell(&mut self, _: Reference, _: LookId) -> Result<()> {
        self.field(Value::Empty);
        Ok(())
    }

    fn end_row(&mut self, _: Option<f32>) -> Result<()> {
        if self.is_writing {
            self.out.push_str("\r\n");
            self.fewest_fields = self.fewest_fields.min(self.fields);
            self.most_fields = self.most_fields.max(self.fields);
        }
        self.budget.check_output(self.out.len())
    }

    fn end_sheet(&mut self, _: &Sheet) -> Result<()> {
        Ok(())
    }

    fn finish(mut self, workbook: &Workbook) -> Result<Vec<u8>> {
        let detail = match self.wanted(workbook) {
            None if workbook.sheets.len() > 1 => {
                format!("CSV holds one sheet, and there are {}", workbook.sheets.len())
            }
            Some(name) if !self.has_sheet => format!("there is no sheet {} to write as CSV", abridged(name)),
            _ => {
                if self.fewest_fields < self.most_fields {
                    self.pad_records()?;
                }
                return Ok(self.out.into_bytes());
            }
        };
        let names: Vec<String> = workbook.sheets.iter().take(20).map(|sheet| abridged(&sheet.name)).collect();
        let hint = format!("Name one in the setting csv.sheet or in <workbook csv-sheet>: {}", names.join(", "));
        Err(invalid(detail, hint))
    }
}
