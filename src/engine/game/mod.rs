//! The transition function: a state and an input give the next state and events.
//!
//! It never spins, reads or prints. Every command drives `Game::step`, with inputs from a person, a log or a search.
//!
//! An effect that asks a question stops there, and the state waits for an answer. With the answer the effect runs again
//! from its start. So a script is straight-line code, and a state is plain data that can be copied and compared.

mod cache;
mod decision_trees;
mod observer;
mod seat_swap;
mod spinner;

use std::sync::Arc;

pub use decision_trees::{DecisionTrees, Root};
pub use observer::{Observer, ResultOrigin, ScriptCall};
pub use spinner::{MOST_SPIN_SEQUENCES, SeededRng, Spinner, take_below};

pub use crate::engine::script::{StrategyId, Strictness, Syntax, numbers_and_comparisons};

use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::remedy::Remedy;
use crate::engine::rules::{LocatedName, Rules};
use crate::engine::script::{Call, Scripts};
use crate::engine::state::{
    Answers, Asked, Cells, Ending, Event, Input, Order, Phase, State, SuspendedCall, Trigger,
};
use crate::engine::text::{quote, same_word, suggest, thousands};

use cache::ScriptCache;

const BEST: &str = "best";

/// How a computer answers questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Written(StrategyId),
    /// Takes whichever option gives the highest chance of winning. The solver in `analysis` works that out.
    Best,
}

/// A rule set, ready to play. It holds no game in progress, only a cache, so each thread has its own.
pub struct Game {
    pub rules: Arc<Rules>,
    /// The strategy that the rules give for the whole table.
    pub default_strategy: Strategy,
    /// Each seat's strategy, which is the default unless the rules give the seat its own.
    pub seat_strategies: Vec<Strategy>,
    scripts: Scripts,
    cache: ScriptCache,
}

#[derive(Clone, Copy)]
pub struct GameOptions {
    pub strictness: Strictness,
    /// The most memory that memoised script calls may take.
    pub cache_bytes: usize,
}

impl Default for GameOptions {
    fn default() -> Self {
        Self {
            strictness: Strictness::Lenient,
            cache_bytes: limits::CACHE_BYTES,
        }
    }
}

impl Game {
    pub fn new(rules: &Arc<Rules>) -> Result<Self> {
        Self::with_options(rules, GameOptions::default())
    }

    pub fn with_options(rules: &Arc<Rules>, options: GameOptions) -> Result<Self> {
        let mut game = Self {
            rules: rules.clone(),
            default_strategy: Strategy::Best,
            seat_strategies: Vec::new(),
            scripts: Scripts::compile(rules, options.strictness)?,
            cache: ScriptCache::new(rules, options.cache_bytes),
        };
        let find = |named: &LocatedName| {
            game.strategy(&named.name)
                .map_err(|error| error.or_at(&named.place))
        };
        let of_seats = rules
            .by_seat
            .iter()
            .map(|seat| find(seat.strategy.as_ref().unwrap_or(&rules.strategy)));
        (game.default_strategy, game.seat_strategies) =
            (find(&rules.strategy)?, of_seats.collect::<Result<_>>()?);
        Ok(game)
    }

    /// Makes this a game for another number of players.
    pub fn set_seats(&mut self, seats: usize) -> Result<()> {
        if seats != self.rules.seat_count() {
            *self = Self::new(&self.rules.with_seats(seats)?)?;
        }
        Ok(())
    }

    /// Empties the cache, so that a test can compare cached results with freshly interpreted ones.
    #[cfg(test)]
    pub fn clear_cache(&mut self) {
        self.cache = ScriptCache::new(&self.rules, limits::CACHE_BYTES);
    }

    /// Runs the set-up and returns the first state, which may be waiting at a question that the set-up asks.
    pub fn start(&mut self, observer: &mut impl Observer) -> Result<State> {
        let mut state = State {
            cells: Cells::start(&self.rules),
            order: Order::default(),
            phase: Phase::Turn,
        };
        self.run(&mut state, Trigger::SetUp, &[], 0, observer)?;
        Ok(state)
    }

    /// Applies one input to `state`, and reports the events to `observer`.
    pub fn step(
        &mut self,
        state: &mut State,
        input: Input,
        observer: &mut impl Observer,
    ) -> Result<()> {
        match (&state.phase, input) {
            (Phase::Turn | Phase::Again, Input::Spin(face)) => {
                self.run(state, Trigger::Spin(face), &[], 0, observer)
            }
            (Phase::BeforeTurn, Input::StartTurn) => {
                self.run(state, Trigger::BeforeTurn, &[], 0, observer)
            }
            (Phase::Asking(pending), Input::Answer(option)) if state.awaits(input) => {
                let mut answers = Answers::from_slice(&pending.answers);
                answers.push(option as u16);
                state.cells = pending.cells_before.clone();
                self.run(
                    state,
                    pending.trigger,
                    &answers,
                    pending.events_given,
                    observer,
                )
            }
            _ => Err(Error::new("the game is not waiting for that")),
        }
    }

