//! Runs the instructions of an `Expansion`, which adds its nodes and edges to the graph.
//!
//! Draws, decisions and ends are hash-consed: two of the same kind with the same edges are one node. For example, every
//! spin that wins for seat 1 alone leads to the same end node.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::expansion::{Expansion, Instruction};
use super::{Graph, NodeId, NodeKind};

pub struct GraphBuilder<'a> {
    pub graph: &'a mut Graph,
    pub shared: &'a mut SharedNodes,
    pub roots: &'a mut Vec<NodeId>,
    /// The node of each state's spin, by the state's number.
    pub spins: &'a [NodeId],
}

/// An index of every draw, decision and end, by its kind and edges.
#[derive(Default)]
pub struct SharedNodes {
    /// For each node, the first shared node whose first edge leads to it, or `NodeId::NONE`. Nodes that are found
    /// together have close numbers, so this list is read from the processor's cache, where a hash table would wait for
    /// memory.
    by_first_edge: Vec<NodeId>,
    /// The shared nodes that are not in `by_first_edge`.
    others: HashTable<Shared>,
}

/// A node with its hash, which is stored so that the table can grow without reading the graph.
struct Shared {
    hash: u32,
    node: NodeId,
}

impl GraphBuilder<'_> {
    /// Runs the expansion's instructions, and clears them. Every state that it reaches must already have a node.
    pub fn build(&mut self, expansion: &mut Expansion) {
        let mut reached = expansion.nodes.iter().flatten();
        let mut stack = Vec::new();
        let mut kept = Vec::new();
        let is_same_group = |_: &Instruction, next: &Instruction| {
            !matches!(next, Instruction::From(_) | Instruction::Root)
        };
        for group in expansion.instructions.chunk_by(is_same_group) {
            for &instruction in group {
                match instruction {
                    Instruction::Reached => stack.extend(reached.next()),
                    Instruction::End(winners) => {
                        stack.push(self.share(NodeKind::end(winners), &[]))
                    }
                    Instruction::Question { kind, options } => {
                        let first = stack.len() - usize::from(options);
                        stack[first] = self.share(kind, &stack[first..]);
                        stack.truncate(first + 1);
                    }
                    Instruction::Keep => kept.extend(stack.last()),
                    Instruction::Kept(back) => stack.push(kept[kept.len() - 1 - usize::from(back)]),
                    Instruction::From(_) | Instruction::Root => {
                        stack.clear();
                        kept.clear();
                    }
                }
            }
            match group[0] {
                Instruction::From(number) => {
                    self.graph.connect(self.spins[number as usize], &stack)
                }
                _ => self.roots.extend(&stack),
            }
        }
        expansion.instructions.clear();
        expansion.words.clear();
    }

    /// Returns the node of this kind with these edges, adding it if there is none.
    fn share(&mut self, kind: NodeKind, targets: &[NodeId]) -> NodeId {
        if let Some(known) = self.shared.find(self.graph, kind, targets) {
            return known;
        }
        let node = self.graph.add(kind);
        self.graph.connect(node, targets);
        self.shared.insert(node, kind, targets);
        node
    }
}

impl SharedNodes {
    #[inline]
    pub fn find(&self, graph: &Graph, kind: NodeKind, targets: &[NodeId]) -> Option<NodeId> {
        let is_match = |node| graph.kind(node) == kind && graph.edges(node).iter().eq(targets);
        if let [first, others @ ..] = targets {
            // Where every edge leads to one place there is nothing to draw or decide.
            if others.iter().all(|other| other == first) {
                return Some(*first);
            }
            let earliest = *self
                .by_first_edge
                .get(first.index())
                .filter(|&&node| node != NodeId::NONE)?;
            if is_match(earliest) {
                return Some(earliest);
            }
        }
        let hash = hash(kind, targets);
        let is_same = |shared: &Shared| shared.hash == hash && is_match(shared.node);
        let found = self.others.find(widen(hash), is_same);
        found.map(|shared| shared.node)
    }

    fn insert(&mut self, node: NodeId, kind: NodeKind, targets: &[NodeId]) {
        // `node` is the newest node, so this makes room for every node that it can lead to.
        self.by_first_edge.resize(node.index(), NodeId::NONE);
        match targets.first() {
            Some(&first) if self.by_first_edge[first] == NodeId::NONE => {
                self.by_first_edge[first.index()] = node
            }
            _ => {
                let hash = hash(kind, targets);
                let rehash = |shared: &Shared| widen(shared.hash);
                self.others
                    .insert_unique(widen(hash), Shared { hash, node }, rehash);
            }
        }
    }
}

fn hash(kind: NodeKind, targets: &[NodeId]) -> u32 {
    FxBuildHasher.hash_one((kind, targets)) as u32
}

/// Repeats a hash in both halves of a `u64`, since the table uses both the lowest and the highest bits.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
