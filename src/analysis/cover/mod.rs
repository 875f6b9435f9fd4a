//! Plans games that between them meet every case: for `rules cover` to hand out, and for `grade` to play.

mod planner;
mod suite;

pub use planner::{Goal, Plan, Planner};
pub use suite::suite;

use crate::engine::limits;
use crate::engine::log::PlayerSpec;
use crate::engine::rules::{PlayerKind, Role, Rules};

/// One word each, since `cin >> name` would split two.
pub const NAMES: [&str; limits::SEATS] = [
    "Timmy", "Sally", "Maya", "Omar", "Ines", "Kenji", "Lena", "Yusuf",
];

/// Players of these kinds, where the rules allow them. A human has a name only if the dialogue asks for one.
pub fn players(rules: &Rules, kinds: impl IntoIterator<Item = PlayerKind>) -> Vec<PlayerSpec> {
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
    let mut mixes = Vec::new();
    for is_human in patterns {
        let players = players(
            rules,
            rules.seats().map(|seat| kind(is_human(seat.index()))),
        );
        let mix = Vec::from_iter(players.iter().map(|player| player.kind));
        if !mixes.contains(&mix) {
            mixes.push(mix);
        }
    }
    mixes
}
