//! The transition function: a state and an input give the next state and events.
//!
//! It never spins, reads or prints. Every command drives [`Game::step`].

mod cache;
mod spinner;
mod trees;

use std::sync::Arc;

pub use cache::{Accesses, Footprint};
pub use spinner::{Chance, RUNS, Spinner, take};
pub use trees::{Root, Trees};

pub use crate::engine::script::{Sighting, StrategyId, Syntax, numbers_and_comparisons};

use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::rules::{Named, Rules};
use crate::engine::script::{Call, Scripts};
use crate::engine::state::{
    Answers, Asked, Cells, Ending, Event, Input, Order, Pending, Phase, State, Trigger,
};
use crate::engine::text::{quote, same_word, suggest, thousands};
use crate::engine::work::Work;
use cache::Cache;

const BEST: &str = "best";

/// How a computer answers questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Written(StrategyId),
    /// Whatever gives it the highest chance of winning. `solve` works that out.
    Best,
}

/// A rule set, ready to play. It holds no game in progress, only a cache, so each thread has its own.
pub struct Game {
    pub rules: Arc<Rules>,
    /// The table's strategy, and each seat's, which is that unless the rules give the seat its own.
    pub default_strategy: Strategy,
    pub seat_strategies: Vec<Strategy>,
    scripts: Scripts,
    cache: Cache,
    steps: u64,
    screen: u64,
}

