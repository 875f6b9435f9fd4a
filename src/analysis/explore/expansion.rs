//! Records where the spins from a batch of states lead, as instructions for a stack machine that builds the graph.
//!
//! Suppose that the spinner has two faces. From state 7 the first face wins, and the second asks a question with two
//! answers. That is `From(7), End(winners), Reached, Reached, Question { options: 2, .. }`, which leaves one node on
//! the stack for each face.

use super::limit::Limit;
use super::{HiddenInformation, NodeId, NodeKind};
use crate::analysis::Work;
use crate::engine::error::Error;
use crate::engine::rules::Seats;
use crate::engine::state::Input;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Instruction {
    /// Starts a group of instructions, whose nodes become the edges of the state with this number.
    From(u32),
    /// Starts a group whose one node is a root of the search.
    Root,
    /// Pushes the next of the states that were reached.
    Reached,
    /// Pushes the end in which these seats win.
    End(Seats),
    /// Pops `options` nodes, and pushes one that has an edge to each of them.
    Question { kind: NodeKind, options: u16 },
    /// Remembers the top node, so that a merged draw later in this spin can use it again.
    Keep,
    /// Pushes a remembered node, counting back from the latest, which is 0.
    Kept(u16),
}

#[derive(Default)]
pub struct Expansion {
    pub instructions: Vec<Instruction>,
    /// The packed words of each state that was reached, in the order of the `Reached` instructions.
    pub words: Vec<u64>,
    /// The node of each of those states, or `None` if the state was not known when the batch began.
    pub nodes: Vec<Option<NodeId>>,
    pub failures: Vec<ScriptFailure>,
    pub stopped_by: Option<Limit>,
    pub work: Work,
    pub script_work: Work,
    pub hidden: HiddenInformation,
}

/// A script's failure, and how to reach it.
pub struct ScriptFailure {
    pub error: Error,
    /// The number of the state that was being expanded, or `None` if a root was being added.
    pub(super) from: Option<u32>,
    /// The inputs that lead from there to the failure.
    pub(super) inputs: Vec<Input>,
}
