//! Splits a graph into its strongly connected components, by Tarjan's method.

use std::cell::LazyCell;

use super::{Graph, Kind, NodeId};

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;
/// Smaller components are swept in the cache, sooner than they could be put in a better order.
const LARGE: usize = 5_000;

/// Groups of nodes that can all reach one another. Each comes after every group that it leads to,
/// and within one a node mostly comes after those that it leads to.
#[derive(Default)]
pub struct Components {
    nodes: Vec<NodeId>,
    ends: Vec<u32>,
}

/// A node that the search is inside.
struct Visit {
    node: NodeId,
    next_edge: usize,
    arrival: u32,
    /// How many nodes were waiting for a component when the search came to it.
    waiting: usize,
}

impl Components {
    /// The components among the nodes that `includes` takes.
    pub fn of(graph: &Graph, includes: impl Fn(NodeId) -> bool) -> Self {
        let mut components = Self::default();
        // The earliest arrival that each node is known to reach.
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

    /// The components within rounds: among the nodes that neither open one nor end the game.
    pub fn within_rounds(graph: &Graph) -> Self {
        let is_end = |node| matches!(graph.kind(node), Kind::End(_));
        Self::of(graph, |node| !graph.opens_round(node) && !is_end(node))
    }

    /// For each node, how many components the longest way from it passes through, its own included.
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

    /// Orders each large component from the end of a round back to its start. One sweep then carries
    /// chances through a whole round, where the search's own order may manage one spin.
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

    /// Whether play can go round and round within a component.
    pub fn is_loop(graph: &Graph, component: &[NodeId]) -> bool {
        component.len() > 1 || graph.edges(component[0]).contains(&component[0])
    }
}
