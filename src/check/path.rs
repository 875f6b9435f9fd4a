//! One way that the game could have gone, and every place that it could have reached by the next recognised sentence.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::Game;
use crate::engine::limits;
use crate::engine::rules::{FaceId, MessageId, Seat};
use crate::engine::state::{Event, Input};
use crate::engine::transcript::{Line, Narrator, Position};
use crate::engine::verdict::Finding;

/// With the spins unknown, no more rounds than this may pass without a line that is recognised.
const UNHEARD_ROUNDS: usize = 2;
/// And no more spins than this, if dependable lines must be missing too.
const LENIENT_SPINS: usize = 2;

/// Which lines a walk may take to have been left out, or reworded.
#[derive(Clone, Copy, PartialEq)]
pub enum Tolerance {
    /// None of the script's fixed lines, unless some text was not recognised.
    Strict,
    Usual,
    /// Even a line that the program is known to print.
    Lenient,
}

#[derive(Clone)]
pub struct Path {
    pub at: Position,
    /// The lines of the last step, and those that lead to the next.
    due: Rc<[Line]>,
    /// How many of them are behind it, and how many sentences of the next.
    passed: usize,
    pub sentences_heard: usize,
    /// How many lines and inputs came before those.
    lines_before: usize,
    pub inputs: usize,
    pub last_spin: Option<Spin>,
    /// How many fixed sentences it needs to have been reworded or left out.
    pub slips: usize,
    /// The option that the transcript shows to have been typed, at the question that is being asked.
    pub typed: Option<usize>,
    trail: Option<usize>,
    /// The inputs since the last recognised sentence.
    unrecorded: Vec<Input>,
}

#[derive(Clone, Copy)]
pub struct Spin {
    pub seat: Seat,
    pub before: i32,
    pub face: FaceId,
}

/// What happened along a path.
#[derive(Clone)]
pub enum Step {
    Input(Input),
    Heard {
        line: usize,
        phrase: usize,
        sentence: usize,
        gives_a_total: bool,
        fault: Option<Box<Finding>>,
    },
}

pub struct Walker<'a> {
    pub game: &'a mut Game,
    pub narrator: Narrator<'a>,
    pub known: Option<&'a [Input]>,
    /// The lines that a seat cannot pass unheard.
    pub dependable: FxHashSet<(MessageId, Seat)>,
    /// Paths share their past. Each step is here once, with the place of the one before it.
    pub trails: Vec<(Option<usize>, Step)>,
}

impl Path {
    pub fn line(&self) -> Option<&Line> {
        self.due.get(self.passed)
    }

    /// The place of that line among all the game's lines after the seating.
    pub fn line_index(&self) -> usize {
        self.lines_before + self.passed
    }

    pub fn is_over(&self) -> bool {
        self.at.state.ending().is_some()
    }

    /// Paths with the same key have the same future.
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
            self.sentences_heard,
            self.typed,
        ));
        let due = self.due[self.passed..].iter();
        due.fold(key, |key, line| fingerprint((key, &line.text)))
    }
}

/// Of paths with the same future it keeps the one with fewest slips, and puts the best of all first.
pub fn merged(mut paths: Vec<Path>) -> Vec<Path> {
    let mut seen = FxHashSet::default();
    paths.sort_by_key(|path| path.slips);
    paths.retain(|path| seen.insert(path.key()));
    paths
}

