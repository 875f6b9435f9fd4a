//! Lists the positions that best play chooses in: states, or beliefs if the game turns out to hide something.

use super::beliefs::Beliefs;
use super::{Belief, refusal, values};
use crate::analysis::Crew;
use crate::analysis::explore::{Answering, Exploration, Explorer, Graph, NodeId};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::rules::{Seat, Seats};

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
        let possible = roots.iter().flat_map(|root| &root.states);
        let states = Vec::from_iter(possible.map(|(state, _)| state.clone()));
        let exploration = Explorer::new(answering, crew).explore(game, &states);
        if let Some(error) = exploration.first_error(game, &states[0]) {
            return Err(error);
        }
        if let Some(limit) = exploration.stopped_by {
            return Err(refusal(limit));
        }
        let plays_best = |seat: &Seat| strategies[seat.index()] == Strategy::Best;
        let deciders: Seats = game.rules.seats().filter(plays_best).collect();
        refuse_hidden_choice(&exploration, roots, deciders)?;

        let starts_unsure = roots.iter().any(|root| root.states.len() > 1);
        let hides_something = exploration.secrets.has_draw || starts_unsure;
        if !hides_something || deciders == Seats::NONE {
            return Ok(Self {
                roots: root_nodes(&exploration, roots),
                positions: Positions::States(exploration),
                deciders,
            });
        }
        drop(exploration);
        let beliefs = Beliefs::explore(game, answering, roots, crew)?;
        let certain = |&node: &NodeId| vec![(node, 1.0)];
        Ok(Self {
            roots: beliefs.roots.iter().map(certain).collect(),
            positions: Positions::Beliefs(beliefs),
            deciders,
        })
    }
}

fn refuse_hidden_choice(
    exploration: &Exploration,
    roots: &[Belief],
    deciders: Seats,
) -> Result<()> {
    let already_made = roots.iter().find_map(|root| root.hidden_choice.as_ref());
    let Some(question) = already_made.or(exploration.secrets.choice.as_ref()) else {
        return Ok(());
    };
    if values::sides(&exploration.graph, deciders).len() < 2 {
        return Ok(());
    }
    let cause = format!(
        "best play cannot be worked out: the answer to `{question}` is hidden from a rival, so it would have to mix its answers"
    );
    let help = "give all seats but one a written strategy, or let a message show the answer";
    Err(Error::new(cause).help(help))
}

/// The exploration has one root for each state of each belief, in order.
fn root_nodes(exploration: &Exploration, roots: &[Belief]) -> Vec<Vec<(NodeId, f64)>> {
    let mut nodes = exploration.roots.iter().copied();
    let of_belief = |root: &Belief| {
        let chances = root.states.iter().map(|&(_, chance)| chance);
        let pairs = chances.zip(&mut nodes);
        pairs.map(|(chance, node)| (node, chance)).collect()
    };
    roots.iter().map(of_belief).collect()
}
