//! The first reading of a table: what can be known only from all of its rows.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use crms_base::{Result, abridged};

use super::columns::Role;
use super::sums::{Sums, Verdict};
use super::{Grouping, Table};
use crate::grid::Cell;
use crate::value::Spelling;
use crate::wording::Hint;
use crate::{Kind, invalid};

#[derive(Default)]
pub(super) struct Survey {
    pub documents: u64,
    /// The fewest cells that any row has. An export may end every row but the header with a separator.
    pub min_cells: usize,
    /// The rows that are not plain data, by their numbers.
    pub verdicts: BTreeMap<u64, Verdict>,
}

impl Survey {
    /// Also teaches `spelling` how the file writes numbers and dates.
    pub fn new(table: &Table<'_>, spelling: &mut Spelling) -> Result<Self> {
        let mut survey = Self { min_cells: usize::MAX, ..Self::default() };
        let (mut grouping, mut keys, hasher) = (Grouping::default(), HashSet::new(), RandomState::new());
        // The first doubtful number and the first doubtful date.
        let mut doubts: [Option<(u64, usize, String)>; 2] = [None, None];
        let mut sums = Sums::new(&table.columns);
        table.rows(&mut |row| {
            let verdict = sums.judge(row, grouping.goes_on(row, &table.columns));
            survey.verdicts.extend(verdict.map(|verdict| (row.number, verdict)));
            if verdict == Some(Verdict::Sum) {
                return Ok(());
            }
            if grouping.starts_document(row, &table.columns) {
                survey.documents += 1;
                // Two halves of one invoice would each look complete.
                if let Some(key) = grouping.key.as_deref()
                    && verdict.is_none()
                    && !keys.insert(hasher.hash_one(key))
                {
                    let detail =
                        format!("row {} belongs to {}, whose other rows are further up", row.number, abridged(key));
                    return Err(invalid(detail, table.options.wording.hint(Hint::SortGroups)));
                }
            }
            survey.min_cells = survey.min_cells.min(row.cells.len());
            if table.check_width(row, row.cells.len()).is_err() {
                return Ok(());
            }
            let fields = table.columns.all.iter().enumerate().filter(|(_, column)| column.role == Role::Field);
            for (index, column) in fields {
                let Some(text) = row.cell(index).as_text() else { continue };
                let doubt = &mut doubts[usize::from(column.kind != Kind::Number)];
                for line in text.split(|it| column.is_list && it == '\n') {
                    if spelling.observe(line.trim(), index, column.kind) && doubt.is_none() {
                        *doubt = Some((row.number, index, line.to_owned()));
                    }
                }
            }
            Ok(())
        })?;
        survey.verdicts.extend(sums.second_thoughts().map(|row| (row, Verdict::MaybeSum)));
        // One answer settles the whole file, so ask before any document is made.
        for (row, index, text) in doubts.into_iter().flatten() {
            match spelling.read(&Cell::text(text), index, table.columns.all[index].kind, &[]) {
                Err(complaint) if complaint.is_open_question => return Err(table.refusal(row, index, complaint)),
                _ => {}
            }
        }
        Ok(survey)
    }
}
