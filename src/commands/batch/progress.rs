//! What a person sees of a run: a bar on a terminal, each row that fails, and a summary.

use std::collections::HashSet;
use std::path::Path;

use crms_base::{Problem, ProblemKind, Warning};
use indicatif::{ProgressBar, ProgressStyle};

use crate::terminal::{self, Failure};

const BAR: &str = "{wide_bar} {human_pos}/{human_len}, {eta} left{msg}";
const MAX_WARNINGS: usize = 100;

pub struct Progress<'a> {
    source_file: &'a Path,
    bar: ProgressBar,
    made: u64,
    failed: u64,
    /// The places in the template and the hints that have been shown. A thousand rows may fail for one reason.
    explained: HashSet<(String, Option<String>)>,
    warned: HashSet<String>,
}

impl<'a> Progress<'a> {
    pub fn new(source_file: &'a Path) -> Self {
        let bar = ProgressBar::hidden();
        Self { source_file, bar, made: 0, failed: 0, explained: HashSet::new(), warned: HashSet::new() }
    }

    /// The bar draws itself only if standard error is a terminal.
    pub fn start(&mut self, count: u64, warnings: &[Warning]) {
        terminal::warn(warnings);
        let style = ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
        self.bar = ProgressBar::new(count).with_style(style);
    }

    /// Each warning is shown for the first row that has it.
    pub fn succeed(&mut self, row: u64, mut warnings: Vec<Warning>) {
        warnings.retain(|warning| self.warned.len() < MAX_WARNINGS && self.warned.insert(warning.detail.clone()));
        for warning in warnings {
            let detail = format!("row {row}: {}", warning.detail);
            self.bar.suspend(|| terminal::warn(&[Warning { detail, ..warning }]));
        }
        self.made += 1;
        self.bar.inc(1);
    }

    pub fn fail(&mut self, row: u64, problem: &Problem) {
        let mut problem = problem.clone();
        if let [only] = &problem.violations[..] {
            problem.detail = terminal::describe(only);
            problem.violations.clear();
        }
        // The reader's own messages name the row, and more exactly.
        if problem.kind != ProblemKind::RecordsInvalid {
            problem.detail = format!("row {row}: {}", problem.detail);
        }
        if self.explained.len() >= MAX_WARNINGS || !self.explained.insert((problem.key(), problem.hint.clone())) {
            (problem.source_line, problem.hint) = (None, None);
            problem.call_chain.clear();
        }
        self.bar.suspend(|| terminal::conclude(Err(problem.into()), Some(self.source_file)));
        self.failed += 1;
        self.bar.set_message(format!(", {} failed", self.failed));
        self.bar.inc(1);
    }

    /// Takes where the documents are, or why the run has stopped.
    pub fn conclude(self, written: Result<String, Failure>) -> Result<(), Failure> {
        self.bar.finish_and_clear();
        let (place, made, failed) = (written?, self.made, self.failed);
        let documents = |count| if count == 1 { "1 document".to_owned() } else { format!("{count} documents") };
        match (made, failed) {
            (_, 0) => {
                terminal::inform(&format!("Wrote {} to {place}", documents(made)));
                Ok(())
            }
            (0, _) => Err(Failure::Output(format!("{} failed, and none was written", documents(failed)))),
            _ => Err(Failure::Output(format!("{} failed; wrote the other {made} to {place}", documents(failed)))),
        }
    }
}
