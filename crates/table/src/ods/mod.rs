//! ODS: an OpenDocument 1.2 spreadsheet. All sheets lie in `content.xml`, after the styles that they turn out to need.

mod cell;
mod number_style;
mod settings;
mod styles;

use crms_base::{Budget, Result};
use crms_office::xml::{DECLARATION, Escaped};
use crms_office::{Archive, Deflated, Deflater, put};

use self::styles::Sizes;
use crate::Context;
use crate::reference::{Reference, quoted};
use crate::style::LookId;
use crate::workbook::{Cell, Row, Sheet, Workbook, Writer};

const MEDIA_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";
const ROOT_ATTRIBUTES: &str = concat!(
    r#"office:version="1.2" xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0""#,
    r#" xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0""#,
    r#" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0""#,
    r#" xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0""#,
    r#" xmlns:number="urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0""#,
    r#" xmlns:config="urn:oasis:names:tc:opendocument:xmlns:config:1.0""#,
    r#" xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0""#,
    r#" xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" xmlns:xlink="http://www.w3.org/1999/xlink""#,
    r#" xmlns:loext="urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0""#,
    r#" xmlns:ooo="http://openoffice.org/2004/office""#,
);

pub(crate) struct Ods<'a> {
    budget: &'a Budget,
    /// For each sheet that has ended, its columns and its rows.
    tables: Vec<[Deflated; 2]>,
    /// The bytes of those.
    size: usize,
    rows: Deflater<'a>,
    sizes: Sizes,
    /// How many more rows belong in `<table:table-header-rows>`.
    header_rows: u32,
    is_row_empty: bool,
}

impl<'a> Ods<'a> {
    pub fn new(Context { budget, .. }: Context<'a>) -> Self {
        let (rows, sizes) = (Deflater::new(budget), Sizes::default());
        Self { budget, tables: Vec::new(), size: 0, rows, sizes, header_rows: 0, is_row_empty: true }
    }

    fn end_header_rows(&mut self) {
        self.header_rows = 0;
        self.rows.text.push_str("</table:table-header-rows>");
    }
}

impl Writer for Ods<'_> {
    type Output = Vec<u8>;

    fn start_sheet(&mut self, _: &Workbook, sheet: &Sheet) -> Result<()> {
        self.header_rows = sheet.print.repeat_rows;
        if self.header_rows > 0 {
            self.rows.text.push_str("<table:table-header-rows>");
        }
        Ok(())
    }

    fn start_row(&mut self, row: &Row) {
        match self.sizes.row(row) {
            Some(style) => put!(self.rows.text, r#"<table:table-row table:style-name="r{style}">"#),
            None => self.rows.text.push_str("<table:table-row>"),
        }
        self.is_row_empty = true;
    }

    #[inline]
    fn cell(&mut self, cell: &Cell<'_>) -> Result<()> {
        self.is_row_empty = false;
        cell::write(cell, &mut self.rows.text);
        self.rows.drain()
    }

    fn covered_cell(&mut self, _: Reference, look: LookId) -> Result<()> {
        self.is_row_empty = false;
        put!(self.rows.text, r#"<table:covered-table-cell table:style-name="c{}"/>"#, look.0);
        self.rows.drain()
    }

    fn end_row(&mut self, _: Option<f32>) -> Result<()> {
        // The schema wants a cell in every row, and a row and a column in every table.
        if self.is_row_empty {
            self.rows.text.push_str("<table:table-cell/>");
        }
        self.rows.text.push_str("</table:table-row>");
        match self.header_rows {
            0 => {}
            1 => self.end_header_rows(),
            _ => self.header_rows -= 1,
        }
        self.rows.drain()
    }

    fn end_sheet(&mut self, sheet: &Sheet) -> Result<()> {
        if sheet.rows == 0 {
            self.start_row(&Row::default());
            self.end_row(None)?;
        }
        if self.header_rows > 0 {
            self.end_header_rows();
        }
        self.rows.text.push_str("</table:table>");
        let (name, index) = (Escaped(&sheet.name), self.tables.len());
        let mut start = format!(r#"<table:table table:name="{name}" table:style-name="t{index}">"#);
        for column in &sheet.columns {
            let (style, hidden) = (self.sizes.column(column), [" table:visibility=\"collapse\"", ""]);
            put!(start, r#"<table:table-column table:style-name="w{style}"{}"#, hidden[usize::from(!column.is_hidden)]);
            put!(start, r#" table:default-cell-style-name="c{}"/>"#, column.look.0);
        }
        if sheet.columns.is_empty() {
            start.push_str("<table:table-column/>");
        }
        let table = [Deflated::new(start, self.budget)?, self.rows.finish()?];
        self.size += table.iter().map(Deflated::size).sum::<usize>();
        self.tables.push(table);
        self.budget.check_output(self.size)
    }

    fn finish(self, workbook: &Workbook) -> Result<Vec<u8>> {
        let mut start = format!("{DECLARATION}<office:document-content {ROOT_ATTRIBUTES}>");
        styles::write_automatic(workbook, &self.sizes, &mut start);
        start.push_str("<office:body><office:spreadsheet>");
        // Without this, criteria such as "a*" would be regular expressions, and not what they are in Excel.
        start.push_str(r#"<table:calculation-settings table:case-sensitive="false" table:use-wildcards="true""#);
        start.push_str(r#" table:use-regular-expressions="false" table:automatic-find-labels="false"/>"#);
        let end = filters(&workbook.sheets) + "</office:spreadsheet></office:body></office:document-content>";
        let [start, end] = [Deflated::new(start, self.budget)?, Deflated::new(end, self.budget)?];
        let content: Vec<&Deflated> = [&start].into_iter().chain(self.tables.as_flattened()).chain([&end]).collect();

        let mut archive = Archive::new(self.budget);
        archive.add_stored("mimetype", MEDIA_TYPE.as_bytes())?;
        archive.add_deflated("content.xml", &content)?;
        archive.add("styles.xml", styles::part(&workbook.sheets))?;
        archive.add("settings.xml", settings::part(&workbook.sheets))?;
        archive.add("META-INF/manifest.xml", manifest())?;
        archive.finish()
    }
}

fn filters(sheets: &[Sheet]) -> String {
    let mut out = "<table:database-ranges>".to_owned();
    for (index, sheet) in sheets.iter().enumerate() {
        let Some([first, last]) = sheet.filter() else { continue };
        // LibreOffice knows a sheet's own filter by this name.
        put!(out, r#"<table:database-range table:name="__Anonymous_Sheet_DB__{index}""#);
        put!(out, r#" table:target-range-address="{0}.{first}:{0}.{last}""#, Escaped(&quoted(&sheet.name)));
        out.push_str(r#" table:display-filter-buttons="true"/>"#);
    }
    out + "</table:database-ranges>"
}

fn manifest() -> String {
    let mut out = format!(r#"{DECLARATION}<manifest:manifest manifest:version="1.2""#);
    out.push_str(r#" xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">"#);
    let parts = ["content.xml", "styles.xml", "settings.xml"].map(|path| (path, "text/xml"));
    for (path, media_type) in [("/", MEDIA_TYPE)].into_iter().chain(parts) {
        put!(out, r#"<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{media_type}"/>"#);
    }
    out + "</manifest:manifest>"
}
