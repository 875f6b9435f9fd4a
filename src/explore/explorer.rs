//! Drives the transition function over every spin in every state, breadth first, to build the [`Graph`].

use std::fmt;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::states::States;
use super::{Graph, Kind, NodeId, Outcome};
use crate::base::error::{Error, Result};
use crate::base::limits::MIB;
use crate::base::text::thousands;
use crate::base::work::Work;
use crate::base::workers::Progress;
use crate::game::{Game, Spinner, Strategy, StrategyId};
use crate::rules::{Seat, Seats};
use crate::state::{Event, Input, State};

/// The most states that are explored.
pub const STATES: usize = 2_000_000;
/// With lists' room to grow, the cache and a solver's tables, this keeps a command within 1 GiB.
const BYTES: usize = 200 * MIB;
const WORK: Work = Work::seconds(9);

/// The most ways through one spin's questions.
const BRANCHES: usize = 10_000;

const BRANCHES_PER_LOOK: usize = 32;
const STATES_PER_REPORT: usize = 4_096;

type Targets = SmallVec<[NodeId; 8]>;

#[derive(Clone, Copy)]
pub enum Answering<'a> {
    /// As each seat's strategy would. A seat that plays `best` gets decisions. A failure stops the work.
    Strategies(&'a [Strategy]),
    /// Every question is a decision, and every written strategy is consulted to see whether it fails.
    Everything,
}

/// Why an exploration stopped short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    States(usize),
    Memory,
    Time,
    Answers,
    Failures,
}

/// A script's failure, and the shortest way to it.
pub struct Failure {
    pub error: Error,
    /// The number of the state that it is met from, if not from a root, and the inputs from there.
    pub(super) from: Option<usize>,
    pub(super) inputs: Vec<Input>,
}

pub struct Exploration {
    pub graph: Graph,
    /// The node of each state that the search began from. The first is the graph's start.
    pub roots: Vec<NodeId>,
    pub failures: Vec<Failure>,
    pub stopped_by: Option<Limit>,
    pub(super) states: States,
    /// By each state's number: its spin's node, and the state that it was first reached from.
    pub(super) spins: Vec<NodeId>,
    pub(super) parents: Vec<Option<u32>>,
    /// Every draw, decision and end, so that those that are alike are one node.
    shared: HashTable<NodeId>,
}

pub struct Explorer<'a> {
    pub answering: Answering<'a>,
    pub most_states: usize,
    /// Follows only this seat, as if every turn were its own.
    pub alone: Option<Seat>,
    pub progress: &'a dyn Progress,
}

struct Search<'a> {
    game: &'a mut Game,
    explorer: &'a Explorer<'a>,
    found: Exploration,
    /// The state being expanded, and the inputs being followed from it.
    from: Option<usize>,
    inputs: Vec<Input>,
    branches: usize,

    work_at_start: Work,
    /// Looking a state up mostly misses the processor's cache, and so costs as much as a step.
    looks: u64,
    events: Vec<Event>,
}

impl<'a> Explorer<'a> {
    pub fn new(answering: Answering<'a>, progress: &'a dyn Progress) -> Self {
        Self {
            answering,
            most_states: STATES,
            alone: None,
            progress,
        }
    }

    pub fn explore(&self, game: &mut Game, roots: &[State]) -> Exploration {
        let spinner = Spinner::new(&game.rules);
        let found = Exploration {
            graph: Graph::new(spinner.chances()),
            roots: Vec::new(),
            failures: Vec::new(),
            stopped_by: None,
            states: States::new(&game.rules),
            spins: Vec::new(),
            parents: Vec::new(),
            shared: HashTable::new(),
        };
        let work_at_start = game.work();
        let mut search = Search {
            game,
            explorer: self,
            found,
            from: None,
            inputs: Vec::new(),
            branches: 0,
            work_at_start,
            looks: 0,
            events: Vec::new(),
        };
        for root in roots {
            search.branches = 0;
            let node = search.node(root);
            search.found.roots.push(node);
        }
        search.found.graph.start = search.found.roots[0];
        search.expand_all(&spinner);
        search.found
    }
}

