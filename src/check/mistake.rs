//! A place where a transcript and the game part, as a value.

use crate::engine::rules::{FaceId, Flow, MessageId, PlayerKind, Rules, Seat};
use crate::engine::transcript::Line;
use crate::engine::verdict::Code;
use crate::engine::verdict::FindingKind;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub slip: Slip,
    pub round: usize,
    /// The transcript's line, and what stands there.
    pub line: Option<usize>,
    pub found: Option<String>,
    /// What should stand there.
    pub expected: Option<Line>,
    /// The spin that it came of, if it came of one.
    pub spin: Option<Spin>,
    /// How many turns had been read before it.
    pub turns_before: usize,
}

/// A spin, with what the rules make of it.
#[derive(Clone, Copy, Debug)]
pub struct Spin {
    /// Its place among the game's spins.
    pub index: usize,
    pub seat: Seat,
    pub before: i32,
    pub face: FaceId,
    /// Whether the face is known, and not only the best fit.
    pub is_certain: bool,
    /// The last thing that the script says for it.
    pub message: Option<MessageId>,
    pub fills_basket: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Slip {
    Total {
        seat: Seat,
        due: i32,
        found: i64,
    },
    /// The words may give a wrong total, but they may also mean something else.
    UnsureTotal {
        due: i32,
        found: i64,
    },
    /// Any other placeholder.
    Value {
        name: String,
        due: String,
        found: String,
    },
    /// The words name another face than the one that was spun.
    OtherFace,
    Name {
        seat: Seat,
        due: String,
    },
    Kind {
        seat: Seat,
        typed: PlayerKind,
    },
    SeatCount(usize),
    /// `taken_by` has the turn, or with nobody it is left out.
    Order {
        due: Seat,
        taken_by: Option<Seat>,
    },
    SecondResult,
    RoundHeading(i64),
    RoundCount(i64),
    Winner {
        due: Seat,
        found: Seat,
    },
    EarlyEnd,
    PlaysOn {
        winner: Option<Seat>,
    },
    Wording,
    Missing,
    Extra,
    Spacing,
    SkippedInput,
    FailedCommand,
    Unfinished,
    TooManyFaults,
    NotThisGame,
}

impl Slip {
    pub fn kind(&self) -> FindingKind {
        use Slip::*;
        match self {
            UnsureTotal { .. } => FindingKind::Note,
            Wording | Missing | Extra | Spacing | SkippedInput | FailedCommand => {
                FindingKind::Format
            }
            Unfinished | TooManyFaults | NotThisGame => FindingKind::Run,
            _ => FindingKind::Rules,
        }
    }
}

impl Mistake {
    /// The place of its own spin, or else of the last one before it.
    pub fn spin_to_blame(&self) -> usize {
        let last_spin = self.turns_before.saturating_sub(1);
        self.spin.map_or(last_spin, |spin| spin.index)
    }

    pub fn new(slip: Slip) -> Self {
        Self {
            slip,
            round: 0,
            line: None,
            found: None,
            expected: None,
            spin: None,
            turns_before: 0,
        }
    }

    pub fn message(&self) -> Option<MessageId> {
        self.expected.as_ref().map(|line| line.message)
    }

    pub fn breaks_a_rule(&self) -> bool {
        self.slip.kind() == FindingKind::Rules
    }

    /// Whether the program is playing another game than ours from here on.
    pub fn changes_the_game(&self) -> bool {
        match self.slip {
            Slip::Total { .. } => self.spin.is_some(),
            Slip::Order { .. }
            | Slip::SecondResult
            | Slip::EarlyEnd
            | Slip::PlaysOn { .. }
            | Slip::SeatCount(_) => true,
            _ => false,
        }
    }

    pub fn code(&self, rules: &Rules) -> Code {
        let name = |message: Option<MessageId>| {
            rules.messages[message.unwrap_or(Flow::Turn.id())]
                .name
                .clone()
        };
        match (&self.slip, self.spin) {
            (Slip::Total { found: ..0, .. }, _) => Code::BasketBelowZero,
            (Slip::Total { .. }, Some(spin)) if spin.fills_basket && spin.is_certain => {
                Code::MustWin
            }
            (Slip::Total { .. } | Slip::EarlyEnd, Some(spin)) => {
                Code::WrongTotal(name(spin.message))
            }
            (Slip::Total { .. }, None) => Code::WrongTotal(name(self.message())),
            (Slip::UnsureTotal { .. }, _) => Code::UnsureTotal,
            (Slip::Value { .. } | Slip::RoundHeading(_), _) => {
                Code::WrongFact(name(self.message()))
            }
            (Slip::OtherFace, _) => Code::WrongFace,
            (Slip::Name { .. }, _) => Code::WrongName,
            (Slip::Kind { .. }, _) => Code::WrongKind,
            (Slip::SeatCount(_), _) => Code::SeatCount,
            (Slip::Order { .. }, _) => Code::TurnOrder,
            (Slip::SecondResult, _) => Code::SecondResult,
            (Slip::RoundCount(_), _) => Code::RoundCount,
            (Slip::Winner { .. }, _) => Code::WrongWinner,
            (Slip::EarlyEnd, None) => Code::EarlyEnd,
            (Slip::PlaysOn { .. }, _) => Code::PlaysOn,
            (Slip::Wording | Slip::Missing, _) => Code::Wording(name(self.message())),
            (Slip::Extra, _) => Code::ExtraLine,
            (Slip::Spacing, _) => Code::Spacing,
            (Slip::SkippedInput, _) => Code::SkippedInput,
            (Slip::FailedCommand, _) => Code::FailedCommand,
            (Slip::Unfinished | Slip::TooManyFaults, _) => Code::Unfinished,
            (Slip::NotThisGame, _) => Code::NotThisGame,
        }
    }
}
