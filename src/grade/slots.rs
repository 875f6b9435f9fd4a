//! Lets only so many threads do a thing at once.

use std::sync::{Condvar, Mutex, PoisonError};

pub struct Slots {
    free: Mutex<usize>,
    freed: Condvar,
}

/// Frees its slot when dropped.
pub struct Slot<'a>(&'a Slots);

impl Slots {
    pub fn new(count: usize) -> Self {
        Self {
            free: Mutex::new(count),
            freed: Condvar::new(),
        }
    }

    pub fn take(&self) -> Slot<'_> {
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        *self
            .freed
            .wait_while(free, |free| *free == 0)
            .unwrap_or_else(PoisonError::into_inner) -= 1;
        Slot(self)
    }

    pub fn hold<T>(&self, work: impl FnOnce() -> T) -> T {
        let _slot = self.take();
        work()
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_one();
    }
}
