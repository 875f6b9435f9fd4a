//! What long work is handed: threads to share it between, and someone to tell how far it has got.

use std::sync::{Mutex, PoisonError};

/// The defaults are for work on one thread that nobody watches.
pub trait Crew: Sync {
    /// Runs `job` on up to `most` threads at once, and returns when all have finished.
    fn together(&self, _most: usize, job: &(dyn Fn() + Sync)) {
        job();
    }

    fn stage(&self, _what: &'static str, _done: u64, _total: u64) {}

    fn advance(&self, _done: u64) {}

    /// Says that the work is over, though the command goes on.
    fn finish(&self) {}
}

impl Crew for () {}

/// Does `job` for each of `items`, in no certain order.
pub fn each<T>(
    crew: &dyn Crew,
    items: impl ExactSizeIterator<Item = T> + Send,
    job: impl Fn(T) + Sync,
) {
    let count = items.len();
    let items = Mutex::new(items);
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    crew.together(count, &|| {
        while let Some(item) = next() {
            job(item);
        }
    });
}
