//! `crms render`: one document, without a server.

use std::borrow::Cow;
use std::convert::Infallible;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use crms_base::{Files, Problem, ProblemKind, decode_text};
use crms_pool::{PackedProfile, PackedRevision};
use crms_render::{Admission, Format, Rendered, Request, RequestLimits, Submission};

use crate::choices::Choices;
use crate::local::Local;
use crate::output::Output;
use crate::settings::Settings;
use crate::source::{self, Source};
use crate::terminal::{self, Failure};
use crate::watch::Watch;

/// Render one document
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The JSON object whose keys are the template's variables; - is standard input [default: the folder's sample]
    #[arg(long, value_name = "FILE")]
    payload: Option<PathBuf>,

    /// Where the document goes [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Render again whenever the template, the payload or another input changes, until Ctrl-C
    #[arg(long, requires = "output")]
    watch: bool,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    source: Source,
}

/// Renders the document and writes it.
pub fn run(args: Args) -> ExitCode {
    terminal::conclude(render(&args), Some(&args.source.file()))
}

fn render(args: &Args) -> Result<(), Failure> {
    let source_file = args.source.file();
    let output = Output::choose(args.output.as_deref(), args.payload.as_deref().into_iter().chain([&*source_file]))?;
    let settings = Settings::from_environment()?;
    let job = Job { args, output, limits: settings.request_limits(), local: Local::start(&settings)? };
    if args.watch {
        return job.watch();
    }
    let ingredients = job.read()?;
    job.write(job.local.unless_interrupted(job.render(ingredients))?)
}

struct Job<'a> {
    args: &'a Args,
    output: Output,
    limits: RequestLimits,
    local: Local,
}

struct Ingredients {
    revision: PackedRevision,
    request: Request,
    profile: PackedProfile,
    /// Neither `--payload` nor the folder has given one.
    lacks_payload: bool,
}

impl Job<'_> {
    fn read(&self) -> Result<Ingredients, Failure> {
        let Self { args, limits, .. } = self;
        let format = args.choices.format(args.output.as_deref());
        let kind = format.as_ref().and_then(|name| name.parse::<Format>().ok()?.kind());
        let mut revision = args.source.revision(args.payload.is_some(), kind.unwrap_or_default())?;
        let profile = args.source.profile()?;
        let (sample, sample_attachments) = (revision.sample.take(), std::mem::take(&mut revision.sample_attachments));
        let (is_sample, lacks_payload) =
            (args.payload.is_none() && sample.is_some(), args.payload.is_none() && sample.is_none());
        let (payload, defaults) = match &args.payload {
            Some(path) => (read_payload(path, limits.payload_max_bytes)?, Files::new()),
            None => (sample.unwrap_or_else(|| "{}".to_owned()), sample_attachments),
        };
        let submission = args.choices.submission(format, defaults, limits.attachments_max_bytes)?;
        let request = Admission::new(&revision)?.admit(Submission { payload, ..submission }, limits);
        let request = request.map_err(|problem| match problem.kind {
            ProblemKind::PayloadRejected if is_sample => {
                problem.with_hint("Correct sample.json, which is the payload unless you pass --payload")
            }
            ProblemKind::PayloadRejected if lacks_payload => remind_of_payload(problem),
            _ => problem,
        })?;
        let (revision, profile) = (PackedRevision::new(&revision)?, PackedProfile::new(&profile)?);
        Ok(Ingredients { revision, request, profile, lacks_payload })
    }

    async fn render(&self, ingredients: Ingredients) -> Result<Rendered, Problem> {
        let Ingredients { revision, request, profile, lacks_payload } = ingredients;
        let rendered = self.local.pool().render(self.local.tenant(), &revision, request, profile).await;
        rendered.map_err(|problem| match problem.kind {
            ProblemKind::TemplateRenderFailed if lacks_payload => remind_of_payload(problem),
            _ => problem,
        })
    }

    fn write(&self, rendered: Rendered) -> Result<(), Failure> {
        terminal::warn(&rendered.warnings);
        self.output.write(&rendered.bytes)
    }

    /// Goes on until Ctrl-C, which is its proper end.
    fn watch(&self) -> Result<(), Failure> {
        let Args { source, choices, payload, .. } = self.args;
        let Output::File(path) = &self.output else {
            return Err(Failure::Usage("--watch needs a file: name one with -o".to_owned()));
        };
        if payload.as_ref().is_some_and(|payload| payload == "-" || (payload.exists() && !payload.is_file())) {
            return Err(Failure::Usage("--watch reads the payload again and again, so it must be a file".to_owned()));
        }
        let mut watch =
            Watch::new(source.paths().chain(choices.paths()).chain(payload).cloned().collect(), path.clone());
        let rounds = async {
            terminal::inform("Watching for changes; Ctrl-C ends it");
            loop {
                // A change also ends a render that is under way, so an endless loop costs only its correction.
                tokio::select! {
                    () = self.round(path) => watch.changed().await,
                    () = watch.changed() => {}
                }
                watch.settled().await;
            }
        };
        match self.local.unless_interrupted::<Infallible, Problem>(rounds) {
            Err(problem) if problem.kind == ProblemKind::RenderInterrupted => Ok(()),
            Err(problem) => Err(problem.into()),
        }
    }

    /// A failure is explained and leaves the last good document.
    async fn round(&self, path: &Path) {
        let start = Instant::now();
        let outcome = async { self.write(self.render(self.read()?).await?) }.await;
        if outcome.is_ok() {
            terminal::inform(&format!("Wrote {} in {} ms", path.display(), start.elapsed().as_millis()));
        }
        terminal::conclude(outcome, Some(&self.args.source.file()));
    }
}

fn remind_of_payload(problem: Problem) -> Problem {
    let reminder = "No payload was given: pass --payload FILE, or add sample.json to the folder";
    let hint = problem.hint.as_ref().map_or(reminder.to_owned(), |hint| format!("{hint}\n{reminder}"));
    problem.with_hint(hint)
}

/// Reads just far enough past the limit for admission to refuse it.
fn read_payload(path: &Path, limit: usize) -> Result<String, Failure> {
    let max_bytes = limit.saturating_add("\u{feff}".len() + 1);
    let content = if path == Path::new("-") {
        let mut content = Vec::new();
        let outcome = io::stdin().take(max_bytes as u64).read_to_end(&mut content);
        outcome.map_err(|error| Failure::unreadable("standard input", error))?;
        content.into()
    } else {
        source::read(path, max_bytes)?
    };
    if content.len() == max_bytes {
        // The cut may have split a character, which is not the fault to report.
        return Ok(String::from_utf8_lossy(&content).into_owned());
    }
    match decode_text(&path.display().to_string(), &content, ProblemKind::PayloadRejected)? {
        // The usual file is its own text, and megabytes need not be copied.
        Cow::Borrowed(text) if text.len() == content.len() => {
            Ok(String::from_utf8(content.into()).map_err(Problem::render_failed)?)
        }
        text => Ok(text.into()),
    }
}
