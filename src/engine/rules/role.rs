//! The few messages whose meaning the engine has to know, such as the question that asks for a name.

use super::MessageId;
use crate::engine::text::same_word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    AskStart,
    Declined,
    AskSeats,
    AskKind,
    AskName,
    AskAge,
    MissedTurn,
    BeforeSpin,
    Cry,
    Won,
    SharedWin,
    AllWon,
    AllLost,
    AskAgain,
}

impl Role {
    /// Each role with its message's name, in the order of the variants. A rule set's messages begin with these, in the
    /// same order.
    pub const NAMED: [(&str, Self); 14] = [
        ("ask_start", Self::AskStart),
        ("declined", Self::Declined),
        ("ask_seats", Self::AskSeats),
        ("ask_kind", Self::AskKind),
        ("ask_name", Self::AskName),
        ("ask_age", Self::AskAge),
        ("missed_turn", Self::MissedTurn),
        ("before_spin", Self::BeforeSpin),
        ("cry", Self::Cry),
        ("won", Self::Won),
        ("shared_win", Self::SharedWin),
        ("all_won", Self::AllWon),
        ("all_lost", Self::AllLost),
        ("ask_again", Self::AskAgain),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let found = Self::NAMED.iter().find(|(known, _)| same_word(known, name));
        found.map(|&(_, role)| role)
    }

    pub fn id(self) -> MessageId {
        MessageId::at(self as usize)
    }

    pub fn of(message: MessageId) -> Option<Self> {
        Self::NAMED.get(message.index()).map(|&(_, role)| role)
    }

    pub fn is_question(self) -> bool {
        self.is_about_a_seat() || self.is_yes_or_no() || self == Self::AskSeats
    }

    /// Whether it is a question that each seat is asked.
    pub fn is_about_a_seat(self) -> bool {
        matches!(self, Self::AskKind | Self::AskName | Self::AskAge)
    }

    pub fn is_yes_or_no(self) -> bool {
        matches!(self, Self::AskStart | Self::AskAgain)
    }

    /// Whether the message says how the game ended. In a dialogue list, `won` stands for whichever result applies.
    pub fn is_result(self) -> bool {
        matches!(
            self,
            Self::Won | Self::SharedWin | Self::AllWon | Self::AllLost
        )
    }
}
