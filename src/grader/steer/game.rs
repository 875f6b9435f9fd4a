//! Plays one game with known spins through a program, and holds its output to them.

use super::{Driver, Failure, Played, Spins, Steering, Table};
use crate::check::{Extent, Mistake, Reading, Slip};
use crate::engine::error::Result;
use crate::engine::rules::FaceId;
use crate::engine::state::Input;

pub struct SteeredGame {
    pub played: Played,
    /// Its mistakes stop at the first that changes the game, since the rest would only follow from it.
    pub reading: Reading,
    pub failures: Vec<Failure>,
}

impl Driver<'_> {
    /// Plays the spins among `inputs`, and types any humans' answers.
    /// With `answers_are_known`, the computers must give the logged answers too.
    pub fn play_steered(
        &mut self,
        steering: &Steering,
        table: &Table,
        inputs: &[Input],
        answers_are_known: bool,
    ) -> Result<SteeredGame> {
        let faces: Vec<FaceId> = inputs.iter().filter_map(Input::face).collect();
        let table = &table.answering(&mut self.checker.game, inputs)?;
        let played = self.play_faces(steering, table, &faces)?;

        let mut known = inputs.to_vec();
        known.retain(|input| answers_are_known || input.face().is_some());
        let mut reading = self.read(&played, table, Some(&known))?;

        // One spin ahead may only be how the program is written.
        let spins_on = played.spin_count() > faces.len() + 1;
        let is_legal = !reading.mistakes.iter().any(Mistake::changes_the_game);
        if spins_on && is_legal && reading.extent == Extent::GameEnd {
            reading.plays_on(played.cuts()[faces.len()].line_after as usize);
        }

        let mistakes = &mut reading.mistakes;
        let mut failures = Vec::new();
        if let Some(first) = mistakes.iter().position(Mistake::changes_the_game) {
            let spin = mistakes[first].spin_to_blame();
            mistakes.truncate(first + 1);
            // What was printed between the spin and the line that gave it away is not to be trusted.
            mistakes.retain(|mistake| mistake.changes_the_game() || mistake.turns_before <= spin);
        } else {
            mistakes.retain(|mistake| mistake.slip != Slip::Unfinished);
            failures = Failure::all(&played, &reading);
        }
        Ok(SteeredGame {
            played,
            reading,
            failures,
        })
    }

    /// Spins to spare let it print what follows the last one, and show whether it plays on.
    fn play_faces(
        &mut self,
        steering: &Steering,
        table: &Table,
        faces: &[FaceId],
    ) -> Result<Played> {
        let mut faces = faces.to_vec();
        match steering {
            Steering::Variable => {
                faces.extend(self.random_faces(0));
                self.play(table, Spins::Listed(&faces))
            }
            Steering::Numbers(wheel) => {
                if let Some(spare) = wheel.faces().iter().next() {
                    faces.extend(vec![spare; table.kinds.len()]);
                }
                self.play_numbers(table, &wheel.numbers_for(&faces), Some(&faces))
            }
        }
    }
}
