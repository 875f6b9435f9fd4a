//! Works out facts about any rule set: its odds, its best play, its mistakes, and games that test it.
//!
//! `explore` lists a game's states as a graph. From that graph, `odds` finds who wins and how soon, `solve` finds best
//! play, and `lint` finds faults. `cover` plans short games with which to test programs.

mod codes;
pub mod cover;
mod dependencies;
mod executor;
pub mod explore;
pub mod lint;
pub mod odds;
mod screen;
mod simulator;
pub mod solve;
mod work;

pub use executor::{Executor, for_each_in_parallel};
pub use simulator::{MergeKey, Simulator};
pub use work::Work;
