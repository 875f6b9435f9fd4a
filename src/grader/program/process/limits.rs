//! Checks a run against its limits on time, memory and output.
//!
//! Time is what the program spent computing or standing idle. Waiting for a processor does not count, so a busy
//! machine cannot make a program seem slow or hung.

use std::time::Duration;

use super::{Process, is_interrupted};
use crate::engine::limits;
use crate::grader::program::run::Exit;

pub struct RunLimits {
    /// The most that [`Process::time_used`] may reach.
    time: Duration,
    /// The processor time that may be used without printing.
    patience: Duration,
    memory: usize,
    /// How much had been printed when that last changed, and how much processor time had been used by then.
    progress: Option<(usize, Duration)>,
}

impl RunLimits {
    pub fn new(time: Duration, patience: Duration, memory: usize) -> Self {
        Self {
            time,
            patience,
            memory,
            progress: None,
        }
    }

    /// Returns the exit for a limit that has been exceeded, if any has.
    pub fn passed(&mut self, process: &mut Process, printed: usize) -> Option<Exit> {
        let usage = process.usage();
        let since = match self.progress {
            Some((before, since)) if before == printed => since,
            _ => usage.processor,
        };
        self.progress = Some((printed, since));

        if is_interrupted() {
            Some(Exit::Interrupted)
        } else if printed > limits::RUN_OUTPUT {
            Some(Exit::Flooded)
        } else if usage.memory > self.memory {
            Some(Exit::OutOfMemory(self.memory))
        } else if usage.processor > since + self.patience {
            Some(Exit::Hung)
        } else if process.time_used() > self.time {
            Some(Exit::OutOfTime)
        } else {
            None
        }
    }
}
