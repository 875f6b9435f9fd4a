//! What has been found so far: the graph, and the state behind each of its spins.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::limit::Limit;
use super::notes::{Note, Notes, ScriptFailure};
use super::scout::Answering;
use super::states::States;
use super::{Graph, Kind, NodeId, Outcome, Secrets};
use crate::engine::game::{Game, Spinner};
use crate::engine::rules::{Rules, Seats};
use crate::engine::state::{Input, State};

pub struct Exploration {
    pub graph: Graph,
    /// The node of each state that the search began from. The first is the graph's start.
    pub roots: Vec<NodeId>,
    /// One for each place in the scripts that fails.
    pub failures: Vec<ScriptFailure>,
    pub stopped_by: Option<Limit>,
    /// What the spins hide, if a seat plays `best`.
    pub secrets: Secrets,
    pub(super) states: States,
    /// By each state's number: its spin's node, and the state that it was first reached from.
    pub(super) spins: Vec<NodeId>,
    pub(super) parents: Vec<Option<u32>>,
    /// Every draw, decision and end, so that those that are alike are one node.
    shared: HashTable<Shared>,
}

/// With its hash at hand, the table grows without going back to the graph.
struct Shared {
    hash: u32,
    node: NodeId,
}

impl Exploration {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            graph: Graph::new(Spinner::new(rules).chances()),
            roots: Vec::new(),
            failures: Vec::new(),
            stopped_by: None,
            secrets: Secrets::default(),
            states: States::new(rules),
            spins: Vec::new(),
            parents: Vec::new(),
            shared: HashTable::new(),
        }
    }

    /// The graph alone, if it is complete.
    pub fn into_graph(self) -> Result<Graph, Limit> {
        self.stopped_by.map_or(Ok(self.graph), Err)
    }

    /// Every state that waits for a spin.
    pub fn states(&self) -> impl Iterator<Item = State> {
        (0..self.states.len()).map(|number| self.states.get(number))
    }

    pub(super) fn bytes(&self) -> usize {
        self.graph.bytes() + self.states.bytes()
    }

    /// The node of a state, if the exploration reached it.
    pub fn find(&self, game: &mut Game, answering: Answering, state: &State) -> Option<NodeId> {
        self.find_with(game, answering, state, &mut FxHashMap::default())
    }

    fn find_with(
        &self,
        game: &mut Game,
        answering: Answering,
        state: &State,
        sequels: &mut FxHashMap<u64, NodeId>,
    ) -> Option<NodeId> {
        if let Some(&node) = state.sequel().and_then(|sequel| sequels.get(&sequel)) {
            return Some(node);
        }
        if let Some(ending) = state.ending() {
            let winners = ending.winners(game.rules.seat_count());
            return self.find_shared(end(winners), &[]);
        }
        if state.question().is_none() {
            return self.states.find(state);
        }
        let (kind, answers) = answering.answers(game, state).ok()?;
        let mut targets = Vec::new();
        for option in answers {
            let mut next = state.clone();
            game.step(&mut next, Input::Answer(option), &mut Vec::new())
                .ok()?;
            targets.push(self.find_with(game, answering, &next, sequels)?);
        }
        let node = self.find_shared(kind, &targets)?;
        sequels.extend(state.sequel().map(|sequel| (sequel, node)));
        Some(node)
    }

    /// Adds a scout's notes to the graph, and leaves them empty.
    pub(super) fn add(&mut self, notes: &mut Notes) {
        let mut reached = notes.words.chunks(self.states.width()).zip(&notes.nodes);
        let mut nodes = Vec::new();
        let mut kept = Vec::new();
        for group in notes
            .entries
            .chunk_by(|_, next| !matches!(next, Note::From(_) | Note::Root))
        {
            let from = match group[0] {
                Note::From(number) => Some(number),
                _ => None,
            };
            for &note in group {
                match note {
                    Note::Reached => {
                        let spin = |(words, known): (_, &Option<_>)| {
                            known.unwrap_or_else(|| self.spin(words, from))
                        };
                        nodes.extend(reached.next().map(spin));
                    }
                    Note::End(winners) => nodes.push(self.share(end(winners), &[])),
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
            match from {
                Some(number) => self.graph.connect(self.spins[number as usize], &nodes),
                None => self.roots.extend(&nodes),
            }
        }
        notes.entries.clear();
        notes.words.clear();

        for failure in notes.failures.drain(..) {
            let is_same = |known: &ScriptFailure| known.error.has_same_place(&failure.error);
            if !self.failures.iter().any(is_same) {
                self.failures.push(failure);
            }
        }
        self.stopped_by = self.stopped_by.or(notes.stopped_by);
        self.secrets.add(&notes.secrets);
    }

    /// The node of a packed state, which is added if there is none.
    fn spin(&mut self, words: &[u64], parent: Option<u32>) -> NodeId {
        if let Some(known) = self.states.find_packed(words) {
            return known;
        }
        let rounds_begun = super::states::order_of(words).rounds_begun;
        let mut entry = self.graph.add(Kind::Spin, rounds_begun > 0);
        self.spins.push(entry);
        for _ in 1..rounds_begun {
            entry = self.graph.add_round_before(entry);
        }
        self.parents.push(parent);
        self.states.insert(words, entry);
        entry
    }

    /// The node of this kind with these edges, which is added if there is none.
    fn share(&mut self, kind: Kind, targets: &[NodeId]) -> NodeId {
        if let Some(known) = self.find_shared(kind, targets) {
            return known;
        }
        let node = self.graph.add(kind, false);
        self.graph.connect(node, targets);
        let hash = hash(kind, targets);
        self.shared
            .insert_unique(widen(hash), Shared { hash, node }, |shared| {
                widen(shared.hash)
            });
        node
    }

    fn find_shared(&self, kind: Kind, targets: &[NodeId]) -> Option<NodeId> {
        // Where every edge leads to one place there is nothing to draw or decide.
        if let [first, others @ ..] = targets
            && others.iter().all(|other| other == first)
        {
            return Some(*first);
        }
        let hash = hash(kind, targets);
        let is_same = |shared: &Shared| {
            shared.hash == hash
                && self.graph.kind(shared.node) == kind
                && self.graph.edges(shared.node) == targets
        };
        self.shared
            .find(widen(hash), is_same)
            .map(|shared| shared.node)
    }
}

fn end(winners: Seats) -> Kind {
    Kind::End(Outcome::Winners(winners))
}

fn hash(kind: Kind, targets: &[NodeId]) -> u32 {
    FxBuildHasher.hash_one((kind, targets)) as u32
}

/// The table looks at both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
