//! The numbers in a game's state. A cell is one basket or one counter.
//!
//! The baskets come first, and then the counters. With two seats, a shared counter `pot` and a per-player counter
//! `lives`, the cells are: basket 1, basket 2, `pot`, `lives` of seat 1, `lives` of seat 2.

use std::iter::repeat_n;
use std::ops::{Index, IndexMut, RangeInclusive};

use smallvec::SmallVec;

use crate::engine::rules::{Counter, CounterId, Rules, Scope, Seat};

/// Most games have no more cells than this, and so copy a state without allocating.
const INLINE_CELLS: usize = 12;

/// The index of one basket or counter in `Cells`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u16);

impl Cell {
    pub fn basket(seat: Seat) -> Self {
        Self(seat.index() as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Returns the cell of a counter for `seat`. A shared counter has the same cell for every seat.
    pub fn counter(rules: &Rules, id: CounterId, seat: Seat) -> Self {
        let earlier = rules.counters[..id.index()].iter();
        let start =
            rules.seat_count() + earlier.map(|counter| width(rules, counter)).sum::<usize>();
        let offset = match rules.counters[id].scope {
            Scope::Shared => 0,
            Scope::Player => seat.index(),
        };
        Self((start + offset) as u16)
    }

    /// Returns the cells of a seat's basket and of its per-player counters.
    pub fn of_seat(rules: &Rules, seat: Seat) -> impl Iterator<Item = Self> {
        let counters = (0..rules.counters.len()).map(CounterId::at);
        let own = counters.filter(|&id| rules.counters[id].scope == Scope::Player);
        let own = own.map(move |id| Self::counter(rules, id, seat));
        [Self::basket(seat)].into_iter().chain(own)
    }

    /// Returns the seat that owns this cell, or `None` for a shared counter.
    pub fn owner(self, rules: &Rules) -> Option<Seat> {
        let mut seats = rules.seats();
        seats.find(|&seat| Self::of_seat(rules, seat).any(|cell| cell == self))
    }
}

/// Returns how many cells a counter takes.
fn width(rules: &Rules, counter: &Counter) -> usize {
    match counter.scope {
        Scope::Shared => 1,
        Scope::Player => rules.seat_count(),
    }
}

/// The value of every cell.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Cells(SmallVec<[i32; INLINE_CELLS]>);

impl Cells {
    pub fn start(rules: &Rules) -> Self {
        let baskets = rules.by_seat.iter().map(|seat| seat.basket);
        let counters = rules
            .counters
            .iter()
            .flat_map(|counter| repeat_n(counter.start, width(rules, counter)));
        baskets.chain(counters).collect()
    }

    /// Returns the range of values of each cell, in the order of the cells.
    pub fn ranges(rules: &Rules) -> impl Iterator<Item = RangeInclusive<i32>> {
        let baskets = rules.seats().map(|seat| 0..=rules.fullest_basket(seat));
        let counters = rules
            .counters
            .iter()
            .flat_map(|counter| repeat_n(counter.range.clone(), width(rules, counter)));
        baskets.chain(counters)
    }

    pub fn values(&self) -> &[i32] {
        &self.0
    }
}

/// Copies the cells as one block, which is faster than the derived clone's cell-by-cell copy.
impl Clone for Cells {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl FromIterator<i32> for Cells {
    fn from_iter<I: IntoIterator<Item = i32>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl Index<Cell> for Cells {
    type Output = i32;

    fn index(&self, cell: Cell) -> &i32 {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Cells {
    fn index_mut(&mut self, cell: Cell) -> &mut i32 {
        &mut self.0[cell.index()]
    }
}
