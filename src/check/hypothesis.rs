//! A *hypothesis* is one way that the game could have gone. This module advances hypotheses between recognised
//! sentences.
//!
//! A student may reword or omit lines, so a hypothesis can pass over an expected line, and can branch on a spin that no
//! recognised sentence shows. If the line for a spin is in the student's own words, one hypothesis becomes seven, one
//! for each face, and a later total rules most of them out. Passing over a line with fixed wording adds to a
//! hypothesis's *penalty*, and the hypothesis with the least penalty is the likeliest.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::Game;
use crate::engine::limits;
use crate::engine::rules::{FaceId, MessageId, Seat};
use crate::engine::state::{Event, Input};
use crate::engine::transcript::{Line, LineRenderer, Position};
use crate::engine::verdict::Finding;

/// When the spins are unknown, at most this many rounds may pass without a recognised line.
const UNMATCHED_ROUNDS: usize = 2;
/// Under `Tolerance::Lenient` the limit is this many spins instead.
const LENIENT_SPINS: usize = 2;

/// Which lines with fixed wording a hypothesis may pass over, as left out or reworded.
#[derive(Clone, Copy, PartialEq)]
pub enum Tolerance {
    /// It may not pass a dependable line, and may pass a script's line only if some text was not recognised.
    Strict,
    /// It may pass any line that is not dependable.
    Usual,
    /// As `Strict`, except that it may also pass a dependable line.
    Lenient,
}

#[derive(Clone)]
pub struct Hypothesis {
    pub at: Position,
    /// The expected lines: those that the last step prints, and those that come before the next input.
    due: Rc<[Line]>,
    /// How many of the `due` lines have been passed.
    passed: usize,
    /// How many sentences of the current line have been matched or passed.
    pub sentences_matched: usize,
    /// How many lines came before the `due` lines.
    lines_before: usize,
    /// How many inputs have been played.
    pub inputs: usize,
    pub last_spin: Option<LastSpin>,
    /// How many departures from the rules' output it assumes, such as a fixed line that is missing or a sentence that
    /// is extra.
    pub penalty: usize,
    /// The option that the transcript shows to have been typed, at the question that is being asked.
    pub typed: Option<usize>,
    /// The index in `Lookahead::trails` of its latest recorded step.
    trail: Option<usize>,
    /// The inputs since the last recognised sentence.
    unrecorded: Vec<Input>,
}

#[derive(Clone, Copy)]
pub struct LastSpin {
    pub seat: Seat,
    pub before: i32,
    pub face: FaceId,
}

/// One step in the history of a hypothesis.
#[derive(Clone)]
pub enum TrailStep {
    Input(Input),
    /// The transcript's `phrase` was matched with this `sentence` of the game's `line`.
    Matched {
        line: usize,
        phrase: usize,
        sentence: usize,
        gives_a_total: bool,
        fault: Option<Box<Finding>>,
    },
}

/// Advances hypotheses, and stores their histories.
pub struct Lookahead<'a> {
    pub game: &'a mut Game,
    pub renderer: LineRenderer<'a>,
    /// The game's inputs, if they are known.
    pub known: Option<&'a [Input]>,
    /// The dialogue's lines that this program is known to print recognisably for a seat, and so would not omit.
    pub dependable: FxHashSet<(MessageId, Seat)>,
    /// The histories of all hypotheses, as a tree. Each step is stored once, with the index of the step before it.
    pub trails: Vec<(Option<usize>, TrailStep)>,
}

impl Hypothesis {
    /// Returns the line that is expected next, or `None` if an input or the end comes first.
    pub fn line(&self) -> Option<&Line> {
        self.due.get(self.passed)
    }

    /// Returns the index of the expected line among all the game's lines after the set-up.
    pub fn line_index(&self) -> usize {
        self.lines_before + self.passed
    }

    pub fn is_over(&self) -> bool {
        self.at.state.ending().is_some()
    }

    /// Returns a hash that is equal for hypotheses with the same future.
    fn key(&self) -> u64 {
        let Position {
            state,
            round,
            turn,
            spins,
        } = &self.at;
        let key = fingerprint((
            state.fingerprint(),
            round,
            turn,
            spins,
            self.sentences_matched,
            self.typed,
        ));
        let due = self.due[self.passed..].iter();
        due.fold(key, |key, line| fingerprint((key, &line.text)))
    }
}

/// Sorts hypotheses by penalty, least first, and keeps only the first of any that have the same future.
pub fn merged(mut hypotheses: Vec<Hypothesis>) -> Vec<Hypothesis> {
    let mut seen = FxHashSet::default();
    hypotheses.sort_by_key(|hypothesis| hypothesis.penalty);
    hypotheses.retain(|hypothesis| seen.insert(hypothesis.key()));
    hypotheses
}

