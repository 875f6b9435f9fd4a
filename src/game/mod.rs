//! The transition function: a state and an input give the next state and events.
//!
//! It never spins, reads or prints. Every command drives [`Game::step`].

mod memo;
mod spinner;

use std::rc::Rc;
use std::sync::Arc;

pub use spinner::{Chance, Spinner};

pub use crate::script::StrategyId;

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::{quote, suggest, thousands};
use crate::rules::Rules;
use crate::script::{Call, Scripts};
use crate::state::{Answers, Cells, Event, Input, Pending, Phase, State};
use memo::Memo;

/// A rule set, ready to play. It holds no game in progress, only a cache, so each thread has its own.
pub struct Game {
    pub rules: Arc<Rules>,
    scripts: Scripts,
    memo: Memo,
    default_strategy: StrategyId,
}

impl Game {
    pub fn new(rules: &Arc<Rules>) -> Result<Self> {
        let scripts = Scripts::compile(rules)?;
        let mut game = Self {
            rules: rules.clone(),
            scripts,
            memo: Memo::new(rules),
            default_strategy: 0,
        };
        let default = game.strategy(Some(&rules.strategy.name));
        game.default_strategy = default.map_err(|error| error.or_at(&rules.strategy.place))?;
        Ok(game)
    }

    /// The plain interpreter, to hold the cache against.
    #[cfg(test)]
    pub fn uncached(rules: &Arc<Rules>) -> Result<Self> {
        Self::new(rules).map(|game| Self {
            memo: game.memo.without_room(),
            ..game
        })
    }

    pub fn step(&mut self, state: &mut State, input: Input, events: &mut Vec<Event>) -> Result<()> {
        let (face, answers, told) = match (&state.phase, input) {
            (Phase::Turn | Phase::Again, Input::Spin(face)) => (face, Answers::new(), 0),
            (Phase::Asking(pending), Input::Answer(option))
                if option < pending.question.options.len() =>
            {
                let mut answers = Answers::from_slice(&pending.answers);
                answers.push(option as u16);
                state.cells.copy_from_slice(&pending.before);
                (pending.face, answers, pending.told)
            }
            _ => return Err(Error::new("the game is not waiting for that")),
        };

        // The effect runs from its start, with the answers so far, until it ends or asks something new.
        let call = Call::Effect {
            seat: state.seat,
            face,
            answers: Answers::from_slice(&answers),
        };
        let effect = self.memo.run(&self.scripts, &call, &state.cells)?;
        events.extend_from_slice(&effect.events[told..]);
        let pending = effect.question.clone().map(|(question, prompt)| Pending {
            question,
            prompt,
            face,
            before: Cells::from_slice(&state.cells),
            answers,
            told: effect.events.len(),
        });
        for &(cell, value) in &effect.writes {
            state.cells[cell] = value;
        }
        match (pending, effect.ending, effect.again) {
            (Some(pending), ..) => state.phase = Phase::Asking(Rc::new(pending)),
            (None, Some(ending), _) => state.phase = Phase::Over(ending),
            (None, None, again) => self.conclude(state, again, events)?,
        }
        Ok(())
    }

    /// Finishes a spin whose cherries have moved: ends the game, or says who spins next.
    pub fn conclude(
        &mut self,
        state: &mut State,
        again: bool,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let test = self.memo.run(
            &self.scripts,
            &Call::EndTest { seat: state.seat },
            &state.cells,
        )?;
        events.extend_from_slice(&test.events);
        state.phase = match test.ending {
            Some(ending) => Phase::Over(ending),
            None if again => Phase::Again,
            None => {
                state.seat = (state.seat + 1) % self.rules.seats;
                Phase::Turn
            }
        };
        Ok(())
    }

    /// The options that a strategy would draw from evenly, for the question that `state` is asking.
    pub fn advise(
        &mut self,
        state: &State,
        strategy: StrategyId,
        events: &mut Vec<Event>,
    ) -> Result<&[usize]> {
        let question = state
            .question()
            .ok_or_else(|| Error::new("the game is not asking anything"))?
            .clone();
        let advice = self.memo.run(
            &self.scripts,
            &Call::Strategy { strategy, question },
            &state.cells,
        )?;
        events.extend_from_slice(&advice.events);
        Ok(&advice.picks)
    }

    pub fn strategies(&self) -> &[String] {
        self.scripts.strategies()
    }

    /// The strategy of that name, or the rules' default.
    pub fn strategy(&self, name: Option<&str>) -> Result<StrategyId> {
        let Some(name) = name else {
            return Ok(self.default_strategy);
        };
        self.scripts.strategy(name).ok_or_else(|| {
            let help = suggest(name, self.strategies().iter().map(String::as_str));
            Error::new(format!("unknown strategy {}", quote(name))).help(help)
        })
    }
}

/// The error for a game that has reached [`limits::GAME_SPINS`].
pub fn endless() -> Error {
    Error::new(format!(
        "these rules may never end: a game reached the limit of {} spins",
        thousands(limits::GAME_SPINS)
    ))
    .help("`cherryo rules lint` looks for positions with no way to finish")
}
