//! Explains one row of the standings.

use super::path::Path;
use super::trail::{Correction, TrailEntry};
use super::{Aligner, cost};
use crate::check::claims::Claim;
use crate::check::{Mistake, Slip};
use crate::engine::rules::{Faces, Field, Seat};
use crate::engine::transcript::Line;

impl Aligner<'_> {
    /// A wrong total gives two paths: the row is misprinted, or the seat's last spin went wrong.
    pub fn take_row(&self, mut path: Path, line: &Line, claim: &Claim, paths: &mut Vec<Path>) {
        let seat = line.seat;
        self.take_picture(&mut path);
        let is_sure = claim.role.is_sure();
        let total = if is_sure {
            self.page
                .field(claim, Field::Basket)
                .map(super::facts::number)
        } else {
            self.own_row_total(&mut path, claim, seat)
        };
        if let Some(total) = total {
            self.settle_guess(&mut path, seat, total);
        }
        let due = path.position.state.basket(seat);
        let wrong = total.filter(|&total| total != i64::from(due));
        if wrong.is_some() && wrong == path.seat(seat).impossible_total {
            return paths.push(path);
        }
        match self
            .wrong_fact(line, claim, None)
            .filter(|_| wrong.is_none())
        {
            Some(slip) => self.charge(&mut path, slip, Some(claim), Some(line)),
            None if wrong.is_none() || !is_sure => self.charge_wording(&mut path, line, claim),
            None => {}
        }
        path.records.extend(total.map(|_| TrailEntry::Row {
            seat,
            agrees: wrong.is_none(),
            is_sure,
        }));
        let Some(found) = wrong else {
            return paths.push(path);
        };

        let misprint = self.mistake(
            &path,
            Slip::Total { seat, due, found },
            Some(claim),
            Some(line),
        );
        let so_far = path.seat(seat).clone();
        if so_far.last_spin.is_some() {
            let mut changed = path.clone();
            changed.charge(
                self.rules,
                Mistake {
                    spin: so_far.last_spin,
                    ..misprint.clone()
                },
            );
            changed.adopt(self.rules, seat, found);
            changed.cost += cost::ODD * u64::from(so_far.is_confirmed);
            paths.push(changed);
        }
        path.charge(self.rules, misprint);
        path.cost += cost::ODD * u64::from(!so_far.is_confirmed);
        paths.push(path);
    }

    /// The search keeps only some guesses at a face, and may have dropped the right one. So a total that
    /// the spin's words allow corrects the guess, and is never held against the program.
    fn settle_guess(&self, path: &mut Path, seat: Seat, total: i64) {
        let so_far = path.seat(seat);
        let (Some(spin), Some(candidates)) = (so_far.last_spin, so_far.candidates.take()) else {
            return;
        };
        let fitting = candidates.iter().filter(|it| i64::from(it.total) == total);
        let faces: Faces = fitting.map(|candidate| candidate.face).collect();
        if faces.is_empty() || faces.has(spin.face) {
            return;
        }
        path.adopt(self.rules, seat, total);
        path.cost += cost::WRONG_GUESS;
        path.records.push(TrailEntry::Correction(Correction {
            spin: spin.index,
            faces,
            total: path.position.state.basket(seat),
        }));
    }

    /// The total in a row of the student's own. A number that could be right is taken to be.
    fn own_row_total(&self, path: &mut Path, row: &Claim, seat: Seat) -> Option<i64> {
        let due = i64::from(path.position.state.basket(seat));
        let numbers = self.page.row_numbers(row, seat);
        if numbers.contains(&due) {
            path.cost += cost::ODD * u64::from(numbers[0] != due);
            return Some(due);
        }
        if numbers.len() == 1 && numbers[0] == i64::from(self.rules.cherries(seat)) - due {
            path.cost += cost::ODD;
            return None;
        }
        let (_, picture) = self.page.split_picture(row);
        let dialogue = &self.rules.dialogue;
        let drawn = picture.matches(&dialogue.in_basket).count();
        let is_our_picture = drawn + picture.matches(&dialogue.on_tree).count()
            == self.rules.cherries(seat) as usize;
        numbers
            .first()
            .copied()
            .or(is_our_picture.then_some(drawn as i64))
    }

    /// A row's picture may have a line to itself.
    pub fn take_picture(&self, path: &mut Path) {
        let next = self.page.from(path.at).next();
        if let Some(picture) = next.filter(|next| self.page.is_picture(next)) {
            path.move_to(picture.end);
        }
    }
}
