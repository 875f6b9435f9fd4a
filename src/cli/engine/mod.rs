//! The engine's commands: `play`, `replay`, `verify` and `rules`.

mod console;
mod cover;
pub mod games;
mod keeper;
mod log_file;
pub mod play;
pub mod rules;
pub mod verify;