impl Game {
    pub fn new(rules: &Arc<Rules>) -> Result<Self> {
        let mut game = Self {
            rules: rules.clone(),
            default_strategy: Strategy::Best,
            seat_strategies: Vec::new(),
            scripts: Scripts::compile(rules)?,
            cache: Cache::new(rules),
            steps: 0,
            screen: 0,
        };
        let find = |named: &Named| {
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

    /// A game whose scripts' words are dropped, for work that tells no story.
    pub fn silent(rules: &Arc<Rules>) -> Result<Self> {
        let mut game = Self::new(rules)?;
        game.cache.keeps_words = false;
        Ok(game)
    }

    /// A silent game in which what is legal but very likely a mistake is an error.
    pub fn strict(rules: &Arc<Rules>) -> Result<Self> {
        let mut game = Self::silent(rules)?;
        game.scripts.is_strict = true;
        Ok(game)
    }

    /// Makes this a game for another number of players.
    pub fn set_seats(&mut self, seats: usize) -> Result<()> {
        if seats != self.rules.seat_count() {
            *self = Self::new(&self.rules.with_seats(seats)?)?;
        }
        Ok(())
    }

    /// Games like this one, which share its cache's room between them.
    pub fn one_for_each_seat(&self) -> Result<Vec<Self>> {
        let mut games = Vec::new();
        for _ in self.rules.seats() {
            let mut game = Self::new(&self.rules)?;
            game.scripts.is_strict = self.scripts.is_strict;
            game.cache.keeps_words = self.cache.keeps_words;
            game.cache.room = self.cache.room / self.rules.seat_count();
            games.push(game);
        }
        Ok(games)
    }

    /// The plain interpreter, to hold the cache against.
    #[cfg(test)]
    pub fn forget(&mut self) {
        self.cache.clear();
    }

    /// The first state, after the set-up or at its first question.
    pub fn start(&mut self, events: &mut Vec<Event>) -> Result<State> {
        let mut state = State {
            cells: Cells::start(&self.rules),
            order: Order::default(),
            phase: Phase::Turn,
        };
        self.run(&mut state, Trigger::SetUp, &[], 0, events)?;
        Ok(state)
    }

    pub fn step(&mut self, state: &mut State, input: Input, events: &mut Vec<Event>) -> Result<()> {
        self.steps += 1;
        match (&state.phase, input) {
            (Phase::Turn | Phase::Again, Input::Spin(face)) => {
                self.run(state, Trigger::Spin(face), &[], 0, events)
            }
            (Phase::BeforeTurn, Input::StartTurn) => {
                self.run(state, Trigger::BeforeTurn, &[], 0, events)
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
                    events,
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
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let call = Call::Action {
            seat: state.seat(),
            trigger,
            answers,
        };
        let outcome = self.cache.run(&self.scripts, call, &state.cells)?;
        events.extend_from_slice(&outcome.events[events_given..]);
        self.screen = outcome.screen;
        if let Some(question) = &outcome.question {
            state.phase = Phase::Asking(Arc::new(Pending {
                question: question.clone(),
                prompt: outcome.prompt.clone(),
                prompt_screen: outcome.prompt_screen,
                sequel: outcome.sequel,
                trigger,
                cells_before: state.cells.clone(),
                answers: Answers::from_slice(answers),
                events_given: outcome.events.len(),
            }));
        }
        for &(cell, value) in &outcome.writes {
            state.cells[cell] = value;
        }
        if outcome.question.is_some() {
            return Ok(());
        }

        state.order.apply(outcome.order);
        let spins_again = outcome.spins_again;
        match (outcome.ending, trigger) {
            (Some(ending), Trigger::SetUp) => end(state, ending, events),
            (Some(ending), _) => {
                events.push(Event::TurnEnded(state.seat()));
                end(state, ending, events);
            }
            (None, Trigger::SetUp) => {
                state.order.choose_first();
                self.pass_turn(state, events);
            }
            (None, Trigger::BeforeTurn) if spins_again => wait_for_spin(state),
            (None, _) => return self.conclude(state, spins_again, events),
        }
        Ok(())
    }

    /// Finishes a spin whose cherries have moved: ends the game, or says who spins next.
    pub fn conclude(
        &mut self,
        state: &mut State,
        spins_again: bool,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let test = self.cache.run(
            &self.scripts,
            Call::EndTest { seat: state.seat() },
            &state.cells,
        )?;
        events.extend_from_slice(&test.events);
        if test.ending.is_none() && spins_again {
            wait_for_spin(state);
            return Ok(());
        }
        events.push(Event::TurnEnded(state.seat()));
        match test.ending {
            Some(ending) => end(state, ending, events),
            None => self.pass_turn(state, events),
        }
        Ok(())
    }

    fn pass_turn(&self, state: &mut State, events: &mut Vec<Event>) {
        let seats = self.rules.seat_count();
        if state.order.has_players(seats) {
            state.order.pass(seats, events);
            state.phase = Phase::turn_start(&self.rules);
        } else {
            end(state, Ending::AllLose, events);
        }
    }

    /// Every input that `state` may be given: the faces that can come up, or a question's options.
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

    /// The equally likely answers to the question that `state` is asking: a draw's lots, or the
    /// options that `strategy` would pick among.
    pub fn advise<'a>(
        &'a mut self,
        state: &'a State,
        strategy: StrategyId,
        events: &mut Vec<Event>,
    ) -> Result<&'a [usize]> {
        let question = state
            .question()
            .ok_or_else(|| Error::new("the game is not asking anything"))?;
        if let Asked::Chance { lots } = &question.asked {
            return Ok(lots);
        }
        let call = Call::Strategy { strategy, question };
        let advice = self.cache.run(&self.scripts, call, &state.cells)?;
        events.extend_from_slice(&advice.events);
        Ok(&advice.picks)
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

    /// The script's strategies come first, since a name means what the rules file says.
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

    pub fn syntax(&self) -> &Syntax {
        self.scripts.syntax()
    }

    /// Runs `work`, and also gives all that the scripts read and changed meanwhile.
    pub fn watch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Accesses) {
        self.cache.clear();
        self.cache.accesses = Some(Accesses::default());
        let result = work(self);
        (result, self.cache.accesses.take().unwrap_or_default())
    }

    /// What is being recorded of one spin's calls, which is nothing while it is `None`.
    pub fn footprint(&mut self) -> &mut Option<Footprint> {
        &mut self.cache.footprint
    }

    /// A hash of all that the script has printed in the spin that the last step was part of.
    pub fn screen(&self) -> u64 {
        self.screen
    }

    /// The most bytes that its cache may hold.
    pub fn room(&self) -> usize {
        self.cache.room
    }

    /// How much this game has done so far.
    pub fn work(&self) -> Work {
        let cells = self.rules.seat_count() * (1 + self.rules.counters.len());
        Work::STEP * self.steps
            + Work::CELL * (self.steps * cells as u64)
            + Work::SCRIPT_CALL * self.cache.misses
            + self.script_work()
            + Work::BYTE * self.cache.bytes_made
    }

    /// The part of that which was the scripts' own computing.
    pub fn script_work(&self) -> Work {
        Work::SCRIPT_OPERATION * self.scripts.operations()
    }
}

fn wait_for_spin(state: &mut State) {
    state.phase = Phase::Again;
    state.order.rounds_begun = 0;
}

fn end(state: &mut State, ending: Ending, events: &mut Vec<Event>) {
    state.phase = Phase::Over(ending);
    events.push(Event::GameEnded(ending));
}

/// The error for a game that has reached [`limits::GAME_SPINS`].
pub fn endless() -> Error {
    let limit = thousands(limits::GAME_SPINS);
    Error::new(format!(
        "these rules may never end: a game reached the limit of {limit} spins"
    ))
    .help("`cherryo rules lint` looks for positions with no way to finish")
}
