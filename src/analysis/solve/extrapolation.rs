//! Speeds up value iteration by Aitken's extrapolation.
//!
//! When each sweep moves the chances by a steady fraction of the previous sweep's move, the remaining moves form a
//! geometric series, and can be added at once. After moves of 16, 12 and 9 the ratio is 3/4, so the rest add up to 3
//! times the last move.
//!
//! An extrapolation is only an estimate. Convergence is always judged by the ordinary sweeps that follow it.

use crate::analysis::explore::{Graph, NodeId, NodeKind};

/// The ratio counts as steady when it changes by less than this fraction of `1 - ratio`.
const STEADY: f64 = 0.01;
/// After this many extrapolations in one component, plain sweeps finish the job.
const MOST_EXTRAPOLATIONS: usize = 12;
/// If this many passes do not prove that a component cannot stall, it is assumed that it can.
const MOST_PASSES: usize = 8;

/// Tracks how fast the sweeps of one component are converging.
#[derive(Default)]
pub struct ConvergenceRate {
    last_move: f64,
    last_ratio: f64,
    extrapolations: usize,
}

impl ConvergenceRate {
    /// Records how far a sweep moved. If it is time to extrapolate, returns the sum of the remaining moves, as a
    /// multiple of this move.
    pub fn moves_to_come(&mut self, moved: f64) -> Option<f64> {
        let ratio = moved / self.last_move;
        let is_steady = (ratio - self.last_ratio).abs() < STEADY * (1.0 - ratio);
        if is_steady && self.extrapolations < MOST_EXTRAPOLATIONS {
            *self = Self {
                extrapolations: self.extrapolations + 1,
                ..Self::default()
            };
            return Some(ratio / (1.0 - ratio));
        }
        self.last_move = moved;
        self.last_ratio = ratio;
        None
    }
}

/// Whether some choice of answers could keep play in a component for ever.
///
/// Extrapolation is unsafe in such a component, since a chance that was set too high would feed back into itself and
/// never be corrected. `traps` is scratch space, which is all false before and after.
pub fn can_stall(graph: &Graph, component: &[NodeId], traps: &mut [bool]) -> bool {
    component.iter().for_each(|node| traps[node.index()] = true);
    for _ in 0..MOST_PASSES {
        let mut has_trap = false;
        for &node in component {
            let mut next = graph.edges(node).iter().map(|next| traps[next.index()]);
            let is_trap = match graph.kind(node) {
                NodeKind::Decision(_) => next.any(|is_trap| is_trap),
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
    fn only_steadily_shrinking_moves_are_extrapolated() {
        let last_advice = |moves: [f64; 3]| {
            let mut rate = ConvergenceRate::default();
            moves.map(|moved| rate.moves_to_come(moved))[2]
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
            let end = graph.add(NodeKind::End(Outcome::Never));
            let choice = graph.add(NodeKind::Decision(Seat::FIRST));
            let draw = graph.add(NodeKind::Draw);
            graph.connect(choice, &[end, draw]);
            graph.connect(draw, &[choice, if is_risky { end } else { choice }]);
            can_stall(&graph, &[choice, draw], &mut [false; 3])
        };
        assert!(stalls(false));
        assert!(!stalls(true));
    }
}
