//! Best play for a game in progress: a computer's answers, and a human's hints.

use super::{Belief, BeliefTracker, Solution};
use crate::analysis::{Executor, Simulator};
use crate::engine::error::Result;
use crate::engine::game::Strategy;
use crate::engine::play::{Adviser, Session};
use crate::engine::rules::Seats;

pub struct BestPlay<'a> {
    executor: &'a dyn Executor,
    /// This is created when advice is first wanted.
    analysis: Option<GameAnalysis>,
}

/// What is kept between answers, so that each answer has to process only the inputs since the last.
struct GameAnalysis {
    simulator: Simulator,
    strategies: Vec<Strategy>,
    tracker: BeliefTracker,
    /// Covers every position that can follow the position in which it was worked out.
    solution: Option<Solution>,
}

impl<'a> BestPlay<'a> {
    pub fn new(executor: &'a dyn Executor) -> Self {
        Self {
            executor,
            analysis: None,
        }
    }

    /// Calls `ask` with the solution and the present belief, solving the game first if necessary.
    fn consult<T>(
        &mut self,
        session: &Session,
        ask: impl Fn(&Solution, &mut Simulator, &Belief) -> Result<T>,
    ) -> Result<T> {
        let analysis = match &mut self.analysis {
            Some(analysis) => analysis,
            empty => empty.insert(GameAnalysis::new(session)?),
        };
        let simulator = &mut analysis.simulator;
        analysis.tracker.catch_up(simulator, &session.inputs)?;
        let belief = analysis.tracker.belief();
        if let Some(solution) = &analysis.solution
            && let Ok(answer) = ask(solution, simulator, &belief)
        {
            return Ok(answer);
        }
        // Either nothing has been solved yet, or an undo went back to before the position that was solved.
        let roots = std::slice::from_ref(&belief);
        let solution = Solution::new(
            simulator,
            &analysis.strategies,
            roots,
            Seats::NONE,
            self.executor,
        );
        self.executor.finish();
        ask(analysis.solution.insert(solution?), simulator, &belief)
    }
}

impl GameAnalysis {
    /// Assumes that humans play their best, and that computers follow their seats' strategies.
    fn new(session: &Session) -> Result<Self> {
        let mut strategies = session.strategies.clone();
        for (seat, player) in session.lineup.iter() {
            if player.kind.is_human() {
                strategies[seat] = Strategy::Best;
            }
        }
        let mut simulator = Simulator::new(&session.game.rules)?;
        Ok(Self {
            tracker: BeliefTracker::new(&mut simulator, &strategies)?,
            simulator,
            strategies,
            solution: None,
        })
    }
}

impl Adviser for BestPlay<'_> {
    fn prepare(&mut self, session: &mut Session) -> Result<()> {
        let mut computers = session
            .lineup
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
