//! Turns a scout's notes into edges.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::notes::{Note, Notes};
use super::{Graph, Kind, NodeId};

pub struct Linker<'a> {
    pub graph: &'a mut Graph,
    pub shared: &'a mut SharedNodes,
    pub roots: &'a mut Vec<NodeId>,
    /// The node of each state's spin, by the state's number.
    pub spins: &'a [NodeId],
}

/// Every draw, decision and end, so that those that are alike are one node.
#[derive(Default)]
pub struct SharedNodes {
    /// For each node, the first of these whose first edge leads to it, or [`NodeId::NONE`]. Nodes that are met together have
    /// close numbers, so this is read from the processor's cache, where a hash table would wait for memory.
    by_first_edge: Vec<NodeId>,
    others: HashTable<Shared>,
}

/// With its hash at hand, the table grows without going back to the graph.
struct Shared {
    hash: u32,
    node: NodeId,
}

impl Linker<'_> {
    /// Every state that the notes reach must have its node by now. They are left empty.
    pub fn link(&mut self, notes: &mut Notes) {
        let mut reached = notes.nodes.iter().flatten();
        let mut nodes = Vec::new();
        let mut kept = Vec::new();
        let is_same_group = |_: &Note, next: &Note| !matches!(next, Note::From(_) | Note::Root);
        for group in notes.entries.chunk_by(is_same_group) {
            for &note in group {
                match note {
                    Note::Reached => nodes.extend(reached.next()),
                    Note::End(winners) => nodes.push(self.share(Kind::end(winners), &[])),
                    Note::Question { kind, options } => {
                        let first = nodes.len() - usize::from(options);
                        nodes[first] = self.share(kind, &nodes[first..]);
                        nodes.truncate(first + 1);
                    }
                    Note::Keep => kept.extend(nodes.last()),
                    Note::Kept(back) => nodes.push(kept[kept.len() - 1 - usize::from(back)]),
                    Note::From(_) | Note::Root => {
                        nodes.clear();
                        kept.clear();
                    }
                }
            }
            match group[0] {
                Note::From(number) => self.graph.connect(self.spins[number as usize], &nodes),
                _ => self.roots.extend(&nodes),
            }
        }
        notes.entries.clear();
        notes.words.clear();
    }

    /// The node of this kind with these edges, which is added if there is none.
    fn share(&mut self, kind: Kind, targets: &[NodeId]) -> NodeId {
        if let Some(known) = self.shared.find(self.graph, kind, targets) {
            return known;
        }
        let node = self.graph.add(kind, false);
        self.graph.connect(node, targets);
        self.shared.insert(node, kind, targets);
        node
    }
}

impl SharedNodes {
    #[inline]
    pub fn find(&self, graph: &Graph, kind: Kind, targets: &[NodeId]) -> Option<NodeId> {
        let is_it = |node| graph.kind(node) == kind && graph.edges(node).iter().eq(targets);
        if let [first, others @ ..] = targets {
            // Where every edge leads to one place there is nothing to draw or decide.
            if others.iter().all(|other| other == first) {
                return Some(*first);
            }
            let earliest = *self
                .by_first_edge
                .get(first.index())
                .filter(|&&node| node != NodeId::NONE)?;
            if is_it(earliest) {
                return Some(earliest);
            }
        }
        let hash = hash(kind, targets);
        let is_same = |shared: &Shared| shared.hash == hash && is_it(shared.node);
        let found = self.others.find(widen(hash), is_same);
        found.map(|shared| shared.node)
    }

    fn insert(&mut self, node: NodeId, kind: Kind, targets: &[NodeId]) {
        // It is the newest node, so this makes room for every other.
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

fn hash(kind: Kind, targets: &[NodeId]) -> u32 {
    FxBuildHasher.hash_one((kind, targets)) as u32
}

/// The table looks at both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
