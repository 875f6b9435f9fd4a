//! Runs each distinct case of a script once. Scripts are pure, so each call's cases form a decision tree.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::trees::{Root, Trees};
use crate::engine::error::Result;
use crate::engine::limits;
use crate::engine::rules::{Rules, Seat};
use crate::engine::script::{Call, CallResult, Probe, Scripts, Sighting, Test};
use crate::engine::state::{Cell, Cells, OrderChange, Question, Trigger, Value};

/// The allocator's own share, and lists' room to grow, roughly double what is counted.
const OVERHEAD: usize = 2;

/// All that the cached calls have read and changed.
#[derive(Default)]
pub struct Accesses {
    pub sightings: FxHashSet<Sighting>,
    pub writes: FxHashSet<Cell>,
    pub changes_order: bool,
}

/// What the calls that follow from one spin depend on.
#[derive(Default)]
pub struct Footprint {
    /// What they saw of the cells as those were before the spin, in order.
    pub sightings: Vec<Sighting>,
    /// The cells that the latest run of the spin's effect wrote.
    pub written: Vec<Cell>,
}

pub struct Cache {
    /// Past this many bytes the cache starts again, which keeps memory flat.
    pub room: usize,
    /// Whether to keep what scripts say. Odds have no use for it.
    pub keeps_words: bool,
    /// These two are recorded only while they are `Some`.
    pub accesses: Option<Accesses>,
    pub footprint: Option<Footprint>,
    /// How many calls were interpreted, and how many bytes they made.
    pub misses: u64,
    pub bytes_made: u64,

    faces: usize,
    trees: Trees<CallResult>,
    /// The first of the roots for the set-up, and then for each seat's faces, end test and `before_turn` hook.
    common: Root,
    /// The root of a call with one more answer, or of a question put to one strategy.
    sequels: FxHashMap<(Root, usize), Root>,
    /// One copy of each question, so that two can be compared by their address.
    questions: FxHashMap<Arc<Question>, Root>,
}

impl Cache {
    pub fn new(rules: &Rules) -> Self {
        let faces = rules.faces.len();
        let mut trees = Trees::new(rules);
        Self {
            room: limits::CACHE_BYTES,
            keeps_words: true,
            accesses: None,
            footprint: None,
            misses: 0,
            bytes_made: 0,
            faces,
            common: trees.plant(common_roots(faces)),
            trees,
            sequels: FxHashMap::default(),
            questions: FxHashMap::default(),
        }
    }

    pub fn clear(&mut self) {
        self.trees.clear();
        self.sequels.clear();
        self.questions.clear();
        self.common = self.trees.plant(common_roots(self.faces));
    }

    #[inline]
    pub fn run(&mut self, scripts: &Scripts, call: Call, cells: &Cells) -> Result<&CallResult> {
        let root = self.root(call);
        let place = match self.trees.find(root, cells, |_| {}) {
            Some(place) => place,
            None => self.learn(scripts, call, cells)?,
        };
        if self.footprint.is_some() {
            self.add_to_footprint(call, cells, place);
        }
        Ok(&self.trees.leaves[place])
    }

    #[inline]
    fn root(&mut self, call: Call) -> Root {
        let of_seat = |seat: Seat| 1 + seat.index() * (self.faces + 2);
        let (place, answers) = match call {
            Call::Action {
                seat,
                trigger,
                answers,
            } => match trigger {
                Trigger::Spin(face) => (of_seat(seat) + face.index(), answers),
                Trigger::BeforeTurn => (of_seat(seat) + self.faces + 1, answers),
                Trigger::SetUp => (0, answers),
            },
            Call::EndTest { seat } => (of_seat(seat) + self.faces, &[][..]),
            Call::Strategy { strategy, question } => {
                let asked = self.question_root(question);
                return self.sequel(asked, strategy.0);
            }
        };
        let mut root = self.common.nth(place);
        for &answer in answers {
            root = self.sequel(root, answer.into());
        }
        root
    }

    #[inline]
    fn sequel(&mut self, root: Root, step: usize) -> Root {
        let sequel = self.sequels.entry((root, step));
        *sequel.or_insert_with(|| self.trees.plant(1))
    }

    fn question_root(&mut self, question: &Arc<Question>) -> Root {
        if let Some(&root) = self.questions.get(question) {
            return root;
        }
        let bytes = |option: &Value| size_of_val(option) + option.to_string().len();
        self.trees.bytes += question.options.iter().map(bytes).sum::<usize>();
        let root = self.trees.plant(1);
        self.questions.insert(question.clone(), root);
        root
    }

    #[cold]
    fn learn(&mut self, scripts: &Scripts, call: Call, cells: &Cells) -> Result<usize> {
        self.misses += 1;
        let (mut outcome, sightings) = scripts.run(call, cells)?;
        self.bytes_made += outcome.bytes() as u64;
        if !self.keeps_words {
            outcome.events = Vec::new();
            outcome.prompt = None;
        }
        if let Some(accesses) = &mut self.accesses {
            accesses.sightings.extend(&sightings);
            accesses
                .writes
                .extend(outcome.writes.iter().map(|&(cell, _)| cell));
            accesses.changes_order |= outcome.order != OrderChange::default();
        }
        if OVERHEAD * self.trees.bytes > self.room {
            self.clear();
        }
        if let Some(question) = &mut outcome.question {
            self.question_root(question);
            if let Some((known, _)) = self.questions.get_key_value(question) {
                *question = known.clone();
            }
        }
        let root = self.root(call);
        let bytes = outcome.bytes();
        Ok(self.trees.insert(root, &sightings, outcome, bytes))
    }

    fn add_to_footprint(&mut self, call: Call, cells: &Cells, place: usize) {
        let root = self.root(call);
        let Some(footprint) = &mut self.footprint else {
            return;
        };
        // An effect always starts from the cells before the spin. The other calls see what it wrote.
        let is_effect = matches!(call, Call::Action { .. });
        if is_effect {
            footprint.written.clear();
        }
        self.trees
            .find(root, cells, |sighting| footprint.add(sighting));
        if is_effect {
            let writes = &self.trees.leaves[place].writes;
            footprint
                .written
                .extend(writes.iter().map(|&(cell, _)| cell));
        }
    }
}

fn common_roots(faces: usize) -> usize {
    1 + limits::SEATS * (faces + 2)
}

impl Footprint {
    /// Whether a cell's value before the spin was read.
    pub fn knows(&self, cell: Cell) -> bool {
        self.sightings
            .iter()
            .any(|(probe, _)| probe.cell == cell && probe.test == Test::Value)
    }

    /// Leaves out what follows from the sightings before it.
    fn add(&mut self, (probe, seen): Sighting) {
        let tells_as_much = |earlier: Probe| {
            earlier == probe || earlier.cell == probe.cell && earlier.test == Test::Value
        };
        let is_known = self
            .sightings
            .iter()
            .any(|&(earlier, _)| tells_as_much(earlier));
        if !is_known && !self.written.contains(&probe.cell) {
            self.sightings.push((probe, seen));
        }
    }
}
