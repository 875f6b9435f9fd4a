//! Builds the graph of a game that hides something, with a belief at each node in place of a state.
//!
//! All players see the same screen, so they share one belief, and the game on beliefs has perfect information. In the
//! Monty Hall game, the three places where the car can be hidden lead to a single node. Opening a door is a draw among
//! the things that the screen may then show.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Belief, refusal};
use crate::analysis::Executor;
use crate::analysis::Simulator;
use crate::analysis::explore::{self, Answering, Graph, Limit, NodeId, NodeKind};
use crate::engine::error::Result;
use crate::engine::game::Spinner;
use crate::engine::limits::MIB;
use crate::engine::state::{Input, State};

/// A step here takes about this many times its counted work, since its lines are also rendered and its states sorted.
const SLOWNESS: u64 = 12;
const BYTES: usize = 200 * MIB;
const BELIEFS_PER_REPORT: usize = 1_000;

pub struct BeliefGraph {
    pub graph: Graph,
    pub roots: Vec<NodeId>,
    /// The beliefs in which a seat that plays `best` is asked something.
    pub decisions: Vec<Belief>,
    /// Each belief's node, by `Belief::key`.
    nodes: FxHashMap<u64, NodeId>,
    waiting: VecDeque<(NodeId, Belief)>,
    /// The number of states in `waiting` and `decisions`, for the limit on memory.
    states_kept: usize,
}

impl BeliefGraph {
    pub fn explore(
        simulator: &mut Simulator,
        answering: Answering,
        roots: &[Belief],
        executor: &dyn Executor,
    ) -> Result<Self> {
        let graph = Graph::new(Spinner::new(&simulator.rules).chances());
        let mut found = Self {
            graph,
            roots: Vec::new(),
            decisions: Vec::new(),
            nodes: FxHashMap::default(),
            waiting: VecDeque::new(),
            states_kept: 0,
        };
        for root in roots {
            let (kind, answers) = answering.answers(simulator, root.any_state())?;
            let needs_no_draw = answers.is_empty() || kind != NodeKind::Draw;
            let node = if needs_no_draw {
                found.node(simulator, root.clone())
            } else {
                found.lottery(simulator, answering, root, None)?
            };
            found.roots.push(node);
        }
        found.graph.start = found.roots[0];

        let step_work = |simulator: &Simulator| simulator.work() - simulator.script_work();
        let deadline = step_work(simulator) + explore::WORK / SLOWNESS;
        let mut done = 0;
        while let Some((node, belief)) = found.waiting.pop_front() {
            let inputs = simulator.inputs(belief.any_state()).into_iter();
            let targets: Vec<NodeId> = inputs
                .map(|input| found.lottery(simulator, answering, &belief, Some(input)))
                .collect::<Result<_>>()?;
            found.graph.connect(node, &targets);
            if belief.any_state().question().is_some() {
                found.decisions.push(belief);
            } else {
                found.states_kept -= belief.states.len();
            }
            if step_work(simulator) > deadline
                || found.graph.bytes() + found.states_kept * size_of::<(State, f64)>() > BYTES
            {
                return Err(refusal(Limit::Beliefs));
            }
            done += 1;
            if done % BELIEFS_PER_REPORT == 0 {
                executor.set_progress(
                    "exploring what can be believed",
                    done as u64,
                    found.nodes.len() as u64,
                );
            }
        }
        Ok(found)
    }

    pub fn find(&self, belief: &Belief) -> Option<NodeId> {
        self.nodes.get(&belief.key()).copied()
    }

    /// Returns a node that leads to each belief that can follow an input, with that belief's chance.
    fn lottery(
        &mut self,
        simulator: &mut Simulator,
        answering: Answering,
        belief: &Belief,
        input: Option<Input>,
    ) -> Result<NodeId> {
        let observations = belief.after(simulator, answering, input)?.into_values();
        let targets =
            Vec::from_iter(observations.map(|(chance, next)| (self.node(simulator, next), chance)));
        Ok(self.graph.add_lottery(&targets))
    }

    /// Returns a belief's node. A new belief is added, and queued for expansion unless its game is over.
    fn node(&mut self, simulator: &Simulator, belief: Belief) -> NodeId {
        let key = belief.key();
        if let Some(&known) = self.nodes.get(&key) {
            return known;
        }
        let state = belief.any_state();
        let (kind, rounds) = match (
            state.ending(),
            state.question().and_then(|question| question.chooser()),
        ) {
            (Some(ending), _) => (
                NodeKind::end(ending.winners(simulator.rules.seat_count())),
                0,
            ),
            (None, Some(seat)) => (NodeKind::Decision(seat), 0),
            (None, None) => (NodeKind::waiting_in(&state.phase), state.order.rounds_begun),
        };
        let (node, entry) = self.graph.add_after_rounds(kind, rounds);
        self.nodes.insert(key, entry);
        if state.ending().is_none() {
            self.states_kept += belief.states.len();
            self.waiting.push_back((node, belief));
        }
        entry
    }
}