    /// Runs a face's effect or a hook from its start until it ends or asks something new.
    #[inline]
    fn run(
        &mut self,
        state: &mut State,
        trigger: Trigger,
        answers: &[u16],
        events_given: usize,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let call = Call::Action {
            seat: state.seat(),
            trigger,
            answers,
        };
        let called = self.cache.run(&self.scripts, call, &state.cells)?;
        let result = called.result;
        observer.script_called(&called);
        observer.events(&result.events[events_given..]);
        if let Some(question) = &result.question {
            state.phase = Phase::Asking(Arc::new(SuspendedCall {
                question: question.clone(),
                prompt: result.prompt.clone(),
                trigger,
                cells_before: state.cells.clone(),
                answers: Answers::from_slice(answers),
                events_given: result.events.len(),
            }));
        }
        for &(cell, value) in &result.writes {
            state.cells[cell] = value;
        }
        if result.question.is_some() {
            return Ok(());
        }

        state.order.apply(result.order);
        let turn = if result.spins_again {
            TurnStatus::GoesOn
        } else {
            TurnStatus::IsOver
        };
        match (result.ending, trigger) {
            (Some(ending), Trigger::SetUp) => end(state, ending, observer),
            (Some(ending), _) => {
                observer.events(&[Event::TurnEnded(state.seat())]);
                end(state, ending, observer);
            }
            (None, Trigger::SetUp) => {
                state.order.choose_first();
                self.pass_turn(state, observer);
            }
            (None, Trigger::BeforeTurn) if turn == TurnStatus::GoesOn => wait_for_spin(state),
            (None, _) => return self.finish_spin(state, turn, observer),
        }
        Ok(())
    }

    /// Runs the end test, and then ends the game, waits for another spin, or passes the turn.
    fn finish_spin(
        &mut self,
        state: &mut State,
        turn: TurnStatus,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let call = Call::EndTest { seat: state.seat() };
        let end_test = self.cache.run(&self.scripts, call, &state.cells)?;
        observer.script_called(&end_test);
        observer.events(&end_test.result.events);
        let ending = end_test.result.ending;
        if ending.is_none() && turn == TurnStatus::GoesOn {
            wait_for_spin(state);
            return Ok(());
        }
        observer.events(&[Event::TurnEnded(state.seat())]);
        match ending {
            Some(ending) => end(state, ending, observer),
            None => self.pass_turn(state, observer),
        }
        Ok(())
    }

    fn pass_turn(&self, state: &mut State, observer: &mut impl Observer) {
        let seats = self.rules.seat_count();
        if state.order.has_players(seats) {
            state.order.pass(seats, |event| observer.events(&[event]));
            state.phase = Phase::turn_start(&self.rules);
        } else {
            end(state, Ending::AllLose, observer);
        }
    }

    /// Returns every input that `state` accepts, such as the faces that can come up or a question's options.
    pub fn inputs(&self, state: &State) -> Vec<Input> {
        match &state.phase {
            Phase::Turn | Phase::Again => self.rules.live_faces().map(Input::Spin).collect(),
            Phase::BeforeTurn => vec![Input::StartTurn],
            Phase::Asking(pending) => (0..pending.question.options.len())
                .map(Input::Answer)
                .collect(),
            Phase::Over(_) => Vec::new(),
        }
    }

    /// Returns the equally likely answers to the open question: a draw's lots, or the options that `strategy` would
    /// pick among.
    pub fn advise<'a>(
        &'a mut self,
        state: &'a State,
        strategy: StrategyId,
        observer: &mut impl Observer,
    ) -> Result<&'a [usize]> {
        let question = state
            .question()
            .ok_or_else(|| Error::new("the game is not asking anything"))?;
        if let Asked::Chance { lots } = &question.asked {
            return Ok(lots);
        }
        let call = Call::Strategy { strategy, question };
        let advice = self.cache.run(&self.scripts, call, &state.cells)?;
        observer.script_called(&advice);
        observer.events(&advice.result.events);
        Ok(&advice.result.picks)
    }

    pub fn written_strategies(&self) -> impl Iterator<Item = StrategyId> + use<> {
        (0..self.scripts.strategies.len()).map(StrategyId)
    }

    pub fn strategy_name(&self, strategy: Strategy) -> &str {
        match strategy {
            Strategy::Written(StrategyId(index)) => &self.scripts.strategies[index],
            Strategy::Best => BEST,
        }
    }

    /// Finds a strategy by name. If the script defines one called `best`, that hides the built-in one.
    pub fn strategy(&self, name: &str) -> Result<Strategy> {
        let all = || {
            self.written_strategies()
                .map(Strategy::Written)
                .chain([Strategy::Best])
        };
        let spelling = name.replace('_', "-");
        let is_meant = |&strategy: &Strategy| same_word(self.strategy_name(strategy), &spelling);
        all().find(is_meant).ok_or_else(|| {
            let known = all().map(|strategy| self.strategy_name(strategy));
            Error::new(format!("unknown strategy {}", quote(name))).help(suggest(name, known))
        })
    }

    #[cfg(feature = "playground")]
    pub fn effects(&self) -> Vec<String> {
        self.scripts.effects()
    }

    /// Returns how many script operations have been interpreted, which measures work in the same way on any machine.
    #[cfg(feature = "analysis")]
    pub fn operations(&self) -> u64 {
        self.scripts.operations()
    }

    pub fn syntax(&self) -> &Syntax {
        self.scripts.syntax()
    }
}

/// Whether the same player spins again.
#[derive(Clone, Copy, PartialEq)]
enum TurnStatus {
    GoesOn,
    IsOver,
}

fn wait_for_spin(state: &mut State) {
    state.phase = Phase::Again;
    state.order.rounds_begun = 0;
}

fn end(state: &mut State, ending: Ending, observer: &mut impl Observer) {
    state.phase = Phase::Over(ending);
    observer.events(&[Event::GameEnded(ending)]);
}

/// Returns the error for a game that has reached `limits::GAME_SPINS`.
pub fn endless() -> Error {
    let limit = thousands(limits::GAME_SPINS);
    Error::new(format!(
        "these rules may never end: a game reached the limit of {limit} spins"
    ))
    .remedy(Remedy::LookForDeadEnds)
}
