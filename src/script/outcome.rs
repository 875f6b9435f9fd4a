//! What one script call looked at and what it did, which is all that the cache needs.

use std::rc::Rc;

use crate::state::{Ending, Event, Question, Said};

/// A look at the state. A call that sees the same things does the same things.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Probe {
    Cell(u16),
    /// Coarser than reading the basket, so that a test for the end has a handful of cases and not thousands.
    Full(u8),
}

impl Probe {
    pub fn see(self, cells: &[i32], cherries: i32) -> i32 {
        match self {
            Self::Cell(cell) => cells[usize::from(cell)],
            Self::Full(seat) => i32::from(cells[usize::from(seat)] == cherries),
        }
    }
}

/// All that a call did.
#[derive(Debug)]
pub struct Outcome {
    pub writes: Vec<(usize, i32)>,
    pub events: Vec<Event>,
    pub again: bool,
    pub ending: Option<Ending>,
    /// The question that stopped an effect, and its prompt.
    pub question: Option<(Rc<Question>, Rc<Said>)>,
    /// The options that a strategy would draw from.
    pub picks: Vec<usize>,
}
