//! Wraps a `Game` with the measurements that analysis needs: how much work has been done, and what the scripts have
//! read, written and printed.

use std::ops::Deref;
use std::sync::Arc;

use super::Work;
use super::dependencies::{Accesses, SpinDependencies};
use super::screen::screen_hash;
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::{
    Game, GameOptions, Observer, ResultOrigin, ScriptCall, StrategyId, Strictness,
};
use crate::engine::rules::Rules;
use crate::engine::script::{Call, CallResult};
use crate::engine::state::{Event, Input, State};

pub struct Simulator {
    game: Game,
    options: GameOptions,
    steps: u64,
    pub records: Records,
}

/// The measurements that build up over a simulator's steps.
#[derive(Default)]
pub struct Records {
    /// Recording of accesses, and of dependencies, is switched on by setting the field to `Some`.
    pub accesses: Option<Accesses>,
    pub dependencies: Option<SpinDependencies>,
    interpreted_calls: u64,
    shared_calls: u64,
    operations: u64,
    bytes_made: u64,
}

/// A hash of a script's progress when it stops at a draw.
///
/// Two runs of one spin's script that stop with the same key have the same future, whatever was drawn before, so only
/// one needs to be followed. With `sum += this.draw("die", 1..=6)` in a loop, a 1 and then a 2 give the same key as a 2
/// and then a 1.
pub type MergeKey = u64;

/// What the players see of one step.
#[derive(Default)]
pub struct ShownStep {
    pub merge_key: Option<MergeKey>,
    /// A hash of all that the script has printed so far in this spin.
    pub screen: u64,
    /// The events for which the dialogue prints lines, such as the end of a turn.
    pub events: Vec<Event>,
}

struct StepObserver<'a> {
    records: &'a mut Records,
    /// The rules whose messages give the printed text. It is `None` if the caller does not need to know what is shown.
    wording: Option<&'a Rules>,
    shown: ShownStep,
}

/// Exposes only the game's read-only methods, so that every step goes through the simulator and is recorded.
impl Deref for Simulator {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl Simulator {
    pub fn new(rules: &Arc<Rules>) -> Result<Self> {
        Self::with_options(rules, GameOptions::default())
    }

    /// Creates a simulator in which a script that does something legal, but very likely a mistake, fails.
    pub fn strict(rules: &Arc<Rules>) -> Result<Self> {
        let options = GameOptions {
            strictness: Strictness::Strict,
            ..GameOptions::default()
        };
        Self::with_options(rules, options)
    }

    fn with_options(rules: &Arc<Rules>, options: GameOptions) -> Result<Self> {
        Ok(Self {
            game: Game::with_options(rules, options)?,
            options,
            steps: 0,
            records: Records::default(),
        })
    }

    /// Creates `count` simulators for separate threads, whose caches together may use as much memory as this one's.
    pub fn split(&self, count: usize) -> Result<Vec<Self>> {
        let options = GameOptions {
            cache_bytes: self.options.cache_bytes / count,
            ..self.options
        };
        (0..count)
            .map(|_| Self::with_options(&self.rules, options))
            .collect()
    }

    pub fn cache_bytes(&self) -> usize {
        self.options.cache_bytes
    }

    pub fn start(&mut self) -> Result<State> {
        self.game.start(&mut StepObserver::new(&mut self.records))
    }

    /// Applies an input to `state`. Returns a key if the script has stopped at a draw where runs can be merged.
    #[inline]
    pub fn step(&mut self, state: &mut State, input: Input) -> Result<Option<MergeKey>> {
        self.steps += 1;
        let mut observer = StepObserver::new(&mut self.records);
        self.game.step(state, input, &mut observer)?;
        Ok(observer.shown.merge_key)
    }

    /// Applies an input to `state`, and returns what the players see. This is slower than `step`.
    pub fn step_and_show(&mut self, state: &mut State, input: Input) -> Result<ShownStep> {
        self.steps += 1;
        let rules = self.game.rules.clone();
        let mut observer = StepObserver {
            wording: Some(&rules),
            ..StepObserver::new(&mut self.records)
        };
        self.game.step(state, input, &mut observer)?;
        Ok(observer.shown)
    }

    /// Returns the options that `strategy` may pick in `state`, as `Game::advise` does.
    pub fn advise<'a>(&'a mut self, state: &'a State, strategy: StrategyId) -> Result<&'a [usize]> {
        self.game
            .advise(state, strategy, &mut StepObserver::new(&mut self.records))
    }

    /// Whether script results are often reused by another seat: more than once for every four calls interpreted.
    pub fn seats_share_results(&self) -> bool {
        const INTERPRETED_FOR_ONE_SHARED: u64 = 4;
        INTERPRETED_FOR_ONE_SHARED * self.records.shared_calls > self.records.interpreted_calls
    }

    /// Returns the work that this simulator has done so far.
    pub fn work(&self) -> Work {
        let cells = self.rules.seat_count() * (1 + self.rules.counters.len());
        Work::STEP * self.steps
            + Work::CELL * (self.steps * cells as u64)
            + Work::SCRIPT_CALL * self.records.interpreted_calls
            + Work::SHARED_CALL * self.records.shared_calls
            + self.script_work()
            + Work::BYTE * self.records.bytes_made
    }

    /// Returns the part of `work` that was spent on the scripts' own operations.
    pub fn script_work(&self) -> Work {
        Work::SCRIPT_OPERATION * self.records.operations
    }
}

impl<'a> StepObserver<'a> {
    fn new(records: &'a mut Records) -> Self {
        Self {
            records,
            wording: None,
            shown: ShownStep::default(),
        }
    }
}

impl Observer for StepObserver<'_> {
    #[inline]
    fn events(&mut self, events: &[Event]) {
        if self.wording.is_some() {
            let of_dialogue = events
                .iter()
                .filter(|event| !matches!(event, Event::Said(_) | Event::Trace(_)));
            self.shown.events.extend(of_dialogue.cloned());
        }
    }

    #[inline]
    fn script_called(&mut self, call: &ScriptCall) {
        self.records.add(call);
        if let Call::Action { .. } = call.call {
            self.shown.merge_key = merge_key(call.result);
            if let Some(rules) = self.wording {
                self.shown.screen = screen_hash(rules, call.result.said());
            }
        }
    }
}

impl Records {
    #[inline]
    fn add(&mut self, call: &ScriptCall) {
        match call.origin {
            ResultOrigin::Cache => {}
            ResultOrigin::OtherSeat => self.shared_calls += 1,
            ResultOrigin::Interpreter { operations } => {
                self.interpreted_calls += 1;
                self.operations += operations;
                self.bytes_made += call.result.bytes() as u64;
            }
        }
        if let Some(accesses) = &mut self.accesses {
            accesses.add(call);
        }
        if let Some(dependencies) = &mut self.dependencies {
            dependencies.add(call);
        }
    }
}

#[inline]
fn merge_key(result: &CallResult) -> Option<MergeKey> {
    let variables = result.variables_at_draw?;
    let so_far = fingerprint((
        variables,
        &result.writes,
        result.spins_again,
        result.order,
        &result.question,
    ));
    Some(
        result
            .said()
            .fold(so_far, |key, said| fingerprint((key, said))),
    )
}
