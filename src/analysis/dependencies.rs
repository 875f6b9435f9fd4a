//! Records which cells the scripts read and write.
//!
//! The records prove what a result does not depend on. A roll in Pig that never reads the rival's score can be cached
//! for every such score, and a seat that never depends on the other seats can be explored alone.

use rustc_hash::FxHashSet;

use crate::engine::game::ScriptCall;
use crate::engine::script::{Call, CellQuery, CellRead, Predicate};
use crate::engine::state::{Cell, OrderChange};

/// Everything that a series of script calls has read and changed.
#[derive(Default)]
pub struct Accesses {
    pub reads: FxHashSet<CellRead>,
    pub writes: FxHashSet<Cell>,
    pub changes_order: bool,
}

impl Accesses {
    pub fn add(&mut self, call: &ScriptCall) {
        call.for_each_read(|read| _ = self.reads.insert(read));
        self.writes
            .extend(call.result.writes.iter().map(|&(cell, _)| cell));
        self.changes_order |= call.result.order != OrderChange::default();
    }
}

/// The cells that one spin depends on, counting its effect under every answer, its strategies and its end tests.
#[derive(Default)]
pub struct SpinDependencies {
    /// What was read of the cells as they stood before the spin, in order.
    pub reads: Vec<CellRead>,
    /// The cells that the latest run of the spin's effect wrote.
    pub written: Vec<Cell>,
}

impl SpinDependencies {
    pub fn add(&mut self, call: &ScriptCall) {
        // An effect always starts from the cells as they were before the spin. Other calls see the effect's writes.
        let is_effect = matches!(call.call, Call::Action { .. });
        if is_effect {
            self.written.clear();
        }
        call.for_each_read(|read| self.add_read(read));
        if is_effect {
            self.written
                .extend(call.result.writes.iter().map(|&(cell, _)| cell));
        }
    }

    /// Whether a cell's value before the spin was read.
    pub fn has_read_value(&self, cell: Cell) -> bool {
        let value_query = CellQuery {
            cell,
            predicate: Predicate::Value,
        };
        self.reads.iter().any(|&(query, _)| query == value_query)
    }

    /// Records a read, unless its result follows from an earlier read or from what the spin itself wrote.
    fn add_read(&mut self, (query, seen): CellRead) {
        let is_repeat = self.reads.iter().any(|&(earlier, _)| earlier == query);
        if !is_repeat && !self.has_read_value(query.cell) && !self.written.contains(&query.cell) {
            self.reads.push((query, seen));
        }
    }
}
