//! How a game ended, or how far it got.

use std::fmt;

use super::words::words;
use super::{Cast, Phrasebook};
use crate::engine::rules::{Field, Role, Rules, Seat};
use crate::engine::text::{counted, list};

#[derive(Clone, Debug, PartialEq)]
pub struct Finish {
    /// With their names. It is `None` if the game has not ended, and empty if all lost.
    pub winners: Option<Vec<(Seat, String)>>,
    pub rounds: usize,
}

impl Finish {
    /// As a transcript tells it, if its last words are recognised.
    pub fn told_in(text: &str, rules: &Rules, book: &Phrasebook, cast: &Cast) -> Option<Self> {
        let names: Vec<String> = cast.0.iter().map(|player| player.name.clone()).collect();
        let named_in = |words: &str| {
            let is_named = |name: &str| {
                words
                    .split(", ")
                    .flat_map(|part| part.split(" and "))
                    .any(|part| part == name)
            };
            Vec::from_iter(
                cast.iter()
                    .filter(|(_, player)| is_named(&player.name))
                    .map(|(seat, _)| seat),
            )
        };
        let mut winners = None;
        let mut round = 0;
        let mut rounds_played = 0;
        let mut spinner = Vec::new();
        let mut read_to = 0;
        for phrase in book.all(text, 0, Some(&names)) {
            read_to = phrase.span.end;
            let Some(usage) = book.dialogue_usage(&phrase) else {
                rounds_played = round;
                continue;
            };
            let filling = |field| usage.filling(field, &phrase, rules, text);
            round = filling(Field::Round)
                .and_then(|round| round.parse().ok())
                .unwrap_or(round);
            let named = filling(Field::Winners)
                .or(filling(Field::Name))
                .map(named_in);
            let message = &rules.messages[usage.message];
            match Role::of(usage.message) {
                None if message.is_turn_heading() => spinner = named.unwrap_or_default(),
                Some(Role::Won | Role::SharedWin) => {
                    winners = Some(named.unwrap_or(spinner.clone())).filter(|all| !all.is_empty())
                }
                Some(Role::AllWon) => winners = Some(rules.seats().collect()),
                Some(Role::AllLost) => winners = Some(Vec::new()),
                _ => {}
            }
            if message.is_turn_heading() || message.is_closing() {
                rounds_played = round;
            }
        }
        let is_read_to_its_end = words(&text[read_to..]).next().is_none();
        let with_name = |seat: Seat| (seat, names[seat].clone());
        (rounds_played > 0 && (winners.is_some() || is_read_to_its_end)).then(|| Self {
            winners: winners.map(|seats| seats.into_iter().map(with_name).collect()),
            rounds: rounds_played,
        })
    }
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rounds = counted(self.rounds, "round", "rounds");
        match self.winners.as_deref() {
            None => write!(f, "no end after {rounds}"),
            Some([]) => write!(f, "all lose in {rounds}"),
            Some(winners) => write!(
                f,
                "{} in {rounds}",
                list(winners.iter().map(|(_, name)| name), "and")
            ),
        }
    }
}
