//! Spells out the way to a state that an exploration found, as a log's list of spins.

use super::Exploration;
use super::notes::ScriptFailure;
use crate::engine::error::Error;
use crate::engine::game::Game;
use crate::engine::log;
use crate::engine::state::{Input, State};

impl Exploration {
    /// A short way from `root` to a failure.
    pub fn route_to_failure(
        &self,
        game: &mut Game,
        root: &State,
        failure: &ScriptFailure,
    ) -> String {
        let mut inputs = failure
            .from
            .map(|number| self.inputs_to(game, root, number as usize))
            .unwrap_or_default();
        inputs.extend(&failure.inputs);
        spell(game, root, &inputs)
    }

    /// The first failure, with the way to it.
    pub fn first_error(&self, game: &mut Game, root: &State) -> Option<Error> {
        let failure = self.failures.first()?;
        let route = self.route_to_failure(game, root, failure);
        Some(
            failure
                .error
                .clone()
                .note(format!("reached by the spins {route}")),
        )
    }

    /// A short way from `root` to a state from which the game cannot end. It may be `[]`.
    pub fn route_to_dead_end(&self, game: &mut Game, root: &State) -> Option<String> {
        if self.stopped_by.is_some() {
            return None;
        }
        let can_end = self.graph.can_end();
        let number = self.spins.iter().position(|&spin| !can_end[spin])?;
        let inputs = self.inputs_to(game, root, number);
        Some(spell(game, root, &inputs))
    }

    /// Only each state's parent is kept, so the inputs between the two are found again.
    fn inputs_to(&self, game: &mut Game, root: &State, number: usize) -> Vec<Input> {
        let parent =
            |&number: &usize| Some(self.parents[number] as usize).filter(|&it| it != number);
        let ancestry: Vec<usize> = std::iter::successors(Some(number), parent).collect();
        let mut inputs = Vec::new();
        let mut from = root.clone();
        for &number in ancestry.iter().rev() {
            let to = self.states.get(number);
            if from != to {
                find_step(game, &from, &to, &mut inputs);
            }
            from = to;
        }
        inputs
    }
}

/// Adds to `inputs` a spin and its answers that lead from one state to the other.
fn find_step(game: &mut Game, from: &State, to: &State, inputs: &mut Vec<Input>) -> bool {
    for input in game.inputs(from) {
        let mut next = from.clone();
        if game.step(&mut next, input, &mut Vec::new()).is_err() {
            continue;
        }
        inputs.push(input);
        if next == *to || next.question().is_some() && find_step(game, &next, to, inputs) {
            return true;
        }
        inputs.pop();
    }
    false
}

fn spell(game: &mut Game, root: &State, inputs: &[Input]) -> String {
    let mut state = root.clone();
    let mut entries = Vec::new();
    for &input in inputs {
        if input != Input::StartTurn {
            entries.push(log::entry(&game.rules, &state, input));
        }
        // The last step may be the one that fails.
        _ = game.step(&mut state, input, &mut Vec::new());
    }
    format!("[{}]", entries.join(", "))
}
