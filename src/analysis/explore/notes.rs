//! What a scout has found in one turn, in the form in which it is added to the graph.

use super::limit::Limit;
use super::{Kind, NodeId, Secrets};
use crate::engine::error::Error;
use crate::engine::rules::Seats;
use crate::engine::state::Input;
use crate::engine::work::Work;

/// A script's failure, and the way to it.
pub struct ScriptFailure {
    pub error: Error,
    /// The number of the state that it is met from, if not from a root, and the inputs from there.
    pub(super) from: Option<u32>,
    pub(super) inputs: Vec<Input>,
}

/// `Reached`, `End`, `Question` and `Kept` each stand for a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Note {
    /// The next of the states that were reached.
    Reached,
    End(Seats),
    /// Its edges go to the `options` nodes before it.
    Question {
        kind: Kind,
        options: u16,
    },
    /// The node before it will be wanted again in this spin.
    Keep,
    /// It stands for the node that was kept this many before the last.
    Kept(u16),
    /// The notes that follow are from the state with this number, and give a node for each face.
    From(u32),
    /// The notes that follow give a root.
    Root,
}

#[derive(Default)]
pub struct Notes {
    pub entries: Vec<Note>,
    /// Each state that was reached, packed, and its node if it had one when the turn began.
    pub words: Vec<u64>,
    pub nodes: Vec<Option<NodeId>>,
    pub failures: Vec<ScriptFailure>,
    pub stopped_by: Option<Limit>,
    pub work: Work,
    pub script_work: Work,
    pub secrets: Secrets,
}
