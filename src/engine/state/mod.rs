//! Where a game stands, and what can happen to it, as plain data.

mod cells;
mod order;
mod question;

use std::sync::Arc;

pub use cells::{Cell, Cells};
pub use order::{Order, OrderChange};
pub use question::{Answers, Asked, Question, Value};

use crate::engine::fingerprint::fingerprint;
use crate::engine::rules::{FaceId, MessageId, Rules, Seat, Seats};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub cells: Cells,
    pub order: Order,
    pub phase: Phase,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// Waits for a turn's first spin, under rules with no `before_turn` hook.
    Turn,
    /// Waits for [`Input::StartTurn`], which runs that hook.
    BeforeTurn,
    /// Waits for a spin in a turn that has begun.
    Again,
    /// Waits for an answer or a draw, in the middle of a script.
    Asking(Arc<Pending>),
    Over(Ending),
}

impl Phase {
    /// The phase in which each turn starts under these rules.
    pub fn turn_start(rules: &Rules) -> Self {
        if rules.hooks.before_turn.is_some() {
            Self::BeforeTurn
        } else {
            Self::Turn
        }
    }
}

/// A script that a question has interrupted. It runs again from its start with each answer.
#[derive(Debug, PartialEq)]
pub struct Pending {
    pub question: Arc<Question>,
    /// What a human is shown. A draw has none.
    pub prompt: Option<Arc<Said>>,
    /// A hash of the prompt's text.
    pub prompt_screen: u64,
    /// Two of these from one spin go on alike if they have the same sequel, whatever their answers were.
    pub sequel: Option<u64>,
    pub trigger: Trigger,
    pub cells_before: Cells,
    pub answers: Answers,
    /// How many of the script's events have been given out already.
    pub events_given: usize,
}

/// What makes a script run that may act on the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    SetUp,
    BeforeTurn,
    Spin(FaceId),
}

impl Trigger {
    pub fn face(self) -> Option<FaceId> {
        match self {
            Self::Spin(face) => Some(face),
            Self::SetUp | Self::BeforeTurn => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ending {
    /// `crier` is the winner who announces it.
    Won {
        crier: Seat,
        winners: Seats,
    },
    AllWin,
    AllLose,
}

impl Ending {
    pub fn winners(self, seats: usize) -> Seats {
        match self {
            Self::Won { winners, .. } => winners,
            Self::AllWin => Seats::all(seats),
            Self::AllLose => Seats::NONE,
        }
    }
}

/// Chance is an input like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// Nobody makes this one, and no log holds it. It is a step of its own since a turn may then end with no spin.
    StartTurn,
    Spin(FaceId),
    /// The place of an option in the question.
    Answer(usize),
}

impl Input {
    pub fn face(&self) -> Option<FaceId> {
        match self {
            Self::Spin(face) => Some(*face),
            Self::StartTurn | Self::Answer(_) => None,
        }
    }
}

/// What a step brought about, in the order in which it is told.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Said(Arc<Said>),
    /// A script's debugging output.
    Trace(Arc<str>),
    TurnEnded(Seat),
    RoundBegan,
    TurnMissed(Seat),
    GameEnded(Ending),
}

/// A message about a player, with a value for each placeholder that the state or the script fills.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Said {
    pub message: MessageId,
    pub seat: Seat,
    pub values: Vec<Option<Value>>,
}

impl State {
    /// Whose turn it is.
    pub fn seat(&self) -> Seat {
        self.order.seat
    }

    pub fn basket(&self, seat: Seat) -> i32 {
        self.cells[Cell::basket(seat)]
    }

    /// The same for two states from which the game goes on alike.
    pub fn fingerprint(&self) -> u64 {
        let pending = match &self.phase {
            Phase::Asking(pending) => {
                Some((pending.trigger, &pending.answers, &pending.cells_before))
            }
            _ => None,
        };
        fingerprint((
            &self.cells,
            &self.order,
            self.is_at_turn_start(),
            self.ending(),
            pending,
        ))
    }

    pub fn is_at_turn_start(&self) -> bool {
        matches!(self.phase, Phase::Turn | Phase::BeforeTurn)
    }

    pub fn awaits(&self, input: Input) -> bool {
        match input {
            Input::StartTurn => self.phase == Phase::BeforeTurn,
            Input::Spin(_) => matches!(self.phase, Phase::Turn | Phase::Again),
            Input::Answer(option) => self
                .question()
                .is_some_and(|question| option < question.options.len()),
        }
    }

    pub fn question(&self) -> Option<&Arc<Question>> {
        match &self.phase {
            Phase::Asking(pending) => Some(&pending.question),
            _ => None,
        }
    }

    pub fn sequel(&self) -> Option<u64> {
        match &self.phase {
            Phase::Asking(pending) => pending.sequel,
            _ => None,
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            _ => None,
        }
    }
}
