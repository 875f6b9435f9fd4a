//! Runs each distinct case of a script once.
//!
//! Scripts are pure, so what a call looks at next depends only on what it has seen so far. Its cases
//! therefore form a decision tree: each branch is a probe of the state, and each leaf an outcome.

use rustc_hash::FxHashMap;

use crate::base::error::Result;
use crate::script::{Call, Outcome, Probe, Scripts};

/// Keeps memory flat however many games are played. A full cache starts again.
const ROOM: usize = 400_000;

#[derive(Clone, Copy)]
enum Node {
    /// A probe, and this branch's number in `Memo::branches`.
    Branch(Probe, u32),
    Leaf(u32),
}

pub struct Memo {
    cherries: i32,
    room: usize,
    used: usize,
    roots: FxHashMap<Call, Node>,
    /// Where a branch leads when its probe sees a value.
    branches: FxHashMap<(u32, i32), Node>,
    outcomes: Vec<Outcome>,
}

impl Memo {
    pub fn new(cherries: i32) -> Self {
        Self {
            cherries,
            room: ROOM,
            used: 0,
            roots: <_>::default(),
            branches: <_>::default(),
            outcomes: Vec::new(),
        }
    }

    #[cfg(test)]
    pub fn without_room(self) -> Self {
        Self { room: 0, ..self }
    }

    pub fn run(&mut self, scripts: &Scripts, call: &Call, cells: &[i32]) -> Result<&Outcome> {
        if self.used > self.room {
            *self = Self { room: self.room, ..Self::new(self.cherries) };
        }
        let mut node = self.roots.get(call);
        while let Some(&Node::Branch(probe, branch)) = node {
            node = self.branches.get(&(branch, probe.see(cells, self.cherries)));
        }
        let leaf = match node {
            Some(&Node::Leaf(leaf)) => leaf as usize,
            _ => self.learn(scripts, call, cells)?,
        };
        Ok(&self.outcomes[leaf])
    }

    #[cold]
    fn learn(&mut self, scripts: &Scripts, call: &Call, cells: &[i32]) -> Result<usize> {
        let (outcome, probes) = scripts.run(call, cells)?;
        let leaf = self.outcomes.len();
        self.used += 1 + outcome.events.len();
        self.outcomes.push(outcome);

        let mut node_at = |depth: usize| match probes.get(depth) {
            Some(&(probe, _)) => {
                self.used += 1;
                Node::Branch(probe, self.used as u32)
            }
            None => Node::Leaf(leaf as u32),
        };
        let mut node = *self.roots.entry(call.clone()).or_insert_with(|| node_at(0));
        for (depth, &(_, seen)) in probes.iter().enumerate() {
            let Node::Branch(_, branch) = node else { break };
            node = *self.branches.entry((branch, seen)).or_insert_with(|| node_at(depth + 1));
        }
        Ok(leaf)
    }
}
