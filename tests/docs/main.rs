//! The manual and the examples, checked against the binary. `commands.rs` runs the blocks that need a shell.

#![cfg(test)]

mod coverage;
mod examples;
mod links;
mod pages;
mod samples;
mod shown;

use std::path::Path;
use std::process::Command;

/// What the command prints on standard output. Anything on standard error, such as a warning, is a fault.
fn crms(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crms"));
    let output = command.args(arguments).current_dir(folder).output().unwrap();
    if output.status.success() && output.stderr.is_empty() {
        Ok(output.stdout)
    } else {
        Err(format!("crms {}: {}", arguments.join(" "), String::from_utf8_lossy(&output.stderr)))
    }
}

fn crms_text(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    crms(folder, arguments).map(|bytes| String::from_utf8(bytes).unwrap())
}
