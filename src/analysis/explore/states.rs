//! Numbers the states between spins, keeping each packed into a few words so that millions fit in memory.
//!
//! The order of play and the phase take the first 29 bits. Each cell then takes as many bits as its range needs, so a
//! basket of 0 to 10 takes 4, and a state with four such baskets fits one 64-bit word.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::NodeId;
use crate::engine::rules::{Rules, Seat, Seats};
use crate::engine::state::{Cell, Cells, Order, Phase, State};

/// The order of play and then the phase fill the low bits of a state's first word.
const PHASE_BIT: u32 = 28;
const ORDER_MASK: u64 = (1 << (PHASE_BIT + 1)) - 1;

/// How a rule set's states are packed.
pub struct Packing {
    cells: Vec<Bits>,
    has_before_turn: bool,
    /// The words in one state.
    pub width: usize,
}

/// Where one cell is packed.
struct Bits {
    word: usize,
    shift: u32,
    mask: u64,
    min: i32,
}

/// An entry of the hash table. Most states pack into one word, and that word is the key, which saves a second read from
/// memory. A wider state's key is its number.
#[repr(Rust, packed(4))]
struct KnownState {
    key: u64,
    node: NodeId,
}

pub struct States {
    packing: Packing,
    /// Each state's words, in the order of their numbers.
    packed: Vec<u64>,
    entries: HashTable<KnownState>,
}

impl Bits {
    fn value_in(&self, words: &[u64]) -> i32 {
        self.min + (words[self.word] >> self.shift & self.mask) as i32
    }
}

impl Packing {
    pub fn new(rules: &Rules) -> Self {
        let mut cells = Vec::new();
        let mut word = 0;
        let mut shift = PHASE_BIT + 1;
        for range in Cells::ranges(rules) {
            let bits = range.end().abs_diff(*range.start()).max(1).ilog2() + 1;
            if shift + bits > u64::BITS {
                word += 1;
                shift = 0;
            }
            cells.push(Bits {
                word,
                shift,
                mask: (1 << bits) - 1,
                min: *range.start(),
            });
            shift += bits;
        }
        Self {
            cells,
            has_before_turn: Phase::turn_start(rules) == Phase::BeforeTurn,
            width: word + 1,
        }
    }

    pub fn pack(&self, state: &State) -> SmallVec<[u64; 4]> {
        let mut words = SmallVec::new();
        let is_again = matches!(state.phase, Phase::Again);
        let mut word = pack_order(&state.order) | u64::from(is_again) << PHASE_BIT;
        for (bits, cell) in self.cells.iter().zip(state.cells.values()) {
            if bits.shift == 0 {
                words.push(word);
                word = 0;
            }
            word |= ((cell - bits.min) as u64) << bits.shift;
        }
        words.push(word);
        words
    }

    /// Returns a mask of one word of a state, without the order of play, the phase and the `written` cells.
    pub fn bits_kept(&self, word: usize, written: &[Cell]) -> u64 {
        let mut kept = if word == 0 { !ORDER_MASK } else { u64::MAX };
        for cell in written {
            let bits = &self.cells[cell.index()];
            if bits.word == word {
                kept &= !(bits.mask << bits.shift);
            }
        }
        kept
    }

    fn unpack(&self, words: &[u64]) -> State {
        State {
            cells: self.cells.iter().map(|bits| bits.value_in(words)).collect(),
            order: order_of(words),
            phase: self.phase(words),
        }
    }

    pub fn phase(&self, words: &[u64]) -> Phase {
        if words[0] >> PHASE_BIT & 1 == 1 {
            Phase::Again
        } else if self.has_before_turn {
            Phase::BeforeTurn
        } else {
            Phase::Turn
        }
    }
}

impl States {
    pub fn new(rules: &Rules) -> Self {
        Self {
            packing: Packing::new(rules),
            packed: Vec::new(),
            entries: HashTable::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn width(&self) -> usize {
        self.packing.width
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.packed[..]) + self.entries.allocation_size()
    }

    pub fn get(&self, number: usize) -> State {
        self.packing.unpack(self.words(number))
    }

    pub fn phase(&self, words: &[u64]) -> Phase {
        self.packing.phase(words)
    }

    pub fn cell(&self, number: usize, cell: Cell) -> i32 {
        self.packing.cells[cell.index()].value_in(self.words(number))
    }

    pub fn order(&self, number: usize) -> Order {
        order_of(self.words(number))
    }

    pub fn find(&self, state: &State) -> Option<NodeId> {
        self.find_packed(&self.packing.pack(state))
    }

    #[inline]
    pub fn find_packed(&self, words: &[u64]) -> Option<NodeId> {
        let is_same = |entry: &KnownState| match *words {
            [word] => entry.key == word,
            _ => self.words(entry.key as usize) == words,
        };
        self.entries
            .find(hash(words), is_same)
            .map(|entry| entry.node)
    }

    /// Adds a state, which must be new, under the next number.
    pub fn insert(&mut self, words: &[u64], node: NodeId) {
        let key = match *words {
            [word] => word,
            _ => self.len() as u64,
        };
        let entry = KnownState { key, node };
        self.packed.extend_from_slice(words);
        let width = words.len();
        let rehash = |entry: &KnownState| match width {
            1 => hash(&[entry.key]),
            _ => hash(&self.packed[entry.key as usize * width..][..width]),
        };
        self.entries.insert_unique(hash(words), entry, rehash);
    }

    pub fn words(&self, number: usize) -> &[u64] {
        &self.packed[number * self.width()..][..self.width()]
    }
}

#[inline]
fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| {
        FxBuildHasher.hash_one(hash ^ word ^ word >> 32)
    })
}

fn pack_order(order: &Order) -> u64 {
    u64::from(order.skipping.bits())
        | u64::from(order.sitting_out.bits()) << 8
        | (order.seat.index() as u64) << 16
        | (order.first.index() as u64) << 19
        | (order.next.map_or(0, Seat::number) as u64) << 22
        | u64::from(order.rounds_begun) << 26
}

/// Returns the bits of a packed state that hold its order of play and its phase.
pub fn order_bits(words: &[u64]) -> u64 {
    words[0] & ORDER_MASK
}

#[inline]
pub fn order_of(words: &[u64]) -> Order {
    let bits = |shift: u32, count: u32| (words[0] >> shift) as usize & ((1 << count) - 1);
    Order {
        skipping: Seats::from_bits(bits(0, 8) as u8),
        sitting_out: Seats::from_bits(bits(8, 8) as u8),
        seat: Seat::at(bits(16, 3)),
        first: Seat::at(bits(19, 3)),
        next: bits(22, 4).checked_sub(1).map(Seat::at),
        rounds_begun: bits(26, 2) as u8,
    }
}
