//! The result of a search: the graph, the state behind each of its spin nodes, and any failures that were met.

use rustc_hash::FxHashMap;

use super::Answering;
use super::expansion::{Expansion, Instruction, ScriptFailure};
use super::graph_builder::{GraphBuilder, SharedNodes};
use super::limit::Limit;
use super::states::States;
use super::{Graph, HiddenInformation, NodeId, NodeKind};
use crate::analysis::MergeKey;
use crate::analysis::Simulator;
use crate::engine::game::Spinner;
use crate::engine::rules::Rules;
use crate::engine::state::{Input, State};

pub struct Exploration {
    pub graph: Graph,
    /// The node of each state that the search began from. The first is the graph's start.
    pub roots: Vec<NodeId>,
    /// One failure for each place in the scripts that fails.
    pub failures: Vec<ScriptFailure>,
    pub stopped_by: Option<Limit>,
    /// What the spins hide, if a seat plays `best`.
    pub hidden: HiddenInformation,
    pub(super) states: States,
    /// The node of each state's spin, by the state's number.
    pub(super) spins: Vec<NodeId>,
    /// The number of the state from which each state was first reached. A root is its own parent.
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
            hidden: HiddenInformation::default(),
            states: States::new(rules),
            spins: Vec::new(),
            parents: Vec::new(),
            shared: SharedNodes::default(),
        }
    }

    /// Returns the graph if it is complete, or else the limit that stopped the search.
    pub fn into_graph(self) -> Result<Graph, Limit> {
        self.stopped_by.map_or(Ok(self.graph), Err)
    }

    /// Returns every state that waits for a spin.
    pub fn states(&self) -> impl Iterator<Item = State> {
        (0..self.states.len()).map(|number| self.states.get(number))
    }

    pub(super) fn bytes(&self) -> usize {
        self.graph.bytes() + self.states.bytes()
    }

    /// Returns the node of a state, if the exploration reached it.
    pub fn find(
        &self,
        simulator: &mut Simulator,
        answering: Answering,
        state: &State,
    ) -> Option<NodeId> {
        self.find_with(simulator, answering, state, &mut FxHashMap::default())
    }

    /// Only the states between spins are stored, so a state in mid-spin is found by where its answers lead.
    fn find_with(
        &self,
        simulator: &mut Simulator,
        answering: Answering,
        state: &State,
        merged: &mut FxHashMap<MergeKey, NodeId>,
    ) -> Option<NodeId> {
        if let Some(ending) = state.ending() {
            let winners = ending.winners(simulator.rules.seat_count());
            return self.shared.find(&self.graph, NodeKind::end(winners), &[]);
        }
        if state.question().is_none() {
            return self.states.find(state);
        }
        let (kind, answers) = answering.answers(simulator, state).ok()?;
        let mut targets = Vec::new();
        for option in answers {
            let mut next = state.clone();
            let merge_key = simulator.step(&mut next, Input::Answer(option)).ok()?;
            let target = match merge_key.and_then(|key| merged.get(&key)) {
                Some(&known) => known,
                None => self.find_with(simulator, answering, &next, merged)?,
            };
            if let Some(key) = merge_key {
                merged.insert(key, target);
            }
            targets.push(target);
        }
        self.shared.find(&self.graph, kind, &targets)
    }

    /// Adds an expansion to the graph, and empties the expansion.
    pub(super) fn add(&mut self, expansion: &mut Expansion) {
        self.add_states(expansion);
        let mut builder = GraphBuilder {
            graph: &mut self.graph,
            shared: &mut self.shared,
            roots: &mut self.roots,
            spins: &self.spins,
        };
        builder.build(expansion);

        for failure in expansion.failures.drain(..) {
            let is_same = |known: &ScriptFailure| known.error.has_same_place(&failure.error);
            if !self.failures.iter().any(is_same) {
                self.failures.push(failure);
            }
        }
        self.stopped_by = self.stopped_by.or(expansion.stopped_by);
        self.hidden.add(&expansion.hidden);
    }

    /// Creates a node for each state that the expansion reached for the first time.
    fn add_states(&mut self, expansion: &mut Expansion) {
        let mut reached = expansion
            .words
            .chunks(self.states.width())
            .zip(&mut expansion.nodes);
        let mut parent = None;
        for instruction in &expansion.instructions {
            match instruction {
                Instruction::From(number) => parent = Some(*number),
                Instruction::Reached => {
                    if let Some((words, node @ None)) = reached.next() {
                        *node = Some(self.spin(words, parent));
                    }
                }
                _ => {}
            }
        }
    }

    /// Returns the node at which play enters a packed state, adding the state if it is new.
    fn spin(&mut self, words: &[u64], parent: Option<u32>) -> NodeId {
        if let Some(known) = self.states.find_packed(words) {
            return known;
        }
        let rounds_begun = super::states::order_of(words).rounds_begun;
        let (spin, entry) = self.graph.add_after_rounds(
            NodeKind::waiting_in(&self.states.phase(words)),
            rounds_begun,
        );
        self.spins.push(spin);
        self.parents
            .push(parent.unwrap_or(self.states.len() as u32));
        self.states.insert(words, entry);
        entry
    }
}
