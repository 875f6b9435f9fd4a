//! Best play: the answer that gives a seat its highest chance of winning, in every position.
//!
//! The game is listed as a graph (`game_graph`), value iteration gives each node its chances (`value_iteration`), and
//! `policy` reads the best answers off those. Where a game hides something, the graph's nodes are beliefs and not states.

mod adviser;
mod belief;
mod belief_graph;
mod belief_tracker;
mod extrapolation;
mod game_graph;
mod policy;
mod positions;
mod value_iteration;

pub use adviser::BestPlay;
pub use belief::Belief;
pub use belief_tracker::BeliefTracker;
pub use positions::each_decision;

use crate::analysis::Executor;
use crate::analysis::Simulator;
use crate::analysis::explore::{Answering, Graph, Limit, NodeId, NodeKind, Outcome};
use crate::engine::error::{Error, Result};
use crate::engine::game::Strategy;
use crate::engine::rules::{Seat, Seats};

use game_graph::{GameGraph, Positions};
use value_iteration::{Solver, Values};

/// A game in which the seats that play `best` have been worked out, from only what the screen shows.
pub struct Solution {
    strategies: Vec<Strategy>,
    positions: Positions,
    /// For each starting belief, the nodes that the game may be at, with their chances.
    roots: Vec<Vec<(NodeId, f64)>>,
    values: Values,
    /// The option taken at each decision.
    choices: Vec<u16>,
}

impl Solution {
    /// Solves every position that can follow one of `roots`. Chances are worked out for the seats that play
    /// `best`, and for the `watched` ones too.
    pub fn new(
        simulator: &mut Simulator,
        strategies: &[Strategy],
        roots: &[Belief],
        watched: Seats,
        executor: &dyn Executor,
    ) -> Result<Self> {
        let game_graph = GameGraph::new(simulator, strategies, roots, executor)?;
        Self::of(game_graph, strategies, watched, executor)
    }

    /// Solves the game from `root`. Returns its graph with every decision replaced by the best option, and its regret.
    /// This needs far less memory than a solution that can be asked about positions.
    pub fn played_out(
        simulator: &mut Simulator,
        strategies: &[Strategy],
        root: &Belief,
        executor: &dyn Executor,
    ) -> Result<(Graph, f64)> {
        let mut game_graph =
            GameGraph::new(simulator, strategies, std::slice::from_ref(root), executor)?;
        game_graph.positions = game_graph.positions.graph_only();
        let solution = Self::of(game_graph, strategies, Seats::NONE, executor)?;
        let regret = solution.regret(executor)?;
        let Self {
            positions,
            choices,
            values,
            ..
        } = solution;
        drop(values);
        Ok((
            positions.graph().decided(|node| choices[node].into()),
            regret,
        ))
    }

    fn of(
        game_graph: GameGraph,
        strategies: &[Strategy],
        watched: Seats,
        executor: &dyn Executor,
    ) -> Result<Self> {
        let GameGraph {
            positions,
            roots,
            deciders,
        } = game_graph;
        let mut solver = Solver::new(positions.graph(), executor);
        let values = solver.solve(watched | deciders, |_| None)?;
        let choices = policy::choose(positions.graph(), &values, solver.into_order());
        Ok(Self {
            strategies: strategies.to_vec(),
            positions,
            roots,
            values,
            choices,
        })
    }

    /// Returns a watched seat's chance of winning from one of the roots.
    pub fn chance_from_root(&self, root: usize, seat: Seat) -> f64 {
        self.roots[root]
            .iter()
            .map(|&(node, chance)| chance * self.values.get(node, seat))
            .sum()
    }

    /// Returns the chooser's chance of winning after each option of the question that is being asked.
    pub fn chances(&self, simulator: &mut Simulator, belief: &Belief) -> Result<Vec<f64>> {
        let chooser = belief
            .any_state()
            .question()
            .and_then(|question| question.chooser())
            .unwrap_or_default();
        Ok(self
            .options(simulator, belief)?
            .into_iter()
            .map(|node| self.values.get(node, chooser))
            .collect())
    }

    /// Returns the best option of the question that is being asked of a seat that plays `best`.
    pub fn answer(&self, simulator: &mut Simulator, belief: &Belief) -> Result<usize> {
        let node = self.node(simulator, belief)?;
        // Where every option leads to one place, the graph has no decision.
        let is_decision = !self.options(simulator, belief)?.contains(&node);
        Ok(if is_decision {
            self.choices[node].into()
        } else {
            0
        })
    }

    /// Returns the node that each option of the open question leads to.
    fn options(&self, simulator: &mut Simulator, belief: &Belief) -> Result<Vec<NodeId>> {
        if let Positions::BeliefGraph(beliefs) = &self.positions {
            return Ok(beliefs.graph.edges(self.node(simulator, belief)?).to_vec());
        }
        let state = belief.any_state();
        let mut nodes = Vec::new();
        for answer in simulator.inputs(state) {
            let mut next = state.clone();
            simulator.step(&mut next, answer)?;
            nodes.push(self.node(simulator, &Belief::sure(next))?);
        }
        Ok(nodes)
    }

    fn node(&self, simulator: &mut Simulator, belief: &Belief) -> Result<NodeId> {
        let node = match (&self.positions, &belief.states[..]) {
            (Positions::BeliefGraph(beliefs), _) => beliefs.find(belief),
            (Positions::States(exploration), [(state, _)]) => {
                exploration.find(simulator, Answering::Strategies(&self.strategies), state)
            }
            _ => None,
        };
        node.ok_or_else(|| Error::new("this position was not among those that were solved"))
    }

    /// Returns the most chance of winning that any side could gain by changing only its own play. It is 0 for a Nash
    /// equilibrium.
    pub fn regret(&self, executor: &dyn Executor) -> Result<f64> {
        let graph = self.positions.graph();
        let sides = &self.values.sides;
        let has_one_winning_side = |outcome: &Outcome| {
            let won = sides
                .iter()
                .filter(|side| side.iter().any(|seat| outcome.is_win_for(seat)));
            won.count() == 1
        };
        // Value iteration is exact for two sides of which one always wins, since that is a zero-sum game.
        let are_rivals = sides.len() == 2 && graph.outcomes().iter().all(has_one_winning_side);
        if sides.len() < 2 || are_rivals && self.values.has_converged {
            return Ok(0.0);
        }

        let mut solver = Solver::new(graph, executor);
        let everyone = sides.iter().fold(Seats::NONE, |all, &side| all | side);
        let as_played = solver.solve(everyone, |node| Some(self.choices[node].into()))?;
        let mut regret = 0.0_f64;
        for &side in sides {
            let is_ours =
                |node| matches!(graph.kind(node), NodeKind::Decision(seat) if side.has(seat));
            let best_response = solver.solve(side, |node| {
                (!is_ours(node)).then(|| self.choices[node].into())
            })?;
            for seat in side.iter() {
                regret = regret
                    .max(best_response.get(graph.start, seat) - as_played.get(graph.start, seat));
            }
        }
        Ok(regret)
    }
}

pub fn refusal(limit: Limit) -> Error {
    Error::new(format!("this game cannot be solved: {limit}")).help(limit.advice())
}

pub fn too_long() -> Error {
    Error::new("this game cannot be solved: its games are too long")
        .help("make it easier to win, as with fewer cherries")
}
