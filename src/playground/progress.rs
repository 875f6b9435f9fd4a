//! Reports the progress of long analyses to the page.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::analysis::Executor;

/// A callback that receives the stage's name, and the fraction of it that is done if its size is known.
type Listener = fn(&str, Option<f64>);

static LISTENER: OnceLock<Listener> = OnceLock::new();

pub static EXECUTOR: PageExecutor = PageExecutor {
    stage: Mutex::new(("", 0)),
    done: AtomicU64::new(0),
};

pub fn report_progress_to(listener: Listener) {
    LISTENER.get_or_init(|| listener);
}

pub struct PageExecutor {
    /// The current stage's name and total size. A size of 0 means that it is not known.
    stage: Mutex<(&'static str, u64)>,
    done: AtomicU64,
}

impl Executor for PageExecutor {
    fn set_progress(&self, what: &'static str, done: u64, total: u64) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = (what, total);
        self.done.store(0, Relaxed);
        self.add_progress(done);
    }

    fn add_progress(&self, more: u64) {
        let done = self.done.fetch_add(more, Relaxed) + more;
        let (what, total) = *self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listener) = LISTENER.get() {
            listener(what, (total > 0).then(|| done as f64 / total as f64));
        }
    }
}
