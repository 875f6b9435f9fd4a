//! Counts of sampled games. They are whole numbers, so the order in which batches are merged does not matter.

use super::figures::{Estimate, Figures, Lengths, Method};
use super::graph::{ENDINGS, NEVER, Target};

#[derive(Default)]
pub struct Tally {
    endings: [u64; ENDINGS],
    /// How many games ended in each round.
    by_round: Vec<u64>,
    pub spins: u128,
    squared_spins: u128,
}

impl Tally {
    pub fn add(&mut self, ending: Target, rounds: usize, spins: u64) {
        self.endings[ending as usize] += 1;
        if ending != NEVER {
            if rounds >= self.by_round.len() {
                self.by_round.resize(rounds + 1, 0);
            }
            self.by_round[rounds] += 1;
        }
        self.spins += u128::from(spins);
        self.squared_spins += u128::from(spins * spins);
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.by_round
            .resize(self.by_round.len().max(other.by_round.len()), 0);
        self.by_round
            .iter_mut()
            .zip(other.by_round)
            .for_each(|(games, more)| *games += more);
        self.endings
            .iter_mut()
            .zip(other.endings)
            .for_each(|(games, more)| *games += more);
        Self {
            spins: self.spins + other.spins,
            squared_spins: self.squared_spins + other.squared_spins,
            ..self
        }
    }

    pub fn figures(&self, seats: usize, method: Method) -> Figures {
        let games = self.endings.iter().sum::<u64>() as f64;
        let lengths = Lengths::new(
            self.by_round.iter().map(|&games| games as f64).collect(),
            0.0,
            1.0,
        );
        let mean = self.spins as f64 / games;
        let spins = Estimate::mean(mean, self.squared_spins as f64 / games - mean * mean, games);
        Figures::new(
            method,
            seats,
            &self.endings.map(|count| count as f64 / games),
            lengths,
            spins,
        )
    }
}
