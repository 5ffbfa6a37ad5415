//! Problems and warnings as a person reads them on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use crms_base::{Position, Problem, Violation, Warning};

/// How many characters of a long source line are shown on either side of the caret.
const CONTEXT: usize = 50;

/// Why a command did not do its job.
#[derive(Debug)]
pub enum Failure {
    /// What the server would refuse too.
    Refusal(Problem),
    /// The arguments make no sense, or name a file that cannot be read.
    Usage(String),
    /// The result could not be written.
    Output(String),
}

impl Failure {
    /// A file that was named cannot be read.
    pub fn unreadable(path: impl AsRef<Path>, why: impl Display) -> Self {
        Self::Usage(format!("cannot read {}: {why}", path.as_ref().display()))
    }

    /// A result cannot be written.
    pub fn unwritable(path: impl AsRef<Path>) -> impl Fn(io::Error) -> Self {
        move |error| Self::Output(format!("cannot write {}: {error}", path.as_ref().display()))
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Refusal(problem)
    }
}

/// Explains a failure and gives the exit status. A place in the template is shown with `source_file`.
pub fn conclude(outcome: Result<(), Failure>, source_file: Option<&Path>) -> ExitCode {
    let palette = Palette::for_stderr();
    let plain = |message: &str| format!("{}: {}\n", palette.paint(RED, "error"), printable(message));
    let (text, status) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Refusal(problem)) => (explain(&problem, source_file, palette), 1),
        Err(Failure::Output(message)) => (plain(&message), 1),
        Err(Failure::Usage(message)) => (plain(&message), 2),
    };
    say(&text);
    ExitCode::from(status)
}

/// Explains a problem and gives the exit status of a refusal.
pub fn refuse(problem: &Problem) -> ExitCode {
    conclude(Err(problem.clone().into()), None)
}

/// Prints each warning with its key.
pub fn warn(warnings: &[Warning]) {
    let label = Palette::for_stderr().paint(YELLOW, "warning");
    for Warning { key, detail, position } in warnings {
        let place = position.map(|Position { line, column }| format!(" (line {line}, column {column})"));
        say(&format!("{label}: {key}{}\n  {}\n", place.unwrap_or_default(), printable(detail)));
    }
}

/// Says what has been done.
pub fn inform(message: &str) {
    say(&format!("{}\n", printable(message)));
}

/// If standard error is closed, there is nobody left to tell.
fn say(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn explain(problem: &Problem, source_file: Option<&Path>, palette: Palette) -> String {
    let mut text = format!("{}: {}\n", palette.paint(RED, "error"), palette.paint(BOLD, &problem.key()));
    let mut line = |content: std::fmt::Arguments<'_>| text.push_str(&format!("  {content}\n"));
    let repeats_detail = matches!(problem.violations.as_slice(), [only] if only.detail == problem.detail);
    if !repeats_detail {
        line(format_args!("{}", printable(&problem.detail)));
    }
    if let (Some(Position { line: number, column }), Some(source)) = (problem.position, &problem.source_line) {
        let (excerpt, indent) = excerpt(source, column);
        let margin = " ".repeat(number.to_string().len());
        if let Some(file) = source_file {
            line(format_args!("{margin}{} {}:{number}:{column}", palette.paint(BLUE, "-->"), file.display()));
        }
        line(format_args!("{} {excerpt}", palette.paint(BLUE, &format!("{number} |"))));
        line(format_args!("{margin} {} {:indent$}{}", palette.paint(BLUE, "|"), "", palette.paint(RED, "^")));
    }
    for call in &problem.call_chain {
        line(format_args!("{} {}", palette.paint(BLUE, "in"), printable(call)));
    }
    for violation in &problem.violations {
        line(format_args!("- {}", printable(&describe(violation))));
    }
    // Whoever runs the command is its operator, and may read the cause.
    for (label, remark) in [("cause", &problem.cause), ("hint", &problem.hint)] {
        if let Some(remark) = remark {
            line(format_args!("{}: {}", palette.paint(BLUE, label), printable(remark)));
        }
    }
    text
}

/// A violation in one line, with its place in the payload unless the detail names it.
pub fn describe(Violation { key, path, detail }: &Violation) -> String {
    let is_placed = detail.contains(path) || path.starts_with("attachments");
    if is_placed { format!("{detail} ({key})") } else { format!("{path}: {detail} ({key})") }
}

/// The part of a line around a column, and the number of characters before that column.
///
/// Columns are FreeMarker's: they count UTF-16 units, and a tab moves to the next multiple of 8.
fn excerpt(line: &str, column: u32) -> (String, usize) {
    let (mut shown, mut units, mut caret) = (Vec::new(), 0, 0);
    for character in line.trim_end().chars() {
        let width = if character == '\t' { 8 - units % 8 } else { character.len_utf16() };
        units += width;
        let start = shown.len();
        shown.extend(if character == '\t' {
            std::iter::repeat_n(' ', width)
        } else {
            std::iter::repeat_n(character, 1)
        });
        caret = if units < column as usize { shown.len() } else { caret.min(start) };
    }
    let (start, end) = (caret.saturating_sub(CONTEXT), shown.len().min(caret + CONTEXT));
    let (before, after) = (if start > 0 { "…" } else { "" }, if end < shown.len() { "…" } else { "" });
    let middle: String = shown[start..end].iter().collect();
    (format!("{before}{}{after}", printable(&middle)), caret - start + before.chars().count())
}

/// Messages quote templates and payloads, whose control characters must not reach the terminal as commands.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}").replace('\n', "\n  ")
}

