//! The codes of the findings that `verify` gives.

use crate::engine::verdict::finding_codes;

finding_codes! {
    OF_VERIFY:
    DIFFERS_FROM_REPLAY = "differs-from-replay",
    LEFTOVERS = "leftovers",
    REPLAYED = "replayed",
    ENDING = "ending",
    NO_TRANSCRIPT = "no-transcript",
    NOT_CHECKED = "not-checked",
}
