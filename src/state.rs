//! Where a game stands, and what can happen to it, as plain data. Seats count from 0 here.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::rules::{FaceId, Field, MessageId, Rules};

/// Every basket, then every counter, as [`Rules::cells`] lays them out.
pub type Cells = SmallVec<[i32; 12]>;

/// The options taken so far in one spin, by their place in each question.
pub type Answers = SmallVec<[u16; 4]>;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub cells: Cells,
    /// Whose turn it is.
    pub seat: usize,
    pub phase: Phase,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// Waits for a turn's first spin.
    Turn,
    /// Waits for a further spin in the same turn.
    Again,
    /// Waits for an answer in the middle of a spin.
    Asking(Rc<Pending>),
    Over(Ending),
}

/// A spin that a question has interrupted.
#[derive(Debug, PartialEq)]
pub struct Pending {
    pub question: Rc<Question>,
    pub prompt: Rc<Said>,
    pub face: FaceId,
    /// The effect runs again from here with each answer.
    pub before: Cells,
    pub answers: Answers,
    /// How many of the effect's events have been given out already.
    pub told: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Winner(usize),
    AllWin,
    AllLose,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub message: MessageId,
    /// Who is asked.
    pub seat: usize,
    pub options: Vec<Value>,
}

/// What a script offers as an option or puts in a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(i64),
    Word(String),
    Player(usize),
}

/// Chance is an input like any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Spin(FaceId),
    /// The place of an option in the question.
    Answer(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Said(Rc<Said>),
    /// A script's debugging output.
    Trace(Rc<str>),
}

/// A message to a player, with a value for each slot that the state or the script fills.
#[derive(Debug, PartialEq)]
pub struct Said {
    pub message: MessageId,
    pub seat: usize,
    pub values: Vec<Option<Value>>,
}

impl State {
    pub fn start(rules: &Rules) -> Self {
        Self {
            cells: rules.cells().map(|(start, _)| start).collect(),
            seat: 0,
            phase: Phase::Turn,
        }
    }

    /// Quicker than `clone`, which copies the cells one by one.
    pub fn copy(&self) -> Self {
        Self {
            cells: Cells::from_slice(&self.cells),
            seat: self.seat,
            phase: self.phase.clone(),
        }
    }

    pub fn opens_round(&self) -> bool {
        self.seat == 0 && matches!(self.phase, Phase::Turn)
    }

    pub fn awaits(&self, input: Input) -> bool {
        match input {
            Input::Spin(_) => matches!(self.phase, Phase::Turn | Phase::Again),
            Input::Answer(option) => self
                .question()
                .is_some_and(|question| option < question.options.len()),
        }
    }

    pub fn question(&self) -> Option<&Rc<Question>> {
        if let Phase::Asking(pending) = &self.phase {
            Some(&pending.question)
        } else {
            None
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Phase::Over(ending) = self.phase {
            Some(ending)
        } else {
            None
        }
    }
}

impl Value {
    /// What a field of a message to `seat` holds, if it is one that the cells decide.
    pub fn of_field(
        rules: &Rules,
        field: Field,
        seat: usize,
        read: impl FnOnce(usize) -> i32,
    ) -> Option<Self> {
        let number = match field {
            Field::Basket | Field::Picture => read(seat),
            Field::Tree => rules.cherries - read(seat),
            Field::Counter(counter) => read(rules.counter_cell(counter, seat)),
            _ => return None,
        };
        Some(Self::Number(number.into()))
    }
}

/// The form in which an answer is typed and recorded.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Player(seat) => (seat + 1).fmt(f),
        }
    }
}
