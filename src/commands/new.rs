//! `crms new`: one of the examples, as a folder to start from.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use crms_base::{Problem, ProblemKind};

use crate::example;
use crate::sync::Folder;
use crate::terminal::{self, Failure};

/// Start a template folder from one of the examples
#[derive(Debug, clap::Args)]
#[command(override_usage = "crms new <EXAMPLE> [DIR]")]
pub struct Args {
    /// What to start from
    #[arg(value_parser = PossibleValuesParser::new(example::names()))]
    example: Option<String>,

    /// A new or empty folder [default: the example's name]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

/// Writes the example's files. It never replaces one.
pub fn run(args: Args) -> ExitCode {
    terminal::conclude(new(args), None)
}

fn new(Args { example, folder }: Args) -> Result<(), Failure> {
    let names = || Vec::from_iter(example::names()).join(", ");
    let name = example.ok_or_else(|| Failure::Usage(format!("name one of the examples: {}", names())))?;
    let folder = Folder::at(folder.unwrap_or_else(|| name.clone().into()))?;
    let shown = folder.path().display();
    if fs::read_dir(folder.path()).is_ok_and(|mut entries| entries.next().is_some()) {
        let problem = Problem::new(ProblemKind::AlreadyExists, format!("{shown} is not empty"));
        return Err(problem.with_hint(format!("Name a new folder, as in crms new {name} my-{name}")).into());
    }
    let files = example::files(&name);
    folder.replace(&Vec::from_iter(files.iter().map(|(path, content)| (&**path, &**content))), &[])?;
    let ending = crms_render::read_folder(files)?.kind.default_format().ending();
    terminal::inform(&format!("Wrote {shown}; render it with: crms render {shown} -o {name}.{ending}"));
    Ok(())
}
