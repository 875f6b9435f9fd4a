//! Lists the positions in which a solved seat is asked something.

use rustc_hash::FxHashSet;

use super::{Belief, Positions, Solution};
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
use crate::engine::state::{Phase, State, Trigger};

/// Calls `visit` once for each distinct position and question of a seat that plays `best`.
pub fn each_decision(
    solution: &Solution,
    game: &mut Game,
    start: &State,
    mut visit: impl FnMut(&mut Game, &Belief) -> Result<()>,
) -> Result<()> {
    let exploration = match &solution.positions {
        Positions::States(exploration) => exploration,
        Positions::GraphOnly(_) => return Ok(()),
        Positions::Beliefs(beliefs) => {
            return beliefs
                .decisions
                .iter()
                .try_for_each(|belief| visit(game, belief));
        }
    };
    let mut seen = FxHashSet::default();
    let mut waiting = Vec::new();
    for root in [start.clone()].into_iter().chain(exploration.states()) {
        waiting.push(root);
        let mut sequels = FxHashSet::default();
        while let Some(state) = waiting.pop() {
            if let Some(question) = state.question()
                && let Some(seat) = question.chooser()
            {
                let is_solved = solution.strategies[seat] == Strategy::Best;
                let belief = Belief::sure(state.clone());
                // A written strategy never gives some answers, so what follows those was not solved.
                let Ok(node) = solution.node(game, &belief) else {
                    continue;
                };
                if !seen.insert((node, state.cells.clone(), state.seat(), question.clone())) {
                    continue;
                }
                if is_solved {
                    visit(game, &belief)?;
                }
            }
            for input in game.inputs(&state) {
                let mut next = state.clone();
                if game.step(&mut next, input, &mut Vec::new()).is_ok()
                    && next.question().is_some()
                    && is_new(&next, &mut sequels)
                {
                    waiting.push(next);
                }
            }
        }
    }
    Ok(())
}

/// Whether no draw that goes on alike has been met in the same face's spin.
fn is_new(state: &State, sequels: &mut FxHashSet<(Trigger, u64)>) -> bool {
    let Phase::Asking(pending) = &state.phase else {
        return true;
    };
    pending
        .sequel
        .is_none_or(|sequel| sequels.insert((pending.trigger, sequel)))
}
