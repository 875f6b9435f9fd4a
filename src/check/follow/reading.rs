//! Turns the best path into what the transcript showed.

use super::path::{End, Path, Record, Trail, Turn};
use super::{Cause, Fault, Follower};
use crate::base::limits::SEATS;
use crate::check::Reading;
use crate::rules::{Flow, Kind};

impl Follower<'_> {
    pub fn reading(self, path: Path, trail: Trail) -> Reading {
        let (finished, next_basket) = (
            path.end == Some(End::Finished),
            path.basket(path.at.state.seat),
        );
        let (mut turns, mut faults) = sort(trail.into_records(path));
        blame_standings(&mut faults);
        let second_round = turns.get(self.seats).map_or(usize::MAX, |turn| turn.line);
        for fault in faults
            .iter_mut()
            .filter(|fault| fault.finding.line < Some(second_round))
        {
            fault.is_opening = matches!(fault.cause, Cause::Total(_) | Cause::OutOfRange { .. });
        }
        let mut broke_off = None;
        if !finished {
            // What a program prints as it dies, and a last line cut in two, are part of stopping early.
            let dying = self
                .pieces
                .get(self.known_end)
                .map_or(usize::MAX, |piece| piece.line as usize);
            turns
                .iter_mut()
                .filter(|turn| turn.line >= dying)
                .for_each(|turn| turn.unsure = true);
            let torn = self
                .pieces
                .last()
                .filter(|_| !self.page.text.ends_with('\n'))
                .map(|piece| piece.line as usize);
            let is_excused = |Fault { finding, .. }: &Fault| {
                finding.kind == Kind::Format && finding.line >= Some(dying) || finding.line == torn
            };
            faults.retain(|fault| fault.cause == Cause::Unfinished || !is_excused(fault));

            let is_in_turn = self.pieces[..self.known_end]
                .last()
                .is_some_and(|piece| piece.role.leads_in());
            let basket = turns
                .iter()
                .find(|turn| turn.line >= dying)
                .map_or(next_basket, |turn| turn.before);
            broke_off = is_in_turn.then_some(basket);
        }
        Reading {
            cast: self.page.cast.clone(),
            turns,
            faults,
            finished,
            broke_off,
            seen: self.seen,
        }
    }
}

/// The turns, each settled by the standings after it, and the faults.
fn sort(records: Vec<Record>) -> (Vec<Turn>, Vec<Fault>) {
    let (mut turns, mut faults, mut latest) = (Vec::<Turn>::new(), Vec::new(), [None; SEATS]);
    for record in records {
        match record {
            Record::Fault(fault) => faults.push(*fault),
            Record::Turn(turn) => {
                latest[turn.seat] = Some(turns.len());
                turns.push(turn);
            }
            Record::Row { seat, agrees } => {
                if let Some(turn) = latest[seat].take().map(|turn| &mut turns[turn]) {
                    (turn.unsure, turn.faulty) = (false, turn.faulty || !agrees);
                }
            }
        }
    }
    (turns, faults)
}

/// A wrong row after a turn with no total is the turn's mistake, unless rows are known to go wrong by themselves.
fn blame_standings(faults: &mut [Fault]) {
    let row = Cause::Total(Some(Flow::Row.id()));
    let are_wrong = faults.iter().any(|fault| fault.cause == row);
    for fault in faults {
        if let Cause::TurnOrRow(message) = fault.cause {
            fault.cause = if are_wrong {
                row
            } else {
                Cause::Total(message)
            };
        }
    }
}
