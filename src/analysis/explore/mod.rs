//! Lists every position that a rule set can reach, as a graph. `odds`, `solve`, `lint` and `grade` share it.

mod apart;
mod components;
mod exploration;
mod explorer;
mod graph;
mod limit;
mod linker;
mod notes;
mod route;
mod scout;
mod secrets;
mod shortcuts;
mod states;
mod survey;
mod unfold;

pub use apart::{apart, explore_alone, own_identity};
pub use components::Components;
pub use exploration::Exploration;
pub use explorer::Explorer;
pub use graph::{Graph, Kind, NodeId, Outcome};
pub use limit::{Limit, STATES, WORK};
pub use scout::Answering;
pub use secrets::Secrets;
pub use survey::Survey;
pub use unfold::{Branch, identity, unfold};
