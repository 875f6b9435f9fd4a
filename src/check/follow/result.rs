//! Judges the words that tell a spin's result, as the lines that one face would give.

use std::ops::Range;

use super::judge::Wrong;
use super::path::{Path, Spin};
use super::telling::Telling;
use super::{Cause, Follower, UNLIKELY};
use crate::check::read::{Role, Words};
use crate::rules::Field;
use crate::state::{Phase, Value};
use crate::transcript::Line;

impl Follower<'_> {
    /// Explains the next pieces as `lines`, the script's messages for one step.
    pub fn result(&self, path: &mut Path, spin: &mut Spin, lines: &[Line], telling: &Telling) {
        let mut is_ours = true;
        for (place, line) in lines.iter().enumerate() {
            if self.is_blank(path, line) {
                continue;
            }
            let goes_on = place + 1 < lines.len() || path.at.state.phase != Phase::Turn;
            let shared = goes_on
                && !(self.is_free(line)
                    && self
                        .role(path.next + self.run(path.next).len())
                        .is_some_and(Role::is_pause));
            let extent = self.extent(path.next, shared || !telling.is_alone);
            let own = self
                .run(path.next)
                .iter()
                .position(|piece| piece.role == Role::Said)
                .map(|skip| path.next + skip);
            let own = own.filter(|&own| {
                (extent.contains(&own)
                    || self.headed[usize::from(self.page.cast.0[spin.seat].human)])
                    && self.page.slots(&self.pieces[own], line.message).is_some()
            });
            is_ours &= self.is_word_for_word(line, path.next);
            match own {
                _ if self.is_free(line) => self.free(path, spin, line, extent, telling),
                _ if self.is_word_for_word(line, path.next) => _ = self.take(path, line),
                Some(own) => {
                    self.skip_to(path, own);
                    match self.wrong_fact(line, own, &[]) {
                        Some(wrong) => self.wrong_result(path, spin, line, own, wrong, telling),
                        None if self.is_word_for_word(line, own) => {}
                        None => self.slip(path, line, own),
                    }
                    (path.next, path.gap) = (own + 1, 0..=usize::MAX);
                }
                None if extent.is_empty() => self.missing(path, line),
                None => self.reworded(path, spin, line, extent, telling),
            }
        }
        // A fixed sentence with a smaller number than the face's is still our own, as when a tree runs out.
        let is_ruled_out = !is_ours
            && telling.named.is_some_and(|named| !named.has(spin.face))
            && !self.fits_own_words(lines, telling);
        if is_ruled_out {
            self.fault(
                path,
                Cause::Total(None),
                telling.from,
                None,
                &format!("no spin explains {}'s turn", self.name(spin.seat)),
            );
            path.broken_rules += 1;
        }
        if path.at.state.phase == Phase::Turn && telling.is_alone {
            self.second_results(path, spin);
        }
    }

    fn fits_own_words(&self, lines: &[Line], telling: &Telling) -> bool {
        let fits = |line: &Line| {
            let mut told = (telling.from..).zip(self.run(telling.from));
            !self.is_free(line)
                && told.any(|(at, piece)| {
                    self.page.slots(piece, line.message).is_some()
                        && self.wrong_fact(line, at, &[]).is_none()
                })
        };
        lines.iter().any(fits)
            && self.rules.messages[lines[0].message]
                .slot(Field::Face)
                .is_none()
    }

    /// A free message may be any words or none, but a total in it must be right.
    fn free(
        &self,
        path: &mut Path,
        spin: &mut Spin,
        line: &Line,
        told: Range<usize>,
        telling: &Telling,
    ) {
        let words = self.page.words(&self.pieces[told.clone()]);
        let amount = self.rules.faces[spin.face].amount;
        let own = told
            .clone()
            .find(|&piece| self.page.slots(&self.pieces[piece], line.message).is_some());
        let wrong = own
            .and_then(|own| self.wrong_fact(line, own, &[amount]))
            .or_else(|| self.wrong_total(path, spin, line, &words));
        if let Some(wrong) = wrong {
            self.wrong_result(
                path,
                spin,
                line,
                own.unwrap_or(told.end.saturating_sub(1)),
                wrong,
                telling,
            );
        }
        path.cost += UNLIKELY
            * (self.unexplained(path, spin, line, &words).count() + usize::from(told.is_empty()))
                as u64;
        let likely = words.total(&self.rules.grading.cues.maybe_total, self.rules);
        if own.is_none()
            && self.total_in(&words).is_none()
            && likely != Some(path.at.state.cells[line.seat].into())
        {
            spin.unproven = Some(telling.names(spin.face).then_some(line.message));
        }
        (path.next, path.gap) = (told.end, 1..=usize::MAX);
    }

    /// A fixed message in other words is a slip, if those words could mean it.
    fn reworded(
        &self,
        path: &mut Path,
        spin: &mut Spin,
        line: &Line,
        told: Range<usize>,
        telling: &Telling,
    ) {
        let (pieces, words) = (
            &self.pieces[told.clone()],
            self.page.words(&self.pieces[told.clone()]),
        );
        let slots = self.rules.messages[line.message]
            .slots
            .iter()
            .zip(&line.values);
        let mut due = slots.filter_map(|(slot, value)| {
            if let (Field::Given, Value::Number(due)) = (slot.field, value) {
                Some(*due)
            } else {
                None
            }
        });
        // A program words a message one way, so where it has the right words, others need some likeness.
        let is_unlike = self.seen.contains(&line.message) && words.numbers().count() == 0;
        let means_another =
            telling.named.is_none() && (is_unlike || words.has(&self.rules.grading.cues.refusal));
        let mut numbers: Vec<i64> = words.numbers().collect();
        if numbers.len() > 1 && numbers.last() == Some(&path.at.state.cells[line.seat].into()) {
            numbers.pop();
        }
        let stray = self.unexplained(path, spin, line, &words).next();
        let wrong = match (
            self.wrong_total(path, spin, line, &words),
            stray,
            due.find(|&due| !numbers.contains(&due)),
        ) {
            (Some(wrong), ..) => Some(wrong),
            (None, Some(found), Some(due)) => Some(Wrong::Other(format!(
                "the number should be {due}, not {found}"
            ))),
            _ if means_another || pieces.iter().any(|piece| piece.role == Role::Said) => Some(
                Wrong::Other(format!("no spin explains {}'s turn", self.name(spin.seat))),
            ),
            _ => None,
        };
        match wrong {
            Some(wrong) => {
                self.wrong_result(path, spin, line, told.end - 1, wrong, telling);
                path.cost += 2 * UNLIKELY;
            }
            None => self.slip(path, line, told.start),
        }
        path.cost += UNLIKELY * u64::from(stray.is_some());
        (path.next, path.gap) = (told.end, 0..=usize::MAX);
    }

    /// The numbers in some words that mean nothing in this spin.
    fn unexplained<'w>(
        &self,
        path: &Path,
        spin: &Spin,
        line: &Line,
        words: &'w Words,
    ) -> impl Iterator<Item = i64> + use<'w> {
        let [before, after, cherries] = [
            spin.before,
            path.at.state.cells[line.seat],
            self.rules.cherries,
        ]
        .map(i64::from);
        let amount = self.rules.faces[spin.face].amount;
        let mut known = vec![
            before,
            after,
            (after - before).abs(),
            cherries,
            cherries - before,
            cherries - after,
            amount,
            before + amount,
        ];
        known.extend(words.numbers_after(&self.page.patterns.seat_cues));
        known.extend(line.values.iter().filter_map(|value| {
            if let Value::Number(number) = value {
                Some(*number)
            } else {
                None
            }
        }));
        words
            .numbers()
            .filter(move |number| !known.contains(number))
    }

    fn wrong_total(&self, path: &Path, spin: &Spin, line: &Line, words: &Words) -> Option<Wrong> {
        let likely = words.total(&self.rules.grading.cues.maybe_total, self.rules);
        let likely = likely.filter(|total| {
            self.unexplained(path, spin, line, words)
                .any(|number| number == *total)
        });
        self.total_in(words)
            .or(likely)
            .filter(|&total| total != i64::from(path.at.state.cells[line.seat]))
            .map(Wrong::Total)
    }

    fn wrong_result(
        &self,
        path: &mut Path,
        spin: &mut Spin,
        line: &Line,
        piece: usize,
        wrong: Wrong,
        telling: &Telling,
    ) {
        let (name, before, due) = (
            self.name(line.seat),
            spin.before,
            path.at.state.cells[line.seat],
        );
        let is_known = telling.names(spin.face);
        let spun = format!(
            "{name} had {before} and spun a {}",
            self.rules.faces[spin.face].name
        );
        let (cause, what) = match wrong {
            Wrong::Total(total) => {
                spin.claim = Some((line.seat, total));
                let cause = self.total_cause(total, is_known.then_some(line.message));
                // Coming back from an impossible total is part of the mistake that led there.
                if path.astray[line.seat].is_some() && matches!(cause, Cause::Total(_)) {
                    return;
                }
                let still = if due == before { "still " } else { "" };
                match (line.seat == spin.seat, is_known) {
                    (false, _) => (cause, format!("{name} should have {due}, not {total}")),
                    (true, true) => (
                        cause,
                        format!("{spun}, so should {still}have {due}, not {total}"),
                    ),
                    (true, false) => (
                        cause,
                        format!(
                            "{name} had {before}, and no spin that fits these words leaves {total}"
                        ),
                    ),
                }
            }
            Wrong::Other(what) if is_known && line.seat == spin.seat => {
                (Cause::Fact(line.message), format!("{spun}, so {what}"))
            }
            other => return self.charge(path, line, piece, other),
        };
        let mut finding = self.finding(path, cause, piece, Some(line), &what);
        finding.expected.take_if(|_| !is_known);
        path.charge(cause, finding);
    }

    /// More of the script's lines in a turn that is over, as when a `switch` falls through.
    fn second_results(&self, path: &mut Path, spin: &mut Spin) {
        let run = self.run(path.next);
        let Some(last) = run.iter().rposition(|piece| piece.role == Role::Said) else {
            return;
        };
        let what = format!(
            "{} has one spin, but this is a second result",
            self.name(spin.seat)
        );
        self.fault(path, Cause::SecondResult, path.next + last, None, &what);
        let total = self
            .page
            .field(&run[last], Field::Basket)
            .and_then(|total| total.parse().ok());
        spin.claim = total.map(|total| (spin.seat, total)).or(spin.claim);
        (path.next, path.gap) = (path.next + last + 1, 0..=usize::MAX);
    }
}
