//! Verifies PDFs under the certificates in the file that is named first, and prints the seconds that it took.
//! `bench/seals.py` runs it.

use std::error::Error;
use std::fs;
use std::time::Instant;

use crms_base::Budget;
use crms_seal::{Evidence, Trust, verify};

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = std::env::args_os().skip(1).map(fs::read);
    let trust = Trust::default().with(&files.next().ok_or("no certificates are named")??)?;
    let evidence = |pdf: Vec<u8>| Evidence { file: pdf.into(), signature: None, trust: trust.clone() };
    let all: Vec<Evidence> = files.map(|pdf| pdf.map(evidence)).collect::<Result<_, _>>()?;
    let start = Instant::now();
    for evidence in &all {
        verify(evidence, &Budget::default())?.check()?;
    }
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
