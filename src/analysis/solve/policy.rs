//! Turns chances into one answer for each decision.

use super::values::Values;
use crate::analysis::explore::{Graph, Kind, NodeId};

/// Options whose chances are closer than this are equal. It is well above what iteration leaves.
const EQUAL: f64 = 1e-11;

/// For each decision, the first of its best options that does not stall the game.
///
/// Passing for ever can look as good as winning, since the win is still there to take. So where the
/// first choices never reach an end, a later one that does is taken.
/// `order` holds every node, and the work is least if each comes after those that it leads to.
pub fn choose(graph: &Graph, values: &Values, order: Vec<NodeId>) -> Vec<u16> {
    let mut choices = vec![0; graph.len()];
    for node in graph.ids() {
        choices[node.index()] = best_options(graph, values, node).next().unwrap_or(0) as u16;
    }

    let mut ends: Vec<bool> = graph
        .ids()
        .map(|node| matches!(graph.kind(node), Kind::End(_)))
        .collect();
    let mut open = order;
    open.retain(|&node| !ends[node]);
    loop {
        spread(graph, &choices, &mut ends, &mut open);
        let way_out = |&node: &NodeId| {
            let option = best_options(graph, values, node)
                .find(|&option| ends[graph.edges(node)[option]])?;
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

/// Marks each of the `open` nodes from which `choices` can reach a node that `ends`.
fn spread(graph: &Graph, choices: &[u16], ends: &mut [bool], open: &mut Vec<NodeId>) {
    loop {
        let before = open.len();
        open.retain(|&node| {
            let next = graph.edges(node);
            ends[node.index()] = match graph.kind(node) {
                Kind::Decision(_) => ends[next[usize::from(choices[node.index()])].index()],
                _ => next.iter().any(|&next| ends[next.index()]),
            };
            !ends[node.index()]
        });
        if open.len() == before {
            return;
        }
    }
}

/// A decision's equally best options. Any other node has none.
fn best_options(graph: &Graph, values: &Values, node: NodeId) -> impl Iterator<Item = usize> {
    let (chooser, options) = match graph.kind(node) {
        Kind::Decision(seat) => (seat, graph.edges(node)),
        _ => Default::default(),
    };
    let chance = move |option: usize| values.get(options[option], chooser);
    let best = (0..options.len()).map(chance).fold(0.0, f64::max);
    (0..options.len()).filter(move |&option| chance(option) > best - EQUAL)
}
