//! Turns a seed into spins. A seed's game must never change, so the generator is a named one and its
//! raw output is reduced here, not by `rand`'s range sampling.

use std::sync::OnceLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::rules::{FaceId, Rules};

#[derive(Clone)]
pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many independent generators from one seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::new(seed).bits().wrapping_add(stream))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to `count`, from one draw.
    pub fn below(&mut self, count: usize) -> usize {
        take(&mut self.bits(), count as u64) as usize
    }
}

/// Takes a number below `count` from the top of `bits`, and leaves the rest for the next.
#[inline]
pub fn take(bits: &mut u64, count: u64) -> u64 {
    let wide = u128::from(*bits) * u128::from(count);
    *bits = wide as u64;
    (wide >> 64) as u64
}

/// Two numbers below this come from one draw, which skews neither by more than 2⁻³⁶.
pub const RUNS: u64 = 1 << 14;

/// The faces that can come up. Its "stops" are places in that list.
pub struct Spinner {
    pub faces: Vec<FaceId>,
    /// The running total of the weights.
    ends: Vec<u64>,
    total: u64,
    /// Every equally likely run of `run_length` stops, so that one number stands for several spins.
    runs: OnceLock<Vec<u8>>,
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
            .find(|&length| total.saturating_pow(length) <= RUNS)
            .unwrap_or(0);
        Self {
            faces: rules.live_faces().collect(),
            ends,
            total,
            runs: OnceLock::new(),
            run_length,
        }
    }

    pub fn spin(&self, chance: &mut Chance) -> FaceId {
        self.faces[self.stop(take(&mut chance.bits(), self.total))]
    }

    /// The sum of the weights.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The stop at a point from 0 up to [`Self::total`].
    pub fn stop(&self, point: u64) -> usize {
        self.ends.partition_point(|&end| end <= point)
    }

    /// The chance of each stop.
    pub fn chances(&self) -> Vec<f64> {
        let starts = [0].iter().chain(&self.ends);
        self.ends
            .iter()
            .zip(starts)
            .map(|(end, start)| (end - start) as f64 / self.total as f64)
            .collect()
    }

    /// Spins in bulk.
    #[inline]
    pub fn fill(&self, chance: &mut Chance, stops: &mut [u8; 64]) {
        match self.run_length {
            4 => self.fill_runs::<4>(chance, stops),
            2 => self.fill_runs::<2>(chance, stops),
            1 => self.fill_runs::<1>(chance, stops),
            _ => stops.fill_with(|| self.stop(take(&mut chance.bits(), self.total)) as u8),
        }
    }

    fn fill_runs<const LENGTH: usize>(&self, chance: &mut Chance, stops: &mut [u8; 64]) {
        let run = |number: u64| {
            (0..self.run_length)
                .map(move |at| self.stop(number / self.total.pow(at) % self.total) as u8)
        };
        let runs = self
            .runs
            .get_or_init(|| (0..self.total.pow(self.run_length)).flat_map(run).collect())
            .as_chunks::<LENGTH>()
            .0;
        // A copy stays in registers.
        let mut local = chance.clone();
        for pair in stops.as_chunks_mut::<LENGTH>().0.as_chunks_mut::<2>().0 {
            let mut bits = local.bits();
            *pair = [(); 2].map(|()| runs[take(&mut bits, runs.len() as u64) as usize]);
        }
        *chance = local;
    }
}
