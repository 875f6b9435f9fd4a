//! Does the arithmetic of exact odds: one backward pass through a round, for a few figures at once.
//!
//! A *figure* is a number that is kept for every node, such as the chance that seat 1 wins. The pass sets each node's
//! figure to the average over the nodes that it leads to, weighted by their chances.

use super::schedule::{Batch, Schedule};
use crate::analysis::explore::{Graph, NodeId, NodeKind};
use crate::analysis::{Executor, for_each_in_parallel};

/// Fetching a node's figures costs more than adding them, so this many are fetched together.
pub const WIDTH: usize = 4;
/// The number of nodes in one thread's task. Fewer would be finished before another thread could wake.
const NODES_FOR_A_THREAD: usize = 2_000;

type FigureRow = [f64; WIDTH];

/// `WIDTH` figures for every node. No column depends on another.
#[derive(Clone)]
pub struct FigureColumn {
    pub now: Vec<FigureRow>,
    /// The figures of the nodes that open a round, for the next round.
    pub next: Vec<FigureRow>,
    /// What each spin adds to each figure. This counts the spins in the first pass. In later passes it is zero, and the
    /// counts are carried back like any other figure.
    pub per_spin: FigureRow,
}

impl FigureColumn {
    pub fn new(schedule: &Schedule) -> Self {
        Self {
            now: vec![FigureRow::default(); schedule.graph.len()],
            next: vec![FigureRow::default(); schedule.openers.len()],
            per_spin: FigureRow::default(),
        }
    }

    pub fn bytes(schedule: &Schedule) -> usize {
        (schedule.graph.len() + schedule.openers.len()) * size_of::<FigureRow>()
    }

    /// Works out `now` for the nodes within a round, and then `next` for the nodes that open a round.
    pub fn play_round(&mut self, schedule: &Schedule, executor: &dyn Executor) {
        let averager = Averager {
            executor,
            graph: &schedule.graph,
            per_spin: self.per_spin,
        };
        for batch in &schedule.batches {
            match batch {
                Batch::Independent(nodes) => {
                    let (known, rest) = self.now.split_at_mut(nodes.start);
                    averager.fill(&mut rest[..nodes.len()], nodes.start, known);
                }
                Batch::Loop { nodes, sweeps } => {
                    self.now[nodes.clone()].fill(FigureRow::default());
                    for node in (0..*sweeps).flat_map(|_| nodes.clone()) {
                        self.now[node] = averager.average(node, &self.now);
                    }
                }
            }
        }
        averager.fill(&mut self.next, schedule.openers.start, &self.now);
    }

    /// Prepares for the next pass. The ends are set to zero, since a game that has ended adds nothing to later rounds.
    pub fn advance(&mut self, schedule: &Schedule) {
        self.now[schedule.openers.clone()].copy_from_slice(&self.next);
        self.now[schedule.ends.clone()].fill(FigureRow::default());
        self.per_spin = FigureRow::default();
    }
}

struct Averager<'a> {
    executor: &'a dyn Executor,
    graph: &'a Graph,
    per_spin: FigureRow,
}

impl Averager<'_> {
    /// Works out `rows` for the nodes from `first` on, which lead only to nodes that are `known`.
    fn fill(&self, rows: &mut [FigureRow], first: usize, known: &[FigureRow]) {
        let fill_part = |(part, rows): (usize, &mut [FigureRow])| {
            for (row, node) in rows.iter_mut().zip(first + part * NODES_FOR_A_THREAD..) {
                *row = self.average(node, known);
            }
        };
        if rows.len() < 2 * NODES_FOR_A_THREAD {
            fill_part((0, rows));
        } else {
            let parts = rows.chunks_mut(NODES_FOR_A_THREAD);
            for_each_in_parallel(self.executor, parts.enumerate(), fill_part);
        }
    }

    /// Returns the weighted average of the rows that a node leads to, plus `per_spin` if the node is a spin.
    #[inline(always)]
    fn average(&self, node: usize, known: &[FigureRow]) -> FigureRow {
        let node = NodeId(node as u32);
        let edges = self.graph.edges(node);
        let add = |sum: FigureRow, (next, chance): (&NodeId, f64)| {
            let row = &known[next.index()];
            std::array::from_fn(|figure| sum[figure] + chance * row[figure])
        };
        if self.graph.kind(node) == NodeKind::Spin {
            let chances = self.graph.chances.iter().copied();
            edges.iter().zip(chances).fold(self.per_spin, add)
        } else {
            let chances = std::iter::repeat(1.0 / edges.len() as f64);
            edges.iter().zip(chances).fold(FigureRow::default(), add)
        }
    }
}
