//! Lists every state that a rule set can reach, as a graph of spins, draws, decisions and ends.
//!
//! An `Explorer` does a breadth-first search. To *expand* a state is to play every spin and answer from it, which a
//! `StateExpander` does. A `GraphBuilder` then turns the results into nodes and edges. `odds`, `solve` and `lint` work
//! on the finished `Graph`.

mod answering;
mod components;
mod expander;
mod expansion;
mod exploration;
mod explorer;
mod graph;
mod graph_builder;
mod hidden_information;
mod independent_seats;
mod limit;
mod route;
mod spin_cache;
mod states;
mod survey;
mod unfold;

pub use answering::Answering;
pub use components::Components;
pub use exploration::Exploration;
pub use explorer::Explorer;
pub use graph::{Graph, NodeId, NodeKind, Outcome};
pub use hidden_information::HiddenInformation;
pub use independent_seats::{explore_alone, explore_seats_separately, own_identity};
pub use limit::{Limit, STATES, WORK};
pub use survey::Survey;
pub use unfold::{Branch, identity, unfold};
