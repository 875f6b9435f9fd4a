//! Lists every position that a rule set can reach, as a graph. `odds`, `solve`, `lint` and `grade` share it.

mod apart;
mod components;
mod explorer;
mod graph;
mod route;
mod states;
mod survey;

pub use apart::apart;
pub use components::Components;
pub use explorer::{Answering, Exploration, Explorer, STATES};
pub use graph::{Graph, Kind, NodeId, Outcome};
pub use survey::Survey;
