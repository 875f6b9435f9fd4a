//! Plays every spin and answer from some states, and takes notes of where each leads.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::limit::{self, Limit};
use super::notes::{Note, Notes, ScriptFailure};
use super::shortcuts::{self, Shortcuts, Stroke};
use super::states::{Packing, States};
use super::{Kind, Secrets};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Footprint, Game, Root, Strategy, StrategyId};
use crate::engine::limits;
use crate::engine::rules::{FaceId, Seat, Seats};
use crate::engine::state::{Event, Input, State};
use crate::engine::work::Work;

/// Long enough that waking a thread costs little, and short enough that the notes stay in its cache.
const TURN: Work = Work::milliseconds(4);
/// Adding up the work costs about as much as a step.
const BRANCHES_PER_LOOK: usize = 32;
/// How much less room the shortcuts get than the scripts' cache.
const SHORTCUTS_TO_A_CACHE: usize = 4;

#[derive(Clone, Copy)]
pub enum Answering<'a> {
    /// As each seat's strategy would. A seat that plays `best` gets decisions. A failure stops the work.
    Strategies(&'a [Strategy]),
    /// Every question is a decision, and every written strategy is consulted to see whether it fails.
    Everything,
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
    shortcuts: Shortcuts,
    /// The notes for the spin that is being played.
    strokes: Vec<Stroke>,

    /// The state being played from, the inputs being followed from it, and the ways tried for this spin.
    from: Option<u32>,
    inputs: Vec<Input>,
    branches: usize,
    /// The place among the kept nodes of each sequel that this spin has met.
    sequels: FxHashMap<u64, usize>,
    /// Whether any seat plays `best`, and so must not see what the screen does not show.
    minds_secrets: bool,

    work_before_turn: Work,
    bytes_this_turn: usize,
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
            shortcuts: Shortcuts::new(&game.rules, game.room() / SHORTCUTS_TO_A_CACHE),
            strokes: Vec::new(),
            bytes_this_turn: 0,
            from: None,
            inputs: Vec::new(),
            branches: 0,
            sequels: FxHashMap::default(),
            minds_secrets: matches!(answering, Answering::Strategies(all) if all.contains(&Strategy::Best)),
            work_before_turn: game.work(),
            allowance: limit::WORK,
            events: Vec::new(),
            game,
        }
    }

    pub fn note_root(&mut self, root: &State) {
        self.branches = 0;
        self.strokes.clear();
        self.sequels.clear();
        self.note(root);
        self.look_for_secrets(root, None);
        self.notes.entries.push(Note::Root);
        // With no footprint, nothing is kept of the state before.
        shortcuts::write(&self.strokes, &vec![0; self.packing.width], &mut self.notes);
    }

    /// Plays from the states that have waited longest. It gives up on one that takes all of `allowance`.
    pub fn take_turn(&mut self, states: &States, allowance: Work) {
        self.work_before_turn = self.game.work();
        self.bytes_this_turn = 0;
        self.allowance = allowance;
        let script_work = self.game.script_work();
        while self.work() < TURN
            && self.notes.stopped_by.is_none()
            && let Some(number) = self.waiting.pop_front()
        {
            self.spin_from(number, states);
        }
        self.notes.work = self.work();
        self.notes.script_work = self.game.script_work() - script_work;
        self.look_up(states);
    }

    /// Finds the states that were reached. That mostly waits for memory, and in one run the processor waits for several at once.
    pub fn look_up(&mut self, states: &States) {
        let packed = self.notes.words.chunks(self.packing.width);
        self.notes.nodes.clear();
        self.notes
            .nodes
            .extend(packed.map(|words| states.find_packed(words)));
    }

    fn work(&self) -> Work {
        let notes = Work::NOTE * self.notes.entries.len() as u64;
        let shortcuts = Work::BYTE * self.bytes_this_turn as u64;
        self.game.work() - self.work_before_turn + notes + shortcuts
    }

    fn spin_from(&mut self, number: u32, states: &States) {
        let words = states.words(number as usize);
        let state = states.get(number as usize);
        self.from = Some(number);
        self.notes.entries.push(Note::From(number));
        let first_root = self.shortcuts.first_root(words);
        let starts_turn = state.awaits(Input::StartTurn);
        let inputs = if starts_turn { 1 } else { self.faces.len() };
        for place in 0..inputs {
            let root = first_root.nth(place);
            if let Some(strokes) = self.shortcuts.find(root, &state.cells) {
                shortcuts::write(strokes, words, &mut self.notes);
            } else {
                let input = if starts_turn {
                    Input::StartTurn
                } else {
                    Input::Spin(self.faces[place])
                };
                self.play(&state, input, root);
                shortcuts::write(&self.strokes, words, &mut self.notes);
            }
        }
    }

    /// Plays one spin through every answer. Unless something goes wrong, that becomes a shortcut.
    fn play(&mut self, state: &State, input: Input, root: Root) {
        let failures = self.notes.failures.len();
        self.branches = 0;
        self.strokes.clear();
        self.sequels.clear();
        *self.game.footprint() = Some(Footprint::default());
        self.follow(state, input);
        if self.branches > 1 {
            self.look_for_secrets(state, Some(input));
        }
        if let Some(footprint) = self.game.footprint().take()
            && self.notes.failures.len() == failures
            && self.notes.stopped_by.is_none()
        {
            self.bytes_this_turn +=
                self.shortcuts
                    .insert(root, &footprint.sightings, &self.strokes);
        }
    }

    fn look_for_secrets(&mut self, state: &State, input: Option<Input>) {
        let is_worth_it = self.minds_secrets && self.notes.stopped_by.is_none();
        // Every step here has just been taken without failing.
        if let Some(Ok(secrets)) =
            is_worth_it.then(|| Secrets::of(self.game, self.answering, state, input))
        {
            self.notes.secrets.add(&secrets);
        }
    }

    /// Notes where an input leads.
    fn follow(&mut self, from: &State, input: Input) {
        self.branches += 1;
        if self.branches > limit::BRANCHES {
            self.stop(Limit::Paths);
        } else if self.branches.is_multiple_of(BRANCHES_PER_LOOK) && self.work() > self.allowance {
            self.stop(Limit::Time);
        }
        if self.notes.stopped_by.is_some() {
            return self.strokes.push(Stroke::Note(Note::End(Seats::NONE)));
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
            // A die that is rolled again on every 6 has paths of every length, and yet its games all end.
            Err(_) if self.inputs.len() >= limits::SCRIPT_QUESTIONS => {
                self.stop(Limit::Questions);
                self.strokes.push(Stroke::Note(Note::End(Seats::NONE)));
            }
            Err(error) => self.note_failure(error),
        }
        self.inputs.pop();
    }

    fn note(&mut self, state: &State) {
        if let Some(ending) = state.ending() {
            let winners = ending.winners(self.game.rules.seat_count());
            self.strokes.push(Stroke::Note(Note::End(winners)));
        } else if let Some(place) = state.sequel().and_then(|sequel| self.sequels.get(&sequel)) {
            self.strokes.push(Stroke::Note(Note::Kept(
                (self.sequels.len() - 1 - place) as u16,
            )));
        } else if state.question().is_some() {
            self.note_question(state);
            if let Some(sequel) = state
                .sequel()
                .filter(|sequel| !self.sequels.contains_key(sequel))
            {
                self.sequels.insert(sequel, self.sequels.len());
                self.strokes.push(Stroke::Note(Note::Keep));
            }
        } else {
            self.note_state(state);
        }
    }

    fn note_state(&mut self, state: &State) {
        for (place, word) in self.packing.pack(state).into_iter().enumerate() {
            let footprint = self.game.footprint().as_ref();
            let kept = footprint.map_or(0, |it| self.packing.bits_kept(place, &it.written));
            self.strokes.push(Stroke::Word {
                place: place as u8,
                kept,
                set: word & !kept,
            });
        }
        self.strokes.push(Stroke::Note(Note::Reached));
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
            self.strokes
                .push(Stroke::Note(Note::Question { kind, options }));
        }
    }

    /// A failure counts as an end, so that it is not also reported as a dead end.
    fn note_failure(&mut self, error: Error) {
        self.keep_failure(error);
        self.strokes.push(Stroke::Note(Note::End(Seats::NONE)));
    }

    fn keep_failure(&mut self, error: Error) {
        self.notes.failures.push(ScriptFailure {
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
    pub fn answers(self, game: &mut Game, state: &State) -> Result<(Kind, SmallVec<[usize; 8]>)> {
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
