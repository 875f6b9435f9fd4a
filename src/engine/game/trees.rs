//! Decision trees on a state's cells. Each branch is a probe, and each leaf is what is known to follow.
//!
//! They can stand in for anything pure: what it looks at next depends only on what it has seen so far.

use std::hash::Hash;
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::rules::Rules;
use crate::engine::script::{Probe, Sighting, Test};
use crate::engine::state::Cells;

/// A branch on a value has a child for each one from 0 up to this. Rarer values are kept in a map.
const WIDEST_FAN: usize = 128;
/// A branch on a comparison has a child for false and one for true.
const NARROWEST_FAN: usize = 2;

#[derive(Clone, Copy)]
enum TreeNode {
    Unknown,
    Branch { probe: Probe, children: u32 },
    Leaf(u32),
}

/// Where one tree starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Root(u32);

pub struct Trees<Leaf> {
    /// For each cell, how many children a branch on its value has.
    fans: Vec<usize>,
    nodes: Vec<TreeNode>,
    /// By their elder siblings' place and their value.
    rare_children: FxHashMap<(u32, i32), u32>,
    /// Many cases have the same leaf, and one copy of it stays in the processor's cache.
    pub leaves: IndexSet<Leaf, FxBuildHasher>,
    pub bytes: usize,
}

impl Root {
    /// One of several that were planted together.
    pub fn nth(self, place: usize) -> Self {
        Self(self.0 + place as u32)
    }
}

impl<Leaf: Eq + Hash> Trees<Leaf> {
    pub fn new(rules: &Rules) -> Self {
        let fan = |values: RangeInclusive<i32>| {
            let from_0 = usize::try_from(values.end() + 1).unwrap_or(0);
            from_0.clamp(NARROWEST_FAN, WIDEST_FAN)
        };
        Self {
            fans: Cells::ranges(rules).map(fan).collect(),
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

    /// Starts `count` trees, and gives the first.
    pub fn plant(&mut self, count: usize) -> Root {
        Root(self.grow(count))
    }

    /// The place of the leaf that `cells` lead to, if it is known. `look` is told of each probe on the way.
    #[inline]
    pub fn find(&self, root: Root, cells: &Cells, mut look: impl FnMut(Sighting)) -> Option<usize> {
        let mut at = root.0;
        loop {
            match self.nodes[at as usize] {
                TreeNode::Branch { probe, children } => {
                    let seen = probe.see(cells);
                    look((probe, seen));
                    at = self.child(probe, children, seen)?;
                }
                TreeNode::Leaf(place) => return Some(place as usize),
                TreeNode::Unknown => return None,
            }
        }
    }

    /// Adds the path that `sightings` describe, and gives the place of its leaf, which holds `bytes`.
    pub fn insert(
        &mut self,
        root: Root,
        sightings: &[Sighting],
        leaf: Leaf,
        bytes: usize,
    ) -> usize {
        let mut at = root.0;
        for &(probe, seen) in sightings {
            let children = match self.nodes[at as usize] {
                TreeNode::Branch { children, .. } => children,
                _ if probe.test == Test::Value => self.grow(self.fans[probe.cell.index()]),
                _ => self.grow(NARROWEST_FAN),
            };
            self.nodes[at as usize] = TreeNode::Branch { probe, children };
            at = match self.child(probe, children, seen) {
                Some(child) => child,
                None => self.add_rare_child(children, seen),
            };
        }
        let (place, is_new) = self.leaves.insert_full(leaf);
        if is_new {
            self.bytes += bytes;
        }
        self.nodes[at as usize] = TreeNode::Leaf(place as u32);
        place
    }

    #[inline]
    fn child(&self, probe: Probe, children: u32, seen: i32) -> Option<u32> {
        if (seen as usize) < self.fans[probe.cell.index()] {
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

    /// Adds `count` nodes, and tells where they start.
    fn grow(&mut self, count: usize) -> u32 {
        let start = self.nodes.len();
        self.bytes += count * size_of::<TreeNode>();
        self.nodes.resize(start + count, TreeNode::Unknown);
        start as u32
    }
}