impl Search<'_> {
    fn expand_all(&mut self, spinner: &Spinner) {
        let mut targets = Vec::new();
        let mut number = 0;
        while number < self.found.states.len() && self.found.stopped_by.is_none() {
            let state = self.found.states.get(number);
            self.from = Some(number);
            targets.clear();
            for &face in &spinner.faces {
                self.branches = 0;
                targets.push(self.follow(&state, Input::Spin(face)));
            }
            self.found.graph.connect(self.found.spins[number], &targets);
            self.check_limits();
            number += 1;
            if number % STATES_PER_REPORT == 0 {
                self.explorer.progress.stage(
                    "exploring states",
                    number as u64,
                    self.found.states.len() as u64,
                );
            }
        }
    }

    fn check_limits(&mut self) {
        let work = self.game.work() - self.work_at_start + Work::STEP * self.looks;
        if self.found.states.len() > self.explorer.most_states {
            self.stop(Limit::States(self.explorer.most_states));
        } else if self.found.graph.bytes() + self.found.states.bytes() > BYTES {
            self.stop(Limit::Memory);
        } else if work > WORK {
            self.stop(Limit::Time);
        }
    }

    fn stop(&mut self, limit: Limit) {
        self.found.stopped_by.get_or_insert(limit);
    }

    /// Where an input leads. A failure counts as an end, so that it is not also reported as a dead end.
    fn follow(&mut self, from: &State, input: Input) -> NodeId {
        self.branches += 1;
        if self.branches > BRANCHES {
            self.stop(Limit::Answers);
        } else if self.branches.is_multiple_of(BRANCHES_PER_LOOK) {
            self.check_limits();
        }
        if self.found.stopped_by.is_some() {
            return self.end(Seats::NONE);
        }
        let mut state = from.clone();
        self.events.clear();
        self.inputs.push(input);
        let node = match self.game.step(&mut state, input, &mut self.events) {
            Ok(()) => {
                if let Some(seat) = self.explorer.alone {
                    super::apart::keep_turn(&mut state, seat);
                }
                self.node(&state)
            }
            Err(error) => self.fail(error),
        };
        self.inputs.pop();
        node
    }

    fn node(&mut self, state: &State) -> NodeId {
        if let Some(ending) = state.ending() {
            return self.end(ending.winners(self.game.rules.seat_count()));
        }
        if state.question().is_some() {
            return self.question(state);
        }
        self.looks += 1;
        self.found
            .states
            .find(state)
            .unwrap_or_else(|| self.add_spin(state))
    }

    fn add_spin(&mut self, state: &State) -> NodeId {
        let graph = &mut self.found.graph;
        let mut entry = graph.add(Kind::Spin, state.order.rounds_begun > 0);
        self.found.spins.push(entry);
        for _ in 1..state.order.rounds_begun {
            entry = graph.add_round_before(entry);
        }
        self.found
            .parents
            .push(self.from.map(|number| number as u32));
        self.found.states.insert(state, entry);
        entry
    }

    fn end(&mut self, winners: Seats) -> NodeId {
        self.found.share(Kind::End(Outcome::Winners(winners)), &[])
    }

    fn question(&mut self, state: &State) -> NodeId {
        if let Answering::Everything = self.explorer.answering {
            for strategy in self.game.written_strategies() {
                if let Err(error) = self.game.advise(state, strategy, &mut self.events) {
                    self.fail(error);
                }
            }
        }
        match self.explorer.answering.answers(self.game, state) {
            Ok((kind, answers)) => {
                let follow = |&option: &usize| self.follow(state, Input::Answer(option));
                let targets: Targets = answers.iter().map(follow).collect();
                self.found.share(kind, &targets)
            }
            Err(error) => self.fail(error),
        }
    }

    fn fail(&mut self, error: Error) -> NodeId {
        let failures = &mut self.found.failures;
        if !failures
            .iter()
            .any(|known| known.error.has_same_place(&error))
        {
            failures.push(Failure {
                error,
                from: self.from,
                inputs: self.inputs.clone(),
            });
        }
        if !matches!(self.explorer.answering, Answering::Everything) {
            self.stop(Limit::Failures);
        }
        self.end(Seats::NONE)
    }
}

