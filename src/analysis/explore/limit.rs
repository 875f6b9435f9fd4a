//! The limits on an exploration, and the message and advice for each limit that can stop one.

use std::fmt;

use crate::analysis::Work;
use crate::engine::limits::{self, MIB};
use crate::engine::text::thousands;

pub const STATES: usize = 2_000_000;
/// The most memory for the graph and its states. This keeps a command within 1 GiB, after allowing for the spare
/// capacity of vectors, the script cache and a solver's tables.
pub const BYTES: usize = 200 * MIB;
pub const WORK: Work = Work::seconds(8);
/// A game with no more states than this is worth waiting for, so its scripts get up to `SLOW_SCRIPT_WORK` extra.
pub const FEW_STATES: usize = 20_000;
pub const SLOW_SCRIPT_WORK: Work = Work::seconds(30);
/// The most steps through one spin's questions, after draws with the same future have been merged.
pub const BRANCHES: usize = 50_000;

/// Why an exploration stopped before it was complete.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    States(usize),
    Memory,
    Time,
    ScriptTime,
    Paths,
    Questions,
    Beliefs,
    Failures,
}

impl Limit {
    pub fn advice(self) -> &'static str {
        match self {
            Self::States(_) | Self::Memory | Self::Time => {
                "try a smaller game, with fewer seats, a lower target or narrower counters"
            }
            Self::ScriptTime | Self::Failures => {
                "shorten the script's loops: it runs from its start for each answer"
            }
            Self::Paths => {
                "keep a running total or maximum of the dice, as in `sum += this.draw(...)`, and not a list of them; draw in the effect's own function"
            }
            Self::Questions => {
                "if the loop is meant, keep its total in a counter and use `spin_again` in its place"
            }
            Self::Beliefs => "let a message show more, or use a written strategy",
        }
    }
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
            Self::ScriptTime => write!(f, "the script takes too long over each state"),
            Self::Beliefs => write!(
                f,
                "there are too many things that a player could believe about what is hidden"
            ),
            Self::Paths => {
                let most = thousands(BRANCHES);
                write!(
                    f,
                    "one spin has more than {most} paths through its draws and questions"
                )
            }
            Self::Questions => {
                let most = limits::SCRIPT_QUESTIONS;
                write!(
                    f,
                    "a loop in one spin can go past {most} questions and draws"
                )
            }
            Self::Failures => write!(f, "the script keeps failing"),
        }
    }
}
