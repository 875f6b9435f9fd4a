//! A seat at the table, and a set of seats.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut};

use crate::engine::limits;

/// A place in the order of play. It displays as users count it, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seat(u8);

impl Seat {
    pub const FIRST: Self = Self(0);

    /// Returns the seat at `index`, counting from 0.
    pub fn at(index: usize) -> Self {
        debug_assert!(index < limits::SEATS);
        Self(index as u8)
    }

    /// Returns the seat that users call `number`, if a table of `seats` has it.
    pub fn numbered(number: i64, seats: usize) -> Option<Self> {
        let exists = (1..=seats as i64).contains(&number);
        exists.then(|| Self::at(number as usize - 1))
    }

    /// Returns every seat at a table of `seats`, in order.
    pub fn all(seats: usize) -> impl Iterator<Item = Self> + Clone {
        (0..seats).map(Self::at)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn number(self) -> i64 {
        i64::from(self.0) + 1
    }

    /// Returns the seat after this one, going round a table of `seats`.
    pub fn neighbour(self, seats: usize) -> Self {
        if self.index() + 1 == seats {
            Self::FIRST
        } else {
            Self(self.0 + 1)
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl<T> Index<Seat> for Vec<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for Vec<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}

/// A set of seats, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seats(u8);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn all(seats: usize) -> Self {
        Self(u8::MAX >> (limits::SEATS - seats))
    }

    pub fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn has(self, seat: Seat) -> bool {
        !(self & seat.into()).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn without(self, others: impl Into<Self>) -> Self {
        Self(self.0 & !others.into().0)
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all(limits::SEATS).filter(move |&seat| self.has(seat))
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self(1 << seat.0)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats
            .into_iter()
            .fold(Self::NONE, |set, seat| set | seat.into())
    }
}

impl BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Seats {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Seats {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
