//! Counts of sampled games. They are whole numbers, so the order in which batches are merged does not matter.

use std::collections::BTreeMap;

use super::figures::{Elapsed, Estimate, Figures, LengthDistribution, Method};
use crate::analysis::explore::Outcome;
use crate::engine::rules::Seats;

/// The number of possible sets of winners, with one bit for each seat.
const SETS_OF_SEATS: usize = 256;

pub struct Tally {
    by_winners: [u64; SETS_OF_SEATS],
    never: u64,
    /// How many games ended in each round.
    by_round: Vec<u64>,
    pub spins: u128,
    squared_spins: u128,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            by_winners: [0; SETS_OF_SEATS],
            never: 0,
            by_round: Vec::new(),
            spins: 0,
            squared_spins: 0,
        }
    }
}

impl Tally {
    #[inline]
    pub fn add(&mut self, outcome: Outcome, rounds: usize, spins: u64) {
        self.spins += u128::from(spins);
        self.squared_spins += u128::from(spins * spins);
        let Outcome::Winners(winners) = outcome else {
            self.never += 1;
            return;
        };
        self.by_winners[usize::from(winners.bits())] += 1;
        if rounds >= self.by_round.len() {
            self.by_round.resize(rounds + 1, 0);
        }
        self.by_round[rounds] += 1;
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.by_round
            .resize(self.by_round.len().max(other.by_round.len()), 0);
        for (games, more) in self.by_round.iter_mut().zip(other.by_round) {
            *games += more;
        }
        for (games, more) in self.by_winners.iter_mut().zip(other.by_winners) {
            *games += more;
        }
        self.never += other.never;
        self.spins += other.spins;
        self.squared_spins += other.squared_spins;
        self
    }

    pub fn games(&self) -> u64 {
        self.never + self.by_winners.iter().sum::<u64>()
    }

    /// Turns the counts into estimates. `why` says what stood in the way of exact odds, if they were wanted.
    pub fn figures(
        &self,
        seats: usize,
        elapsed: Elapsed,
        seed: u64,
        why: Option<String>,
    ) -> Figures {
        let games = self.games() as f64;
        let mut endings = BTreeMap::from([(Outcome::Never, self.never as f64 / games)]);
        for (bits, &count) in (0..=u8::MAX).zip(&self.by_winners) {
            endings.insert(
                Outcome::Winners(Seats::from_bits(bits)),
                count as f64 / games,
            );
        }
        let lengths = LengthDistribution::new(
            elapsed,
            self.by_round.iter().map(|&games| games as f64),
            0.0,
            1.0,
        );
        let mean = self.spins as f64 / games;
        let variance = self.squared_spins as f64 / games - mean * mean;
        let spins = Estimate::mean(mean + elapsed.spins as f64, variance, games);
        Figures::new(
            Method::Sampled {
                games: self.games(),
                seed,
                why,
            },
            seats,
            &endings,
            lengths,
            spins,
        )
    }
}
