//! How far an exploration may go, and the words for why it stopped short.

use std::fmt;

use crate::engine::limits::{self, MIB};
use crate::engine::text::thousands;
use crate::engine::work::Work;

pub const STATES: usize = 2_000_000;
/// With lists' room to grow, the cache and a solver's tables, this keeps a command within 1 GiB.
pub const BYTES: usize = 200 * MIB;
pub const WORK: Work = Work::seconds(8);
/// The most ways through one spin's questions.
pub const BRANCHES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    States(usize),
    Memory,
    Time,
    Answers,
    Failures,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::States(most) => {
                write!(f, "these rules reach more than {} states", thousands(most))
            }
            Self::Memory => {
                let room = limits::size(BYTES);
                write!(f, "these rules' states would fill more than {room}")
            }
            Self::Time => write!(f, "listing these rules' states would take too long"),
            Self::Answers => {
                let most = thousands(BRANCHES);
                write!(f, "one spin has more than {most} ways to answer")
            }
            Self::Failures => write!(f, "the script keeps failing"),
        }
    }
}
