//! The engine's commands: `play`, `replay`, `verify` and `rules`.

pub mod batch;
mod console;
mod find;
mod keeper;
mod log_file;
pub mod play;
pub mod rules;
pub mod verify;
