//! Reads a table document from start to end, and hands each sheet, row and cell to a writer.

mod attributes;
mod cell;
mod definitions;
mod events;

use std::collections::BTreeMap;
use std::fmt::Display;

use crms_base::{Problem, ProblemKind, Result, abridged};
use quick_xml::events::BytesStart;
use rustc_hash::FxHashMap;

use self::attributes::{Optional, attributes};
use self::cell::{CellTag, Cover};
use self::events::Events;
use crate::height::{MAX_HEIGHT, RowFit};
use crate::reference::{MAX_COLUMNS, MAX_ROWS, Reference, legal_sheet_name};
use crate::style::LookId;
use crate::workbook::{Row, Sheet, Workbook, Writer};
use crate::{Context, invalid};

const MAX_SHEETS: usize = 10_000;
/// Excel's limit for one sheet.
const MAX_PAGE_BREAKS: usize = 1023;

pub(crate) fn read<W: Writer>(markup: &str, writer: W, context: Context<'_>) -> Result<W::Output> {
    let mut reader = Reader {
        events: Events::new(markup),
        writer,
        context,
        workbook: Workbook::default(),
        sheet: Sheet::default(),
        place: Place::Workbook,
        column: 0,
        covers: Vec::new(),
        tags_above: Vec::new(),
        row_fit: RowFit::default(),
        width_without_caption: None,
        caption_width: 0.0,
        page_breaks: 0,
        copies: FxHashMap::default(),
        wanted_sheets: BTreeMap::new(),
    };
    reader.workbook().map_err(|problem| reader.placed(problem))?;
    reader.writer.finish(&reader.workbook)
}

struct Reader<'a, W> {
    events: Events<'a>,
    writer: W,
    context: Context<'a>,
    workbook: Workbook,
    sheet: Sheet,
    place: Place,
    /// Where the row's next cell goes.
    column: u32,
    /// For each column, the last merged cell that reaches into it.
    covers: Vec<Cover>,
    /// For each position in a row, the start tag that was last read there.
    tags_above: Vec<Option<CellTag<'a>>>,
    row_fit: RowFit,
    /// The first column's width before this row's text, if that may be a caption: a title or a note alone in its row.
    width_without_caption: Option<f32>,
    /// The widest of the sheet's captions. They spill over the other columns, so they widen only an only one.
    caption_width: f32,
    page_breaks: usize,
    /// For each sheet's name in lower case, how many sheets have asked for it.
    copies: FxHashMap<String, usize>,
    /// The sheets that formulas and links name, each with the first cell that does.
    wanted_sheets: BTreeMap<String, String>,
}

/// The innermost element that is open.
#[derive(Clone, Copy)]
enum Place {
    Workbook,
    Sheet,
    Row,
    Cell,
}

