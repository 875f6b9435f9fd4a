//! Samples games by playing each step through the rules, for rule sets whose states have not been listed.

use super::tally::Tally;
use crate::analysis::Simulator;
use crate::analysis::Work;
use crate::analysis::explore::Outcome;
use crate::engine::error::{Error, Result};
use crate::engine::game::{self, SeededRng, Spinner, Strategy, StrategyId};
use crate::engine::limits;
use crate::engine::remedy::Remedy;
use crate::engine::state::{Input, State};

/// How long past the deadline a game that has begun may go on. Dropping it would favour short games.
const GRACE: Work = Work::seconds(3);

pub struct DirectSampler<'a> {
    pub spinner: &'a Spinner,
    pub strategies: &'a [Strategy],
    pub start: &'a State,
    /// No new game begins once the simulator's work has passed this.
    pub deadline: Work,
}

impl DirectSampler<'_> {
    pub fn play(
        &self,
        simulator: &mut Simulator,
        rng: &mut SeededRng,
        games: u64,
    ) -> Result<Tally> {
        let mut tally = Tally::default();
        for _ in 0..games {
            self.play_one(simulator, rng, &mut tally)?;
            if simulator.work() > self.deadline {
                break;
            }
        }
        Ok(tally)
    }

    fn play_one(
        &self,
        simulator: &mut Simulator,
        rng: &mut SeededRng,
        tally: &mut Tally,
    ) -> Result<()> {
        let mut state = self.start.clone();

        let mut rounds = 0;
        let mut spins = 0;
        let ending = loop {
            if let Some(ending) = state.ending() {
                break ending;
            }

            let input = if let Some(question) = state.question() {
                let strategy = match question.chooser().map(|seat| self.strategies[seat.index()]) {
                    Some(Strategy::Written(written)) => written,
                    Some(Strategy::Best) => return Err(too_slow()),
                    None => StrategyId::default(),
                };
                let picks = simulator.advise(&state, strategy)?;
                Input::Answer(picks[rng.below(picks.len())])
            } else {
                rounds += usize::from(state.order.rounds_begun);
                if state.awaits(Input::StartTurn) {
                    Input::StartTurn
                } else {
                    spins += 1;
                    Input::Spin(self.spinner.spin(rng))
                }
            };
            if spins.max(rounds) > limits::GAME_SPINS {
                return Err(game::endless());
            }
            if simulator.work() > self.deadline + GRACE {
                return Err(too_slow());
            }
            simulator.step(&mut state, input)?;
        };
        tally.add(
            Outcome::Winners(ending.winners(simulator.rules.seat_count())),
            rounds,
            spins as u64,
        );
        Ok(())
    }
}

fn too_slow() -> Error {
    Error::new("one game of these rules takes too long to play").remedy(Remedy::AskForSampling)
}
