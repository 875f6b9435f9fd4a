//! Remembers the notes for one whole spin, for every state that is the same in all that the spin looks at.
//!
//! A roll in Pig hardly looks at the other player's score, so it is played once and not a hundred times.

use rustc_hash::FxHashMap;

use super::notes::{Note, Notes};
use super::states::order_bits;
use crate::engine::game::{Root, Sighting, Trees};
use crate::engine::rules::Rules;
use crate::engine::state::Cells;

/// One step in writing a spin's notes from the packed state that it starts in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stroke {
    /// The next word of a state that is reached: these bits of the same word, and these others set.
    Word {
        place: u8,
        kept: u64,
        set: u64,
    },
    Note(Note),
}

pub struct Shortcuts {
    trees: Trees<Box<[Stroke]>>,
    /// For each order of play, the first of a root for each face.
    roots: FxHashMap<u64, Root>,
    faces: usize,
    /// Past this many bytes it starts again.
    room: usize,
}

impl Shortcuts {
    pub fn new(rules: &Rules, room: usize) -> Self {
        Self {
            trees: Trees::new(rules),
            roots: FxHashMap::default(),
            faces: rules.live_faces().count(),
            room,
        }
    }

    /// The root for the first face from a packed state. Those for the other faces follow it.
    pub fn first_root(&mut self, words: &[u64]) -> Root {
        if self.trees.bytes > self.room {
            self.trees.clear();
            self.roots.clear();
        }
        let root = self.roots.entry(order_bits(words));
        *root.or_insert_with(|| self.trees.plant(self.faces))
    }

    #[inline]
    pub fn find(&self, root: Root, cells: &Cells) -> Option<&[Stroke]> {
        let place = self.trees.find(root, cells, |_| {})?;
        Some(&self.trees.leaves[place])
    }

    /// Gives the number of bytes that this took.
    pub fn insert(&mut self, root: Root, sightings: &[Sighting], strokes: &[Stroke]) -> usize {
        let before = self.trees.bytes;
        self.trees
            .insert(root, sightings, strokes.into(), size_of_val(strokes));
        self.trees.bytes - before
    }
}

/// Adds the notes that `strokes` give from a packed state.
#[inline]
pub fn write(strokes: &[Stroke], from: &[u64], notes: &mut Notes) {
    for &stroke in strokes {
        match stroke {
            Stroke::Word { place, kept, set } => {
                notes.words.push(from[usize::from(place)] & kept | set)
            }
            Stroke::Note(note) => notes.entries.push(note),
        }
    }
}
