//! Runs each distinct case of a script once.
//!
//! Scripts are pure, so what a call looks at next depends only on what it has seen so far. Its cases
//! therefore form a decision tree: each branch is a probe of the state, and each leaf an outcome.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::base::error::Result;
use crate::base::limits;
use crate::rules::Rules;
use crate::script::{Call, Outcome, Probe, Scripts, Sighting, Test};
use crate::state::{Cell, Cells, OrderChange, Question};

/// A branch on a value has a child for each one from 0 up to this. Rarer values are kept in a map.
const WIDEST_FAN: usize = 128;
/// The allocator's own share, and lists' room to grow, roughly double what is counted.
const OVERHEAD: usize = 2;

#[derive(Clone, Copy)]
enum Node {
    Unknown,
    Branch { probe: Probe, children: u32 },
    Leaf { outcome: u32 },
}

/// All that the cached calls have read and changed.
#[derive(Default)]
pub struct Accesses {
    pub sightings: FxHashSet<Sighting>,
    pub writes: FxHashSet<Cell>,
    pub changes_order: bool,
}

#[derive(Default)]
pub struct Cache {
    /// Past this many bytes the cache starts again, which keeps memory flat.
    pub room: usize,
    /// Whether to keep what scripts say. Odds have no use for it.
    pub keeps_words: bool,
    /// Recorded only while this is `Some`.
    pub accesses: Option<Accesses>,
    /// How many calls were interpreted, and how many bytes they made.
    pub misses: u64,
    pub bytes_made: u64,
    faces: usize,
    trees: Trees,
}

#[derive(Default)]
struct Trees {
    /// For each cell, how many children a branch on its value has.
    fans: Vec<usize>,
    /// Starts with the roots of the commonest calls: each seat's faces and end test.
    nodes: Vec<Node>,
    other_roots: FxHashMap<Call, usize>,
    other_children: FxHashMap<(u32, i32), usize>,
    /// Many cases do the same thing, and one copy of that stays in the processor's cache.
    outcomes: IndexSet<Outcome, FxBuildHasher>,
    /// One copy of each question, so that two can be compared by their address.
    questions: FxHashSet<Arc<Question>>,
    bytes: usize,
}

impl Cache {
    pub fn new(rules: &Rules) -> Self {
        let mut cache = Self {
            room: limits::CACHE_BYTES,
            keeps_words: true,
            faces: rules.faces.len(),
            ..Self::default()
        };
        let fan =
            |values: RangeInclusive<i32>| (*values.end().max(&1) as usize + 1).min(WIDEST_FAN);
        cache.trees.fans = Cells::ranges(rules).map(fan).collect();
        cache.clear();
        cache
    }

    pub fn clear(&mut self) {
        self.trees = Trees {
            fans: std::mem::take(&mut self.trees.fans),
            ..Trees::default()
        };
        self.trees.grow(limits::SEATS * (self.faces + 1));
    }

    #[inline]
    pub fn run(&mut self, scripts: &Scripts, call: &Call, cells: &Cells) -> Result<&Outcome> {
        let mut at = self.root(call);
        let outcome = loop {
            match self.trees.nodes[at] {
                Node::Branch { probe, children } => {
                    at = self.trees.child(probe, children, probe.see(cells));
                }
                Node::Leaf { outcome } => break outcome as usize,
                Node::Unknown => break self.learn(scripts, call, cells)?,
            }
        };
        Ok(&self.trees.outcomes[outcome])
    }

    #[inline]
    fn root(&mut self, call: &Call) -> usize {
        let roots_per_seat = self.faces + 1;
        match call {
            Call::Spin {
                seat,
                face,
                answers,
            } if answers.is_empty() => seat.index() * roots_per_seat + face.index(),
            Call::EndTest { seat } => seat.index() * roots_per_seat + self.faces,
            _ => self.trees.other_root(call),
        }
    }

    #[cold]
    fn learn(&mut self, scripts: &Scripts, call: &Call, cells: &Cells) -> Result<usize> {
        self.misses += 1;
        let (mut outcome, sightings) = scripts.run(call, cells)?;
        self.bytes_made += outcome.bytes() as u64;
        if !self.keeps_words {
            outcome.events = Vec::new();
            outcome.prompt = None;
        }
        if let Some(accesses) = &mut self.accesses {
            accesses.sightings.extend(&sightings);
            accesses
                .writes
                .extend(outcome.writes.iter().map(|&(cell, _)| cell));
            accesses.changes_order |= outcome.order != OrderChange::default();
        }
        if OVERHEAD * self.trees.bytes > self.room {
            self.clear();
        }
        let root = self.root(call);
        Ok(self.trees.insert(root, &sightings, outcome))
    }
}

impl Trees {
    /// Adds `count` nodes, and tells where they start.
    fn grow(&mut self, count: usize) -> usize {
        self.bytes += count * size_of::<Node>();
        self.nodes.resize(self.nodes.len() + count, Node::Unknown);
        self.nodes.len() - count
    }

    fn other_root(&mut self, call: &Call) -> usize {
        if let Some(&root) = self.other_roots.get(call) {
            return root;
        }
        let root = self.grow(1);
        self.bytes += size_of::<Call>();
        self.other_roots.insert(call.clone(), root);
        root
    }

    #[inline]
    fn child(&mut self, probe: Probe, children: u32, seen: i32) -> usize {
        if (seen as usize) < self.fans[probe.cell.index()] {
            return children as usize + seen as usize;
        }
        if let Some(&child) = self.other_children.get(&(children, seen)) {
            return child;
        }
        let child = self.grow(1);
        self.bytes += size_of::<((u32, i32), usize)>();
        self.other_children.insert((children, seen), child);
        child
    }

    /// Adds the path from `root` that `sightings` describe, and tells where its outcome is kept.
    fn insert(&mut self, root: usize, sightings: &[Sighting], mut outcome: Outcome) -> usize {
        let mut at = root;
        for &(probe, seen) in sightings {
            let children = match self.nodes[at] {
                Node::Branch { children, .. } => children,
                _ if probe.test == Test::Value => self.grow(self.fans[probe.cell.index()]) as u32,
                _ => self.grow([false, true].len()) as u32,
            };
            self.nodes[at] = Node::Branch { probe, children };
            at = self.child(probe, children, seen);
        }
        outcome.question = outcome.question.map(|question| self.share(question));
        let bytes = outcome.bytes();
        let (place, is_new) = self.outcomes.insert_full(outcome);
        if is_new {
            self.bytes += bytes;
        }
        self.nodes[at] = Node::Leaf {
            outcome: place as u32,
        };
        place
    }

    fn share(&mut self, question: Arc<Question>) -> Arc<Question> {
        if let Some(known) = self.questions.get(&question) {
            return known.clone();
        }
        let options = question
            .options
            .iter()
            .map(|option| size_of_val(option) + option.to_string().len());
        self.bytes += options.sum::<usize>();
        self.questions.insert(question.clone());
        question
    }
}
