//! The words with which people and spreadsheets label a sum.

use crate::value::is_currency;

/// In English, German, French, Italian, Spanish, Portuguese and Dutch.
const LABELS: &[&str] = &[
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "grandtotal",
    "sum",
    "summe",
    "summen",
    "gesamt",
    "insgesamt",
    "gesamtsumme",
    "gesamtbetrag",
    "gesamtergebnis",
    "zwischensumme",
    "endsumme",
    "ergebnis",
    "teilergebnis",
    "somme",
    "totaux",
    "totale",
    "subtotale",
    "somma",
    "suma",
    "soma",
    "totaal",
    "subtotaal",
    "eindtotaal",
];
/// Words that leave a label a label, as in "Grand total".
const QUALIFIERS: &[&str] =
    &["grand", "sub", "sous", "général", "general", "generale", "geral", "amount", "due", "net", "netto", "result"];
/// A longer text is a sentence.
pub(super) const MAX_LABEL_BYTES: usize = 120;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Label {
    #[default]
    None,
    /// "Total Energies", or "Total for March".
    Word,
    /// "Grand total:"
    Alone,
    /// "Ann Total" below "Ann", as a spreadsheet labels its subtotals.
    OfGroup,
}

/// `above` is the last text of data in the same column.
pub(super) fn label(text: &str, above: &str) -> Label {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
    }
    let is_in = |list: &[&str], word: &str| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    if text.len() > MAX_LABEL_BYTES || !words(text).any(|word| is_in(LABELS, word)) {
        return Label::None;
    }
    let rest = || words(text).filter(|word| !is_in(LABELS, word));
    if rest().all(|word| is_in(QUALIFIERS, &word.to_lowercase()) || is_currency(word)) {
        Label::Alone
    } else if rest().eq(words(above)) {
        Label::OfGroup
    } else {
        Label::Word
    }
}
