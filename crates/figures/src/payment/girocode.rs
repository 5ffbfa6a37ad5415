//! The QR code for a SEPA credit transfer (EPC069-12), known as GiroCode.

use crms_base::{Result, abridged, is_bic};
use crms_ftl::Call;
use iban::{Iban, IbanLike};

use super::particulars::{Summary, amount, code, iban, line, required};
use super::reference::{is_creditor_reference, looks_like_creditor_reference};
use crate::barcode::qr::{self, QUIET_ZONE};
use crate::fields::{Fields, mistake};
use crate::svg::{Frame, Svg};

const KEYS: [&str; 11] =
    ["name", "iban", "bic", "amount", "currency", "reference", "text", "purpose", "note", "width", "alt"];

/// What version 13 holds at level M, the largest symbol that the guideline allows.
const MAX_BYTES: usize = 331;

/// With its quiet zone. Even the largest symbol then has modules of almost 0.4 mm, and all invoices look alike.
const MILLIMETRES_WIDE: f64 = 30.0;

/// The countries whose accounts need no BIC.
const EEA: [&str; 30] = [
    "AT", "BE", "BG", "CY", "CZ", "DE", "DK", "EE", "ES", "FI", "FR", "GR", "HR", "HU", "IE", "IS", "IT", "LI", "LT",
    "LU", "LV", "MT", "NL", "NO", "PL", "PT", "RO", "SE", "SI", "SK",
];

/// `crms.girocode({"name": …, "iban": …, "amount": …})`.
pub fn girocode(call: &Call<'_>) -> Result<String> {
    let fields = Fields::sole("girocode", call.arguments, &KEYS)?;
    let (name, iban) = (required(&fields, "name", line(&fields, "name", 70)?)?, iban(&fields)?);
    let (bic, amount, purpose) = (bic(&fields, &iban)?, amount(&fields)?, purpose(&fields)?);
    let (reference, text, note) = (reference(&fields)?, line(&fields, "text", 140)?, line(&fields, "note", 70)?);
    if !matches!(&*code(&fields, "currency")?, "" | "EUR") {
        return Err(fields.mistake("currency", "is not EUR", "Show the code only for amounts in euros"));
    } else if !reference.is_empty() && !text.is_empty() {
        return Err(fields.mistake("reference", "and text are both given, and a transfer has one", "Leave one out"));
    }

    let euros = amount.as_ref().map(|amount| format!("EUR{amount}")).unwrap_or_default();
    let lines =
        ["BCD", "002", "1", "SCT", &bic, &name, iban.electronic_str(), &euros, &purpose, &reference, &text, &note];
    let content = lines.join("\n");
    let content = content.trim_end_matches('\n');
    let symbol = Some(content).filter(|content| content.len() <= MAX_BYTES).and_then(qr::payment).ok_or_else(|| {
        let detail = format!("the content has {} bytes, and the code holds {MAX_BYTES}", content.len());
        mistake("girocode", detail, "Shorten the name, the text or the note; a letter such as ä takes two bytes")
    })?;

    let (amount, remittance) = (amount.as_deref(), [&*reference, &*text]);
    let summary = Summary { kind: "GiroCode", creditor: &name, iban: &iban, amount, currency: "EUR", remittance };
    let mut svg = Svg::default();
    symbol.draw(&mut svg, QUIET_ZONE, |row| QUIET_ZONE + row as i32);
    Ok(svg.finish(Frame {
        class: "girocode",
        size: [f64::from(symbol.width as i32 + 2 * QUIET_ZONE); 2],
        millimetres_wide: fields.millimetres("width", 15.0..=1000.0)?.unwrap_or(MILLIMETRES_WIDE),
        alt: &summary.alt(&fields, call.language)?,
        is_code: true,
    }))
}

fn bic(fields: &Fields<'_>, iban: &Iban) -> Result<String> {
    let bic = code(fields, "bic")?;
    if bic.is_empty() && !EEA.contains(&iban.country_code()) {
        let hint = "Give it for an account outside the European Economic Area";
        Err(fields.mistake("bic", format_args!("is missing for an account in {}", iban.country_code()), hint))
    } else if !bic.is_empty() && !is_bic(&bic) {
        let hint = "Write its 8 or 11 characters, such as COBADEFFXXX";
        Err(fields.mistake("bic", format_args!("{} is not a BIC", abridged(&bic)), hint))
    } else {
        Ok(bic)
    }
}

fn purpose(fields: &Fields<'_>) -> Result<String> {
    let purpose = code(fields, "purpose")?;
    match purpose.len() <= 4 && purpose.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        true => Ok(purpose),
        false => Err(fields.mistake("purpose", "is not a code such as GDDS", "Words for the payee go into \"text\"")),
    }
}

/// A creditor reference is checked. Other schemes, such as Belgium's and Finland's, pass in the characters of SEPA.
fn reference(fields: &Fields<'_>) -> Result<String> {
    let compact = code(fields, "reference")?;
    let refusal = |complaint| {
        let hint = "Correct it, or pass it as \"text\" if it is no structured reference";
        Err(fields.mistake("reference", format_args!("{} {complaint}", abridged(&compact)), hint))
    };
    if is_creditor_reference(&compact) {
        Ok(compact)
    } else if looks_like_creditor_reference(&compact) {
        refusal("is not a creditor reference (ISO 11649) with the right check digits")
    } else if !compact.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-?:().,'+".contains(&byte)) {
        refusal("has characters that banks do not pass on")
    } else {
        line(fields, "reference", 35)
    }
}