impl Walker<'_> {
    pub fn start(&mut self) -> Result<Path> {
        let mut events = Vec::new();
        let mut at = Position::at_start(self.game.start(&mut events)?);
        let due = self.lines(&events, &mut at);
        Ok(Path {
            at,
            due,
            passed: 0,
            sentences_heard: 0,
            lines_before: 0,
            inputs: 0,
            last_spin: None,
            slips: 0,
            typed: None,
            trail: None,
            unrecorded: Vec::new(),
        })
    }

    fn lines(&self, events: &[Event], at: &mut Position) -> Rc<[Line]> {
        let mut lines = self.narrator.tell(events, at);
        lines.extend(self.narrator.lead_in(at));
        lines.into()
    }

    pub fn is_free(&self, line: &Line) -> bool {
        self.narrator.rules.messages[line.message].is_free[self.narrator.cast[line.seat].kind]
    }

    /// Every place that `paths` can reach over `strange` lines that were not recognised. `None` if there are too many.
    pub fn ahead(
        &mut self,
        paths: &[Path],
        strange: usize,
        tolerance: Tolerance,
    ) -> Result<Option<Vec<Path>>> {
        let is_lenient = tolerance == Tolerance::Lenient;
        let most_unheard = if is_lenient {
            LENIENT_SPINS
        } else {
            UNHEARD_ROUNDS * self.narrator.rules.seat_count()
        };
        let mut places = Vec::new();
        let mut fewest_slips = FxHashMap::default();
        // Each has its slips and spins as they were at the last recognised sentence.
        let mut walking = Vec::from_iter(
            paths
                .iter()
                .rev()
                .map(|path| (path.clone(), path.slips, path.at.spins)),
        );
        while let Some((mut path, slips, spins)) = walking.pop() {
            places.push(path.clone());
            if let Some(line) = path.line() {
                let is_slip = path.sentences_heard == 0 && !self.is_free(line);
                let is_missed = if line.is_scripts() {
                    tolerance != Tolerance::Usual && strange == 0
                } else {
                    !is_lenient && self.dependable.contains(&(line.message, line.seat))
                };
                if !(is_slip && is_missed) {
                    path.slips += usize::from(is_slip);
                    (path.passed, path.sentences_heard) = (path.passed + 1, 0);
                    walking.push((path, slips, spins));
                }
                continue;
            }
            // A turn with fixed words leaves some line, in whatever words.
            let unheard = path.at.spins - spins;
            let is_too_far = unheard > strange && path.slips > slips
                || self.known.is_none() && unheard >= most_unheard;
            let fewest = fewest_slips.entry(path.key()).or_insert(usize::MAX);
            if path.slips >= *fewest || is_too_far && path.at.state.question().is_none() {
                continue;
            }
            *fewest = path.slips;
            if fewest_slips.len() > limits::POSSIBLE_STATES {
                return Ok(None);
            }
            for input in self.inputs(&path).into_iter().rev() {
                walking.push((self.step(&path, input)?, slips, spins));
            }
        }
        Ok(Some(places))
    }

    fn inputs(&self, path: &Path) -> Vec<Input> {
        match self.known {
            Some(known) => Vec::from_iter(
                known
                    .get(path.inputs)
                    .copied()
                    .filter(|&input| path.at.state.awaits(input)),
            ),
            None => path.typed.map_or_else(
                || self.game.inputs(&path.at.state),
                |option| vec![Input::Answer(option)],
            ),
        }
    }

    fn step(&mut self, from: &Path, input: Input) -> Result<Path> {
        let mut path = from.clone();
        let seat = path.at.state.seat();
        let spin = input.face().map(|face| Spin {
            seat,
            before: path.at.state.basket(seat),
            face,
        });
        let events = path.at.step(self.game, input)?;
        path.due = self.lines(&events, &mut path.at);
        (path.lines_before, path.passed) = (from.line_index(), 0);
        path.last_spin = spin.or(path.last_spin);
        path.inputs += 1;
        path.typed = None;
        path.unrecorded.push(input);
        Ok(path)
    }

    pub fn record(&mut self, path: &mut Path, heard: Option<Step>) {
        for step in path.unrecorded.drain(..).map(Step::Input).chain(heard) {
            self.trails.push((path.trail, step));
            path.trail = Some(self.trails.len() - 1);
        }
    }

    /// All that happened along a path, from the start.
    pub fn steps(&mut self, mut path: Path) -> Vec<Step> {
        self.record(&mut path, None);
        let places = std::iter::successors(path.trail, |&place| self.trails[place].0);
        let mut steps = Vec::from_iter(places.map(|place| self.trails[place].1.clone()));
        steps.reverse();
        steps
    }
}
