//! Starts threads with stacks that are large enough to run scripts.

use crate::engine::error::{Error, Result};

/// A chain of Rhai closures overflows the usual 2 MB before any script limit stops it.
const STACK_BYTES: usize = 64 << 20;

/// Runs `work` on one new thread with a large stack, and waits for its result.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    // A browser has no threads to start. There the stack's size is set by the linker.
    if cfg!(target_family = "wasm") {
        return Ok(work());
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, work).map_err(cannot_start)?;
        Ok(worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Starts `work` on a new thread with a large stack, and does not wait for it.
#[cfg(feature = "grader")]
pub fn in_background(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
    builder.spawn(work).map(drop).map_err(cannot_start)
}

#[cfg(feature = "grader")]
pub fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1));
    builder
        .stack_size(STACK_BYTES)
        .build()
        .map_err(cannot_start)
}

/// Runs `work` in a new pool of `threads` threads, which its parallel iterators share.
#[cfg(feature = "grader")]
pub fn in_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    Ok(pool(threads)?.install(work))
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn cannot_start(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot start a thread: {cause}")).help("try a smaller --jobs")
}
