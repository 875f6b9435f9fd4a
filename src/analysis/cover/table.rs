//! A *table* is the players of one planned game. This module also lists the tables that are worth testing.

use std::sync::Arc;

use crate::engine::error::Result;
use crate::engine::limits;
use crate::engine::log::PlayerSpec;
use crate::engine::rules::{PlayerKind, Role, Rules};
use crate::engine::transcript::Lineup;

/// The humans' names. Each is one word, since a program that reads with `cin >> name` would split two.
const NAMES: [&str; limits::SEATS] = [
    "Timmy", "Sally", "Maya", "Omar", "Ines", "Kenji", "Lena", "Yusuf",
];

/// Each function says whether the seat at an index is a human's. Between them they put each kind of player at every
/// seat, next to each kind.
const MIXES: [fn(usize) -> bool; 5] = [
    |seat| seat == 0,
    |seat| seat % 2 == 1,
    |_| false,
    |seat| seat % 2 == 0,
    |_| true,
];

/// The players of one game, with the rules for that many.
pub struct Table {
    pub rules: Arc<Rules>,
    pub players: Vec<PlayerSpec>,
    pub lineup: Lineup,
}

impl Table {
    pub fn new(rules: &Arc<Rules>, players: Vec<PlayerSpec>) -> Arc<Self> {
        Arc::new(Self {
            rules: rules.clone(),
            lineup: Lineup::new(rules, &players),
            players,
        })
    }

    /// Seats players of these kinds, where the rules allow them. A human has a name only if the dialogue asks for one.
    pub fn of_kinds(rules: &Arc<Rules>, kinds: impl IntoIterator<Item = PlayerKind>) -> Arc<Self> {
        let mut players = PlayerSpec::filled(rules, &[]);
        let mut names = NAMES.iter();
        for ((player, fixed), kind) in players.iter_mut().zip(&rules.by_seat).zip(kinds) {
            if fixed.kind.is_none() && rules.asks(Role::AskKind) {
                player.kind = kind;
            }
            if player.kind.is_human() && fixed.name.is_none() && rules.asks(Role::AskName) {
                player.name = names.next().map(|name| (*name).to_owned());
            }
        }
        Self::new(rules, players)
    }

    /// Returns each mix of humans and computers at the usual number of seats, and then one mix at each other number.
    pub fn all(rules: &Arc<Rules>) -> Result<Vec<Arc<Self>>> {
        let mut tables: Vec<Arc<Self>> = Vec::new();
        for mix in MIXES {
            let table = Self::of_mix(rules, mix);
            if tables.iter().all(|known| known.kinds() != table.kinds()) {
                tables.push(table);
            }
        }
        for seats in other_seat_counts(rules) {
            tables.push(Self::of_mix(&rules.with_seats(seats)?, MIXES[0]));
        }
        Ok(tables)
    }

    fn of_mix(rules: &Arc<Rules>, is_human: fn(usize) -> bool) -> Arc<Self> {
        let kind = |seat| {
            if is_human(seat) {
                PlayerKind::Human
            } else {
                PlayerKind::Computer
            }
        };
        Self::of_kinds(rules, (0..rules.seat_count()).map(kind))
    }

    pub fn kinds(&self) -> Vec<PlayerKind> {
        self.lineup.0.iter().map(|player| player.kind).collect()
    }

    pub fn seat_count(&self) -> usize {
        self.players.len()
    }
}

/// Returns the numbers of seats to test besides the usual one. A bound that the rules leave at its default says nothing
/// of what the handout asks, so the range is not extended on that side.
fn other_seat_counts(rules: &Rules) -> Vec<usize> {
    if !rules.asks(Role::AskSeats) {
        return Vec::new();
    }
    let usual = rules.seat_count();
    let (fewest, most) = rules.allowed_seats.clone().into_inner();
    let fewest = if fewest > 1 { fewest } else { usual };
    let most = if most < limits::SEATS { most } else { usual };
    (fewest..=most).filter(|&seats| seats != usual).collect()
}
