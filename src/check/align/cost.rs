//! The one table of costs. The cheapest explanation of a transcript is the one that is believed.
//!
//! Any number of slips in the wording is a likelier story than one broken rule, and a program is
//! likelier to repeat a mistake than to make a new one.

use crate::check::Slip;
use crate::engine::verdict::FindingKind;

/// Something that is no mistake, but a little odd, such as no words at all.
pub const ODD: u64 = 1;
/// A number in a spin's words that the spin does not account for.
pub const STRAY_NUMBER: u64 = 18;
/// A line in other words, where something in them shows which line it is.
const REWORDED: u64 = 4;
/// Each further line that a message in the student's own words runs to.
pub const FURTHER_LINE: u64 = 6;
/// A missing or an extra line.
pub const STRAY_LINE: u64 = 10;
/// On top of [`REWORDED`], where nothing shows which line it is.
pub const UNRECOGNISED: u64 = 8;
/// A number that seems to be a total, and is not the game's.
const UNSURE_TOTAL: u64 = 6;
pub const NEW_SLIP: u64 = 50;
/// A guess at a face that the standings correct. It loses to any path that guessed right.
pub const WRONG_GUESS: u64 = 100;
const BROKEN_RULE_AGAIN: u64 = 200;
const UNFINISHED: u64 = 900;
const BROKEN_RULE: u64 = 1_000;
/// Reading words that name one face as another. Believing them and finding a wrong total is cheaper.
pub const AGAINST_THE_WORDS: u64 = BROKEN_RULE + STRAY_LINE;

/// A path this near the best is as good, and one this far behind is dropped.
pub const CLOSE: u64 = 5;
pub const MARGIN: u64 = BROKEN_RULE + 6 * NEW_SLIP;
/// So is one that breaks as many rules as another, and is this far behind it in the wording.
pub const WORDING_MARGIN: u64 = 40;

/// `is_new` says whether the path has no other mistake with this one's code.
pub fn of(slip: &Slip, is_new: bool) -> u64 {
    let novelty = if is_new { NEW_SLIP } else { 0 };
    match (slip.kind(), slip) {
        (FindingKind::Rules, _) if is_new => BROKEN_RULE,
        (FindingKind::Rules, _) => BROKEN_RULE_AGAIN,
        (FindingKind::Run, _) => UNFINISHED,
        (FindingKind::Note, _) => UNSURE_TOTAL,
        (_, Slip::Wording) => REWORDED + novelty,
        _ => STRAY_LINE + novelty,
    }
}
