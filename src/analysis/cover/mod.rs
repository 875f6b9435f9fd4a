//! Plans games that between them meet every case: for `rules cover` to hand out, and for `grade` to play.

mod planner;
mod suite;

pub use planner::{Goal, Plan, Planner};
pub use suite::suite;

use crate::engine::limits;
use crate::engine::log::PlayerSpec;
use crate::engine::rules::{PlayerKind, Rules};

/// One word each, since `cin >> name` would split two.
pub const NAMES: [&str; limits::SEATS] = [
    "Timmy", "Sally", "Maya", "Omar", "Ines", "Kenji", "Lena", "Yusuf",
];

/// Players of these kinds. Seats that are not given go to computers.
pub fn players(rules: &Rules, kinds: impl IntoIterator<Item = PlayerKind>) -> Vec<PlayerSpec> {
    let mut names = NAMES.iter();
    let mut player = |kind: PlayerKind| match kind.is_human().then(|| names.next()).flatten() {
        Some(name) => PlayerSpec::human(name, None),
        None => PlayerSpec::default(),
    };
    let mut players: Vec<PlayerSpec> = kinds.into_iter().map(&mut player).collect();
    players.resize(rules.seat_count(), PlayerSpec::default());
    players
}

/// Mixes of humans and computers. Between them every seat is each kind, next to each kind.
pub fn mixes(rules: &Rules) -> Vec<Vec<PlayerKind>> {
    let patterns: [fn(usize) -> bool; 5] = [
        |seat| seat == 0,
        |seat| seat % 2 == 1,
        |_| false,
        |seat| seat % 2 == 0,
        |_| true,
    ];
    let kind = |is_human| {
        if is_human {
            PlayerKind::Human
        } else {
            PlayerKind::Computer
        }
    };
    patterns
        .iter()
        .map(|is_human| {
            rules
                .seats()
                .map(|seat| kind(is_human(seat.index())))
                .collect()
        })
        .collect()
}
