//! Fits a row to a merged cell whose text wraps. A viewer of XLSX fits rows by their other cells only, and hides the
//! rest of such a text.

use crate::style::Style;
use crate::value::Value;
use crate::width::text_width;
use crate::workbook::{Cell, Column};

/// Excel's limit, in points.
pub(crate) const MAX_HEIGHT: f32 = 409.0;
/// The height of a line, for each point of the font's size.
const LINE_HEIGHT: f32 = 1.3;

/// What the wrapped texts of one row need.
#[derive(Clone, Copy, Default)]
pub(crate) struct RowFit {
    height: f32,
    has_merged_text: bool,
}

impl RowFit {
    /// Takes a cell whose style wraps. Columns only grow later, so the estimate errs on the tall side.
    pub fn add(&mut self, cell: &Cell<'_>, style: &Style, columns: &[Column]) {
        let Value::Text(text) = cell.value else { return };
        let shown = columns[cell.at.column as usize..=cell.end.column as usize].iter().filter(|x| !x.is_hidden);
        let room = shown.map(Column::final_width).sum::<f32>() / style.scale();
        let lines: f32 = text.split('\n').map(|paragraph| lines(paragraph, room.max(1.0))).sum();
        let rows_below = (cell.end.row - cell.at.row) as f32 * Style::default().points();
        self.height = self.height.max((lines * style.points() - rows_below) * LINE_HEIGHT);
        self.has_merged_text |= cell.end != cell.at && lines > 1.0 && room > 0.0;
    }

    /// In points. `None` if the viewer finds the right height itself.
    pub fn height(self) -> Option<f32> {
        let is_needed = self.has_merged_text && self.height > Style::default().points() * LINE_HEIGHT;
        is_needed.then(|| self.height.ceil().min(MAX_HEIGHT))
    }
}

fn lines(paragraph: &str, room: f32) -> f32 {
    let (mut lines, mut used) = (1.0, 0.0);
    for word in paragraph.split_inclusive(' ').map(text_width) {
        if used > 0.0 && used + word > room {
            (lines, used) = (lines + 1.0, 0.0);
        }
        // A word that is longer than the line is cut.
        let cuts = ((used + word) / room).ceil().max(1.0) - 1.0;
        (lines, used) = (lines + cuts, used + word - cuts * room);
    }
    lines
}
