//! Puts a graph's nodes in the order in which one round is worked out, so that a pass reads memory straight through.

use std::ops::Range;

use crate::analysis::explore::{Components, Graph, Kind, NodeId};

/// A loop of extra spins is followed until this little chance is still in it.
const LEFT_IN_A_LOOP: f64 = 1e-18;
/// Past either of these a loop is too tight to follow.
const SWEEPS_OF_A_LOOP: usize = 100_000;
const VISITS_IN_A_LOOP: usize = 400_000_000;

pub struct Schedule {
    /// The same game, with its nodes numbered afresh.
    pub graph: Graph,
    pub ends: Range<usize>,
    /// The nodes that open a round.
    pub openers: Range<usize>,
    /// The nodes within a round, each after those that it leads to.
    pub batches: Vec<Batch>,
}

/// Nodes that are worked out together.
pub enum Batch {
    /// None of these leads to another, so threads can share them.
    Apart(Range<usize>),
    Loop {
        nodes: Range<usize>,
        sweeps: usize,
    },
}

/// What lies equally far from the end of a round.
#[derive(Clone, Default)]
struct Layer<'a> {
    singles: Vec<NodeId>,
    loops: Vec<&'a [NodeId]>,
}

impl Schedule {
    /// `None` if a loop is too tight.
    pub fn new(graph: &Graph) -> Option<Self> {
        let is_end = |node| matches!(graph.kind(node), Kind::End(_));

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
            batches.push(Batch::Apart(place(&layer.singles)));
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
            Batch::Apart(_) => 0,
            Batch::Loop { nodes, sweeps } => (sweeps - 1) * nodes.len(),
        };
        let repeated: usize = self.batches.iter().map(repeats).sum();
        self.graph.edge_count() + repeated * self.graph.chances.len()
    }
}

/// Sorts components by the longest way from them to the end of the round, nearest first.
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
