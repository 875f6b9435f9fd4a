//! The inner loop of sampling: a spin is one look-up in a table made from the graph.
//!
//! The table outgrows the nearest caches, so many games are played side by side, several spins at a time
//! and with no test for the end: an ending's row leads back to itself. The look-ups then overlap, and the
//! counting is left to vector instructions.

use super::graph::{ENDINGS, FORK, Graph, Target};
use super::tally::Tally;
use crate::base::error::Result;
use crate::base::limits;
use crate::game::{self, Chance, Spinner};

const LANES: usize = u64::BITS as usize;
/// Spins between looks for ended games.
const BURST: u32 = 7;

// An entry is a fork, or a row's offset above two counts that are each wide enough to sum a burst.
const ROW: u32 = 6;
const ROUND: u32 = BURST + 1;
const SPIN: u32 = 1;

pub struct Table<'a> {
    graph: &'a Graph,
    entries: Vec<u32>,
}

struct Lanes {
    entries: [u32; LANES],
    rounds: [u32; LANES],
    spins: [u32; LANES],
}

impl<'a> Table<'a> {
    /// `None` if the rows' offsets would not fit in an entry.
    pub fn new(graph: &'a Graph) -> Option<Self> {
        let stops = graph.chances.len();
        let endings = (0..ENDINGS * stops).map(|at| ((at - at % stops) as u32) << ROW);
        let states = graph.next[ENDINGS * stops..]
            .iter()
            .map(|&target| entry(graph, target));
        (graph.next.len() <= (FORK >> ROW) as usize).then(|| Self {
            graph,
            entries: endings.chain(states).collect(),
        })
    }

    pub fn play(&self, spinner: &Spinner, chance: &mut Chance, games: u64) -> Result<Tally> {
        let (start, stops) = (
            entry(self.graph, self.graph.start),
            self.graph.chances.len() as u32,
        );
        let mut lanes = Lanes {
            entries: [start; LANES],
            rounds: [1; LANES],
            spins: [0; LANES],
        };
        let (mut tally, mut waiting) = (Tally::default(), games.saturating_sub(LANES as u64));
        // One bit for each lane whose game counts.
        let mut playing = u64::MAX >> (LANES as u64 - (games - waiting));
        while playing != 0 {
            let mut ended = playing & self.burst(&mut lanes, spinner, chance);
            while ended != 0 {
                let lane = ended.trailing_zeros() as usize % LANES;
                ended &= ended - 1;
                tally.add(
                    (lanes.entries[lane] >> ROW) / stops,
                    lanes.rounds[lane] as usize,
                    lanes.spins[lane].into(),
                );
                (lanes.entries[lane], lanes.rounds[lane], lanes.spins[lane]) = (start, 1, 0);
                if waiting > 0 {
                    waiting -= 1
                } else {
                    playing &= !(1 << lane)
                }
            }
            if lanes.spins.iter().fold(false, |over, &spins| {
                over | (spins > limits::GAME_SPINS as u32)
            }) {
                return Err(game::endless());
            }
        }
        Ok(tally)
    }

    /// Spins every lane a few times, and tells which lanes' games have ended.
    #[inline(never)]
    fn burst(&self, lanes: &mut Lanes, spinner: &Spinner, chance: &mut Chance) -> u64 {
        let (table, mut counts, mut stops) = (self.entries.as_slice(), [0_u32; LANES], [0; LANES]);
        for _ in 0..BURST {
            spinner.fill(chance, &mut stops);
            for (entries, stops) in lanes
                .entries
                .as_chunks_mut::<8>()
                .0
                .iter_mut()
                .zip(stops.as_chunks::<8>().0)
            {
                for (entry, &stop) in entries.iter_mut().zip(stops) {
                    *entry = table[(*entry >> ROW) as usize + usize::from(stop)];
                }
            }
            if !self.graph.forks.is_empty() {
                lanes
                    .entries
                    .iter_mut()
                    .filter(|entry| **entry & FORK != 0)
                    .for_each(|fork| *fork = self.draw(*fork, chance));
            }
            counts
                .iter_mut()
                .zip(&lanes.entries)
                .for_each(|(count, &entry)| *count = count.wrapping_add(entry));
        }
        lanes
            .rounds
            .iter_mut()
            .zip(counts)
            .for_each(|(rounds, count)| *rounds += count / ROUND % ROUND);
        lanes
            .spins
            .iter_mut()
            .zip(counts)
            .for_each(|(spins, count)| *spins += count % ROUND);
        let first_state = ((ENDINGS * self.graph.chances.len()) as u32) << ROW;
        lanes.entries.iter().rev().fold(0, |ended, &entry| {
            ended << 1 | u64::from(entry < first_state)
        })
    }

    fn draw(&self, mut target: Target, chance: &mut Chance) -> u32 {
        while target & FORK != 0 {
            let targets = self.graph.fork(target);
            target = targets[chance.below(targets.len())];
        }
        entry(self.graph, target)
    }
}

fn entry(graph: &Graph, target: Target) -> u32 {
    if target & FORK != 0 {
        return target;
    }
    let round = if graph.stages[target as usize] == 0 {
        ROUND
    } else {
        0
    };
    (target * graph.chances.len() as u32) << ROW | round | SPIN
}