impl<W: Writer> Reader<'_, W> {
    fn workbook(&mut self) -> Result<()> {
        let no_root = || invalid("the template wrote no <workbook>", "Write <workbook><sheet><row><cell>…");
        let root = self.events.child()?.ok_or_else(no_root)?;
        expect(&root, "workbook")?;
        let [csv_sheet] = attributes(&root, ["csv-sheet"])?;
        self.workbook.csv_sheet = csv_sheet.text().map(str::to_owned);
        while let Some(element) = self.events.child()? {
            self.context.budget.charge(16)?;
            match element.name().0 {
                "style" => {
                    definitions::style(&element, &mut self.workbook.looks)?;
                    self.events.end()?;
                }
                "sheet" => {
                    self.start_sheet(definitions::sheet(&element)?)?;
                    self.sheet_content()?;
                    self.end_sheet()?;
                }
                _ => return Err(misplaced(&element, "<style> or <sheet>")),
            }
        }
        self.events.end()?;
        // A list of sheets may be empty, but a file without one is damaged.
        if self.workbook.sheets.is_empty() {
            self.start_sheet(Sheet::default())?;
            self.end_sheet()?;
        }
        let missing = self.wanted_sheets.iter().find(|(name, _)| !self.copies.contains_key(&name.to_lowercase()));
        missing.map_or(Ok(()), |(name, place)| {
            Err(invalid(format!("{place}: there is no sheet {}", abridged(name)), "Name a sheet of this workbook"))
        })
    }

    fn start_sheet(&mut self, sheet: Sheet) -> Result<()> {
        if self.workbook.sheets.len() == MAX_SHEETS {
            return Err(Problem::limit_exceeded("sheets", MAX_SHEETS));
        }
        let name = match sheet.name_as_written.trim() {
            "" => self.distinct_name(&format!("Sheet{}", self.workbook.sheets.len() + 1)),
            name => self.distinct_name(name),
        };
        (self.sheet, self.place, self.page_breaks) = (Sheet { name, ..sheet }, Place::Sheet, 0);
        self.covers.clear();
        self.writer.start_sheet(&self.workbook, &self.sheet)
    }

    fn distinct_name(&mut self, wanted: &str) -> String {
        let first = legal_sheet_name(wanted, 1).to_lowercase();
        loop {
            let copy = self.copies.entry(first.clone()).or_default();
            *copy += 1;
            let (name, is_first) = (legal_sheet_name(wanted, *copy), *copy == 1);
            if is_first || !self.copies.contains_key(&name.to_lowercase()) {
                self.copies.entry(name.to_lowercase()).or_insert(1);
                return name;
            }
        }
    }

    fn sheet_content(&mut self) -> Result<()> {
        while let Some(element) = self.events.child()? {
            match element.name().0 {
                "row" => self.row(&element)?,
                "column" if self.sheet.rows == 0 => {
                    if self.sheet.columns.len() == MAX_COLUMNS as usize {
                        return Err(Problem::limit_exceeded("columns in a sheet", MAX_COLUMNS));
                    }
                    self.sheet.columns.push(definitions::column(&element, &mut self.workbook.looks)?);
                    self.events.end()?;
                }
                _ => return Err(misplaced(&element, "<row>, or <column> before the first row")),
            }
        }
        Ok(())
    }

    fn end_sheet(&mut self) -> Result<()> {
        let merged_rows = self.covers.iter().map(|cover| cover.until_row).max().unwrap_or(0);
        while self.sheet.rows < merged_rows {
            self.start_row(Row { index: self.sheet.rows, ..Row::default() })?;
            self.end_row()?;
        }
        let caption_width = std::mem::take(&mut self.caption_width);
        if let [only] = &mut self.sheet.columns[..] {
            only.content_width = only.content_width.max(caption_width);
        }
        self.writer.end_sheet(&self.sheet)?;
        self.workbook.sheets.push(std::mem::take(&mut self.sheet));
        self.place = Place::Workbook;
        Ok(())
    }

    fn row(&mut self, element: &BytesStart<'_>) -> Result<()> {
        self.place = Place::Row;
        let [style, height, page_break] = attributes(element, ["style", "height", "page-break"])?;
        let look: LookId = definitions::look(&style, &None, &mut self.workbook.looks)?;
        let index = self.sheet.rows;
        let starts_page = page_break.is_true()? && index > 0;
        self.start_row(Row { index, height: height.number(0.0..=MAX_HEIGHT)?, starts_page })?;
        self.cells(look)?;
        self.end_row()
    }

    fn start_row(&mut self, row: Row) -> Result<()> {
        self.page_breaks += usize::from(row.starts_page);
        if W::IS_SPREADSHEET && row.index == MAX_ROWS {
            let hint = "Spread the rows over several sheets, or ask for CSV";
            return Err(Problem::limit_exceeded("rows in a sheet", MAX_ROWS).with_hint(hint));
        }
        if W::IS_SPREADSHEET && self.page_breaks > MAX_PAGE_BREAKS {
            return Err(Problem::limit_exceeded("page breaks in a sheet", MAX_PAGE_BREAKS));
        }
        self.column = 0;
        self.writer.start_row(&row);
        self.context.budget.charge(1 + self.covers.len())
    }

    fn end_row(&mut self) -> Result<()> {
        self.fill_up_to_last_cover()?;
        if let (Some(width), 1) = (self.width_without_caption.take(), self.column) {
            self.caption_width =
                self.caption_width.max(std::mem::replace(&mut self.sheet.columns[0].content_width, width));
        }
        self.writer.end_row(std::mem::take(&mut self.row_fit).height())?;
        self.sheet.rows += 1;
        self.place = Place::Sheet;
        Ok(())
    }

    fn here(&self) -> Reference {
        Reference { row: self.sheet.rows, column: self.column }
    }

    fn describe_place(&self) -> Option<String> {
        let (sheet, row) = (abridged(&self.sheet.name), self.sheet.rows + 1);
        Some(match self.place {
            Place::Workbook => return None,
            Place::Sheet if row == 1 => format!("sheet {sheet}"),
            Place::Sheet => format!("sheet {sheet}, after row {}", row - 1),
            Place::Row => format!("sheet {sheet}, row {row}"),
            Place::Cell => format!("sheet {sheet}, row {row}, cell {}", self.here()),
        })
    }

    fn placed(&self, mut problem: Problem) -> Problem {
        let has_place = matches!(problem.kind, ProblemKind::RenderTableInvalid | ProblemKind::RenderLimitExceeded);
        if let Some(place) = self.describe_place().filter(|_| has_place) {
            problem.detail = format!("{place}: {}", problem.detail);
        }
        problem
    }
}

#[inline]
fn expect(element: &BytesStart<'_>, name: &str) -> Result<()> {
    if element.name().0 == name { Ok(()) } else { Err(misplaced(element, &format!("<{name}>"))) }
}

fn misplaced(element: &BytesStart<'_>, wanted: &str) -> Problem {
    invalid(format!("the element {} does not belong here", abridged(element.name().0)), format!("Write {wanted}"))
}

fn malformed(why: impl Display) -> Problem {
    let why: String = why.to_string().chars().take(200).collect();
    invalid(format!("the XML is broken: {why}"), "Look at what the template wrote, with the format MARKUP")
}
