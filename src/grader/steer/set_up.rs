//! Finds which answers seat a human and a computer, by what follows them.

use super::{Driver, Played, Spins, Table};
use crate::check::Reading;
use crate::engine::error::Result;
use crate::engine::rules::{PlayerKind, Seat};

/// A run with one pair of answers.
pub struct SetUpRun {
    pub played: Played,
    pub reading: Reading,
    offer: usize,
    merit: Merit,
}

/// How far a trial went right, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    NotUnderstood,
    WrongKinds,
    WrongNames,
    Right,
}

impl Driver<'_> {
    /// Tries each pair that the question offers, keeps the best, and gives its run.
    pub(super) fn find_set_up_answers(&mut self) -> Result<SetUpRun> {
        let mut best = self.try_offer()?;
        // Some runtimes will not start with a preloaded library, and that is no fault of the student's.
        if self.learnt.is_preloading && best.never_started() {
            self.learnt.is_preloading = false;
            best = self.try_offer()?;
        }
        for offer in 1..best.played.typed.offers {
            if best.merit == Merit::Right || self.is_out_of_time() {
                break;
            }
            self.learnt.offer = offer;
            let trial = self.try_offer()?;
            if trial.merit > best.merit {
                best = trial;
            }
        }
        self.learnt.offer = best.offer;
        Ok(best)
    }

    fn try_offer(&mut self) -> Result<SetUpRun> {
        // One human among the computers tells the two answers apart.
        let rules = self.rules();
        let kind_at = |seat| match seat {
            Seat::FIRST => PlayerKind::Human,
            _ => PlayerKind::Computer,
        };
        let table = Table::of_kinds(&rules, rules.seats().map(kind_at));
        let faces = self.random_faces(0);
        let played = self.play(&table, Spins::Listed(&faces))?;
        let reading = self.read(&played, &table, None)?;

        let kinds_shown = reading.cast.0.iter().map(|player| player.kind);
        let merit = if !reading.is_understood() {
            Merit::NotUnderstood
        } else if played.typed.was_refused || !kinds_shown.eq(table.kinds) {
            Merit::WrongKinds
        } else if played.typed.names.len() != 1 {
            Merit::WrongNames
        } else {
            Merit::Right
        };
        Ok(SetUpRun {
            played,
            reading,
            offer: self.learnt.offer,
            merit,
        })
    }
}

impl SetUpRun {
    fn never_started(&self) -> bool {
        self.reading.turns.is_empty()
            && self.played.typed.lines == 0
            && !self.played.is_out_of_time()
    }
}
