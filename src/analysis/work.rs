//! Estimates computing effort by counting operations, in place of reading a clock.
//!
//! A long job can then stop after about so many seconds, and yet give the same result on any machine.

use std::ops::{Add, Div, Mul, Sub};

/// An amount of computing. One unit is about a nanosecond on the machine of `docs/speed.md`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work(u64);

impl Work {
    /// A step through the transition function, with its script cached.
    pub const STEP: Self = Self(70);
    /// Copying and packing one cell of a state.
    pub const CELL: Self = Self(2);
    /// Adding one node or edge to a graph, which mostly waits for memory.
    pub const GRAPH_ITEM: Self = Self(70);
    pub const SCRIPT_CALL: Self = Self(4_000);
    /// Copying a script's result from another seat.
    pub const SHARED_CALL: Self = Self(1_000);
    pub const SCRIPT_OPERATION: Self = Self(180);
    /// Making one byte of a script's output.
    pub const BYTE: Self = Self(2);
    /// Following one edge of a graph with one number.
    pub const EDGE: Self = Self(1);

    /// Following one edge of a graph with four numbers at once.
    pub const FOUR_EDGES: Self = Self(3);

    pub const ENDLESS: Self = Self(u64::MAX);

    pub const fn seconds(seconds: u64) -> Self {
        Self(seconds * 1_000_000_000)
    }

    pub const fn milliseconds(milliseconds: u64) -> Self {
        Self(milliseconds * 1_000_000)
    }

    /// Returns this work as a percentage of `whole`.
    pub fn percent_of(self, whole: Self) -> u64 {
        self.0 / (whole.0 / 100).max(1)
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self(self.0.saturating_sub(less.0))
    }
}

impl Mul<u64> for Work {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl Div<u64> for Work {
    type Output = Self;

    fn div(self, parts: u64) -> Self {
        Self(self.0 / parts)
    }
}
