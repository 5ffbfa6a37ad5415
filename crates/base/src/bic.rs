//! The codes of banks, which e-invoices and payment codes both hold.

/// ISO 9362: four capitals or digits for the bank, two letters for its country, two more characters for its place, and
/// perhaps three for a branch.
pub fn is_bic(code: &str) -> bool {
    let fits = |(at, byte): (usize, u8)| byte.is_ascii_uppercase() || byte.is_ascii_digit() && !matches!(at, 4 | 5);
    matches!(code.len(), 8 | 11) && code.bytes().enumerate().all(fits)
}
