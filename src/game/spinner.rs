//! Turns a seed into spins. A seed's game must never change, so the generator is a named one and its
//! raw output is reduced here, not by `rand`'s range sampling.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::rules::{FaceId, Rules};

pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many independent generators from one seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::new(seed).bits().wrapping_add(stream))
    }

    /// A seed that is short enough to retype, and to pass through JSON.
    pub fn fresh_seed() -> u64 {
        rand::random::<u32>().into()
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
fn take(bits: &mut u64, count: u64) -> u64 {
    let wide = u128::from(*bits) * u128::from(count);
    *bits = wide as u64;
    (wide >> 64) as u64
}

/// The faces that can come up. Its "stops" are places in that list.
pub struct Spinner {
    pub faces: Vec<FaceId>,
    /// The running total of the weights.
    ends: Vec<u64>,
    total: u64,
}

impl Spinner {
    pub fn new(rules: &Rules) -> Self {
        let mut total = 0;
        let add = |face: FaceId| {
            total += u64::from(rules.faces[face].weight);
            total
        };
        let ends = rules.live_faces().map(add).collect();
        Self { faces: rules.live_faces().collect(), ends, total }
    }

    pub fn spin(&self, chance: &mut Chance) -> FaceId {
        self.faces[self.stop(take(&mut chance.bits(), self.total))]
    }

    fn stop(&self, point: u64) -> usize {
        self.ends.partition_point(|&end| end <= point)
    }

    /// The chance of each stop.
    pub fn chances(&self) -> Vec<f64> {
        let starts = [0].iter().chain(&self.ends);
        self.ends.iter().zip(starts).map(|(end, start)| (end - start) as f64 / self.total as f64).collect()
    }

    /// Spins in bulk. A small spinner takes eight spins from a draw, which skews none by more than 2⁻³⁰.
    pub fn fill(&self, chance: &mut Chance, stops: &mut [u8]) {
        const SMALL: u64 = 16;
        if self.total > SMALL {
            return stops.fill_with(|| self.stop(take(&mut chance.bits(), self.total)) as u8);
        }
        let at: [u8; SMALL as usize] = std::array::from_fn(|point| self.stop(point as u64) as u8);
        for eight in stops.as_chunks_mut::<8>().0 {
            let mut bits = chance.bits();
            *eight = std::array::from_fn(|_| at[(take(&mut bits, self.total) % SMALL) as usize]);
        }
    }
}
