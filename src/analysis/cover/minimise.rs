//! Delta debugging: takes spins out of a game for as long as it still shows something.

use super::PlannedGame;
use crate::engine::error::Result;
use crate::engine::game::Game;

/// Bounds the work, since each try may be a run of a program.
const MOST_TRIES: usize = 300;

/// `shows` gives what a game shows, if it is still what `planned` showed as `shown`.
pub fn minimise<T>(
    game: &mut Game,
    mut planned: PlannedGame,
    mut shown: T,
    mut shows: impl FnMut(&PlannedGame) -> Result<Option<T>>,
) -> Result<(PlannedGame, T)> {
    let mut tries = 0;
    loop {
        let length = planned.choices.len();
        for size in sizes(&planned) {
            for end in (size..=planned.spins.len()).rev() {
                if tries == MOST_TRIES || end > planned.spins.len() {
                    continue;
                }
                let Some(shorter) = planned.without(game, end - size..end)? else {
                    continue;
                };
                tries += 1;
                if let Some(again) = shows(&shorter)? {
                    (planned, shown) = (shorter, again);
                }
            }
        }
        if planned.choices.len() == length {
            return Ok((planned, shown));
        }
    }
}

/// Whole rounds go first, since without one spin every later one may fall to another seat.
fn sizes(planned: &PlannedGame) -> Vec<usize> {
    let seats = planned.table.seat_count();
    let rounds = planned.spins.last().map_or(1, |spin| spin.round);
    let mut sizes = vec![
        planned.spins.len() / 2,
        planned.spins.len().div_ceil(rounds),
        seats + 1,
        seats,
        1,
    ];
    sizes.retain(|&size| size > 0);
    sizes.sort_by(|a, b| b.cmp(a));
    sizes.dedup();
    sizes
}
