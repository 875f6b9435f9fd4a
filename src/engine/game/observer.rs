//! What a step of the game reports to its caller.

use super::decision_trees::{DecisionTrees, Root};
use crate::engine::script::{Call, CallResult, CellRead};
use crate::engine::state::{Cells, Event};

/// Receives what happens during a step. Most callers want only the events, and so pass a `Vec<Event>`.
pub trait Observer {
    fn events(&mut self, events: &[Event]);

    fn script_called(&mut self, _call: &ScriptCall) {}
}

impl Observer for Vec<Event> {
    fn events(&mut self, events: &[Event]) {
        self.extend_from_slice(events);
    }
}

/// One call of a script, as an observer sees it: the result, and the means to list the cells that the call read.
pub struct ScriptCall<'cache, 'state> {
    pub call: Call<'state>,
    pub result: &'cache CallResult,
    pub origin: ResultOrigin,
    pub(super) trees: &'cache DecisionTrees<CallResult>,
    pub(super) root: Root,
    pub(super) cells: &'state Cells,
}

/// How a call's result was obtained.
#[derive(Clone, Copy, PartialEq)]
pub enum ResultOrigin {
    Cache,
    /// It was converted from the cached result of the same call at another seat.
    OtherSeat,
    Interpreter {
        operations: u64,
    },
}

impl ScriptCall<'_, '_> {
    /// Calls `visit` for each read, in the order in which the script made them.
    pub fn for_each_read(&self, visit: impl FnMut(CellRead)) {
        self.trees.find(self.root, self.cells, visit);
    }
}
