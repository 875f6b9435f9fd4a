//! Expands states: plays every spin and every answer from each state, and records where they lead.
//!
//! An expander only reads the table of known states, and writes to an `Expansion` of its own. Several expanders can
//! therefore work at once, and their expansions are added to the graph afterwards. Each spin is first recorded as a
//! recipe (see `spin_cache`), which other states can reuse.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::expansion::{Expansion, Instruction, ScriptFailure};
use super::limit::{self, Limit};
use super::spin_cache::{self, RecipeStep, SpinCache};
use super::states::{Packing, States};
use super::{Answering, HiddenInformation, independent_seats};
use crate::analysis::dependencies::SpinDependencies;
use crate::analysis::{MergeKey, Simulator, Work};
use crate::engine::error::Error;
use crate::engine::game::{Root, Strategy};
use crate::engine::limits;
use crate::engine::rules::{FaceId, Seat, Seats};
use crate::engine::state::{Input, State};

/// A batch is long enough that waking a thread costs little, and short enough that its expansion stays in the
/// processor's cache.
const BATCH_WORK: Work = Work::milliseconds(4);
/// Adding up the work costs about as much as a step, so it is done only once in this many steps.
const STEPS_PER_TIME_CHECK: usize = 32;
/// The ratio of the script cache's memory limit to the spin cache's.
const CACHE_TO_SPIN_CACHE: usize = 4;

pub struct StateExpander<'a> {
    pub simulator: &'a mut Simulator,
    /// The numbers of the states that are still to be expanded.
    pub waiting: VecDeque<u32>,
    pub expansion: Expansion,
    answering: Answering<'a>,
    /// The one seat that is followed, if the others are left out.
    alone: Option<Seat>,
    faces: Vec<FaceId>,
    packing: Packing,
    spin_cache: SpinCache,
    /// Hidden information matters only if a seat plays `best`, which must not use what the screen does not show.
    checks_hidden_information: bool,

    /// The number of the state that is being expanded, and the inputs that are being followed from it.
    from: Option<u32>,
    inputs: Vec<Input>,
    /// The recipe so far of the spin that is being played.
    recipe: Vec<RecipeStep>,
    /// How many steps that spin has taken, over all its branches.
    steps: usize,
    /// For each draw that later branches may merge into, its index among the spin's kept nodes.
    merged: FxHashMap<MergeKey, usize>,

    work_before_batch: Work,
    bytes_this_batch: usize,
    allowance: Work,
}

impl<'a> StateExpander<'a> {
    pub fn new(
        simulator: &'a mut Simulator,
        answering: Answering<'a>,
        alone: Option<Seat>,
    ) -> Self {
        let rules = &simulator.rules;
        Self {
            waiting: VecDeque::new(),
            expansion: Expansion::default(),
            answering,
            alone,
            faces: rules.live_faces().collect(),
            packing: Packing::new(rules),
            spin_cache: SpinCache::new(rules, simulator.cache_bytes() / CACHE_TO_SPIN_CACHE),
            checks_hidden_information: matches!(answering, Answering::Strategies(all) if all.contains(&Strategy::Best)),
            from: None,
            inputs: Vec::new(),
            recipe: Vec::new(),
            steps: 0,
            merged: FxHashMap::default(),
            work_before_batch: simulator.work(),
            bytes_this_batch: 0,
            allowance: limit::WORK,
            simulator,
        }
    }

    /// Adds a state from which the search begins.
    pub fn add_root(&mut self, root: &State) {
        self.start_recipe();
        self.add_node(root, None);
        self.check_hidden_information(root, None);
        self.expansion.instructions.push(Instruction::Root);
        // No dependencies were recorded, so the recipe copies nothing from the state before.
        spin_cache::apply(
            &self.recipe,
            &vec![0; self.packing.width],
            &mut self.expansion,
        );
    }

