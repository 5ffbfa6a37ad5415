//! The rules for terms and means of payment.
//!
//! Those of XRechnung that keep money from going astray, or that make cash discounts readable, hold in every profile.

use crms_base::is_bic;
use iban::{Iban, ParseIbanError};
use rust_decimal::Decimal;

use super::{AT, cents, codes};
use crate::findings::{Findings, INVALID, Place};
use crate::json::Term;
use crate::model::{Invoice, Payment};

pub(super) fn check(invoice: &Invoice, findings: &mut Findings) {
    let (payment, at) = (&invoice.payment, AT.member("payment"));
    let asks_for_money = invoice.is_credit_note == Some(false) && invoice.totals.due > Some(Decimal::ZERO);
    let has_terms = invoice.due_date.is_given() || payment.terms.is_given();
    let detail = "an invoice that asks for money needs dueDate or payment.terms";
    findings.require(has_terms || !asks_for_money, "BR-CO-25", AT.member("dueDate"), detail);
    means(payment, at, findings);
    cash_discounts(payment, at, findings);
}

fn means(payment: &Payment, at: Place<'_>, findings: &mut Findings) {
    let code = &*payment.means_code;
    codes::PAYMENT_MEANS.check(code, "BR-CL-16", at.member("meansCode"), findings);
    let has_code = !code.is_empty() || !payment.means_text.is_given();
    findings.require(has_code, "BR-49", at.member("meansCode"), "meansText needs its code, such as 10 for cash");
    let has_account = payment.accounts.is_given() || !matches!(code, "30" | "58");
    findings.require(has_account, "CII-SR-470", at.member("accounts"), "a transfer needs an account");

    for (index, account) in payment.accounts.iter().enumerate() {
        let at = at.entry("accounts", index);
        let has_iban = account.iban.is_given();
        let detail = "an account has either an iban or a number";
        findings.require(has_iban != account.number.is_given(), "CII-SR-470", at.member("iban"), detail);
        findings.require(has_iban || code != "58", "BR-DE-19", at.member("iban"), "a SEPA transfer needs an IBAN");
        iban(&account.iban, "BR-DE-19", at.member("iban"), findings);
        // Beside an account's number, it may be a national clearing code.
        let is_bank = !has_iban || account.bic.is_empty() || is_bic(&account.bic);
        let detail = "a BIC has 8 or 11 characters, such as COBADEFFXXX; correct it or leave it out";
        findings.require(is_bank, INVALID, at.member("bic"), detail);
    }
    iban(&payment.direct_debit.iban, "BR-DE-20", at.member("directDebit/iban"), findings);
    let is_masked = (1..=10).contains(&payment.card.number.chars().count());
    let detail = "send the last four to six digits of the card, never its whole number";
    findings.require(is_masked || !payment.card.is_given(), "BR-51", at.member("card/number"), detail);
}

fn iban(iban: &str, rule: &str, at: Place<'_>, findings: &mut Findings) {
    // Countries keep joining the register. The check digits of their IBANs are tested all the same.
    let is_valid = iban.is_empty() || matches!(iban.parse::<Iban>(), Ok(_) | Err(ParseIbanError::UnknownCountry(_)));
    findings.require(is_valid, rule, at, "the IBAN is not valid; look for a typing mistake");
}

fn cash_discounts(payment: &Payment, at: Place<'_>, findings: &mut Findings) {
    let is_plain = payment.terms.lines().all(|line| !line.trim_start().starts_with('#'));
    let detail = "a line that starts with # is read as a cash discount; send those as payment.cashDiscounts";
    findings.require(is_plain, "BR-DE-18", at.member("terms"), detail);
    for (index, discount) in payment.cash_discounts.iter().enumerate() {
        let at = at.entry("cashDiscounts", index);
        let is_percent =
            discount.percent.is_some_and(|percent| (Decimal::ZERO..=Decimal::ONE_HUNDRED).contains(&percent));
        findings.require(is_percent, "BR-DE-18", at.member("percent"), "a cash discount needs a percentage, 0 to 100");
        cents(discount.percent, "BR-DE-18", at.member("percent"), findings);
        cents(discount.base_amount, "BR-DE-18", at.member("baseAmount"), findings);
    }
}
