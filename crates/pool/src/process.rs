//! A worker process, from the outside.

use std::ffi::OsString;
use std::path::Path;
use std::process::Stdio;
use std::{io, mem};

use bytes::{Buf, Bytes};
use crms_base::{Limits, Problem, Result};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::runtime::Handle;

use crate::job::{Outcome, PackedRevision, Supplies, Task};
use crate::meter::EXIT_MEMORY_EXCEEDED;
use crate::platform;
use crate::wire::{self, Order, Reply};
use crate::worker::{MEMORY_VARIABLE, PARENT_VARIABLE};

/// Far more than the warnings or the problem of any job.
const MAX_REPLY: usize = 16 << 20;
const MAX_LAST_WORDS: u64 = 4096;

/// Dropping it kills the process.
pub(crate) struct WorkerProcess {
    /// Taken only when the process is stopped.
    child: Option<Child>,
    orders: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl WorkerProcess {
    /// Returns as soon as the process exists; it confines itself before it reads its first order.
    pub fn start(program: &Path, arguments: &[OsString], max_memory: usize) -> io::Result<Self> {
        let ((input, orders), (replies, output)) = (platform::channel()?, platform::channel()?);
        let (orders, replies) = (ChildStdin::from_std(orders.into())?, ChildStdout::from_std(replies.into())?);
        let child = Command::new(program)
            .args(arguments)
            .env_clear()
            .env(PARENT_VARIABLE, std::process::id().to_string())
            .env(MEMORY_VARIABLE, max_memory.to_string())
            .stdin(input)
            .stdout(output)
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        Ok(Self { child: Some(child), orders, replies: BufReader::with_capacity(64 << 10, replies) })
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.as_mut().map(Child::try_wait), Some(Ok(None)))
    }

    /// Runs a task. The outer error means that the worker is lost; the inner one is the task's own.
    pub async fn run(&mut self, revision: &PackedRevision, task: Task, limits: Limits) -> Result<Result<Outcome>> {
        match self.converse(revision, task, limits).await {
            Ok(outcome) => Ok(outcome),
            Err(error) => Err(self.cause_of_death(&error, limits).await),
        }
    }

    /// Kills the process and collects it, so that it leaves no zombie behind a parent that is about to exit.
    pub async fn stop(mut self) {
        if let Some(mut child) = self.child.take() {
            drop(child.kill().await);
        }
    }

    async fn converse(&mut self, revision: &PackedRevision, task: Task, limits: Limits) -> io::Result<Result<Outcome>> {
        let supplies = Supplies::new(revision, &task);
        self.send(Order { revision: revision.hash, limits, task }).await?;
        loop {
            match wire::decode(&wire::read_at_most(&mut self.replies, MAX_REPLY).await?)? {
                Reply::Need(need) => self.orders.write_all_buf(&mut wire::part(&supplies.get(need))).await?,
                Reply::Done(mut outcome) => {
                    let document = wire::read_at_most(&mut self.replies, limits.max_output).await?;
                    if let Some(bulk) = outcome.as_mut().ok().and_then(Outcome::bulk_mut) {
                        *bulk = document.into();
                    }
                    return Ok(outcome);
                }
            }
        }
    }

    async fn send(&mut self, mut order: Order) -> io::Result<()> {
        let payload = order.task.request_mut().map(|request| mem::take(&mut request.payload)).unwrap_or_default();
        let files: Vec<Bytes> = order.task.files_mut().into_iter().map(mem::take).collect();
        let order = wire::encode(&order)?;
        self.orders.write_all_buf(&mut wire::part(&order).chain(wire::part(payload.as_bytes()))).await?;
        for content in files {
            self.orders.write_all_buf(&mut wire::part(&content)).await?;
        }
        Ok(())
    }

    async fn cause_of_death(&mut self, error: &io::Error, limits: Limits) -> Problem {
        let Some(child) = &mut self.child else {
            return Problem::render_failed(error);
        };
        // A closed channel means that the worker is ending, and its status must not be overwritten by ours.
        use io::ErrorKind::{BrokenPipe, ConnectionReset, UnexpectedEof};
        if !matches!(error.kind(), UnexpectedEof | BrokenPipe | ConnectionReset) {
            drop(child.start_kill());
        }
        let mut last_words = Vec::new();
        if let Some(errors) = child.stderr.take() {
            drop(errors.take(MAX_LAST_WORDS).read_to_end(&mut last_words).await);
        }
        let last_words = String::from_utf8_lossy(&last_words);
        match child.wait().await {
            Ok(status) if status.code() == Some(EXIT_MEMORY_EXCEEDED) => Problem::memory_exceeded(limits.max_memory),
            Ok(status) => Problem::render_failed(format!("the worker ended ({status}; {error}) {}", last_words.trim())),
            Err(error) => Problem::render_failed(format!("the worker is lost: {error}")),
        }
    }
}

impl Drop for WorkerProcess {
    fn drop(&mut self) {
        // Left to itself, Tokio kills the process but collects it only when something else wakes the runtime.
        if let Some(mut child) = self.child.take()
            && let Ok(runtime) = Handle::try_current()
        {
            drop(child.start_kill());
            runtime.spawn(async move { child.wait().await });
        }
    }
}
