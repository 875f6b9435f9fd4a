//! Follows one real game, input by input, and keeps the belief that a `best` player is entitled to.
//!
//! Such a player knows its own answers and what the screen has shown, but no draw or other answer that was not shown.
//! If the log says that the car is behind door 2, the belief still gives each door a chance of 1/3 until the screen
//! shows more. The belief changes only at *decision points*: where the game waits for a spin or for an answer by
//! `best`, or has ended.

use super::Belief;
use super::belief::observation;
use crate::analysis::Simulator;
use crate::analysis::explore::{Answering, Branch, HiddenInformation};
use crate::engine::error::Result;
use crate::engine::game::Strategy;
use crate::engine::state::Input;

/// A person may give an answer that their seat's strategy never would, and then no state would fit the screen. The true
/// state is always added with this weight, so that the belief is never empty.
const OFF_STRATEGY_CHANCE: f64 = 1e-13;

pub struct BeliefTracker {
    strategies: Vec<Strategy>,
    /// Every input so far.
    inputs: Vec<Input>,
    /// Where the game really stands.
    truth: Branch,
    /// The belief at the last decision point, and the input that came next.
    belief: Belief,
    input_since: Option<Input>,
    /// What the spin that is being played hides, and any answer that has been hidden earlier.
    hidden: HiddenInformation,
}

impl BeliefTracker {
    /// Creates a tracker at the start of a game.
    pub fn new(simulator: &mut Simulator, strategies: &[Strategy]) -> Result<Self> {
        let start = simulator.start()?;
        let mut tracker = Self {
            strategies: strategies.to_vec(),
            inputs: Vec::new(),
            truth: Branch::after(simulator, &start, None, 1.0)?,
            belief: Belief::sure(start),
            input_since: None,
            hidden: HiddenInformation::default(),
        };
        tracker.find_what_is_hidden(simulator)?;
        tracker.update_belief(simulator)?;
        Ok(tracker)
    }

    /// Returns the belief at the start of a game, and after each of its inputs.
    pub fn along(
        simulator: &mut Simulator,
        strategies: &[Strategy],
        inputs: &[Input],
    ) -> Result<Vec<Belief>> {
        let mut tracker = Self::new(simulator, strategies)?;
        let mut beliefs = vec![tracker.belief()];
        for &input in inputs {
            tracker.push(simulator, input)?;
            beliefs.push(tracker.belief());
        }
        Ok(beliefs)
    }

    /// Follows the game to the end of `inputs`. It starts again only if `inputs` does not extend the inputs so far.
    pub fn catch_up(&mut self, simulator: &mut Simulator, inputs: &[Input]) -> Result<()> {
        if !inputs.starts_with(&self.inputs) {
            *self = Self::new(simulator, &self.strategies)?;
        }
        for &input in &inputs[self.inputs.len()..] {
            self.push(simulator, input)?;
        }
        Ok(())
    }

    /// Returns the true state if nothing is hidden, and otherwise the belief at the last decision point.
    pub fn belief(&self) -> Belief {
        let mut belief = if self.is_all_shown() {
            Belief::sure(self.truth.state.clone())
        } else {
            self.belief.clone()
        };
        belief.hidden_choice.clone_from(&self.hidden.choice);
        belief
    }

    fn push(&mut self, simulator: &mut Simulator, input: Input) -> Result<()> {
        let was_at_decision_point = self.is_at_decision_point();
        self.truth = Branch::after(simulator, &self.truth.state, Some(input), 1.0)?;
        self.inputs.push(input);
        if was_at_decision_point {
            self.input_since = Some(input);
            self.find_what_is_hidden(simulator)?;
        }
        self.update_belief(simulator)
    }

    fn is_at_decision_point(&self) -> bool {
        match self.truth.state.question() {
            None => true,
            Some(question) => question
                .chooser()
                .is_some_and(|seat| self.strategies[seat] == Strategy::Best),
        }
    }

    fn is_all_shown(&self) -> bool {
        self.belief.states.len() == 1 && !self.hidden.has_draw
    }

    /// Looks at all the ways that the input after the last decision point could have gone.
    fn find_what_is_hidden(&mut self, simulator: &mut Simulator) -> Result<()> {
        if self.truth.state.question().is_none() && self.belief.states.len() == 1 {
            return Ok(());
        }
        // An answer is part of a spin that has begun, so the rest of that spin is looked at as a whole.
        let spin = self
            .input_since
            .filter(|input| !matches!(input, Input::Answer(_)));
        let answering = Answering::Strategies(&self.strategies);
        let found = HiddenInformation::of(simulator, answering, self.belief.any_state(), spin)?;
        self.hidden.has_draw = found.has_draw;
        self.hidden.choice = self.hidden.choice.take().or(found.choice);
        Ok(())
    }

    fn update_belief(&mut self, simulator: &mut Simulator) -> Result<()> {
        if !self.is_at_decision_point() {
            return Ok(());
        }
        let mut states = Vec::new();
        if !self.is_all_shown() {
            let answering = Answering::Strategies(&self.strategies);
            let mut beliefs = self.belief.after(simulator, answering, self.input_since)?;
            if let Some((_, fitting)) =
                beliefs.swap_remove(&observation(&simulator.rules, &self.truth))
            {
                states = fitting.states;
            }
        }
        states.push((self.truth.state.clone(), OFF_STRATEGY_CHANCE));
        self.belief = Belief::from_weights(states);
        if self.truth.state.question().is_none() {
            self.hidden.has_draw = false;
        }
        Ok(())
    }
}
