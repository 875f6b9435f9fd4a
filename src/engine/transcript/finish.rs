//! How a game ended, or how far it got.

use std::fmt;

use super::words::words;
use super::{LineMatcher, Lineup};
use crate::engine::rules::{Field, Role, Rules, Seat};
use crate::engine::text::{counted, list};

#[derive(Clone, Debug, PartialEq)]
pub struct Finish {
    /// The winners' seats and names. It is `None` if the game has not ended, and empty if all lost.
    pub winners: Option<Vec<(Seat, String)>>,
    pub rounds: usize,
}

impl Finish {
    /// Reads how a game ended from its transcript. Returns `None` if no round is recognised, or if the transcript has
    /// no recognised result and ends in unrecognised text.
    pub fn from_transcript(
        text: &str,
        rules: &Rules,
        matcher: &LineMatcher,
        lineup: &Lineup,
    ) -> Option<Self> {
        let names: Vec<String> = lineup.0.iter().map(|player| player.name.clone()).collect();
        let mut winners = None;
        let mut round = 0;
        let mut rounds_played = 0;
        let mut current_player = Vec::new();
        let mut read_to = 0;
        for phrase in matcher.all(text, 0, Some(&names)) {
            read_to = phrase.span.end;
            let Some(usage) = matcher.dialogue_usage(&phrase) else {
                rounds_played = round;
                continue;
            };
            let filling = |field| usage.filling(field, &phrase, rules, text);
            round = filling(Field::Round)
                .and_then(|round| round.parse().ok())
                .unwrap_or(round);
            let named = filling(Field::Winners)
                .or(filling(Field::Name))
                .map(|text| seats_named_in(text, lineup));
            let message = &rules.messages[usage.message];
            match Role::of(usage.message) {
                None if message.is_turn_heading() => current_player = named.unwrap_or_default(),
                Some(Role::Won | Role::SharedWin) => {
                    winners =
                        Some(named.unwrap_or(current_player.clone())).filter(|all| !all.is_empty())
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

/// Returns the seats that `text` names. It is one name, or a list such as `Al, Bo and Cy`. A name may itself hold a comma
/// or an `and`.
fn seats_named_in(text: &str, lineup: &Lineup) -> Vec<Seat> {
    let seats_where = |is_named: &dyn Fn(&str) -> bool| {
        let players = lineup.iter().filter(|(_, player)| is_named(&player.name));
        Vec::from_iter(players.map(|(seat, _)| seat))
    };
    let with_that_name = seats_where(&|name| name == text);
    if !with_that_name.is_empty() {
        return with_that_name;
    }
    let between_commas = |text: &str| format!(", {}, ", text.replace(" and ", ", "));
    seats_where(&|name| between_commas(text).contains(&between_commas(name)))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::disk::Disk;
    use crate::engine::log::PlayerSpec;
    use crate::engine::rules::RulesChoice;

    #[test]
    fn a_name_may_hold_the_word_and() {
        let rules = RulesChoice::new(None, &[]).load(&Disk).unwrap();
        let mut lineup = Lineup::new(&rules, &PlayerSpec::filled(&rules, &[]));
        for (player, name) in lineup
            .0
            .iter_mut()
            .zip(["Tom", "Tom and Jerry", "Bo and Cy"])
        {
            player.name = name.to_owned();
        }
        let numbers =
            |text| Vec::from_iter(seats_named_in(text, &lineup).into_iter().map(Seat::number));
        assert_eq!(numbers("Tom and Jerry"), [2]);
        assert_eq!(numbers("Tom and Bo and Cy"), [1, 3]);
        assert!(numbers("Jerry").is_empty());
    }
}
