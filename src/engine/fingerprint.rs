//! A 64-bit hash that stands in for a value. Two values with the same fingerprint are assumed to be equal.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// Hashes a value to 64 bits on every platform. The hash tables' own hasher gives only 32 bits in a browser.
pub fn fingerprint(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
