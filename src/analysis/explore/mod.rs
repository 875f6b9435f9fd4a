//! Lists every position that a rule set can reach, as a graph. `odds`, `solve`, `lint` and `grade` share it.

mod apart;
mod components;
mod exploration;
mod explorer;
mod graph;
mod limit;
mod notes;
mod route;
mod scout;
mod shortcuts;
mod states;
mod survey;

pub use apart::apart;
pub use components::Components;
pub use exploration::Exploration;
pub use explorer::Explorer;
pub use graph::{Graph, Kind, NodeId, Outcome};
pub use limit::STATES;
pub use scout::Answering;
pub use survey::Survey;
