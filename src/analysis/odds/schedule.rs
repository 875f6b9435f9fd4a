//! Orders a graph's nodes for the backward pass of exact odds, so that a pass reads memory straight through.
//!
//! The ends come first, then the nodes that open a round, and then the nodes within a round, from the round's end back
//! to its start. With three seats, that is seat 3's spins and then seat 2's, while seat 1's spins open the round. A
//! face such as "spin again" can make a loop within a round, and a loop is swept repeatedly.

use std::ops::Range;

use crate::analysis::explore::{Components, Graph, NodeId, NodeKind};

/// A loop of extra spins is swept until the chance of still being in it is below this.
const LEFT_IN_A_LOOP: f64 = 1e-18;
/// A loop that needs more sweeps, or more visits to nodes, than these limits is too hard to leave for exact odds.
const SWEEPS_OF_A_LOOP: usize = 100_000;
const VISITS_IN_A_LOOP: usize = 400_000_000;

pub struct Schedule {
    /// The same game, with its nodes numbered afresh.
    pub graph: Graph,
    pub ends: Range<usize>,
    /// The nodes that open a round.
    pub openers: Range<usize>,
    /// The nodes within a round. Each batch comes after the batches that it leads to.
    pub batches: Vec<Batch>,
}

/// Nodes that are worked out together.
pub enum Batch {
    /// None of these leads to another, so threads can share them.
    Independent(Range<usize>),
    Loop {
        nodes: Range<usize>,
        sweeps: usize,
    },
}

/// The components that are equally far from the end of a round.
#[derive(Clone, Default)]
struct Layer<'a> {
    singles: Vec<NodeId>,
    loops: Vec<&'a [NodeId]>,
}

impl Schedule {
    /// Returns `None` if some loop would need too many sweeps.
    pub fn new(graph: &Graph) -> Option<Self> {
        let is_end = |node| matches!(graph.kind(node), NodeKind::End(_));

        let mut order: Vec<NodeId> = graph.ids().filter(|&node| is_end(node)).collect();
        let ends = 0..order.len();
        order.extend(graph.ids().filter(|&node| graph.opens_round(node)));
        let openers = ends.end..order.len();

        let mut place = |nodes: &[NodeId]| {
            order.extend(nodes);
            order.len() - nodes.len()..order.len()
        };
        let mut batches = Vec::new();
        let mut left = vec![0.0; graph.len()];
        for mut layer in layers(graph, &Components::within_rounds(graph)) {
            // Nodes that were found together mostly lead to the same places.
            layer.singles.sort_unstable_by_key(|node| node.0);
            batches.push(Batch::Independent(place(&layer.singles)));
            for component in layer.loops {
                batches.push(Batch::Loop {
                    nodes: place(component),
                    sweeps: sweeps_to_leave(graph, component, &mut left)?,
                });
            }
        }
        Some(Self {
            graph: graph.in_order(&order),
            ends,
            openers,
            batches,
        })
    }

    pub fn edges_per_round(&self) -> usize {
        let repeats = |batch: &Batch| match batch {
            Batch::Independent(_) => 0,
            Batch::Loop { nodes, sweeps } => (sweeps - 1) * nodes.len(),
        };
        let repeated: usize = self.batches.iter().map(repeats).sum();
        self.graph.edge_count() + repeated * self.graph.chances.len()
    }
}

/// Groups components by the longest path from them to the end of the round, nearest first.
fn layers<'a>(graph: &Graph, components: &'a Components) -> Vec<Layer<'a>> {
    let mut layers: Vec<Layer> = Vec::new();
    let heights = components.heights(graph);
    for component in components.iter() {
        let height = heights[component[0]] as usize;
        if layers.len() < height {
            layers.push(Layer::default());
        }
        let layer = &mut layers[height - 1];
        if Components::is_loop(graph, component) {
            layer.loops.push(component);
        } else {
            layer.singles.extend(component);
        }
    }
    layers
}

/// Returns how many sweeps it takes for the chance of still being in a loop to become negligible. `left` is scratch
/// space, which is all 0 before and after a successful call.
fn sweeps_to_leave(graph: &Graph, nodes: &[NodeId], left: &mut [f64]) -> Option<usize> {
    nodes.iter().for_each(|node| left[node.index()] = 1.0);
    for sweeps in 2..SWEEPS_OF_A_LOOP.min(VISITS_IN_A_LOOP / nodes.len()) {
        for &node in nodes {
            let edges = graph.edges(node);
            let mut still_in = 0.0;
            for (edge, next) in edges.iter().enumerate() {
                let chance = match graph.kind(node) {
                    NodeKind::Spin => graph.chances[edge],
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
