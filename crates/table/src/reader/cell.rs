//! `<cell>`: its value, its look, and the places that it covers.

use crms_base::{Problem, Result, abridged};
use crms_office::opc::link_target;
use quick_xml::events::BytesStart;

use super::attributes::{Optional, attributes};
use super::{Place, Reader, definitions, expect};
use crate::formula::{Formula, split_sheet};
use crate::invalid;
use crate::reference::{MAX_COLUMNS, MAX_ROWS, Reference};
use crate::style::{LookId, Need};
use crate::value::{MAX_DIGITS, Type, Value};
use crate::workbook::{Cell, Column, Link, Writer};

/// Excel's limit, in UTF-16 units.
const MAX_TEXT: usize = 32_767;

/// A merged cell, as one of its columns sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    /// The first row that is free again.
    pub until_row: u32,
    look: LookId,
}

/// What a cell's start tag says, but for its formula and link.
#[derive(Clone, Copy)]
pub(super) struct CellTag<'a> {
    /// As it is written.
    text: &'a str,
    kind: Type,
    look: LookId,
    rowspan: u32,
    colspan: u32,
}

impl<'a, W: Writer> Reader<'a, W> {
    /// Reads the cells of the open row, and closes it.
    pub(super) fn cells(&mut self, row_look: LookId) -> Result<()> {
        for position in 0.. {
            if let Some(&Some(tag)) = self.tags_above.get(position)
                && let Some(content) = self.events.plain_child(tag.text, "</cell>")
            {
                self.start_cell()?;
                self.cell(tag, content, row_look, None, None)?;
                continue;
            }
            let Some(element) = self.events.child()? else { break };
            expect(&element, "cell")?;
            let tag = self.parse_cell(&element, row_look)?;
            self.tags_above.resize(self.tags_above.len().max(position + 1), None);
            self.tags_above[position] = tag;
        }
        Ok(())
    }

    #[inline]
    fn start_cell(&mut self) -> Result<()> {
        while let Some(look) = self.cover() {
            self.writer.covered_cell(self.here(), look)?;
            self.column += 1;
        }
        self.place = Place::Cell;
        Ok(())
    }

