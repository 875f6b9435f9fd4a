//! Best play: the answer that gives a seat its highest chance of winning, in every position.

mod adviser;
mod policy;
mod positions;
mod values;

pub use adviser::BestPlay;
pub use positions::each_decision;

use crate::analysis::Crew;
use crate::analysis::explore::{Answering, Exploration, Explorer, Graph, Kind, NodeId, Outcome};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::rules::{Seat, Seats};
use crate::engine::state::{Input, State};
use values::{Solver, Values};

/// A game in which the seats that play `best` have been worked out.
pub struct Solution {
    strategies: Vec<Strategy>,
    exploration: Exploration,
    values: Values,
    /// The option taken at each decision.
    choices: Vec<u16>,
}

impl Solution {
    /// Solves every position that can follow one of `roots`. It knows the chances of the `watched`
    /// seats, and of those that play `best`.
    pub fn new(
        game: &mut Game,
        strategies: &[Strategy],
        roots: &[State],
        watched: Seats,
        crew: &dyn Crew,
    ) -> Result<Self> {
        let exploration =
            Explorer::new(Answering::Strategies(strategies), crew).explore(game, roots);
        if let Some(error) = exploration.first_error(game, &roots[0]) {
            return Err(error);
        }
        if let Some(limit) = exploration.stopped_by {
            return Err(too_large(limit));
        }
        let deciders = game
            .rules
            .seats()
            .filter(|seat| strategies[seat.index()] == Strategy::Best);
        let seats = watched | deciders.collect();
        let graph = &exploration.graph;
        let values = Solver::new(graph, crew).solve(seats, |_| None)?;
        let choices = policy::choose(graph, &values);
        Ok(Self {
            strategies: strategies.to_vec(),
            exploration,
            values,
            choices,
        })
    }

    /// The game from the first root, with every decision taken.
    pub fn decided(&self) -> Graph {
        self.exploration
            .graph
            .decided(|node| self.choices[node].into())
    }

    /// A watched seat's chance from one of the roots.
    pub fn chance_from_root(&self, root: usize, seat: Seat) -> f64 {
        self.values.get(self.exploration.roots[root], seat)
    }

    /// The chooser's chance after each option of the question that `state` is asking.
    pub fn chances(&self, game: &mut Game, state: &State) -> Result<Vec<f64>> {
        let chooser = state
            .question()
            .and_then(|question| question.chooser())
            .unwrap_or_default();
        let mut chances = Vec::new();
        for input in game.inputs(state) {
            chances.push(
                self.values
                    .get(self.node_after(game, state, input)?, chooser),
            );
        }
        Ok(chances)
    }

    /// The best option of the question that `state` is asking a seat that plays `best`.
    pub fn answer(&self, game: &mut Game, state: &State) -> Result<usize> {
        let node = self.node(game, state)?;
        // Where every option leads to one place, the graph has no decision.
        if node == self.node_after(game, state, Input::Answer(0))? {
            return Ok(0);
        }
        Ok(self.choices[node].into())
    }

    fn node_after(&self, game: &mut Game, state: &State, input: Input) -> Result<NodeId> {
        let mut next = state.clone();
        game.step(&mut next, input, &mut Vec::new())?;
        self.node(game, &next)
    }

    fn node(&self, game: &mut Game, state: &State) -> Result<NodeId> {
        let node = self
            .exploration
            .find(game, Answering::Strategies(&self.strategies), state);
        node.ok_or_else(|| Error::new("this position was not among those that were solved"))
    }

    /// The most that any side could gain by changing its own play. It is 0 for an equilibrium.
    pub fn regret(&self, crew: &dyn Crew) -> Result<f64> {
        let graph = &self.exploration.graph;
        let sides = &self.values.sides;
        let has_one_winning_side = |outcome: &Outcome| {
            let won = sides
                .iter()
                .filter(|side| side.iter().any(|seat| outcome.is_win_for(seat)));
            won.count() == 1
        };
        let are_rivals = sides.len() == 2 && graph.outcomes().iter().all(has_one_winning_side);
        if sides.len() < 2 || are_rivals && self.values.has_settled {
            return Ok(0.0);
        }

        let mut solver = Solver::new(graph, crew);
        let everyone = sides.iter().fold(Seats::NONE, |all, &side| all | side);
        let as_played = solver.solve(everyone, |node| Some(self.choices[node].into()))?;
        let mut regret = 0.0_f64;
        for &side in sides {
            let is_ours = |node| matches!(graph.kind(node), Kind::Decision(seat) if side.has(seat));
            let reply = solver.solve(side, |node| {
                (!is_ours(node)).then(|| self.choices[node].into())
            })?;
            for seat in side.iter() {
                regret =
                    regret.max(reply.get(graph.start, seat) - as_played.get(graph.start, seat));
            }
        }
        Ok(regret)
    }
}

pub fn too_large(why: impl std::fmt::Display) -> Error {
    Error::new(format!("this game is too large to solve: {why}"))
        .help("try fewer seats or cherries, as with `--set seats=2`, or a written strategy")
}
