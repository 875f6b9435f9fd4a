//! Checks a log's labels against the game. The labels are a table's `player` column and the numbers of the rounds.
//!
//! A missing spin, or a log for another number of seats, would otherwise give spins to the wrong players unnoticed.

use crate::engine::error::Error;
use crate::engine::limits;
use crate::engine::log::Log;
use crate::engine::remedy::Remedy;
use crate::engine::text::{counted, quote, same_word};
use crate::engine::transcript::Position;

#[derive(Default)]
pub struct LabelChecker<'a> {
    /// What the log has called each seat's player.
    called: [Option<&'a str>; limits::SEATS],
    has_found_mismatch: bool,
}

impl<'a> LabelChecker<'a> {
    /// Returns an error if the labels of the spin at `entry` do not fit the game. Only the first mismatch is reported,
    /// since every later label would be wrong too.
    pub fn mismatch(
        &mut self,
        log: &'a Log,
        entry: usize,
        at: &Position,
        seats: usize,
    ) -> Option<Error> {
        if self.has_found_mismatch {
            return None;
        }
        let (label, game) = self
            .wrong_player(log, entry, at)
            .or_else(|| wrong_round(log, entry, at))?;
        self.has_found_mismatch = true;
        let cause = format!(
            "this spin is labelled {label}, but with {} it falls {game}",
            counted(seats, "seat", "seats")
        );
        let error = log.place(&log.entries[entry]).error(cause);
        Some(error.remedy(Remedy::SayWhoPlays))
    }

    /// If the log names a different player from before for this seat, describes the label and the game's player.
    fn wrong_player(
        &mut self,
        log: &'a Log,
        entry: usize,
        at: &Position,
    ) -> Option<(String, String)> {
        let player = log.spun_by.get(entry).filter(|player| !player.is_empty())?;
        let earlier = *self.called[at.state.seat().index()].get_or_insert(player);
        (!same_word(earlier, player)).then(|| (quote(player), format!("to {}", quote(earlier))))
    }
}

/// If the log's round differs from the game's, describes the two. A log may count rounds from 0 or from 1.
fn wrong_round(log: &Log, entry: usize, at: &Position) -> Option<(String, String)> {
    let labels_so_far = log.rounds.partition_point(|&(start, _)| start <= entry);
    let (_, label) = log.rounds[labels_so_far.checked_sub(1)?];
    let counts_from_0 = log.rounds[0].1 == 0;
    let round = at.round as i64 - i64::from(counts_from_0);
    (label != round).then(|| (format!("round {label}"), format!("in round {round}")))
}
