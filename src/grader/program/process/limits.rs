//! Holds a running program to its limits.
//!
//! A hang is measured in processor time, so that a busy machine cannot make one.

use std::time::{Duration, Instant};

use super::{Process, is_interrupted};
use crate::engine::limits;
use crate::grader::program::run::Exit;

/// How often memory and processor time are measured.
pub const TICK: Duration = Duration::from_millis(10);

pub struct Watch {
    deadline: Instant,
    /// The processor time that may be used without printing.
    patience: Duration,
    measured_at: Instant,
    /// How much had been printed when that last changed, and how much time had been used by then.
    progress: Option<(usize, Duration)>,
}

impl Watch {
    pub fn new(deadline: Instant, patience: Duration) -> Self {
        Self {
            deadline,
            patience,
            measured_at: Instant::now(),
            progress: None,
        }
    }

    pub fn limit_passed(&mut self, process: &Process, printed: usize) -> Option<Exit> {
        let now = Instant::now();
        if is_interrupted() {
            return Some(Exit::Interrupted);
        } else if printed > limits::RUN_OUTPUT {
            return Some(Exit::Flooded);
        } else if now > self.deadline {
            return Some(Exit::OutOfTime);
        } else if now - self.measured_at < TICK {
            return None;
        }
        self.measured_at = now;
        let usage = process.family.usage();
        let still = self.progress.filter(|&(before, _)| before == printed);
        let (_, used_before) = *self
            .progress
            .insert(still.unwrap_or((printed, usage.processor)));
        if usage.memory > limits::RUN_MEMORY {
            return Some(Exit::OutOfMemory);
        }
        (usage.processor > used_before + self.patience).then_some(Exit::Hung)
    }
}
