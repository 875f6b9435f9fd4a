//! What one script call looked at and what it did, which is all that the cache needs.

use std::sync::Arc;

use crate::engine::state::{Cell, Cells, Ending, Event, OrderChange, Question, Said, Value};

/// A look at one cell. A call that sees the same things does the same things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    pub cell: Cell,
    pub test: Test,
}

/// What a script wants to know of a cell. A comparison has two cases where the value has many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Value,
    AtLeast(i32),
    Equals(i32),
}

impl Probe {
    #[inline]
    pub fn see(self, cells: &Cells) -> i32 {
        let value = cells[self.cell];
        match self.test {
            Test::Value => value,
            Test::AtLeast(bound) => (value >= bound).into(),
            Test::Equals(other) => (value == other).into(),
        }
    }
}

/// A probe, and what it saw.
pub type Sighting = (Probe, i32);

/// All that a call did.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct CallResult {
    pub writes: Vec<(Cell, i32)>,
    pub events: Vec<Event>,
    pub spins_again: bool,
    pub order: OrderChange,
    pub ending: Option<Ending>,
    /// The question that stopped the script, and its prompt.
    pub question: Option<Arc<Question>>,
    pub prompt: Option<Arc<Said>>,
    /// Hashes of the text of its lines, and of its prompt. They are kept even where the words are not.
    pub screen: u64,
    pub prompt_screen: u64,
    /// Runs of one call from the same cells go on alike if they stop with the same one of these.
    pub sequel: Option<u64>,
    /// The options that a strategy would draw from.
    pub picks: Vec<usize>,
}

impl CallResult {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let events: usize = self.events.iter().map(event_bytes).sum();
        let prompt = self.prompt.as_deref().map_or(0, said_bytes);
        size_of::<Self>()
            + size_of_val(&self.writes[..])
            + size_of_val(&self.picks[..])
            + events
            + prompt
    }
}

fn event_bytes(event: &Event) -> usize {
    size_of::<Event>()
        + match event {
            Event::Said(said) => said_bytes(said),
            Event::Trace(text) => text.len(),
            _ => 0,
        }
}

fn said_bytes(said: &Said) -> usize {
    let text = |value: &Option<Value>| match value {
        Some(Value::Word(word)) => word.len(),
        _ => 0,
    };
    size_of::<Said>() + size_of_val(&said.values[..]) + said.values.iter().map(text).sum::<usize>()
}
