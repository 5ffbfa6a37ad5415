//! The `crms` command.

mod choices;
mod commands;
mod data_dir;
mod example;
mod installation;
mod local;
mod logging;
mod master_key;
mod output;
mod settings;
mod signals;
mod source;
mod sync;
mod terminal;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// The hidden command with which the pool starts this binary as a worker.
const WORKER_COMMAND: &str = "worker";

#[global_allocator]
static ALLOCATOR: crms_pool::Allocator = crms_pool::Allocator;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(commands::new::Args),
    Serve(commands::serve::Args),
    Render(commands::render::Args),
    Batch(commands::batch::Args),
    Check(commands::check::Args),
    Push(commands::push::Args),
    Pull(commands::pull::Args),
    Verify(commands::verify::Args),
    #[command(subcommand)]
    Archive(commands::archive::Command),
    Backup(commands::backup::BackupArgs),
    Restore(commands::backup::RestoreArgs),
    Completions(commands::completions::Args),
    Licenses(commands::licenses::Args),
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker,
}

fn main() -> ExitCode {
    match Cli::parse().command {
        Command::New(args) => commands::new::run(args),
        Command::Serve(args) => commands::serve::run(args),
        Command::Render(args) => commands::render::run(args),
        Command::Batch(args) => commands::batch::run(args),
        Command::Check(args) => commands::check::run(args),
        Command::Push(args) => commands::push::run(args),
        Command::Pull(args) => commands::pull::run(args),
        Command::Verify(args) => commands::verify::run(args),
        Command::Archive(command) => commands::archive::run(command),
        Command::Backup(args) => commands::backup::back_up(args),
        Command::Restore(args) => commands::backup::restore(args),
        Command::Completions(args) => commands::completions::run(args, &Cli::command()),
        Command::Licenses(args) => commands::licenses::run(args),
        Command::Worker => crms_pool::work(),
    }
}
