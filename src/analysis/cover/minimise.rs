//! Shortens a game by delta debugging: it removes runs of spins for as long as the game still shows the same fault.
//!
//! It tries long runs first and single spins last, and repeats until nothing more can be removed or the tries run out.

use super::PlannedGame;
use crate::engine::error::Result;
use crate::engine::game::Game;

/// Bounds the work, since each try may be a run of a program.
const MOST_TRIES: usize = 300;

/// Returns the shortest game found, with its fault.
///
/// `fault` is what went wrong in `planned`. `reproduce` plays a shorter game, and returns `None` if the fault has gone.
pub fn minimise<Fault>(
    game: &mut Game,
    mut planned: PlannedGame,
    mut fault: Fault,
    mut reproduce: impl FnMut(&PlannedGame) -> Result<Option<Fault>>,
) -> Result<(PlannedGame, Fault)> {
    let mut tries = 0;
    loop {
        let length = planned.choices.len();
        for size in sizes(&planned) {
            for end in (size..=planned.spins.len()).rev() {
                if tries == MOST_TRIES {
                    return Ok((planned, fault));
                }
                // An earlier removal may have taken these spins already.
                if end > planned.spins.len() {
                    continue;
                }
                let Some(shorter) = planned.without(game, end - size..end)? else {
                    continue;
                };
                tries += 1;
                if let Some(again) = reproduce(&shorter)? {
                    (planned, fault) = (shorter, again);
                }
            }
        }
        if planned.choices.len() == length {
            return Ok((planned, fault));
        }
    }
}

/// Returns the numbers of spins to try removing, largest first. Whole rounds are among them, since removing a single
/// spin may hand every later spin to a different seat.
fn sizes(planned: &PlannedGame) -> Vec<usize> {
    let seats = planned.table.seat_count();
    let spins = planned.spins.len();
    let rounds = planned.spins.last().map_or(1, |spin| spin.round.max(1));
    let mean_round = spins.div_ceil(rounds);
    let round_with_an_extra_spin = seats + 1;
    let mut sizes = vec![spins / 2, mean_round, round_with_an_extra_spin, seats, 1];
    sizes.retain(|&size| size > 0);
    sizes.sort_by(|a, b| b.cmp(a));
    sizes.dedup();
    sizes
}
