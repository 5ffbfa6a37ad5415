//! Seals: the proof that a document is unchanged, and whose it is. Nothing here does I/O or reads a clock.
//!
//! An [`Identity`] is a private key with its [`Chain`] of certificates, generated under a [`Root`] or imported. Sealing
//! has three steps, so that the second can happen elsewhere, such as in Vault:
//!
//! 1. A [`Draft`] hashes the document and says what is to be signed.
//! 2. A [`PrivateKey`] signs that, and a [`TimeStampQuery`] may have the signature stamped.
//! 3. [`Draft::finish`] gives the [`Seal`]: PAdES (ETSI EN 319 142-1) inside a PDF, or CAdES (EN 319 122-1) beside
//!    any other file.
//!
//! [`verify`] gives a [`Verdict`] on a file from anywhere.

mod algorithm;
mod certificate;
mod cms;
mod curves;
mod der;
mod draft;
mod import;
mod key;
mod oid;
mod pades;
mod root;
mod time_stamp;
mod trust;
mod verdict;
mod verify;

pub use algorithm::{Digest, KeyKind, PublicKey};
pub use certificate::{Certificate, CertificateFacts, Chain};
pub use cms::Signer;
pub use draft::{Draft, Form, Seal};
pub use key::{Identity, PrivateKey};
pub use root::Root;
pub use time_stamp::TimeStampQuery;
pub use trust::Trust;
pub use verdict::{Fault, Finding, TimeStampFacts, Verdict};
pub use verify::{Evidence, verify};

use crms_base::{Problem, ProblemKind};

/// A key or a certificate that somebody brought cannot be used.
fn unusable(detail: impl Into<String>, hint: &str) -> Problem {
    Problem::new(ProblemKind::SealKeyInvalid, detail).with_hint(hint)
}

/// Sealing failed for a reason that only the operator can look into.
fn failed(cause: impl std::fmt::Display) -> Problem {
    let mut problem = Problem::new(ProblemKind::SealFailed, "the seal could not be made, so nothing was stored");
    problem.cause = Some(cause.to_string());
    problem
}
