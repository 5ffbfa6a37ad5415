//! What the reader hands to a writer.

use crms_base::Result;

use crate::formula::Formula;
use crate::reference::Reference;
use crate::style::{LookId, Looks};
use crate::value::Value;

/// One format. Sheets, rows and cells arrive in order, and a row's cells leave no gap.
pub(crate) trait Writer {
    type Output;

    /// Whether the format is held to the grid of a spreadsheet: its rows, the length of a text, 15 digits.
    const IS_SPREADSHEET: bool = true;

    fn start_sheet(&mut self, workbook: &Workbook, sheet: &Sheet) -> Result<()>;
    fn start_row(&mut self, row: &Row);
    fn cell(&mut self, cell: &Cell<'_>) -> Result<()>;
    /// A place that lies under a merged cell. It has that cell's look, so that borders go all around.
    fn covered_cell(&mut self, at: Reference, look: LookId) -> Result<()>;
    /// With the height that its merged cells need, in points.
    fn end_row(&mut self, fitted_height: Option<f32>) -> Result<()>;
    fn end_sheet(&mut self, sheet: &Sheet) -> Result<()>;
    fn finish(self, workbook: &Workbook) -> Result<Self::Output>;
}

#[derive(Default)]
pub(crate) struct Workbook {
    /// The one that CSV is to hold.
    pub csv_sheet: Option<String>,
    /// Those that have ended.
    pub sheets: Vec<Sheet>,
    pub looks: Looks,
}

#[derive(Default)]
pub(crate) struct Sheet {
    /// Legal, and distinct from the others.
    pub name: String,
    pub name_as_written: String,
    pub freeze_rows: u32,
    pub freeze_columns: u32,
    /// The row that has the filter's buttons, from 0.
    pub filter_row: Option<u32>,
    pub print: Print,
    /// Complete only when the sheet ends.
    pub columns: Vec<Column>,
    /// How many rows have ended.
    pub rows: u32,
}

impl Sheet {
    /// The first and the last cell that the filter covers.
    pub fn filter(&self) -> Option<[Reference; 2]> {
        let row = self.filter_row.filter(|row| *row < self.rows)?;
        let column = (self.columns.len() as u32).checked_sub(1)?;
        Some([Reference { row, column: 0 }, Reference { row: self.rows - 1, column }])
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Column {
    pub look: LookId,
    pub is_hidden: bool,
    /// In digits of the default font, as the author gave it.
    pub width: Option<f32>,
    /// What its widest cell needs, in the same unit.
    pub content_width: f32,
}

#[derive(Default)]
pub(crate) struct Row {
    /// From 0.
    pub index: u32,
    /// In points.
    pub height: Option<f32>,
    pub starts_page: bool,
}

pub(crate) struct Cell<'a> {
    pub at: Reference,
    /// The last place that it covers: `at`, unless it is merged.
    pub end: Reference,
    pub value: Value<'a>,
    pub look: LookId,
    pub formula: Option<Formula<'a>>,
    pub link: Option<Link>,
}

pub(crate) enum Link {
    Uri(String),
    Cell { sheet: String, at: Reference },
}

#[derive(Default)]
pub(crate) struct Print {
    pub paper: Paper,
    pub is_landscape: bool,
    /// Shrinks the sheet until it is one page wide.
    pub fits_width: bool,
    /// How many of the first rows stand on every page.
    pub repeat_rows: u32,
    /// In millimetres.
    pub margin: Option<f32>,
    pub header: Option<String>,
    pub footer: Option<String>,
}

impl Print {
    /// In millimetres.
    pub fn margin(&self) -> f32 {
        self.margin.unwrap_or(15.0)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Paper {
    /// SpreadsheetML's `paperSize`.
    pub code: u8,
    /// Upright, in millimetres.
    pub size: [f32; 2],
}

impl Paper {
    const A4: Self = Self { code: 9, size: [210.0, 297.0] };
    pub const NAMES: [(&str, Self); 5] = [
        ("A3", Self { code: 8, size: [297.0, 420.0] }),
        ("A4", Self::A4),
        ("A5", Self { code: 11, size: [148.0, 210.0] }),
        ("letter", Self { code: 1, size: [215.9, 279.4] }),
        ("legal", Self { code: 5, size: [215.9, 355.6] }),
    ];
}

impl Default for Paper {
    fn default() -> Self {
        Self::A4
    }
}
