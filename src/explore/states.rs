//! Numbers the states between spins, keeping each packed into a few words so that millions fit in memory.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::NodeId;
use crate::rules::{Rules, Seat, Seats};
use crate::state::{Cells, Order, Phase, State};

/// The order of play and the phase fill this much of a state's first word.
const ORDER_BITS: u32 = 29;

type Words = SmallVec<[u64; 4]>;

/// Where a cell is packed.
struct Packing {
    word: usize,
    shift: u32,
    mask: u64,
    min: i32,
}

/// Most states are one word, so keeping that here saves a second trip to memory.
struct Entry {
    first_word: u64,
    number: u32,
    node: NodeId,
}

pub struct States {
    packings: Vec<Packing>,
    width: usize,
    /// Each state's words, in the order of their numbers.
    packed: Vec<u64>,
    entries: HashTable<Entry>,
}

impl States {
    pub fn new(rules: &Rules) -> Self {
        let mut packings = Vec::new();
        let mut word = 0;
        let mut shift = ORDER_BITS;
        for range in Cells::ranges(rules) {
            let bits = range.end().abs_diff(*range.start()).max(1).ilog2() + 1;
            if shift + bits > u64::BITS {
                word += 1;
                shift = 0;
            }
            packings.push(Packing {
                word,
                shift,
                mask: (1 << bits) - 1,
                min: *range.start(),
            });
            shift += bits;
        }
        Self {
            packings,
            width: word + 1,
            packed: Vec::new(),
            entries: HashTable::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.packed[..]) + self.entries.allocation_size()
    }

    #[inline]
    pub fn find(&self, state: &State) -> Option<NodeId> {
        let words = self.pack(state);
        let is_same = |entry: &Entry| {
            entry.first_word == words[0]
                && (self.width == 1 || self.words(entry.number as usize) == &words[..])
        };
        self.entries
            .find(hash(&words), is_same)
            .map(|entry| entry.node)
    }

    /// Gives a state that is new the next number.
    pub fn insert(&mut self, state: &State, node: NodeId) {
        let words = self.pack(state);
        let entry = Entry {
            first_word: words[0],
            number: self.len() as u32,
            node,
        };
        self.packed.extend_from_slice(&words);
        let rehash =
            |entry: &Entry| hash(&self.packed[entry.number as usize * self.width..][..self.width]);
        self.entries.insert_unique(hash(&words), entry, rehash);
    }

    pub fn get(&self, number: usize) -> State {
        let words = self.words(number);
        let cell = |packing: &Packing| {
            packing.min + (words[packing.word] >> packing.shift & packing.mask) as i32
        };
        let (order, phase) = unpack_order(words[0]);
        State {
            cells: self.packings.iter().map(cell).collect(),
            order,
            phase,
        }
    }

    fn words(&self, number: usize) -> &[u64] {
        &self.packed[number * self.width..][..self.width]
    }

    #[inline]
    fn pack(&self, state: &State) -> Words {
        let mut words = Words::new();
        let mut word = pack_order(state);
        for (packing, cell) in self.packings.iter().zip(state.cells.values()) {
            if packing.shift == 0 {
                words.push(std::mem::take(&mut word));
            }
            word |= u64::from(cell.abs_diff(packing.min)) << packing.shift;
        }
        words.push(word);
        words
    }
}

fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| {
        FxBuildHasher.hash_one(hash ^ word ^ word >> 32)
    })
}

fn pack_order(State { order, phase, .. }: &State) -> u64 {
    u64::from(order.skipping.bits())
        | u64::from(order.sitting_out.bits()) << 8
        | (order.seat.index() as u64) << 16
        | (order.first.index() as u64) << 19
        | (order.next.map_or(0, Seat::number) as u64) << 22
        | u64::from(order.rounds_begun) << 26
        | u64::from(matches!(phase, Phase::Again)) << 28
}

fn unpack_order(word: u64) -> (Order, Phase) {
    let bits = |shift: u32, count: u32| (word >> shift) as usize & ((1 << count) - 1);
    let order = Order {
        skipping: Seats::from_bits(bits(0, 8) as u8),
        sitting_out: Seats::from_bits(bits(8, 8) as u8),
        seat: Seat::at(bits(16, 3)),
        first: Seat::at(bits(19, 3)),
        next: bits(22, 4).checked_sub(1).map(Seat::at),
        rounds_begun: bits(26, 2) as u8,
    };
    (
        order,
        if bits(28, 1) == 1 {
            Phase::Again
        } else {
            Phase::Turn
        },
    )
}
