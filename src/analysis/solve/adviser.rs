//! Best play for a game in progress: a computer's answers, and a human's hints.

use super::Solution;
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

    /// Humans are expected to play as well as can be, and computers as they are seated.
    fn solution(&mut self, session: &Session) -> Result<&Solution> {
        if let Some(solution) = self.solution.take() {
            return Ok(self.solution.insert(solution));
        }
        let mut strategies = session.strategies.clone();
        for (seat, player) in session.cast.iter() {
            if player.kind.is_human() {
                strategies[seat] = Strategy::Best;
            }
        }
        let game = &mut Game::silent(&session.game.rules)?;
        let roots = [session.position.state.clone()];
        let solution = Solution::new(game, &strategies, &roots, Seats::NONE, self.crew);
        self.crew.finish();
        Ok(self.solution.insert(solution?))
    }
}

impl Adviser for BestPlay<'_> {
    fn prepare(&mut self, session: &mut Session) -> Result<()> {
        let mut computers = session
            .cast
            .iter()
            .filter(|(_, player)| !player.kind.is_human());
        if computers.any(|(seat, _)| session.strategies[seat] == Strategy::Best) {
            self.solution(session)?;
        }
        Ok(())
    }

    fn answer(&mut self, session: &mut Session) -> Result<usize> {
        self.solution(session)?
            .answer(session.game, &session.position.state)
    }

    fn chances(&mut self, session: &mut Session) -> Result<Vec<f64>> {
        self.solution(session)?
            .chances(session.game, &session.position.state)
    }
}
