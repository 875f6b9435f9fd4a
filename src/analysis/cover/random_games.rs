//! Plays games at random with loaded dice, which reach unusual positions far sooner than fair ones do.

use super::PlannedGame;
use crate::engine::error::Result;
use crate::engine::game::{Game, SeededRng};
use crate::engine::state::Input;

/// A test of whether a part of a game, as `PlannedGame::ahead` returns it, may be played.
pub type Allowed<'a> = &'a dyn Fn(&PlannedGame) -> bool;

/// A random game is left unfinished after this many choices.
const MOST_CHOICES: usize = 150;

/// Each option has one of these weights for a whole game.
const WEIGHTS: [usize; 4] = [1, 2, 8, 32];

/// How many random ways to the end are compared.
const ENDINGS_TRIED: u64 = 40;

/// Plays on from `start` at random, until the game ends, runs too long or has no allowed move.
pub fn random_game(
    game: &mut Game,
    start: &PlannedGame,
    allows: Allowed,
    seed: u64,
) -> Result<PlannedGame> {
    game.set_seats(start.table.seat_count())?;
    let mut planned = start.clone();
    let mut rng = SeededRng::new(seed);
    while !planned.is_over() && planned.choices.len() < start.choices.len() + MOST_CHOICES {
        let mut options = planned.options(game)?;
        let input = loop {
            if options.is_empty() {
                return Ok(planned);
            }
            let weights =
                Vec::from_iter(options.iter().map(|&option| weight(&planned, option, seed)));
            let input = options.swap_remove(weighted_index(&weights, &mut rng));
            if allows(&planned.ahead(game, input)?) {
                break input;
            }
        };
        planned.play(game, input)?;
    }
    Ok(planned)
}

/// Returns an option's weight, which is the same for one seat and option all through a game.
fn weight(planned: &PlannedGame, option: Input, seed: u64) -> usize {
    let index = match option {
        Input::Spin(face) => 2 * face.index(),
        Input::Answer(place) => 2 * place + 1,
        Input::StartTurn => 0,
    };
    let stream = (index << u8::BITS) + planned.state.seat().index();
    WEIGHTS[SeededRng::stream(seed, stream as u64).below(WEIGHTS.len())]
}

fn weighted_index(weights: &[usize], rng: &mut SeededRng) -> usize {
    let mut point = rng.below(weights.iter().sum());
    for (index, &weight) in weights.iter().enumerate() {
        if point < weight {
            return index;
        }
        point -= weight;
    }
    0
}

/// Finishes a game with the shortest of several random endings. Returns it unchanged if none of them ends it.
pub fn shortest_ending(
    game: &mut Game,
    start: PlannedGame,
    allows: Allowed,
) -> Result<PlannedGame> {
    if start.is_over() {
        return Ok(start);
    }
    let mut finished = Vec::new();
    for seed in 0..ENDINGS_TRIED {
        finished.push(random_game(game, &start, allows, seed)?);
    }
    finished.retain(PlannedGame::is_over);
    Ok(finished
        .into_iter()
        .min_by_key(|planned| planned.choices.len())
        .unwrap_or(start))
}
