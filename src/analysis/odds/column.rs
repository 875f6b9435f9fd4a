//! Carries a few figures for every node back through one round.

use super::schedule::{Batch, Schedule};
use crate::analysis::explore::{Graph, Kind, NodeId};
use crate::analysis::{Crew, each};

/// Fetching a node's figures costs more than adding them, so this many are fetched together.
pub const WIDTH: usize = 4;
/// Fewer nodes than this are done before another thread could wake.
const NODES_FOR_A_THREAD: usize = 2_000;

type Row = [f64; WIDTH];

/// One row of figures for every node. No column depends on another.
#[derive(Clone)]
pub struct FigureColumn {
    pub now: Vec<Row>,
    /// The figures of the nodes that open a round, for the next round.
    pub next: Vec<Row>,
    /// What a spin adds. Spins are counted in the first pass, and then carried back like the rest.
    pub per_spin: Row,
}

impl FigureColumn {
    pub fn new(schedule: &Schedule) -> Self {
        Self {
            now: vec![Row::default(); schedule.graph.len()],
            next: vec![Row::default(); schedule.openers.len()],
            per_spin: Row::default(),
        }
    }

    pub fn bytes(schedule: &Schedule) -> usize {
        (schedule.graph.len() + schedule.openers.len()) * size_of::<Row>()
    }

    pub fn play_round(&mut self, schedule: &Schedule, crew: &dyn Crew) {
        let averager = Averager {
            crew,
            graph: &schedule.graph,
            per_spin: self.per_spin,
        };
        for batch in &schedule.batches {
            match batch {
                Batch::Apart(nodes) => {
                    let (known, rest) = self.now.split_at_mut(nodes.start);
                    averager.fill(&mut rest[..nodes.len()], nodes.start, known);
                }
                Batch::Loop { nodes, sweeps } => {
                    self.now[nodes.clone()].fill(Row::default());
                    for node in (0..*sweeps).flat_map(|_| nodes.clone()) {
                        self.now[node] = averager.average(node, &self.now);
                    }
                }
            }
        }
        averager.fill(&mut self.next, schedule.openers.start, &self.now);
    }

    /// Moves on a round. An end is in no round after its own.
    pub fn advance(&mut self, schedule: &Schedule) {
        self.now[schedule.openers.clone()].copy_from_slice(&self.next);
        self.now[schedule.ends.clone()].fill(Row::default());
        self.per_spin = Row::default();
    }
}

struct Averager<'a> {
    crew: &'a dyn Crew,
    graph: &'a Graph,
    per_spin: Row,
}

impl Averager<'_> {
    /// Works out `rows` for the nodes from `first` on, which lead only to nodes that are `known`.
    fn fill(&self, rows: &mut [Row], first: usize, known: &[Row]) {
        let fill_part = |(part, rows): (usize, &mut [Row])| {
            for (row, node) in rows.iter_mut().zip(first + part * NODES_FOR_A_THREAD..) {
                *row = self.average(node, known);
            }
        };
        if rows.len() < 2 * NODES_FOR_A_THREAD {
            fill_part((0, rows));
        } else {
            let parts = rows.chunks_mut(NODES_FOR_A_THREAD);
            each(self.crew, parts.enumerate(), fill_part);
        }
    }

    /// The average of where a node leads.
    #[inline(always)]
    fn average(&self, node: usize, known: &[Row]) -> Row {
        let node = NodeId(node as u32);
        let edges = self.graph.edges(node);
        let add = |sum: Row, (next, chance): (&NodeId, f64)| {
            let row = &known[next.index()];
            std::array::from_fn(|figure| sum[figure] + chance * row[figure])
        };
        if self.graph.kind(node) == Kind::Spin {
            let chances = self.graph.chances.iter().copied();
            edges.iter().zip(chances).fold(self.per_spin, add)
        } else {
            let chances = std::iter::repeat(1.0 / edges.len() as f64);
            edges.iter().zip(chances).fold(Row::default(), add)
        }
    }
}
