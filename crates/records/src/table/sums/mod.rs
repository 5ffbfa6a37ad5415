//! Tells the rows that add up others from the rows of data.
//!
//! No one sign is proof: a customer may be called Total, and an item may cost as much as those before it. A row is left
//! out only where the signs agree and nothing else is in it. Where it may be either, its document fails.

mod label;
mod lookalikes;

use self::label::{Label, MAX_LABEL_BYTES, label};
use self::lookalikes::{Lookalike, Lookalikes};
use super::columns::{Columns, Role};
use crate::grid::{Cell, Row, Summing};
use crate::value::{amounts, is_currency};

/// A sum that was rounded once may miss that of its rounded parts by a cent.
const TOLERANCE: f64 = 0.011;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    /// It is left out.
    Sum,
    MaybeSum,
    /// A footer, or a line such as the tax, under the sum in this row.
    Below(u64),
}

/// The rows that a sum may cover, as indexes.
const DOCUMENT: usize = 0;
const SINCE_SUM: usize = 1;
const ALL: usize = 2;

/// A number as read with a decimal point and with a comma, since the file's habit is not known yet.
type Amount = [f64; 2];

/// What the rows of data have had in one column.
#[derive(Clone, Default)]
struct Above {
    sums: [Amount; 3],
    /// The last one that was not empty.
    text: String,
    /// In the last row.
    content: Content,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Content {
    #[default]
    Empty,
    Amount(Amount),
    /// Or a date, or a truth value.
    Text,
    /// A rate, a currency or an error, which says nothing either way.
    Neutral,
}

/// What speaks for and against one row.
#[derive(Default)]
struct Signs<'a> {
    label: Label,
    /// How many cells have text of their own, and the last such text.
    texts: usize,
    text: &'a str,
    starts_with_label: bool,
    has_other_text: bool,
    cells: usize,
    amounts: usize,
    /// How many of the amounts equal a sum of the rows above, and the most rows that such a sum covers.
    equal: usize,
    covered: u64,
    adds_up_document: bool,
    is_precise: bool,
    /// It leaves a cell empty that the row above has filled.
    has_gap: bool,
    lacks_text: bool,
}

impl<'a> Signs<'a> {
    fn all_add_up(&self) -> bool {
        self.equal > 0 && self.equal == self.amounts
    }

    fn lookalike(&self, row: u64) -> Option<Lookalike<'a>> {
        let Self { text, covered, adds_up_document, is_precise, has_gap, .. } = *self;
        let may_be_label = self.texts == 1 && text.len() <= MAX_LABEL_BYTES;
        (self.all_add_up() && may_be_label && text.contains(char::is_alphabetic)).then_some(Lookalike {
            row,
            text,
            covered,
            is_within_document: adds_up_document,
            is_precise,
            has_gap,
        })
    }
}

pub(super) struct Sums<'c> {
    columns: &'c Columns,
    above: Vec<Above>,
    /// Of the row at hand.
    contents: Vec<Content>,
    rows: [u64; 3],
    /// The sum since which no row of data has come.
    last_sum: Option<u64>,
    /// The first row, if it has nothing but a label and amounts.
    head: Option<(u64, Vec<Content>)>,
    lookalikes: Lookalikes,
}

impl<'c> Sums<'c> {
    pub fn new(columns: &'c Columns) -> Self {
        let above = vec![Above::default(); columns.all.len()];
        Self {
            columns,
            above,
            contents: Vec::new(),
            rows: [0; 3],
            last_sum: None,
            head: None,
            lookalikes: Lookalikes::default(),
        }
    }

    /// Takes the rows in their order, each with whether it would go on with the document before it. `None` is data.
    pub fn judge(&mut self, row: Row<'_>, goes_on: bool) -> Option<Verdict> {
        self.contents.clear();
        self.contents.extend((0..self.above.len()).map(|index| content(row.cell(index))));
        let signs = self.signs(row, goes_on);
        let lookalike = signs.lookalike(row.number);
        let striking = lookalike.filter(Lookalike::is_striking).map(|_| Verdict::MaybeSum);
        let verdict = self.weigh(&signs, row.summing, goes_on).or(striking);
        match verdict {
            Some(Verdict::Below(_)) => {}
            Some(_) => {
                self.last_sum = Some(row.number);
                self.restart(SINCE_SUM);
            }
            None => {
                if self.rows[ALL] == 0 && signs.label == Label::Alone && !signs.has_other_text {
                    self.head = Some((row.number, self.contents.clone()));
                }
                if signs.amounts > 0 {
                    self.lookalikes.note(lookalike);
                }
                self.add(row, goes_on);
            }
        }
        verdict
    }

    /// The rows that were taken for data, but may be sums in the light of the whole file.
    pub fn second_thoughts(&self) -> impl Iterator<Item = u64> {
        self.lookalikes.doubtful().chain(self.sum_at_head())
    }

    /// The first row, if it has turned out to add up those below it.
    fn sum_at_head(&self) -> Option<u64> {
        let (row, contents) = self.head.as_ref()?;
        let is_half = |(content, above): (&Content, &Above)| match content {
            Content::Amount(amount) => is_equal(amount.map(|it| it * 2.0), above.sums[ALL]),
            _ => false,
        };
        contents.iter().zip(&self.above).any(is_half).then_some(*row)
    }

