//! `crms completions`: the script with which a shell completes commands and options.

use std::process::ExitCode;

use clap_complete::Shell;

use crate::output::Output;
use crate::terminal;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  crms completions bash > ~/.local/share/bash-completion/completions/crms
  crms completions zsh > ~/.zfunc/_crms       (a folder in $fpath)
  crms completions fish > ~/.config/fish/completions/crms.fish")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

/// Describes `cli`, the whole command line.
pub fn run(args: Args, cli: &clap::Command) -> ExitCode {
    // The generators would offer hidden commands too.
    let visible = cli.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut cli = clap::Command::new(env!("CARGO_BIN_NAME")).version(env!("CARGO_PKG_VERSION")).subcommands(visible);
    // They also panic if they cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, env!("CARGO_BIN_NAME"), &mut script);
    terminal::conclude(Output::Stream.write(&script), None)
}
