//! Makes a game as short as it can be while it still shows a mistake.

use crate::analysis::cover::{PlannedGame, minimise};
use crate::engine::state::Input;

use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::FaceId;
use crate::grader::steer::Driver;

/// Returns the shortest game found that still shows a mistake, with its evidence.
///
/// `shows` returns the evidence if a game shows the mistake, and `shown` is the evidence for `planned`. New spins are
/// taken only from `faces`.
pub fn shrink<T>(
    driver: &mut Driver,
    mut planned: PlannedGame,
    mut shown: T,
    faces: &[FaceId],
    mut shows: impl FnMut(&mut Driver, &PlannedGame) -> Result<Option<T>>,
) -> Result<(PlannedGame, T)> {
    for shorter in short_cuts(&mut driver.game, &planned, faces)? {
        if let Some(again) = shows(driver, &shorter)? {
            (planned, shown) = (shorter, again);
            break;
        }
    }
    minimise(
        &mut Game::new(&planned.table.rules)?,
        planned,
        shown,
        |shorter| shows(driver, shorter),
    )
}

/// Returns shorter games to try, shortest first: prefixes of doubling length, and a direct route to the last spin.
fn short_cuts(
    game: &mut Game,
    planned: &PlannedGame,
    faces: &[FaceId],
) -> Result<Vec<PlannedGame>> {
    let mut all = Vec::from_iter(direct(game, planned, faces)?);
    let lengths = std::iter::successors(Some(0), |length| Some(2 * length + 1));
    for length in lengths.take_while(|&length| length < planned.spins.len()) {
        all.push(planned.first_spins(game, length)?);
    }
    all.sort_by_key(|planned| planned.spins.len());
    Ok(all)
}

/// Plans a game in which the last seat to spin reaches the same basket greedily and spins the same face, while the
/// other seats gain nothing. Returns `None` if it finds no such game that is shorter.
fn direct(game: &mut Game, planned: &PlannedGame, faces: &[FaceId]) -> Result<Option<PlannedGame>> {
    let Some(last) = planned.spins.last() else {
        return Ok(None);
    };
    let mut direct = PlannedGame::start(game, &planned.table)?;
    while direct.spins.len() + 1 < planned.spins.len() && !direct.is_over() {
        let seat = direct.state.seat();
        let wanted = if seat == last.seat { last.before } else { 0 };
        if seat == last.seat && direct.state.basket(seat) == wanted {
            direct.play(game, Input::Spin(last.face))?;
            return Ok(Some(direct));
        }
        let mut nearest = Vec::new();
        for &face in faces {
            let basket = direct.ahead(game, Input::Spin(face))?.state.basket(seat);
            if basket <= wanted {
                nearest.push((basket, face));
            }
        }
        let Some(&(_, face)) = nearest.iter().max() else {
            break;
        };
        direct.play(game, Input::Spin(face))?;
    }
    Ok(None)
}
