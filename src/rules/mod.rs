//! A rule set as plain, valid data. Scripts are still text here.

mod builtin;
mod grading;
mod layers;
mod message;
mod set;
mod show;
mod template;
mod validate;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use builtin::{DEFAULT, names as builtin_names, starter};
pub use grading::{Criterion, Cues, Grading, Kind, Level};
pub use layers::{Choice, Raw, is_rules_file};
pub use message::{Flow, Message, MessageId};
pub use show::show;
pub use template::{Field, Part, Template};

use crate::base::error::{Place, Result, Source};
use crate::base::text::same_word;
use crate::base::yaml::Node;

pub type FaceId = usize;

#[derive(Debug)]
pub struct Rules {
    pub description: String,
    pub seats: usize,
    pub cherries: i32,
    pub overshoot: &'static str,
    pub faces: Vec<Face>,
    pub counters: Vec<Counter>,
    pub settings: Vec<(Named, Setting)>,
    /// The oldest ancestor's first.
    pub scripts: Vec<Arc<Source>>,
    pub strategy: Named,
    pub ask_age: bool,
    pub default_age: i64,
    pub final_standings: usize,
    pub computer_names: Vec<String>,
    pub other_computers: String,
    pub words: Words,
    /// Begins with the messages of [`Flow`], in its order.
    pub messages: Vec<Message>,
    pub grading: Grading,
}

/// A name and where it was written, for what can only be checked once the scripts are compiled.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub place: Place,
}

#[derive(Debug)]
pub struct Face {
    pub name: String,
    pub aliases: Vec<String>,
    pub effect: Named,
    pub message: String,
    pub amount: i64,
    pub weight: u32,
}

#[derive(Debug)]
pub struct Counter {
    pub name: String,
    pub shared: bool,
    pub range: RangeInclusive<i32>,
    pub start: i32,
}

#[derive(Debug)]
pub enum Setting {
    Bool(bool),
    Number(i64),
    Text(String),
}

#[derive(Debug)]
pub struct Words {
    pub human: String,
    pub computer: String,
    pub human_key: String,
    pub computer_key: String,
    pub in_basket: String,
    pub on_tree: String,
}

impl Rules {
    pub fn face(&self, word: &str) -> Option<FaceId> {
        self.faces
            .iter()
            .position(|face| face.spellings().any(|spelling| same_word(word, spelling)))
    }

    /// The faces that can come up.
    pub fn live_faces(&self) -> impl Iterator<Item = FaceId> + Clone {
        (0..self.faces.len()).filter(|&face| self.faces[face].weight > 0)
    }

    pub fn message(&self, name: &str) -> Option<MessageId> {
        self.messages
            .iter()
            .position(|message| same_word(&message.name, name))
    }

    /// The name of the `number`th computer to sit down, counting from 1.
    pub fn computer_name(&self, number: usize) -> String {
        let other = || {
            self.other_computers
                .replace("{number}", &number.to_string())
        };
        self.computer_names
            .get(number - 1)
            .cloned()
            .unwrap_or_else(other)
    }

    /// Where a state keeps a seat's counter. The baskets come first, then each counter in turn.
    pub fn counter_cell(&self, counter: usize, seat: usize) -> usize {
        let before: usize = self.counters[..counter]
            .iter()
            .map(|counter| counter.cells(self.seats))
            .sum();
        self.seats
            + before
            + if self.counters[counter].shared {
                0
            } else {
                seat
            }
    }

    /// The starting value and the range of every cell of a state.
    pub fn cells(&self) -> impl Iterator<Item = (i32, RangeInclusive<i32>)> {
        let counters = self
            .counters
            .iter()
            .flat_map(|c| vec![(c.start, c.range.clone()); c.cells(self.seats)]);
        std::iter::repeat_n((0, 0..=self.cherries), self.seats).chain(counters)
    }
}

/// A key that every rule set must have, itself or from a parent.
fn need<'a>(map: &'a Node, key: &str) -> Result<&'a Node> {
    map.get(key).ok_or_else(|| {
        let help = format!(
            "add it, or inherit it by starting the file with `extends: {}`",
            builtin::DEFAULT
        );
        map.error(format!("`{key}` is missing")).help(help)
    })
}

impl Face {
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.name]
            .into_iter()
            .chain(&self.aliases)
            .map(String::as_str)
    }
}

impl Counter {
    fn cells(&self, seats: usize) -> usize {
        if self.shared { 1 } else { seats }
    }
}

impl Words {
    pub fn kind(&self, human: bool) -> &str {
        if human { &self.human } else { &self.computer }
    }

    pub fn key(&self, human: bool) -> &str {
        if human {
            &self.human_key
        } else {
            &self.computer_key
        }
    }

    /// Whether a typed answer means a human, if it means either kind.
    pub fn is_human(&self, answer: &str) -> Option<bool> {
        [true, false].into_iter().find(|&human| {
            same_word(answer, self.key(human)) || same_word(answer, self.kind(human))
        })
    }
}
