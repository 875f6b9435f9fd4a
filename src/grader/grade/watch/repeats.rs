//! Tells new games from those that a program has already played.

use std::collections::{BTreeSet, HashMap};

use crate::check::Turn;

/// Two games that agree on this many turns came from one seed.
const TELLING: usize = 8;
/// The same game in this many different seconds is the only game that the program has.
const SECONDS_ALIKE: usize = 4;

/// Each distinct game's first totals, and the seconds in which it was played. One seed under two mixes of
/// players is two texts but one game.
#[derive(Default)]
pub struct Repeats(HashMap<Vec<i32>, BTreeSet<u64>>);

impl Repeats {
    /// Notes a game begun in `second`, and tells whether it is an old one. On the real clock even a
    /// short game is a repeat within its second.
    pub fn is_repeat(&mut self, turns: &[Turn], second: u64, on_real_clock: bool) -> bool {
        let seconds = self
            .0
            .entry(
                turns
                    .iter()
                    .take(3 * TELLING)
                    .map(|turn| turn.after)
                    .collect(),
            )
            .or_default();
        let is_known = !seconds.is_empty();
        let is_same_second = !seconds.insert(second);
        is_known && (turns.len() >= TELLING || !turns.is_empty() && is_same_second && on_real_clock)
    }

    pub fn distinct(&self) -> usize {
        self.0.len()
    }

    /// The players may change how an unseeded program's game goes, so it may have one for each of the `mixes`.
    pub fn is_unseeded(&self, mixes: usize) -> bool {
        self.distinct() <= mixes
            && self
                .0
                .iter()
                .any(|(totals, seconds)| totals.len() >= TELLING && seconds.len() >= SECONDS_ALIKE)
    }
}
