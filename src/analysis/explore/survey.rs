//! What there is to see under a rule set: where players spin from, and what they are asked.

use std::collections::{BTreeMap, BTreeSet};

use super::{Answering, Explorer, apart};
use crate::engine::error::Result;
use crate::engine::game::{Chance, Game, Spinner};
use crate::engine::rules::{MessageId, Seat};
use crate::engine::state::{Asked, Input};

/// Enough spins to tell common basket sizes from rare ones, in a few milliseconds.
const SPINS: usize = 20_000;
/// A basket size that starts fewer spins than one in this many is rare.
const RARE: usize = 100;
/// Larger games are only played, not listed.
const STATES: usize = 20_000;

pub struct Survey {
    /// Each seat and basket size from which a spin is known to be possible.
    pub spins: BTreeSet<(Seat, i32)>,
    /// The basket sizes from which players commonly spin.
    pub common_baskets: Vec<i32>,
    /// The answers that each question has offered.
    pub answers: BTreeMap<MessageId, BTreeSet<String>>,
}

impl Survey {
    pub fn new(game: &mut Game) -> Result<Self> {
        let mut survey = Self {
            spins: BTreeSet::new(),
            common_baskets: Vec::new(),
            answers: BTreeMap::new(),
        };
        survey.play(game)?;

        let start = game.start(&mut Vec::new())?;
        let whole = Explorer {
            most_states: STATES,
            ..Explorer::new(Answering::Everything, &())
        };
        let games = apart(game, Answering::Everything, &start)
            .unwrap_or_else(|| vec![whole.explore(game, &[start])]);
        let states = games.iter().flat_map(|game| game.states());
        survey
            .spins
            .extend(states.map(|state| (state.seat(), state.basket(state.seat()))));
        Ok(survey)
    }

    fn play(&mut self, game: &mut Game) -> Result<()> {
        let spinner = Spinner::new(&game.rules);
        let mut chance = Chance::new(0);
        let start = game.start(&mut Vec::new())?;
        let mut state = start.clone();
        let mut visits = BTreeMap::<i32, usize>::new();
        for _ in 0..SPINS {
            if state.ending().is_some() {
                state = start.clone();
                continue;
            }
            let input = if let Some(question) = state.question() {
                if let Asked::Player { prompt, .. } = question.asked {
                    let offered = question.options.iter().map(ToString::to_string);
                    self.answers.entry(prompt).or_default().extend(offered);
                }
                Input::Answer(chance.below(question.options.len()))
            } else if state.awaits(Input::StartTurn) {
                Input::StartTurn
            } else {
                let basket = state.basket(state.seat());
                self.spins.insert((state.seat(), basket));
                *visits.entry(basket).or_default() += 1;
                Input::Spin(spinner.spin(&mut chance))
            };
            game.step(&mut state, input, &mut Vec::new())?;
        }
        let spins: usize = visits.values().sum();
        visits.retain(|_, visits| *visits * RARE >= spins);
        self.common_baskets = visits.into_keys().collect();
        Ok(())
    }
}
