//! *Steers* a program: makes it play the game that we choose, by choosing its random numbers and typing its answers.
//!
//! First we have to learn what each number means to it. `race` does that by when its games end, and so needs none of
//! its words. `outcome_map` does it by the lines that it prints, and serves any game. `steering` chooses between them.

mod call_sites;
mod driver;
mod offers;
mod outcome_lines;
mod outcome_map;
pub mod race;
mod responder;
mod steering;

pub use driver::{Driver, Played};
pub use outcome_map::OutcomeMap;
pub use steering::{PlannedRun, Steering};

/// Tokens from 1 to this are spread evenly over a program's random numbers, however it divides or scales them.
const EVEN_TOKENS: u64 = 56;
