//! A question that a script stops to ask. A player answers a choice, and chance answers a draw.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::engine::rules::{MessageId, Seat};

/// The answers given so far in one script call. Each is an index into its question's options.
pub type Answers = SmallVec<[u16; 4]>;

#[derive(Debug, PartialEq, Eq)]
pub struct Question {
    /// The name that a log records the answer under.
    pub name: String,
    pub asked: Asked,
    pub options: Vec<Value>,
    /// A hash of the other fields, stored because the cache looks the question up at every answer by a strategy.
    hash: u64,
}

/// Who answers a question.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Asked {
    Player {
        seat: Seat,
        prompt: MessageId,
    },
    /// A draw. Each of the equally likely `lots` is the index of an option. A draw from `[5, 5, 9]` has the options
    /// `[5, 9]` and the lots `[0, 0, 1]`.
    Chance {
        lots: Vec<usize>,
    },
}

impl Question {
    pub fn new(name: &str, asked: Asked, options: Vec<Value>) -> Self {
        let hash = FxBuildHasher.hash_one((name, &asked, &options));
        Self {
            name: name.to_owned(),
            asked,
            options,
            hash,
        }
    }

    /// Returns the player who chooses, or `None` for a draw.
    pub fn chooser(&self) -> Option<Seat> {
        match self.asked {
            Asked::Player { seat, .. } => Some(seat),
            Asked::Chance { .. } => None,
        }
    }
}

impl Hash for Question {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

/// What a script offers as an option or puts in a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(i64),
    Word(String),
    Player(Seat),
}

/// The form in which an answer is typed and recorded.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Player(seat) => seat.fmt(f),
        }
    }
}
