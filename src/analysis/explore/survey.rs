//! Surveys a rule set, to find the basket sizes from which players spin and the answers that questions offer.
//!
//! It plays random games. If those meet no question or draw, it also lists the states, to find the rare basket sizes.

use std::collections::{BTreeMap, BTreeSet};

use super::{Answering, Explorer, explore_seats_separately};
use crate::analysis::Simulator;
use crate::engine::error::Result;
use crate::engine::game::{Game, SeededRng, Spinner};
use crate::engine::rules::{MessageId, Seat};
use crate::engine::state::{Asked, Input};

/// Enough spins to tell common basket sizes from rare ones, in a few milliseconds.
const SPINS: usize = 20_000;
/// A basket size that starts fewer spins than one in this many is rare.
const RARE: usize = 100;
/// The listing of a whole game stops after about this many states.
const STATES: usize = 20_000;

pub struct Survey {
    /// Each seat and basket size from which a spin is known to be possible.
    pub spins: BTreeSet<(Seat, i32)>,
    /// The basket sizes from which players commonly spin.
    pub common_baskets: Vec<i32>,
    /// The answers that each question has offered.
    pub answers: BTreeMap<MessageId, BTreeSet<String>>,
}

#[derive(PartialEq)]
enum Play {
    OnlySpins,
    HasQuestions,
}

impl Survey {
    pub fn new(game: &mut Game) -> Result<Self> {
        let mut survey = Self {
            spins: BTreeSet::new(),
            common_baskets: Vec::new(),
            answers: BTreeMap::new(),
        };
        // Listing a game with draws or questions can take seconds, to find only the very rarest baskets.
        if survey.play(game)? == Play::HasQuestions {
            return Ok(survey);
        }

        let simulator = &mut Simulator::new(&game.rules)?;
        let start = simulator.start()?;
        let whole = Explorer {
            most_states: STATES,
            ..Explorer::new(Answering::Everything, &())
        };
        let games = explore_seats_separately(simulator, Answering::Everything, &start)
            .unwrap_or_else(|| vec![whole.explore(simulator, &[start])]);
        let states = games.iter().flat_map(|game| game.states());
        survey
            .spins
            .extend(states.map(|state| (state.seat(), state.basket(state.seat()))));
        Ok(survey)
    }

    /// Plays random games, and records the spins and questions that come up.
    fn play(&mut self, game: &mut Game) -> Result<Play> {
        let mut play = Play::OnlySpins;
        let spinner = Spinner::new(&game.rules);
        let mut rng = SeededRng::new(0);
        let start = game.start(&mut Vec::new())?;
        let mut state = start.clone();
        let mut visits = BTreeMap::<i32, usize>::new();
        for _ in 0..SPINS {
            if state.ending().is_some() {
                state = start.clone();
                continue;
            }
            let input = if let Some(question) = state.question() {
                play = Play::HasQuestions;
                if let Asked::Player { prompt, .. } = question.asked {
                    let offered = question.options.iter().map(ToString::to_string);
                    self.answers.entry(prompt).or_default().extend(offered);
                }
                Input::Answer(rng.below(question.options.len()))
            } else if state.awaits(Input::StartTurn) {
                Input::StartTurn
            } else {
                let basket = state.basket(state.seat());
                self.spins.insert((state.seat(), basket));
                *visits.entry(basket).or_default() += 1;
                Input::Spin(spinner.spin(&mut rng))
            };
            game.step(&mut state, input, &mut Vec::new())?;
        }
        let spins: usize = visits.values().sum();
        visits.retain(|_, visits| *visits * RARE >= spins);
        self.common_baskets = visits.into_keys().collect();
        Ok(play)
    }
}
