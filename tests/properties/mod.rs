//! Seeded property tests that cut across the wings.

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
use crate::engine::game::{Chance, Game};
use crate::engine::log::{self};
use crate::engine::play::{Audience, Console, Live, Overrides, Recorder, Stop};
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
    threads::alone(run).unwrap();
}

/// A person who tries answers at random until one is taken, and leaves a game that drags on.
struct Guesser {
    shown: String,
    chance: Chance,
}

impl Audience for Guesser {
    fn line(&mut self, line: &Line) -> Result<()> {
        self.shown.line(line)
    }
}

impl Console for Guesser {
    fn ask(&mut self, prompt: &str, complaint: Option<&str>) -> Result<Option<String>> {
        self.shown.extend(complaint.is_none().then_some(prompt));
        let answers = ["1", "2", "3", "4", "5", "6", "7", "8", "spin", "stop"];
        Ok((self.shown.len() < 100_000)
            .then(|| answers[self.chance.below(answers.len())].to_owned()))
    }

    fn accept(&mut self, answer: &str) -> Result<()> {
        self.shown.extend([answer, "\n"]);
        Ok(())
    }
}

/// Keeps the log in memory.
struct Notebook<'a> {
    overrides: &'a Overrides,
    log: String,
}

impl Recorder for Notebook<'_> {
    fn begin(&mut self, game: &crate::engine::play::NewLog) -> Result<()> {
        self.log = log::header(&self.overrides.choice(), game.players) + game.so_far.as_str();
        Ok(())
    }

    fn record(&mut self, entry: &str) -> Result<()> {
        self.log += &format!("  - {entry}\n");
        Ok(())
    }
}

/// What `play` shows, if the game is played to its end, and the log that it keeps.
fn play(game: &mut Game, overrides: &Overrides, seed: u64) -> (Option<String>, String) {
    let mut console = Guesser {
        shown: String::new(),
        chance: Chance::new(!seed),
    };
    let mut notebook = Notebook {
        overrides,
        log: String::new(),
    };
    let mut live = Live {
        overrides,
        seed,
        recorder: &mut notebook,
        adviser: &mut BestPlay::new(&()),
    };
    match live.start(game, &mut console) {
        Ok(()) => (Some(console.shown), notebook.log),
        Err(Stop::Left) => (None, notebook.log),
        Err(Stop::Failed(error)) => panic!("{error}"),
    }
}