const BOLD: &str = "1";
const RED: &str = "1;31";
const YELLOW: &str = "1;33";
const BLUE: &str = "1;34";

#[derive(Clone, Copy)]
struct Palette {
    is_colored: bool,
}

impl Palette {
    /// <https://no-color.org>. The old console of Windows sets no `TERM` and would show the codes.
    fn for_stderr() -> Self {
        let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_capable = std::env::var_os("TERM").is_some_and(|name| name != "dumb");
        Self { is_colored: io::stderr().is_terminal() && is_capable && !is_declined }
    }

    fn paint(self, style: &str, text: &str) -> String {
        if self.is_colored { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

#[cfg(test)]
mod tests {
    use crms_base::ProblemKind;

    use super::*;

    #[test]
    fn a_problem_shows_its_place_calls_and_hint() {
        let mut problem = Problem::new(ProblemKind::TemplateRenderFailed, "street is missing\x1b[2J")
            .with_hint("Send it")
            .at(Position { line: 12, column: 6 });
        problem.source_line = Some("<p>${street}</p>".into());
        problem.call_chain = vec!["macro address, called in line 30".into()];
        let expected = "\
error: template-render-failed|12|6
  street is missing\u{fffd}[2J
    --> a.ftl:12:6
  12 | <p>${street}</p>
     |      ^
  in macro address, called in line 30
  hint: Send it
";
        assert_eq!(explain(&problem, Some(Path::new("a.ftl")), Palette { is_colored: false }), expected);
    }

    #[test]
    fn a_violation_names_its_place_once() {
        let line = |detail: &str| describe(&Violation { key: "k".into(), path: "/a/0".into(), detail: detail.into() });
        assert_eq!([line("/a/0 is missing"), line("no VAT")], ["/a/0 is missing (k)", "/a/0: no VAT (k)"]);
    }

    #[test]
    fn the_caret_stays_under_its_character() {
        let long = format!("{}!{}", "a".repeat(500), "b".repeat(500));
        for (line, column) in [("!", 1), ("a\t!", 9), ("😀!", 3), (long.as_str(), 501)] {
            let (text, indent) = excerpt(line, column);
            assert_eq!(text.chars().nth(indent), Some('!'), "{line}");
            assert!(text.chars().count() <= 2 * CONTEXT + 2);
        }
        assert_eq!(excerpt("ab", 99), ("ab".to_owned(), 2));
    }
}