impl Lookahead<'_> {
    pub fn start(&mut self) -> Result<Hypothesis> {
        let mut events = Vec::new();
        let mut at = Position::at_start(self.game.start(&mut events)?);
        let due = self.lines(&events, &mut at);
        Ok(Hypothesis {
            at,
            due,
            passed: 0,
            sentences_matched: 0,
            lines_before: 0,
            inputs: 0,
            last_spin: None,
            penalty: 0,
            typed: None,
            trail: None,
            unrecorded: Vec::new(),
        })
    }

    fn lines(&self, events: &[Event], at: &mut Position) -> Rc<[Line]> {
        let mut lines = self.renderer.render_events(events, at);
        lines.extend(self.renderer.lines_before_input(at));
        lines.into()
    }

    pub fn is_free(&self, line: &Line) -> bool {
        self.renderer.rules.messages[line.message].is_free[self.renderer.lineup[line.seat].kind]
    }

    /// Returns every hypothesis that `hypotheses` can become before the next recognised sentence, by depth-first
    /// search.
    ///
    /// `unrecognised` is the number of unrecognised lines before that sentence. Returns `None` if there are too many
    /// states.
    pub fn ahead(
        &mut self,
        hypotheses: &[Hypothesis],
        unrecognised: usize,
        tolerance: Tolerance,
    ) -> Result<Option<Vec<Hypothesis>>> {
        let is_lenient = tolerance == Tolerance::Lenient;
        let most_unmatched = if is_lenient {
            LENIENT_SPINS
        } else {
            UNMATCHED_ROUNDS * self.renderer.rules.seat_count()
        };
        let mut places = Vec::new();
        let mut least_penalty = FxHashMap::default();
        let mut stack = Vec::from_iter(
            hypotheses
                .iter()
                .rev()
                .map(|it| (it.clone(), SinceRecognised::new(it))),
        );
        while let Some((mut hypothesis, mut since)) = stack.pop() {
            places.push(hypothesis.clone());
            if let Some(line) = hypothesis.line() {
                let is_penalised = hypothesis.sentences_matched == 0 && !self.is_free(line);
                let must_be_printed = if line.is_from_script() {
                    tolerance != Tolerance::Usual && unrecognised == 0
                } else {
                    !is_lenient && self.dependable.contains(&(line.message, line.seat))
                };
                if !(is_penalised && must_be_printed) {
                    hypothesis.penalty += usize::from(is_penalised);
                    (hypothesis.passed, hypothesis.sentences_matched) = (hypothesis.passed + 1, 0);
                    since.pass_a_line();
                    stack.push((hypothesis, since));
                }
                continue;
            }
            // A spin with fixed wording prints some line, even if reworded, so such spins cannot outnumber the
            // unrecognised lines.
            let is_too_far = since.spins - since.silent_spins > unrecognised
                && hypothesis.penalty > since.first_penalty
                || self.known.is_none() && since.spins >= most_unmatched;
            let fewest = least_penalty.entry(hypothesis.key()).or_insert(usize::MAX);
            if hypothesis.penalty >= *fewest
                || is_too_far && hypothesis.at.state.question().is_none()
            {
                continue;
            }
            *fewest = hypothesis.penalty;
            if least_penalty.len() > limits::POSSIBLE_STATES {
                return Ok(None);
            }
            for input in self.inputs(&hypothesis).into_iter().rev() {
                stack.push((self.step(&hypothesis, input)?, since.after(input)));
            }
        }
        Ok(Some(places))
    }

    fn inputs(&self, hypothesis: &Hypothesis) -> Vec<Input> {
        match self.known {
            Some(known) => Vec::from_iter(
                known
                    .get(hypothesis.inputs)
                    .copied()
                    .filter(|&input| hypothesis.at.state.awaits(input)),
            ),
            None => hypothesis.typed.map_or_else(
                || self.game.inputs(&hypothesis.at.state),
                |option| vec![Input::Answer(option)],
            ),
        }
    }

    fn step(&mut self, from: &Hypothesis, input: Input) -> Result<Hypothesis> {
        let mut hypothesis = from.clone();
        let seat = hypothesis.at.state.seat();
        let spin = input.face().map(|face| LastSpin {
            seat,
            before: hypothesis.at.state.basket(seat),
            face,
        });
        let events = hypothesis.at.step(self.game, input)?;
        hypothesis.due = self.lines(&events, &mut hypothesis.at);
        (hypothesis.lines_before, hypothesis.passed) = (from.line_index(), 0);
        hypothesis.last_spin = spin.or(hypothesis.last_spin);
        hypothesis.inputs += 1;
        hypothesis.typed = None;
        hypothesis.unrecorded.push(input);
        Ok(hypothesis)
    }

    /// Adds to a hypothesis's history its unrecorded inputs, and then `matched`.
    pub fn record(&mut self, hypothesis: &mut Hypothesis, matched: Option<TrailStep>) {
        for step in hypothesis
            .unrecorded
            .drain(..)
            .map(TrailStep::Input)
            .chain(matched)
        {
            self.trails.push((hypothesis.trail, step));
            hypothesis.trail = Some(self.trails.len() - 1);
        }
    }

    /// Returns the whole history of a hypothesis, from the start.
    pub fn steps(&mut self, mut hypothesis: Hypothesis) -> Vec<TrailStep> {
        self.record(&mut hypothesis, None);
        let places = std::iter::successors(hypothesis.trail, |&place| self.trails[place].0);
        let mut steps = Vec::from_iter(places.map(|place| self.trails[place].1.clone()));
        steps.reverse();
        steps
    }
}

/// What a hypothesis has passed over since the last recognised sentence.
#[derive(Clone, Copy)]
struct SinceRecognised {
    /// The hypothesis's penalty at that sentence.
    first_penalty: usize,
    spins: usize,
    /// The spins for which the rules print nothing, as in a race that prints once a round.
    silent_spins: usize,
    /// Whether no line has been due since the latest spin, which is then among `silent_spins`.
    is_silent: bool,
}

impl SinceRecognised {
    fn new(hypothesis: &Hypothesis) -> Self {
        Self {
            first_penalty: hypothesis.penalty,
            spins: 0,
            silent_spins: 0,
            is_silent: false,
        }
    }

    fn after(mut self, input: Input) -> Self {
        if input.face().is_some() {
            self.spins += 1;
            self.silent_spins += 1;
            self.is_silent = true;
        }
        self
    }

    fn pass_a_line(&mut self) {
        if self.is_silent {
            self.silent_spins -= 1;
            self.is_silent = false;
        }
    }
}
