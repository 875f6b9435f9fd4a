//! Memoises script calls by the values that they read.
//!
//! A script is pure, so two calls that read the same values do the same things. The assignment's `on_pick` reads only
//! its own player's basket. It is therefore interpreted once for each face and basket size, whatever the others hold.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::decision_trees::{DecisionTrees, Root};
use super::observer::{ResultOrigin, ScriptCall};
use super::seat_swap::SeatSwap;
use crate::engine::error::Result;
use crate::engine::limits;
use crate::engine::rules::{Rules, Seat};
use crate::engine::script::{Call, CallResult, CellRead, Scripts};
use crate::engine::state::{Cells, Question, Trigger, Value};

/// Real memory use is roughly this many times the bytes counted, because of allocator overhead and spare capacity.
const OVERHEAD: usize = 2;

/// Besides one for each face, a seat has a tree for its end test and one for its `before_turn` hook.
const OTHER_TREES_OF_A_SEAT: usize = 2;

/// One decision tree for each distinct `Call`. Each leaf holds a call's result.
pub struct ScriptCache {
    rules: Arc<Rules>,
    /// The cache is emptied when it grows past this many bytes.
    most_bytes: usize,
    trees: DecisionTrees<CallResult>,
    /// The root of the set-up's tree. The roots of each seat's trees follow it.
    first_root: Root,
    /// Trees that are added on demand. The key is a call's root and the call's next answer, or a question's root and
    /// the index of a strategy.
    derived_roots: FxHashMap<(Root, usize), Root>,
    /// Interns each question, so that equal questions share an address. The root is only a key for `derived_roots`.
    questions: FxHashMap<Arc<Question>, Root>,
}

impl ScriptCache {
    pub fn new(rules: &Arc<Rules>, most_bytes: usize) -> Self {
        let mut trees = DecisionTrees::new(rules);
        Self {
            rules: rules.clone(),
            most_bytes,
            first_root: trees
                .add_roots(1 + limits::SEATS * (rules.faces.len() + OTHER_TREES_OF_A_SEAT)),
            trees,
            derived_roots: FxHashMap::default(),
            questions: FxHashMap::default(),
        }
    }

    /// Returns the result of `call` on `cells`, running the script only if the result is not cached.
    #[inline]
    pub fn run<'state>(
        &mut self,
        scripts: &Scripts,
        call: Call<'state>,
        cells: &'state Cells,
    ) -> Result<ScriptCall<'_, 'state>> {
        let root = self.root(call);
        let (root, index, origin) = match self.trees.find(root, cells, |_| {}) {
            Some(index) => (root, index, ResultOrigin::Cache),
            None => self.add(scripts, call, cells)?,
        };
        Ok(ScriptCall {
            call,
            result: &self.trees.leaves[index],
            origin,
            trees: &self.trees,
            root,
            cells,
        })
    }

    /// Returns the root of the tree for `call`, adding the tree if it is new.
    #[inline]
    fn root(&mut self, call: Call) -> Root {
        let faces = self.rules.faces.len();
        let first_of = |seat: Seat| 1 + seat.index() * (faces + OTHER_TREES_OF_A_SEAT);
        let (index, answers) = match call {
            Call::Action {
                seat,
                trigger,
                answers,
            } => match trigger {
                Trigger::Spin(face) => (first_of(seat) + face.index(), answers),
                Trigger::BeforeTurn => (first_of(seat) + faces + 1, answers),
                Trigger::SetUp => (0, answers),
            },
            Call::EndTest { seat } => (first_of(seat) + faces, &[][..]),
            Call::Strategy { strategy, question } => {
                let asked = self.question_root(question);
                return self.derived_root(asked, strategy.0);
            }
        };
        let mut root = self.first_root.nth(index);
        for &answer in answers {
            root = self.derived_root(root, answer.into());
        }
        root
    }

    #[inline]
    fn derived_root(&mut self, root: Root, step: usize) -> Root {
        let derived = self.derived_roots.entry((root, step));
        *derived.or_insert_with(|| self.trees.add_roots(1))
    }

    fn question_root(&mut self, question: &Arc<Question>) -> Root {
        if let Some(&root) = self.questions.get(question) {
            return root;
        }
        let bytes = |option: &Value| size_of_val(option) + option.to_string().len();
        self.trees.bytes += question.options.iter().map(bytes).sum::<usize>();
        let root = self.trees.add_roots(1);
        self.questions.insert(question.clone(), root);
        root
    }

    /// Computes and stores the result of a call that is not cached. Returns the call's tree, the index of the result
    /// among the leaves, and where the result came from.
    #[cold]
    fn add(
        &mut self,
        scripts: &Scripts,
        call: Call,
        cells: &Cells,
    ) -> Result<(Root, usize, ResultOrigin)> {
        let operations_before = scripts.operations();
        let ((mut result, reads), origin) = match self.find_at_another_seat(call, cells) {
            Some(found) => (found, ResultOrigin::OtherSeat),
            None => {
                let interpreted = scripts.run(call, cells)?;
                let operations = scripts.operations() - operations_before;
                (interpreted, ResultOrigin::Interpreter { operations })
            }
        };
        if OVERHEAD * self.trees.bytes > self.most_bytes {
            *self = Self::new(&self.rules, self.most_bytes);
        }
        if let Some(question) = &mut result.question {
            self.question_root(question);
            if let Some((known, _)) = self.questions.get_key_value(question) {
                *question = known.clone();
            }
        }
        let root = self.root(call);
        let bytes = result.bytes();
        Ok((root, self.trees.insert(root, &reads, result, bytes), origin))
    }

    /// Looks for a cached result of the same call at another seat, and converts it to this seat. That is valid only if
    /// the two seats have the same rules and the script never learnt which seat it was running for.
    fn find_at_another_seat(
        &mut self,
        call: Call,
        cells: &Cells,
    ) -> Option<(CallResult, Vec<CellRead>)> {
        let Call::Action {
            seat,
            trigger,
            answers,
        } = call
        else {
            return None;
        };
        let rules = self.rules.clone();
        for other in rules.seats() {
            let Some(swap) = SeatSwap::new(&rules, other, seat) else {
                continue;
            };
            let root = self.root(Call::Action {
                seat: other,
                trigger,
                answers,
            });
            let mut reads = Vec::new();
            if let Some(index) = self
                .trees
                .find(root, &swap.cells(cells), |read| reads.push(swap.read(read)))
                && self.trees.leaves[index].is_seat_independent
            {
                return Some((swap.result(&self.trees.leaves[index]), reads));
            }
        }
        None
    }
}
