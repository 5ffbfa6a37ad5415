//! `crms render` and `crms check`, as a user runs them.
#![cfg(test)]

mod batch;
mod branding;
mod check;
mod completions;
mod example;
mod licenses;
mod limits;
mod new;
mod office;
mod render;
mod saved_files;
mod verify;
mod watch;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A working directory with some files in it.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, content)| desk.put(name, content.as_bytes()));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, content: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Words before the command, such as `RENDER_TIMEOUT=1`, are settings.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crms"));
        let mut words = line.split(' ').peekable();
        while let Some((name, value)) = words.next_if(|word| word.contains('=')).and_then(|word| word.split_once('=')) {
            command.env(format!("CODAMAI_CRMS_{name}"), value);
        }
        command.args(words).current_dir(&self.0);
        command
    }

    /// Standard output of a command that must succeed without a warning.
    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()), "{line}");
        text(&output.stdout)
    }

    /// Standard error of a command that must be refused with this key.
    #[track_caller]
    fn is_refused(&self, line: &str, key: &str) -> String {
        refusal(&self.command(line).output().unwrap(), key)
    }
}

#[track_caller]
fn refusal(output: &Output, key: &str) -> String {
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert_eq!(message.lines().next(), Some(format!("error: {key}").as_str()), "{message}");
    assert!(output.stdout.is_empty());
    message
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
