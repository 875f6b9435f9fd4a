//! Plays a student's program, with spins of our choosing where it can be steered.
//!
//! `driver` runs it, and `typist` answers its prompts. `sites` finds which of its calls for a random
//! number are spins, and `calibrate` which numbers give which face. Both find out by trying.

mod calibrate;
mod driver;
mod failure;
mod numbers;
mod offers;
mod replay;
mod sites;
#[cfg(test)]
pub mod stand_in;
mod typist;

pub use calibrate::Wheel;
pub use driver::{Driver, Played, Spins, Table};
pub use failure::Failure;
pub use replay::Replayer;

use crate::base::error::{Error, Result};
use crate::check::{Extent, Mistake, Reading, Slip};
use crate::game::Chance;
use crate::rules::{FaceId, Faces, PlayerKind, Seat};
use crate::state::Input;

/// A program follows `CHERRYO_SPINS` if this share of the turns that show a face show the listed one.
const FOLLOWING: f64 = 0.85;
/// With fewer such turns, luck could do as well.
const TELLING_TURNS: usize = 12;
const MOST_LISTED_GAMES: u64 = 8;

/// How a program's spins are chosen.
pub enum Steering {
    /// It reads `CHERRYO_SPINS`.
    Variable,
    Numbers(Wheel),
}

/// What came of trying to steer a program.
pub enum Attempt {
    Steered(Steering),
    /// It plays the game, but not with our spins, for this reason.
    Unsteerable(String),
    /// Nothing that it printed could be followed as the game. This is its first run.
    NotUnderstood(Box<Played>),
}

/// A game that a program played with known spins.
pub struct SteeredGame {
    pub played: Played,
    /// Its mistakes stop at the first that changes the game, since the rest would only follow from it.
    pub reading: Reading,
    pub failures: Vec<Failure>,
}

