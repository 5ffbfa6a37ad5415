//! `crms batch`: a document for each row of a file, on all cores.
//!
//! One thread reads the rows, gives them `names` and `feed`s the pool, a few documents ahead. The main thread takes
//! the documents in the rows' order, puts them into the `sink`, and tells the `progress`.

mod feed;
mod names;
mod progress;
mod sink;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crms_base::{Files, Problem, ProblemKind};
use crms_pool::{PackedProfile, PackedRevision};
use crms_records::{DateOrder, DecimalMark, HiddenRows, Input, Options, Percent, Wording};
use crms_render::{Admission, Format, RequestLimits, Submission};

use self::feed::{Event, Feed};
use self::names::Pattern;
use self::progress::Progress;
use self::sink::{Place, Sink};
use crate::choices::Choices;
use crate::local::Local;
use crate::settings::Settings;
use crate::source::Source;
use crate::terminal::{self, Failure};

/// Render a document for each row of a JSON Lines, CSV or XLSX file
#[derive(Debug, clap::Args)]
pub struct Args {
    /// JSON Lines, a JSON list, CSV or XLSX; - is standard input
    #[arg(long, value_name = "FILE")]
    payloads: PathBuf,

    /// A folder, a .zip, or a .pdf that holds all the documents
    #[arg(short, long, value_name = "DIR|FILE.zip|FILE.pdf")]
    output: PathBuf,

    /// The files' names, as in "{country}/{customer.name}"; {#} is the document's number
    #[arg(long, value_name = "PATTERN", default_value = "{#}", value_parser = Pattern::parse)]
    name: Pattern,

    /// Replace files of the same names
    #[arg(long)]
    overwrite: bool,

    /// In a .pdf, start each document on a new sheet
    #[arg(long)]
    duplex: bool,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading the payloads")]
struct Reading {
    /// The column or field with each document's language
    #[arg(long, value_name = "COLUMN")]
    language_from: Option<String>,

    /// Make one document of the neighbouring rows that have the same value here
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,

    /// The workbook's sheet [default: the one with the template's fields]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// Such as windows-1252 [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// What stands before a fraction [default: as the file's other numbers show]
    #[arg(long, value_name = "point|comma")]
    decimal: Option<DecimalMark>,

    /// How 03/04/2027 is meant [default: as the file's other dates show]
    #[arg(long, value_name = "dmy|mdy")]
    date_order: Option<DateOrder>,

    /// Whether the template wants 19% as 19 or as 0.19
    #[arg(long, value_name = "points|fraction")]
    percent: Option<Percent>,

    /// What becomes of the rows that a sheet hides or filters out
    #[arg(long, value_name = "skip|include")]
    hidden_rows: Option<HiddenRows>,
}

/// Renders the documents and writes them. A row that fails gives the exit status of a refusal, after the others.
pub fn run(args: Args) -> ExitCode {
    let source_file = args.source.file();
    terminal::conclude(batch(args, &source_file), Some(&source_file))
}

fn batch(args: Args, source_file: &Path) -> Result<(), Failure> {
    let place = Place::choose(&args, source_file)?;
    let settings = Settings::from_environment()?;
    let limits = settings.request_limits();
    let local = Local::on_all_cores(&settings)?;
    let input = open(&args.payloads)?;

    let format = args.choices.format(place.volume());
    let kind = format.as_ref().and_then(|name| name.parse::<Format>().ok()?.kind());
    let mut revision = args.source.revision(true, kind.unwrap_or_default())?;
    revision.sample_attachments.clear();
    let (admission, packed) = (Admission::new(&revision)?, PackedRevision::new(&revision)?);
    let submission = args.choices.submission(format, Files::new(), limits.attachments_max_bytes)?;
    check_choices(&admission, &submission, &limits)?;
    let format = submission.format.as_ref().map_or(Ok(revision.kind.default_format()), |name| name.parse())?;
    place.check_format(format)?;
    let profile = PackedProfile::new(&args.source.profile()?)?;

    let Reading { language_from, group_by, sheet, encoding, decimal, date_order, percent, hidden_rows } = args.reading;
    let options = Options {
        encoding,
        sheet,
        decimal,
        date_order,
        percent,
        hidden_rows,
        group_by,
        language_from,
        picks: args.name.fields(),
        language: submission.language.clone(),
        time_zone: submission.time_zone.clone(),
        max_payload_bytes: limits.payload_max_bytes,
        wording: Wording::CommandLine,
    };
    let mut progress = Progress::new(source_file);
    let written = local.unless_interrupted(async {
        let feed = Feed {
            fields: local.pool().fields(local.tenant(), &packed).await?,
            input,
            options,
            pattern: args.name.ending_in(format.ending()),
            taken: place.folder_to_spare(args.overwrite),
            admission,
            submission,
            limits,
            revision: packed,
            profile,
            pool: local.pool().clone(),
            tenant: local.tenant().clone(),
        };
        deliver(feed, Sink::new(&place, &local, args.overwrite, args.duplex)?, &mut progress).await
    });
    progress.conclude(written)
}

/// Puts each document into the sink, and says what has been written.
async fn deliver(feed: Feed, mut sink: Sink, progress: &mut Progress<'_>) -> Result<String, Failure> {
    let mut events = feed.start()?;
    loop {
        match events.next().await? {
            Event::Opened { count, warnings } => progress.start(count, &warnings),
            Event::Refused { row, problem } => progress.fail(row, &problem),
            Event::Started { row, name, job } => match job.await.map_err(Problem::render_failed)? {
                Ok(rendered) => {
                    sink.add(&name, rendered.bytes).await?;
                    progress.succeed(row, rendered.warnings);
                }
                Err(problem) => progress.fail(row, &problem),
            },
            Event::Ended => return sink.finish().await,
        }
    }
}

/// Refuses once what would fail every row.
fn check_choices(admission: &Admission, submission: &Submission, limits: &RequestLimits) -> Result<(), Problem> {
    let Err(mut problem) = admission.admit(submission.clone(), limits) else { return Ok(()) };
    problem.violations.retain(|violation| violation.path.starts_with("attachments"));
    match problem.kind {
        ProblemKind::PayloadRejected if problem.violations.is_empty() => Ok(()),
        ProblemKind::PayloadRejected => Err(Problem::payload_rejected(problem.violations.clone())),
        _ => Err(problem),
    }
}

/// The rows are read twice, so what comes through a pipe is kept in a file without a name.
fn open(path: &Path) -> Result<Input<'static>, Failure> {
    let keep = |stream: &mut dyn io::Read| {
        let mut copy = tempfile::tempfile()?;
        io::copy(stream, &mut copy).map(|_| copy)
    };
    let file = match path.to_str() {
        Some("-") => keep(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| if file.metadata()?.is_file() { Ok(file) } else { keep(&mut file) }),
    };
    file.and_then(Input::from_file).map_err(|error| Failure::unreadable(path, error))
}
