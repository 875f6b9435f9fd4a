//! What every stage stands on: errors, limits, users' files and worker threads. Nothing here knows the game.

pub mod error;
pub mod file;
pub mod limits;
pub mod stopwatch;
pub mod text;
pub mod work;
pub mod workers;
pub mod yaml;
