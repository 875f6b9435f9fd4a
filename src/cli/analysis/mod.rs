//! The commands that analyse rules: `diff`, `odds`, `solve` and `review`.

pub mod diff;
pub mod odds;
mod plot;
pub mod review;
pub mod solve;
