//! The command's threads, and its progress bar.

use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::ThreadPool;

use crate::analysis::Crew;
use crate::threads;

const TICK: Duration = Duration::from_millis(250);

/// The bar shows only on a terminal, and clears itself when this is dropped.
pub struct TerminalCrew {
    bar: ProgressBar,
    threads: usize,
    /// All but the calling thread. Most work is over before they are needed.
    helpers: OnceLock<Option<ThreadPool>>,
}

impl TerminalCrew {
    pub fn new(threads: usize) -> Self {
        let style =
            ProgressStyle::with_template("{msg} {bar:30} {human_pos}/{human_len} {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::new(0)
                .with_style(style)
                .with_finish(ProgressFinish::AndClear),
            threads,
            helpers: OnceLock::new(),
        }
    }

    pub fn on_every_core() -> Self {
        Self::new(threads::cores())
    }
}

impl Crew for TerminalCrew {
    fn together(&self, most: usize, job: &(dyn Fn() + Sync)) {
        let wanted = most.min(self.threads);
        let start_helpers = || threads::pool(self.threads - 1).ok();
        let helpers = (wanted > 1).then(|| self.helpers.get_or_init(start_helpers));
        let Some(Some(helpers)) = helpers else {
            return job();
        };
        helpers.in_place_scope(|scope| {
            for _ in 1..wanted {
                scope.spawn(|_| job());
            }
            job();
        });
    }

    fn stage(&self, what: &'static str, done: u64, total: u64) {
        if self.bar.is_finished() {
            self.bar.reset();
        }
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        // The clock goes on while one long step reports nothing.
        if self.bar.message() != what && !self.bar.is_hidden() {
            self.bar.enable_steady_tick(TICK);
        }
        self.bar.set_message(what);
    }

    fn advance(&self, done: u64) {
        self.bar.inc(done);
    }

    fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
