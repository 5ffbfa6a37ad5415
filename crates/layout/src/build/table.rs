//! Table boxes, with anonymous ones where parts are missing (CSS 2.1, section 17.2.1), and their grid of slots.

use crms_base::{Problem, Result};
use crms_style::{BorderCollapse, CaptionSide, Display, NodeId, StyledDocument, Visibility};
use smallvec::SmallVec;

use super::Builder;
use super::children::{Child, Run, runs};
use super::collapsed_borders::collapse;
use super::derived::Derived;
use crate::tree::{Column, Content, LayoutBox, Row, Section, Style, Table, TableCell};

/// The most columns that a table may have, which is also the most that HTML lets a cell span.
pub const MAX_COLUMNS: usize = 1000;
/// The most rows times columns that a table may have.
pub const MAX_TABLE_SLOTS: usize = 10_000_000;

/// Rows whose cells may still span columns that turn out not to exist.
type DraftRows<'a> = Vec<(LayoutBox<'a>, &'a mut [TableCell<'a>])>;

#[derive(Default)]
struct DraftTable<'a> {
    captions: Vec<LayoutBox<'a>>,
    columns: Vec<Column<'a>>,
    sections: Vec<(LayoutBox<'a>, DraftRows<'a>)>,
}

/// For each column, the first row of the section that no cell above reaches into.
type FreeFrom = SmallVec<[usize; 16]>;

pub fn is_table_part(child: &Child<'_>) -> bool {
    is_table_child(child) || matches!(child.display(), Display::TableRow | Display::TableCell)
}

fn is_table_child(child: &Child<'_>) -> bool {
    use Display::*;
    matches!(
        child.display(),
        TableRowGroup | TableHeaderGroup | TableFooterGroup | TableCaption | TableColumnGroup | TableColumn
    )
}

/// A cell's `colspan` and `rowspan`, read and bounded as HTML does. `rowspan="0"` is as many rows as there can be.
pub fn spans(document: &StyledDocument, cell: NodeId) -> (u16, u16) {
    let columns = span_attribute(document, cell, "colspan").clamp(1, MAX_COLUMNS as u16);
    (columns, Some(span_attribute(document, cell, "rowspan")).filter(|rows| *rows > 0).unwrap_or(u16::MAX))
}

