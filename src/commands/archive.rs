//! `crms archive check`.

use std::io::{self, Write};
use std::process::ExitCode;

use crms_base::{Problem, ProblemKind};
use crms_service::Tally;

use crate::data_dir::DATABASE;
use crate::installation::{Installation, failed, start_service};
use crate::settings::Settings;
use crate::terminal::{self, Failure, printable};

/// Work on the archive of FINAL documents
#[derive(clap::Subcommand)]
pub enum Command {
    /// Check the hash and the seal of every document, also while the server runs
    Check(Installation),
}

pub fn run(Command::Check(installation): Command) -> ExitCode {
    terminal::conclude(installation.settings().map_err(Failure::from).and_then(|settings| check(&settings)), None)
}

fn check(settings: &Settings) -> Result<(), Failure> {
    // A mistyped folder must not pass as a new, flawless archive.
    if settings.database_url.is_none() && !settings.data_dir.join(DATABASE).is_file() {
        return Err(Failure::Usage(format!("{} holds no {DATABASE}; check --data-dir", settings.data_dir.display())));
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    // The exit status tells the result even to a caller who has closed standard output.
    let say = |line: String| drop(writeln!(io::stdout(), "{}", printable(&line)));
    let tally = runtime.map_err(failed("the runtime cannot be started"))?.block_on(async {
        let service = start_service(settings).await?;
        let tally = service.check_archive(|tenant, id, problem| say(format!("{tenant} {id}: {problem}"))).await;
        service.close().await;
        tally
    });
    let Tally { intact, damaged, deleted } = tally?;
    let documents_are = if intact == 1 { "document is" } else { "documents are" };
    say(format!("{intact} {documents_are} intact, {damaged} damaged and {deleted} deleted."));
    if damaged == 0 {
        return Ok(());
    }
    let problem = Problem::new(ProblemKind::ArchiveDamaged, "the archive has damaged documents");
    Err(problem.with_hint("Get the listed ones from a backup, before that is replaced").into())
}
