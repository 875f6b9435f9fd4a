//! Tells the page how far long work has got.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::analysis::Crew;

/// Is given the stage's name, and the share of it that is done if its size is known.
type Listener = fn(&str, Option<f64>);

static LISTENER: OnceLock<Listener> = OnceLock::new();

pub static CREW: PageCrew = PageCrew {
    stage: Mutex::new(("", 0)),
    done: AtomicU64::new(0),
};

pub fn report_progress_to(listener: Listener) {
    LISTENER.get_or_init(|| listener);
}

pub struct PageCrew {
    /// Its name and its size.
    stage: Mutex<(&'static str, u64)>,
    done: AtomicU64,
}

impl Crew for PageCrew {
    fn stage(&self, what: &'static str, done: u64, total: u64) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = (what, total);
        self.done.store(0, Relaxed);
        self.advance(done);
    }

    fn advance(&self, more: u64) {
        let done = self.done.fetch_add(more, Relaxed) + more;
        let (what, total) = *self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listener) = LISTENER.get() {
            listener(what, (total > 0).then(|| done as f64 / total as f64));
        }
    }
}
