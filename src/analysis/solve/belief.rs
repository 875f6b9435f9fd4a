//! A belief state: the states that fit all that the screen has shown, and how likely each is.
//!
//! In the Monty Hall game, a player who has chosen door 1 and seen door 3 opened believes in two states. The car is
//! behind door 1 with chance 1/3, and behind door 2 with chance 2/3.

use indexmap::IndexMap;

use crate::analysis::Simulator;
use crate::analysis::explore::{Answering, Branch, identity, unfold};
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::rules::Rules;
use crate::engine::state::{Input, State};
use crate::engine::transcript::{LineRenderer, Lineup, Position};

/// Chances are compared to one part in this many. A state that is less likely than that is dropped from a belief.
const PRECISION: f64 = 1e10;

/// A hash of all that the screen shows after an input.
pub type Observation = u64;

#[derive(Clone)]
pub struct Belief {
    /// Each state with its chance. There is at least one state, and the chances add up to 1.
    pub states: Vec<(State, f64)>,
    /// A question whose answer by `best` has been hidden earlier in the game.
    pub hidden_choice: Option<String>,
}

impl Belief {
    pub fn sure(state: State) -> Self {
        Self {
            states: vec![(state, 1.0)],
            hidden_choice: None,
        }
    }

    /// Builds a belief from weighted states. The weights need not add up to 1, and a state may appear more than once.
    pub(super) fn from_weights(mut weighted: Vec<(State, f64)>) -> Self {
        weighted.sort_by_cached_key(|(state, _)| identity(state));
        let mut states: Vec<(State, f64)> = Vec::new();
        for (state, weight) in weighted {
            match states.last_mut() {
                Some((last, sum)) if identity(last) == identity(&state) => *sum += weight,
                _ => states.push((state, weight)),
            }
        }
        let least = total(&states) / PRECISION;
        states.retain(|&(_, weight)| weight >= least);
        let total = total(&states);
        for (_, weight) in &mut states {
            *weight /= total;
        }
        Self {
            states,
            hidden_choice: None,
        }
    }

    /// Returns one of the states, for reading what they all share: whose turn it is, and what is asked.
    pub fn any_state(&self) -> &State {
        &self.states[0].0
    }

    /// Returns a hash that is equal for beliefs with the same states and, after rounding, the same chances.
    pub fn key(&self) -> u64 {
        let fold = |key, (state, chance): &(State, f64)| {
            fingerprint((key, identity(state), (chance * PRECISION).round() as u64))
        };
        self.states.iter().fold(0, fold)
    }

    /// Applies Bayes's rule. Returns each observation that can follow an input, with its chance and the belief that it
    /// leads to.
    pub fn after(
        &self,
        simulator: &mut Simulator,
        answering: Answering,
        input: Option<Input>,
    ) -> Result<IndexMap<Observation, (f64, Self)>> {
        let mut by_observation = IndexMap::<Observation, Vec<(State, f64)>>::new();
        for (state, chance) in &self.states {
            for branch in unfold(simulator, answering, state, input)? {
                let states = by_observation
                    .entry(observation(&simulator.rules, &branch))
                    .or_default();
                states.push((branch.state, chance * branch.chance));
            }
        }
        let believed = |(seen, states): (Observation, Vec<_>)| {
            (seen, (total(&states), Self::from_weights(states)))
        };
        Ok(by_observation.into_iter().map(believed).collect())
    }
}

fn total(states: &[(State, f64)]) -> f64 {
    states.iter().map(|(_, weight)| weight).sum()
}

/// Hashes what the screen shows at a branch: the script's lines, and also the dialogue's, such as the standings.
pub(super) fn observation(rules: &Rules, branch: &Branch) -> Observation {
    let mut dialogue = Vec::new();
    if branch.state.question().is_none() && branch.state.ending().is_none() {
        let renderer = LineRenderer {
            rules,
            lineup: &Lineup::new(rules, &[]),
        };
        let mut at = Position {
            round: 1,
            ..Position::at_start(branch.state.clone())
        };
        let mut lines = renderer.render_events(&branch.events, &mut at);
        lines.extend(renderer.lines_before_input(&at));
        dialogue.extend(lines.into_iter().map(|line| line.text));
    }
    fingerprint((branch.seen, dialogue))
}