fn span_attribute(document: &StyledDocument, node: NodeId, name: &str) -> u16 {
    let value = document.attribute(node, name).unwrap_or_default().trim_start();
    let digits = &value[..value.bytes().take_while(u8::is_ascii_digit).count()];
    if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u16::MAX) }
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn table(&mut self, style: &'a Style<'a>, children: &[Child<'a>]) -> Result<LayoutBox<'a>> {
        let mut draft = DraftTable::default();
        for run in runs(self.document, children, is_table_child) {
            match run {
                Run::Proper(child) if child.display() == Display::TableCaption => {
                    draft.captions.push(self.element_box(child)?)
                }
                Run::Proper(child) if matches!(child.display(), Display::TableColumnGroup | Display::TableColumn) => {
                    self.add_columns(child, None, &mut draft.columns)?;
                }
                run => draft.sections.push(self.table_part(style, Display::TableRowGroup, run, Self::rows)?),
            }
        }
        let captions = std::mem::take(&mut draft.captions);
        if captions.is_empty() {
            return self.finish_table(style, draft);
        }
        let inner = self.derived_style(style, Derived::WrappedTable);
        let (above, below): (Vec<_>, Vec<_>) =
            captions.into_iter().partition(|caption| caption.style.caption_side == CaptionSide::Top);
        let mut boxes = Vec::from_iter(above.into_iter().chain([self.finish_table(inner, draft)?]).chain(below));
        // A caption stays with its table.
        for block in &mut boxes[1..] {
            block.boundaries.start.merge(crms_style::BreakBetween::Avoid);
        }
        let wrapper = self.derived_style(style, Derived::TableWrapper);
        Ok(self.container(wrapper, Content::Blocks(self.cx.keep_all(boxes))))
    }

    /// Builds a row group or row, from its element or around stray children, and what `build` makes of its children.
    fn table_part<T: Default>(
        &mut self,
        parent: &'a Style<'a>,
        display: Display,
        run: Run<'_, 'a>,
        build: impl FnOnce(&mut Self, &'a Style<'a>, &[Child<'a>]) -> Result<T>,
    ) -> Result<(LayoutBox<'a>, T)> {
        let mut parts = T::default();
        let source = match run {
            Run::Proper(child) => self.inside(child, |builder, _| {
                let children = builder.children(child);
                parts = build(builder, child.style, &children)?;
                Ok(builder.container(child.style, Content::Blocks(&[])))
            })?,
            Run::Stray(children) => {
                let (style, outer_tag) = (self.anonymous_style(parent, display), self.tags.enter_anonymous(display));
                parts = build(self, style, children)?;
                self.tags.leave(outer_tag);
                self.container(style, Content::Blocks(&[]))
            }
        };
        Ok((source, parts))
    }

    fn rows(&mut self, section: &'a Style<'a>, children: &[Child<'a>]) -> Result<DraftRows<'a>> {
        let is_collapsed = |run: &Run<'_, 'a>| match run {
            Run::Proper(row) => row.style.visibility == Visibility::Collapse,
            Run::Stray(_) => section.visibility == Visibility::Collapse,
        };
        let runs = runs(self.document, children, |child| child.display() == Display::TableRow)
            .filter(|run| !is_collapsed(run));
        let (count, mut free_from) = (runs.clone().count(), FreeFrom::new());
        let mut rows = DraftRows::with_capacity(count);
        for (index, run) in runs.enumerate() {
            let cells = |builder: &mut Self, row, children: &[Child<'a>]| {
                builder.cells(row, children, index..count, &mut free_from)
            };
            let (mut source, cells) = self.table_part(section, Display::TableRow, run, cells)?;
            for cell in cells.iter() {
                source.boundaries.merge(cell.source.boundaries, cell.source.boundaries);
            }
            rows.push((source, cells));
        }
        Ok(rows)
    }

    /// `rows` are the row and those after it in its section.
    fn cells(
        &mut self,
        row: &'a Style<'a>,
        children: &[Child<'a>],
        rows: std::ops::Range<usize>,
        free_from: &mut FreeFrom,
    ) -> Result<&'a mut [TableCell<'a>]> {
        let mut cells = SmallVec::<[TableCell<'a>; 8]>::new();
        let mut column = 0;
        for run in runs(self.document, children, |child| child.display() == Display::TableCell) {
            let (source, (column_span, row_span)) = match run {
                Run::Proper(child) if child.kind.is_element() && self.document.has_attributes(child.node) => {
                    (self.element_box(child)?, spans(self.document, child.node))
                }
                Run::Proper(child) => (self.element_box(child)?, (1, 1)),
                Run::Stray(children) => (self.anonymous_block(row, Display::TableCell, children)?, (1, 1)),
            };
            column += free_from.iter().skip(column).take_while(|free| **free > rows.start).count();
            if column >= MAX_COLUMNS {
                return Err(Problem::limit_exceeded("columns in a table", MAX_COLUMNS));
            }
            let (row_span, end) = (usize::from(row_span).min(rows.len()), column + usize::from(column_span));
            if row_span > 1 {
                free_from.resize(free_from.len().max(end), 0);
                free_from[column..end].iter_mut().for_each(|free| *free = (*free).max(rows.start + row_span));
            }
            cells.push(TableCell { source, column: column as u16, column_span, row_span: row_span as u16 });
            column = end;
        }
        Ok(self.cx.arena.cells.alloc_extend(cells))
    }

    fn add_columns(
        &mut self,
        child: Child<'a>,
        group: Option<&'a LayoutBox<'a>>,
        columns: &mut Vec<Column<'a>>,
    ) -> Result<()> {
        let source = Some(self.cx.keep(LayoutBox::empty(child.style)));
        let (mut column, before) = (Column { group, column: source }, columns.len());
        if child.display() == Display::TableColumnGroup {
            column = Column { group: source, column: None };
            for inner in self.children(child).into_iter().filter(|inner| inner.display() == Display::TableColumn) {
                self.add_columns(inner, source, columns)?;
            }
        }
        if columns.len() == before {
            columns.resize(before + usize::from(span_attribute(self.document, child.node, "span").max(1)), column);
        }
        if columns.len() > MAX_COLUMNS {
            return Err(Problem::limit_exceeded("columns in a table", MAX_COLUMNS));
        }
        Ok(())
    }

    fn finish_table(
        &mut self,
        style: &'a Style<'a>,
        DraftTable { mut columns, mut sections, .. }: DraftTable<'a>,
    ) -> Result<LayoutBox<'a>> {
        sections.retain(|(_, rows)| !rows.is_empty());
        let find = |sections: &[(LayoutBox<'_>, _)], display| {
            sections.iter().position(|(source, _)| source.style.display == display)
        };
        let has_header =
            find(&sections, Display::TableHeaderGroup).map(|index| sections[..=index].rotate_right(1)).is_some();
        let has_footer =
            find(&sections, Display::TableFooterGroup).map(|index| sections[index..].rotate_left(1)).is_some();

        // `colspan="99"` means "to the end": columns in which no cell starts are not made for it.
        let rows = || sections.iter().flat_map(|(_, rows)| rows);
        let used =
            rows().filter_map(|(_, cells)| cells.last()).map(|cell| usize::from(cell.column) + 1).max().unwrap_or(0);
        columns.resize(columns.len().max(used), Column::default());
        if rows().count().saturating_mul(columns.len()) > MAX_TABLE_SLOTS {
            return Err(Problem::limit_exceeded("rows times columns in a table", MAX_TABLE_SLOTS));
        }
        let mut next_row = 0;
        let sections = Vec::from_iter(sections.into_iter().map(|(mut source, rows)| {
            let rows = self.cx.keep_all(rows.into_iter().map(|(source, cells)| {
                cells
                    .iter_mut()
                    .for_each(|cell| cell.column_span = cell.column_span.min(columns.len() as u16 - cell.column));
                Row { source, cells }
            }));
            source.boundaries.merge(rows[0].source.boundaries, rows[rows.len() - 1].source.boundaries);
            next_row += rows.len();
            Section { source, rows, first_row: next_row - rows.len() }
        }));
        let (sections, columns) = (self.cx.keep_all(sections), self.cx.keep_all(columns));
        let mut table =
            Table { sections, has_header, has_footer, columns, collapsed: None, measures: Default::default() };
        if style.border_collapse == BorderCollapse::Collapse {
            table.collapsed = Some(collapse(self.cx, &table, style)?);
        }
        let mut built = self.container(style, Content::Table(self.cx.keep(table)));
        if let (Some(first), Some(last)) = (sections.first(), sections.last()) {
            built.boundaries.merge(first.source.boundaries, last.source.boundaries);
        }
        Ok(built)
    }
}
