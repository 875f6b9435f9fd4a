//! A scriptable rules interpreter and replay checker for Hi Ho! Cherry-O.
//!
//! The `cherryo` command is the main interface. The library loads rules and replays spin logs:
//!
//! ```
//! let rules = cherryo::Rules::load("assignment", &["seats=1"])?;
//! let transcript = rules.replay("4 bird 4 4")?;
//! assert!(transcript.ends_with("You won the game in 4 rounds.\n"));
//! # Ok::<(), cherryo::Error>(())
//! ```

// `grade` does less on other systems, or is left out, and so leaves some things unused.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod base;
mod check;
mod cli;
mod cover;
mod explore;
mod game;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod intake;
mod lint;
mod log;
#[cfg(unix)]
mod marks;
mod odds;
mod play;
#[cfg(unix)]
mod program;
#[cfg(test)]
mod properties;
mod rules;
mod script;
mod solve;
mod state;
#[cfg(unix)]
mod steer;
mod transcript;
mod verdict;
mod verify;

pub use base::error::Error;
pub use cli::run;

use base::{file, limits, workers};
use game::Game;
use log::Log;
use play::{Overrides, Replay};

/// A rule set that has been read and found valid.
#[derive(Clone, Debug)]
pub struct Rules(rules::RawRules);

impl Rules {
    /// Loads a built-in rule set by name, or a rules file by path.
    ///
    /// Each of `set` changes one rule as `--set` does, for example `"cherries=14"`.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or the rules or their scripts are not valid.
    pub fn load(rules: &str, set: &[&str]) -> Result<Self, Error> {
        let sets: Vec<String> = set.iter().map(ToString::to_string).collect();
        let loaded = rules::RulesChoice::new(Some(rules), &sets).merge()?;
        workers::alone(|| Game::new(&loaded.validate(None)?).map(drop))??;
        Ok(Self(loaded))
    }

    /// The transcript of a spin log, given as text in any form that `cherryo replay` reads.
    ///
    /// These rules take the place of the log's own `rules` and `set`. A log that ends early gives
    /// the game so far.
    ///
    /// # Errors
    ///
    /// If the log is not valid, or a script fails.
    pub fn replay(&self, log: &str) -> Result<String, Error> {
        if log.len() > limits::LOG_BYTES {
            return Err(Error::new(format!(
                "a log may be {} at most",
                limits::size(limits::LOG_BYTES)
            )));
        }
        workers::alone(|| {
            let log = Log::parse(&file::source("log", log.into())?, std::path::Path::new(""))?;
            let mut game = Game::new(&self.0.validate(log.rules.seats)?)?;
            let mut transcript = String::new();
            let overrides = Overrides {
                rules: Some(String::new()),
                ..Overrides::default()
            };
            let mut replay = Replay::new(&mut game, &log, &overrides)?;
            // The caller cannot see notes, so an answer that is not on offer must not be replaced.
            replay.refuses_wrong_answers = true;
            replay.run(&mut transcript)?;
            Ok(transcript)
        })?
    }
}
