//! `crms pull`: a server's revision comes into a template folder.

use std::collections::BTreeSet;
use std::process::ExitCode;

use crms_base::{Files, ProblemKind};
use crms_render::write_folder;

use crate::sync::{Changes, Folder, Pair, Sides, TemplateState, conflict};
use crate::terminal::{self, Failure};

/// Fetch a revision from a server into a template folder
#[derive(Debug, clap::Args)]
#[command(after_help = "The variable CRMS_API_KEY holds the API key.")]
pub struct Args {
    #[command(flatten)]
    sides: Sides,

    /// The number of the revision [default: the newest]
    #[arg(long, value_name = "NUMBER")]
    revision: Option<i64>,

    /// Discard the folder's own changes
    #[arg(long)]
    force: bool,
}

/// What a pull does with each file that differs between the folder and the revision.
#[derive(Default)]
struct Merge {
    /// Only the server has changed these.
    taken: Changes,
    /// Only the folder has changed these.
    kept: Vec<String>,
    /// Both have.
    conflicts: Vec<String>,
}

/// Takes the server's changes and keeps the folder's. If both have changed one file, it changes nothing.
pub fn run(args: Args) -> ExitCode {
    terminal::conclude(pull(args), None)
}

fn pull(Args { sides, revision, force }: Args) -> Result<(), Failure> {
    let mut pair = Pair::open(sides)?;
    let TemplateState { scope, latest, .. } = pair.remote.state(pair.scope).map_err(|problem| match problem.kind {
        ProblemKind::TemplateNotFound => problem.with_hint("Name another one with --name, or add it with crms push"),
        _ => problem,
    })?;
    let number = revision.unwrap_or(latest);
    let fetch = |number| write_folder(&pair.remote.revision(scope, number)?);
    let theirs = fetch(number)?;
    let base = match pair.base(scope)? {
        Some(base) if base == number => theirs.clone(),
        Some(base) if !force => fetch(base)?,
        _ => Files::new(),
    };

    let ours = read(&pair.folder, force)?;
    let Merge { taken, kept, conflicts } = merge(if force || ours.is_empty() { &ours } else { &base }, &ours, &theirs);
    let title = pair.title(scope, number);
    if !conflicts.is_empty() {
        return Err(conflict(
            format!("the folder and {title} both have their own {}", conflicts.join(", ")),
            "Pull into another folder with --name and bring the two together, then push with --force; \
             or pull with --force to discard the folder's changes",
        ));
    }
    let mut report = if taken.is_empty() { format!("Nothing to pull from {title}") } else { format!("Pulled {title}") };
    let lines = taken.iter().map(|(path, content)| (if content.is_some() { "wrote" } else { "removed" }, path));
    report.extend(
        lines.chain(kept.iter().map(|path| ("kept your", path))).map(|(deed, path)| format!("\n{deed} {path}")),
    );
    pair.settle(scope, number, taken)?;
    terminal::inform(&report);
    Ok(())
}

/// The folder in the form that [`write_folder`] gives, so that a comment in `template.toml` is no change.
fn read(folder: &Folder, force: bool) -> Result<Files, Failure> {
    let files = folder.files()?;
    if files.is_empty() {
        return Ok(files);
    }
    match folder.revision() {
        Ok(revision) => Ok(write_folder(&revision)?),
        Err(_) if force => Ok(files),
        Err(failure) => Err(failure),
    }
}

fn merge(base: &Files, ours: &Files, theirs: &Files) -> Merge {
    let mut merge = Merge::default();
    for path in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
        match [base, ours, theirs].map(|files| files.get(path)) {
            [_, ours, theirs] if ours == theirs => {}
            [base, ours, theirs] if ours == base => drop(merge.taken.insert(path.clone(), theirs.cloned())),
            [base, _, theirs] if theirs == base => merge.kept.push(path.clone()),
            _ => merge.conflicts.push(path.clone()),
        }
    }
    merge
}
