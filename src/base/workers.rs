//! Threads that may run scripts.

use std::num::NonZeroUsize;
use std::thread::{self, Scope, ScopedJoinHandle};

use super::error::{Error, Result};

/// A chain of Rhai closures overflows the usual 2 MB before any script limit stops it.
const STACK_BYTES: usize = 64 << 20;

pub fn spawn<'s, T: Send + 's>(
    scope: &'s Scope<'s, '_>,
    work: impl FnOnce() -> T + Send + 's,
) -> Result<ScopedJoinHandle<'s, T>> {
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn_scoped(scope, work)
        .map_err(cannot_start)
}

pub fn join<T>(worker: ScopedJoinHandle<T>) -> T {
    worker
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Runs `work` on one thread.
pub fn alone<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    thread::scope(|scope| spawn(scope, work).map(join))
}

/// Runs `work`, whose parallel iterators share `threads` threads.
pub fn together<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.max(1))
        .stack_size(STACK_BYTES)
        .build();
    Ok(pool.map_err(cannot_start)?.install(work))
}

/// Runs `work` within the [`together`] that it was called from, or else with a thread for each core.
pub fn in_a_pool(work: impl FnOnce() + Send) -> Result<()> {
    if rayon::current_thread_index().is_none() {
        return together(cores(), work);
    }
    work();
    Ok(())
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

fn cannot_start(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot start a thread: {cause}")).help("try a smaller --jobs")
}

/// Where long work says how far it has got.
pub trait Progress: Sync {
    fn stage(&self, _what: &'static str, _done: u64, _total: u64) {}
    fn advance(&self, _done: u64) {}

    /// Says that the work is over, though the command goes on.
    fn finish(&self) {}
}

/// For work that nobody watches.
impl Progress for () {}
