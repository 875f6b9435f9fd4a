//! Numbers the states between spins, keeping each packed into a few words so that millions fit in memory.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::base::limits;
use crate::rules::Rules;
use crate::state::{Phase, State};

/// The seat, and whether it is spinning again, come first.
const TURN_BITS: u32 = limits::SEATS.ilog2() + 1;

/// Where a cell is packed.
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    min: i32,
}

pub struct States {
    fields: Vec<Field>,
    words: usize,
    /// Each state's words, in the order of their numbers.
    packed: Vec<u64>,
    numbers: HashTable<u32>,
}

impl States {
    pub fn new(rules: &Rules) -> Self {
        let (mut word, mut shift, mut fields) = (0, TURN_BITS, Vec::new());
        for (_, range) in rules.cells() {
            let bits = range.end().abs_diff(*range.start()).max(1).ilog2() + 1;
            if shift + bits > u64::BITS {
                (word, shift) = (word + 1, 0);
            }
            fields.push(Field {
                word,
                shift,
                mask: (1 << bits) - 1,
                min: *range.start(),
            });
            shift += bits;
        }
        Self {
            fields,
            words: word + 1,
            packed: Vec::new(),
            numbers: HashTable::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// A state's number. One not met before gets the next.
    pub fn number(&mut self, state: &State) -> usize {
        let (end, next) = (self.packed.len(), self.len());
        let (mut word, mut bits) = (
            0,
            (state.seat as u64) << 1 | u64::from(matches!(state.phase, Phase::Again)),
        );
        for (field, cell) in self.fields.iter().zip(&state.cells) {
            if field.word != word {
                self.packed.push(bits);
                (word, bits) = (field.word, 0);
            }
            bits |= u64::from(cell.abs_diff(field.min)) << field.shift;
        }
        self.packed.push(bits);

        let key = |number: usize| &self.packed[number * self.words..][..self.words];
        let hash = |number: usize| {
            key(number)
                .iter()
                .fold(0, |hash, word| FxBuildHasher.hash_one(hash ^ word))
        };
        let same = |&known: &u32| key(known as usize).iter().eq(key(next));
        let number = *self
            .numbers
            .entry(hash(next), same, |&known| hash(known as usize))
            .or_insert(next as u32)
            .get();
        if number as usize != next {
            self.packed.truncate(end);
        }
        number as usize
    }

    pub fn get(&self, number: usize) -> State {
        let key = &self.packed[number * self.words..];
        State {
            cells: self
                .fields
                .iter()
                .map(|field| field.min + (key[field.word] >> field.shift & field.mask) as i32)
                .collect(),
            seat: (key[0] >> 1) as usize % limits::SEATS,
            phase: if key[0] & 1 == 1 {
                Phase::Again
            } else {
                Phase::Turn
            },
        }
    }
}
