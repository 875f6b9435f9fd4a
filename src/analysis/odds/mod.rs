//! Works out how long a game lasts and who wins it: exactly if the states can be listed, and otherwise by sampling.
//!
//! `exact` does the exact calculation, with `schedule`, `column` and `round_odds`. `sample` does Monte Carlo sampling,
//! with `seat_sampler`, `lanes` or `direct`. Both give `Figures`.

mod column;
mod direct;
mod exact;
mod figures;
mod histogram;
mod lanes;
mod review;
mod round_odds;
mod sample;
mod schedule;
mod seat_sampler;
mod tally;

pub use figures::{Estimate, Figures, Method, PERCENTILES};
pub use histogram::Histogram;
pub use review::{ReviewStep, review};

use crate::analysis::Executor;
use crate::analysis::Simulator;
use crate::analysis::explore::{self, Answering, Explorer, Graph};
use crate::analysis::solve::{BeliefTracker, Solution};
use crate::engine::error::{Error, Result};
use crate::engine::game::Strategy;
use crate::engine::state::{Input, State};
use figures::Elapsed;
use round_odds::RoundOdds;
use sample::Sampler;

/// Playing fewer games than this is quicker than listing any states to sample from.
const GAMES_WORTH_A_TABLE: u64 = 1_000;

pub struct OddsJob<'a> {
    /// The number of games to sample. With `None`, the odds are exact if possible.
    pub games: Option<u64>,
    pub seed: u64,
    pub executor: &'a dyn Executor,
}

/// The position from which the odds are worked out.
#[derive(Clone)]
pub struct Start {
    pub state: State,
    /// The round that has been reached, and the spins that have been taken.
    pub round: usize,
    pub spins: usize,
    /// The inputs that led here, from which a `best` player's belief is worked out.
    pub inputs: Vec<Input>,
}

/// A game with its strategies, in the smallest form that can be found.
enum Model {
    /// One graph for each seat.
    Independent(Vec<Graph>),
    Whole(Graph),
    /// The states were not listed, for this reason.
    Unlisted(String),
}

impl Start {
    pub fn new_game(simulator: &mut Simulator) -> Result<Self> {
        let state = simulator.start()?;
        let round = if state.question().is_some() {
            0
        } else {
            state.order.rounds_begun.into()
        };
        Ok(Self {
            state,
            round,
            spins: 0,
            inputs: Vec::new(),
        })
    }

    /// Returns the rounds and spins before this position, less the rounds that the model's start node counts itself.
    fn elapsed(&self, model: &Model) -> Elapsed {
        let opened = match model {
            Model::Independent(_) => 1,
            _ if self.state.question().is_some() || self.state.ending().is_some() => 0,
            _ => self.state.order.rounds_begun.into(),
        };
        Elapsed {
            rounds: self.round - opened,
            spins: self.spins,
        }
    }
}

impl OddsJob<'_> {
    pub fn of(
        &self,
        simulator: &mut Simulator,
        strategies: &[Strategy],
        start: &Start,
    ) -> Result<Figures> {
        let is_a_few_games = self.games.is_some_and(|games| games < GAMES_WORTH_A_TABLE);
        if is_a_few_games && !strategies.contains(&Strategy::Best) {
            let model = Model::Unlisted("only a few games were asked for".to_owned());
            return self.figures(simulator, strategies, start, &model);
        }
        self.executor.set_progress("exploring each seat", 0, 0);
        let seat_games = explore::explore_seats_separately(
            simulator,
            Answering::Strategies(strategies),
            &start.state,
        );
        let Some(seat_games) = seat_games else {
            return self.of_whole_game(simulator, strategies, start);
        };
        let graphs = seat_games.into_iter().map(|game| game.graph).collect();
        self.figures(simulator, strategies, start, &Model::Independent(graphs))
    }

    /// Returns the odds from the start, with every seat playing its default strategy.
    pub fn of_new_game(&self, simulator: &mut Simulator) -> Result<Figures> {
        let strategies = simulator.seat_strategies.clone();
        let start = Start::new_game(simulator)?;
        self.of(simulator, &strategies, &start)
    }

    /// Returns the same figures as `of`, without trying to explore one seat at a time.
    pub fn of_whole_game(
        &self,
        simulator: &mut Simulator,
        strategies: &[Strategy],
        start: &Start,
    ) -> Result<Figures> {
        let roots = std::slice::from_ref(&start.state);
        if strategies.contains(&Strategy::Best) {
            let beliefs = BeliefTracker::along(simulator, strategies, &start.inputs)?;
            let now = &beliefs[start.inputs.len()];
            let (mut graph, regret) =
                Solution::played_out(simulator, strategies, now, self.executor)?;
            graph.cut_dead_ends();
            let figures = self.figures(simulator, strategies, start, &Model::Whole(graph))?;
            return Ok(Figures {
                regret: Some(regret),
                ..figures
            });
        }

        let mut explorer = Explorer::new(Answering::Strategies(strategies), self.executor);
        // A table of every state makes sampling far quicker, but is not worth building for a few games.
        if let Some(games) = self.games {
            explorer.most_states = explore::STATES.min((games / 2) as usize);
        }
        let exploration = explorer.explore(simulator, roots);
        if let Some(error) = exploration.first_error(simulator, &start.state) {
            return Err(error);
        }
        let model = match exploration.into_graph() {
            Ok(mut graph) => {
                graph.cut_dead_ends();
                Model::Whole(graph)
            }
            Err(limit) => Model::Unlisted(limit.to_string()),
        };
        self.figures(simulator, strategies, start, &model)
    }

    fn figures(
        &self,
        simulator: &mut Simulator,
        strategies: &[Strategy],
        start: &Start,
        model: &Model,
    ) -> Result<Figures> {
        let seats = simulator.rules.seat_count();
        let elapsed = start.elapsed(model);
        let rules = simulator.rules.clone();
        let sampler = Sampler::new(&rules, model, strategies, &start.state, self.seed);
        if let Some(games) = self.games {
            let tally = sampler.run(games, self.executor)?;
            return Ok(tally.figures(seats, elapsed, self.seed, None));
        }
        let why = match self.exact(model) {
            Ok((round_odds, states)) => {
                return Ok(round_odds.figures(seats, elapsed, Method::Exact { states }));
            }
            Err(why) => why,
        };
        let tally = sampler.run_for_a_while(simulator, self.executor);
        let tally = tally
            .map_err(|error: Error| error.note(format!("there are no exact odds either: {why}")))?;
        Ok(tally.figures(seats, elapsed, self.seed, Some(why)))
    }

    /// Returns the odds of each round and the number of states, or the reason why there are no exact odds.
    fn exact(&self, model: &Model) -> Result<(RoundOdds, usize), String> {
        let follow = |graph, share| {
            exact::follow(graph, share, self.executor)
                .ok_or("its games are too long to bound the error of exact odds")
        };
        match model {
            Model::Unlisted(why) => Err(why.clone()),
            Model::Whole(graph) => Ok((follow(graph, 1)?, graph.spin_count())),
            Model::Independent(graphs) => {
                let seat_odds = graphs
                    .iter()
                    .map(|graph| follow(graph, graphs.len()))
                    .collect::<Result<Vec<_>, _>>()?;
                Ok((
                    RoundOdds::race(&seat_odds),
                    graphs.iter().map(Graph::spin_count).sum(),
                ))
            }
        }
    }
}
