//! Samples games whose seats do not affect one another, from one small graph for each seat.
//!
//! Where every turn is one spin, a seat's next few turns are a single look-up.

use super::tally::Tally;
use crate::analysis::explore::{Graph, Kind, NodeId, Outcome};
use crate::engine::error::Result;
use crate::engine::game::{self, Chance, RUNS, Spinner, take};
use crate::engine::limits;

/// The turns in one look-up. Seven faces then give 2,401 runs, which fit the processor's cache.
const STRIDE: u32 = 4;
/// An entry is a node, above the turn in which the seat's game ended.
const TURN_BITS: u32 = 3;
/// Larger tables are no quicker than going turn by turn.
const ENTRIES: usize = 1 << 20;

pub struct SideBySide<'a> {
    graphs: &'a [Graph],
    strides: Option<Strides>,
}

/// For each seat, node and run of spins: where the seat gets to, and in which turn its game ended
/// (or [`STRIDE`] if it did not).
struct Strides {
    runs: usize,
    tables: Vec<Vec<u16>>,
}

impl<'a> SideBySide<'a> {
    pub fn new(graphs: &'a [Graph], spinner: &Spinner) -> Self {
        Self {
            graphs,
            strides: Strides::new(graphs, spinner),
        }
    }

    pub fn play(&self, spinner: &Spinner, chance: &mut Chance, games: u64) -> Result<Tally> {
        let mut tally = Tally::default();
        for _ in 0..games {
            let mut nodes = [NodeId::default(); limits::SEATS];
            nodes
                .iter_mut()
                .zip(self.graphs)
                .for_each(|(node, graph)| *node = graph.start);
            let (outcome, rounds, spins) = match &self.strides {
                Some(strides) => strides.play(self.graphs, &mut nodes, chance)?,
                None => self.play_turn_by_turn(&mut nodes, spinner, chance)?,
            };
            tally.add(outcome, rounds, spins as u64);
        }
        Ok(tally)
    }

    /// A game's outcome, rounds and spins.
    fn play_turn_by_turn(
        &self,
        nodes: &mut [NodeId],
        spinner: &Spinner,
        chance: &mut Chance,
    ) -> Result<(Outcome, usize, usize)> {
        let mut spins = 0;
        let mut round = 0;
        loop {
            round += 1;
            for (graph, node) in self.graphs.iter().zip(&mut *nodes) {
                loop {
                    let edges = graph.edges(*node);
                    *node = if graph.kind(*node) == Kind::Spin {
                        spins += 1;
                        edges[spinner.stop(take(&mut chance.bits(), spinner.total()))]
                    } else {
                        edges[chance.below(edges.len())]
                    };
                    if let Kind::End(outcome) = graph.kind(*node) {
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
            .filter(|&runs| runs <= RUNS)? as usize;
        let is_one_spin = |graph: &Graph, node| match graph.kind(node) {
            Kind::Spin => graph.opens_round(node),
            kind => matches!(kind, Kind::End(_)),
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
        chance: &mut Chance,
    ) -> Result<(Outcome, usize, usize)> {
        const NOT_ENDED: usize = STRIDE as usize * limits::SEATS;
        let seats = graphs.len();
        for rounds_before in (0..limits::GAME_SPINS / seats).step_by(STRIDE as usize) {
            // The first to end, as its turn and then its seat. Taking the least needs no branch.
            let mut first = NOT_ENDED;
            let mut bits = 0;
            for (seat, (table, node)) in self.tables.iter().zip(&mut *nodes).enumerate() {
                if seat % 2 == 0 {
                    bits = chance.bits();
                }
                let run = take(&mut bits, self.runs as u64) as usize;
                let entry = table[node.index() * self.runs + run];
                *node = NodeId((entry >> TURN_BITS).into());
                first = first.min(usize::from(entry % (1 << TURN_BITS)) * limits::SEATS + seat);
            }
            let seat = first % limits::SEATS;
            if first < NOT_ENDED
                && let Kind::End(outcome) = graphs[seat].kind(nodes[seat])
            {
                let whole_rounds = rounds_before + first / limits::SEATS;
                return Ok((outcome, whole_rounds + 1, whole_rounds * seats + seat + 1));
            }
        }
        Err(game::endless())
    }
}

/// Plays the spins whose points are the digits of `run`.
fn entry(graph: &Graph, spinner: &Spinner, mut node: NodeId, mut run: u64) -> u16 {
    let mut turn = 0;
    while turn < STRIDE && graph.kind(node) == Kind::Spin {
        node = graph.edges(node)[spinner.stop(run % spinner.total())];
        run /= spinner.total();
        turn += u32::from(graph.kind(node) == Kind::Spin);
    }
    (node.0 << TURN_BITS | turn) as u16
}
