//! Checks a transcript that has no log.
//!
//! `read` cuts the text into pieces and works out what each is, using the rules' own messages.
//! `follow` then drives the game with every spin that could explain each turn, and keeps the
//! explanation with the fewest faults.

mod follow;
mod read;
mod save;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use follow::{Cause, Faces, Fault, Turn, findings, merge};
pub use read::{Patterns, Words, prompt_for};
pub use save::to_log;

use crate::base::error::Result;
use crate::base::file;
use crate::game::Game;
use crate::rules::{Level, MessageId, Rules};
use crate::transcript::{Cast, clean};
use crate::verdict::Finding;

pub struct Checker {
    pub game: Game,
    pub patterns: Patterns,
    level: Level,
}

/// What a transcript showed.
pub struct Reading {
    pub cast: Cast,
    pub turns: Vec<Turn>,
    /// Each time that a mistake was made, in order.
    pub faults: Vec<Fault>,
    pub finished: bool,
    /// The spinner's basket, if the output stops in the middle of a turn.
    pub broke_off: Option<i32>,
    /// The messages that show somewhere in their right words.
    pub seen: BTreeSet<MessageId>,
}

impl Checker {
    pub fn new(rules: &Arc<Rules>, level: Option<Level>) -> Result<Self> {
        Ok(Self {
            game: Game::new(rules)?,
            patterns: Patterns::new(rules),
            level: level.unwrap_or(rules.grading.level),
        })
    }

    /// A capture as text, without what the level ignores about how it was made.
    pub fn decode(&self, bytes: Vec<u8>) -> String {
        match self.level {
            Level::Bytes => String::from_utf8_lossy(&bytes).into_owned(),
            _ => clean(&file::decode(bytes)),
        }
    }

    pub fn check(&mut self, text: &str) -> Result<Reading> {
        let rules = self.game.rules.clone();
        follow::follow(
            &read::read(&rules, &self.patterns, text)?,
            &mut self.game,
            self.level,
        )
    }
}

impl Reading {
    pub fn findings(&self) -> Vec<Finding> {
        findings(&self.faults)
    }
}
