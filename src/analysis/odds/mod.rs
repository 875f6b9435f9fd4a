//! How long a game lasts and who wins it: exactly where the states can be listed, else by sampling.

mod column;
mod course;
mod direct;
mod exact;
mod figures;
mod histogram;
mod lanes;
mod review;
mod sample;
mod schedule;
mod side_by_side;
mod tally;

pub use figures::{Estimate, Figures, Method, PERCENTILES};
pub use histogram::Histogram;
pub use review::{Step, review};

use crate::analysis::Crew;
use crate::analysis::explore::{self, Answering, Explorer, Graph};
use crate::analysis::solve::{Belief, Solution};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::state::{Input, State};
use course::Course;
use figures::Head;
use sample::Sampler;

/// Playing fewer games than this is quicker than listing any states to sample from.
const GAMES_WORTH_A_TABLE: u64 = 1_000;

pub struct Odds<'a> {
    /// Asks for sampling.
    pub games: Option<u64>,
    pub seed: u64,
    pub crew: &'a dyn Crew,
}

/// Where the odds are reckoned from.
#[derive(Clone)]
pub struct Start {
    pub state: State,
    /// The round that has been reached, and the spins that have been taken.
    pub round: usize,
    pub spins: usize,
    /// All that led here, from which `best` knows what it may.
    pub inputs: Vec<Input>,
}

/// A game with its strategies, in the smallest form that can be found.
enum Model {
    /// One graph for each seat.
    Apart(Vec<Graph>),
    Whole(Graph),
    /// It is too large to list, for this reason.
    Unlisted(String),
}

impl Start {
    pub fn new_game(game: &mut Game) -> Result<Self> {
        let state = game.start(&mut Vec::new())?;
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

    /// What has gone before the model's own start, which counts the rounds that it opens.
    fn head(&self, model: &Model) -> Head {
        let opened = match model {
            Model::Apart(_) => 1,
            _ if self.state.question().is_some() || self.state.ending().is_some() => 0,
            _ => self.state.order.rounds_begun.into(),
        };
        Head {
            rounds: self.round - opened,
            spins: self.spins,
        }
    }
}

impl Odds<'_> {
    pub fn of(&self, game: &mut Game, strategies: &[Strategy], start: &Start) -> Result<Figures> {
        let is_a_few_games = self.games.is_some_and(|games| games < GAMES_WORTH_A_TABLE);
        if is_a_few_games && !strategies.contains(&Strategy::Best) {
            let model = Model::Unlisted("only a few games were asked for".to_owned());
            return self.figures(game, strategies, start, &model);
        }
        self.crew.stage("exploring each seat", 0, 0);
        let apart = explore::apart(game, Answering::Strategies(strategies), &start.state);
        let graphs = apart.map(|games| Vec::from_iter(games.into_iter().map(|game| game.graph)));
        match graphs {
            Some(graphs) => self.figures(game, strategies, start, &Model::Apart(graphs)),
            None => self.of_whole_game(game, strategies, start),
        }
    }

    /// From the start, with every seat playing the default strategy.
    pub fn of_new_game(&self, game: &mut Game) -> Result<Figures> {
        let strategies = game.seat_strategies.clone();
        let start = Start::new_game(game)?;
        self.of(game, &strategies, &start)
    }

    /// The figures of [`Self::of`], without looking at one seat at a time.
    pub fn of_whole_game(
        &self,
        game: &mut Game,
        strategies: &[Strategy],
        start: &Start,
    ) -> Result<Figures> {
        let roots = std::slice::from_ref(&start.state);
        if strategies.contains(&Strategy::Best) {
            let beliefs = Belief::along(game, strategies, &start.inputs)?;
            let now = &beliefs[start.inputs.len()];
            let (mut graph, regret) = Solution::played_out(game, strategies, now, self.crew)?;
            graph.cut_dead_ends();
            let figures = self.figures(game, strategies, start, &Model::Whole(graph))?;
            return Ok(Figures {
                regret: Some(regret),
                ..figures
            });
        }

        let mut explorer = Explorer::new(Answering::Strategies(strategies), self.crew);
        // A table of every state makes sampling far quicker, but is not worth building for a few games.
        if let Some(games) = self.games {
            explorer.most_states = explore::STATES.min((games / 2) as usize);
        }
        let exploration = explorer.explore(game, roots);
        if let Some(error) = exploration.first_error(game, &start.state) {
            return Err(error);
        }
        let model = match exploration.into_graph() {
            Ok(mut graph) => {
                graph.cut_dead_ends();
                Model::Whole(graph)
            }
            Err(limit) => Model::Unlisted(limit.to_string()),
        };
        self.figures(game, strategies, start, &model)
    }

    fn figures(
        &self,
        game: &mut Game,
        strategies: &[Strategy],
        start: &Start,
        model: &Model,
    ) -> Result<Figures> {
        let seats = game.rules.seat_count();
        let head = start.head(model);
        let rules = game.rules.clone();
        let sampler = Sampler::new(&rules, model, strategies, &start.state, self.seed);
        if let Some(games) = self.games {
            let tally = sampler.run(games, self.crew)?;
            return Ok(tally.figures(seats, head, self.seed, None));
        }
        let why = match self.exact(model) {
            Ok((course, states)) => {
                return Ok(course.figures(seats, head, Method::Exact { states }));
            }
            Err(why) => why,
        };
        let tally = sampler.run_for_a_while(game, self.crew);
        let tally = tally
            .map_err(|error: Error| error.note(format!("there are no exact odds either: {why}")))?;
        Ok(tally.figures(seats, head, self.seed, Some(why)))
    }

    /// The game's course and its number of states, or why they cannot be had.
    fn exact(&self, model: &Model) -> Result<(Course, usize), String> {
        let follow = |graph, share| {
            exact::follow(graph, share, self.crew)
                .ok_or("its games are too long to bound the error of exact odds")
        };
        match model {
            Model::Unlisted(why) => Err(why.clone()),
            Model::Whole(graph) => Ok((follow(graph, 1)?, graph.spin_count())),
            Model::Apart(graphs) => {
                let courses = graphs
                    .iter()
                    .map(|graph| follow(graph, graphs.len()))
                    .collect::<Result<Vec<_>, _>>()?;
                Ok((
                    Course::race(&courses),
                    graphs.iter().map(Graph::spin_count).sum(),
                ))
            }
        }
    }
}
