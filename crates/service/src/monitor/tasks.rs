//! Background tasks, which are audited like requests and which a shutdown waits for.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use crms_base::{Problem, ProblemKind, Result};
use tokio::task::JoinHandle;
use uuid::Uuid;

use super::{Activity, Ending, Monitor};
use crate::{Caller, catching};

#[derive(Default)]
pub(super) struct Tasks {
    running: AtomicUsize,
    is_draining: AtomicBool,
}

/// Counts a task until it is dropped, however that happens.
struct Running(Arc<Monitor>);

impl Running {
    fn new(monitor: &Arc<Monitor>) -> Self {
        monitor.tasks.running.fetch_add(1, SeqCst);
        monitor.metrics.background_tasks.inc();
        Self(Arc::clone(monitor))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.metrics.background_tasks.dec();
        self.0.tasks.running.fetch_sub(1, SeqCst);
    }
}

/// The refusal of new work during a shutdown.
pub fn shutting_down() -> Problem {
    Problem::new(ProblemKind::ShuttingDown, "this node takes no new work")
        .with_hint("Send the request to another node, or again in a moment")
}

impl Monitor {
    /// Starts a task, unless a shutdown has begun. Its error or panic becomes an exception record.
    pub fn spawn(
        self: &Arc<Self>,
        name: &'static str,
        caller: Option<Caller>,
        task: impl Future<Output = Result<()>> + Send + 'static,
    ) -> Result<JoinHandle<()>> {
        // Counted first, so that a shutdown that this check misses will see the task.
        let running = Running::new(self);
        if self.is_draining() {
            return Err(shutting_down());
        }
        Ok(tokio::spawn(async move {
            let (running, activity) = (running, Activity::open());
            let outcome = catching(pin!(task)).await.flatten();
            running.0.finalise_task(&activity, name, caller.as_ref(), outcome.as_ref().err());
        }))
    }

    /// Runs a task now and after each pause, until a shutdown begins.
    pub(crate) async fn repeat<Task>(self: &Arc<Self>, name: &'static str, pause: Duration, task: impl Fn() -> Task)
    where
        Task: Future<Output = Result<()>> + Send + 'static,
    {
        while let Ok(running) = self.spawn(name, None, task()) {
            drop(running.await);
            tokio::time::sleep(pause).await;
        }
    }

    /// Records how a task has ended.
    pub(crate) fn finalise_task(
        &self,
        activity: &Activity,
        name: &str,
        caller: Option<&Caller>,
        problem: Option<&Problem>,
    ) {
        let problem = problem.map(|problem| (problem, Uuid::now_v7()));
        self.finalise(activity, &Ending { request: None, task: Some(name), caller, problem });
    }

    /// Makes the exception record `id` of a problem that no answer carries.
    pub(crate) fn record_problem(&self, task: &str, caller: &Caller, problem: &Problem, id: Uuid) {
        let ending = Ending { request: None, task: Some(task), caller: Some(caller), problem: Some((problem, id)) };
        self.finalise(&Activity::open(), &ending);
    }

    /// From now on no task starts.
    pub fn drain(&self) {
        self.tasks.is_draining.store(true, SeqCst);
    }

    /// A long task asks this between its steps, and stops early.
    pub fn is_draining(&self) -> bool {
        self.tasks.is_draining.load(SeqCst)
    }

    /// Whether no task is running.
    pub fn is_idle(&self) -> bool {
        self.tasks.running.load(SeqCst) == 0
    }
}

#[cfg(test)]
mod tests {
    use crms_store::{AuditFilter, Paging, Store};
    use tokio::sync::oneshot;

    use super::*;
    use crate::MonitorOptions;

    #[tokio::test]
    async fn a_running_task_outlasts_the_start_of_a_shutdown_and_its_panic_is_recorded() {
        let monitor = Monitor::start(MonitorOptions {
            activity_retention: Duration::MAX,
            exception_retention: Duration::MAX,
            activities_max_count: 10,
            exceptions_max_count: 10,
        });
        let (release, released) = oneshot::channel::<()>();
        let task = monitor.spawn("faulty", None, async { released.await.map_err(|_| panic!("abandoned")) }).unwrap();
        monitor.drain();
        assert_eq!(monitor.spawn("late", None, async { Ok(()) }).unwrap_err().kind, ProblemKind::ShuttingDown);
        assert!(!monitor.is_idle());
        drop(release);
        task.await.unwrap();
        assert!(monitor.is_idle());

        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Store::sqlite_url(&folder.path().join("crms.db"))).await.unwrap();
        monitor.flush(&store).await.unwrap();
        let (filter, paging) = (AuditFilter::default(), Paging { after: None, limit: 10 });
        let records = store.audit_records(&[("", "internal")], &filter, &paging).await.unwrap().items;
        assert!(matches!(&records[..], [only] if only.entry.contains(r#""task":"faulty""#)), "{records:?}");
    }
}
