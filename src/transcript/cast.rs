//! Who is playing. Names and who is human belong to the transcript, not to the game's state.

use crate::base::text::same_word;
use crate::base::yaml::whole_number;
use crate::log::Seat;
use crate::rules::Rules;
use crate::state::{Question, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub name: String,
    pub human: bool,
    pub age: i64,
}

#[derive(Clone, Debug)]
pub struct Cast(pub Vec<Player>);

impl Cast {
    /// Seats that are not given go to computers.
    pub fn new(rules: &Rules, seats: &[Seat]) -> Self {
        let (empty, mut computers) = (Seat::default(), 0);
        let player = |seat: &Seat| {
            computers += usize::from(!seat.human);
            let name = seat
                .name
                .clone()
                .unwrap_or_else(|| rules.computer_name(computers.max(1)));
            Player {
                name,
                human: seat.human,
                age: seat.age.unwrap_or(rules.default_age),
            }
        };
        Self(
            (0..rules.seats)
                .map(|seat| seats.get(seat).unwrap_or(&empty))
                .map(player)
                .collect(),
        )
    }

    /// The option that a typed or recorded answer means: itself, a player's name, or a word's start.
    pub fn option(&self, question: &Question, answer: &str) -> Option<usize> {
        let answer = answer.trim();
        let only = |means: &dyn Fn(&Value) -> bool| {
            let mut found = question
                .options
                .iter()
                .enumerate()
                .filter(|(_, option)| means(option));
            found
                .next()
                .filter(|_| found.next().is_none())
                .map(|(place, _)| place)
        };
        let spelt = whole_number(answer).map_or(answer.to_owned(), |number| number.to_string());
        let begins = |word: &str| {
            !answer.is_empty() && word.to_lowercase().starts_with(&answer.to_lowercase())
        };
        only(&|option| same_word(&option.to_string(), answer))
            .or_else(|| only(&|option| option.to_string() == spelt))
            .or_else(|| only(&|option| matches!(option, Value::Player(seat) if same_word(&self.0[*seat].name, answer))))
            .or_else(|| only(&|option| matches!(option, Value::Word(word) if begins(word))))
    }
}
