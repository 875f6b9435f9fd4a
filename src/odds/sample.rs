//! Sampled odds. Games are dealt in fixed batches, each with its own generator, so a seed
//! gives the same figures on any number of threads.

use std::sync::Arc;

use rayon::prelude::*;

use super::graph::{self, Graph};
use super::tally::Tally;
use super::walk::Table;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::workers::{self, Progress};
use crate::game::{self, Chance, Game, Spinner, StrategyId};
use crate::rules::Rules;
use crate::state::{Input, State};

pub struct Sampler<'a> {
    rules: &'a Arc<Rules>,
    spinner: Spinner,
    /// Without one, each spin goes through the transition function.
    table: Option<Table<'a>>,
    strategies: &'a [StrategyId],
    seed: u64,
}

impl<'a> Sampler<'a> {
    pub fn new(
        rules: &'a Arc<Rules>,
        graph: Option<&'a Graph>,
        strategies: &'a [StrategyId],
        seed: u64,
    ) -> Self {
        Self {
            rules,
            spinner: Spinner::new(rules),
            table: graph.and_then(Table::new),
            strategies,
            seed,
        }
    }

    /// A million games, or fewer if a trial shows that they would take more than some seconds.
    pub fn affordable_games(&self) -> Result<u64> {
        const TRIAL: u64 = 100;
        const SPINS: u128 = 100_000_000;
        let spins = self.run(TRIAL, 1, &())?.spins.max(1);
        Ok((SPINS * u128::from(TRIAL) / spins / 1_000 * 1_000).clamp(1_000, 1_000_000) as u64)
    }

    pub fn run(&self, games: u64, jobs: usize, progress: &dyn Progress) -> Result<Tally> {
        let size: u64 = if self.table.is_some() { 32_768 } else { 256 };
        let batches = games.div_ceil(size);
        let batch = |game: &mut Option<Game>, number: u64| {
            let (mut chance, count) = (
                Chance::stream(self.seed, number),
                size.min(games - number * size),
            );
            let tally = match (&self.table, game) {
                (Some(table), _) => table.play(&self.spinner, &mut chance, count),
                (None, Some(game)) => self.play(game, &mut chance, count),
                (None, none) => self.play(none.insert(Game::new(self.rules)?), &mut chance, count),
            };
            progress.advance(count);
            tally
        };
        progress.stage("playing games", 0, games);
        workers::together(jobs.min(batches as usize), || {
            (0..batches)
                .into_par_iter()
                .map_init(|| None, batch)
                .try_reduce(Tally::default, |a, b| Ok(a.merge(b)))
        })?
    }

    fn play(&self, game: &mut Game, chance: &mut Chance, games: u64) -> Result<Tally> {
        let (start, mut tally, mut events) =
            (State::start(self.rules), Tally::default(), Vec::new());
        for _ in 0..games {
            let (mut state, mut rounds, mut spins) = (start.copy(), 0, 0);
            let ending = loop {
                events.clear();
                let input = match (state.ending(), state.question()) {
                    (Some(ending), _) => break ending,
                    (None, Some(question)) => {
                        let picks =
                            game.advise(&state, self.strategies[question.seat], &mut events)?;
                        Input::Answer(picks[chance.below(picks.len())])
                    }
                    (None, None) if spins == limits::GAME_SPINS => return Err(game::endless()),
                    (None, None) => {
                        (rounds, spins) = (rounds + usize::from(state.opens_round()), spins + 1);
                        Input::Spin(self.spinner.spin(chance))
                    }
                };
                game.step(&mut state, input, &mut events)?;
            };
            tally.add(graph::ending(ending), rounds, spins as u64);
        }
        Ok(tally)
    }
}
