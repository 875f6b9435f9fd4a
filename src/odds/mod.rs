//! How long a game lasts and who wins it: exactly where the states can be listed, else by sampling.

mod exact;
mod explore;
mod figures;
mod graph;
mod sample;
mod states;
mod tally;
mod walk;

pub use explore::{Answering, Fault, STATES, explore};
pub use figures::{Estimate, Figures, Method, PERCENTILES};

use crate::base::error::Result;
use crate::base::text::thousands;
use crate::base::workers::Progress;
use crate::game::{Game, StrategyId};
use sample::Sampler;

pub struct Odds<'a> {
    /// Asks for sampling.
    pub games: Option<u64>,
    pub seed: u64,
    pub jobs: usize,
    pub progress: &'a dyn Progress,
}

impl Odds<'_> {
    pub fn of(&self, game: &mut Game, strategies: &[StrategyId]) -> Result<Figures> {
        // A table of every state makes sampling far quicker, but is not worth building for a few games.
        let budget = self
            .games
            .map_or(STATES, |games| STATES.min((games / 2) as usize));
        let mut exploration = explore(
            game,
            Answering::Strategies(strategies),
            budget,
            self.progress,
        );
        if let Some(fault) = exploration.faults.pop() {
            return Err(fault
                .error
                .note(format!("reached by the spins {}", fault.route)));
        }
        let mut graph = exploration.complete.then_some(exploration.graph);
        graph.iter_mut().for_each(graph::Graph::cut_dead_ends);

        let why = match (&graph, self.games) {
            (_, Some(_)) => None,
            (None, None) => Some(format!(
                "these rules reach more than {} states",
                thousands(STATES)
            )),
            (Some(graph), None) => match exact::solve(graph, self.progress) {
                Some(figures) => return Ok(figures),
                None => Some("games are too long to solve exactly".to_owned()),
            },
        };
        let sampler = Sampler::new(&game.rules, graph.as_ref(), strategies, self.seed);
        let games = self.games.map_or_else(|| sampler.affordable_games(), Ok)?;
        let tally = sampler.run(games, self.jobs, self.progress)?;
        Ok(tally.figures(
            game.rules.seats,
            Method::Sampled {
                games,
                seed: self.seed,
                why,
            },
        ))
    }
}
