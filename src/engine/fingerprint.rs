//! A number that stands for a value, where two values with the same number are taken to be the same.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// The hash that the tables use would not do: in a browser it has only 32 bits.
pub fn fingerprint(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
