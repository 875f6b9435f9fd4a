//! Finds whether a program takes its spins from `CHERRYO_SPINS`.

use super::{Driver, Spins, Table};
use crate::check::Reading;
use crate::engine::error::Result;
use crate::engine::game::{Chance, Spinner};
use crate::engine::rules::FaceId;

/// It does if this share of the turns that show a face show the listed one.
const FOLLOWING: f64 = 0.85;
/// With fewer such turns, luck could do as well.
const TELLING_TURNS: usize = 12;
const MOST_GAMES: u64 = 8;
const ENOUGH_FOR_ANY_GAME: usize = 2_000;

impl Driver<'_> {
    pub(super) fn random_faces(&self, seed: u64) -> Vec<FaceId> {
        let spinner = Spinner::new(&self.rules());
        let mut chance = Chance::new(seed);
        (0..ENOUGH_FOR_ANY_GAME)
            .map(|_| spinner.spin(&mut chance))
            .collect()
    }

    /// `reading` is of a game that was given the faces of seed 0.
    pub(super) fn follows_variable(&mut self, mut reading: Reading) -> Result<bool> {
        let table = Table::of_kinds(&self.rules(), []);
        let mut telling = 0;
        let mut following = 0;
        for seed in 0..MOST_GAMES {
            let faces = self.random_faces(seed);
            if seed > 0 {
                let played = self.play(&table, Spins::Listed(&faces))?;
                reading = self.read(&played, &table, None)?;
            }
            for (turn, face) in reading.turns.iter().zip(faces) {
                if !turn.breaks_a_rule {
                    telling += 1;
                    following += usize::from(turn.faces.has(face));
                }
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
}
