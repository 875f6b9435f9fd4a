//! Makes a program play the game that we choose, without reading what it says of its spins.
//!
//! A token seeds all of one turn's random numbers. `sites` finds the draws that open a turn, `ruler` finds a token
//! that picks one cherry and one that picks none, and with those `wheel` finds the face that each token acts as.

mod course;
mod driver;
mod gauge;
mod independence;
mod offers;
mod ruler;
mod sites;
mod typist;
mod wheel;

pub use course::{Course, Spin, Table};
pub use driver::{Driver, Played};
pub use wheel::{Unsteerable, Wheel};

/// Tokens from 1 to this are spread evenly over a program's random numbers, however it divides or scales them.
const EVEN_TOKENS: u64 = 56;
