//! Reads the rows and starts their jobs, never more than a few ahead of what has been written.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crms_base::{Budget, Limits, Problem, Result, Warning};
use crms_pool::{PackedProfile, PackedRevision, Pool};
use crms_records::{Fields, Input, Options, Record, Records};
use crms_render::{Admission, Rendered, RequestLimits, Submission};
use tokio::runtime::Handle;
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::task::JoinHandle;

use super::names::{Names, Pattern};
use crate::output::taken;

/// Enough that the workers go on while one long document holds up the order.
const AHEAD_PER_WORKER: usize = 8;

pub enum Event {
    /// Nothing is wrong with the file as a whole.
    Opened {
        count: u64,
        warnings: Vec<Warning>,
    },
    Started {
        row: u64,
        name: String,
        job: JoinHandle<Result<Rendered>>,
    },
    Refused {
        row: u64,
        problem: Problem,
    },
    Ended,
}

pub struct Events(Receiver<Result<Event>>);

impl Events {
    pub async fn next(&mut self) -> Result<Event> {
        self.0.recv().await.unwrap_or_else(|| Err(Problem::render_failed("the reader of the rows has ended")))
    }
}

/// Everything that turns a row into a job.
pub struct Feed {
    pub input: Input<'static>,
    pub fields: Fields,
    pub options: Options,
    pub pattern: Pattern,
    /// A folder in which no name may be taken yet.
    pub taken: Option<PathBuf>,
    pub admission: Admission,
    /// What every row's request has.
    pub submission: Submission,
    pub limits: RequestLimits,
    pub revision: PackedRevision,
    pub profile: PackedProfile,
    pub pool: Arc<Pool>,
    pub tenant: Arc<str>,
}

impl Feed {
    /// The reading stops once the events are dropped.
    pub fn start(self) -> Result<Events> {
        let (events, received) = mpsc::channel(self.pool.options().threads.get() * AHEAD_PER_WORKER);
        let runtime = Handle::current();
        let read = move || drop(events.blocking_send(self.read(&events, &runtime).map(|()| Event::Ended)));
        thread::Builder::new().name("rows".to_owned()).spawn(read).map_err(Problem::render_failed)?;
        Ok(Events(received))
    }

    fn read(&self, events: &Sender<Result<Event>>, runtime: &Handle) -> Result<()> {
        let send = |event| events.blocking_send(Ok(event)).map_err(|_| Problem::interrupted());
        // The time limit is for one document; the reading lasts as long as all of them.
        let budget = Budget::new(Limits { timeout: Duration::MAX, ..Limits::default() });
        let records = Records::open(&self.input, &self.fields, &self.options, &budget)?;
        self.taken.as_ref().map_or(Ok(()), |folder| self.check_free(&records, folder))?;
        send(Event::Opened { count: records.count(), warnings: records.warnings().to_vec() })?;

        let mut names = Names::new(&self.pattern, records.count());
        records.read(|record| {
            let (row, name) = (record.row, names.next(&record));
            send(match name.and_then(|name| Ok((name, self.render(record, runtime)?))) {
                Ok((name, job)) => Event::Started { row, name, job },
                Err(problem) => Event::Refused { row, problem },
            })
        })
    }

    /// A run that stopped at the first name that is taken would leave two runs' documents mixed.
    fn check_free(&self, records: &Records<'_>, folder: &Path) -> Result<()> {
        let mut names = Names::new(&self.pattern, records.count());
        records.read(|record| match names.next(&record).map(|name| folder.join(name)) {
            Ok(path) if path.symlink_metadata().is_ok() => Err(taken(&path)),
            _ => Ok(()),
        })
    }

    fn render(&self, record: Record, runtime: &Handle) -> Result<JoinHandle<Result<Rendered>>> {
        let language = record.language.or_else(|| self.submission.language.clone());
        let submission = Submission { payload: record.payload?, language, ..self.submission.clone() };
        let request = self.admission.admit(submission, &self.limits)?;
        let (pool, tenant) = (self.pool.clone(), self.tenant.clone());
        let (revision, profile) = (self.revision.clone(), self.profile.clone());
        // On a spare thread, a job's time does not count while it waits.
        let job =
            async move { pool.render_spare(pool.spare_thread(&tenant).await?, &revision, request, profile).await };
        Ok(runtime.spawn(job))
    }
}
