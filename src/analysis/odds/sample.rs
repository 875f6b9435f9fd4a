//! Sampled odds. Games are dealt in fixed batches, each with its own generator, so a seed gives the
//! same figures on any number of threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::lanes::LaneTable;
use super::side_by_side::SideBySide;
use super::tally::Tally;
use super::{Model, direct};
use crate::analysis::Crew;
use crate::engine::error::Result;
use crate::engine::game::{Chance, Game, Spinner, Strategy};
use crate::engine::rules::Rules;
use crate::engine::state::State;
use crate::engine::work::Work;

/// A batch takes about a millisecond from a table, and ten through the transition function.
const TABLE_BATCH: u64 = 32_768;
const DIRECT_BATCH: u64 = 256;
/// What is played when nobody has asked for a number of games.
const UNASKED_GAMES: u64 = 1_000_000;
const UNASKED_WORK: Work = Work::seconds(4);
/// A spin that is looked up in a table costs about this many edges.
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
    Apart(SideBySide<'a>),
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
            Model::Apart(graphs) => Lookup::Apart(SideBySide::new(graphs, &self.spinner)),
            Model::Whole(graph) => LaneTable::new(graph).map_or(Lookup::None, Lookup::Whole),
            Model::Unlisted(_) => Lookup::None,
        })
    }

    pub fn run(&self, games: u64, crew: &dyn Crew) -> Result<Tally> {
        let size = if matches!(self.table(), Lookup::None) {
            DIRECT_BATCH
        } else {
            TABLE_BATCH
        };
        let batches = games.div_ceil(size);
        let next_batch = AtomicU64::new(0);
        let play_share = || {
            let mut game = Game::silent(self.rules)?;
            let mut tally = Tally::default();
            let numbers = std::iter::repeat_with(|| next_batch.fetch_add(1, Relaxed));
            for number in numbers.take_while(|&number| number < batches) {
                let count = size.min(games - number * size);
                tally = tally.merge(self.batch(&mut game, number, count, Work::ENDLESS)?);
                crew.advance(count);
            }
            Ok(tally)
        };

        crew.stage("playing games", 0, games);
        let shares = Mutex::new(Vec::new());
        crew.together(batches as usize, &|| {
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

    /// Plays a million games, or as many as some seconds allow. It is one thread's work, so that
    /// the seed alone decides how many that is.
    pub fn run_for_a_while(&self, game: &mut Game, crew: &dyn Crew) -> Result<Tally> {
        let deadline = game.work() + UNASKED_WORK;
        let mut tally = Tally::default();
        for number in 0.. {
            let work = game.work() + Work::EDGE * (TABLE_SPIN * tally.spins as u64);
            let count = DIRECT_BATCH.min(UNASKED_GAMES - tally.games());
            if count == 0 || work > deadline {
                break;
            }
            crew.stage("playing games", tally.games(), UNASKED_GAMES);
            tally = tally.merge(self.batch(game, number, count, deadline)?);
        }
        Ok(tally)
    }

    fn batch(&self, game: &mut Game, number: u64, games: u64, deadline: Work) -> Result<Tally> {
        let chance = &mut Chance::stream(self.seed, number);
        match self.table() {
            Lookup::Apart(table) => table.play(&self.spinner, chance, games),
            Lookup::Whole(table) => table.play(&self.spinner, chance, games),
            Lookup::None => {
                let player = direct::DirectSampler {
                    spinner: &self.spinner,
                    strategies: self.strategies,
                    start: self.start,
                    deadline,
                };
                player.play(game, chance, games)
            }
        }
    }
}
