//! Best play: the answer that gives a seat its highest chance of winning, in every position.

mod adviser;
mod belief;
mod beliefs;
mod explored;
mod leap;
mod policy;
mod positions;
mod values;

pub use adviser::BestPlay;
pub use belief::Belief;
pub use positions::each_decision;

use crate::analysis::Crew;
use crate::analysis::explore::{Answering, Graph, Kind, Limit, NodeId, Outcome};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::rules::{Seat, Seats};
use crate::engine::state::Input;
use explored::{Explored, Positions};
use values::{Solver, Values};

/// A game in which the seats that play `best` have been worked out, from only what the screen shows.
pub struct Solution {
    strategies: Vec<Strategy>,
    positions: Positions,
    /// For each belief that it was solved from, the nodes that it may be at, with their chances.
    roots: Vec<Vec<(NodeId, f64)>>,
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
        roots: &[Belief],
        watched: Seats,
        crew: &dyn Crew,
    ) -> Result<Self> {
        let explored = Explored::new(game, strategies, roots, crew)?;
        Self::of(explored, strategies, watched, crew)
    }

    /// The game from `root` with every decision taken, and its [regret](Self::regret).
    /// It needs far less memory than a solution that can be asked about positions.
    pub fn played_out(
        game: &mut Game,
        strategies: &[Strategy],
        root: &Belief,
        crew: &dyn Crew,
    ) -> Result<(Graph, f64)> {
        let mut explored = Explored::new(game, strategies, std::slice::from_ref(root), crew)?;
        explored.positions = explored.positions.graph_only();
        let solution = Self::of(explored, strategies, Seats::NONE, crew)?;
        let regret = solution.regret(crew)?;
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
        explored: Explored,
        strategies: &[Strategy],
        watched: Seats,
        crew: &dyn Crew,
    ) -> Result<Self> {
        let Explored {
            positions,
            roots,
            deciders,
        } = explored;
        let mut solver = Solver::new(positions.graph(), crew);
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

    /// A watched seat's chance from one of the roots.
    pub fn chance_from_root(&self, root: usize, seat: Seat) -> f64 {
        self.roots[root]
            .iter()
            .map(|&(node, chance)| chance * self.values.get(node, seat))
            .sum()
    }

    /// The chooser's chance after each option of the question that is being asked.
    pub fn chances(&self, game: &mut Game, belief: &Belief) -> Result<Vec<f64>> {
        let chooser = belief
            .sample()
            .question()
            .and_then(|question| question.chooser())
            .unwrap_or_default();
        Ok(self
            .options(game, belief)?
            .into_iter()
            .map(|node| self.values.get(node, chooser))
            .collect())
    }

    /// The best option of the question that is being asked of a seat that plays `best`.
    pub fn answer(&self, game: &mut Game, belief: &Belief) -> Result<usize> {
        let node = self.node(game, belief)?;
        // Where every option leads to one place, the graph has no decision.
        let is_decision = !self.options(game, belief)?.contains(&node);
        Ok(if is_decision {
            self.choices[node].into()
        } else {
            0
        })
    }

    fn options(&self, game: &mut Game, belief: &Belief) -> Result<Vec<NodeId>> {
        if let Positions::Beliefs(beliefs) = &self.positions {
            return Ok(beliefs.graph.edges(self.node(game, belief)?).to_vec());
        }
        let after = |input: Input| {
            let mut next = belief.sample().clone();
            game.step(&mut next, input, &mut Vec::new())?;
            self.node(game, &Belief::sure(next))
        };
        (0..belief
            .sample()
            .question()
            .map_or(0, |question| question.options.len()))
            .map(Input::Answer)
            .map(after)
            .collect()
    }

    fn node(&self, game: &mut Game, belief: &Belief) -> Result<NodeId> {
        let node = match (&self.positions, &belief.states[..]) {
            (Positions::Beliefs(beliefs), _) => beliefs.find(belief),
            (Positions::States(exploration), [(state, _)]) => {
                exploration.find(game, Answering::Strategies(&self.strategies), state)
            }
            _ => None,
        };
        node.ok_or_else(|| Error::new("this position was not among those that were solved"))
    }

    /// The most that any side could gain by changing its own play. It is 0 for an equilibrium.
    pub fn regret(&self, crew: &dyn Crew) -> Result<f64> {
        let graph = self.positions.graph();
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

pub fn refusal(limit: Limit) -> Error {
    Error::new(format!("this game cannot be solved: {limit}")).help(limit.advice())
}

pub fn too_long() -> Error {
    Error::new("this game cannot be solved: its games are too long")
        .help("make it easier to win, as with fewer cherries")
}
