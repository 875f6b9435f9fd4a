//! What can be known from the screen: the states that fit it, and how likely each is.

use indexmap::IndexMap;

use crate::analysis::explore::{Answering, Branch, Secrets, identity, unfold};
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::{Game, Strategy};
use crate::engine::state::{Input, State};
use crate::engine::transcript::{Cast, Narrator, Position};

/// Beliefs whose chances agree to one part in this many are one, and a state that is less likely is dropped.
const GRAIN: f64 = 1e10;
/// A person may give an answer that their seat's strategy never would. That is taken to be this likely.
const WHIM: f64 = 1e-13;

#[derive(Clone)]
pub struct Belief {
    /// There is at least one, and their chances add up to 1.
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

    /// Any of its states, for what they all share: whose turn it is, and what is asked.
    pub fn sample(&self) -> &State {
        &self.states[0].0
    }

    pub fn key(&self) -> u64 {
        let fold = |key, (state, chance): &(State, f64)| {
            fingerprint((key, identity(state), (chance * GRAIN).round() as u64))
        };
        self.states.iter().fold(0, fold)
    }

    fn of(mut states: Vec<(State, f64)>) -> Self {
        states.sort_by_cached_key(|(state, _)| identity(state));
        states.dedup_by(|(state, chance), (kept, sum)| {
            (identity(state) == identity(kept))
                .then(|| *sum += *chance)
                .is_some()
        });
        let total = |states: &[(State, f64)]| states.iter().map(|(_, chance)| chance).sum::<f64>();
        let least = total(&states) / GRAIN;
        states.retain(|&(_, chance)| chance >= least);
        let total = total(&states);
        states.iter_mut().for_each(|(_, chance)| *chance /= total);
        Self {
            states,
            hidden_choice: None,
        }
    }

    /// Each thing that the screen can show after an input, with its chance and what is then believed.
    pub fn after(
        &self,
        game: &mut Game,
        answering: Answering,
        input: Option<Input>,
    ) -> Result<IndexMap<u64, (f64, Self)>> {
        let mut sights = IndexMap::<u64, Vec<(State, f64)>>::new();
        for (state, chance) in &self.states {
            for branch in unfold(game, answering, state, input)? {
                sights
                    .entry(sight(game, &branch))
                    .or_default()
                    .push((branch.state, chance * branch.chance));
            }
        }
        let believed = |states: Vec<(State, f64)>| {
            (
                states.iter().map(|(_, chance)| chance).sum(),
                Self::of(states),
            )
        };
        Ok(sights
            .into_iter()
            .map(|(sight, states)| (sight, believed(states)))
            .collect())
    }

    /// What is believed at the start of a game, and after each of its inputs. Only `best`'s own answers are known.
    ///
    /// In the middle of a spin's draws the screen is not yet settled. Then the belief is as it was, unless nothing is hidden.
    pub fn along(game: &mut Game, strategies: &[Strategy], inputs: &[Input]) -> Result<Vec<Self>> {
        let answering = Answering::Strategies(strategies);
        let start = game.start(&mut Vec::new())?;
        let mut truth = Branch::after(game, &start, None, 1.0)?;
        let (mut belief, mut last_input) = (Self::sure(start), None);
        let (mut secrets, mut is_open) = (Secrets::default(), true);
        let mut beliefs = Vec::new();
        for next in inputs.iter().copied().map(Some).chain([None]) {
            let chooser = truth.state.question().map(|question| question.chooser());
            let is_settled = chooser.is_none_or(|chooser| {
                chooser.is_some_and(|seat| strategies[seat.index()] == Strategy::Best)
            });
            if is_open && (chooser.is_some() || belief.states.len() > 1) {
                let spun = Secrets::of(
                    game,
                    answering,
                    belief.sample(),
                    last_input.filter(|input| !matches!(input, Input::Answer(_))),
                )?;
                secrets.choice = secrets.choice.or(spun.choice);
                secrets.has_draw = spun.has_draw;
            }
            is_open = false;
            let is_plain = belief.states.len() == 1 && !secrets.has_draw;
            if is_settled {
                let sight = sight(game, &truth);
                let fitting = if is_plain {
                    None
                } else {
                    belief
                        .after(game, answering, last_input)?
                        .swap_remove(&sight)
                };
                let mut states = fitting.map_or(Vec::new(), |(_, fitting)| fitting.states);
                states.push((truth.state.clone(), WHIM));
                (belief, last_input, is_open) = (Self::of(states), next, true);
                secrets.has_draw &= chooser.is_some();
            }
            let known = if is_plain && !is_settled {
                Self::sure(truth.state.clone())
            } else {
                belief.clone()
            };
            beliefs.push(Self {
                hidden_choice: secrets.choice.clone(),
                ..known
            });
            truth = Branch::after(game, &truth.state, next, 1.0)?;
        }
        Ok(beliefs)
    }
}

/// All that a branch shows: the script's lines, and the frame's, such as the standings.
fn sight(game: &Game, branch: &Branch) -> u64 {
    let mut frame = Vec::new();
    if branch.state.question().is_none() && branch.state.ending().is_none() {
        let narrator = Narrator {
            rules: &game.rules,
            cast: &Cast::new(&game.rules, &[]),
        };
        let mut at = Position {
            round: 1,
            ..Position::at_start(branch.state.clone())
        };
        let mut lines = narrator.tell(&branch.events, &mut at);
        lines.extend(narrator.lead_in(&at));
        frame.extend(
            lines
                .into_iter()
                .filter(|line| !line.is_scripts())
                .map(|line| line.text),
        );
    }
    fingerprint((branch.seen, frame))
}
