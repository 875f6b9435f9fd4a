//! Finds the inputs that lead to a state of an exploration, and writes them as a log's list of spins, such as `[4,
//! bird, 2]`.

use super::Exploration;
use super::expansion::ScriptFailure;
use crate::analysis::Simulator;
use crate::engine::error::Error;
use crate::engine::log;
use crate::engine::state::{Input, State};

impl Exploration {
    /// Returns a short route from `root` to a failure.
    pub fn route_to_failure(
        &self,
        simulator: &mut Simulator,
        root: &State,
        failure: &ScriptFailure,
    ) -> String {
        let mut inputs = failure
            .from
            .map(|number| self.inputs_to(simulator, root, number as usize))
            .unwrap_or_default();
        inputs.extend(&failure.inputs);
        format_route(simulator, root, &inputs)
    }

    /// Returns the first failure's error, with a note of the route to it.
    pub fn first_error(&self, simulator: &mut Simulator, root: &State) -> Option<Error> {
        let failure = self.failures.first()?;
        let route = self.route_to_failure(simulator, root, failure);
        Some(
            failure
                .error
                .clone()
                .note(format!("reached by the spins {route}")),
        )
    }

    /// Returns a short route from `root` to a state from which the game cannot end. The route may be `[]`.
    pub fn route_to_dead_end(&self, simulator: &mut Simulator, root: &State) -> Option<String> {
        if self.stopped_by.is_some() {
            return None;
        }
        let can_end = self.graph.can_end();
        let number = self.spins.iter().position(|&spin| !can_end[spin])?;
        let inputs = self.inputs_to(simulator, root, number);
        Some(format_route(simulator, root, &inputs))
    }

    /// Returns the inputs from `root` to a state. Only each state's parent is stored, so the inputs between a parent
    /// and its child are searched for again.
    fn inputs_to(&self, simulator: &mut Simulator, root: &State, number: usize) -> Vec<Input> {
        let parent =
            |&number: &usize| Some(self.parents[number] as usize).filter(|&it| it != number);
        let ancestry: Vec<usize> = std::iter::successors(Some(number), parent).collect();
        let mut inputs = Vec::new();
        let mut from = root.clone();
        for &number in ancestry.iter().rev() {
            let to = self.states.get(number);
            if from != to {
                find_step(simulator, &from, &to, &mut inputs);
            }
            from = to;
        }
        inputs
    }
}

/// Adds to `inputs` a spin and its answers that lead from `from` to `to`. Returns whether there is such a spin.
fn find_step(simulator: &mut Simulator, from: &State, to: &State, inputs: &mut Vec<Input>) -> bool {
    for input in simulator.inputs(from) {
        let mut next = from.clone();
        if simulator.step(&mut next, input).is_err() {
            continue;
        }
        inputs.push(input);
        if next == *to || next.question().is_some() && find_step(simulator, &next, to, inputs) {
            return true;
        }
        inputs.pop();
    }
    false
}

fn format_route(simulator: &mut Simulator, root: &State, inputs: &[Input]) -> String {
    let mut state = root.clone();
    let mut entries = Vec::new();
    for &input in inputs {
        if input != Input::StartTurn {
            entries.push(log::entry(&simulator.rules, &state, input));
        }
        // The last step may be the one that fails.
        _ = simulator.step(&mut state, input);
    }
    format!("[{}]", entries.join(", "))
}
