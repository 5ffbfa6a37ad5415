//! The life of a worker process, from the inside.

use std::fs::File;
use std::io::{self, BufReader};
use std::{env, mem, panic, thread};

use bytes::{Buf, Bytes};
use crms_base::{Budget, Problem};

use crate::job::{Executor, MAX_KEPT_BYTES, Need, STACK_SIZE};
use crate::wire::{self, Order, Reply};
use crate::{meter, platform};

/// Mimalloc maps address space in steps of this size, and the system's limit counts it whether used or not.
const ARENA_SIZE: usize = 1 << 30;

/// The variables that are a worker's whole environment.
pub(crate) const PARENT_VARIABLE: &str = "CRMS_WORKER_PARENT";
pub(crate) const MEMORY_VARIABLE: &str = "CRMS_WORKER_MEMORY";

/// Turns this process into a confined worker, which serves its parent on standard input and output until that ends.
///
/// Call it first thing in the program that [`crate::Runner::Process`] names, with [`crate::Allocator`] installed.
pub fn work() -> ! {
    finish(start())
}

fn start() -> io::Result<()> {
    let (parent, max_memory) = (variable(PARENT_VARIABLE)?, variable(MEMORY_VARIABLE)?);
    let (input, output) = platform::detach()?;
    thread::Builder::new().name("job".to_owned()).stack_size(STACK_SIZE).spawn(move || {
        let served = panic::catch_unwind(|| serve(input, output, max_memory));
        finish(served.unwrap_or_else(|_| Err(io::Error::other("the job panicked"))))
    })?;
    // A job that never looks up from its work must not outlive the parent either.
    platform::wait_for_parent_to_end(parent);
    Ok(())
}

fn variable<T: std::str::FromStr>(name: &str) -> io::Result<T> {
    let value = env::var(name).ok().and_then(|value| value.parse().ok());
    value.ok_or_else(|| io::Error::other("only the render pool starts a worker"))
}

/// Standard error is a pipe, which the parent reads for its log when the worker has ended.
fn finish(result: io::Result<()>) -> ! {
    if let Err(error) = &result {
        drop(io::Write::write_fmt(&mut io::stderr(), format_args!("{error}\n")));
    }
    platform::exit_at_once(result.is_err().into())
}

fn serve(input: File, mut output: File, max_memory: usize) -> io::Result<()> {
    // The backstop behind the allocator's count leaves room for blocks that are being moved and for fragments.
    platform::confine(max_memory.saturating_mul(2).saturating_add(ARENA_SIZE + STACK_SIZE + MAX_KEPT_BYTES))?;
    let mut input = BufReader::with_capacity(64 << 10, input);
    let mut executor = Executor::default();
    loop {
        let order: Order = wire::decode(&wire::read(&mut input)?)?;
        meter::limited(max_memory, || {
            let served = serve_order(order, &mut executor, &mut input, &mut output);
            executor.trim();
            served
        })?;
    }
}

fn serve_order(
    order: Order,
    executor: &mut Executor,
    input: &mut BufReader<File>,
    output: &mut File,
) -> io::Result<()> {
    let Order { revision, limits, mut task } = order;
    let budget = Budget::new(limits);
    let payload = String::from_utf8(wire::read(input)?).map_err(io::Error::other)?;
    if let Some(request) = task.request_mut() {
        request.payload = payload;
    }
    for content in task.files_mut() {
        *content = wire::read(input)?.into();
    }

    let fetch = |need| ask_for(need, input, output).map_err(Problem::render_failed);
    let mut outcome = executor.run(revision, task, &budget, fetch);

    let document = match &mut outcome {
        Ok(outcome) => outcome.bulk_mut().map(mem::take).unwrap_or_default(),
        _ => Bytes::new(),
    };
    wire::write(output, wire::part(&wire::encode(&Reply::Done(outcome))?).chain(wire::part(&document)))
}

fn ask_for(need: Need, input: &mut BufReader<File>, output: &mut File) -> io::Result<Bytes> {
    wire::write(output, wire::part(&wire::encode(&Reply::Need(need))?))?;
    Ok(wire::read(input)?.into())
}
