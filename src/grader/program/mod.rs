//! Builds and runs students' programs. All that the stages above see of one is [`Program`].

mod build;
mod compile;
mod diagnose;
mod executable;
mod helper;
mod process;
mod scratch;

use std::time::Duration;

pub use build::{Built, Recipe, Toolchain};
pub use process::{Reaper, interrupt, is_interrupted, keep_to_one_core, signal_name};
use scratch::Scratch;

use crate::engine::error::Result;
use crate::engine::text::shorten;

/// The longest line of a program's output that a report quotes.
const QUOTED_CHARS: usize = 200;

/// Something that can be played with, again and again.
pub trait Program {
    fn run(&self, conditions: &Conditions, partner: &mut dyn Partner) -> Result<Run>;

    /// Why its random numbers cannot be asked for, if that is known before it is run.
    fn why_not_steerable(&self) -> Option<String>;

    fn has_false_clock(&self) -> bool;
}

pub struct Conditions {
    /// Which of the false clock's dates to start at. With none, nothing is preloaded.
    pub date: Option<u64>,
    /// Whether the partner is asked for random numbers.
    pub asks_for_numbers: bool,
    /// The faces for `CHERRYO_SPINS`.
    pub spins: Option<String>,
    /// How long it may print nothing, and how long it may take in all.
    pub patience: Duration,
    pub time: Duration,
}

/// Whoever sits at a program's terminal, and stands in for its generator.
pub trait Partner {
    /// The line to type, given what was printed since the last one. `None` gives up.
    fn answer(&mut self, printed: &[u8]) -> Option<String>;

    /// The number to give, which must be below the request's count. `None` stops the program.
    fn number(&mut self, request: Request) -> Option<u64>;
}

/// A program's call for a random number.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// Stands for the place in the program that asks.
    pub site: u64,
    pub count: u128,
    /// What the program's own generator would have given.
    pub natural: u64,
    /// How much had been printed by then.
    pub printed: usize,
}

pub struct Run {
    /// What the terminal was sent, with the echoes.
    pub output: Vec<u8>,
    pub exit: Exit,
    pub left_strays: bool,
    pub took: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
    Hung,
    /// It wants input, and there is no more to give.
    Unanswerable,
    /// It wants a number, and the partner has seen enough.
    Stopped,
    Flooded,
    OutOfMemory,
    OutOfTime,
    Interrupted,
}

/// The last few lines of some output.
pub fn tail(text: &str, count: usize) -> String {
    let mut lines: Vec<String> = text
        .trim_end()
        .lines()
        .rev()
        .take(count)
        .map(|line| shorten(line, QUOTED_CHARS))
        .collect();
    lines.reverse();
    lines.join("\n")
}
