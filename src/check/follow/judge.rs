//! Judges one piece as one line: are its facts right, and are its words?

use super::path::{Path, Record};
use super::{Cause, Follower};
use crate::check::read::{Piece, key};
use crate::rules::{Field, Flow, Level};
use crate::state::Value;
use crate::transcript::{Line, same_at};

/// A fact that is not what the game says.
pub enum Wrong {
    Total(i64),
    Round(i64),
    Other(String),
}

impl Follower<'_> {
    /// Charges for anything wrong with a line that frames the turns, and gives any total that it wrongly claims.
    pub fn judge(&self, path: &mut Path, line: &Line, piece: usize) -> Option<i64> {
        let flow = Flow::of(line.message);
        let is_right = self.is_word_for_word(line, piece);
        let out_of_order = flow == Some(Flow::Row)
            && self.pieces[piece]
                .seat()
                .is_some_and(|seat| seat != line.seat);
        let mut wrong = if is_right || out_of_order {
            None
        } else {
            self.wrong_fact(line, piece, &[])
                .or_else(|| self.reworded_fact(line, piece))
        };
        if flow == Some(Flow::Round) {
            path.heading = if let Some(Wrong::Round(round)) = wrong {
                Some(round)
            } else {
                None
            };
        }
        // A total or a round that was already wrong is only being repeated.
        let repeated = wrong.take_if(|wrong| match *wrong {
            Wrong::Total(total) => Some(total) == path.astray[line.seat].map(i64::from),
            Wrong::Round(round) => flow != Some(Flow::Round) && Some(round) == path.heading,
            Wrong::Other(_) => false,
        });
        if flow == Some(Flow::Row) {
            path.fresh.push(Record::Row {
                seat: line.seat,
                agrees: !matches!(wrong, Some(Wrong::Total(_))),
            });
        }
        match wrong {
            Some(Wrong::Total(total)) => {
                let (name, due, spin) = (
                    self.name(line.seat),
                    path.at.state.cells[line.seat],
                    path.last[line.seat],
                );
                // Where the turn gave no total, the standings are the first to show the turn's mistake.
                let message = spin
                    .and_then(|spin| spin.unproven)
                    .unwrap_or(Some(line.message));
                let what = match (spin, message) {
                    (Some(spin), None) => {
                        format!(
                            "{name} had {}, and no spin that fits the turn's words leaves {total}",
                            spin.before
                        )
                    }
                    (Some(spin), Some(message)) if message != line.message => {
                        format!(
                            "{name} had {} and spun a {}, so should have {due}, not {total}",
                            spin.before, self.rules.faces[spin.face].name
                        )
                    }
                    _ => format!("{name} has {due}, so this should show {due}, not {total}"),
                };
                let cause = match self.total_cause(total, message) {
                    Cause::Total(message) if message != Some(line.message) => {
                        Cause::TurnOrRow(message)
                    }
                    cause => cause,
                };
                self.fault(path, cause, piece, Some(line), &what);
                return Some(total);
            }
            Some(wrong) => self.charge(path, line, piece, wrong),
            None if is_right || repeated.is_some() || self.is_free(line) => {}
            None => self.slip(path, line, piece),
        }
        None
    }

    pub fn total_cause(&self, total: i64, message: Option<usize>) -> Cause {
        if (0..=self.rules.cherries.into()).contains(&total) {
            Cause::Total(message)
        } else {
            Cause::OutOfRange { below: total < 0 }
        }
    }

    pub fn charge(&self, path: &mut Path, line: &Line, piece: usize, wrong: Wrong) {
        let (cause, what) = match wrong {
            Wrong::Round(round) if line.message == Flow::Round.id() => (
                Cause::Fact(line.message),
                format!("this is round {}, not {round}", line.round),
            ),
            Wrong::Round(round) => {
                let first = self.name(0);
                (
                    Cause::RoundCount,
                    format!(
                        "{first} took {0} turns, so the game lasted {0} rounds, not {round}",
                        line.round
                    ),
                )
            }
            Wrong::Total(total) => (
                Cause::Total(Some(line.message)),
                format!("the total is not {total}"),
            ),
            Wrong::Other(what) => (Cause::Fact(line.message), what),
        };
        self.fault(path, cause, piece, Some(line), &what);
    }

    /// The right facts in the wrong words.
    pub fn slip(&self, path: &mut Path, line: &Line, piece: usize) {
        let cause = Cause::Wording(line.message);
        let mut finding = self.finding(path, cause, piece, Some(line), "the wording differs");
        let passes = |&(_, level): &(&str, Level)| {
            level > self.level && same_at(level, &line.text, self.page.text(&self.pieces[piece]))
        };
        finding.help = Level::NAMED
            .into_iter()
            .find(passes)
            .map(|(name, _)| format!("this line passes with `--match {name}`"));
        path.charge(cause, finding);
    }

    /// The worst wrong fact in a piece that has the line's own wording. A script's number may also be one of `or`.
    pub fn wrong_fact(&self, line: &Line, piece: usize, or: &[i64]) -> Option<Wrong> {
        let slots = &self.rules.messages[line.message].slots;
        let wrong = |(slot, found): (usize, &str)| {
            let (name, number) = (&slots[slot].name, found.parse::<i64>().ok());
            let digits = found
                .trim_start_matches('-')
                .bytes()
                .all(|byte| byte.is_ascii_digit())
                && !found.is_empty();
            match (slots[slot].field, &line.values[slot]) {
                (Field::Picture | Field::Age, _) => None,
                (field, &Value::Number(due)) => {
                    match (
                        field,
                        number
                            .or(digits.then_some(i64::MAX))
                            .filter(|&number| number != due)?,
                    ) {
                        (Field::Basket, total) => Some(Wrong::Total(total)),
                        (Field::Round, round) => Some(Wrong::Round(round)),
                        (Field::Given, number) if or.contains(&number.saturating_abs()) => None,
                        (_, _) => Some(Wrong::Other(format!(
                            "the {name} should be {due}, not {found}"
                        ))),
                    }
                }
                (_, &Value::Player(seat)) => {
                    let due = self.name(seat);
                    let is_wrong =
                        !key(found).contains(&key(due)) && line.message != Flow::Seated.id();
                    is_wrong.then(|| {
                        Wrong::Other(format!(
                            "the {name} should be {due}, not {}",
                            if found.is_empty() { "blank" } else { found }
                        ))
                    })
                }
                (Field::Kind, due) => {
                    let other = self.rules.words.kind(!self.page.cast.0[line.seat].human);
                    (key(found) == key(other)).then(|| {
                        Wrong::Other(format!(
                            "{} is a {due}, not a {found}",
                            self.name(line.seat)
                        ))
                    })
                }
                (_, Value::Word(_)) => None,
            }
        };
        let found = self.page.slots(&self.pieces[piece], line.message)?;
        found
            .into_iter()
            .filter_map(wrong)
            .min_by_key(|wrong| !matches!(wrong, Wrong::Total(_)))
    }

    /// A wrong fact in a heading or a row that is in other words.
    fn reworded_fact(&self, line: &Line, piece: usize) -> Option<Wrong> {
        let piece = Some(&self.pieces[piece]).filter(|piece| !piece.is_exact())?;
        match Flow::of(line.message)? {
            Flow::Round => {
                let round = self
                    .page
                    .words(std::slice::from_ref(piece))
                    .rounds(&self.rules.grading.cues)?;
                (round != line.round as i64).then_some(Wrong::Round(round))
            }
            Flow::Row => {
                let slot = self.rules.messages[line.message].slot(Field::Basket)?;
                let (totals, Value::Number(due)) =
                    (self.row_numbers(piece, line.seat), &line.values[slot])
                else {
                    return None;
                };
                totals
                    .first()
                    .filter(|_| !totals.contains(due))
                    .map(|&total| Wrong::Total(total))
            }
            _ => None,
        }
    }

    /// The numbers in a row that could be its total.
    pub fn row_numbers(&self, row: &Piece, seat: usize) -> Vec<i64> {
        if let Some(total) = self.page.field(row, Field::Basket) {
            return total.parse().into_iter().collect();
        }
        let words = self.page.split_picture(row).0;
        let mut numbers: Vec<i64> = words.numbers().collect();
        let leads = self
            .page
            .text(row)
            .chars()
            .find(|c| c.is_alphanumeric())
            .is_some_and(|c| c.is_ascii_digit());
        let is_numbered = words.numbers_after(&self.page.patterns.seat_cues).count() > 0
            || leads && numbers.len() > 1;
        if is_numbered && numbers.first() == Some(&(seat as i64 + 1)) {
            numbers.remove(0);
        }
        numbers
    }
}
