//! What can be worked out about any rule set: its graph of states, odds, best play, faults and covering games.

pub mod cover;
mod crew;
pub mod explore;
pub mod lint;
pub mod odds;
pub mod solve;

pub use crew::{Crew, each};
