//! Works out who sits where from a table's `player` column.

use super::player::{PlayerSpec, check_name, is_computer};
use crate::engine::limits;
use crate::engine::rules::{Rules, Seat};
use crate::engine::text::same_word;

/// Returns the player's name for each of the first few turns. Consecutive rows with the same name are one turn, unless
/// the name is `computer` or `C`.
fn turns(spun_by: &[Box<str>]) -> Vec<&str> {
    let mut turns: Vec<&str> = Vec::new();
    for name in spun_by.iter().filter(|name| !name.is_empty()) {
        if turns.len() > 2 * limits::SEATS {
            break;
        }
        if is_computer(name) || !turns.last().is_some_and(|last| same_word(last, name)) {
            turns.push(name);
        }
    }
    turns
}

/// Returns one name for each seat, or `None` if the column does not show how many seats there are. `Ann, Bob, Ann`
/// shows that there are two.
pub fn names_by_seat(spun_by: &[Box<str>]) -> Option<Vec<&str>> {
    let mut turns = turns(spun_by);
    let seats_if_repeated_at = |later: usize| {
        // Several seats may be called `computer`, so a second one does not show that play has come round.
        if is_computer(turns[later]) {
            return None;
        }
        let earlier = turns[..later]
            .iter()
            .position(|name| same_word(name, turns[later]))?;
        Some(later - earlier)
    };
    let is_alone =
        turns.len() == 1 && spun_by.len() > 1 && spun_by.iter().all(|name| !name.is_empty());
    let seats = (0..turns.len())
        .find_map(seats_if_repeated_at)
        .or(is_alone.then_some(1))?;
    turns.truncate(seats);
    (seats <= limits::SEATS).then_some(turns)
}

/// Returns the players that the column implies. A seat's number such as `P2`, the word `computer`, or the name that the
/// next computer would get means the seat's default player. Any other valid name is a human's.
pub fn players(spun_by: &[Box<str>], rules: &Rules) -> Vec<PlayerSpec> {
    let names = names_by_seat(spun_by).unwrap_or_else(|| turns(spun_by));
    let mut computers = 0;
    let mut players = Vec::new();
    for (seat, name) in Seat::all(rules.seat_count()).zip(names) {
        let unnumbered = name
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .trim_end();
        let is_number = unnumbered != name
            && ["", "p", "player", "seat"]
                .iter()
                .any(|word| same_word(word, unnumbered));
        let is_next_computer = same_word(name, &rules.words.computer_name(seat, computers));
        if is_number || is_computer(unnumbered) || is_next_computer || check_name(name).is_err() {
            computers += 1;
            players.push(PlayerSpec::usual(rules, seat));
        } else {
            players.push(PlayerSpec::human(name, None));
        }
    }
    players
}
