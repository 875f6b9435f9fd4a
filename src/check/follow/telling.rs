//! Finds which pieces tell a spin's result, and which faces they name.

use std::ops::Range;

use super::Follower;
use super::frame::LOOKAHEAD;
use super::path::Faces;
use crate::check::read::{Piece, Role, Words};
use crate::rules::{FaceId, Field, Flow};

/// What is the same for every face that is tried against a turn's words.
pub struct Telling {
    pub from: usize,
    /// Whether the run of words from there is this turn's alone.
    pub is_alone: bool,
    /// The faces that the words hold the turn to, if they name any.
    pub named: Option<Faces>,
}

impl Telling {
    pub fn new(follower: &Follower, from: usize, seat: usize) -> Self {
        let is_alone = follower.is_one_turn(from, seat);
        let named = follower.faces_named(&follower.pieces[follower.extent(from, !is_alone)]);
        Self {
            from,
            is_alone,
            named: Some(named).filter(|faces| faces.len() > 0),
        }
    }

    pub fn names(&self, face: FaceId) -> bool {
        self.named.is_some_and(|named| named.has(face))
    }
}

impl Follower<'_> {
    /// The pieces from `from` that could be a script's lines.
    pub fn run(&self, from: usize) -> &[Piece] {
        let end = if from < self.victory {
            self.victory
        } else {
            self.pieces.len()
        };
        let rest = &self.pieces[from.min(end)..end];
        &rest[..rest
            .iter()
            .take(LOOKAHEAD)
            .take_while(|piece| matches!(piece.role, Role::Text | Role::Said))
            .count()]
    }

    /// The pieces that one message in unknown words covers: all that it can, or if the run is `shared`
    /// with what comes next, only as far as a total.
    pub fn extent(&self, from: usize, shared: bool) -> Range<usize> {
        let run = self.run(from);

        let length = match run {
            [] | [_] => run.len(),
            _ if shared => {
                let last = run.iter().position(|piece| self.is_result(piece));
                last.filter(|&last| run[last].role == Role::Text)
                    .map_or(1, |last| last + 1)
            }
            [first, rest @ ..] => {
                let mut results = usize::from(self.is_result(first));
                1 + rest
                    .iter()
                    .take_while(|piece| {
                        results += usize::from(piece.role == Role::Said);
                        piece.role == Role::Text || results < 2
                    })
                    .count()
            }
        };
        from.min(self.pieces.len())..from.min(self.pieces.len()) + length
    }

    /// Whether the run from `from` is all `seat`'s, and does not go on into a turn that has no heading.
    fn is_one_turn(&self, from: usize, seat: usize) -> bool {
        let (run, next) = (self.run(from), (seat + 1) % self.rules.seats);
        match self.pieces.get(from + run.len()) {
            Some(after) if after.role == Role::Flow(Flow::Turn) && after.could_be(next) => true,
            Some(after)
                if next == 0 && matches!(after.role, Role::Flow(Flow::Row | Flow::Round)) =>
            {
                true
            }
            _ => {
                self.headed[usize::from(self.page.cast.0[next].human)]
                    && run.iter().filter(|piece| self.is_result(piece)).count() < 2
            }
        }
    }

    fn is_result(&self, piece: &Piece) -> bool {
        piece.role == Role::Said
            || self
                .total_in(&self.page.words(std::slice::from_ref(piece)))
                .is_some()
    }

    pub fn total_in(&self, words: &Words) -> Option<i64> {
        words.total(&self.rules.grading.cues.total, self.rules)
    }

    /// A face is named by its word, by a spin's number, or by the fixed sentence that only it prints.
    fn faces_named(&self, told: &[Piece]) -> Faces {
        let (words, faces) = (self.page.words(told), || 0..self.rules.faces.len());
        let is_word = |face: &FaceId| {
            let name = self.rules.faces[*face].name.to_lowercase();
            words
                .plain()
                .any(|word| word == name || name.len() > 2 && word.starts_with(&name))
        };
        let is_printed = |face: &FaceId| {
            let face = &self.rules.faces[*face];
            let Some(message) = self
                .rules
                .message(&face.message)
                .filter(|&message| !self.rules.messages[message].is_free(true))
            else {
                return false;
            };
            let is_own = |&(slot, _): &(usize, &str)| {
                matches!(
                    self.rules.messages[message].slots[slot].field,
                    Field::Given | Field::Amount
                )
            };
            told.iter()
                .filter_map(|piece| self.page.slots(piece, message))
                .any(|slots| {
                    let numbers: Vec<i64> = slots
                        .into_iter()
                        .filter(is_own)
                        .filter_map(|(_, found)| found.parse().ok())
                        .collect();
                    numbers.is_empty() || numbers.contains(&face.amount)
                })
        };
        let spun = || {
            words
                .numbers_after(&self.rules.grading.cues.spin)
                .filter_map(|number| self.rules.face(&number.to_string()))
                .collect()
        };
        let by_word: Faces = faces().filter(is_word).collect();
        let by_sentence = || faces().filter(is_printed).collect();
        [by_word, by_sentence(), spun()]
            .into_iter()
            .find(|faces: &Faces| faces.len() > 0)
            .unwrap_or_default()
    }
}