    /// Expands the states that have waited longest, for a few milliseconds of work.
    ///
    /// The search stops with `Limit::Time` if the batch's work passes `allowance` in the middle of a spin.
    pub fn expand_batch(&mut self, states: &States, allowance: Work) {
        self.work_before_batch = self.simulator.work();
        self.bytes_this_batch = 0;
        self.allowance = allowance;
        let script_work = self.simulator.script_work();
        while self.work() < BATCH_WORK
            && self.expansion.stopped_by.is_none()
            && let Some(number) = self.waiting.pop_front()
        {
            self.expand(number, states);
        }
        self.expansion.work = self.work();
        self.expansion.script_work = self.simulator.script_work() - script_work;
        self.look_up(states);
    }

    /// Looks up the node of each state that was reached. The look-ups mostly wait for memory, and doing them in one
    /// tight loop lets the waits overlap.
    pub fn look_up(&mut self, states: &States) {
        let packed = self.expansion.words.chunks(self.packing.width);
        self.expansion.nodes.clear();
        self.expansion
            .nodes
            .extend(packed.map(|words| states.find_packed(words)));
    }

    /// Returns the work of this batch so far.
    fn work(&self) -> Work {
        let expansion = Work::GRAPH_ITEM * self.expansion.instructions.len() as u64;
        let spin_cache = Work::BYTE * self.bytes_this_batch as u64;
        self.simulator.work() - self.work_before_batch + expansion + spin_cache
    }

    fn expand(&mut self, number: u32, states: &States) {
        let words = states.words(number as usize);
        let state = states.get(number as usize);
        self.from = Some(number);
        self.expansion.instructions.push(Instruction::From(number));
        let first_root = self.spin_cache.first_root(words);
        let starts_turn = state.awaits(Input::StartTurn);
        let input_count = if starts_turn { 1 } else { self.faces.len() };
        for place in 0..input_count {
            let root = first_root.nth(place);
            if let Some(recipe) = self.spin_cache.find(root, &state.cells) {
                spin_cache::apply(recipe, words, &mut self.expansion);
                continue;
            }
            let input = if starts_turn {
                Input::StartTurn
            } else {
                Input::Spin(self.faces[place])
            };
            self.play_spin(&state, input, root);
            spin_cache::apply(&self.recipe, words, &mut self.expansion);
        }
    }

    fn start_recipe(&mut self) {
        self.recipe.clear();
        self.steps = 0;
        self.merged.clear();
    }

    /// Plays one spin through every answer to make its recipe, which is cached unless something went wrong.
    fn play_spin(&mut self, state: &State, input: Input, root: Root) {
        let failures_before = self.expansion.failures.len();
        self.start_recipe();
        self.simulator.records.dependencies = Some(SpinDependencies::default());
        self.follow(state, input);
        if self.steps > 1 {
            self.check_hidden_information(state, Some(input));
        }
        let dependencies = self
            .simulator
            .records
            .dependencies
            .take()
            .unwrap_or_default();
        if self.expansion.failures.len() == failures_before && self.expansion.stopped_by.is_none() {
            self.bytes_this_batch +=
                self.spin_cache
                    .insert(root, &dependencies.reads, &self.recipe);
        }
    }

    fn check_hidden_information(&mut self, state: &State, input: Option<Input>) {
        if !self.checks_hidden_information || self.expansion.stopped_by.is_some() {
            return;
        }
        // This cannot fail, since the same steps have just been taken without an error.
        if let Ok(hidden) = HiddenInformation::of(self.simulator, self.answering, state, input) {
            self.expansion.hidden.add(&hidden);
        }
    }

