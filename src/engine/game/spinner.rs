//! Turns a seed into spins.
//!
//! A seed must give the same game in every release. So the generator is a fixed algorithm, xoshiro256++, and this
//! module scales its raw output to a range, because `rand` may change its own range sampling.

use std::sync::OnceLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::rules::{FaceId, Rules};

#[derive(Clone)]
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns the generator numbered `stream`, one of many independent generators from one seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::new(seed).bits().wrapping_add(stream))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a number in `0..count`, using exactly one output of the generator.
    pub fn below(&mut self, count: usize) -> usize {
        take_below(&mut self.bits(), count as u64) as usize
    }
}

/// Extracts a number in `0..count` from random `bits`, and leaves the unused randomness in `bits` for another call.
///
/// This is multiply-and-shift range reduction with no rejection step, so the relative bias is about `count` / 2⁶⁴.
#[inline]
pub fn take_below(bits: &mut u64, count: u64) -> u64 {
    let wide = u128::from(*bits) * u128::from(count);
    *bits = wide as u64;
    (wide >> 64) as u64
}

/// The largest range for which two numbers are taken from one 64-bit output. Neither is then biased by more than 2⁻³⁶.
pub const MOST_SPIN_SEQUENCES: u64 = 1 << 14;

/// Picks faces at random, by weight. A face index is a position in `faces`.
pub struct Spinner {
    /// The faces that can come up.
    pub faces: Vec<FaceId>,
    /// The running total of the weights.
    ends: Vec<u64>,
    total: u64,
    /// A lookup table of every equally likely sequence of `run_length` face indices, so that one random number gives several
    /// spins. It is built on first use.
    runs: OnceLock<Vec<u8>>,
    /// The longest of 4, 2 and 1 for which the table has at most `MOST_SPIN_SEQUENCES` sequences, or 0 if there is no table.
    run_length: u32,
}

impl Spinner {
    pub fn new(rules: &Rules) -> Self {
        let mut total = 0;
        let add = |face: FaceId| {
            total += u64::from(rules.faces[face].weight);
            total
        };
        let ends = rules.live_faces().map(add).collect();
        let run_length = [4, 2, 1]
            .into_iter()
            .find(|&length| total.saturating_pow(length) <= MOST_SPIN_SEQUENCES)
            .unwrap_or(0);
        Self {
            faces: rules.live_faces().collect(),
            ends,
            total,
            runs: OnceLock::new(),
            run_length,
        }
    }

    pub fn spin(&self, rng: &mut SeededRng) -> FaceId {
        self.faces[self.face_index(take_below(&mut rng.bits(), self.total))]
    }

    /// Returns the sum of the weights.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Returns the index of the face whose share of the total weight contains `point`, which must be less than the total.
    pub fn face_index(&self, point: u64) -> usize {
        self.ends.partition_point(|&end| end <= point)
    }

    /// Returns the probability of each of `faces`.
    pub fn chances(&self) -> Vec<f64> {
        let starts = [0].iter().chain(&self.ends);
        self.ends
            .iter()
            .zip(starts)
            .map(|(end, start)| (end - start) as f64 / self.total as f64)
            .collect()
    }

    /// Fills `spins` with random face indices, using the lookup table if there is one.
    #[inline]
    pub fn fill(&self, rng: &mut SeededRng, spins: &mut [u8; 64]) {
        match self.run_length {
            4 => self.fill_runs::<4>(rng, spins),
            2 => self.fill_runs::<2>(rng, spins),
            1 => self.fill_runs::<1>(rng, spins),
            _ => spins.fill_with(|| self.face_index(take_below(&mut rng.bits(), self.total)) as u8),
        }
    }

    fn fill_runs<const LENGTH: usize>(&self, rng: &mut SeededRng, spins: &mut [u8; 64]) {
        let run = |number: u64| {
            (0..self.run_length)
                .map(move |at| self.face_index(number / self.total.pow(at) % self.total) as u8)
        };
        let runs = self
            .runs
            .get_or_init(|| (0..self.total.pow(self.run_length)).flat_map(run).collect())
            .as_chunks::<LENGTH>()
            .0;
        // The compiler can keep a local copy of the generator in registers.
        let mut local = rng.clone();
        for pair in spins.as_chunks_mut::<LENGTH>().0.as_chunks_mut::<2>().0 {
            let mut bits = local.bits();
            *pair = [(); 2].map(|()| runs[take_below(&mut bits, runs.len() as u64) as usize]);
        }
        *rng = local;
    }
}
