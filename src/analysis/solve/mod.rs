//! Best play: the answer that gives a seat its highest chance of winning, in every position.

mod adviser;
mod belief;
mod beliefs;
mod policy;
mod positions;
mod values;

pub use adviser::BestPlay;
pub use belief::Belief;
pub use positions::each_decision;

use crate::analysis::Crew;
use crate::analysis::explore::{
    Answering, Exploration, Explorer, Graph, Kind, Limit, NodeId, Outcome,
};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::rules::{Seat, Seats};
use crate::engine::state::Input;
use beliefs::Beliefs;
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

enum Positions {
    /// Nothing is hidden from a seat that plays `best`.
    States(Exploration),
    Beliefs(Beliefs),
}

impl Positions {
    fn graph(&self) -> &Graph {
        match self {
            Self::States(exploration) => &exploration.graph,
            Self::Beliefs(beliefs) => &beliefs.graph,
        }
    }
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
        let answering = Answering::Strategies(strategies);
        let states = Vec::from_iter(
            roots
                .iter()
                .flat_map(|root| &root.states)
                .map(|(state, _)| state.clone()),
        );
        let exploration = Explorer::new(answering, crew).explore(game, &states);
        if let Some(error) = exploration.first_error(game, &states[0]) {
            return Err(error);
        }
        if let Some(limit) = exploration.stopped_by {
            return Err(refusal(limit));
        }
        let deciders: Seats = game
            .rules
            .seats()
            .filter(|seat| strategies[seat.index()] == Strategy::Best)
            .collect();
        let hidden_choice = roots
            .iter()
            .find_map(|root| root.hidden_choice.as_ref())
            .or(exploration.secrets.choice.as_ref());
        if let Some(question) =
            hidden_choice.filter(|_| values::sides(&exploration.graph, deciders).len() > 1)
        {
            let cause = format!(
                "best play cannot be worked out: the answer to `{question}` is hidden from a rival, so it would have to mix its answers"
            );
            return Err(Error::new(cause).help(
                "give all seats but one a written strategy, or let a message show the answer",
            ));
        }

        let hides_something =
            exploration.secrets.has_draw || roots.iter().any(|root| root.states.len() > 1);
        let (roots, positions) = if hides_something && deciders != Seats::NONE {
            drop(exploration);
            let beliefs = Beliefs::explore(game, answering, roots, crew)?;
            (
                beliefs
                    .roots
                    .iter()
                    .map(|&node| vec![(node, 1.0)])
                    .collect(),
                Positions::Beliefs(beliefs),
            )
        } else {
            let mut nodes = exploration.roots.iter().copied();
            let roots = roots.iter().map(|root| {
                root.states
                    .iter()
                    .filter_map(|&(_, chance)| Some((nodes.next()?, chance)))
                    .collect()
            });
            (roots.collect(), Positions::States(exploration))
        };
        let values = Solver::new(positions.graph(), crew).solve(watched | deciders, |_| None)?;
        let choices = policy::choose(positions.graph(), &values);
        Ok(Self {
            strategies: strategies.to_vec(),
            positions,
            roots,
            values,
            choices,
        })
    }

    /// The game from the first root, with every decision taken.
    pub fn decided(&self) -> Graph {
        self.positions
            .graph()
            .decided(|node| self.choices[node].into())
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
            (Positions::States(_), _) => None,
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
