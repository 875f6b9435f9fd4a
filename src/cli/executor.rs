//! The command's `Executor`, which gives long analyses their threads and a progress bar.

use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::ThreadPool;

use crate::analysis::Executor;
use crate::threads;

const TICK: Duration = Duration::from_millis(250);

/// Runs work on a thread pool. Its progress bar shows only on a terminal, and is cleared when the executor is dropped.
pub struct TerminalExecutor {
    bar: ProgressBar,
    threads: usize,
    /// The threads other than the calling thread. They start on first use, since most work never needs them.
    workers: OnceLock<Option<ThreadPool>>,
}

impl TerminalExecutor {
    pub fn new(threads: usize) -> Self {
        let style =
            ProgressStyle::with_template("{msg} {bar:30} {human_pos}/{human_len} {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::new(0)
                .with_style(style)
                .with_finish(ProgressFinish::AndClear),
            threads,
            workers: OnceLock::new(),
        }
    }

    pub fn on_every_core() -> Self {
        Self::new(threads::cores())
    }
}

impl Executor for TerminalExecutor {
    fn run_in_parallel(&self, most: usize, job: &(dyn Fn() + Sync)) {
        let wanted = most.min(self.threads);
        if wanted <= 1 {
            return job();
        }
        let start_workers = || threads::pool(self.threads - 1).ok();
        let Some(workers) = self.workers.get_or_init(start_workers) else {
            return job();
        };
        workers.in_place_scope(|scope| {
            for _ in 1..wanted {
                scope.spawn(|_| job());
            }
            job();
        });
    }

    fn set_progress(&self, what: &'static str, done: u64, total: u64) {
        if self.bar.is_finished() {
            self.bar.reset();
        }
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        // A steady tick keeps the elapsed time moving during a long step that reports no progress.
        if self.bar.message() != what && !self.bar.is_hidden() {
            self.bar.enable_steady_tick(TICK);
        }
        self.bar.set_message(what);
    }

    fn add_progress(&self, done: u64) {
        self.bar.inc(done);
    }

    fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
