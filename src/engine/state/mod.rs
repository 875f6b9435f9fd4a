//! The state of a game, and the inputs and events of a step, as plain data.

mod cells;
mod order;
mod question;

use std::sync::Arc;

pub use cells::{Cell, Cells};
pub use order::{Order, OrderChange};
pub use question::{Answers, Asked, Question, Value};

use crate::engine::fingerprint::fingerprint;
use crate::engine::rules::{FaceId, MessageId, Rules, Seat, Seats};

/// Everything that the rest of a game depends on. The players' names and the round's number are not part of it.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub cells: Cells,
    pub order: Order,
    pub phase: Phase,
}

/// What the game is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// Waits for a turn's first spin, under rules with no `before_turn` hook.
    Turn,
    /// Waits for `Input::StartTurn`, which runs the `before_turn` hook.
    BeforeTurn,
    /// Waits for a spin in a turn that has begun.
    Again,
    /// Waits for an answer or a draw, in the middle of a script.
    Asking(Arc<SuspendedCall>),
    Over(Ending),
}

impl Phase {
    /// Returns the phase in which each turn starts under these rules.
    pub fn turn_start(rules: &Rules) -> Self {
        if rules.hooks.before_turn.is_some() {
            Self::BeforeTurn
        } else {
            Self::Turn
        }
    }
}

/// A script call that has stopped at a question. When the answer comes, the script runs again from its start.
#[derive(Debug, PartialEq)]
pub struct SuspendedCall {
    pub question: Arc<Question>,
    /// The prompt that a human is shown. A draw has none.
    pub prompt: Option<Arc<Said>>,

    pub trigger: Trigger,
    /// The cells as they were when the call began. Each new run starts from these.
    pub cells_before: Cells,
    pub answers: Answers,
    /// How many of the script's events earlier runs have reported. The next run skips that many.
    pub events_given: usize,
}

/// What causes an effect or a hook to run.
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
    /// `announcer` is the winner for whom the closing lines are printed.
    Won {
        announcer: Seat,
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

/// What moves a game on by one step. Random outcomes are inputs too, so a step is deterministic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// Runs the `before_turn` hook. No player gives this input and no log holds it. It is a separate step because the
    /// hook may end the turn with no spin.
    StartTurn,
    Spin(FaceId),
    /// The index of one of the open question's options.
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

/// Something that happened during a step. A step reports its events in the order in which they are printed.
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

/// A message about a player, not yet worded.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Said {
    pub message: MessageId,
    pub seat: Seat,
    /// A value for each of the message's placeholders. It is `None` where neither the script nor the state has the
    /// value, as with a player's name.
    pub values: Vec<Option<Value>>,
}

impl State {
    /// Returns the seat whose turn it is.
    pub fn seat(&self) -> Seat {
        self.order.seat
    }

    pub fn basket(&self, seat: Seat) -> i32 {
        self.cells[Cell::basket(seat)]
    }

    /// Returns a hash of everything that the rest of the game depends on.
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

    /// Whether `input` is one that the game is waiting for.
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

    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            _ => None,
        }
    }
}
