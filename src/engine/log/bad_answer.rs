//! An answer that a question refused. A log keeps it, so that the complaint is replayed too.

use super::scalar;
use crate::engine::limits;
use crate::engine::rules::{MessageId, Role, Rules, Seat};
use crate::engine::text::{printable, shorten};

#[derive(Clone, Debug, PartialEq)]
pub struct BadAnswer {
    pub question: MessageId,
    pub seat: Seat,
    /// How many of the game's inputs came before it.
    pub inputs_before: usize,
    pub typed: String,
}

impl BadAnswer {
    /// What a transcript and a log show of some typing.
    pub fn shown(typed: &str) -> String {
        printable(&shorten(typed, 2 * limits::NAME_CHARS))
    }

    /// As an item of `spins`, such as `{bet: 20}`. A question that every seat is asked has the seat: `{ask_kind.2: x}`.
    pub fn entry(&self, rules: &Rules) -> String {
        let mut name = rules.messages[self.question].name.clone();
        if Role::of(self.question).is_some_and(Role::is_about_a_seat) {
            name += &format!(".{}", self.seat);
        }
        format!("{{{}: {}}}", scalar(&name), scalar(&self.typed))
    }
}
