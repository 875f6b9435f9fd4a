//! Keeps each spin's words between the moments at which the program drew it and the next one.

use super::Aligner;
use super::path::Path;
use crate::check::claims::{Claim, Role};

impl Aligner<'_> {
    /// Whether `path` has taken every spin that is known.
    pub fn has_run_out(&self, path: &Path) -> bool {
        let has_no_inputs = |inputs: &[_]| path.inputs >= inputs.len();
        self.known.inputs.is_some_and(has_no_inputs)
            || self.known.was_stopped && path.spins >= self.known.cuts.len()
    }

    /// How many more spins the program is known to have drawn than `path` has taken.
    pub fn spins_to_come(&self, path: &Path) -> usize {
        self.known.cuts.len().saturating_sub(path.spins)
    }

    /// The text that comes next and was printed before the spin was drawn, such as "Spinning...".
    pub fn preamble(&self, path: &Path) -> Vec<Claim> {
        let Some(cut) = self.known.cuts.get(path.spins) else {
            return Vec::new();
        };
        let is_before = |claim: &Claim| claim.role == Role::Text && claim.line < cut.line_after;
        self.page.from(path.at).take_while(is_before).collect()
    }

    /// Where the words of the spin that `path` is taking can start.
    pub fn after_preamble(&self, path: &Path) -> usize {
        self.preamble(path).last().map_or(path.at, |last| last.end)
    }

    /// Whether a claim was printed before the program drew the spin after the one that `path` is taking.
    pub fn is_in_reach(&self, path: &Path, claim: &Claim) -> bool {
        let next = self.known.cuts.get(path.spins + 1);
        next.is_none_or(|next| claim.line <= next.line_before)
    }

    /// Whether `path` has read words that belong to a later spin.
    pub fn has_overrun(&self, path: &Path) -> bool {
        let read = self
            .page
            .claims
            .partition_point(|claim| claim.end <= path.at);
        let last = self.page.claims[..read].last();
        last.is_some_and(|last| !self.is_in_reach(path, last))
    }
}
