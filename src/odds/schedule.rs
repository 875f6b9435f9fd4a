//! Puts a graph's nodes in the order in which one round is worked out, so that a pass reads memory straight through.

use std::ops::Range;

use crate::explore::{Components, Graph, Kind, NodeId};

/// A loop of extra spins is followed until this little chance is still in it.
const LEFT_IN_A_LOOP: f64 = 1e-18;
/// Past either of these a loop is too tight to follow.
const SWEEPS_OF_A_LOOP: usize = 100_000;
const VISITS_IN_A_LOOP: usize = 400_000_000;

pub struct Schedule {
    /// The same game, with its nodes numbered afresh.
    pub graph: Graph,
    pub ends: Range<usize>,
    /// The nodes within a round, each after those that it leads to.
    pub runs: Vec<Run>,
    /// The nodes that open a round.
    pub openers: Range<usize>,
}

/// Nodes that are swept together. A loop needs several sweeps.
pub struct Run {
    pub nodes: Range<usize>,
    pub sweeps: usize,
}

impl Schedule {
    /// `None` if a loop is too tight.
    pub fn new(graph: &Graph) -> Option<Self> {
        let is_end = |node| matches!(graph.kind(node), Kind::End(_));
        let is_within = |node| !graph.opens_round(node) && !is_end(node);
        let mut order: Vec<NodeId> = graph.ids().filter(|&node| is_end(node)).collect();
        let ends = 0..order.len();

        let mut runs: Vec<Run> = Vec::new();
        let mut left = vec![0.0; graph.len()];
        for component in Components::of(graph, is_within).iter() {
            let nodes = order.len()..order.len() + component.len();
            order.extend(component);
            if Components::is_loop(graph, component) {
                let sweeps = sweeps_to_leave(graph, component, &mut left)?;
                runs.push(Run { nodes, sweeps });
            } else if let Some(run) = runs.last_mut().filter(|run| run.sweeps == 1) {
                run.nodes.end = nodes.end;
            } else {
                runs.push(Run { nodes, sweeps: 1 });
            }
        }

        let openers = order.len()..graph.len();
        order.extend(graph.ids().filter(|&node| graph.opens_round(node)));
        Some(Self {
            graph: graph.in_order(&order),
            ends,
            runs,
            openers,
        })
    }

    pub fn edges_per_round(&self) -> usize {
        let repeats = |run: &Run| (run.sweeps - 1) * run.nodes.len();
        let repeated: usize = self.runs.iter().map(repeats).sum();
        self.graph.edge_count() + repeated * self.graph.chances.len()
    }
}

/// How many sweeps it takes for nearly all chance to leave a loop. `left` is 0 before and after.
fn sweeps_to_leave(graph: &Graph, nodes: &[NodeId], left: &mut [f64]) -> Option<usize> {
    nodes.iter().for_each(|node| left[node.index()] = 1.0);
    for sweeps in 2..SWEEPS_OF_A_LOOP.min(VISITS_IN_A_LOOP / nodes.len()) {
        for &node in nodes {
            let edges = graph.edges(node);
            let mut still_in = 0.0;
            for (edge, next) in edges.iter().enumerate() {
                let chance = match graph.kind(node) {
                    Kind::Spin => graph.chances[edge],
                    _ => 1.0 / edges.len() as f64,
                };
                still_in += chance * left[next.index()];
            }
            left[node.index()] = still_in;
        }
        if nodes
            .iter()
            .all(|&node| left[node.index()] < LEFT_IN_A_LOOP)
        {
            nodes.iter().for_each(|node| left[node.index()] = 0.0);
            return Some(sweeps);
        }
    }
    None
}