impl Answering<'_> {
    /// The kind of node for the question that `state` is asking, and the answer on each of its edges.
    fn answers(self, game: &mut Game, state: &State) -> Result<(Kind, SmallVec<[usize; 8]>)> {
        let Some(question) = state.question() else {
            return Ok((Kind::Draw, SmallVec::new()));
        };
        let strategy = match (question.chooser(), self) {
            (None, _) => StrategyId::default(),
            (Some(seat), Self::Strategies(all))
                if let Strategy::Written(written) = all[seat.index()] =>
            {
                written
            }
            (Some(seat), _) => {
                return Ok((Kind::Decision(seat), (0..question.options.len()).collect()));
            }
        };
        Ok((
            Kind::Draw,
            SmallVec::from_slice(game.advise(state, strategy, &mut Vec::new())?),
        ))
    }
}

impl Exploration {
    /// The graph alone, if it is complete.
    pub fn into_graph(self) -> Result<Graph, Limit> {
        self.stopped_by.map_or(Ok(self.graph), Err)
    }

    /// Every state that waits for a spin.
    pub fn states(&self) -> impl Iterator<Item = State> {
        (0..self.states.len()).map(|number| self.states.get(number))
    }

    /// The node of this kind with these edges, which is added if there is none.
    fn share(&mut self, kind: Kind, targets: &[NodeId]) -> NodeId {
        if let Some(known) = self.find_shared(kind, targets) {
            return known;
        }
        let node = self.graph.add(kind, false);
        self.graph.connect(node, targets);
        let graph = &self.graph;
        let hash = |&node: &NodeId| FxBuildHasher.hash_one((graph.kind(node), graph.edges(node)));
        self.shared.insert_unique(hash(&node), node, hash);
        node
    }

    fn find_shared(&self, kind: Kind, targets: &[NodeId]) -> Option<NodeId> {
        // Where every edge leads to one place there is nothing to draw or decide.
        if let Some(&first) = targets
            .first()
            .filter(|&first| targets.iter().all(|target| target == first))
        {
            return Some(first);
        }
        let is_same =
            |&node: &NodeId| self.graph.kind(node) == kind && self.graph.edges(node) == targets;
        self.shared
            .find(FxBuildHasher.hash_one((kind, targets)), is_same)
            .copied()
    }

    /// The node of a state, if the exploration reached it.
    pub fn find(&self, game: &mut Game, answering: Answering, state: &State) -> Option<NodeId> {
        if let Some(ending) = state.ending() {
            let winners = ending.winners(game.rules.seat_count());
            return self.find_shared(Kind::End(Outcome::Winners(winners)), &[]);
        }
        if state.question().is_none() {
            return self.states.find(state);
        }
        let (kind, answers) = answering.answers(game, state).ok()?;
        let mut targets = Targets::new();
        for option in answers {
            let mut next = state.clone();
            game.step(&mut next, Input::Answer(option), &mut Vec::new())
                .ok()?;
            targets.push(self.find(game, answering, &next)?);
        }
        self.find_shared(kind, &targets)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::States(most) => {
                write!(f, "these rules reach more than {} states", thousands(most))
            }
            Self::Memory => write!(
                f,
                "these rules' states would fill more than {} MiB",
                BYTES / MIB
            ),
            Self::Time => write!(f, "listing these rules' states would take too long"),
            Self::Answers => write!(
                f,
                "one spin has more than {} ways to answer",
                thousands(BRANCHES)
            ),
            Self::Failures => write!(f, "the script keeps failing"),
        }
    }
}
