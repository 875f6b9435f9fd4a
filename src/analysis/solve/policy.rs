//! Picks one answer for each decision, from the chances that value iteration found.
//!
//! Taking the best-looking option is not enough. Where a player may either take a certain win or pass, both options
//! have chance 1, since the win is still there after passing. A player who always passed would never win, so a tie is
//! broken in favour of an option that reaches an end.

use super::value_iteration::Values;
use crate::analysis::explore::{Graph, NodeId, NodeKind};

/// Options whose chances are closer than this count as equal. It is well above the error that iteration leaves.
const EQUAL: f64 = 1e-11;

/// Returns, for each decision, the first of its best options, or a later one if the first never reaches an end.
///
/// `order` holds every node. The work is least if each node comes after the nodes that it leads to.
pub fn choose(graph: &Graph, values: &Values, order: Vec<NodeId>) -> Vec<u16> {
    let mut choices = vec![0; graph.len()];
    for node in graph.ids() {
        choices[node.index()] = best_options(graph, values, node).next().unwrap_or(0) as u16;
    }

    let mut reaches_end: Vec<bool> = graph
        .ids()
        .map(|node| matches!(graph.kind(node), NodeKind::End(_)))
        .collect();
    let mut open = order;
    open.retain(|&node| !reaches_end[node]);
    loop {
        mark_nodes_that_end(graph, &choices, &mut reaches_end, &mut open);
        let way_out = |&node: &NodeId| {
            let option = best_options(graph, values, node)
                .find(|&option| reaches_end[graph.edges(node)[option]])?;
            Some((node, option))
        };
        let switches: Vec<(NodeId, usize)> = open.iter().filter_map(way_out).collect();
        if switches.is_empty() {
            return choices;
        }
        for (node, option) in switches {
            choices[node.index()] = option as u16;
        }
    }
}

/// Marks each `open` node from which `choices` can reach an end, and removes it from `open`.
fn mark_nodes_that_end(
    graph: &Graph,
    choices: &[u16],
    reaches_end: &mut [bool],
    open: &mut Vec<NodeId>,
) {
    loop {
        let before = open.len();
        open.retain(|&node| {
            let next = graph.edges(node);
            reaches_end[node.index()] = match graph.kind(node) {
                NodeKind::Decision(_) => {
                    reaches_end[next[usize::from(choices[node.index()])].index()]
                }
                _ => next.iter().any(|&next| reaches_end[next.index()]),
            };
            !reaches_end[node.index()]
        });
        if open.len() == before {
            return;
        }
    }
}

/// Returns the options that tie for best at a decision. Any other node has none.
fn best_options(graph: &Graph, values: &Values, node: NodeId) -> impl Iterator<Item = usize> {
    let (chooser, options) = match graph.kind(node) {
        NodeKind::Decision(seat) => (seat, graph.edges(node)),
        _ => Default::default(),
    };
    let chance = move |option: usize| values.get(options[option], chooser);
    let best = (0..options.len()).map(chance).fold(0.0, f64::max);
    (0..options.len()).filter(move |&option| chance(option) > best - EQUAL)
}
