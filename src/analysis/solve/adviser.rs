//! Best play for a game in progress: a computer's answers, and a human's hints.

use super::{Belief, Solution};
use crate::analysis::Crew;
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
use crate::engine::play::{Adviser, Session};
use crate::engine::rules::Seats;

pub struct BestPlay<'a> {
    crew: &'a dyn Crew,
    /// From the position in which it was first needed.
    solution: Option<Solution>,
}

impl<'a> BestPlay<'a> {
    pub fn new(crew: &'a dyn Crew) -> Self {
        Self {
            crew,
            solution: None,
        }
    }

    /// Puts `ask` to the solution, with what the screen has shown. Humans are expected to play as well as can be, and
    /// computers as they are seated.
    fn consult<T>(
        &mut self,
        session: &Session,
        ask: impl Fn(&Solution, &mut Game, &Belief) -> Result<T>,
    ) -> Result<T> {
        let mut strategies = session.strategies.clone();
        for (seat, player) in session.cast.iter() {
            if player.kind.is_human() {
                strategies[seat] = Strategy::Best;
            }
        }
        let game = &mut Game::silent(&session.game.rules)?;
        let beliefs = Belief::along(game, &strategies, &session.inputs)?;
        let now = &beliefs[beliefs.len() - 1..];
        if let Some(Ok(answer)) = self
            .solution
            .as_ref()
            .map(|solution| ask(solution, game, &now[0]))
        {
            return Ok(answer);
        }
        let solution = Solution::new(game, &strategies, now, Seats::NONE, self.crew);
        self.crew.finish();
        ask(self.solution.insert(solution?), game, &now[0])
    }
}

impl Adviser for BestPlay<'_> {
    fn prepare(&mut self, session: &mut Session) -> Result<()> {
        let mut computers = session
            .cast
            .iter()
            .filter(|(_, player)| !player.kind.is_human());
        if computers.any(|(seat, _)| session.strategies[seat] == Strategy::Best) {
            self.consult(session, |_, _, _| Ok(()))?;
        }
        Ok(())
    }

    fn answer(&mut self, session: &mut Session) -> Result<usize> {
        self.consult(session, Solution::answer)
    }

    fn chances(&mut self, session: &mut Session) -> Result<Vec<f64>> {
        self.consult(session, Solution::chances)
    }
}
