//! Samples games whose seats do not affect one another, from one small graph for each seat.
//!
//! Where every turn is one spin, a seat's next four turns, called a *stride*, are a single look-up. One random number
//! picks a *run* of four spins, such as 4, bird, 2, 1, and a table says where that run leads from the seat's node.

use super::tally::Tally;
use crate::analysis::explore::{Graph, NodeId, NodeKind, Outcome};
use crate::engine::error::Result;
use crate::engine::game::{self, MOST_SPIN_SEQUENCES, SeededRng, Spinner, take_below};
use crate::engine::limits;

/// The turns in one look-up. Seven faces then give 2,401 runs, which fit the processor's cache.
const STRIDE: u32 = 4;
/// A table entry holds a node in its high bits, and in this many low bits the turn in which the seat's game ended.
const TURN_BITS: u32 = 3;
/// Larger tables are no quicker than going turn by turn.
const ENTRIES: usize = 1 << 20;

pub struct SeatSampler<'a> {
    graphs: &'a [Graph],
    strides: Option<Strides>,
}

/// For each seat, node and run of spins: the node that the seat reaches, and the turn in which its game ended, or
/// `STRIDE` if it did not end.
struct Strides {
    runs: usize,
    tables: Vec<Vec<u16>>,
}

impl<'a> SeatSampler<'a> {
    pub fn new(graphs: &'a [Graph], spinner: &Spinner) -> Self {
        Self {
            graphs,
            strides: Strides::new(graphs, spinner),
        }
    }

    pub fn play(&self, spinner: &Spinner, rng: &mut SeededRng, games: u64) -> Result<Tally> {
        let mut tally = Tally::default();
        for _ in 0..games {
            let mut nodes = [NodeId::default(); limits::SEATS];
            nodes
                .iter_mut()
                .zip(self.graphs)
                .for_each(|(node, graph)| *node = graph.start);
            let (outcome, rounds, spins) = match &self.strides {
                Some(strides) => strides.play(self.graphs, &mut nodes, rng)?,
                None => self.play_turn_by_turn(&mut nodes, spinner, rng)?,
            };
            tally.add(outcome, rounds, spins as u64);
        }
        Ok(tally)
    }

    /// Plays one game, and returns its outcome, rounds and spins.
    fn play_turn_by_turn(
        &self,
        nodes: &mut [NodeId],
        spinner: &Spinner,
        rng: &mut SeededRng,
    ) -> Result<(Outcome, usize, usize)> {
        let mut spins = 0;
        let mut round = 0;
        loop {
            round += 1;
            for (graph, node) in self.graphs.iter().zip(&mut *nodes) {
                loop {
                    let edges = graph.edges(*node);
                    *node = if graph.kind(*node) == NodeKind::Spin {
                        spins += 1;
                        edges[spinner.face_index(take_below(&mut rng.bits(), spinner.total()))]
                    } else {
                        edges[rng.below(edges.len())]
                    };
                    if let NodeKind::End(outcome) = graph.kind(*node) {
                        return Ok((outcome, round, spins));
                    }
                    if spins > limits::GAME_SPINS {
                        return Err(game::endless());
                    }
                    if graph.opens_round(*node) {
                        break;
                    }
                }
            }
        }
    }
}

impl Strides {
    fn new(graphs: &[Graph], spinner: &Spinner) -> Option<Self> {
        let runs = spinner
            .total()
            .checked_pow(STRIDE)
            .filter(|&runs| runs <= MOST_SPIN_SEQUENCES)? as usize;
        let is_one_spin = |graph: &Graph, node| match graph.kind(node) {
            NodeKind::Spin => graph.opens_round(node),
            kind => matches!(kind, NodeKind::End(_)),
        };
        let fits = |graph: &Graph| {
            graph.len() * runs <= ENTRIES && graph.len() <= usize::from(u16::MAX >> TURN_BITS)
        };
        if !graphs
            .iter()
            .all(|graph| fits(graph) && graph.ids().all(|node| is_one_spin(graph, node)))
        {
            return None;
        }
        let table = |graph: &Graph| {
            let pairs = graph
                .ids()
                .flat_map(|node| (0..runs as u64).map(move |run| (node, run)));
            pairs
                .map(|(node, run)| entry(graph, spinner, node, run))
                .collect()
        };
        Some(Self {
            runs,
            tables: graphs.iter().map(table).collect(),
        })
    }

    #[inline]
    fn play(
        &self,
        graphs: &[Graph],
        nodes: &mut [NodeId; limits::SEATS],
        rng: &mut SeededRng,
    ) -> Result<(Outcome, usize, usize)> {
        const NOT_ENDED: usize = STRIDE as usize * limits::SEATS;
        let seats = graphs.len();
        for rounds_before in (0..limits::GAME_SPINS / seats).step_by(STRIDE as usize) {
            // The earliest ending, encoded as `turn * SEATS + seat` so that `min` finds it without a branch.
            let mut first = NOT_ENDED;
            let mut bits = 0;
            for (seat, (table, node)) in self.tables.iter().zip(&mut *nodes).enumerate() {
                if seat % 2 == 0 {
                    bits = rng.bits();
                }
                let run = take_below(&mut bits, self.runs as u64) as usize;
                let entry = table[node.index() * self.runs + run];
                *node = NodeId((entry >> TURN_BITS).into());
                first = first.min(usize::from(entry % (1 << TURN_BITS)) * limits::SEATS + seat);
            }
            let seat = first % limits::SEATS;
            if first < NOT_ENDED
                && let NodeKind::End(outcome) = graphs[seat].kind(nodes[seat])
            {
                let whole_rounds = rounds_before + first / limits::SEATS;
                return Ok((outcome, whole_rounds + 1, whole_rounds * seats + seat + 1));
            }
        }
        Err(game::endless())
    }
}

/// Returns the table entry for a run. Each digit of `run`, in base `spinner.total()`, picks one spin.
fn entry(graph: &Graph, spinner: &Spinner, mut node: NodeId, mut run: u64) -> u16 {
    let mut turn = 0;
    while turn < STRIDE && graph.kind(node) == NodeKind::Spin {
        node = graph.edges(node)[spinner.face_index(run % spinner.total())];
        run /= spinner.total();
        turn += u32::from(graph.kind(node) == NodeKind::Spin);
    }
    (node.0 << TURN_BITS | turn) as u16
}
