//! The commands that work things out: `odds`, `solve` and `review`.

pub mod odds;
mod plot;
pub mod review;
pub mod solve;
