//! Decision trees that memoise pure functions of a state's cells.
//!
//! Each branch is a query about one cell, and each leaf is a result. A pure function chooses its next query from the
//! answers to its earlier ones, so all its runs fit in one tree. Paths are added as they are met. For example:
//!
//! ```text
//! basket of seat 1 >= 10?
//!   yes: seat 1 wins
//!   no:  basket of seat 2 >= 10?
//!          yes: not yet known
//!          no:  play goes on
//! ```

use std::hash::Hash;
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::rules::Rules;
use crate::engine::script::{CellQuery, CellRead, Predicate};
use crate::engine::state::Cells;

/// A branch on a cell's value has at most this many adjacent children, for the values from 0. The children for negative
/// or larger values are in `rare_children`.
const MOST_CHILDREN: usize = 128;
/// A branch on a comparison has a child for false and one for true.
const FEWEST_CHILDREN: usize = 2;

#[derive(Clone, Copy)]
enum TreeNode {
    Unknown,
    Branch { query: CellQuery, children: u32 },
    Leaf(u32),
}

/// The index of a tree's first node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Root(u32);

/// Many trees that share one array of nodes. A branch holds the index of its first child.
pub struct DecisionTrees<Leaf> {
    /// For each cell, how many children a branch on its value has.
    branching_factors: Vec<usize>,
    nodes: Vec<TreeNode>,
    /// The children for values outside a branch's adjacent range, keyed by the branch's first child and the value.
    rare_children: FxHashMap<(u32, i32), u32>,
    /// The distinct results. Many paths lead to the same result, and a single copy stays in the processor's cache.
    pub leaves: IndexSet<Leaf, FxBuildHasher>,
    /// An estimate of the memory in use.
    pub bytes: usize,
}

impl Root {
    /// Returns one of the roots that a single call of `add_roots` made, given that `self` is the first.
    pub fn nth(self, index: usize) -> Self {
        Self(self.0 + index as u32)
    }
}

impl<Leaf: Eq + Hash> DecisionTrees<Leaf> {
    pub fn new(rules: &Rules) -> Self {
        let branching_factor = |values: RangeInclusive<i32>| {
            let from_0 = usize::try_from(values.end() + 1).unwrap_or(0);
            from_0.clamp(FEWEST_CHILDREN, MOST_CHILDREN)
        };
        Self {
            branching_factors: Cells::ranges(rules).map(branching_factor).collect(),
            nodes: Vec::new(),
            rare_children: FxHashMap::default(),
            leaves: IndexSet::default(),
            bytes: 0,
        }
    }

    /// Forgets every tree. Their roots must not be used again.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.rare_children.clear();
        self.leaves.clear();
        self.bytes = 0;
    }

    /// Adds `count` empty trees, and returns the root of the first.
    pub fn add_roots(&mut self, count: usize) -> Root {
        Root(self.grow(count))
    }

    /// Returns the index of the leaf that `cells` lead to, if the tree has that path. Calls `on_read` for each query on
    /// the way.
    #[inline]
    pub fn find(
        &self,
        root: Root,
        cells: &Cells,
        mut on_read: impl FnMut(CellRead),
    ) -> Option<usize> {
        let mut at = root.0;
        loop {
            match self.nodes[at as usize] {
                TreeNode::Branch { query, children } => {
                    let seen = query.evaluate(cells);
                    on_read((query, seen));
                    at = self.child(query, children, seen)?;
                }
                TreeNode::Leaf(index) => return Some(index as usize),
                TreeNode::Unknown => return None,
            }
        }
    }

    /// Adds the path that `reads` describe, and returns the index of its leaf. `bytes` is the size of `leaf`.
    pub fn insert(&mut self, root: Root, reads: &[CellRead], leaf: Leaf, bytes: usize) -> usize {
        let mut at = root.0;
        for &(query, seen) in reads {
            let children = match self.nodes[at as usize] {
                TreeNode::Branch { children, .. } => children,
                _ if query.predicate == Predicate::Value => {
                    self.grow(self.branching_factors[query.cell.index()])
                }
                _ => self.grow(FEWEST_CHILDREN),
            };
            self.nodes[at as usize] = TreeNode::Branch { query, children };
            at = match self.child(query, children, seen) {
                Some(child) => child,
                None => self.add_rare_child(children, seen),
            };
        }
        let (index, is_new) = self.leaves.insert_full(leaf);
        if is_new {
            self.bytes += bytes;
        }
        self.nodes[at as usize] = TreeNode::Leaf(index as u32);
        index
    }

    #[inline]
    fn child(&self, query: CellQuery, children: u32, seen: i32) -> Option<u32> {
        if (seen as usize) < self.branching_factors[query.cell.index()] {
            Some(children + seen as u32)
        } else {
            self.rare_children.get(&(children, seen)).copied()
        }
    }

    fn add_rare_child(&mut self, children: u32, seen: i32) -> u32 {
        let child = self.grow(1);
        self.bytes += size_of_val(&(children, seen, child));
        self.rare_children.insert((children, seen), child);
        child
    }

    /// Adds `count` nodes, and returns the index of the first.
    fn grow(&mut self, count: usize) -> u32 {
        let start = self.nodes.len();
        self.bytes += count * size_of::<TreeNode>();
        self.nodes.resize(start + count, TreeNode::Unknown);
        start as u32
    }
}
