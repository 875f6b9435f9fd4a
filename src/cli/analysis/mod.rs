//! The commands that work things out: `diff`, `odds`, `solve` and `review`.

pub mod diff;
pub mod odds;
mod plot;
pub mod review;
pub mod solve;
