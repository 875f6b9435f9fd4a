//! Builds the graph on which best play is solved. Its nodes are states, or beliefs if the game turns out to hide
//! something.

use super::belief_graph::BeliefGraph;
use super::{Belief, refusal, value_iteration};
use crate::analysis::Executor;
use crate::analysis::Simulator;
use crate::analysis::explore::{Answering, Exploration, Explorer, Graph, NodeId};
use crate::engine::error::{Error, Result};
use crate::engine::game::Strategy;
use crate::engine::rules::{Seat, Seats};

pub struct GameGraph {
    pub positions: Positions,
    /// For each starting belief, the nodes that the game may be at, with their chances.
    pub roots: Vec<Vec<(NodeId, f64)>>,
    /// The seats that play `best`.
    pub deciders: Seats,
}

/// The graph, with the means to find a position's node in it.
pub enum Positions {
    /// Nothing is hidden from a seat that plays `best`.
    States(Exploration),
    BeliefGraph(BeliefGraph),
    /// No position will be looked up.
    GraphOnly(Graph),
}

impl Positions {
    pub fn graph(&self) -> &Graph {
        match self {
            Self::States(exploration) => &exploration.graph,
            Self::BeliefGraph(beliefs) => &beliefs.graph,
            Self::GraphOnly(graph) => graph,
        }
    }

    pub fn graph_only(self) -> Self {
        Self::GraphOnly(match self {
            Self::States(exploration) => exploration.graph,
            Self::BeliefGraph(beliefs) => beliefs.graph,
            Self::GraphOnly(graph) => graph,
        })
    }
}

impl GameGraph {
    pub fn new(
        simulator: &mut Simulator,
        strategies: &[Strategy],
        roots: &[Belief],
        executor: &dyn Executor,
    ) -> Result<Self> {
        let answering = Answering::Strategies(strategies);
        let possible = roots.iter().flat_map(|root| &root.states);
        let states = Vec::from_iter(possible.map(|(state, _)| state.clone()));
        let exploration = Explorer::new(answering, executor).explore(simulator, &states);
        if let Some(error) = exploration.first_error(simulator, &states[0]) {
            return Err(error);
        }
        if let Some(limit) = exploration.stopped_by {
            return Err(refusal(limit));
        }
        let plays_best = |seat: &Seat| strategies[seat.index()] == Strategy::Best;
        let deciders: Seats = simulator.rules.seats().filter(plays_best).collect();
        refuse_hidden_choice(&exploration, roots, deciders)?;

        let starts_unsure = roots.iter().any(|root| root.states.len() > 1);
        let hides_something = exploration.hidden.has_draw || starts_unsure;
        if !hides_something || deciders == Seats::NONE {
            return Ok(Self {
                roots: root_nodes(&exploration, roots),
                positions: Positions::States(exploration),
                deciders,
            });
        }
        drop(exploration);
        let beliefs = BeliefGraph::explore(simulator, answering, roots, executor)?;
        let certain = |&node: &NodeId| vec![(node, 1.0)];
        Ok(Self {
            roots: beliefs.roots.iter().map(certain).collect(),
            positions: Positions::BeliefGraph(beliefs),
            deciders,
        })
    }
}

/// Fails if an answer is hidden and rival sides play `best`, as in rock, paper, scissors. Best play might then need a
/// mixed strategy, which this solver cannot find.
fn refuse_hidden_choice(
    exploration: &Exploration,
    roots: &[Belief],
    deciders: Seats,
) -> Result<()> {
    let already_made = roots.iter().find_map(|root| root.hidden_choice.as_ref());
    let Some(question) = already_made.or(exploration.hidden.choice.as_ref()) else {
        return Ok(());
    };
    if value_iteration::sides(&exploration.graph, deciders).len() < 2 {
        return Ok(());
    }
    let cause = format!(
        "best play cannot be worked out: the answer to `{question}` is hidden from a rival, so it would have to mix its answers"
    );
    let help = "give all seats but one a written strategy, or let a message show the answer";
    Err(Error::new(cause).help(help))
}

/// Groups the exploration's roots by belief. There is one root for each state of each belief, in order.
fn root_nodes(exploration: &Exploration, roots: &[Belief]) -> Vec<Vec<(NodeId, f64)>> {
    let mut nodes = exploration.roots.iter().copied();
    let of_belief = |root: &Belief| {
        let chances = root.states.iter().map(|&(_, chance)| chance);
        let pairs = chances.zip(&mut nodes);
        pairs.map(|(chance, node)| (node, chance)).collect()
    };
    roots.iter().map(of_belief).collect()
}
