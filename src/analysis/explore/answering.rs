//! Which answers a search follows when a script asks a question.

use smallvec::SmallVec;

use super::NodeKind;
use crate::analysis::Simulator;
use crate::engine::error::Result;
use crate::engine::game::{Strategy, StrategyId};
use crate::engine::state::State;

#[derive(Clone, Copy)]
pub enum Answering<'a> {
    /// Only the answers that each seat's strategy may give are followed. For a seat that plays `best`, all are.
    Strategies(&'a [Strategy]),
    /// Every answer is followed, and every written strategy is consulted too, to see whether it fails.
    Everything,
}

impl Answering<'_> {
    /// Returns the kind of node for the question that `state` is asking, and the answer on each of the node's edges.
    /// There are no answers if nothing is being asked.
    pub fn answers(
        self,
        simulator: &mut Simulator,
        state: &State,
    ) -> Result<(NodeKind, SmallVec<[usize; 8]>)> {
        let Some(question) = state.question() else {
            return Ok((NodeKind::Draw, SmallVec::new()));
        };
        let strategy = match (question.chooser(), self) {
            // Nobody chooses a draw, so every strategy returns the same list of equally likely outcomes.
            (None, _) => StrategyId::default(),
            (Some(seat), Self::Strategies(all))
                if let Strategy::Written(written) = all[seat.index()] =>
            {
                written
            }
            (Some(seat), _) => {
                return Ok((
                    NodeKind::Decision(seat),
                    (0..question.options.len()).collect(),
                ));
            }
        };
        let picks = simulator.advise(state, strategy)?;
        Ok((NodeKind::Draw, picks.iter().copied().collect()))
    }
}
