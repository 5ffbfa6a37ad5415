//! XLSX: SpreadsheetML (ECMA-376 part 1, clause 18). Texts stand in their cells, so no table of them has to be kept.

mod cell;
mod sheet;
mod styles;

use crms_base::Result;
use crms_office::opc::{ContentTypes, RELATIONSHIP, Relationships};
use crms_office::xml::{DECLARATION, Escaped};
use crms_office::{Archive, Deflated, Deflater, put};

use self::sheet::Trailer;
use crate::Context;
use crate::reference::{Reference, quoted};
use crate::style::LookId;
use crate::value::Value;
use crate::workbook::{Cell, Row, Sheet, Workbook, Writer};

const NAMESPACE: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const MEDIA_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";

pub(crate) struct Xlsx<'a> {
    context: Context<'a>,
    archive: Archive<'a>,
    rows: Deflater<'a>,
    trailer: Trailer,
    sheets: usize,
    /// What the author has given the open row.
    height: Option<f32>,
    /// Where in `rows.text` that row's height goes.
    attributes_end: usize,
    /// A formula has no value, so the viewer has to compute it.
    needs_calculation: bool,
}

impl<'a> Xlsx<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let (archive, rows) = (Archive::new(context.budget), Deflater::new(context.budget));
        Self {
            context,
            archive,
            rows,
            trailer: Trailer::default(),
            sheets: 0,
            height: None,
            attributes_end: 0,
            needs_calculation: false,
        }
    }
}

impl Writer for Xlsx<'_> {
    type Output = Vec<u8>;

    fn start_sheet(&mut self, _: &Workbook, _: &Sheet) -> Result<()> {
        self.sheets += 1;
        Ok(())
    }

    fn start_row(&mut self, row: &Row) {
        self.rows.text.extend(["<row r=\"", itoa::Buffer::new().format(row.index + 1)]);
        (self.height, self.attributes_end) = (row.height, self.rows.text.len());
        self.rows.text.push_str("\">");
        self.trailer.page_breaks.extend(row.starts_page.then_some(row.index));
    }

    #[inline]
    fn cell(&mut self, cell: &Cell<'_>) -> Result<()> {
        self.needs_calculation |= cell.formula.is_some() && matches!(cell.value, Value::Empty);
        cell::write(cell, self.context.warnings, &mut self.rows.text);
        self.trailer.note(cell)
    }

    fn covered_cell(&mut self, at: Reference, look: LookId) -> Result<()> {
        self.cell(&Cell { at, end: at, value: Value::Empty, look, formula: None, link: None })
    }

    fn end_row(&mut self, fitted_height: Option<f32>) -> Result<()> {
        if let Some(height) = self.height.or(fitted_height) {
            self.rows.text.insert_str(self.attributes_end, &format!(r#"" ht="{height}" customHeight="1"#));
        }
        self.rows.text.push_str("</row>");
        self.rows.drain()
    }

    fn end_sheet(&mut self, sheet: &Sheet) -> Result<()> {
        let (budget, name) = (self.context.budget, format!("xl/worksheets/sheet{}.xml", self.sheets));
        let trailer = std::mem::take(&mut self.trailer);
        trailer.write(sheet, &mut self.rows.text);
        let rows = self.rows.finish()?;
        let start = Deflated::new(sheet::start(sheet, self.sheets == 1), budget)?;
        self.archive.add_deflated(&name, &[&start, &rows])?;
        trailer.relationships.write(&name, &mut self.archive)
    }

    fn finish(mut self, workbook: &Workbook) -> Result<Vec<u8>> {
        let (mut types, mut root, mut parts) = <(ContentTypes, Relationships, Relationships)>::default();
        root.add("rId1", "officeDocument", "xl/workbook.xml", false);
        types.add("xl/workbook.xml", &format!("{MEDIA_TYPE}.sheet.main+xml"));
        parts.add("styles", "styles", "styles.xml", false);
        types.add("xl/styles.xml", &format!("{MEDIA_TYPE}.styles+xml"));
        for number in 1..=self.sheets {
            parts.add(&format!("rId{number}"), "worksheet", &format!("worksheets/sheet{number}.xml"), false);
            types.add(&format!("xl/worksheets/sheet{number}.xml"), &format!("{MEDIA_TYPE}.worksheet+xml"));
        }
        types.write(&mut self.archive)?;
        root.write("", &mut self.archive)?;
        parts.write("xl/workbook.xml", &mut self.archive)?;
        self.archive.add("xl/workbook.xml", workbook_part(&workbook.sheets, self.needs_calculation))?;
        self.archive.add("xl/styles.xml", styles::part(&workbook.looks))?;
        self.archive.finish()
    }
}

fn workbook_part(sheets: &[Sheet], needs_calculation: bool) -> String {
    let (mut out, mut names) = (DECLARATION.to_owned(), String::new());
    put!(
        out,
        r#"<workbook xmlns="{NAMESPACE}" xmlns:r="{RELATIONSHIP}"><bookViews><workbookView/></bookViews><sheets>"#
    );
    for (index, sheet) in sheets.iter().enumerate() {
        put!(out, r#"<sheet name="{}" sheetId="{id}" r:id="rId{id}"/>"#, Escaped(&sheet.name), id = index + 1);
        let mut define = |name: &str, more: &str, area: String| {
            put!(names, r#"<definedName name="_xlnm.{name}" localSheetId="{index}"{more}>"#);
            put!(names, "{}!{area}</definedName>", Escaped(&quoted(&sheet.name)));
        };
        if let Some([first, last]) = sheet.filter() {
            define("_FilterDatabase", r#" hidden="1""#, format!("{}:{}", first.absolute(), last.absolute()));
        }
        if sheet.print.repeat_rows > 0 {
            define("Print_Titles", "", format!("$1:${}", sheet.print.repeat_rows));
        }
    }
    out.push_str("</sheets>");
    if !names.is_empty() {
        put!(out, "<definedNames>{names}</definedNames>");
    }
    put!(out, r#"<calcPr fullCalcOnLoad="{}"/></workbook>"#, u8::from(needs_calculation));
    out
}
