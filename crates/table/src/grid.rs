//! The top left corner of each sheet, for a screen that has no spreadsheet program.

use crms_base::Result;
use serde::{Deserialize, Serialize};

use crate::reference::Reference;
use crate::style::{Alignment, Line, LookId, Looks, Style};
use crate::value::Value;
use crate::workbook::{Cell, Row, Sheet, Workbook, Writer};

const MAX_SHEETS: usize = 20;
const MAX_ROWS: u32 = 200;
const MAX_COLUMNS: u32 = 52;
/// In bytes. No cell on a screen shows more.
const MAX_TEXT: usize = 1000;

/// The first rows and columns of a workbook's first sheets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    sheets: Vec<GridSheet>,
    looks: Vec<Look>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct GridSheet {
    name: String,
    /// In digits; 0 for a hidden column.
    widths: Vec<f32>,
    /// Without the places that lie under a merged cell.
    rows: Vec<Vec<GridCell>>,
    row_count: u32,
    column_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct GridCell {
    r#type: String,
    /// In machine form.
    value: String,
    formula: Option<String>,
    /// An index into [`Grid::looks`].
    look: u32,
    row_span: u32,
    column_span: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Look {
    points: f32,
    bold: bool,
    italic: bool,
    underline: bool,
    strike: bool,
    wrap: bool,
    color: Option<String>,
    fill: Option<String>,
    align: Option<String>,
    /// The sides that have a line.
    borders: Vec<String>,
    format: Option<String>,
}

impl Look {
    fn of(style: &Style, looks: &Looks) -> Self {
        let side = |align| match align {
            Alignment::Start => "left",
            Alignment::Center => "center",
            Alignment::End => "right",
        };
        let lined = style.borders().into_iter().filter(|&(_, line)| line != Line::None);
        Self {
            points: style.points(),
            bold: style.bold == Some(true),
            italic: style.italic == Some(true),
            underline: style.underline == Some(true),
            strike: style.strike == Some(true),
            wrap: style.wrap == Some(true),
            color: style.color.map(|color| format!("#{color}")),
            fill: style.fill.map(|fill| format!("#{fill}")),
            align: style.align.map(|align| side(align).to_owned()),
            borders: lined.map(|(side, _)| side.to_owned()).collect(),
            format: style.format.map(|format| looks.formats[format].code.clone()),
        }
    }
}

#[derive(Default)]
pub(crate) struct GridWriter {
    sheets: Vec<GridSheet>,
    rows: Vec<Vec<GridCell>>,
}

impl Writer for GridWriter {
    type Output = Grid;

    fn start_sheet(&mut self, _: &Workbook, _: &Sheet) -> Result<()> {
        Ok(())
    }

    fn start_row(&mut self, row: &Row) {
        if row.index < MAX_ROWS {
            self.rows.resize_with(row.index as usize + 1, Vec::new);
        }
    }

    fn cell(&mut self, cell: &Cell<'_>) -> Result<()> {
        let Some(row) = self.rows.get_mut(cell.at.row as usize).filter(|_| cell.at.column < MAX_COLUMNS) else {
            return Ok(());
        };
        let (kind, value) = match cell.value {
            Value::Empty => ("text", String::new()),
            Value::Text(text) => ("text", text[..text.floor_char_boundary(MAX_TEXT)].to_owned()),
            Value::Number(number) => ("number", number.text.to_owned()),
            Value::Boolean(value) => ("boolean", value.to_string()),
            Value::Date(date) => ("date", date.to_string()),
            Value::Time(time) => ("time", time.to_string()),
            Value::DateTime(moment) => ("datetime", moment.to_string()),
        };
        row.push(GridCell {
            r#type: kind.to_owned(),
            value,
            formula: cell.formula.as_ref().map(|formula| formula.for_xlsx()),
            look: cell.look.0,
            row_span: cell.end.row.min(MAX_ROWS - 1) - cell.at.row + 1,
            column_span: cell.end.column.min(MAX_COLUMNS - 1) - cell.at.column + 1,
        });
        Ok(())
    }

    fn covered_cell(&mut self, _: Reference, _: LookId) -> Result<()> {
        Ok(())
    }

    fn end_row(&mut self, _: Option<f32>) -> Result<()> {
        Ok(())
    }

    fn end_sheet(&mut self, sheet: &Sheet) -> Result<()> {
        let columns = sheet.columns.iter().take(MAX_COLUMNS as usize);
        self.sheets.push(GridSheet {
            name: sheet.name.clone(),
            widths: columns.map(|column| if column.is_hidden { 0.0 } else { column.final_width() }).collect(),
            rows: std::mem::take(&mut self.rows),
            row_count: sheet.rows,
            column_count: sheet.columns.len(),
        });
        self.sheets.truncate(MAX_SHEETS);
        Ok(())
    }

    fn finish(self, Workbook { looks, .. }: &Workbook) -> Result<Grid> {
        Ok(Grid { sheets: self.sheets, looks: looks.styles.iter().map(|style| Look::of(style, looks)).collect() })
    }
}
