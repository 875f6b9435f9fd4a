//! Turns a message's wordings into patterns, one for each sentence.
//!
//! Students often keep one sentence of a message and reword another, so each is recognised alone.

use super::words::words;
use crate::engine::rules::{Field, Message, Part, Template};

/// The most plurals in one wording that vary independently. Any more take the same form as the last of these.
const MOST_PLURALS: u32 = 8;

/// One element of a pattern: a fixed word, or a hole where the wording has a placeholder.
#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    Word(String),
    Hole(Hole),
}

/// What may stand where a placeholder is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hole {
    Number,
    Name,
    Face,
    Kind,
    Picture,
    Anything,
}

#[derive(Clone, Default)]
pub struct Sentence {
    pub slots: Vec<Slot>,
    /// For each hole, the index of the message's placeholder.
    pub placeholders: Vec<usize>,
}

/// Splits a wording into sentences, once for each combination of singular and plural forms.
pub fn sentences(message: &Message, wording: &Template) -> Vec<Vec<Sentence>> {
    let is_plural = |part: &&Part| matches!(part, Part::Plural { .. });
    let plurals = (wording.0.iter().filter(is_plural).count() as u32).min(MOST_PLURALS);
    (0..1 << plurals)
        .map(|singulars| split(message, wording, singulars))
        .collect()
}

/// Splits a wording into sentences. `singulars` has a bit set for each plural that takes its singular form.
fn split(message: &Message, wording: &Template, singulars: u32) -> Vec<Sentence> {
    let mut splitter = Splitter::default();
    let mut text = String::new();
    let mut plural = 0;
    for part in &wording.0 {
        match part {
            Part::Text(words) => text += words,
            Part::Plural { one, many, .. } => {
                text += if singulars >> plural & 1 == 1 {
                    one
                } else {
                    many
                };
                plural = (plural + 1).min(MOST_PLURALS - 1);
            }
            Part::Placeholder(placeholder, _) => {
                splitter.add_text(&std::mem::take(&mut text));
                let hole = Hole::of(message.placeholders[*placeholder].field);
                splitter.open.slots.push(Slot::Hole(hole));
                splitter.open.placeholders.push(*placeholder);
            }
        }
    }
    splitter.add_text(&text);
    splitter.close();
    splitter.closed
}

#[derive(Default)]
struct Splitter {
    closed: Vec<Sentence>,
    open: Sentence,
}

impl Splitter {
    /// Adds words, and starts a new sentence at each line break or `. `. An exclamation mark does not end a sentence
    /// here, or `Hi Ho!` alone would announce a win.
    fn add_text(&mut self, text: &str) {
        for (index, piece) in text
            .split('\n')
            .flat_map(|line| line.split(". "))
            .enumerate()
        {
            if index > 0 {
                self.close();
            }
            let slots = words(piece).map(|word| Slot::Word(word.text.to_owned()));
            self.open.slots.extend(slots);
        }
    }

    fn close(&mut self) {
        let sentence = std::mem::take(&mut self.open);
        if sentence
            .slots
            .iter()
            .any(|slot| *slot != Slot::Hole(Hole::Picture))
        {
            self.closed.push(sentence);
        }
    }
}

impl Hole {
    fn of(field: Field) -> Self {
        match field {
            Field::Name => Self::Name,
            Field::Face => Self::Face,
            Field::Kind => Self::Kind,
            Field::Picture => Self::Picture,
            _ if field.is_number() => Self::Number,
            _ => Self::Anything,
        }
    }
}
