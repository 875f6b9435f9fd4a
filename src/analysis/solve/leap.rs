//! Cuts value iteration short. When each sweep moves the chances by a steady share of the last one's move,
//! all that is still to come is a geometric series, and can be added at once (Aitken's extrapolation).
//!
//! A leap is only a good guess. It is always the sweeps after it that say when the chances have settled.

use crate::analysis::explore::{Graph, Kind, NodeId};

/// Two ratios are the same if they differ by less than this share of what a sweep takes off the error.
const STEADY: f64 = 0.01;
/// Where leaps have not helped by now, plain sweeps finish the job.
const MOST_LEAPS: usize = 12;
/// A component that takes more passes than this to be shown free of stalls is taken to have one.
const MOST_PASSES: usize = 8;

/// Follows the sweeps of one component.
#[derive(Default)]
pub struct Pace {
    last_move: f64,
    last_ratio: f64,
    leaps: usize,
}

impl Pace {
    /// Is told how far a sweep moved. If it is time to leap, gives how many such moves are still to come.
    pub fn moves_to_come(&mut self, moved: f64) -> Option<f64> {
        let ratio = moved / self.last_move;
        let is_steady = (ratio - self.last_ratio).abs() < STEADY * (1.0 - ratio);
        if is_steady && self.leaps < MOST_LEAPS {
            *self = Self {
                leaps: self.leaps + 1,
                ..Self::default()
            };
            return Some(ratio / (1.0 - ratio));
        }
        self.last_move = moved;
        self.last_ratio = ratio;
        None
    }
}

/// Whether some answers would keep play in a component for ever. There a chance that a leap had put too high
/// would hold itself up. `traps` is all false before and after.
pub fn can_stall(graph: &Graph, component: &[NodeId], traps: &mut [bool]) -> bool {
    component.iter().for_each(|node| traps[node.index()] = true);
    for _ in 0..MOST_PASSES {
        let mut has_trap = false;
        for &node in component {
            let mut next = graph.edges(node).iter().map(|next| traps[next.index()]);
            let is_trap = match graph.kind(node) {
                Kind::Decision(_) => next.any(|is_trap| is_trap),
                _ => next.all(|is_trap| is_trap),
            };
            traps[node.index()] = is_trap;
            has_trap |= is_trap;
        }
        if !has_trap {
            return false;
        }
    }
    component
        .iter()
        .for_each(|node| traps[node.index()] = false);
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::explore::Outcome;
    use crate::engine::rules::Seat;

    #[test]
    fn only_a_steady_shrinking_gives_a_leap() {
        let last_advice = |moves: [f64; 3]| {
            let mut pace = Pace::default();
            moves.map(|moved| pace.moves_to_come(moved))[2]
        };
        assert_eq!(last_advice([16.0, 12.0, 9.0]), Some(3.0));
        assert_eq!(last_advice([16.0, 12.0, 3.0]), None);
        assert_eq!(last_advice([1.0, 1.0, 1.0]), None);
        assert_eq!(last_advice([1.0, 2.0, 4.0]), None);
    }

    #[test]
    fn a_loop_can_stall_only_if_chance_cannot_end_it() {
        let stalls = |is_risky: bool| {
            let mut graph = Graph::new(Vec::new());
            let end = graph.add(Kind::End(Outcome::Never), false);
            let choice = graph.add(Kind::Decision(Seat::FIRST), false);
            let draw = graph.add(Kind::Draw, false);
            graph.connect(choice, &[end, draw]);
            graph.connect(draw, &[choice, if is_risky { end } else { choice }]);
            can_stall(&graph, &[choice, draw], &mut [false; 3])
        };
        assert!(stalls(false));
        assert!(!stalls(true));
    }
}
