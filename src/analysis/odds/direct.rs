//! Samples games through the transition function, for rules whose states are not listed.

use super::tally::Tally;
use crate::analysis::explore::Outcome;
use crate::engine::error::{Error, Result};
use crate::engine::game::{self, Chance, Game, Spinner, Strategy, StrategyId};
use crate::engine::limits;
use crate::engine::state::{Input, State};
use crate::engine::work::Work;

/// How long past the deadline a game that has begun may go on. Dropping it would favour short games.
const GRACE: Work = Work::seconds(3);

pub struct DirectSampler<'a> {
    pub spinner: &'a Spinner,
    pub strategies: &'a [Strategy],
    pub start: &'a State,
    /// No game begins once the game's work has passed this.
    pub deadline: Work,
}

impl DirectSampler<'_> {
    pub fn play(&self, game: &mut Game, chance: &mut Chance, games: u64) -> Result<Tally> {
        let mut tally = Tally::default();
        for _ in 0..games {
            self.play_one(game, chance, &mut tally)?;
            if game.work() > self.deadline {
                break;
            }
        }
        Ok(tally)
    }

    fn play_one(&self, game: &mut Game, chance: &mut Chance, tally: &mut Tally) -> Result<()> {
        let mut state = self.start.clone();
        let mut events = Vec::new();
        let mut rounds = 0;
        let mut spins = 0;
        let ending = loop {
            if let Some(ending) = state.ending() {
                break ending;
            }
            events.clear();
            let input = if let Some(question) = state.question() {
                let strategy = match question.chooser().map(|seat| self.strategies[seat.index()]) {
                    Some(Strategy::Written(written)) => written,
                    Some(Strategy::Best) => return Err(too_slow()),
                    None => StrategyId::default(),
                };
                let picks = game.advise(&state, strategy, &mut events)?;
                Input::Answer(picks[chance.below(picks.len())])
            } else {
                rounds += usize::from(state.order.rounds_begun);
                if state.awaits(Input::StartTurn) {
                    Input::StartTurn
                } else {
                    spins += 1;
                    Input::Spin(self.spinner.spin(chance))
                }
            };
            if spins.max(rounds) > limits::GAME_SPINS {
                return Err(game::endless());
            }
            if game.work() > self.deadline + GRACE {
                return Err(too_slow());
            }
            game.step(&mut state, input, &mut events)?;
        };
        tally.add(
            Outcome::Winners(ending.winners(game.rules.seat_count())),
            rounds,
            spins as u64,
        );
        Ok(())
    }
}

fn too_slow() -> Error {
    Error::new("one game of these rules takes too long to play")
        .help("to wait for it, ask for a number of games with --games")
}
