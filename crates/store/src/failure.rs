//! A driver's error as a problem. Its words may name hosts and files, so they are for the operator alone.

use std::error::Error;
use std::iter::successors;
use std::panic::Location;

use crms_base::{Problem, ProblemKind, Result};
use sqlx::error::DatabaseError;

/// SQLite's `FULL` and `IOERR_SHMSIZE`, and PostgreSQL's `disk_full`.
const DISK_FULL: [&str; 3] = ["13", "4874", "53100"];

/// PostgreSQL's `insufficient_privilege`.
const NOT_ALLOWED: &str = "42501";

pub(crate) trait OrUnavailable<T> {
    /// The problem's cause names the query's place in the source.
    fn or_unavailable(self) -> Result<T>;
}

impl<T, E: Error + 'static> OrUnavailable<T> for Result<T, E> {
    #[track_caller]
    fn or_unavailable(self) -> Result<T> {
        let origin = Location::caller();
        self.map_err(|error| unavailable(&error, format!("{} (at {origin})", words_of(&error))))
    }
}

/// A failure at the launch, which the operator reads at once.
pub(crate) fn cannot_open(error: impl Error + 'static) -> Problem {
    if has_code(&error, &[NOT_ALLOWED]) {
        let detail = format!("the user may not set up the database: {}", words_of(&error));
        return Problem::new(ProblemKind::LaunchFailed, detail)
            .with_hint("Make the user the database's owner: ALTER DATABASE … OWNER TO …");
    }
    unavailable(&error, words_of(&error))
}

fn unavailable(error: &(dyn Error + 'static), cause: String) -> Problem {
    let mut problem = if has_code(error, &DISK_FULL) {
        Problem::new(ProblemKind::StorageFull, "the database's disk is full, so nothing was stored")
            .with_hint("Ask the operator to make room, then send the request again")
    } else {
        Problem::new(ProblemKind::DatabaseUnavailable, "the database failed or did not answer")
            .with_hint("Try again in a moment, and contact the help desk if it lasts")
    };
    problem.cause = Some(cause);
    problem
}

/// The driver would add a line of PostgreSQL's own source to its message.
fn words_of(error: &(dyn Error + 'static)) -> String {
    refusal_in(error).map_or_else(|| error.to_string(), |refusal| refusal.message().to_owned())
}

fn has_code(error: &(dyn Error + 'static), codes: &[&str]) -> bool {
    refusal_in(error).and_then(DatabaseError::code).is_some_and(|code| codes.contains(&&*code))
}

/// What the database itself has said, if it was reached.
fn refusal_in<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a dyn DatabaseError> {
    successors(Some(error), |&error| error.source())
        .find_map(|error| error.downcast_ref::<sqlx::Error>()?.as_database_error())
}
