//! Memoises the whole of one spin, with all its answers, by the values that it read.
//!
//! A roll in Pig never reads the other player's score, so it is played once, and not once for each such score. The
//! cache stores a *recipe*: the spin's instructions for an `Expansion`, with each state that it reaches given as
//! changes to the starting state. The recipe is valid in every state where the spin's reads give the same results.

use rustc_hash::FxHashMap;

use super::expansion::{Expansion, Instruction};
use super::states::order_bits;
use crate::engine::game::{DecisionTrees, Root};
use crate::engine::rules::Rules;
use crate::engine::script::CellRead;
use crate::engine::state::Cells;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum RecipeStep {
    /// One word of a state that is reached. It is the starting state's word at index `place`, masked by `kept`, with
    /// the bits of `set` added.
    Word {
        place: u8,
        kept: u64,
        set: u64,
    },
    Instruction(Instruction),
}

pub struct SpinCache {
    trees: DecisionTrees<Box<[RecipeStep]>>,
    /// For each packed order of play and phase, the root of the first face's tree. The other faces' roots follow it.
    roots: FxHashMap<u64, Root>,
    faces: usize,
    /// The cache is emptied when it grows past this size.
    most_bytes: usize,
}

impl SpinCache {
    pub fn new(rules: &Rules, most_bytes: usize) -> Self {
        Self {
            trees: DecisionTrees::new(rules),
            roots: FxHashMap::default(),
            faces: rules.live_faces().count(),
            most_bytes,
        }
    }

    /// Returns the root of the first face's tree, for spins from a packed state.
    pub fn first_root(&mut self, words: &[u64]) -> Root {
        if self.trees.bytes > self.most_bytes {
            self.trees.clear();
            self.roots.clear();
        }
        let root = self.roots.entry(order_bits(words));
        *root.or_insert_with(|| self.trees.add_roots(self.faces))
    }

    #[inline]
    pub fn find(&self, root: Root, cells: &Cells) -> Option<&[RecipeStep]> {
        let place = self.trees.find(root, cells, |_| {})?;
        Some(&self.trees.leaves[place])
    }

    /// Stores a recipe, and returns the number of bytes by which the cache grew.
    pub fn insert(&mut self, root: Root, reads: &[CellRead], recipe: &[RecipeStep]) -> usize {
        let before = self.trees.bytes;
        self.trees
            .insert(root, reads, recipe.into(), size_of_val(recipe));
        self.trees.bytes - before
    }
}

/// Adds to `expansion` what a recipe gives from the packed state `from`.
#[inline]
pub fn apply(recipe: &[RecipeStep], from: &[u64], expansion: &mut Expansion) {
    for &step in recipe {
        match step {
            RecipeStep::Word { place, kept, set } => {
                expansion.words.push(from[usize::from(place)] & kept | set)
            }
            RecipeStep::Instruction(instruction) => expansion.instructions.push(instruction),
        }
    }
}
