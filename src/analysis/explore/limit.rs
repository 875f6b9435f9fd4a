//! How far an exploration may go, and the words for why it stopped short.

use std::fmt;

use crate::engine::limits::{self, MIB};
use crate::engine::text::thousands;
use crate::engine::work::Work;

pub const STATES: usize = 2_000_000;
/// With lists' room to grow, the cache and a solver's tables, this keeps a command within 1 GiB.
pub const BYTES: usize = 200 * MIB;
pub const WORK: Work = Work::seconds(8);
/// A game with few states is worth waiting for, even if its script is slow.
pub const FEW_STATES: usize = 20_000;
pub const SLOW_SCRIPT_WORK: Work = Work::seconds(30);
/// The most steps through one spin's questions, once draws that go on alike are merged.
pub const BRANCHES: usize = 50_000;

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
                "paths merge where the effect itself draws in a plain statement, as in `sum += this.draw(...)`, and keeps no list of the draws"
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
