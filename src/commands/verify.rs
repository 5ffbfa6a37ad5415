//! `crms verify`: whether a file is unchanged since it was sealed, and by whom.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bytes::Bytes;
use crms_base::Problem;
use crms_seal::{CertificateFacts, Evidence, Fault, Trust, Verdict};
use humantime::format_rfc3339_seconds;

use crate::local::Local;
use crate::output::Output;
use crate::settings::Settings;
use crate::source;
use crate::terminal::{self, Failure, printable};

/// Check a document's seal
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A sealed PDF, or a file of another format
    file: PathBuf,
    /// The detached seal of a format other than PDF
    #[arg(long, value_name = "FILE")]
    signature: Option<PathBuf>,
    /// Certificates to trust, such as those from /crms/seal/certificate; without any, no signer is trusted
    #[arg(long, value_name = "PEM")]
    trust: Vec<PathBuf>,
}

/// Exits 0 only for an unchanged file from a trusted signer.
pub fn run(args: Args) -> ExitCode {
    terminal::conclude(verify(&args), None)
}

fn verify(args: &Args) -> Result<(), Failure> {
    let settings = Settings::from_environment()?;
    let local = Local::start(&settings)?;
    let read = |path: &Path| read(path, settings.render_max_memory);
    let mut trust = Trust::default();
    for path in &args.trust {
        let unreadable = |problem: Problem| Failure::Usage(format!("{}: {}", path.display(), problem.detail));
        trust = trust.with(&read(path)?).map_err(unreadable)?;
    }
    let evidence =
        Evidence { file: read(&args.file)?, signature: args.signature.as_deref().map(read).transpose()?, trust };

    let verdict = local.verify(evidence)?;
    Output::Stream.write(summary(&verdict).as_bytes())?;
    Ok(verdict.check().map_err(|problem| match verdict.fault() {
        Some(Fault::Untrusted) => problem.with_hint("Get the certificates from the sender, and name them with --trust"),
        Some(Fault::Unsealed) => problem.with_hint("Only FINAL documents are sealed; any but a PDF needs --signature"),
        _ => problem,
    })?)
}

/// Reads no more than a worker could hold.
fn read(path: &Path, limit: usize) -> Result<Bytes, Failure> {
    let bytes = source::read(path, limit)?;
    if bytes.len() == limit { Err(Problem::memory_exceeded(limit).into()) } else { Ok(bytes) }
}

fn summary(Verdict { finding, signer, sealed_at, time_stamp }: &Verdict) -> String {
    let mut lines = Vec::new();
    if let Some(CertificateFacts { subject, issuer, fingerprint, .. }) = signer {
        lines.extend([format!("Signer: {subject}"), format!("Issuer: {issuer}"), format!("SHA-256: {fingerprint}")]);
    }
    if let Some(time) = sealed_at {
        lines.push(format!("Sealed: {}, by the signer's clock", format_rfc3339_seconds(*time)));
    }
    if let Some(stamp) = time_stamp {
        let (time, authority) = (format_rfc3339_seconds(stamp.time), &stamp.authority.subject);
        let standing = if stamp.trusted { "trusted" } else { "not trusted, so the time is not proven" };
        lines.push(format!("Time stamp: {time}, by {authority} ({standing})"));
    }
    if finding.is_none() {
        lines.push("The file is unchanged, and its signer is trusted.".to_owned());
    }
    lines.iter().map(|line| format!("{}\n", printable(line))).collect()
}
