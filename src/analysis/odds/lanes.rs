//! Samples from a whole game's graph, compiled to a table in which a spin is one look-up.
//!
//! The table outgrows the nearest caches, so many games are played side by side, several spins at a
//! time and with no test for the end: an end's row leads back to itself. The look-ups then overlap,
//! and the counting is left to vector instructions.

use super::tally::Tally;
use crate::analysis::explore::{Graph, Kind, NodeId, Outcome};
use crate::engine::error::Result;
use crate::engine::game::{self, Chance, Spinner};
use crate::engine::limits;

const LANES: usize = u64::BITS as usize;
/// Spins between looks for ended games.
const BURST: u32 = 7;

/// An entry with this bit is a draw's node. Any other is a row's offset, above two counts that are
/// each wide enough to sum a burst: rounds opened, and spins.
const DRAW: u32 = 1 << 31;
const ROW_SHIFT: u32 = 6;
const ONE_ROUND: u32 = BURST + 1;
const ONE_SPIN: u32 = 1;

pub struct LaneTable<'a> {
    graph: &'a Graph,
    /// The first rows are the ends, in this order.
    outcomes: Vec<Outcome>,
    /// The entry that leads to each node.
    arrivals: Vec<u32>,
    rows: Vec<u32>,
    has_draws: bool,
}

struct Lanes {
    entries: [u32; LANES],
    rounds: [u32; LANES],
    spins: [u32; LANES],
}

impl<'a> LaneTable<'a> {
    /// `None` if the rows' offsets would not fit in an entry.
    pub fn new(graph: &'a Graph) -> Option<Self> {
        let width = graph.chances.len();
        let outcomes = graph.outcomes();
        if (outcomes.len() + graph.spin_count()) * width > (DRAW >> ROW_SHIFT) as usize {
            return None;
        }
        let entry_of = |row: usize| ((row * width) as u32) << ROW_SHIFT;
        let mut next_row = outcomes.len();
        let mut arrivals = Vec::with_capacity(graph.len());
        for node in graph.ids() {
            arrivals.push(match graph.kind(node) {
                Kind::End(outcome) => entry_of(outcomes.binary_search(&outcome).ok()?),
                Kind::Spin => {
                    next_row += 1;
                    entry_of(next_row - 1)
                        | (u32::from(graph.opens_round(node)) * ONE_ROUND)
                        | ONE_SPIN
                }
                Kind::Draw | Kind::Decision(_) => DRAW | node.0,
            });
        }
        let mut rows: Vec<u32> = (0..outcomes.len())
            .flat_map(|row| vec![entry_of(row); width])
            .collect();
        for node in graph.ids().filter(|&node| graph.kind(node) == Kind::Spin) {
            rows.extend(graph.edges(node).iter().map(|&next| arrivals[next]));
        }
        let has_draws = arrivals.iter().any(|entry| entry & DRAW != 0);
        Some(Self {
            graph,
            outcomes,
            arrivals,
            rows,
            has_draws,
        })
    }

    pub fn play(&self, spinner: &Spinner, chance: &mut Chance, games: u64) -> Result<Tally> {
        let mut lanes = Lanes {
            entries: [0; LANES],
            rounds: [0; LANES],
            spins: [0; LANES],
        };
        (0..LANES).for_each(|lane| self.begin(&mut lanes, lane, chance));
        let mut tally = Tally::default();
        let mut waiting = games.saturating_sub(LANES as u64);
        // One bit for each lane whose game counts.
        let mut playing = u64::MAX >> (LANES as u64 - (games - waiting));
        while playing != 0 {
            let mut ended = playing & self.burst(&mut lanes, spinner, chance);
            while ended != 0 {
                let lane = ended.trailing_zeros() as usize % LANES;
                ended &= ended - 1;
                let row = (lanes.entries[lane] >> ROW_SHIFT) / self.graph.chances.len() as u32;
                tally.add(
                    self.outcomes[row as usize],
                    lanes.rounds[lane] as usize,
                    lanes.spins[lane].into(),
                );
                self.begin(&mut lanes, lane, chance);
                if waiting > 0 {
                    waiting -= 1
                } else {
                    playing &= !(1 << lane)
                }
            }
            let longest = lanes
                .spins
                .iter()
                .fold(0, |longest, &spins| spins.max(longest));
            if longest as usize > limits::GAME_SPINS {
                return Err(game::endless());
            }
        }
        Ok(tally)
    }

    fn begin(&self, lanes: &mut Lanes, lane: usize, chance: &mut Chance) {
        let mut rounds = 0;
        let entry = self.settle(self.arrivals[self.graph.start], &mut rounds, chance);
        lanes.entries[lane] = entry;
        lanes.rounds[lane] = rounds + entry / ONE_ROUND % ONE_ROUND;
        lanes.spins[lane] = entry % ONE_ROUND;
    }

    /// Spins every lane a few times, and tells which lanes' games have ended.
    #[inline(never)]
    fn burst(&self, lanes: &mut Lanes, spinner: &Spinner, chance: &mut Chance) -> u64 {
        let rows = self.rows.as_slice();
        let mut counts = [0_u32; LANES];
        let mut stops = [0; LANES];
        for _ in 0..BURST {
            spinner.fill(chance, &mut stops);
            // Eight at a time is what the compiler unrolls.
            for (entries, stops) in lanes.entries.chunks_exact_mut(8).zip(stops.chunks_exact(8)) {
                for (entry, &stop) in entries.iter_mut().zip(stops) {
                    *entry = rows[(*entry >> ROW_SHIFT) as usize + usize::from(stop)];
                }
            }
            if self.has_draws {
                for (entry, rounds) in lanes.entries.iter_mut().zip(&mut lanes.rounds) {
                    *entry = self.settle(*entry, rounds, chance);
                }
            }
            for (count, &entry) in counts.iter_mut().zip(&lanes.entries) {
                *count = count.wrapping_add(entry);
            }
        }
        for (lane, count) in counts.into_iter().enumerate() {
            lanes.rounds[lane] += count / ONE_ROUND % ONE_ROUND;
            lanes.spins[lane] += count % ONE_ROUND;
        }
        let first_spin = ((self.outcomes.len() * self.graph.chances.len()) as u32) << ROW_SHIFT;
        lanes.entries.iter().rev().fold(0, |ended, &entry| {
            ended << 1 | u64::from(entry < first_spin)
        })
    }

    /// Makes any draws that stand between an entry and a row.
    #[inline]
    fn settle(&self, mut entry: u32, rounds: &mut u32, chance: &mut Chance) -> u32 {
        while entry & DRAW != 0 {
            let node = NodeId(entry & !DRAW);
            let edges = self.graph.edges(node);
            *rounds += u32::from(self.graph.opens_round(node));
            entry = self.arrivals[edges[chance.below(edges.len())]];
        }
        entry
    }
}
