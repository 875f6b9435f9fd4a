//! One message with its placeholders filled.

use std::fmt::{self, Write};

use super::{Lineup, Position};
use crate::engine::log::BadAnswer;
use crate::engine::rules::{Field, MessageId, Moment, Part, Role, Rules, Seat, Template, When};
use crate::engine::state::{Said, Value};

/// Most lines fit in this many bytes, and so are built without growing.
const USUAL_LENGTH: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub message: MessageId,
    pub when: When,
    /// The player it is about.
    pub seat: Seat,
    pub round: usize,
    /// May hold line breaks of its own.
    pub text: String,
    /// What is typed after it, if it is a prompt. A pause has an empty answer.
    pub answer: Option<String>,
    /// What fills each of the message's placeholders.
    pub values: Vec<Value>,
}

impl Line {
    /// Words a message for its player, or returns `None` if the rules print nothing for it.
    pub fn new(rules: &Rules, lineup: &Lineup, at: &Position, said: &Said) -> Option<Self> {
        let message = &rules.messages[said.message];
        let wording = message.wording(lineup[said.seat].kind)?;
        let mut values = Vec::with_capacity(said.values.len());
        for (given, placeholder) in said.values.iter().zip(&message.placeholders) {
            let seat = placeholder.about.seat(said.seat);
            let player = &lineup[seat];
            values.push(match (given, placeholder.field) {
                (Some(value), _) => value.clone(),
                (None, Field::Seat) => Value::Number(seat.number()),
                (None, Field::Cherries) => Value::Number(rules.cherries(seat).into()),
                (None, Field::Turn) => Value::Number(at.turn as i64),
                (None, Field::Age) => Value::Number(player.age),
                (None, Field::Round) => Value::Number(at.round as i64),
                (None, Field::Spins) => Value::Number(at.spins as i64),
                (None, Field::Kind) => Value::Word(rules.words.kinds[player.kind].clone()),
                (None, Field::Setting) => {
                    setting(rules, seat, placeholder.setting().unwrap_or_default())
                }
                (None, _) => Value::Player(seat),
            });
        }
        let mut line = Self {
            message: said.message,
            when: message.when,
            seat: said.seat,
            round: at.round,
            text: String::new(),
            answer: message.pauses.then(String::new),
            values,
        };
        line.text = line.worded(rules, lineup, wording);
        Some(line)
    }

    pub fn role(&self) -> Option<Role> {
        Role::of(self.message)
    }

    /// Whether the script printed it, and not the dialogue.
    pub fn is_from_script(&self) -> bool {
        self.when == When::Script
    }

    /// Returns the instructor's sentence for the game rule that this line shows.
    pub fn rule(&self, rules: &Rules) -> Option<String> {
        rules.messages[self.message].rule_for(rules, self.seat)
    }

    /// Makes the record of an invalid answer to this line's question.
    pub fn bad_answer(&self, typed: &str, inputs_before: usize) -> BadAnswer {
        BadAnswer {
            question: self.message,
            seat: self.seat,
            inputs_before,
            typed: typed.to_owned(),
        }
    }

    /// Returns the text of `wording`, which may be any of the message's wordings, filled with this line's values.
    pub fn worded(&self, rules: &Rules, lineup: &Lineup, wording: &Template) -> String {
        let placeholders = &rules.messages[self.message].placeholders;
        let mut text = String::with_capacity(USUAL_LENGTH);
        for part in &wording.0 {
            match part {
                Part::Text(words) => text.push_str(words),
                Part::Plural { of, one, .. } if self.values[*of] == Value::Number(1) => {
                    text.push_str(one)
                }
                Part::Plural { many, .. } => text.push_str(many),
                Part::Placeholder(at, padding) => {
                    let start = text.len();
                    match (&self.values[*at], placeholders[*at].field) {
                        (Value::Number(basket), Field::Picture) => push_picture(
                            rules,
                            placeholders[*at].about.seat(self.seat),
                            *basket,
                            &mut text,
                        ),
                        (Value::Player(seat), _) => text.push_str(&lineup[*seat].name),
                        (value, _) => _ = write!(text, "{value}"),
                    }
                    padding.apply(&mut text, start);
                }
            }
        }
        text
    }

    /// Describes where in the game the line stands, as in `round 3, player 2 (Bettie)`.
    pub fn context(&self, rules: &Rules, lineup: &Lineup) -> String {
        let Self { seat, round, .. } = self;
        let is_for_one_seat = rules.messages[self.message].is_for_each_seat;
        match self.when {
            When::At(Moment::Opening) if !is_for_one_seat => "set-up".to_owned(),
            _ if *round == 0 => format!("set-up, player {seat}"),
            When::At(Moment::RoundStart | Moment::RoundEnd) if !is_for_one_seat => {
                format!("round {round}")
            }
            _ if *rules.allowed_seats.end() == 1 => format!("round {round}"),
            _ if lineup[*seat].name == rules.words.unnamed_human(*seat) => {
                format!("round {round}, player {seat}")
            }
            _ => format!("round {round}, player {seat} ({})", lineup[*seat].name),
        }
    }

    pub fn answered(self, answer: impl fmt::Display) -> Self {
        Self {
            answer: Some(answer.to_string()),
            ..self
        }
    }
}

/// Adds a seat's `{picture}` to `text`.
fn push_picture(rules: &Rules, seat: Seat, basket: i64, text: &mut String) {
    let words = &rules.words;
    for cherry in 0..i64::from(rules.cherries(seat)) {
        if cherry > 0 {
            text.push_str(&words.between);
        }
        text.push_str(if cherry < basket {
            &words.in_basket
        } else {
            &words.on_tree
        });
    }
}

/// Returns the value of `{setting.NAME}`. A number stays a number, so that it can choose a plural. A seat without the
/// setting prints nothing.
fn setting(rules: &Rules, seat: Seat, name: &str) -> Value {
    match rules.setting(seat, name) {
        Some(crate::engine::rules::SettingValue::Number(number)) => Value::Number(*number),
        other => Value::Word(other.map(ToString::to_string).unwrap_or_default()),
    }
}

/// Formats the line as a terminal shows it: the text, the answer and a line break.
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
