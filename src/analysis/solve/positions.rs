//! Lists the positions in which a solved seat is asked something.

use rustc_hash::FxHashSet;

use super::Solution;
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
use crate::engine::state::State;

/// Calls `visit` once for each distinct position and question of a seat that plays `best`.
pub fn each_decision(
    solution: &Solution,
    game: &mut Game,
    start: &State,
    mut visit: impl FnMut(&mut Game, &State) -> Result<()>,
) -> Result<()> {
    let mut seen = FxHashSet::default();
    let mut waiting = Vec::new();
    for root in [start.clone()]
        .into_iter()
        .chain(solution.exploration.states())
    {
        waiting.push(root);
        while let Some(state) = waiting.pop() {
            if let Some(question) = state.question() {
                let is_solved = question
                    .chooser()
                    .is_some_and(|seat| solution.strategies[seat] == Strategy::Best);
                // A written strategy never gives some answers, so what follows those was not solved.
                let Ok(node) = solution.node(game, &state) else {
                    continue;
                };
                if !seen.insert((node, state.cells.clone(), state.seat(), question.clone())) {
                    continue;
                }
                if is_solved {
                    visit(game, &state)?;
                }
            }
            for input in game.inputs(&state) {
                let mut next = state.clone();
                if game.step(&mut next, input, &mut Vec::new()).is_ok() && next.question().is_some()
                {
                    waiting.push(next);
                }
            }
        }
    }
    Ok(())
}
