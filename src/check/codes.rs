//! The codes of the findings that a transcript can show.

use crate::engine::verdict::{Code, finding_codes};

finding_codes! {
    OF_CHECK:
    BASKET_BELOW_ZERO = "basket-below-zero",
    MUST_WIN = "must-win",
    WRONG_FACE = "wrong-face",
    WRONG_NAME = "wrong-name",
    WRONG_KIND = "wrong-kind",
    SEAT_COUNT = "seat-count",
    TURN_ORDER = "turn-order",
    ROUND_COUNT = "round-count",
    WRONG_WINNER = "wrong-winner",
    EARLY_END = "early-end",
    PLAYS_ON = "plays-on",
    TAKES_BAD_ANSWER = "takes-bad-answer",
    EXTRA_LINE = "extra-line",
    SPACING = "spacing",
    SKIPPED_INPUT = "skipped-input",
    FAILED_COMMAND = "failed-command",
    UNFINISHED = "unfinished",
    NOT_THIS_GAME = "not-this-game",
    SEVERAL_RUNS = "several-runs",
    UNCHECKED = "unchecked",
}

/// Codes that end with the name of one of the rules' messages.
impl Code {
    pub const WRONG_FACT_FAMILY: &str = "wrong-fact-";

    /// Returns the code for a line that gives a wrong score.
    pub fn wrong_total(message: &str) -> Self {
        Self::about("wrong-total-", message)
    }

    /// Returns the code for a line that gives some other wrong number or name.
    pub fn wrong_fact(message: &str) -> Self {
        Self::about(Self::WRONG_FACT_FAMILY, message)
    }

    pub fn wording(message: &str) -> Self {
        Self::about("wording-", message)
    }
}
