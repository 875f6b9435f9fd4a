//! Samples from a whole game's graph, compiled to a table in which a spin is one look-up.
//!
//! The table has a row for each spin node and each outcome, and a column for each face. An *entry* gives the offset of
//! the next row, so a spin is `entry = rows[offset + face]`.
//!
//! The table outgrows the processor's nearest caches, so 64 games are played side by side, each in its own *lane*, and
//! their waits for memory overlap. The lanes play a *burst* of several spins with no test for the end, which is safe
//! because an outcome's row leads back to itself.

use super::tally::Tally;
use crate::analysis::explore::{Graph, NodeId, NodeKind, Outcome};
use crate::engine::error::Result;
use crate::engine::game::{self, SeededRng, Spinner};
use crate::engine::limits;

const LANES: usize = u64::BITS as usize;
/// The width of each of an entry's two counts.
const COUNT_BITS: u32 = 3;
/// The number of spins between checks for games that have ended. It is the most that a count can hold.
const BURST: u32 = (1 << COUNT_BITS) - 1;

/// An entry with this bit set holds the node of a *draw*, a random choice that a script makes within a spin. Any other
/// entry is laid out as `offset << 6 | opens_round << 3 | is_spin`. Adding up a burst's entries then counts its rounds
/// and its spins.
const DRAW: u32 = 1 << 31;
const ROW_SHIFT: u32 = 2 * COUNT_BITS;
const ONE_ROUND: u32 = 1 << COUNT_BITS;
const ONE_SPIN: u32 = 1;

/// Returns the count of rounds in an entry, or in a sum of entries.
fn rounds_in(entry: u32) -> u32 {
    (entry >> COUNT_BITS) & BURST
}

fn spins_in(entry: u32) -> u32 {
    entry & BURST
}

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
    /// Compiles a graph whose decisions have all been settled by strategies. Returns `None` if the rows' offsets would not fit in an entry.
    pub fn new(graph: &'a Graph) -> Option<Self> {
        // There is one chance, and so one column, for each face.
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
                NodeKind::End(outcome) => entry_of(outcomes.binary_search(&outcome).ok()?),
                NodeKind::Spin => {
                    next_row += 1;
                    entry_of(next_row - 1)
                        | (u32::from(graph.opens_round(node)) * ONE_ROUND)
                        | ONE_SPIN
                }
                NodeKind::Draw | NodeKind::Decision(_) => DRAW | node.0,
            });
        }
        let mut rows: Vec<u32> = (0..outcomes.len())
            .flat_map(|row| vec![entry_of(row); width])
            .collect();
        for node in graph
            .ids()
            .filter(|&node| graph.kind(node) == NodeKind::Spin)
        {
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

    pub fn play(&self, spinner: &Spinner, rng: &mut SeededRng, games: u64) -> Result<Tally> {
        let mut lanes = Lanes {
            entries: [0; LANES],
            rounds: [0; LANES],
            spins: [0; LANES],
        };
        (0..LANES).for_each(|lane| self.begin(&mut lanes, lane, rng));
        let mut tally = Tally::default();
        let mut waiting = games.saturating_sub(LANES as u64);
        // One bit for each lane whose game counts.
        let mut playing: u64 = (0..games - waiting).map(|lane| 1 << lane).sum();
        while playing != 0 {
            let mut ended = playing & self.burst(&mut lanes, spinner, rng);
            while ended != 0 {
                // The remainder changes nothing, but spares the compiler a bounds check.
                let lane = ended.trailing_zeros() as usize % LANES;
                ended &= ended - 1;
                let row = (lanes.entries[lane] >> ROW_SHIFT) / self.graph.chances.len() as u32;
                tally.add(
                    self.outcomes[row as usize],
                    lanes.rounds[lane] as usize,
                    lanes.spins[lane].into(),
                );
                self.begin(&mut lanes, lane, rng);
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

    /// Starts a new game in a lane.
    fn begin(&self, lanes: &mut Lanes, lane: usize, rng: &mut SeededRng) {
        let mut rounds = 0;
        let entry = self.resolve_draws(self.arrivals[self.graph.start], &mut rounds, rng);
        lanes.entries[lane] = entry;
        lanes.rounds[lane] = rounds + rounds_in(entry);
        lanes.spins[lane] = spins_in(entry);
    }

    /// Spins every lane `BURST` times. Returns a bit for each lane, which is set if its game has ended.
    #[inline(never)]
    fn burst(&self, lanes: &mut Lanes, spinner: &Spinner, rng: &mut SeededRng) -> u64 {
        let rows = self.rows.as_slice();
        let mut counts = [0_u32; LANES];
        let mut faces = [0; LANES];
        for _ in 0..BURST {
            spinner.fill(rng, &mut faces);
            // Eight at a time is what the compiler unrolls.
            for (entries, faces) in lanes.entries.chunks_exact_mut(8).zip(faces.chunks_exact(8)) {
                for (entry, &face) in entries.iter_mut().zip(faces) {
                    *entry = rows[(*entry >> ROW_SHIFT) as usize + usize::from(face)];
                }
            }
            if self.has_draws {
                for (entry, rounds) in lanes.entries.iter_mut().zip(&mut lanes.rounds) {
                    *entry = self.resolve_draws(*entry, rounds, rng);
                }
            }
            for (count, &entry) in counts.iter_mut().zip(&lanes.entries) {
                *count = count.wrapping_add(entry);
            }
        }
        for (lane, count) in counts.into_iter().enumerate() {
            lanes.rounds[lane] += rounds_in(count);
            lanes.spins[lane] += spins_in(count);
        }
        let first_spin = ((self.outcomes.len() * self.graph.chances.len()) as u32) << ROW_SHIFT;
        lanes.entries.iter().rev().fold(0, |ended, &entry| {
            ended << 1 | u64::from(entry < first_spin)
        })
    }

    /// Makes random draws until the entry points to a row, and returns that entry.
    #[inline]
    fn resolve_draws(&self, mut entry: u32, rounds: &mut u32, rng: &mut SeededRng) -> u32 {
        while entry & DRAW != 0 {
            let node = NodeId(entry & !DRAW);
            let edges = self.graph.edges(node);
            *rounds += u32::from(self.graph.opens_round(node));
            entry = self.arrivals[edges[rng.below(edges.len())]];
        }
        entry
    }
}
