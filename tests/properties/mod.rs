//! Seeded property tests that span several parts of the crate, and the code that they share.

mod arbitrary;
mod checking;
mod games;
mod gradebook;
mod merging;
mod odds;
mod variants;

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::analysis::solve::BestPlay;
use crate::engine::error::Result;
use crate::engine::game::{Game, SeededRng};
use crate::engine::log::{self};
use crate::engine::play::{Console, LineSink, LiveGame, Overrides, Recorder, Stop};
use crate::engine::transcript::Line;
use crate::threads;

/// Runs `test` on the same `cases` values every time.
fn for_all<S: Strategy<Value: Debug>>(
    cases: u32,
    values: impl FnOnce() -> S + Send,
    test: impl Fn(S::Value) + Send,
) {
    let run = move || {
        let config = Config {
            cases,
            failure_persistence: None,
            max_shrink_iters: 0,
            ..Config::default()
        };
        let mut runner =
            TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
        let outcome = runner.run(&values(), |value| {
            test(value);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{failure}"));
    };
    threads::on_large_stack(run).unwrap();
}

/// A simulated player who tries answers at random until one is accepted, and leaves a game that goes on too long.
struct RandomConsole {
    shown: String,
    rng: SeededRng,
}

impl LineSink for RandomConsole {
    fn line(&mut self, line: &Line) -> Result<()> {
        self.shown.line(line)
    }
}

impl Console for RandomConsole {
    fn ask(&mut self, prompt: &str, complaint: Option<&str>) -> Result<Option<String>> {
        const LONGEST_TRANSCRIPT: usize = 100_000;
        if complaint.is_none() {
            self.shown.push_str(prompt);
        }
        if self.shown.len() >= LONGEST_TRANSCRIPT {
            return Ok(None);
        }
        let answers = ["1", "2", "3", "4", "5", "6", "7", "8", "spin", "stop"];
        Ok(Some(answers[self.rng.below(answers.len())].to_owned()))
    }

    fn accept(&mut self, answer: &str) -> Result<()> {
        self.shown.extend([answer, "\n"]);
        Ok(())
    }
}

/// Keeps the log in memory.
struct MemoryRecorder<'a> {
    overrides: &'a Overrides,
    log: String,
}

impl Recorder for MemoryRecorder<'_> {
    fn begin(&mut self, game: &crate::engine::play::NewLog) -> Result<()> {
        self.log = log::header(&self.overrides.choice(), game.players) + game.so_far.as_str();
        Ok(())
    }

    fn record(&mut self, entry: &str) -> Result<()> {
        self.log += &format!("  - {entry}\n");
        Ok(())
    }
}

/// Plays a game with random answers. Returns the transcript, if the game reached its end, and the log.
fn play(game: &mut Game, overrides: &Overrides, seed: u64) -> (Option<String>, String) {
    let mut console = RandomConsole {
        shown: String::new(),
        rng: SeededRng::new(!seed),
    };
    let mut recorder = MemoryRecorder {
        overrides,
        log: String::new(),
    };
    let mut live = LiveGame {
        overrides,
        seed,
        recorder: &mut recorder,
        adviser: &mut BestPlay::new(&()),
    };
    match live.start(game, &mut console) {
        Ok(()) => (Some(console.shown), recorder.log),
        Err(Stop::Left) => (None, recorder.log),
        Err(Stop::Failed(error)) => panic!("{error}"),
    }
}
