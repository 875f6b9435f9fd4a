//! The lineup: the name, kind and age of the player at each seat. These affect the transcript, but not the game's
//! state.

use std::ops::Index;

use crate::engine::log::PlayerSpec;
use crate::engine::rules::{PlayerKind, Rules, Seat};
use crate::engine::state::{Question, Value};
use crate::engine::text::same_word;
use crate::engine::yaml::whole_number;

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub name: String,
    pub kind: PlayerKind,
    pub age: i64,
}

/// The player at each seat.
#[derive(Clone, Debug, Default)]
pub struct Lineup(pub Vec<Player>);

impl Lineup {
    /// Seats the given players. A seat that is not given goes to a computer, unless the rules require a human there.
    pub fn new(rules: &Rules, specs: &[PlayerSpec]) -> Self {
        let mut lineup = Self::default();
        for (seat, spec) in rules.seats().zip(PlayerSpec::filled(rules, specs)) {
            let fixed_name = rules.by_seat[seat]
                .name
                .as_ref()
                .map(|name| name.name.clone());
            let name = match (spec.name.or(fixed_name), spec.kind) {
                (Some(name), _) => name,
                (None, PlayerKind::Human) => rules.words.unnamed_human(seat),
                (None, PlayerKind::Computer) => lineup.next_computer_name(rules),
            };
            let age = spec.age.unwrap_or(rules.words.default_age);
            lineup.0.push(Player {
                name,
                kind: spec.kind,
                age,
            });
        }
        lineup
    }

    /// Returns the name that a computer gets if it takes the next seat.
    pub fn next_computer_name(&self, rules: &Rules) -> String {
        let computers = self
            .0
            .iter()
            .filter(|player| !player.kind.is_human())
            .count();
        rules.words.computer_name(Seat::at(self.0.len()), computers)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::all(self.0.len()).zip(&self.0)
    }

    /// Returns the index of the option that a typed or recorded answer means. The answer may be the option itself, a
    /// player's name, or the start of a word, and must fit only one option.
    pub fn option(&self, question: &Question, answer: &str) -> Option<usize> {
        let answer = answer.trim();
        let number = whole_number(answer).map(|number| number.to_string());
        let is_itself = |option: &Value| same_word(&option.to_string(), answer);
        let is_number = |option: &Value| Some(option.to_string()) == number;
        let is_name = |option: &Value| match option {
            Value::Player(seat) => same_word(&self[*seat].name, answer),
            _ => false,
        };
        let is_start = |option: &Value| match option {
            Value::Word(word) => {
                !answer.is_empty() && word.to_lowercase().starts_with(&answer.to_lowercase())
            }
            _ => false,
        };
        only_match(question, is_itself)
            .or_else(|| only_match(question, is_number))
            .or_else(|| only_match(question, is_name))
            .or_else(|| only_match(question, is_start))
    }
}

fn only_match(question: &Question, is_meant: impl Fn(&Value) -> bool) -> Option<usize> {
    let first = question.options.iter().position(&is_meant)?;
    let is_alone = !question.options[first + 1..].iter().any(is_meant);
    is_alone.then_some(first)
}

impl Index<Seat> for Lineup {
    type Output = Player;

    fn index(&self, seat: Seat) -> &Player {
        &self.0[seat]
    }
}
