//! The engine's commands: `play`, `replay`, `verify` and `rules`.

mod console;
mod cover;
pub mod games;
mod log_file;
pub mod play;
mod recorder;
pub mod rules;
pub mod verify;
