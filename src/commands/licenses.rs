//! `crms licenses`: the notices that must go with every copy of the binary.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::terminal::{self, Failure};

const NOTICES: [(&str, &str); 9] = [
    ("CRMS, under the MIT licence or, at your choice, Apache-2.0", include_str!("../../LICENSE-MIT")),
    ("The Liberation fonts", include_str!("../../crates/text/fonts/LICENSE")),
    ("The Noto fonts", include_str!("../../crates/text/fonts/noto/LICENSE")),
    ("Locale data from Unicode CLDR", include_str!("../../crates/ftl/data/LICENSE-UNICODE")),
    ("Hyphenation patterns", include_str!("../../licenses/hyphenation.txt")),
    ("Dictionaries for line breaking", include_str!("../../licenses/dictionaries.txt")),
    ("Other code and data", include_str!("../../licenses/other.txt")),
    ("The studio's libraries and fonts", include_str!("../../crates/server/studio/dist/licenses.txt")),
    ("Rust crates", include_str!("../../licenses/crates.txt")),
];

/// Print the licences of CRMS and of the code, fonts and data in it
#[derive(Debug, clap::Args)]
pub struct Args;

pub fn run(_: Args) -> ExitCode {
    let rule = "#".repeat(120);
    let parts = NOTICES.map(|(title, text)| format!("{rule}\n# {title}\n{rule}\n\n{text}"));
    match io::stdout().write_all(parts.join("\n").as_bytes()) {
        // Few who page through this read it to its end.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            terminal::conclude(Err(Failure::Output(format!("cannot write standard output: {error}"))), None)
        }
        _ => ExitCode::SUCCESS,
    }
}
