//! Plays every spin and answer from some states, and takes notes of where each leads.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::limit::{self, Limit};
use super::states::{Packing, States};
use super::{Kind, NodeId};
use crate::base::error::{Error, Result};
use crate::base::work::Work;
use crate::game::{Game, Strategy, StrategyId};
use crate::rules::{FaceId, Seat, Seats};
use crate::state::{Event, Input, State};

/// Long enough that waking a thread costs little, and short enough that the notes stay in its cache.
const TURN: Work = Work::milliseconds(4);
/// Adding up the work costs about as much as a step.
const BRANCHES_PER_LOOK: usize = 32;

#[derive(Clone, Copy)]
pub enum Answering<'a> {
    /// As each seat's strategy would. A seat that plays `best` gets decisions. A failure stops the work.
    Strategies(&'a [Strategy]),
    /// Every question is a decision, and every written strategy is consulted to see whether it fails.
    Everything,
}

/// A script's failure, and the way to it.
pub struct Failure {
    pub error: Error,
    /// The number of the state that it is met from, if not from a root, and the inputs from there.
    pub(super) from: Option<u32>,
    pub(super) inputs: Vec<Input>,
}

/// One entry in a scout's notes. Each but the last two stands for a node.
#[derive(Clone, Copy)]
pub enum Note {
    /// The next of [`Notes::reached`].
    Reached,
    End(Seats),
    /// Its edges go to the `options` nodes before it.
    Question {
        kind: Kind,
        options: u16,
    },
    /// The nodes before it are where each face leads from the state with this number.
    Spun(u32),
    /// The node before it is a root.
    Root,
}

/// A state that waits for a spin, and the number of the one that led to it.
pub struct Reached {
    pub from: Option<u32>,
    /// Its node, if it had one when the scout's turn began.
    pub node: Option<NodeId>,
}

#[derive(Default)]
pub struct Notes {
    pub entries: Vec<Note>,
    pub reached: Vec<Reached>,
    /// Each of those states in turn, packed.
    pub words: Vec<u64>,
    pub failures: Vec<Failure>,
    pub stopped_by: Option<Limit>,
    pub work: Work,
}

pub struct Scout<'a> {
    pub game: &'a mut Game,
    /// The numbers of the states that it has yet to play from.
    pub waiting: VecDeque<u32>,
    pub notes: Notes,
    answering: Answering<'a>,
    alone: Option<Seat>,
    faces: Vec<FaceId>,
    packing: Packing,

    /// The state being played from, the inputs being followed from it, and the ways tried for this spin.
    from: Option<u32>,
    inputs: Vec<Input>,
    branches: usize,

    work_before_turn: Work,
    allowance: Work,
    events: Vec<Event>,
}

impl<'a> Scout<'a> {
    pub fn new(game: &'a mut Game, answering: Answering<'a>, alone: Option<Seat>) -> Self {
        Self {
            waiting: VecDeque::new(),
            notes: Notes::default(),
            answering,
            alone,
            faces: game.rules.live_faces().collect(),
            packing: Packing::new(&game.rules),
            from: None,
            inputs: Vec::new(),
            branches: 0,
            work_before_turn: game.work(),
            allowance: limit::WORK,
            events: Vec::new(),
            game,
        }
    }

    pub fn note_root(&mut self, root: &State) {
        self.branches = 0;
        self.note(root);
        self.notes.entries.push(Note::Root);
    }

    /// Plays from the states that have waited longest. It gives up on one that takes all of `allowance`.
    pub fn take_turn(&mut self, states: &States, allowance: Work) {
        self.work_before_turn = self.game.work();
        self.allowance = allowance;
        while self.work() < TURN
            && self.notes.stopped_by.is_none()
            && let Some(number) = self.waiting.pop_front()
        {
            self.spin_from(number, &states.get(number as usize));
        }
        self.notes.work = self.work();

        // A look-up mostly waits for memory, and in a run of them the processor waits for several at once.
        let packed = self.notes.words.chunks(self.packing.width);
        for (reached, words) in self.notes.reached.iter_mut().zip(packed) {
            reached.node = states.find_packed(words);
        }
    }

    fn work(&self) -> Work {
        let notes = Work::NOTE * self.notes.entries.len() as u64;
        self.game.work() - self.work_before_turn + notes
    }

    fn spin_from(&mut self, number: u32, state: &State) {
        self.from = Some(number);
        for place in 0..self.faces.len() {
            self.branches = 0;
            self.follow(state, Input::Spin(self.faces[place]));
        }
        self.notes.entries.push(Note::Spun(number));
    }

    /// Notes where an input leads.
    fn follow(&mut self, from: &State, input: Input) {
        self.branches += 1;
        if self.branches > limit::BRANCHES {
            self.stop(Limit::Answers);
        } else if self.branches.is_multiple_of(BRANCHES_PER_LOOK) && self.work() > self.allowance {
            self.stop(Limit::Time);
        }
        if self.notes.stopped_by.is_some() {
            return self.notes.entries.push(Note::End(Seats::NONE));
        }

        let mut state = from.clone();
        self.events.clear();
        self.inputs.push(input);
        match self.game.step(&mut state, input, &mut self.events) {
            Ok(()) => {
                if let Some(seat) = self.alone {
                    super::apart::keep_turn(&mut state, seat);
                }
                self.note(&state);
            }
            Err(error) => self.note_failure(error),
        }
        self.inputs.pop();
    }

    fn note(&mut self, state: &State) {
        if let Some(ending) = state.ending() {
            let winners = ending.winners(self.game.rules.seat_count());
            self.notes.entries.push(Note::End(winners));
        } else if state.question().is_some() {
            self.note_question(state);
        } else {
            self.packing.pack(state, &mut self.notes.words);
            self.notes.reached.push(Reached {
                from: self.from,
                node: None,
            });
            self.notes.entries.push(Note::Reached);
        }
    }

    fn note_question(&mut self, state: &State) {
        if let Answering::Everything = self.answering {
            for strategy in self.game.written_strategies() {
                if let Err(error) = self.game.advise(state, strategy, &mut self.events) {
                    self.keep_failure(error);
                }
            }
        }
        let (kind, answers) = match self.answering.answers(self.game, state) {
            Ok(answers) => answers,
            Err(error) => return self.note_failure(error),
        };
        for &option in &answers {
            self.follow(state, Input::Answer(option));
        }
        if answers.len() > 1 {
            let options = answers.len() as u16;
            self.notes.entries.push(Note::Question { kind, options });
        }
    }

    /// A failure counts as an end, so that it is not also reported as a dead end.
    fn note_failure(&mut self, error: Error) {
        self.keep_failure(error);
        self.notes.entries.push(Note::End(Seats::NONE));
    }

    fn keep_failure(&mut self, error: Error) {
        self.notes.failures.push(Failure {
            error,
            from: self.from,
            inputs: self.inputs.clone(),
        });
        if let Answering::Strategies(_) = self.answering {
            self.stop(Limit::Failures);
        }
    }

    fn stop(&mut self, limit: Limit) {
        self.notes.stopped_by.get_or_insert(limit);
    }
}

impl Answering<'_> {
    /// The kind of node for the question that `state` is asking, and the answer on each of its edges.
    pub(super) fn answers(
        self,
        game: &mut Game,
        state: &State,
    ) -> Result<(Kind, SmallVec<[usize; 8]>)> {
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
        let picks = game.advise(state, strategy, &mut Vec::new())?;
        Ok((Kind::Draw, picks.iter().copied().collect()))
    }
}
