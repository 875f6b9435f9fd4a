//! Estimates odds by playing random games (Monte Carlo sampling).
//!
//! Games are played in fixed batches, each with its own random generator, so a seed gives the same figures on any
//! number of threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::lanes::LaneTable;
use super::seat_sampler::SeatSampler;
use super::tally::Tally;
use super::{Model, direct};
use crate::analysis::Executor;
use crate::analysis::Simulator;
use crate::analysis::Work;
use crate::engine::error::Result;
use crate::engine::game::{SeededRng, Spinner, Strategy};
use crate::engine::rules::Rules;
use crate::engine::state::State;

/// A batch takes about a millisecond from a table, and ten through the transition function.
const TABLE_BATCH: u64 = 32_768;
const DIRECT_BATCH: u64 = 256;
/// The limits on sampling when the user has not asked for a number of games.
const UNASKED_GAMES: u64 = 1_000_000;
const UNASKED_WORK: Work = Work::seconds(4);
/// A spin that is looked up in a table costs about this many times `Work::EDGE`.
const TABLE_SPIN: u64 = 8;

pub struct Sampler<'a> {
    rules: &'a Arc<Rules>,
    model: &'a Model,
    strategies: &'a [Strategy],
    start: &'a State,
    seed: u64,
    spinner: Spinner,
    /// Built when first needed, since exact odds never need it.
    table: OnceLock<Lookup<'a>>,
}

enum Lookup<'a> {
    Independent(SeatSampler<'a>),
    Whole(LaneTable<'a>),
    /// Each spin goes through the transition function.
    None,
}

impl<'a> Sampler<'a> {
    pub fn new(
        rules: &'a Arc<Rules>,
        model: &'a Model,
        strategies: &'a [Strategy],
        start: &'a State,
        seed: u64,
    ) -> Self {
        Self {
            rules,
            model,
            strategies,
            start,
            seed,
            spinner: Spinner::new(rules),
            table: OnceLock::new(),
        }
    }

    fn table(&self) -> &Lookup<'a> {
        self.table.get_or_init(|| match self.model {
            Model::Independent(graphs) => {
                Lookup::Independent(SeatSampler::new(graphs, &self.spinner))
            }
            Model::Whole(graph) => LaneTable::new(graph).map_or(Lookup::None, Lookup::Whole),
            Model::Unlisted(_) => Lookup::None,
        })
    }

    pub fn run(&self, games: u64, executor: &dyn Executor) -> Result<Tally> {
        let size = if matches!(self.table(), Lookup::None) {
            DIRECT_BATCH
        } else {
            TABLE_BATCH
        };
        let batches = games.div_ceil(size);
        let next_batch = AtomicU64::new(0);
        let play_share = || {
            let mut simulator = Simulator::new(self.rules)?;
            let mut tally = Tally::default();
            let numbers = std::iter::repeat_with(|| next_batch.fetch_add(1, Relaxed));
            for number in numbers.take_while(|&number| number < batches) {
                let count = size.min(games - number * size);
                tally = tally.merge(self.batch(&mut simulator, number, count, Work::ENDLESS)?);
                executor.add_progress(count);
            }
            Ok(tally)
        };

        executor.set_progress("playing games", 0, games);
        let shares = Mutex::new(Vec::new());
        executor.run_in_parallel(batches as usize, &|| {
            let share: Result<Tally> = play_share();
            // A failure stops the other threads too.
            next_batch.store(batches, Relaxed);
            shares
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(share);
        });
        let shares = shares.into_inner().unwrap_or_else(PoisonError::into_inner);
        shares
            .into_iter()
            .try_fold(Tally::default(), |all, share| Ok(all.merge(share?)))
    }

    /// Plays a million games, or as many as a few seconds of work allow. It uses one thread, so that the number of
    /// games depends only on the seed.
    pub fn run_for_a_while(
        &self,
        simulator: &mut Simulator,
        executor: &dyn Executor,
    ) -> Result<Tally> {
        let deadline = simulator.work() + UNASKED_WORK;
        let mut tally = Tally::default();
        for number in 0.. {
            let work = simulator.work() + Work::EDGE * (TABLE_SPIN * tally.spins as u64);
            let count = DIRECT_BATCH.min(UNASKED_GAMES - tally.games());
            if count == 0 || work > deadline {
                break;
            }
            executor.set_progress("playing games", tally.games(), UNASKED_GAMES);
            tally = tally.merge(self.batch(simulator, number, count, deadline)?);
        }
        Ok(tally)
    }

    fn batch(
        &self,
        simulator: &mut Simulator,
        number: u64,
        games: u64,
        deadline: Work,
    ) -> Result<Tally> {
        let rng = &mut SeededRng::stream(self.seed, number);
        match self.table() {
            Lookup::Independent(table) => table.play(&self.spinner, rng, games),
            Lookup::Whole(table) => table.play(&self.spinner, rng, games),
            Lookup::None => {
                let sampler = direct::DirectSampler {
                    spinner: &self.spinner,
                    strategies: self.strategies,
                    start: self.start,
                    deadline,
                };
                sampler.play(simulator, rng, games)
            }
        }
    }
}
