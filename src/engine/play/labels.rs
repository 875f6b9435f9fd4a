//! Holds a log's own labels against the game: a table's `player` column, and the numbers of its rounds.
//!
//! A missing spin, or a log for another number of seats, would otherwise give spins to the wrong players unnoticed.

use crate::engine::error::Error;
use crate::engine::limits;
use crate::engine::log::Log;
use crate::engine::text::{counted, quote, same_word};
use crate::engine::transcript::Position;

#[derive(Default)]
pub struct Labels<'a> {
    /// What the log has called each seat's player.
    called: [Option<&'a str>; limits::SEATS],
    has_lost_step: bool,
}

impl<'a> Labels<'a> {
    /// What is amiss with the spin at this entry. After the first slip every label is off, so only that one is told.
    pub fn slip(
        &mut self,
        log: &'a Log,
        entry: usize,
        at: &Position,
        seats: usize,
    ) -> Option<Error> {
        if self.has_lost_step {
            return None;
        }
        let (label, game) = self
            .wrong_player(log, entry, at)
            .or_else(|| wrong_round(log, entry, at))?;
        self.has_lost_step = true;
        let cause = format!(
            "this spin is labelled {label}, but with {} it falls {game}",
            counted(seats, "seat", "seats")
        );
        let help = "look for a missing spin, or say who plays, as in `--players Ann,computer`";
        Some(log.place(&log.entries[entry]).error(cause).help(help))
    }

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

fn wrong_round(log: &Log, entry: usize, at: &Position) -> Option<(String, String)> {
    let labels_so_far = log.rounds.partition_point(|&(start, _)| start <= entry);
    let (_, label) = log.rounds[labels_so_far.checked_sub(1)?];
    let counts_from_0 = log.rounds[0].1 == 0;
    let round = at.round as i64 - i64::from(counts_from_0);
    (label != round).then(|| (format!("round {label}"), format!("in round {round}")))
}
