//! One message with its placeholders filled.

use std::fmt::{self, Write};

use super::Cast;
use crate::rules::{Field, Flow, MessageId, Part, Rules, Template};
use crate::state::{Said, Value};

#[derive(Clone, Debug)]
pub struct Line {
    pub message: MessageId,
    /// The player it is about.
    pub seat: usize,
    pub round: usize,
    /// May hold line breaks of its own.
    pub text: String,
    /// What is typed after it, if it is a prompt. A pause has an empty answer.
    pub answer: Option<String>,
    /// What fills each of the message's slots.
    pub values: Vec<Value>,
}

impl Line {
    /// Words what was said, unless the rules print nothing for it.
    pub fn new(rules: &Rules, cast: &Cast, round: usize, said: &Said) -> Option<Self> {
        let (message, player) = (&rules.messages[said.message], &cast.0[said.seat]);
        let wording = message.wording(player.human)?;
        let value =
            |(slot, given): (usize, &Option<Value>)| match (given, message.slots[slot].field) {
                (Some(value), _) => value.clone(),
                (None, Field::Name) => Value::Player(said.seat),
                (None, Field::Seat) => Value::Number(said.seat as i64 + 1),
                (None, Field::Age) => Value::Number(player.age),
                (None, Field::Round) => Value::Number(round as i64),
                (None, _) => Value::Word(rules.words.kind(player.human).to_owned()),
            };
        let values = said.values.iter().enumerate().map(value).collect();
        let mut line = Self {
            message: said.message,
            seat: said.seat,
            round,
            text: String::new(),
            answer: None,
            values,
        };
        line.text = line.worded(rules, cast, wording);
        Some(line)
    }

    /// The same facts in any of the message's wordings.
    pub fn worded(&self, rules: &Rules, cast: &Cast, wording: &Template) -> String {
        let mut text = String::with_capacity(64);
        for part in &wording.0 {
            match part {
                Part::Text(words) => text.push_str(words),
                Part::Plural(slot, forms) => {
                    text.push_str(&forms[usize::from(self.values[*slot] != Value::Number(1))])
                }
                Part::Slot(slot) => match (
                    &self.values[*slot],
                    rules.messages[self.message].slots[*slot].field,
                ) {
                    (Value::Number(basket), Field::Picture) => draw(rules, *basket, &mut text),
                    (Value::Player(seat), _) => text.push_str(&cast.0[*seat].name),
                    (value, _) => _ = write!(text, "{value}"),
                },
            }
        }
        text
    }

    /// Where in the game it stands, as in `round 3, player 2 (Bettie)`.
    pub fn context(&self, cast: &Cast) -> String {
        let player = format!("player {} ({})", self.seat + 1, cast.0[self.seat].name);
        match (self.round, Flow::of(self.message)) {
            (_, Some(Flow::Welcome)) => "set-up".to_owned(),
            (0, _) => format!("set-up, player {}", self.seat + 1),
            (round, Some(Flow::Round | Flow::Standings | Flow::AfterStandings)) => {
                format!("round {round}")
            }
            (round, _) => format!("round {round}, {player}"),
        }
    }

    pub fn answered(self, answer: impl fmt::Display) -> Self {
        Self {
            answer: Some(answer.to_string()),
            ..self
        }
    }
}

/// As a terminal shows it: the text, the answer and a line break.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "{}{}",
            self.text,
            self.answer.as_deref().unwrap_or_default()
        )
    }
}

fn draw(rules: &Rules, basket: i64, text: &mut String) {
    for cherry in 0..i64::from(rules.cherries) {
        if cherry > 0 {
            text.push(' ');
        }
        text.push_str(if cherry < basket {
            &rules.words.in_basket
        } else {
            &rules.words.on_tree
        });
    }
}
