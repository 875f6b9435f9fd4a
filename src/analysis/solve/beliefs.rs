//! The graph of a game that hides something. Everyone sees the one screen, so it is a game of perfect information on beliefs.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Belief, refusal};
use crate::analysis::Crew;
use crate::analysis::explore::{self, Answering, Graph, Kind, Limit, NodeId};
use crate::engine::error::Result;
use crate::engine::game::{Game, Spinner};
use crate::engine::limits::MIB;
use crate::engine::state::{Input, State};

/// Each step is also narrated and sorted, which takes this many times as long again.
const SLOWNESS: u64 = 12;
const BYTES: usize = 200 * MIB;
const BELIEFS_PER_REPORT: usize = 1_000;

pub struct Beliefs {
    pub graph: Graph,
    pub roots: Vec<NodeId>,
    /// Those in which `best` is asked something.
    pub decisions: Vec<Belief>,
    nodes: FxHashMap<u64, NodeId>,
    waiting: VecDeque<(NodeId, Belief)>,
    states_kept: usize,
}

impl Beliefs {
    pub fn explore(
        game: &mut Game,
        answering: Answering,
        roots: &[Belief],
        crew: &dyn Crew,
    ) -> Result<Self> {
        let graph = Graph::new(Spinner::new(&game.rules).chances());
        let mut found = Self {
            graph,
            roots: Vec::new(),
            decisions: Vec::new(),
            nodes: FxHashMap::default(),
            waiting: VecDeque::new(),
            states_kept: 0,
        };
        for root in roots {
            let (kind, answers) = answering.answers(game, root.sample())?;
            let is_settled = answers.is_empty() || kind != Kind::Draw;
            let node = if is_settled {
                found.node(game, root.clone())
            } else {
                found.lottery(game, answering, root, None)?
            };
            found.roots.push(node);
        }
        found.graph.start = found.roots[0];

        let steps = |game: &Game| game.work() - game.script_work();
        let deadline = steps(game) + explore::WORK / SLOWNESS;
        let mut done = 0;
        while let Some((node, belief)) = found.waiting.pop_front() {
            let inputs = game.inputs(belief.sample()).into_iter();
            let targets: Vec<NodeId> = inputs
                .map(|input| found.lottery(game, answering, &belief, Some(input)))
                .collect::<Result<_>>()?;
            found.graph.connect(node, &targets);
            if belief.sample().question().is_some() {
                found.decisions.push(belief);
            } else {
                found.states_kept -= belief.states.len();
            }
            if steps(game) > deadline
                || found.graph.bytes() + found.states_kept * size_of::<(State, f64)>() > BYTES
            {
                return Err(refusal(Limit::Beliefs));
            }
            done += 1;
            if done % BELIEFS_PER_REPORT == 0 {
                crew.stage(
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

    fn lottery(
        &mut self,
        game: &mut Game,
        answering: Answering,
        belief: &Belief,
        input: Option<Input>,
    ) -> Result<NodeId> {
        let sights = belief.after(game, answering, input)?.into_values();
        let targets = Vec::from_iter(sights.map(|(chance, next)| (self.node(game, next), chance)));
        Ok(self.graph.add_lottery(&targets))
    }

    fn node(&mut self, game: &Game, belief: Belief) -> NodeId {
        let key = belief.key();
        if let Some(&known) = self.nodes.get(&key) {
            return known;
        }
        let state = belief.sample();
        let (kind, rounds) = match (
            state.ending(),
            state.question().and_then(|question| question.chooser()),
        ) {
            (Some(ending), _) => (Kind::end(ending.winners(game.rules.seat_count())), 0),
            (None, Some(seat)) => (Kind::Decision(seat), 0),
            (None, None) => (Kind::waiting_in(&state.phase), state.order.rounds_begun),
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
