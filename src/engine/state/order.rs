//! The order of play. Whose turn comes next, and when a round begins, is decided here and nowhere else.

use super::Event;
use crate::engine::rules::{Seat, Seats};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Order {
    /// Whose turn it is.
    pub seat: Seat,
    /// A round begins each time that play comes to this seat.
    pub first: Seat,
    /// The seat that a script has given the next turn to, with `plays_next`.
    pub next: Option<Seat>,
    /// The seats that will miss their next turn.
    pub skipping: Seats,
    /// The seats that take no more turns.
    pub sitting_out: Seats,
    /// How many rounds have begun since the last spin. It is two if a whole round was missed.
    pub rounds_begun: u8,
}

/// What one script call did to the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OrderChange {
    pub next: Option<Seat>,
    pub skipping: Seats,
    pub sitting_out: Seats,
}

impl Order {
    pub fn apply(&mut self, change: OrderChange) {
        self.next = change.next.or(self.next);
        self.sitting_out |= change.sitting_out;
        self.skipping = (self.skipping | change.skipping).without(self.sitting_out);
    }

    /// Fixes who plays first, once the set-up has run: the seat that it chose, or else seat 1.
    pub fn choose_first(&mut self) {
        self.first = *self.next.get_or_insert(Seat::FIRST);
    }

    pub fn has_players(&self, seats: usize) -> bool {
        self.sitting_out != Seats::all(seats)
    }

    /// Gives the turn to the next player who may take it, and reports new rounds and missed turns on the way. At least
    /// one seat must still be playing.
    pub fn pass(&mut self, seats: usize, mut report: impl FnMut(Event)) {
        self.seat = self.next.take().unwrap_or(self.seat.neighbour(seats));
        self.rounds_begun = 0;
        loop {
            if self.seat == self.first {
                self.rounds_begun += 1;
                report(Event::RoundBegan);
            }
            if self.skipping.has(self.seat) {
                self.skipping = self.skipping.without(self.seat);
                report(Event::TurnMissed(self.seat));
            } else if !self.sitting_out.has(self.seat) {
                return;
            }
            self.seat = self.seat.neighbour(seats);
        }
    }
}