    /// Plays an input, and adds the node that it leads to, with all the branches below that node, to the recipe.
    fn follow(&mut self, from: &State, input: Input) {
        self.steps += 1;
        if self.steps > limit::BRANCHES {
            self.stop(Limit::Paths);
        } else if self.steps.is_multiple_of(STEPS_PER_TIME_CHECK) && self.work() > self.allowance {
            self.stop(Limit::Time);
        }
        if self.expansion.stopped_by.is_some() {
            return self.add_dead_end();
        }

        let mut state = from.clone();
        self.inputs.push(input);
        match self.simulator.step(&mut state, input) {
            Ok(merge_key) => {
                if let Some(seat) = self.alone {
                    independent_seats::keep_turn(&mut state, seat);
                }
                self.add_node(&state, merge_key);
            }
            // Too many questions is a limit of the search, and not a fault of the rules. A die that is rolled again on
            // every 6 has paths of every length, and yet its games all end.
            Err(_) if self.inputs.len() >= limits::SCRIPT_QUESTIONS => {
                self.stop(Limit::Questions);
                self.add_dead_end();
            }
            Err(error) => {
                self.record_failure(error);
                self.add_dead_end();
            }
        }
        self.inputs.pop();
    }

    fn add(&mut self, instruction: Instruction) {
        self.recipe.push(RecipeStep::Instruction(instruction));
    }

    /// Ends a branch that could not be followed. It counts as a game that all lose, so that it is not also reported as
    /// a game that cannot end.
    fn add_dead_end(&mut self) {
        self.add(Instruction::End(Seats::NONE));
    }

    fn add_node(&mut self, state: &State, merge_key: Option<MergeKey>) {
        if let Some(ending) = state.ending() {
            self.add(Instruction::End(
                ending.winners(self.simulator.rules.seat_count()),
            ));
        } else if let Some(key) = merge_key {
            self.add_merged_draw(state, key);
        } else if state.question().is_some() {
            self.add_question(state);
        } else {
            self.add_state(state);
        }
    }

    /// Follows only the first draw with each key. Later draws with that key reuse the first draw's node.
    fn add_merged_draw(&mut self, state: &State, key: MergeKey) {
        if let Some(&place) = self.merged.get(&key) {
            let kept_since = self.merged.len() - 1 - place;
            return self.add(Instruction::Kept(kept_since as u16));
        }
        self.add_question(state);
        // A loop in the script may have reached the same key while the draw was being followed.
        if !self.merged.contains_key(&key) {
            self.merged.insert(key, self.merged.len());
            self.add(Instruction::Keep);
        }
    }

    /// Adds a state between spins, as the bits to change in the state that the spin started from.
    fn add_state(&mut self, state: &State) {
        let dependencies = self.simulator.records.dependencies.as_ref();
        for (place, word) in self.packing.pack(state).into_iter().enumerate() {
            let kept = dependencies.map_or(0, |it| self.packing.bits_kept(place, &it.written));
            self.recipe.push(RecipeStep::Word {
                place: place as u8,
                kept,
                set: word & !kept,
            });
        }
        self.add(Instruction::Reached);
    }

    fn add_question(&mut self, state: &State) {
        if let Answering::Everything = self.answering {
            for strategy in self.simulator.written_strategies() {
                if let Err(error) = self.simulator.advise(state, strategy) {
                    self.record_failure(error);
                }
            }
        }
        let (kind, answers) = match self.answering.answers(self.simulator, state) {
            Ok(answers) => answers,
            Err(error) => {
                self.record_failure(error);
                return self.add_dead_end();
            }
        };
        for &option in &answers {
            self.follow(state, Input::Answer(option));
        }
        if answers.len() > 1 {
            let options = answers.len() as u16;
            self.add(Instruction::Question { kind, options });
        }
    }

    fn record_failure(&mut self, error: Error) {
        self.expansion.failures.push(ScriptFailure {
            error,
            from: self.from,
            inputs: self.inputs.clone(),
        });
        if let Answering::Strategies(_) = self.answering {
            self.stop(Limit::Failures);
        }
    }

    fn stop(&mut self, limit: Limit) {
        self.expansion.stopped_by.get_or_insert(limit);
    }
}
