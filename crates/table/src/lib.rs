//! A table document to XLSX, CSV or ODS.
//!
//! One streaming reader checks the document and hands each cell to the format's writer. No row is kept.

mod csv;
mod formula;
mod grid;
mod height;
mod number_format;
mod ods;
mod reader;
mod reference;
mod style;
mod value;
mod width;
mod workbook;
mod xlsx;

use crms_base::{Budget, Problem, ProblemKind, Result, Warnings};
pub use csv::Dialect;
pub use grid::Grid;
use jiff::tz::TimeZone;

/// What a table is written with, whatever its format.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The zone in which a `datetime` with an offset is shown.
    pub time_zone: &'a TimeZone,
    /// Bounds the time and the output.
    pub budget: &'a Budget,
    /// Hears of values that had to be written as text.
    pub warnings: &'a Warnings,
}

/// Writes an Office Open XML workbook.
pub fn write_xlsx(markup: &str, context: Context<'_>) -> Result<Vec<u8>> {
    reader::read(markup, xlsx::Xlsx::new(context), context)
}

/// Writes an OpenDocument spreadsheet.
pub fn write_ods(markup: &str, context: Context<'_>) -> Result<Vec<u8>> {
    reader::read(markup, ods::Ods::new(context), context)
}

/// Writes the values of one sheet.
pub fn write_csv(markup: &str, dialect: &Dialect, context: Context<'_>) -> Result<Vec<u8>> {
    reader::read(markup, csv::Csv::new(dialect, context.budget), context)
}

/// Reads what a screen shows of the workbook.
pub fn read_grid(markup: &str, context: Context<'_>) -> Result<Grid> {
    reader::read(markup, grid::GridWriter::default(), context)
}

/// The reader adds the sheet, the row and the cell.
fn invalid(detail: impl Into<String>, hint: impl Into<String>) -> Problem {
    Problem::new(ProblemKind::RenderTableInvalid, detail).with_hint(hint)
}
