//! Measures time that this process was there to see.

use std::time::{Duration, Instant};

/// A longer gap between two readings means that we were suspended, or starved by a busy machine.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// A stopwatch that must be read often. A suspension hardly moves it, so it trips no time limit.
#[derive(Clone, Copy)]
pub struct Stopwatch {
    last_reading: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            last_reading: Instant::now(),
            elapsed: Duration::ZERO,
        }
    }

    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.elapsed += (now - self.last_reading).min(LONGEST_GAP);
        self.last_reading = now;
        self.elapsed
    }
}
