//! Splits a graph into its strongly connected components, by Tarjan's method.

use super::{Graph, NodeId};

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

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
