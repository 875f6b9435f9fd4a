//! A game as a graph of chance, decision and end nodes: a Markov decision process, or with no decisions a Markov chain.
//!
//! In Pig, a roll is a `Spin` node with an edge for each face. The edge for a 1 leads to the next player's spin. The
//! others lead to `Decision` nodes, with an edge for rolling again and an edge for holding, or to an `End` node if the
//! roll wins.

use std::ops::Index;

use super::Components;
use crate::engine::rules::{Seat, Seats};
use crate::engine::state::Phase;

/// Nodes are numbered in the order of discovery, so a few backward passes usually show that every node can reach an
/// end. Components are worked out only if this many passes do not.
const QUICK_PASSES: usize = 4;
/// `add_lottery` looks for a single draw of up to this many edges that gives the chances exactly.
const FEW_LOTS: usize = 72;
/// Failing that, it builds a chain of draws, which stops once the chance of going further is below this.
const NEGLIGIBLE: f64 = 1e-14;
/// A number of edges that is within this of a whole number counts as whole.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(pub u32);

impl NodeId {
    /// Marks a missing node in tables with an entry for each node, where an `Option` would double their size.
    pub const NONE: Self = Self(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> Index<NodeId> for Vec<T> {
    type Output = T;

    fn index(&self, node: NodeId) -> &T {
        &self[node.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NodeKind {
    /// A spin of the spinner, with an edge for each face that can come up.
    Spin,
    /// A node whose edges are equally likely: a script's draw, or the picks of a written strategy.
    Draw,
    /// This seat chooses among its edges, one for each option.
    Decision(Seat),
    End(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    /// These seats win. If the set is empty, all lose.
    Winners(Seats),
    /// Stands for every position from which the game cannot end.
    Never,
}

impl NodeKind {
    /// Returns the kind of node for a state that asks nothing. The start of a turn with a hook is a draw with one edge.
    pub fn waiting_in(phase: &Phase) -> Self {
        if *phase == Phase::BeforeTurn {
            Self::Draw
        } else {
            Self::Spin
        }
    }

    pub fn end(winners: Seats) -> Self {
        Self::End(Outcome::Winners(winners))
    }
}

impl Outcome {
    pub fn is_win_for(self, seat: Seat) -> bool {
        matches!(self, Self::Winners(winners) if winners.has(seat))
    }
}

#[derive(Clone, Copy)]
struct GraphNode {
    kind: NodeKind,
    opens_round: bool,
    edge_count: u16,
    first_edge: u32,
}

#[derive(Clone, Default)]
pub struct Graph {
    /// The chance of each edge of a spin.
    pub chances: Vec<f64>,
    pub start: NodeId,
    nodes: Vec<GraphNode>,
    edges: Vec<NodeId>,
}

impl Graph {
    pub fn new(chances: Vec<f64>) -> Self {
        Self {
            chances,
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }

    #[inline]
    pub fn kind(&self, node: NodeId) -> NodeKind {
        self.nodes[node].kind
    }

    /// Whether a round begins as play comes to this node.
    #[inline]
    pub fn opens_round(&self, node: NodeId) -> bool {
        self.nodes[node].opens_round
    }

    #[inline]
    pub fn edges(&self, node: NodeId) -> &[NodeId] {
        let GraphNode {
            first_edge,
            edge_count,
            ..
        } = self.nodes[node];
        &self.edges[first_edge as usize..][..edge_count.into()]
    }

    /// Adds a node with no edges yet.
    pub fn add(&mut self, kind: NodeKind) -> NodeId {
        self.nodes.push(GraphNode {
            kind,
            opens_round: false,
            edge_count: 0,
            first_edge: 0,
        });
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn connect(&mut self, node: NodeId, targets: &[NodeId]) {
        let node = &mut self.nodes[node.index()];
        node.first_edge = self.edges.len() as u32;
        node.edge_count = targets.len() as u16;
        self.edges.extend(targets.iter().copied());
    }

    /// Returns a node that leads to each target with its chance, adding draws as needed.
    ///
    /// A draw's edges are equally likely, so each target gets a whole number of edges: chances of 1/3 and 2/3 become
    /// three edges, of which two go to the second target. Where the chances do not divide exactly, each share is
    /// rounded down, and the spare edges lead to another draw among the remainders.
    pub fn add_lottery(&mut self, targets: &[(NodeId, f64)]) -> NodeId {
        let mut left = targets.to_vec();
        let mut draws = Vec::new();
        let mut reach = 1.0;
        let mut last = targets[0].0;
        while left.len() > 1 && reach > NEGLIGIBLE {
            let total: f64 = left.iter().map(|(_, chance)| chance).sum();
            let share = |chance: f64, lots: usize| chance / total * lots as f64;
            let is_whole = |&lots: &usize| {
                left.iter().all(|&(_, chance)| {
                    (share(chance, lots) - share(chance, lots).round()).abs() < ROUNDING
                })
            };
            let lots = (left.len()..=FEW_LOTS)
                .find(is_whole)
                .unwrap_or((4 * left.len()).min(u16::MAX.into()));
            let mut edges = Vec::new();
            for (target, chance) in &mut left {
                let exact = *chance / total * lots as f64;
                let whole = (exact + ROUNDING).floor();
                edges.extend(std::iter::repeat_n(*target, whole as usize));
                *chance = exact - whole;
            }
            left.retain(|&(_, chance)| chance > ROUNDING);
            reach *= lots.saturating_sub(edges.len()) as f64 / lots as f64;
            last = left.first().map_or(last, |&(target, _)| target);
            draws.push((edges, lots));
        }
        for (mut edges, lots) in draws.into_iter().rev() {
            edges.resize(lots, last);
            last = self.add(NodeKind::Draw);
            self.connect(last, &edges);
        }
        last
    }

    /// Adds a node that play reaches as `rounds` rounds begin. Returns that node and its entry.
    ///
    /// The entry is where edges should point. A node can open only one round, so with several rounds the entry is the
    /// first of a chain of extra nodes. Otherwise it is the node itself.
    pub fn add_after_rounds(&mut self, kind: NodeKind, rounds: u8) -> (NodeId, NodeId) {
        let node = self.add(kind);
        self.nodes[node.index()].opens_round = rounds > 0;
        let entry = (1..rounds).fold(node, |entry, _| self.add_round_before(entry));
        (node, entry)
    }

    /// Adds a node that begins a round and leads straight on to `next`.
    pub fn add_round_before(&mut self, next: NodeId) -> NodeId {
        let round = self.add(NodeKind::Draw);
        self.nodes[round.index()].opens_round = true;
        self.connect(round, &[next]);
        round
    }

    pub fn spin_count(&self) -> usize {
        self.nodes
            .iter()
            .filter(|node| node.kind == NodeKind::Spin)
            .count()
    }

    pub fn has_decisions(&self) -> bool {
        self.nodes
            .iter()
            .any(|node| matches!(node.kind, NodeKind::Decision(_)))
    }

    /// Returns each way in which the game can end, sorted.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let outcome = |node: &GraphNode| match node.kind {
            NodeKind::End(outcome) => Some(outcome),
            _ => None,
        };
        let mut outcomes: Vec<_> = self.nodes.iter().filter_map(outcome).collect();
        outcomes.sort();
        outcomes.dedup();
        outcomes
    }

    /// Returns, for each node, whether some sequence of spins and answers from it ends the game.
    pub fn can_end(&self) -> Vec<bool> {
        let mut can_end: Vec<bool> = self
            .ids()
            .map(|node| matches!(self.kind(node), NodeKind::End(_)))
            .collect();

        let has_way_out =
            |node: NodeId, can_end: &Vec<bool>| self.edges(node).iter().any(|&next| can_end[next]);
        for _ in 0..QUICK_PASSES {
            for node in self.ids().rev() {
                can_end[node.index()] = can_end[node] || has_way_out(node, &can_end);
            }
        }
        if can_end.contains(&false) {
            for component in Components::of(self, |_| true).iter() {
                if component.iter().any(|&node| has_way_out(node, &can_end)) {
                    component
                        .iter()
                        .for_each(|node| can_end[node.index()] = true);
                }
            }
        }
        can_end
    }

    /// Turns every node from which the game cannot end into an end with `Outcome::Never`.
    pub fn cut_dead_ends(&mut self) {
        let can_end = self.can_end();
        for (node, _) in self
            .nodes
            .iter_mut()
            .zip(can_end)
            .filter(|(_, can_end)| !can_end)
        {
            *node = GraphNode {
                kind: NodeKind::End(Outcome::Never),
                opens_round: false,
                edge_count: 0,
                first_edge: 0,
            };
        }
    }

    /// Returns a copy with the nodes renumbered in this order, which must hold each node once.
    pub fn in_order(&self, order: &[NodeId]) -> Self {
        let mut numbers = vec![NodeId::default(); self.len()];
        for (number, node) in self.ids().zip(order) {
            numbers[node.index()] = number;
        }
        let mut graph = Self {
            chances: self.chances.clone(),
            start: numbers[self.start],
            nodes: Vec::with_capacity(self.len()),
            edges: Vec::with_capacity(self.edge_count()),
        };
        for &node in order {
            let first_edge = graph.edges.len() as u32;
            graph.nodes.push(GraphNode {
                first_edge,
                ..self.nodes[node]
            });
            graph
                .edges
                .extend(self.edges(node).iter().map(|&next| numbers[next]));
        }
        graph
    }

    /// Returns the Markov chain that is reached from the start when each decision takes the option that `choice` gives.
    pub fn decided(&self, choice: impl Fn(NodeId) -> usize) -> Self {
        let mut graph = Self::new(self.chances.clone());
        let mut copies = vec![NodeId::NONE; self.len()];
        let mut originals = Vec::new();
        let mut copy = |mut node: NodeId, graph: &mut Self, originals: &mut Vec<NodeId>| {
            while let NodeKind::Decision(_) = self.kind(node) {
                node = self.edges(node)[choice(node)];
            }
            if copies[node] == NodeId::NONE {
                originals.push(node);
                let rounds = u8::from(self.opens_round(node));
                copies[node.index()] = graph.add_after_rounds(self.kind(node), rounds).0;
            }
            copies[node]
        };
        graph.start = copy(self.start, &mut graph, &mut originals);
        let mut targets = Vec::new();
        let mut done = 0;
        while let Some(&original) = originals.get(done) {
            targets.clear();
            for &next in self.edges(original) {
                targets.push(copy(next, &mut graph, &mut originals));
            }
            graph.connect(NodeId(done as u32), &targets);
            done += 1;
        }
        graph
    }
}
