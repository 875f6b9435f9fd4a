//! The records that paths leave behind them, and the reading that the best path's records make.

use std::rc::Rc;

use super::path::Path;
use crate::check::claims::Page;
use crate::check::{Extent, Mistake, Reading, Slip, Turn};
use crate::engine::rules::{Faces, Seat};
use crate::engine::state::Input;
use crate::engine::verdict::FindingKind;

/// A spin was one of `faces`, and not the one that was guessed.
#[derive(Clone, Copy)]
pub struct Correction {
    /// Its place among the game's spins.
    pub spin: usize,
    pub faces: Faces,
    pub total: i32,
}

#[derive(Clone)]
pub enum TrailEntry {
    Input(Input),
    Turn(Turn),
    /// Shared, since a path is copied at every choice.
    Mistake(Rc<Mistake>),
    Correction(Correction),
    /// The standings have shown a seat's total, perhaps in the student's own words.
    Row {
        seat: Seat,
        agrees: bool,
        is_sure: bool,
    },
}

/// Every surviving path's records. Each links to the one before it, so that paths share their past.
#[derive(Default)]
pub struct Trail(Vec<(Option<usize>, TrailEntry)>);

impl Trail {
    pub fn commit(&mut self, path: &mut Path) {
        for record in path.records.drain(..) {
            self.0.push((path.trail, record));
            path.trail = Some(self.0.len() - 1);
        }
    }

    fn into_records(mut self, path: &mut Path) -> Vec<TrailEntry> {
        self.commit(path);
        let mut records = Vec::new();
        let mut wanted = path.trail;
        for (index, (earlier, record)) in self.0.into_iter().enumerate().rev() {
            if wanted == Some(index) {
                records.push(record);
                wanted = earlier;
            }
        }
        records.reverse();
        records
    }

    pub fn into_reading(self, mut path: Path, page: &Page) -> Reading {
        let records = self.into_records(&mut path);
        let trusts_own_rows = trusts_own_rows(&records);
        let extent = path.extent.unwrap_or(Extent::CutShort);
        let mut reading = Reading {
            cast: page.cast.clone(),
            turns: Vec::new(),
            inputs: Vec::new(),
            mistakes: Vec::new(),
            extent,
            read_to: path.at,
            rounds: path.position.round,
            last_spin: path.spin,
        };
        let mut is_doubtful = false;
        for record in records {
            match record {
                TrailEntry::Input(input) => reading.inputs.push(input),
                TrailEntry::Turn(turn) => reading.turns.push(turn),
                TrailEntry::Correction(correction) => correct(&mut reading, correction),
                TrailEntry::Mistake(mistake) => {
                    let mut mistake = Rc::unwrap_or_clone(mistake);
                    if let (Slip::Total { due, found, .. }, true) = (&mistake.slip, is_doubtful) {
                        mistake.slip = Slip::UnsureTotal {
                            due: *due,
                            found: *found,
                        };
                    }
                    is_doubtful = false;
                    reading.mistakes.push(mistake);
                }
                TrailEntry::Row {
                    seat,
                    agrees,
                    is_sure,
                } => {
                    let is_trusted = is_sure || trusts_own_rows;
                    is_doubtful = !agrees && !is_trusted;
                    if let Some(turn) = reading
                        .turns
                        .iter_mut()
                        .rfind(|turn| turn.seat == seat)
                        .filter(|_| is_trusted)
                    {
                        turn.is_confirmed = true;
                        turn.breaks_a_rule |= !agrees;
                    }
                }
            }
        }
        // No standings follow the last turn, so the end of the game is what bears it out.
        if extent == Extent::GameEnd
            && path.position.state.ending().is_some()
            && let Some(last) = reading.turns.last_mut()
        {
            last.is_confirmed = true;
        }
        drop_consequences(&mut reading, page);
        reading
    }
}

fn correct(reading: &mut Reading, correction: Correction) {
    let inputs = reading.inputs.iter_mut();
    let mut spins = inputs.filter(|input| matches!(input, Input::Spin(_)));
    if let Some(input) = spins.nth(correction.spin)
        && let Some(turn) = reading.turns.get_mut(correction.spin)
        && let Some(face) = correction.faces.iter().next()
    {
        *input = Input::Spin(face);
        turn.face = face;
        turn.faces = correction.faces;
        turn.after = correction.total;
    }
}

/// Rows in a student's own words have been read aright if most of them agree with the game.
fn trusts_own_rows(records: &[TrailEntry]) -> bool {
    let mut lead = 0;
    for record in records {
        if let TrailEntry::Row {
            agrees,
            is_sure: false,
            ..
        } = record
        {
            lead += if *agrees { 1 } else { -1 };
        }
    }
    lead > 0
}

/// Drops what is only a consequence of another mistake.
fn drop_consequences(reading: &mut Reading, page: &Page) {
    // A spin that went wrong is told in the words for what the program did.
    let broken = reading
        .mistakes
        .iter()
        .filter(|mistake| mistake.breaks_a_rule());
    let broken: std::collections::HashSet<usize> = broken
        .filter_map(|mistake| Some(mistake.spin?.index))
        .collect();
    reading.mistakes.retain(|mistake| {
        mistake.breaks_a_rule()
            || !mistake
                .spin
                .is_some_and(|spin| broken.contains(&spin.index))
    });

    // A last line that is cut in two is part of stopping early.
    if reading.extent == Extent::CutShort && !page.text.ends_with('\n') {
        let torn = page.claims.last().map(|claim| claim.line as usize);
        reading
            .mistakes
            .retain(|mistake| mistake.line != torn || mistake.slip.kind() == FindingKind::Run);
    }
}
