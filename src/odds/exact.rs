//! Exact odds: pushes the chance of being in each state through the graph, a round at a time.
//!
//! Once the spread of unfinished games keeps its shape from round to round, each further round is the
//! last one scaled down, and the rest is a geometric series.

use super::figures::{Estimate, Figures, Lengths, Method};
use super::graph::{ENDINGS, FORK, Graph, NEVER, Target};
use crate::base::limits;
use crate::base::workers::Progress;

/// How much chance may be misplaced by summing the rest as a series.
const TOLERANCE: f64 = 1e-13;
/// Chance that is not worth following round a loop of extra spins again.
const NEGLIGIBLE: f64 = 1e-18;
/// About a minute's visits to states.
const WORK: usize = 6_000_000_000;

struct Flow<'a> {
    graph: &'a Graph,
    /// The chance of being at each node.
    mass: Vec<f64>,
    work: usize,
}

impl Flow<'_> {
    fn spin(&mut self, node: usize, mass: f64) {
        let graph = self.graph;
        for (&target, chance) in graph.row(node).iter().zip(&graph.chances) {
            if target & FORK == 0 {
                self.mass[target as usize] += mass * chance
            } else {
                self.split(target, mass * chance)
            }
        }
    }

    fn split(&mut self, fork: Target, mass: f64) {
        let targets = self.graph.fork(fork);
        let share = mass / targets.len() as f64;
        for &target in targets {
            if target & FORK == 0 {
                self.mass[target as usize] += share
            } else {
                self.split(target, share)
            }
        }
    }

    /// Spins once from each of `nodes`, and tells how much chance moved.
    fn sweep(&mut self, nodes: &[usize]) -> f64 {
        self.work += nodes.len() + 1;
        let mut moved = 0.0;
        for &node in nodes {
            let mass = std::mem::take(&mut self.mass[node]);
            if mass > 0.0 {
                moved += mass;
                self.spin(node, mass);
            }
        }
        moved
    }

    fn take(&mut self, nodes: &[usize]) -> Vec<f64> {
        nodes
            .iter()
            .map(|&node| std::mem::take(&mut self.mass[node]))
            .collect()
    }
}

/// `None` if the games are too long to follow.
pub fn solve(graph: &Graph, progress: &dyn Progress) -> Option<Figures> {
    let mut stages = vec![Vec::new(); graph.seats + 1];
    (ENDINGS..graph.stages.len())
        .for_each(|node| stages[usize::from(graph.stages[node])].push(node));
    let ending_nodes = Vec::from_iter(0..ENDINGS);
    let mut flow = Flow {
        graph,
        mass: vec![0.0; graph.stages.len()],
        work: 0,
    };
    flow.mass[graph.start as usize] = 1.0;

    let (mut endings, mut spins) = (flow.take(&ending_nodes), 0.0);
    let (mut by_round, mut opening, mut last_hazard) = (vec![0.0], flow.take(&stages[0]), 0.0);
    let mut alive: f64 = opening.iter().sum();
    let mut tail = (0.0, 1.0);
    while alive > TOLERANCE {
        let mut round_spins = alive;
        stages[0]
            .iter()
            .zip(&opening)
            .filter(|&(_, &mass)| mass > 0.0)
            .for_each(|(&node, &mass)| flow.spin(node, mass));
        flow.work += stages[0].len();
        for stage in &stages[1..] {
            // Extra spins can lead back within a seat's own stage.
            while let moved = flow.sweep(stage)
                && moved > 0.0
            {
                round_spins += moved;
                if moved < NEGLIGIBLE * alive || flow.work > WORK {
                    break;
                }
            }
        }
        if flow.work > WORK || by_round.len() > limits::GAME_SPINS {
            return None;
        }

        let (ended, next) = (flow.take(&ending_nodes), flow.take(&stages[0]));
        let (still_alive, finished) = (
            next.iter().sum::<f64>(),
            ended[..NEVER as usize].iter().sum::<f64>(),
        );
        let hazard = ended.iter().sum::<f64>() / alive;
        let drift: f64 = opening
            .iter()
            .zip(&next)
            .map(|(old, new)| (old / alive - new / still_alive).abs())
            .sum();
        let doubt = still_alive * (drift + (1.0 - last_hazard / hazard).abs());
        // How many more rounds like this one the rest of the series adds up to.
        let repeats = if doubt < TOLERANCE {
            still_alive / alive / hazard
        } else {
            0.0
        };
        endings
            .iter_mut()
            .zip(&ended)
            .for_each(|(total, ended)| *total += ended * (1.0 + repeats));
        spins += round_spins * (1.0 + repeats);
        by_round.push(finished);
        if doubt < TOLERANCE {
            tail = (finished * repeats, hazard);
            break;
        }
        (opening, alive, last_hazard) = (next, still_alive, hazard);
        progress.stage("settling digits", -doubt.min(alive).log10() as u64, 13);
    }

    let lengths = Lengths::new(by_round, tail.0, tail.1);
    Some(Figures::new(
        Method::Exact {
            states: graph.states(),
        },
        graph.seats,
        &endings,
        lengths,
        Estimate::exact(spins),
    ))
}
