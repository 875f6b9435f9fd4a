//! Lists the positions that best play chooses in: states, or beliefs if the game turns out to hide something.

use super::beliefs::Beliefs;
use super::{Belief, refusal, values};
use crate::analysis::Crew;
use crate::analysis::explore::{Answering, Exploration, Explorer, Graph, NodeId};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::rules::Seats;

pub struct Explored {
    pub positions: Positions,
    /// For each belief that it began from, the nodes that it may be at, with their chances.
    pub roots: Vec<Vec<(NodeId, f64)>>,
    /// The seats that play `best`.
    pub deciders: Seats,
}

pub enum Positions {
    /// Nothing is hidden from a seat that plays `best`.
    States(Exploration),
    Beliefs(Beliefs),
    /// No position will be looked up.
    GraphOnly(Graph),
}

impl Positions {
    pub fn graph(&self) -> &Graph {
        match self {
            Self::States(exploration) => &exploration.graph,
            Self::Beliefs(beliefs) => &beliefs.graph,
            Self::GraphOnly(graph) => graph,
        }
    }

    pub fn graph_only(self) -> Self {
        Self::GraphOnly(match self {
            Self::States(exploration) => exploration.graph,
            Self::Beliefs(beliefs) => beliefs.graph,
            Self::GraphOnly(graph) => graph,
        })
    }
}

impl Explored {
    pub fn new(
        game: &mut Game,
        strategies: &[Strategy],
        roots: &[Belief],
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
        Ok(Self {
            positions,
            roots,
            deciders,
        })
    }
}
