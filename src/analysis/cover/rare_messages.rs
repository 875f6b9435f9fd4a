//! Finds games for the messages that the planner misses, such as a tie, since it looks only one move ahead.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Allowed, Goal, PlannedGame, Table, shortest_ending};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::MessageId;

/// The search gives up after this many positions.
const MOST_POSITIONS: usize = 20_000;

/// Returns games that print the script's messages among `wanted`, and removes the goals that those games meet.
/// `random_games` are tried first, and then a breadth-first search at `table`.
pub fn games_for_rare_messages(
    table: &Arc<Table>,
    random_games: &[PlannedGame],
    allows: Allowed,
    wanted: &mut BTreeSet<Goal>,
) -> Result<Vec<PlannedGame>> {
    let mut game = Game::new(&table.rules)?;
    let mut games = Vec::new();
    loop {
        let is_wanted = |id: MessageId| {
            table.rules.messages[id].is_from_script() && wanted.contains(&Goal::Message(id))
        };
        if !table.rules.message_ids().any(is_wanted) {
            return Ok(games);
        }
        let prints_one = |part: &PlannedGame| part.said.iter().any(|&(id, _)| is_wanted(id));
        let found = match random_games
            .iter()
            .find(|it| it.is_over() && prints_one(it))
        {
            Some(planned) => planned.clone(),
            None => match shortest_game(&mut game, table, allows, &prints_one)? {
                Some(start) => shortest_ending(&mut game, start, allows)?,
                None => return Ok(games),
            },
        };
        for goal in Goal::met_by(&found) {
            wanted.remove(&goal);
        }
        games.push(found);
    }
}

/// Returns the game with fewest choices whose last step passes `is_goal`.
fn shortest_game(
    game: &mut Game,
    table: &Arc<Table>,
    allows: Allowed,
    is_goal: &dyn Fn(&PlannedGame) -> bool,
) -> Result<Option<PlannedGame>> {
    let start = PlannedGame::start(game, table)?;
    let mut queue = VecDeque::from([(start.inputs.clone(), start)]);
    let mut seen = FxHashSet::default();
    while let Some((inputs, here)) = queue.pop_front()
        && seen.len() < MOST_POSITIONS
    {
        for input in here.options(game)? {
            let next = here.ahead(game, input)?;
            if !allows(&next) {
                continue;
            }
            let route = [&inputs[..], &next.inputs].concat();
            if is_goal(&next) {
                return PlannedGame::of_inputs(game, table, &route).map(Some);
            } else if seen.insert(next.state.fingerprint()) {
                queue.push_back((route, next));
            }
        }
    }
    Ok(None)
}
