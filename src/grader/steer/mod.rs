//! *Steers* a program: makes it play the game that we choose, by choosing its random numbers and typing its answers.
//!
//! Random numbers are chosen through *tokens*: small numbers that each always give one program the same outcome. Token
//! 5 may be the dog in one student's program and 3 cherries in another's, so the meaning of each token has to be learnt
//! first. `race` learns it from when the program's games end, and so works with any wording. `outcome_map` learns it
//! from the lines that the program prints, and works for any game. `steering` chooses between them.
//!
//! A *table* is the players of one game, with the rules for that many players.

mod call_sites;
mod driver;
mod learnt_die;
mod offers;
mod outcome_lines;
mod outcome_map;
pub mod race;
mod responder;
mod sample;
mod steering;

pub use driver::{Driver, PlayedRun};
pub use outcome_map::OutcomeMap;
pub use steering::{PlannedRun, Steering};

/// The *even tokens*, from 1 to this, are spread evenly over a program's range of random numbers, whether the program
/// takes a remainder or scales its number.
const EVEN_TOKENS: u64 = 56;
