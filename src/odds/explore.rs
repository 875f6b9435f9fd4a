//! Drives the transition function over every spin in every state, breadth first, to build the [`Graph`].

use smallvec::SmallVec;

use super::graph::{self, ALL_LOSE, ENDINGS, Graph, Target};
use super::states::States;
use crate::base::error::Error;
use crate::base::workers::Progress;
use crate::game::{Game, Spinner, StrategyId};
use crate::log;
use crate::state::{Answers, Event, Input, State};

/// The most states that are explored.
pub const STATES: usize = 2_000_000;
/// The most ways through one spin's questions, and through all of them.
const BRANCHES: usize = 10_000;
const FORKS: usize = 64_000_000;
/// Failures are not cached, and an endless loop is slow to stop, so a face or strategy is dropped after this many.
const FAILURES: u32 = 20;

#[derive(Clone, Copy)]
pub enum Answering<'a> {
    /// As each seat's strategy would. The first fault stops the exploration.
    Strategies(&'a [StrategyId]),
    /// Every option, as humans might, and every strategy is consulted for faults.
    Everything,
}

/// A script's failure, and the shortest list of spins and answers that meets it.
pub struct Fault {
    pub error: Error,
    pub route: String,
}

pub struct Exploration {
    pub graph: Graph,
    pub faults: Vec<Fault>,
    /// Whether it kept within its limits.
    pub complete: bool,
    /// How each state was first reached.
    arrivals: Vec<Arrival>,
}

#[derive(Clone, Default)]
struct Arrival {
    from: u32,
    face: u8,
    answers: Answers,
}

struct Explorer<'a> {
    game: &'a mut Game,
    answering: Answering<'a>,
    states: States,
    found: Exploration,
    /// The spin being followed.
    here: Arrival,
    branches: usize,
    events: Vec<Event>,
    face_failures: Vec<u32>,
    strategy_failures: Vec<u32>,
}

pub fn explore(
    game: &mut Game,
    answering: Answering,
    budget: usize,
    progress: &dyn Progress,
) -> Exploration {
    let (rules, spinner) = (game.rules.clone(), Spinner::new(&game.rules));
    let graph = Graph::new(rules.seats, spinner.chances());
    let mut explorer = Explorer {
        answering,
        states: States::new(&rules),
        found: Exploration {
            graph,
            faults: Vec::new(),
            complete: true,
            arrivals: Vec::new(),
        },
        here: Arrival::default(),
        branches: 0,
        events: Vec::new(),
        face_failures: vec![0; rules.faces.len()],
        strategy_failures: vec![0; game.strategies().len()],
        game,
    };
    explorer.node(&State::start(&rules));

    const STRIDE: usize = 16_384;
    let mut done = 0;
    while done < explorer.states.len() && explorer.found.complete {
        let state = explorer.states.get(done);
        for &face in &spinner.faces {
            (explorer.here.from, explorer.here.face, explorer.branches) =
                (done as u32, face as u8, 0);
            let target = explorer.follow(&state, Input::Spin(face));
            explorer.found.graph.next.push(target);
        }
        explorer.found.complete &=
            explorer.states.len() <= budget && explorer.found.graph.forks.len() <= FORKS;
        done += 1;
        if done % STRIDE == 0 {
            progress.stage(
                "exploring states",
                done as u64,
                explorer.states.len() as u64,
            );
        }
    }
    explorer.found
}

impl Explorer<'_> {
    fn node(&mut self, state: &State) -> Target {
        let index = self.states.number(state);
        if index == self.found.arrivals.len() {
            self.found.arrivals.push(self.here.clone());
            self.found.graph.stages.push(if state.opens_round() {
                0
            } else {
                state.seat as u8 + 1
            });
        }
        (ENDINGS + index) as Target
    }

    /// Where an input leads. A failure counts as an ending, so that it is not also reported as a dead end.
    fn follow(&mut self, from: &State, input: Input) -> Target {
        let face = usize::from(self.here.face);
        self.branches += 1;
        self.found.complete &= self.branches <= BRANCHES;
        if !self.found.complete || self.face_failures[face] == FAILURES {
            return ALL_LOSE;
        }
        let mut state = from.copy();
        self.events.clear();
        if let Err(error) = self.game.step(&mut state, input, &mut self.events) {
            self.face_failures[face] += 1;
            self.fail(error);
            return ALL_LOSE;
        }
        if let Some(ending) = state.ending() {
            return graph::ending(ending);
        }
        if state.question().is_none() {
            return self.node(&state);
        }
        let options = self.options(&state);
        let answer = |option: usize| {
            self.here.answers.push(option as u16);
            let target = self.follow(&state, Input::Answer(option));
            self.here.answers.pop();
            target
        };
        let targets: SmallVec<[Target; 8]> = options.into_iter().map(answer).collect();
        if targets.is_empty() {
            ALL_LOSE
        } else {
            self.found.graph.add_fork(&targets)
        }
    }

    fn options(&mut self, state: &State) -> SmallVec<[usize; 8]> {
        let Some(question) = state.question() else {
            return SmallVec::new();
        };
        match self.answering {
            Answering::Strategies(strategies) => self.consult(state, strategies[question.seat]),
            Answering::Everything => {
                (0..self.strategy_failures.len())
                    .for_each(|strategy| _ = self.consult(state, strategy));
                (0..question.options.len()).collect()
            }
        }
    }

    fn consult(&mut self, state: &State, strategy: StrategyId) -> SmallVec<[usize; 8]> {
        if self.strategy_failures[strategy] < FAILURES {
            match self.game.advise(state, strategy, &mut self.events) {
                Ok(picks) => return SmallVec::from_slice(picks),
                Err(error) => self.fail(error),
            }
            self.strategy_failures[strategy] += 1;
        }
        SmallVec::new()
    }

    fn fail(&mut self, error: Error) {
        let spot = |error: &Error| {
            error
                .place()
                .map(|place| (place.source.name.clone(), place.span.clone()))
        };
        if self
            .found
            .faults
            .iter()
            .all(|known| spot(&known.error) != spot(&error))
        {
            let route = self
                .found
                .route_via(self.game, Some(&self.here), self.here.from as usize);
            self.found.faults.push(Fault { error, route });
        }
        self.found.complete &= matches!(self.answering, Answering::Everything);
    }
}

impl Exploration {
    /// The shortest way to a state from which the game cannot end. It is empty for the start.
    pub fn dead_end(&self, game: &mut Game) -> Option<String> {
        let state = self.complete.then(|| self.graph.can_end())?[ENDINGS..]
            .iter()
            .position(|alive| !alive)?;
        Some(if state == 0 {
            String::new()
        } else {
            self.route_via(game, None, state)
        })
    }

    /// The way to `state` and on through `last`, as a log's list of spins.
    fn route_via(&self, game: &mut Game, last: Option<&Arrival>, mut state: usize) -> String {
        let mut arrivals = Vec::from_iter(last);
        while state > 0 {
            arrivals.push(&self.arrivals[state]);
            state = self.arrivals[state].from as usize;
        }
        let (mut state, mut entries) = (State::start(&game.rules), Vec::new());
        for arrival in arrivals.into_iter().rev() {
            let answers = arrival
                .answers
                .iter()
                .map(|&option| Input::Answer(option.into()));
            for input in [Input::Spin(arrival.face.into())]
                .into_iter()
                .chain(answers)
            {
                entries.push(log::entry(&game.rules, &state, input));
                // The last step is the one that fails.
                _ = game.step(&mut state, input, &mut Vec::new());
            }
        }
        format!("[{}]", entries.join(", "))
    }
}
