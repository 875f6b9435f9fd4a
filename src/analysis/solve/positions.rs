//! Lists the positions in which a seat that plays `best` is asked something.

use rustc_hash::FxHashSet;

use super::{Belief, Positions, Solution};
use crate::analysis::Simulator;
use crate::engine::error::Result;
use crate::engine::game::Strategy;
use crate::engine::state::{Phase, State};

/// Calls `visit` once for each distinct position and question of a seat that plays `best`.
pub fn each_decision(
    solution: &Solution,
    simulator: &mut Simulator,
    start: &State,
    mut visit: impl FnMut(&mut Simulator, &Belief) -> Result<()>,
) -> Result<()> {
    let exploration = match &solution.positions {
        Positions::States(exploration) => exploration,
        Positions::GraphOnly(_) => return Ok(()),
        Positions::BeliefGraph(beliefs) => {
            return beliefs
                .decisions
                .iter()
                .try_for_each(|belief| visit(simulator, belief));
        }
    };
    let mut seen = FxHashSet::default();
    let mut waiting = Vec::new();
    for root in [start.clone()].into_iter().chain(exploration.states()) {
        waiting.push(root);
        let mut merged = FxHashSet::default();
        while let Some(state) = waiting.pop() {
            if let Some(question) = state.question()
                && let Some(seat) = question.chooser()
            {
                let is_solved = solution.strategies[seat] == Strategy::Best;
                let belief = Belief::sure(state.clone());
                // A written strategy never gives some answers, so the positions after those answers were not solved.
                let Ok(node) = solution.node(simulator, &belief) else {
                    continue;
                };
                if !seen.insert((node, state.cells.clone(), state.seat(), question.clone())) {
                    continue;
                }
                if is_solved {
                    visit(simulator, &belief)?;
                }
            }
            for input in simulator.inputs(&state) {
                let mut next = state.clone();
                let Ok(merge_key) = simulator.step(&mut next, input) else {
                    continue;
                };
                let Phase::Asking(call) = &next.phase else {
                    continue;
                };
                let is_new = merge_key.is_none_or(|key| merged.insert((call.trigger, key)));
                if is_new {
                    waiting.push(next);
                }
            }
        }
    }
    Ok(())
}
