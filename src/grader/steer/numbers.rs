//! The numbers that are tried on a program, chosen to spread evenly however it makes a face of them.

/// A stride that leaves this remainder shares no factor with 2, 3, 5 or 7, so `% n` meets every
/// value in turn. Near the golden ratio of 7,000, it also spreads well over 100, 700 and 1,000.
const STRIDE_REMAINDER: u128 = 4_327;
const STRIDE_MODULUS: u128 = 21_000;

/// One of `of` numbers that are evenly spaced over any generator's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    pub place: u32,
    pub of: u32,
}

impl Number {
    pub fn all(of: u32) -> impl Iterator<Item = Self> {
        (0..of).map(move |place| Self { place, of })
    }

    /// Its value for a generator that gives `count` different ones.
    pub fn value(self, count: u128) -> u64 {
        let room = count / u128::from(self.of);
        let stride = room.saturating_sub(STRIDE_REMAINDER) / STRIDE_MODULUS * STRIDE_MODULUS
            + STRIDE_REMAINDER;
        ((u128::from(self.place) * stride + stride / 2) % count) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_ways_to_make_a_face_share_them_evenly() {
        let ways: [fn(u64) -> u64; 3] = [
            |value| value % 7,
            |value| (value * 7) >> 31,
            |value| value % 700 / 100,
        ];
        for (way, of, slack) in [(ways[0], 21, 0), (ways[1], 21, 0), (ways[2], 420, 6)] {
            for face in 0..7 {
                let count = Number::all(of)
                    .filter(|number| way(number.value(1 << 31)) == face)
                    .count();
                assert!(count.abs_diff(of as usize / 7) <= slack, "{count} of {of}");
            }
        }
    }
}