impl Driver<'_> {
    pub fn try_to_steer(&mut self) -> Result<Attempt> {
        let first = self.find_set_up_answers()?;
        if !first.1.is_understood() {
            return Ok(Attempt::NotUnderstood(Box::new(first.0)));
        }
        if self.follows_variable(first)? {
            return Ok(Attempt::Steered(Steering::Variable));
        }
        if let Some(why) = self.program.why_not_steerable() {
            return Ok(Attempt::Unsteerable(why));
        }
        Wheel::find(self)
    }

    /// Finds which answers choose a human and a computer, by what follows them. One human among the
    /// computers tells the two apart. It gives the best run.
    fn find_set_up_answers(&mut self) -> Result<(Played, Reading)> {
        let rules = self.rules();
        let kinds = rules.seats().map(|seat| {
            if seat == Seat::FIRST {
                PlayerKind::Human
            } else {
                PlayerKind::Computer
            }
        });
        let table = Table::of_kinds(&rules, kinds);
        let mut best: Option<(u8, usize, Played, Reading)> = None;
        loop {
            let played = self.play(
                &table,
                Spins::Own {
                    listed: Some(&self.random_faces(0)),
                },
            )?;
            let reading = self.read(&played, &table, None)?;
            // Some runtimes will not start with a preloaded library, and that is no fault of the student's.
            if reading.turns.is_empty()
                && played.typed.lines == 0
                && self.is_preloading
                && !played.is_out_of_time()
            {
                self.is_preloading = false;
                continue;
            }
            let seats_right = reading
                .cast
                .0
                .iter()
                .map(|player| player.kind)
                .eq(table.kinds.iter().copied());
            let signs = [
                reading.is_understood(),
                !played.typed.was_refused && seats_right,
                played.typed.names.len() == 1,
            ];
            let merit = signs.iter().take_while(|&&sign| sign).count() as u8;
            let has_other_offers = self.offer + 1 < played.typed.offers && !played.is_out_of_time();
            if best.as_ref().is_none_or(|best| merit > best.0) {
                best = Some((merit, self.offer, played, reading));
            }
            if usize::from(merit) == signs.len() || !has_other_offers {
                break;
            }
            self.offer += 1;
        }
        let (_, offer, played, reading) =
            best.ok_or_else(|| Error::new("the program was never run"))?;
        self.offer = offer;
        Ok((played, reading))
    }

    fn random_faces(&self, seed: u64) -> Vec<FaceId> {
        const ENOUGH_FOR_ANY_GAME: usize = 2_000;
        let spinner = crate::game::Spinner::new(&self.rules());
        let mut chance = Chance::new(seed);
        (0..ENOUGH_FOR_ANY_GAME)
            .map(|_| spinner.spin(&mut chance))
            .collect()
    }

    fn follows_variable(&mut self, (_, mut reading): (Played, Reading)) -> Result<bool> {
        let table = Table::of_kinds(&self.rules(), []);
        let mut telling = 0;
        let mut following = 0;
        for seed in 0..MOST_LISTED_GAMES {
            if seed > 0 {
                let played = self.play(
                    &table,
                    Spins::Own {
                        listed: Some(&self.random_faces(seed)),
                    },
                )?;
                reading = self.read(&played, &table, None)?;
            }
            for (turn, face) in reading
                .turns
                .iter()
                .zip(self.random_faces(seed))
                .filter(|(turn, _)| !turn.breaks_a_rule)
            {
                telling += 1;
                following += usize::from(turn.faces.has(face));
            }
            if (following as f64) < FOLLOWING * telling as f64 {
                return Ok(false);
            }
            if telling >= TELLING_TURNS && seed > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays the spins among `inputs`, types any humans' answers, and holds the output to them.
    /// With `answers_are_known`, the computers must give the logged answers too.
    pub fn play_steered(
        &mut self,
        steering: &Steering,
        table: &Table,
        inputs: &[Input],
        answers_are_known: bool,
    ) -> Result<SteeredGame> {
        let mut faces: Vec<FaceId> = inputs.iter().filter_map(Input::face).collect();
        let planned = faces.len();
        let table = &table.answering(&mut self.checker.game, inputs)?;
        let known: Vec<Input> = if answers_are_known {
            inputs.to_vec()
        } else {
            faces.iter().copied().map(Input::Spin).collect()
        };

        let played = match steering {
            Steering::Variable => {
                faces.extend(self.random_faces(0));
                self.play(
                    table,
                    Spins::Own {
                        listed: Some(&faces),
                    },
                )?
            }
            Steering::Numbers(wheel) => {
                // Spins to spare let it print what follows the last one, and show whether it plays on.
                faces.extend(
                    wheel
                        .faces()
                        .iter()
                        .take(1)
                        .flat_map(|face| vec![face; table.kinds.len()]),
                );
                self.play_numbers(table, &wheel.numbers_for(&faces), Some(&faces))?
            }
        };
        let mut reading = self.read(&played, table, Some(&known))?;
        let extra_spins = played.spins().count().saturating_sub(planned);
        // One spin ahead may only be how the program is written.
        if reading.extent == Extent::GameEnd
            && extra_spins > 1
            && !reading.mistakes.iter().any(Mistake::changes_the_game)
        {
            reading.plays_on(played.line_of_spin(planned));
        }
        if let Some(first) = reading.mistakes.iter().position(Mistake::changes_the_game) {
            let broken = &reading.mistakes[first];
            let last_spin = broken.turns_before.saturating_sub(1);
            let from = broken.spin.map_or(last_spin, |spin| spin.index);
            reading.mistakes.truncate(first + 1);
            // What was printed between the spin and the line that gave it away is not to be trusted.
            reading
                .mistakes
                .retain(|mistake| mistake.changes_the_game() || mistake.turns_before <= from);
            return Ok(SteeredGame {
                played,
                reading,
                failures: Vec::new(),
            });
        }
        reading
            .mistakes
            .retain(|mistake| mistake.slip != Slip::Unfinished);
        let failures = Failure::all(&played, &reading);
        Ok(SteeredGame {
            played,
            reading,
            failures,
        })
    }
}

impl Steering {
    /// Those of `faces` that no number gives.
    pub fn missing(&self, faces: impl Iterator<Item = FaceId>) -> Faces {
        match self {
            Self::Variable => Faces::default(),
            Self::Numbers(wheel) => faces.filter(|&face| !wheel.faces().has(face)).collect(),
        }
    }
}
