//! An invalid answer to a question. A log keeps it, so that the replay shows the `retry` line too.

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
    /// Returns typed text as a transcript and a log show it: shortened, with unprintable characters escaped.
    pub fn shown(typed: &str) -> String {
        printable(&shorten(typed, 2 * limits::NAME_CHARS))
    }

    /// Formats the answer as an item of `spins`, such as `{bet: 20}`. A question that every seat is asked includes the
    /// seat: `{ask_kind.2: x}`.
    pub fn entry(&self, rules: &Rules) -> String {
        let mut name = rules.messages[self.question].name.clone();
        if Role::of(self.question).is_some_and(Role::is_about_a_seat) {
            name += &format!(".{}", self.seat);
        }
        format!("{{{}: {}}}", scalar(&name), scalar(&self.typed))
    }
}