    /// Gives the tag, if it says all that there is to know about another cell that is written alike.
    #[inline(never)]
    fn parse_cell(&mut self, element: &BytesStart<'_>, row_look: LookId) -> Result<Option<CellTag<'a>>> {
        self.start_cell()?;
        let [kind, style, format, formula, link, colspan, rowspan] =
            attributes(element, ["type", "style", "format", "formula", "link", "colspan", "rowspan"])?;
        let tag = CellTag {
            text: self.events.start_tag(element),
            kind: kind.choice(&Type::NAMES)?.unwrap_or_default(),
            look: definitions::look(&style, &format, &mut self.workbook.looks)?,
            rowspan: rowspan.number(1..=MAX_ROWS)?.unwrap_or(1),
            colspan: colspan.number(1..=MAX_COLUMNS)?.unwrap_or(1),
        };
        let content = self.events.text()?;
        self.cell(tag, &content, row_look, formula.text(), link.text())?;
        Ok((formula.is_none() && link.is_none()).then_some(tag))
    }

    #[inline(always)]
    fn cell(
        &mut self,
        tag: CellTag<'_>,
        content: &str,
        row_look: LookId,
        formula: Option<&str>,
        link: Option<&str>,
    ) -> Result<()> {
        self.context.budget.charge(2 + content.len() / 16)?;
        let value = Value::parse(content, tag.kind, self.context.time_zone)?;
        let value = if W::IS_SPREADSHEET { self.for_spreadsheet(value)? } else { value };
        let formula = formula.map(Formula::parse).transpose()?;
        formula.iter().flat_map(Formula::sheets).for_each(|sheet| self.want_sheet(sheet));
        let link = link.filter(|_| !matches!(value, Value::Empty)).and_then(|address| self.link(address));

        let at = self.here();
        let end = Reference { row: at.row + tag.rowspan - 1, column: at.column + tag.colspan - 1 };
        if end.column >= MAX_COLUMNS {
            return Err(Problem::limit_exceeded("columns in a sheet", MAX_COLUMNS));
        }
        if self.sheet.columns.len() <= end.column as usize {
            self.sheet.columns.resize(end.column as usize + 1, Column::default());
        }

        let (looks, column) = (&mut self.workbook.looks, &mut self.sheet.columns[at.column as usize]);

        let mut look = LookId::default();
        if W::IS_SPREADSHEET {
            let shown =
                if formula.is_some() && matches!(value, Value::Empty) { Value::example(tag.kind) } else { value };
            look = Need::of(shown).map_or(Ok(look), |need| looks.needed(need))?;
            if link.is_some() {
                let linked = looks.needed(Need::Link)?;
                look = looks.layer(look, linked)?;
            }
            for over in [column.look, row_look, tag.look] {
                look = looks.layer(look, over)?;
            }
            if column.width.is_none() && end.column == at.column {
                if at.column == 0 && matches!(value, Value::Text(_)) && looks[look].spills() {
                    self.width_without_caption = Some(column.content_width);
                }
                column.fit(shown, look, looks, self.sheet.filter_row == Some(at.row));
            }
        }
        if end != at {
            self.merge(at, end, look)?;
        }
        let (cell, style) = (Cell { at, end, value, look, formula, link }, &self.workbook.looks[look]);
        if style.wrap == Some(true) {
            self.row_fit.add(&cell, style, &self.sheet.columns);
        }
        self.writer.cell(&cell)?;
        self.column += 1;
        self.place = Place::Row;
        Ok(())
    }

    /// Writes what the row has left out, as far as a merged cell reaches into it.
    pub(super) fn fill_up_to_last_cover(&mut self) -> Result<()> {
        let last = self.covers.iter().rposition(|cover| cover.until_row > self.sheet.rows);
        while last.is_some_and(|last| self.column as usize <= last) {
            let (at, look) = (self.here(), LookId::default());
            match self.cover() {
                Some(look) => self.writer.covered_cell(at, look)?,
                None => {
                    self.writer.cell(&Cell { at, end: at, value: Value::Empty, look, formula: None, link: None })?
                }
            }
            self.column += 1;
        }
        Ok(())
    }

    /// The look of the merged cell that covers the next place, if one does.
    #[inline]
    fn cover(&self) -> Option<LookId> {
        self.covers.get(self.column as usize).filter(|cover| cover.until_row > self.sheet.rows).map(|cover| cover.look)
    }

    fn merge(&mut self, at: Reference, end: Reference, look: LookId) -> Result<()> {
        self.covers.resize(self.covers.len().max(end.column as usize + 1), Cover::default());
        let covers = &mut self.covers[at.column as usize..=end.column as usize];
        if covers.iter().any(|cover| cover.until_row > at.row) {
            return Err(invalid("it overlaps a merged cell from a row above", "Lower its colspan or that rowspan"));
        }
        covers.fill(Cover { until_row: end.row + 1, look });
        self.context.budget.charge(covers.len())
    }

    #[inline(always)]
    fn for_spreadsheet<'v>(&self, value: Value<'v>) -> Result<Value<'v>> {
        let value = match value {
            Value::Number(number) if number.is_too_long => {
                self.warn_of_long_number();
                Value::Text(number.text)
            }
            _ => value,
        };
        match value {
            Value::Text(text) if text.len() > MAX_TEXT && text.encode_utf16().count() > MAX_TEXT => {
                Err(Problem::limit_exceeded("characters in a cell", MAX_TEXT))
            }
            _ => Ok(value),
        }
    }

    #[cold]
    fn warn_of_long_number(&self) {
        let detail = format!(
            "sheet {}, column {}: a number with more than {MAX_DIGITS} digits is written as text, since a spreadsheet \
             would round it",
            abridged(&self.sheet.name),
            self.column + 1
        );
        self.context.warnings.warn("table-number-as-text", detail);
    }

    fn link(&mut self, address: &str) -> Option<Link> {
        let Some(target) = address.trim().strip_prefix('#') else { return link_target(address).map(Link::Uri) };
        let (sheet, cell) = split_sheet(target).unwrap_or_else(|| (self.sheet.name.clone(), target));
        let at = Reference::parse(cell)?;
        self.want_sheet(&sheet);
        Some(Link::Cell { sheet, at })
    }

    fn want_sheet(&mut self, name: &str) {
        if !self.wanted_sheets.contains_key(name) {
            self.wanted_sheets.insert(name.to_owned(), self.describe_place().unwrap_or_default());
        }
    }
}
