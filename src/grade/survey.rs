//! What there is to see under a rule set, learnt by playing it for a while.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::error::Result;
use crate::game::{Chance, Game, Spinner};
use crate::rules::MessageId;
use crate::state::{Input, State};

const SPINS: usize = 20_000;
/// A basket size that starts fewer spins than one in this many is not waited for.
const RARE: usize = 100;

pub struct Survey {
    /// The basket sizes from which players commonly spin.
    pub baskets: Vec<i32>,
    /// The answers that each question has offered.
    pub answers: BTreeMap<MessageId, BTreeSet<String>>,
}

impl Survey {
    pub fn new(game: &mut Game) -> Result<Self> {
        let (spinner, mut chance, start) = (
            Spinner::new(&game.rules),
            Chance::new(0),
            State::start(&game.rules),
        );
        let (mut state, mut visits, mut answers) = (
            start.clone(),
            BTreeMap::new(),
            BTreeMap::<_, BTreeSet<_>>::new(),
        );
        for _ in 0..SPINS {
            if state.ending().is_some() {
                state = start.clone();
            }
            let input = match state.question() {
                Some(question) => {
                    answers
                        .entry(question.message)
                        .or_default()
                        .extend(question.options.iter().map(ToString::to_string));
                    Input::Answer(chance.below(question.options.len()))
                }
                None => {
                    *visits.entry(state.cells[state.seat]).or_insert(0) += 1;
                    Input::Spin(spinner.spin(&mut chance))
                }
            };
            game.step(&mut state, input, &mut Vec::new())?;
        }
        let spins: usize = visits.values().sum();
        let is_common = |&(basket, visits): &(i32, usize)| basket == 0 || visits * RARE >= spins;
        Ok(Self {
            baskets: visits
                .into_iter()
                .filter(is_common)
                .map(|(basket, _)| basket)
                .collect(),
            answers,
        })
    }
}
