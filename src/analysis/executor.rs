//! Lets long work use threads and report its progress, without knowing whether it runs in a terminal or a browser.

use std::sync::{Mutex, PoisonError};

/// Provides threads and a progress display. The default methods use one thread and report nothing.
pub trait Executor: Sync {
    /// Runs `job` on up to `most_threads` at once, and returns when all have finished.
    fn run_in_parallel(&self, _most_threads: usize, job: &(dyn Fn() + Sync)) {
        job();
    }

    /// Reports what is being done, and how much is finished. A `total` of 0 means that the total is not known.
    fn set_progress(&self, _what: &'static str, _done: u64, _total: u64) {}

    fn add_progress(&self, _done: u64) {}

    /// Says that the work is over, though the command goes on.
    fn finish(&self) {}
}

impl Executor for () {}

/// Runs `job` on each of `items`, in no particular order.
pub fn for_each_in_parallel<T>(
    executor: &dyn Executor,
    items: impl ExactSizeIterator<Item = T> + Send,
    job: impl Fn(T) + Sync,
) {
    let count = items.len();
    let items = Mutex::new(items);
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    executor.run_in_parallel(count, &|| {
        while let Some(item) = next() {
            job(item);
        }
    });
}
