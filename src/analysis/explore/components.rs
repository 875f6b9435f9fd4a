//! Splits a graph into its strongly connected components, by Tarjan's algorithm with an explicit stack.
//!
//! A component is a largest group of nodes that can all reach one another. With the edges A → B, B → A and B → C, the
//! components are {C} and then {A, B}. A solver that takes them in that order has to iterate only within each
//! component.

use std::cell::LazyCell;

use super::{Graph, NodeId, NodeKind};

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;
/// Only a component with more nodes than this is reordered. A smaller one fits the processor's cache, where extra
/// sweeps cost less than sorting.
const LARGE: usize = 5_000;

/// A graph's components. Each comes after every component that it leads to. Within a component, a node mostly comes
/// after the nodes that it leads to.
#[derive(Default)]
pub struct Components {
    nodes: Vec<NodeId>,
    /// The index in `nodes` at which each component ends.
    ends: Vec<u32>,
}

/// A node on the depth-first search's current path.
struct Visit {
    node: NodeId,
    next_edge: usize,
    /// The node's number in the order of discovery, counting from 1.
    arrival: u32,
    /// How many nodes were waiting for a component when the search reached this node.
    waiting: usize,
}

impl Components {
    /// Finds the components among the nodes for which `includes` is true.
    pub fn of(graph: &Graph, includes: impl Fn(NodeId) -> bool) -> Self {
        let mut components = Self::default();
        // Tarjan's low-link: for each node, the earliest arrival among the nodes that it is known to reach.
        let mut earliest: Vec<u32> = graph
            .ids()
            .map(|node| if includes(node) { UNSEEN } else { PLACED })
            .collect();
        let mut waiting = Vec::new();
        let mut path: Vec<Visit> = Vec::new();
        let mut arrivals = 0;

        for root in graph.ids() {
            let mut entering = (earliest[root] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    arrivals += 1;
                    earliest[node.index()] = arrivals;
                    path.push(Visit {
                        node,
                        next_edge: 0,
                        arrival: arrivals,
                        waiting: waiting.len(),
                    });
                }
                let Some(visit) = path.last_mut() else { break };
                match graph.edges(visit.node).get(visit.next_edge) {
                    Some(&next) if earliest[next] == UNSEEN => entering = Some(next),
                    Some(&next) => {
                        earliest[visit.node.index()] = earliest[visit.node].min(earliest[next]);
                        visit.next_edge += 1;
                    }
                    None => {
                        waiting.push(visit.node);
                        if earliest[visit.node] == visit.arrival {
                            for node in waiting.drain(visit.waiting..) {
                                earliest[node.index()] = PLACED;
                                components.nodes.push(node);
                            }
                            components.ends.push(components.nodes.len() as u32);
                        }
                        path.pop();
                    }
                }
            }
        }
        components
    }

    /// Finds the components that lie within a round, by leaving out the nodes that open a round or end the game.
    pub fn within_rounds(graph: &Graph) -> Self {
        let is_end = |node| matches!(graph.kind(node), NodeKind::End(_));
        Self::of(graph, |node| !graph.opens_round(node) && !is_end(node))
    }

    /// Returns, for each node, how many components the longest path from it passes through, its own included.
    pub fn heights(&self, graph: &Graph) -> Vec<u32> {
        let mut heights = vec![0; graph.len()];
        for component in self.iter() {
            let next = component.iter().flat_map(|&node| graph.edges(node));
            let below = next.map(|&next| heights[next]).max().unwrap_or(0);
            for node in component {
                heights[node.index()] = below + 1;
            }
        }
        heights
    }

    /// Orders the nodes of each large component from the end of a round back to its start.
    ///
    /// One sweep of value iteration then carries chances back through a whole round. In the order of discovery, a sweep
    /// might carry them through only one spin.
    pub fn order_by_round(&mut self, graph: &Graph) {
        let heights = LazyCell::new(|| Self::within_rounds(graph).heights(graph));
        let mut start = 0;
        for &end in &self.ends {
            let component = &mut self.nodes[start..end as usize];
            if component.len() > LARGE {
                component
                    .sort_by_cached_key(|&node| (graph.opens_round(node), heights[node], node.0));
            }
            start = end as usize;
        }
    }

    pub fn into_nodes(self) -> Vec<NodeId> {
        self.nodes
    }

    pub fn iter(&self) -> impl Iterator<Item = &[NodeId]> {
        let starts = [0].iter().chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(&start, &end)| &self.nodes[start as usize..end as usize])
    }

    /// Whether a component contains a cycle.
    pub fn is_loop(graph: &Graph, component: &[NodeId]) -> bool {
        component.len() > 1 || graph.edges(component[0]).contains(&component[0])
    }
}
