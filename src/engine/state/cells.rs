//! The numbers that make up a position: every basket, and then every counter.

use std::ops::{Index, IndexMut, RangeInclusive};

use smallvec::SmallVec;

use crate::engine::rules::{Counter, CounterId, Rules, Scope, Seat};

/// Most games have no more cells than this, and so copy a state without allocating.
const INLINE_CELLS: usize = 12;

/// Where one basket or counter is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u16);

impl Cell {
    pub fn basket(seat: Seat) -> Self {
        Self(seat.index() as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// A seat's own counter, or the shared one.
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

    /// A seat's basket and its own counters.
    pub fn of_seat(rules: &Rules, seat: Seat) -> impl Iterator<Item = Self> {
        let counters = (0..rules.counters.len()).map(CounterId::at);
        let own = counters.filter(|&id| rules.counters[id].scope == Scope::Player);
        let own = own.map(move |id| Self::counter(rules, id, seat));
        [Self::basket(seat)].into_iter().chain(own)
    }

    /// The seat that it belongs to. A shared counter has none.
    pub fn owner(self, rules: &Rules) -> Option<Seat> {
        let mut seats = rules.seats();
        seats.find(|&seat| Self::of_seat(rules, seat).any(|cell| cell == self))
    }
}

/// How many cells a counter takes.
fn width(rules: &Rules, counter: &Counter) -> usize {
    match counter.scope {
        Scope::Shared => 1,
        Scope::Player => rules.seat_count(),
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Cells(SmallVec<[i32; INLINE_CELLS]>);

impl Cells {
    pub fn start(rules: &Rules) -> Self {
        let baskets = rules.by_seat.iter().map(|seat| seat.basket);
        let counters = rules
            .counters
            .iter()
            .flat_map(|counter| vec![counter.start; width(rules, counter)]);
        baskets.chain(counters).collect()
    }

    /// The values that each cell can hold, in order.
    pub fn ranges(rules: &Rules) -> impl Iterator<Item = RangeInclusive<i32>> {
        let baskets = rules.seats().map(|seat| 0..=rules.fullest_basket(seat));
        let counters = rules
            .counters
            .iter()
            .flat_map(|counter| vec![counter.range.clone(); width(rules, counter)]);
        baskets.chain(counters)
    }

    pub fn values(&self) -> &[i32] {
        &self.0
    }
}

/// Copies all at once, where the derived one would go cell by cell.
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
