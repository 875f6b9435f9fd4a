//! Runs each distinct case of a script once.
//!
//! Scripts are pure, so what a call looks at next depends only on what it has seen so far. Its cases
//! therefore form a decision tree: each branch is a probe of the state, and each leaf an outcome.

use rustc_hash::FxHashMap;

use crate::base::error::Result;
use crate::base::limits;
use crate::rules::Rules;
use crate::script::{Call, Outcome, Probe, Scripts};

/// Keeps memory flat however many games are played. A full cache starts again.
const ROOM: usize = 4_000_000;
/// What an outcome or an event takes of that room, where a node takes 1.
const OUTCOME: usize = 12;
/// A branch has a child for each value from 0 up to this. Rarer values are kept in a map.
const FAN: usize = 16;

#[derive(Clone, Copy)]
enum Node {
    Unknown,
    /// A probe, and where its children start.
    Branch(Probe, u32),
    Leaf(u32),
}

pub struct Memo {
    cherries: i32,
    faces: usize,
    room: usize,
    used: usize,
    /// Starts with the roots of the commonest calls: each seat's faces and end test.
    nodes: Vec<Node>,
    other_roots: FxHashMap<Call, usize>,
    other_children: FxHashMap<(u32, i32), usize>,
    outcomes: Vec<Outcome>,
}

impl Memo {
    pub fn new(rules: &Rules) -> Self {
        Self::empty(rules.cherries, rules.faces.len(), ROOM)
    }

    fn empty(cherries: i32, faces: usize, room: usize) -> Self {
        let nodes = vec![Node::Unknown; limits::SEATS * (faces + 1)];
        let (other_roots, other_children) = Default::default();
        Self {
            cherries,
            faces,
            room,
            used: 0,
            nodes,
            other_roots,
            other_children,
            outcomes: Vec::new(),
        }
    }

    #[cfg(test)]
    pub fn without_room(self) -> Self {
        Self { room: 0, ..self }
    }

    #[inline]
    pub fn run(&mut self, scripts: &Scripts, call: &Call, cells: &[i32]) -> Result<&Outcome> {
        if self.used > self.room {
            *self = Self::empty(self.cherries, self.faces, self.room);
        }
        let mut at = self.root(call);
        let leaf = loop {
            match self.nodes[at] {
                Node::Branch(probe, children) => {
                    at = self.child(children, probe.see(cells, self.cherries))
                }
                Node::Leaf(leaf) => break leaf as usize,
                Node::Unknown => break self.learn(scripts, call, cells)?,
            }
        };
        Ok(&self.outcomes[leaf])
    }

    #[inline]
    fn root(&mut self, call: &Call) -> usize {
        match call {
            Call::Effect {
                seat,
                face,
                answers,
            } if answers.is_empty() => seat * (self.faces + 1) + face,
            Call::EndTest { seat } => seat * (self.faces + 1) + self.faces,
            _ => self.other_roots.get(call).copied().unwrap_or_else(|| {
                let root = grow(&mut self.nodes, 1);
                self.other_roots.insert(call.clone(), root);
                root
            }),
        }
    }

    #[inline]
    fn child(&mut self, children: u32, seen: i32) -> usize {
        match seen as usize {
            near @ ..FAN => children as usize + near,
            _ => *self
                .other_children
                .entry((children, seen))
                .or_insert_with(|| grow(&mut self.nodes, 1)),
        }
    }

    #[cold]
    fn learn(&mut self, scripts: &Scripts, call: &Call, cells: &[i32]) -> Result<usize> {
        let (outcome, probes) = scripts.run(call, cells)?;
        let mut at = self.root(call);
        for (probe, seen) in probes {
            let children = match self.nodes[at] {
                Node::Branch(_, children) => children,
                _ => {
                    self.used += FAN;
                    grow(&mut self.nodes, FAN) as u32
                }
            };
            self.nodes[at] = Node::Branch(probe, children);
            at = self.child(children, seen);
        }
        self.nodes[at] = Node::Leaf(self.outcomes.len() as u32);
        self.used += OUTCOME * (1 + outcome.events.len());
        self.outcomes.push(outcome);
        Ok(self.outcomes.len() - 1)
    }
}

/// Adds `count` nodes, and tells where they start.
fn grow(nodes: &mut Vec<Node>, count: usize) -> usize {
    nodes.resize(nodes.len() + count, Node::Unknown);
    nodes.len() - count
}
