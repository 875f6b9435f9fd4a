//! What has been found so far: the graph, and the state behind each of its spins.

use rustc_hash::FxHashMap;

use super::limit::Limit;
use super::linker::{Linker, SharedNodes};
use super::notes::{Note, Notes, ScriptFailure};
use super::scout::Answering;
use super::states::States;
use super::{Graph, Kind, NodeId, Secrets};
use crate::engine::game::{Game, Spinner};
use crate::engine::rules::Rules;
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
    /// By each state's number: its spin's node, and the state that it was first reached from. A root is its own parent.
    pub(super) spins: Vec<NodeId>,
    pub(super) parents: Vec<u32>,
    shared: SharedNodes,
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
            shared: SharedNodes::default(),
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
            return self.shared.find(&self.graph, Kind::end(winners), &[]);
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
        let node = self.shared.find(&self.graph, kind, &targets)?;
        sequels.extend(state.sequel().map(|sequel| (sequel, node)));
        Some(node)
    }

    /// Adds a scout's notes to the graph, and leaves them empty.
    pub(super) fn add(&mut self, notes: &mut Notes) {
        self.add_states(notes);
        let mut linker = Linker {
            graph: &mut self.graph,
            shared: &mut self.shared,
            roots: &mut self.roots,
            spins: &self.spins,
        };
        linker.link(notes);

        for failure in notes.failures.drain(..) {
            let is_same = |known: &ScriptFailure| known.error.has_same_place(&failure.error);
            if !self.failures.iter().any(is_same) {
                self.failures.push(failure);
            }
        }
        self.stopped_by = self.stopped_by.or(notes.stopped_by);
        self.secrets.add(&notes.secrets);
    }

    /// Gives a node to each state that was reached and has none.
    fn add_states(&mut self, notes: &mut Notes) {
        let mut reached = notes
            .words
            .chunks(self.states.width())
            .zip(&mut notes.nodes);
        let mut parent = None;
        for note in &notes.entries {
            match note {
                Note::From(number) => parent = Some(*number),
                Note::Reached => {
                    if let Some((words, node @ None)) = reached.next() {
                        *node = Some(self.spin(words, parent));
                    }
                }
                _ => {}
            }
        }
    }

    /// The node of a packed state, which is added if there is none.
    fn spin(&mut self, words: &[u64], parent: Option<u32>) -> NodeId {
        if let Some(known) = self.states.find_packed(words) {
            return known;
        }
        let rounds_begun = super::states::order_of(words).rounds_begun;
        let (spin, entry) = self
            .graph
            .add_after_rounds(Kind::waiting_in(&self.states.phase(words)), rounds_begun);
        self.spins.push(spin);
        self.parents
            .push(parent.unwrap_or(self.states.len() as u32));
        self.states.insert(words, entry);
        entry
    }
}
