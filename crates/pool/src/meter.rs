//! The allocator that holds a worker to its memory limit.
//!
//! A failed allocation and a stack overflow both abort a Rust process. Counting tells them apart: a job that
//! passes its limit ends the worker with an exit code of its own.

// An allocator cannot be written without `unsafe`.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

use mimalloc::MiMalloc;

use crate::platform;

/// The exit code of a worker whose job passed the memory limit.
pub(crate) const EXIT_MEMORY_EXCEEDED: i32 = 77;

const UNLIMITED: isize = isize::MAX;

/// Smaller blocks are used again soon enough.
const LARGE_BLOCK: usize = 4 << 20;

/// A job that has used more than this gives freed memory back. Below it, keeping the pages saves the next job from
/// faulting them in again.
const HUGE_JOB: isize = 32 << 20;

/// One thread's account. A job runs on one thread, so counting needs no atomic instructions.
struct Account {
    /// Bytes allocated less bytes freed. It means nothing on threads that free what others allocated.
    live: Cell<isize>,
    /// What was live when the job began.
    start: Cell<isize>,
    peak: Cell<isize>,
    ceiling: Cell<isize>,
}

thread_local! {
    static ACCOUNT: Account = const { Account { live: Cell::new(0), start: Cell::new(0), peak: Cell::new(0), ceiling: Cell::new(UNLIMITED) } };
}

/// The `#[global_allocator]` of a program that runs [`crate::work`]. Without it no memory limit holds.
pub struct Allocator;

// SAFETY: every call goes to mimalloc unchanged, and the counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        charge(layout.size().cast_signed());
        // SAFETY: the caller keeps the contract of this same method.
        granted(unsafe { MiMalloc.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        charge(layout.size().cast_signed());
        // SAFETY: the caller keeps the contract of this same method.
        granted(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        charge(new_size.cast_signed() - layout.size().cast_signed());
        // SAFETY: the caller keeps the contract of this same method.
        let moved = granted(unsafe { MiMalloc.realloc(block, layout, new_size) });
        freed(layout.size());
        moved
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        ACCOUNT.with(|account| account.live.set(account.live.get().wrapping_sub(layout.size().cast_signed())));
        // SAFETY: the caller keeps the contract of this same method.
        unsafe { MiMalloc.dealloc(block, layout) };
        freed(layout.size());
    }
}

#[inline]
fn charge(bytes: isize) {
    ACCOUNT.with(|account| {
        let live = account.live.get().saturating_add(bytes);
        account.live.set(live);
        if live > account.peak.get() {
            account.peak.set(live);
            if live > account.ceiling.get() {
                platform::exit_at_once(EXIT_MEMORY_EXCEEDED);
            }
        }
    });
}

impl Account {
    fn runs_huge_job(&self) -> bool {
        self.ceiling.get() != UNLIMITED && self.peak.get() - self.start.get() > HUGE_JOB
    }
}

/// Mimalloc seldom finds a use for a large block within the same job, so what a stage has freed would add to the next.
#[inline]
fn freed(bytes: usize) {
    if bytes >= LARGE_BLOCK && ACCOUNT.with(Account::runs_huge_job) {
        give_back();
    }
}

/// When the system refuses a job's allocation, the job needs too much memory, whatever the count says.
#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() && ACCOUNT.with(|account| account.ceiling.get()) != UNLIMITED {
        platform::exit_at_once(EXIT_MEMORY_EXCEEDED);
    }
    block
}

/// The bytes that this thread holds; 0 under another global allocator.
pub(crate) fn live() -> usize {
    ACCOUNT.with(|account| account.live.get().max(0).cast_unsigned())
}

/// Runs a job that may allocate `limit` bytes more than this thread holds now.
pub(crate) fn limited<T>(limit: usize, job: impl FnOnce() -> T) -> T {
    ACCOUNT.with(|account| {
        let start = account.live.get();
        account.start.set(start);
        account.peak.set(start);
        account.ceiling.set(start.saturating_add_unsigned(limit).min(UNLIMITED - 1));
        let result = job();
        if account.runs_huge_job() {
            give_back();
        }
        account.ceiling.set(UNLIMITED);
        result
    })
}

/// Returns freed memory to the system now. Mimalloc would wait for later allocations, which may never come.
#[cold]
fn give_back() {
    // SAFETY: `mi_collect` has no preconditions.
    unsafe { mimalloc::sys::mi_collect(true) }
}
