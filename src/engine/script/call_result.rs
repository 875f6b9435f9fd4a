//! What one script call read and what it did.

use std::sync::Arc;

use crate::engine::state::{Cell, Cells, Ending, Event, OrderChange, Question, Said, Value};

/// Something that a script asks about one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellQuery {
    pub cell: Cell,
    pub predicate: Predicate,
}

/// How much a script learns about a cell. From `basket >= 10` it learns only yes or no, so the cache needs two entries
/// for that query and not one for each basket size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    Value,
    AtLeast(i32),
    Equals(i32),
}

impl CellQuery {
    /// Answers the query: the cell's value, or 1 for true and 0 for false.
    #[inline]
    pub fn evaluate(self, cells: &Cells) -> i32 {
        let value = cells[self.cell];
        match self.predicate {
            Predicate::Value => value,
            Predicate::AtLeast(bound) => (value >= bound).into(),
            Predicate::Equals(other) => (value == other).into(),
        }
    }
}

/// A query, and its answer.
pub type CellRead = (CellQuery, i32);

/// Everything that a script call did.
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
    /// If the call stopped at a mergeable draw, a hash of the draw's place in the script and of the script's variables
    /// there. The `merge_points` module explains which draws are mergeable.
    pub variables_at_draw: Option<u64>,
    /// Whether the call involved only its own player and never learnt the seat, so that other seats can reuse the
    /// result.
    pub is_seat_independent: bool,
    /// For a strategy, the indices of the options that it returned. Each is equally likely to be taken.
    pub picks: Vec<usize>,
}

impl CallResult {
    pub fn said(&self) -> impl Iterator<Item = &Said> {
        self.events.iter().filter_map(|event| match event {
            Event::Said(said) => Some(&**said),
            _ => None,
        })
    }

    /// Estimates the memory that this result takes.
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
