//! What a script asks for in the middle of its work: a player's choice, or a draw.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::engine::rules::{MessageId, Seat};

/// The options taken so far in one spin, by their place in each question.
pub type Answers = SmallVec<[u16; 4]>;

#[derive(Debug, PartialEq, Eq)]
pub struct Question {
    /// What a log calls it.
    pub name: String,
    pub asked: Asked,
    pub options: Vec<Value>,
    /// Strategies are looked up by their question at every answer, so it is hashed only once.
    hash: u64,
}

/// Who settles a question.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Asked {
    Player {
        seat: Seat,
        prompt: MessageId,
    },
    /// Each of the equally likely `lots` is the place of an option. One may be there twice.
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

    /// The player who chooses. A draw has none.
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