    fn weigh(&self, signs: &Signs<'_>, summing: Summing, goes_on: bool) -> Option<Verdict> {
        let Signs { label, has_other_text, has_gap, .. } = *signs;
        let is_labelled = label >= Label::Alone && !has_other_text;
        let is_bare = label == Label::None && !has_other_text;
        let adds_up = signs.equal > 0 || summing != Summing::No;
        let all_add_up = signs.all_add_up();

        // One row above with the same amount is too little to tell a customer called Total from a sum.
        let is_proven = signs.covered > 1 || (signs.equal > 0 && (goes_on || label == Label::OfGroup));
        if (summing == Summing::Whole && (is_labelled || is_bare)) || (is_labelled && is_proven) {
            return Some(Verdict::Sum);
        }
        let is_suspect = match label {
            _ if summing == Summing::Whole => true,
            _ if self.rows[ALL] == 0 => false,
            Label::None if has_other_text => false,
            Label::None if summing == Summing::Part => true,
            Label::None if signs.lacks_text => adds_up,
            Label::None => all_add_up && signs.covered > 1 && (has_gap || goes_on),
            Label::Alone | Label::OfGroup if is_labelled || (has_gap && signs.starts_with_label) => true,
            // A quantity of 1 after another is no sign.
            _ => all_add_up || summing == Summing::Part || (adds_up && has_gap),
        };
        let is_trailer = goes_on || (has_gap && signs.cells <= 2);
        if is_suspect { Some(Verdict::MaybeSum) } else { self.last_sum.filter(|_| is_trailer).map(Verdict::Below) }
    }

    fn signs<'a>(&self, row: Row<'a>, goes_on: bool) -> Signs<'a> {
        let mut signs = Signs::default();
        for (index, (column, above)) in self.columns.all.iter().zip(&self.above).enumerate() {
            // A document's later rows may repeat its own cells, or leave them out.
            let may_repeat = goes_on && !column.repeats;
            match self.contents[index] {
                Content::Empty if may_repeat => continue,
                Content::Empty => {
                    signs.has_gap |= above.content != Content::Empty;
                    signs.lacks_text |= above.content == Content::Text;
                    continue;
                }
                Content::Amount(_) if may_repeat && column.role != Role::Spare => continue,
                Content::Amount(_) if self.columns.group_by == Some(index) => {}
                Content::Amount(amount) => {
                    let equal = (0..self.rows.len()).filter(|span| is_equal(amount, above.sums[*span]));
                    let covered = equal.map(|span| self.rows[span]).max();
                    signs.amounts += 1;
                    signs.equal += usize::from(covered.is_some());
                    signs.covered = signs.covered.max(covered.unwrap_or(0));
                    signs.adds_up_document |= goes_on && is_equal(amount, above.sums[DOCUMENT]);
                    signs.is_precise |= covered.is_some() && amount.into_iter().any(is_precise);
                }
                Content::Text => {
                    let text = row.cell(index).as_text().unwrap_or_default();
                    // What a row of data has had there is no label.
                    let label = match text == above.text {
                        true if may_repeat => continue,
                        true if self.head.is_none() || self.rows[ALL] > 1 => Label::None,
                        _ => label(text, &above.text),
                    };
                    (signs.texts, signs.text) = (signs.texts + 1, text);
                    signs.has_other_text |= label < Label::Alone;
                    signs.starts_with_label |= label >= Label::Alone && signs.cells == 0;
                    if label > signs.label {
                        signs.label = label;
                    }
                }
                Content::Neutral => {}
            }
            signs.cells += 1;
        }
        signs
    }

    fn add(&mut self, row: Row<'_>, goes_on: bool) {
        if !goes_on {
            self.restart(DOCUMENT);
        }
        self.last_sum = None;
        self.lookalikes.long_documents += usize::from(self.rows[DOCUMENT] == 1);
        self.rows = self.rows.map(|rows| rows + 1);
        for (index, (above, content)) in self.above.iter_mut().zip(&self.contents).enumerate() {
            above.content = *content;
            if let Content::Amount([point, comma]) = content {
                above.sums = above.sums.map(|sum| [sum[0] + point, sum[1] + comma]);
            }
            match row.cell(index) {
                Cell::Text(text) => (**text).clone_into(&mut above.text),
                Cell::Number(figure) if self.columns.group_by == Some(index) => {
                    above.text = figure.decimal().to_string()
                }
                _ => {}
            }
        }
    }

    fn restart(&mut self, span: usize) {
        self.rows[span] = 0;
        self.above.iter_mut().for_each(|above| above.sums[span] = [0.0; 2]);
    }
}

fn content(cell: &Cell<'_>) -> Content {
    match cell {
        Cell::Empty => Content::Empty,
        Cell::Number(figure) if !figure.is_percent() => Content::Amount([figure.value(); 2]),
        Cell::Text(text) if is_currency(text) || text.ends_with('%') => Content::Neutral,
        Cell::Text(text) => amounts(text).map_or(Content::Text, Content::Amount),
        Cell::Moment(_) | Cell::Boolean(_) => Content::Text,
        Cell::Number(_) | Cell::Fault(..) => Content::Neutral,
    }
}

/// Whether four of its digits count, down to the cents.
fn is_precise(amount: f64) -> bool {
    let mut digits = (amount.abs() * 100.0).round() as u64;
    while digits > 0 && digits.is_multiple_of(10) {
        digits /= 10;
    }
    digits >= 1000
}

/// Nothing is the sum of zeros.
fn is_equal(amount: Amount, sum: Amount) -> bool {
    let is_near = |(amount, sum): (f64, f64)| {
        amount != 0.0 && sum != 0.0 && (amount - sum).abs() <= TOLERANCE.min(sum.abs() / 100.0) + sum.abs() * 1e-12
    };
    amount.into_iter().zip(sum).any(is_near)
}
