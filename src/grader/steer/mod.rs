//! Plays a student's program, with spins of our choosing where it can be steered.
//!
//! `driver` runs it, and `answerer` answers its prompts. The rest is found out by trying: `set_up` finds
//! which answers seat a player, `variable` whether it reads `CHERRYO_SPINS`, `sites` which of its calls
//! for a random number are spins, and `calibrate` which numbers give which face. Then `game` can play one.

mod answerer;
mod calibrate;
mod driver;
mod failure;
mod game;
mod numbers;
mod offers;
mod replay;
mod set_up;
mod sites;
#[cfg(test)]
pub mod stand_in;
mod variable;

pub use calibrate::Wheel;
pub use driver::{Driver, Played, Spins, Table};
pub use failure::Failure;
pub use game::SteeredGame;
pub use replay::Replayer;

use crate::engine::error::Result;
use crate::engine::rules::{FaceId, Faces};

/// How a program's spins are chosen.
pub enum Steering {
    /// It reads `CHERRYO_SPINS`.
    Variable,
    Numbers(Wheel),
}

/// What came of trying to steer a program.
pub enum Attempt {
    Steered(Steering),
    /// It plays the game, but not with our spins, for this reason.
    Unsteerable(String),
    /// Nothing that it printed could be followed as the game. This is its first run.
    NotUnderstood(Box<Played>),
}

impl Driver<'_> {
    pub fn try_to_steer(&mut self) -> Result<Attempt> {
        let first = self.find_set_up_answers()?;
        if !first.reading.is_understood() {
            return Ok(Attempt::NotUnderstood(Box::new(first.played)));
        }
        if self.follows_variable(first.reading)? {
            return Ok(Attempt::Steered(Steering::Variable));
        }
        if let Some(why) = self.program.why_not_steerable() {
            return Ok(Attempt::Unsteerable(why));
        }
        Wheel::find(self)
    }
}

impl Steering {
    /// Those of `faces` that no number gives.
    pub fn missing(&self, faces: impl Iterator<Item = FaceId>) -> Faces {
        match self {
            Self::Variable => Faces::default(),
            Self::Numbers(wheel) => faces.filter(|&face| !wheel.faces().has(face)).collect(),
        }
    }
}
